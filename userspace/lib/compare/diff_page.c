// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A diff, for people. */

#include <math.h>

#include "compare/diff_json.h"
#include "compare/names.h"
#include "compare/page.h"
#include "output/html/bars.h"
#include "output/html/path.h"
#include "output/html/summary.h"
#include "output/text/sections.h"

#define MAX_ROWS 30

static const char *verdict_word(const struct aiectr_report *report)
{
	const char *name = aiectr_verdict_name(aiectr_report_verdict(report));

	return name ? name : "no verdict";
}

static const char *label_of(const struct aiectr_scope *scope)
{
	return scope->diagnosis.verdict ? aiectr_verdict_name(scope->diagnosis.verdict) : "none";
}

static struct aiectr_word change_word(const struct aiectr_change *change)
{
	struct aiectr_word word = { "none" };
	double factor = aiectr_change_factor(change);

	if (change->extent == AIECTR_UNCHANGED)
		return word;
	if (change->extent == AIECTR_UNPAIRED)
		snprintf(word.text, sizeof(word.text), "-");
	else if (change->figure->unit == AIECTR_FIGURE_SHARE)
		snprintf(word.text, sizeof(word.text), "%+.1f points",
			 100 * (change->b - change->a));
	else if (isnan(factor))
		snprintf(word.text, sizeof(word.text), "from zero");
	else
		snprintf(word.text, sizeof(word.text), "%.*gx", fabs(factor - 1) < 0.01 ? 4 : 3,
			 factor);
	return word;
}

static const char *const extents[] = {
	[AIECTR_BEYOND_SPREAD] = "beyond", [AIECTR_SPREAD_UNKNOWN] = "unknown",
	[AIECTR_WITHIN_SPREAD] = "within", [AIECTR_UNPAIRED] = "-",
	[AIECTR_UNCHANGED] = "-",
};

static void write_change(struct aiectr_page *page, const struct aiectr_change *change)
{
	const struct aiectr_figure *figure = change->figure;

	aiectr_page_cell(page, "%s", figure->name);
	aiectr_page_cell(page, "%s", aiectr_value_word(change->a, figure->unit).text);
	aiectr_page_cell(page, "%s", aiectr_value_word(change->b, figure->unit).text);
	aiectr_page_cell(page, "%s", change_word(change).text);
	aiectr_page_cell(page, "%s", extents[change->extent]);
	aiectr_page_cell(page, "%s", change->assessment ? change->assessment : "-");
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
	size_t shown = 0, left_out = 0, unchanged = 0;

	aiectr_page_heading(page, "Figures");
	for (size_t i = 0; i < diff->change_count; i++) {
		const struct aiectr_change *change = &diff->changes[i];

		if (repeats_a_time(diff, change))
			continue;
		if (change->extent >= AIECTR_UNPAIRED && !aiectr_change_is_headline(change)) {
			unchanged += change->extent == AIECTR_UNCHANGED;
		} else if (shown == MAX_ROWS || is_detail(change)) {
			left_out++;
		} else {
			if (!shown++)
				aiectr_page_table(page, (const char *const[]){ "FIGURE", ">A", ">B",
									       ">CHANGE", "SPREAD",
									       "B IS", NULL });
			write_change(page, change);
		}
	}
	if (left_out)
		aiectr_page_note(page, "%zu more changed; JSON has them all.", left_out);
	if (unchanged)
		aiectr_page_note(page, "%zu %sfigure%s did not change.", unchanged,
				 shown ? "other " : "", aiectr_plural(unchanged));
	if (shown)
		aiectr_page_note(
			page,
			"A change is beyond the spread if it exceeds the standard deviation between intervals in each run. That is unknown without two intervals of the figure in each.");
}

static void write_unpaired(struct aiectr_page *page, const struct aiectr_diff *diff)
{
	size_t count = 0;

	for (size_t i = 0; i < diff->change_count; i++) {
		const struct aiectr_change *change = &diff->changes[i];
		const struct aiectr_figure *figure = change->figure;

		if (!isnan(change->a) == !isnan(change->b) || is_of_a_layer(change) ||
		    count++ >= MAX_ROWS)
			continue;
		if (count == 1) {
			aiectr_page_heading(page, "Known on one side only");
			aiectr_page_table(page, (const char *const[]){ "FIGURE", ">A", ">B", NULL });
		}
		aiectr_page_cell(page, "%s", figure->name);
		aiectr_page_cell(page, "%s", aiectr_value_word(change->a, figure->unit).text);
		aiectr_page_cell(page, "%s", aiectr_value_word(change->b, figure->unit).text);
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
		aiectr_page_item(page, "%s: from %s to %s", pair->a->id, label_of(pair->a),
				 label_of(pair->b));
	}
}

static bool is_changed_layer(const struct aiectr_scope_pair *pair)
{
	if (!pair->cycles.figure)
		return false;
	return !pair->a || !pair->b || aiectr_pair_verdict_changed(pair, AIECTR_SCOPE_LAYER) ||
	       pair->cycles.extent < AIECTR_UNPAIRED ||
	       fabs(pair->a->core.compute_share - pair->b->core.compute_share) >=
		       AIECTR_LEAST_POINTS;
}

static void write_layer(struct aiectr_page *page, const struct aiectr_scope_pair *pair)
{
	const struct aiectr_scope *a = pair->a, *b = pair->b;

	aiectr_page_cell(page, "%s", aiectr_scope_name(a ? a : b));
	aiectr_page_cell(page, "%s", aiectr_value_word(pair->cycles.a, AIECTR_FIGURE_COUNT).text);
	aiectr_page_cell(page, "%s", aiectr_value_word(pair->cycles.b, AIECTR_FIGURE_COUNT).text);
	aiectr_page_cell(page, "%s", change_word(&pair->cycles).text);
	aiectr_page_cell(page, "%s", extents[pair->cycles.extent]);
	aiectr_page_share_cell(page, a ? a->core.compute_share : NAN);
	aiectr_page_share_cell(page, b ? b->core.compute_share : NAN);
	if (!a || !b)
		aiectr_page_cell(page, "only in %s", a ? "A" : "B");
	else if (aiectr_pair_verdict_changed(pair, AIECTR_SCOPE_LAYER))
		aiectr_page_cell(page, "%s to %s", label_of(a), label_of(b));
	else
		aiectr_page_cell(page, "%s", label_of(a));
}

static void write_layers(struct aiectr_page *page, const struct aiectr_diff *diff)
{
	static const char *const headings[] = { "LAYER",   ">CYCLES A", ">B",
						">CHANGE", "SPREAD",	">COMPUTE A",
						">B",	   "VERDICT",	NULL };
	size_t count = 0, verdicts = 0;

	for (size_t i = 0; i < diff->pair_count; i++) {
		if (!is_changed_layer(&diff->pairs[i]))
			continue;
		if (!count++) {
			aiectr_page_heading(page,
					    "Layers that changed, by the cycles gained or lost in one run");
			aiectr_page_table(page, headings);
		}
		if (count <= MAX_ROWS)
			write_layer(page, &diff->pairs[i]);
		else
			verdicts += aiectr_pair_verdict_changed(&diff->pairs[i], AIECTR_SCOPE_LAYER);
	}
	if (count > MAX_ROWS)
		aiectr_page_note(page, "And %zu more, %zu with another verdict; JSON has them all.",
				 count - MAX_ROWS, verdicts);
	if (count)
		aiectr_page_note(page, "A layer's spread is between the runs of each import.");
}

/* Lists the findings that only A has; or, with @came, only B. Returns how many they are. */
static size_t write_findings(struct aiectr_page *page, const struct aiectr_diff *diff, bool came)
{
	size_t count = 0;

	for (size_t i = 0; i < diff->pair_count; i++) {
		const struct aiectr_scope *here = came ? diff->pairs[i].b : diff->pairs[i].a;
		const struct aiectr_scope *other = came ? diff->pairs[i].a : diff->pairs[i].b;
		const struct aiectr_finding *finding;

		for (size_t n = 0; (finding = aiectr_finding_only_in(here, other, n)); n++) {
			if (!count++)
				aiectr_page_heading(page, "Findings that %s",
						    came ? "came" : "went");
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
	if (aiectr_diff_verdict_changed(diff))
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
					  change->extent == AIECTR_WITHIN_SPREAD);
	}
}

static int write_diff(struct aiectr_page *page, const void *data)
{
	const struct aiectr_diff *diff = data;
	bool draws = page->format == AIECTR_FORMAT_HTML;
	size_t findings;

	if (draws) {
		aiectr_html_verdict(page, diff->a, "A: ");
		aiectr_html_verdict(page, diff->b, "B: ");
		draw_times(page, diff);
	} else {
		write_verdicts(page, diff);
	}
	aiectr_page_sides(page, (struct aiectr_party){ diff->a, "A" },
			  (struct aiectr_party){ diff->b, "B" });
	aiectr_page_list(page, "Warnings", &diff->warnings);
	if (draws &&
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
	return aiectr_document_write(diff, format, "aiectr diff", write_diff, aiectr_put_diff,
				     stream);
}
