// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A diff as JSON. */

#include <math.h>

#include "compare/diff.h"
#include "compare/page.h"

static void put_change(struct aiectr_writer to, const struct aiectr_change *change)
{
	aiectr_put_text(to, "name", change->figure->name);
	aiectr_put_text(to, "unit", aiectr_figure_unit_name(change->figure->unit));
	aiectr_put_real(to, "a", change->a);
	aiectr_put_real(to, "b", change->b);
	aiectr_put_real(to, "change", change->b - change->a);
	aiectr_put_real(to, "factor", aiectr_change_factor(change));
	aiectr_put_real(to, "spread", change->spread);
	if (isnan(change->spread) || change->extent == AIECTR_UNPAIRED)
		aiectr_put_null(to, "exceeds_spread");
	else
		aiectr_put_bool(to, "exceeds_spread", change->extent == AIECTR_BEYOND_SPREAD);
	aiectr_put_text(to, "assessment", change->assessment);
}

static void put_verdicts(struct aiectr_writer list, const char *key, const char *whose,
			 enum aiectr_verdict a, enum aiectr_verdict b)
{
	struct aiectr_writer to = aiectr_put_object(list, NULL);

	aiectr_put_text(to, key, whose);
	aiectr_put_text(to, "a", aiectr_verdict_name(a));
	aiectr_put_text(to, "b", aiectr_verdict_name(b));
}

static void put_tiles(struct aiectr_writer list, const struct aiectr_diff *diff)
{
	for (size_t i = 0; i < diff->a->tile_count; i++) {
		const struct aiectr_tile_result *a = &diff->a->tiles[i];
		const struct aiectr_tile_result *b = aiectr_diff_changed_tile(diff, a);

		if (b)
			put_verdicts(list, "tile", aiectr_tile_word(a->tile).text,
				     aiectr_tile_verdict(a), aiectr_tile_verdict(b));
	}
}

static void put_regions(struct aiectr_writer list, const struct aiectr_diff *diff)
{
	const char *id;

	for (size_t i = 0; (id = aiectr_report_region(diff->a, i)); i++) {
		if (aiectr_diff_region_changed(diff, id))
			put_verdicts(list, "region", id, aiectr_report_region_verdict(diff->a, id),
				     aiectr_report_region_verdict(diff->b, id));
	}
}

static void put_layers(struct aiectr_writer list, const struct aiectr_diff *diff)
{
	for (size_t i = 0; i < diff->layer_count; i++) {
		const char *id = diff->layers[i].verdict_changed ? diff->layers[i].a->id : NULL;

		if (id)
			put_verdicts(list, "layer", id, aiectr_report_layer_verdict(diff->a, id),
				     aiectr_report_layer_verdict(diff->b, id));
	}
}

static void put_findings(struct aiectr_writer list, const struct aiectr_report *here,
			 const struct aiectr_report *other)
{
	const struct aiectr_findings *findings = &here->run.diagnosis.findings;

	for (size_t i = 0; i < findings->count; i++) {
		if (aiectr_finding_is_only_here(&findings->items[i], other))
			aiectr_put_text(list, NULL, findings->items[i].id);
	}
}

static void put_contention(struct aiectr_writer root, const struct aiectr_contention *contention)
{
	struct aiectr_writer to;

	if (!contention->found) {
		aiectr_put_null(root, "contention");
		return;
	}
	to = aiectr_put_object(root, "contention");
	aiectr_put_text(to, "slower", contention->b_is_slower ? "b" : "a");
	aiectr_put_real(to, "slowdown", contention->slowdown);
	aiectr_put_text(to, "waits_for", contention->waits_for);
	aiectr_put_text(to, "evidence", contention->evidence);
}

void aiectr_put_diff(struct aiectr_writer root, const void *data)
{
	const struct aiectr_diff *diff = data;
	struct aiectr_writer figures;

	aiectr_put_bool(root, "modelled", diff->a->board.modelled || diff->b->board.modelled);
	aiectr_put_side(root, "a", diff->a);
	aiectr_put_side(root, "b", diff->b);
	aiectr_put_bool(root, "verdict_changed", aiectr_diff_verdict_changed(diff));
	figures = aiectr_put_array(root, "figures");
	for (size_t i = 0; i < diff->change_count; i++)
		put_change(aiectr_put_object(figures, NULL), &diff->changes[i]);
	put_tiles(aiectr_put_array(root, "changed_tiles"), diff);
	put_regions(aiectr_put_array(root, "changed_regions"), diff);
	put_layers(aiectr_put_array(root, "changed_layers"), diff);
	put_findings(aiectr_put_array(root, "findings_gone"), diff->a, diff->b);
	put_findings(aiectr_put_array(root, "findings_new"), diff->b, diff->a);
	put_contention(root, &diff->contention);
	aiectr_put_messages(root, "warnings", &diff->warnings);
}
