// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A diff as JSON. */

#include <math.h>

#include "compare/diff_json.h"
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

/* Lists the scopes of @kind whose verdict changed. Each has its ID under @key. */
static void put_verdicts(struct aiectr_writer list, const struct aiectr_diff *diff,
			 enum aiectr_scope_kind kind, const char *key)
{
	for (size_t i = 0; i < diff->pair_count; i++) {
		const struct aiectr_scope_pair *pair = &diff->pairs[i];
		struct aiectr_writer to;

		if (!aiectr_pair_verdict_changed(pair, kind))
			continue;
		to = aiectr_put_object(list, NULL);
		aiectr_put_text(to, key, pair->a->id);
		aiectr_put_text(to, "a", aiectr_verdict_name(pair->a->diagnosis.verdict));
		aiectr_put_text(to, "b", aiectr_verdict_name(pair->b->diagnosis.verdict));
	}
}

/* A finding of the run is given by its ID, and that of another scope by an object. */
static void put_findings(struct aiectr_writer list, const struct aiectr_scope *here,
			 const struct aiectr_scope *other, const char *side)
{
	const struct aiectr_finding *finding;

	for (size_t i = 0; (finding = aiectr_finding_only_in(here, other, i)); i++) {
		struct aiectr_writer to;

		if (here->kind == AIECTR_SCOPE_RUN) {
			aiectr_put_text(list, NULL, finding->id);
			continue;
		}
		to = aiectr_put_object(list, NULL);
		aiectr_put_text(to, aiectr_scope_kind_name(here->kind), here->id);
		aiectr_put_text(to, "finding", finding->id);
		aiectr_put_text(to, "only_in", side);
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
	struct aiectr_writer list;

	aiectr_put_bool(root, "modelled", diff->a->board.modelled || diff->b->board.modelled);
	aiectr_put_side(root, "a", diff->a);
	aiectr_put_side(root, "b", diff->b);
	aiectr_put_bool(root, "verdict_changed", aiectr_diff_verdict_changed(diff));
	list = aiectr_put_array(root, "figures");
	for (size_t i = 0; i < diff->change_count; i++)
		put_change(aiectr_put_object(list, NULL), &diff->changes[i]);
	put_verdicts(aiectr_put_array(root, "changed_tiles"), diff, AIECTR_SCOPE_CORE, "tile");
	put_verdicts(aiectr_put_array(root, "changed_regions"), diff, AIECTR_SCOPE_REGION, "region");
	put_verdicts(aiectr_put_array(root, "changed_layers"), diff, AIECTR_SCOPE_LAYER, "layer");
	put_findings(aiectr_put_array(root, "findings_gone"), &diff->a->run, &diff->b->run, "a");
	put_findings(aiectr_put_array(root, "findings_new"), &diff->b->run, &diff->a->run, "b");
	list = aiectr_put_array(root, "changed_findings");
	for (size_t i = 1; i < diff->pair_count; i++) {
		put_findings(list, diff->pairs[i].a, diff->pairs[i].b, "a");
		put_findings(list, diff->pairs[i].b, diff->pairs[i].a, "b");
	}
	put_contention(root, &diff->contention);
	aiectr_put_messages(root, "warnings", &diff->warnings);
}
