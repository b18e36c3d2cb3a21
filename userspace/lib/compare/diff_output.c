// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A diff, for people and as JSON. */

#include <math.h>

#include "compare/diff.h"
#include "compare/names.h"
#include "compare/page.h"
#include "output/html/bars.h"
#include "output/html/path.h"
#include "output/html/summary.h"
#include "output/page/table.h"

#define MAX_ROWS 30

static bool verdict_changed(const struct aiectr_diff *diff)
{
	return aiectr_report_verdict(diff->a) != aiectr_report_verdict(diff->b);
}

static const char *verdict_word(const struct aiectr_report *report)
{
	const char *name = aiectr_verdict_name(aiectr_report_verdict(report));

	return name ? name : "no verdict";
}

static struct aiectr_word change_word(const struct aiectr_change *change)
{
	double factor = aiectr_change_factor(change);

	if (change->significance == AIECTR_UNCHANGED)
		return aiectr_word_of("none");
	if (change->significance == AIECTR_UNPAIRED)
		return aiectr_word_of("-");
	if (change->figure->unit == AIECTR_FIGURE_SHARE)
		return aiectr_word_of("%+.1f points", 100 * (change->b - change->a));
	if (isnan(factor))
		return aiectr_word_of("from zero");
	return aiectr_word_of("%.*gx", fabs(factor - 1) < 0.01 ? 4 : 3, factor);
}

static const char *const significance_names[] = {
	[AIECTR_BEYOND_SPREAD] = "beyond", [AIECTR_SPREAD_UNKNOWN] = "unknown",
	[AIECTR_WITHIN_SPREAD] = "within", [AIECTR_UNPAIRED] = "-",
	[AIECTR_UNCHANGED] = "-",
};

static void value_cells(struct aiectr_table *table, const struct aiectr_change *change)
{
	aiectr_cell(table, "FIGURE", "%s", change->figure->name);
	aiectr_cell_value(table, ">A", change->a, change->figure->unit);
	aiectr_cell_value(table, ">B", change->b, change->figure->unit);
}

static void change_cells(struct aiectr_table *table, const struct aiectr_change *change)
{
	aiectr_cell(table, ">CHANGE", "%s", change_word(change).text);
	aiectr_cell(table, "SPREAD", "%s", significance_names[change->significance]);
}

/* At one known clock, working_cycles and cycles_per_run repeat working_time and time_per_run. */
static bool repeats_a_time(const struct aiectr_diff *diff, const struct aiectr_change *change)
{
	const char *name = change->figure->name;
	u64 clock_hz = diff->a->board.info.clock_hz;

	return clock_hz && clock_hz == diff->b->board.info.clock_hz &&
	       (!strcmp(name, "working_cycles") || !strcmp(name, "cycles_per_run"));
}

static bool is_of_a_layer(const struct aiectr_change *change)
{
	return change->figure->scope->kind == AIECTR_SCOPE_LAYER;
}

/* A region has some sixteen figures, most of which move together. Layers have their own table. */
static bool is_detail(const struct aiectr_change *change)
{
	static const char *const shown[] = { ".count", ".mean_time", ".p99_time", ".compute_share" };
	const char *name = change->figure->name;
	bool detail = change->figure->scope->kind != AIECTR_SCOPE_RUN;

	for (size_t i = 0; i < ARRAY_SIZE(shown); i++)
		detail &= !aiectr_name_ends_with(name, shown[i]);
	return detail || is_of_a_layer(change);
}

static void write_changes(struct aiectr_page *page, const struct aiectr_diff *diff)
{
	struct aiectr_table *table = aiectr_table_on(page);
	size_t left_out = 0, unchanged = 0;

	aiectr_page_heading(page, "Figures");
	for (size_t i = 0; i < diff->change_count; i++) {
		const struct aiectr_change *change = &diff->changes[i];

		if (repeats_a_time(diff, change))
			continue;
		if (change->significance >= AIECTR_UNPAIRED && !aiectr_change_is_headline(change)) {
			unchanged += change->significance == AIECTR_UNCHANGED;
		} else if (table->rows == MAX_ROWS || is_detail(change)) {
			left_out++;
		} else {
			value_cells(table, change);
			change_cells(table, change);
			aiectr_cell_text(table, "B IS", NULL, change->assessment);
			aiectr_table_end_row(table);
		}
	}
	if (left_out)
		aiectr_page_note(page, "%zu more changed; JSON has them all.", left_out);
	if (unchanged)
		aiectr_page_note(page, "%zu %sfigure%s did not change.", unchanged,
				 table->rows ? "other " : "", aiectr_plural(unchanged));
	if (table->rows)
		aiectr_page_note(
			page,
			"A change is beyond the spread if it exceeds the standard deviation between intervals in each run. That is unknown without two intervals of the figure in each.");
}

static void write_unpaired(struct aiectr_page *page, const struct aiectr_diff *diff)
{
	struct aiectr_table table = { .page = page, .title = "Known on one side only" };
	size_t count = 0;

	for (size_t i = 0; i < diff->change_count; i++) {
		const struct aiectr_change *change = &diff->changes[i];

		if (!isnan(change->a) == !isnan(change->b) || is_of_a_layer(change) ||
		    count++ >= MAX_ROWS)
			continue;
		value_cells(&table, change);
		aiectr_table_end_row(&table);
	}
	if (count > MAX_ROWS)
		aiectr_page_note(page, "And %zu more; JSON has them all.", count - MAX_ROWS);
}

/* Returns how many tiles went from one verdict to the other. */
static size_t format_tiles(const struct aiectr_diff *diff, enum aiectr_verdict from,
			   enum aiectr_verdict to, char *buffer, size_t size)
{
	struct aiectr_tiles tiles = { 0 };
	size_t count = 0;

	for (size_t i = 0; i < diff->pair_count; i++) {
		const struct aiectr_scope_pair *pair = &diff->pairs[i];

		if (aiectr_pair_verdict_changed(pair, AIECTR_SCOPE_CORE) &&
		    pair->a->diagnosis.verdict == from && pair->b->diagnosis.verdict == to) {
			aiectr_tiles_add(&tiles, pair->a->core.tile);
			count++;
		}
	}
	aiectr_tiles_format(&tiles, buffer, size);
	aiectr_tiles_free(&tiles);
	return count;
}

static void write_tiles(struct aiectr_page *page, const struct aiectr_diff *diff)
{
	char tiles[AIECTR_MESSAGE_SIZE];
	bool begun = false;

	/* One tile's verdict is the run's. */
	if (diff->a->tile_count == 1 && diff->b->tile_count == 1)
		return;
	for (int pair = 0; pair < AIECTR_VERDICTS * AIECTR_VERDICTS; pair++) {
		enum aiectr_verdict from = pair / AIECTR_VERDICTS, to = pair % AIECTR_VERDICTS;

		if (!format_tiles(diff, from, to, tiles, sizeof(tiles)))
			continue;
		if (!begun)
			aiectr_page_heading(page, "Tiles whose verdict changed");
		begun = true;
		aiectr_page_item(page, "%s: from %s to %s", tiles, aiectr_verdict_name(from),
				 aiectr_verdict_name(to));
	}
}

static void write_regions(struct aiectr_page *page, const struct aiectr_diff *diff)
{
	size_t count = 0;

	for (size_t i = 0; i < diff->pair_count; i++) {
		const struct aiectr_scope_pair *pair = &diff->pairs[i];

		if (!aiectr_pair_verdict_changed(pair, AIECTR_SCOPE_REGION))
			continue;
		if (!count++)
			aiectr_page_heading(page, "Regions whose verdict changed");
		aiectr_page_item(page, "%s: from %s to %s", pair->a->id,
				 aiectr_scope_label(pair->a), aiectr_scope_label(pair->b));
	}
}

static bool is_changed_layer(const struct aiectr_scope_pair *pair)
{
	if (!pair->cycles.figure)
		return false;
	return !pair->a || !pair->b || aiectr_pair_verdict_changed(pair, AIECTR_SCOPE_LAYER) ||
	       pair->cycles.significance < AIECTR_UNPAIRED ||
	       fabs(pair->a->core.compute_share - pair->b->core.compute_share) >= AIECTR_MIN_CHANGE;
}

static void layer_row(struct aiectr_table *table, const struct aiectr_scope_pair *pair)
{
	const struct aiectr_scope *a = pair->a, *b = pair->b;

	aiectr_cell(table, "LAYER", "%s", aiectr_scope_name(a ? a : b));
	aiectr_cell_value(table, ">CYCLES A", pair->cycles.a, AIECTR_FIGURE_COUNT);
	aiectr_cell_value(table, ">B", pair->cycles.b, AIECTR_FIGURE_COUNT);
	change_cells(table, &pair->cycles);
	aiectr_cell_value(table, ">COMPUTE A", a ? a->core.compute_share : NAN, AIECTR_FIGURE_SHARE);
	aiectr_cell_value(table, ">B", b ? b->core.compute_share : NAN, AIECTR_FIGURE_SHARE);
	if (!a || !b)
		aiectr_cell(table, "VERDICT", "only in %s", a ? "A" : "B");
	else if (aiectr_pair_verdict_changed(pair, AIECTR_SCOPE_LAYER))
		aiectr_cell(table, "VERDICT", "%s to %s", aiectr_scope_label(a),
			    aiectr_scope_label(b));
	else
		aiectr_cell(table, "VERDICT", "%s", aiectr_scope_label(a));
	aiectr_table_end_row(table);
}

static void write_layers(struct aiectr_page *page, const struct aiectr_diff *diff)
{
	struct aiectr_table *table = aiectr_table_on(page);
	size_t count = 0, verdicts = 0;

	table->title = "Layers that changed, by the cycles gained or lost in one run";
	for (size_t i = 0; i < diff->pair_count; i++) {
		if (!is_changed_layer(&diff->pairs[i]))
			continue;
		if (count++ < MAX_ROWS)
			layer_row(table, &diff->pairs[i]);
		else
			verdicts += aiectr_pair_verdict_changed(&diff->pairs[i], AIECTR_SCOPE_LAYER);
	}
	if (count > MAX_ROWS)
		aiectr_page_note(page, "And %zu more, %zu with another verdict; JSON has them all.",
				 count - MAX_ROWS, verdicts);
	if (count)
		aiectr_page_note(page, "A layer's spread is between the runs of each import.");
}

/* Lists the findings that only A has; or, with @only_in_b, only B. Returns how many they are. */
static size_t write_findings(struct aiectr_page *page, const struct aiectr_diff *diff,
			     bool only_in_b)
{
	size_t count = 0;

	for (size_t i = 0; i < diff->pair_count; i++) {
		const struct aiectr_scope *here = only_in_b ? diff->pairs[i].b : diff->pairs[i].a;
		const struct aiectr_scope *other = only_in_b ? diff->pairs[i].a : diff->pairs[i].b;
		const struct aiectr_finding *finding;

		for (size_t n = 0; (finding = aiectr_finding_only_in(here, other, n)); n++) {
			if (!count++)
				aiectr_page_heading(page, "Findings that %s",
						    only_in_b ? "came" : "went");
			if (here->kind == AIECTR_SCOPE_RUN)
				aiectr_page_item(page, "%s", finding->title);
			else if (count <= MAX_ROWS)
				aiectr_page_item(page, "In %s %s: %s",
						 aiectr_scope_kind_name(here->kind), here->name,
						 finding->title);
		}
	}
	if (count > MAX_ROWS)
		aiectr_page_note(page, "And %zu more; JSON has them all.", count - MAX_ROWS);
	return count;
}

static void write_contention(struct aiectr_page *page, const struct aiectr_contention *contention)
{
	const char *slower = contention->b_is_slower ? "B" : "A";

	if (!contention->found)
		return;
	aiectr_page_heading(page, "The same work takes %.2fx as long in %s, as the core waits more",
			    contention->slowdown, slower);
	aiectr_page_note(page, "%s", contention->evidence);
	aiectr_page_note(page,
			 "If %s ran beside another job, that is the cost of contention. The counters cannot see the other job: a change in buffering looks the same.",
			 slower);
}

static void write_verdicts(struct aiectr_page *page, const struct aiectr_diff *diff)
{
	if (verdict_changed(diff))
		aiectr_page_lead(page, "Verdict", "changed from %s to %s", verdict_word(diff->a),
				 verdict_word(diff->b));
	else
		aiectr_page_lead(page, "Verdict", "%s in both", verdict_word(diff->a));
}

/* Only the time of one run tells which is faster: a longer measurement has more working time. */
static void draw_times(struct aiectr_page *page, const struct aiectr_diff *diff)
{
	for (size_t i = 0; i < diff->change_count; i++) {
		const struct aiectr_change *change = &diff->changes[i];

		if (!strcmp(change->figure->name, "time_per_run") && change->a > 0 && change->b > 0)
			aiectr_html_times(page, change->a, change->b,
					  change->significance == AIECTR_WITHIN_SPREAD);
	}
}

static int write_diff(struct aiectr_page *page, const void *data)
{
	const struct aiectr_diff *diff = data;
	bool is_html = page->format == AIECTR_FORMAT_HTML;
	size_t findings;

	if (is_html) {
		aiectr_html_verdict(page, diff->a, "A: ");
		aiectr_html_verdict(page, diff->b, "B: ");
		draw_times(page, diff);
	} else {
		write_verdicts(page, diff);
	}
	aiectr_page_sides(page, (struct aiectr_compared){ diff->a, "A" },
			  (struct aiectr_compared){ diff->b, "B" });
	aiectr_page_list(page, "Warnings", &diff->warnings);
	if (is_html &&
	    (aiectr_scope_has_verdict(&diff->a->run) || aiectr_scope_has_verdict(&diff->b->run))) {
		aiectr_page_heading(page, "The data's path");
		aiectr_html_path(page, diff->a, "Loads in A,");
		aiectr_html_path(page, diff->b, "Loads in B,");
	}
	write_changes(page, diff);
	write_layers(page, diff);
	write_contention(page, &diff->contention);
	write_tiles(page, diff);
	write_regions(page, diff);
	findings = write_findings(page, diff, false);
	findings += write_findings(page, diff, true);
	if (findings && diff->warnings.count)
		aiectr_page_note(page,
				 "A finding also comes and goes with what is measured; see the warnings.");
	write_unpaired(page, diff);
	return 0;
}

static void put_change(struct aiectr_writer to, const struct aiectr_change *change)
{
	aiectr_put_text(to, "name", change->figure->name);
	aiectr_put_text(to, "unit", aiectr_figure_unit_name(change->figure->unit));
	aiectr_put_real(to, "a", change->a);
	aiectr_put_real(to, "b", change->b);
	aiectr_put_real(to, "change", change->b - change->a);
	aiectr_put_real(to, "factor", aiectr_change_factor(change));
	aiectr_put_real(to, "spread", change->spread);
	if (isnan(change->spread) || change->significance == AIECTR_UNPAIRED)
		aiectr_put_null(to, "exceeds_spread");
	else
		aiectr_put_bool(to, "exceeds_spread", change->significance == AIECTR_BEYOND_SPREAD);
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

static void put_diff(struct aiectr_writer root, const void *data)
{
	const struct aiectr_diff *diff = data;
	struct aiectr_writer list;

	aiectr_put_bool(root, "modelled", diff->a->board.modelled || diff->b->board.modelled);
	aiectr_put_side(root, "a", diff->a);
	aiectr_put_side(root, "b", diff->b);
	aiectr_put_bool(root, "verdict_changed", verdict_changed(diff));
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

int aiectr_diff_write(const struct aiectr_diff *diff, enum aiectr_format format, FILE *stream)
{
	bool modelled;

	if (aiectr_require(diff && stream))
		return -1;
	modelled = diff->a->board.modelled || diff->b->board.modelled;
	if (format == AIECTR_FORMAT_HTML)
		return aiectr_page_write(diff, format,
					 modelled ? "aiectr diff (modelled)" : "aiectr diff",
					 write_diff, stream);
	return aiectr_document_write(diff, format, "aiectr diff", write_diff, put_diff, stream);
}
