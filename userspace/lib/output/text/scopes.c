// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The tables of regions, copy sites and layers. A column is a row of an array below. */

#include <math.h>

#include "output/page/table.h"
#include "output/text/scopes.h"
#include "output/text/sections.h"
#include "output/words.h"
#include "profile/queries.h"

#define MAX_SUMMARY_ROWS   5
#define SUMMARY_NAME_WIDTH 24
#define MAX_TEXT_ROWS	   30
#define MAX_ROWS	   400
/* A region's counters take a row each, so only the longest regions have them. */
#define MAX_COUNTED_ROWS 40

#define COUNTER_PREFIX "counters."

/* The scopes of one kind, in the order of their ranking, of which the first @shown get a row. */
struct rows {
	struct aiectr_scope *const *items;
	size_t count;
	size_t shown;
};

/**
 * struct column - a column of a table of scopes; an array of them ends with a NULL heading
 * @heading: see aiectr_page_table()
 * @figure: the name of the figure that the column shows
 * @format: formats the cell; NULL to format @figure by its unit
 * @optional: the column is left out unless a scope in the table has @figure
 */
struct column {
	const char *heading;
	const char *figure;
	struct aiectr_word (*format)(const struct aiectr_scope *scope);
	bool optional;
};

static struct aiectr_word figure_word(const struct aiectr_scope *scope, const char *name)
{
	const struct aiectr_figure *figure = aiectr_scope_figure_named(scope, name);

	/* The heading already says that they are cycles. */
	if (!figure || figure->unit == AIECTR_FIGURE_CYCLES)
		return aiectr_value_word(aiectr_scope_value(scope, name), AIECTR_FIGURE_COUNT);
	return aiectr_value_word(figure->value, figure->unit);
}

static struct aiectr_word verdict_word(const struct aiectr_scope *scope)
{
	return aiectr_word_of("%s", aiectr_scope_label(scope));
}

static struct aiectr_word calls_word(const struct aiectr_scope *scope)
{
	return aiectr_word_of(scope->dropped ? "%.0f of %.0f" : "%.0f", scope->count,
			      scope->count + scope->dropped);
}

static struct aiectr_word load_source_word(const struct aiectr_scope *scope)
{
	static const char *const words[] = { "waits", "estimate", "shims" };

	return aiectr_word_of("%s", aiectr_scope_has_verdict(scope) ?
					    words[scope->diagnosis.load_source] :
					    "-");
}

/* An application that does not know a call's bytes gives zero. */
static struct aiectr_word call_bytes_word(const struct aiectr_scope *scope)
{
	return aiectr_scope_value(scope, "bytes") ? figure_word(scope, "bytes") :
						    aiectr_word_of("-");
}

/* A layer's bytes are in KiB and MiB, as the static estimate's are. */
static struct aiectr_word layer_bytes_word(const struct aiectr_scope *scope)
{
	double least = aiectr_scope_value(scope, "least_bytes"),
	       bytes = fmax(aiectr_scope_value(scope, "bytes"), least);

	return aiectr_word_of(isnan(bytes) ? "-" : "%s%s",
			      aiectr_bytes_word(aiectr_whole(bytes)).text, isnan(least) ? "" : "+");
}

static struct aiectr_word achieved_word(const struct aiectr_scope *scope)
{
	if (isnan(aiectr_scope_value(scope, "roofline.ops_per_s")))
		return aiectr_word_of("%.1f op/cycle",
				      aiectr_scope_value(scope, "roofline.ops_per_cycle"));
	return figure_word(scope, "roofline.ops_per_s");
}

static struct aiectr_word best_change_word(const struct aiectr_scope *scope)
{
	enum aiectr_what_if changes[AIECTR_CHANGES];

	if (!aiectr_rank_changes(scope, changes))
		return aiectr_word_of("-");
	return aiectr_word_of("%.2f x: %s", scope->diagnosis.speedups[*changes],
			      aiectr_what_if_words(*changes));
}

static struct aiectr_word limiter_word(const struct aiectr_scope *scope)
{
	return aiectr_word_of("%s",
			      scope->diagnosis.limiter.id ? scope->diagnosis.limiter.name : "-");
}

/* The share that the verdict rests on, as the bars have it. */
static struct aiectr_word compute_word(const struct aiectr_scope *scope)
{
	return aiectr_percent_word(
		aiectr_scope_has_verdict(scope) ? aiectr_core_busy(&scope->core) : NAN);
}

static struct aiectr_word run_share_word(const struct aiectr_scope *scope)
{
	return aiectr_percent_word(aiectr_scope_value(scope, "run_share"));
}

static struct aiectr_word length_word(const struct aiectr_scope *scope)
{
	if (isnan(aiectr_scope_value(scope, "time")))
		return aiectr_value_word(aiectr_scope_value(scope, "cycles"), AIECTR_FIGURE_CYCLES);
	return figure_word(scope, "time");
}

static const struct column top_region_columns[] = {
	{ ">CALLS", .format = calls_word },    { ">TOTAL", .figure = "total_time" },
	{ ">MEAN", .figure = "mean_time" },    { ">COMPUTE", .format = compute_word },
	{ "VERDICT", .format = verdict_word }, { 0 },
};

static const struct column top_layer_columns[] = {
	{ ">TIME", .format = length_word },
	{ ">OF RUN", .format = run_share_word },
	{ ">COMPUTE", .format = compute_word },
	{ "VERDICT", .format = verdict_word },
	{ 0 },
};

static const struct column top_time_columns[] = {
	{ ">TIME", .format = length_word },
	{ ">OF RUN", .format = run_share_word },
	{ 0 },
};

static const struct column prediction_columns[] = {
	{ "LIMITER", .format = limiter_word },
	{ "BEST CHANGE", .format = best_change_word },
	{ ">CYCLES TO WIN", .figure = "cycles_to_win", .optional = true },
	{ 0 },
};

static const struct column time_columns[] = {
	{ ">CALLS", .format = calls_word }, { ">TOTAL", .figure = "total_time" },
	{ ">MIN", .figure = "min_time" },   { ">MEAN", .figure = "mean_time" },
	{ ">P50", .figure = "p50_time" },   { ">P99", .figure = "p99_time" },
	{ ">MAX", .figure = "max_time" },   { 0 },
};

static const struct column verdict_columns[] = {
	{ "VERDICT", .format = verdict_word },
	{ ">COMPUTE", .figure = "compute_share" },
	{ ">LOAD", .figure = "memory_load" },
	{ "FROM", .format = load_source_word },
	{ ">BYTES", .format = call_bytes_word },
	{ ">RATE", .figure = "bytes_per_s" },
	{ 0 },
};

static const struct column copy_columns[] = {
	{ ">CALLS", .format = calls_word },   { ">TOTAL", .figure = "total_time" },
	{ ">LONGEST", .figure = "max_time" }, { ">BYTES", .format = call_bytes_word },
	{ ">RATE", .figure = "bytes_per_s" }, { 0 },
};

static const struct column layer_columns[] = {
	{ ">CYCLES", .figure = "cycles" },
	{ ">TIME", .figure = "time", .optional = true },
	{ ">OF RUN", .figure = "run_share" },
	{ ">COMPUTE", .figure = "compute_share" },
	{ ">BY AMD", .figure = "amd_compute_share", .optional = true },
	{ ">LOAD", .figure = "memory_load" },
	{ ">BYTES", .format = layer_bytes_word },
	{ ">MEMEFFCY", .figure = "mem_effcy" },
	{ "VERDICT", .format = verdict_word },
	{ 0 },
};

static const struct column layer_time_columns[] = {
	{ ">CYCLES", .figure = "cycles" },
	{ ">TIME", .figure = "time", .optional = true },
	{ ">OF RUN", .figure = "run_share" },
	{ ">FRAMES", .format = calls_word },
	{ 0 },
};

static const struct column point_columns[] = {
	{ ">INTENSITY", .figure = "roofline.intensity" },
	{ ">ACHIEVED", .format = achieved_word },
	{ ">OF CEILING", .figure = "roofline.share" },
	{ 0 },
};

static struct rows rows_of(const struct aiectr_page *page, const struct aiectr_scopes *scopes,
			   enum aiectr_scope_kind kind)
{
	size_t most = page->format == AIECTR_FORMAT_TEXT ? MAX_TEXT_ROWS : MAX_ROWS;
	struct rows rows = { 0 };

	for (size_t i = 0; i < scopes->count; i++) {
		if (scopes->items[i]->kind == kind && !rows.count++)
			rows.items = &scopes->items[i];
	}
	if (page->is_summary)
		most = MAX_SUMMARY_ROWS;
	rows.shown = rows.count < most ? rows.count : most;
	return rows;
}

static bool any_has(struct rows rows, const char *figure)
{
	for (size_t i = 0; i < rows.shown; i++) {
		if (aiectr_scope_figure_named(rows.items[i], figure))
			return true;
	}
	return false;
}

/* The first column has the names of the scopes, under @noun. */
static void write_table(struct aiectr_page *page, struct rows rows, const char *noun,
			const struct column *columns)
{
	struct aiectr_table *table = aiectr_table_on(page);

	for (size_t i = 0; i < rows.shown; i++) {
		const struct aiectr_scope *scope = rows.items[i];

		aiectr_cell(table, noun, "%s",
			    page->is_summary ?
				    aiectr_clipped_word(scope->name, SUMMARY_NAME_WIDTH).text :
				    scope->name);
		for (const struct column *column = columns; column->heading; column++) {
			if (!column->optional || any_has(rows, column->figure))
				aiectr_cell(table, column->heading, "%s",
					    column->format ?
						    column->format(scope).text :
						    figure_word(scope, column->figure).text);
		}
		aiectr_table_end_row(table);
	}
}

static void write_predictions(struct aiectr_page *page, struct rows rows, const char *noun)
{
	bool any = false;

	for (size_t i = 0; i < rows.shown; i++)
		any |= !isnan(rows.items[i]->diagnosis.speedups[AIECTR_FASTER_KERNEL]);
	if (any)
		write_table(page, rows, noun, prediction_columns);
}

static void write_rest(struct aiectr_page *page, struct rows rows)
{
	const struct aiectr_scope *longest;
	const char *figure;

	if (rows.shown == rows.count)
		return;
	figure = rows.items[0]->kind == AIECTR_SCOPE_LAYER ? "run_share" : "total_time";
	longest = rows.items[rows.shown];
	for (size_t i = rows.shown; i < rows.count; i++) {
		if (aiectr_scope_value(rows.items[i], figure) > aiectr_scope_value(longest, figure))
			longest = rows.items[i];
	}
	aiectr_page_note(page, "... and %zu more of up to %s each, which %s lists.",
			 rows.count - rows.shown, figure_word(longest, figure).text,
			 page->is_summary && page->format == AIECTR_FORMAT_HTML ?
				 "a section below" :
			 page->is_summary && rows.count <= MAX_TEXT_ROWS ? "--detail" :
									   "--format json");
}

static void explain_verdicts(struct aiectr_page *page, struct rows rows)
{
	bool any_by_waits = false;

	for (size_t i = 0; i < rows.shown; i++) {
		const struct aiectr_scope *scope = rows.items[i];

		any_by_waits |= aiectr_scope_has_verdict(scope) &&
				scope->diagnosis.load_source == AIECTR_LOAD_FROM_WAITS;
		if (scope->diagnosis.verdict == AIECTR_VERDICT_NO_DATA)
			aiectr_page_note(page, "%s: %s.", scope->name, scope->no_data);
		else if (scope->core.waits_inside)
			aiectr_page_note(page,
					 "%s waits inside its PC window, which shows %.1f%% compute; the stall method's share is used.",
					 scope->name, 100 * scope->core.window_share);
		else if (aiectr_window_misses_code(&scope->core))
			aiectr_page_note(page,
					 "%s runs code outside its PC window, which shows %.1f%% compute; the stall method's share is used.",
					 scope->name, 100 * scope->core.window_share);
	}
	if (any_by_waits)
		aiectr_page_note(
			page,
			"Where the load is from the waits, memory-bound means only that the core waits for data.");
}

static void explain_layers(struct aiectr_page *page, struct rows rows)
{
	size_t counts[AIECTR_LOAD_SOURCES] = { 0 }, judged = 0;
	char text[AIECTR_MESSAGE_SIZE] = "";

	for (size_t i = 0; i < rows.shown; i++) {
		counts[rows.items[i]->diagnosis.load_source] +=
			aiectr_scope_has_verdict(rows.items[i]);
		judged += aiectr_scope_has_verdict(rows.items[i]);
	}
	for (size_t source = AIECTR_LOAD_SOURCES; source--;) {
		if (counts[source])
			aiectr_text_append(text, sizeof(text),
					   counts[source] < judged ? "%s%s in %zu" : "%s%s",
					   *text ? ", and " : "", aiectr_load_source_words(source),
					   counts[source]);
	}
	if (judged)
		aiectr_page_note(page, "LOAD is the memory load, %s.", text);
	if (any_has(rows, "amd_compute_share"))
		aiectr_page_note(
			page,
			"BY AMD takes the memory stalls away too. Those are bank conflicts, not waits for data, so the verdict counts them as compute.");
	if (any_has(rows, "least_bytes"))
		aiectr_page_note(page, "+ At least: not every channel or controller was read.");
}

static void counter_rows(struct aiectr_table *table, const struct aiectr_scope *scope)
{
	const char *name = scope->name;

	for (size_t i = 0; i < scope->figures.count; i++) {
		const struct aiectr_figure *figure = &scope->figures.items[i];
		double calls = round(figure->coverage * (scope->count + scope->dropped));
		const char *counter = aiectr_figure_short_name(figure);

		if (!aiectr_starts_with(counter, COUNTER_PREFIX) || isnan(figure->value))
			continue;
		aiectr_cell(table, "REGION", "%s", name);
		aiectr_cell(table, "COUNTER", "%s", counter + strlen(COUNTER_PREFIX));
		aiectr_cell(table, ">CALLS", "%.0f", calls);
		aiectr_cell(table, ">COUNT", "%.0f", figure->value);
		aiectr_cell(table, ">PER CALL", "%.1f", figure->value / calls);
		aiectr_table_end_row(table);
		name = "";
	}
}

static void write_counters(struct aiectr_page *page, struct rows rows)
{
	size_t most = page->format == AIECTR_FORMAT_TEXT ? MAX_TEXT_ROWS / 5 : MAX_COUNTED_ROWS;
	struct aiectr_table *table = aiectr_table_on(page);

	if (rows.count < MAX_TEXT_ROWS)
		most = rows.count;
	for (size_t i = 0; i < most && i < rows.count; i++)
		counter_rows(table, rows.items[i]);
	if (table->rows && most < rows.count)
		aiectr_page_note(page, "JSON has the counters of the other regions.");
}

void aiectr_page_scopes(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_description *about = &report->description;
	struct rows regions = rows_of(page, &report->ranking, AIECTR_SCOPE_REGION);
	struct rows copies = rows_of(page, &report->ranking, AIECTR_SCOPE_COPY);
	struct rows layers = rows_of(page, &report->ranking, AIECTR_SCOPE_LAYER);

	if (!*about->scopes_title)
		return;
	aiectr_page_heading(page, "%s", about->scopes_title);
	if (*about->events)
		aiectr_page_field(page, "Events", "%s", about->events);
	if (*about->warmup)
		aiectr_page_field(page, "Warm-up", "%s", about->warmup);

	write_table(page, regions, "REGION", time_columns);
	write_rest(page, regions);
	write_table(page, regions, "REGION", verdict_columns);
	explain_verdicts(page, regions);
	write_predictions(page, regions, "REGION");
	write_table(page, copies, "COPY SITE", copy_columns);
	write_rest(page, copies);
	write_counters(page, regions);

	write_table(page, layers, about->layer_noun,
		    about->has_only_times ? layer_time_columns : layer_columns);
	write_rest(page, layers);
	explain_layers(page, layers);
	if (*about->verdict_cycles)
		aiectr_page_note(page, "In all, on tile %s: %s.",
				 aiectr_tile_word(report->busiest->tile).text,
				 about->verdict_cycles);
	/* A single layer is the whole run. */
	if (layers.count > 1)
		write_predictions(page, layers, about->layer_noun);
}

static void write_top(struct aiectr_page *page, const struct aiectr_report *report,
		      enum aiectr_scope_kind kind, const char *noun, const struct column *columns)
{
	struct rows rows = rows_of(page, &report->ranking, kind);

	write_table(page, rows, noun, columns);
	write_rest(page, rows);
	for (size_t i = 0; i < rows.shown; i++) {
		if (rows.items[i]->diagnosis.verdict == AIECTR_VERDICT_NO_DATA) {
			aiectr_page_note(page, "%s: %s.", rows.items[i]->name,
					 rows.items[i]->no_data);
			return;
		}
	}
}

void aiectr_page_top_scopes(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_description *about = &report->description;

	if (!*about->scopes_title || !report->ranking.count)
		return;
	aiectr_page_heading(page, "%s", about->scopes_title);
	write_top(page, report, AIECTR_SCOPE_REGION, "REGION", top_region_columns);
	write_top(page, report, AIECTR_SCOPE_COPY, "COPY SITE", copy_columns);
	write_top(page, report, AIECTR_SCOPE_LAYER, about->layer_noun,
		  about->has_only_times ? top_time_columns : top_layer_columns);
}

void aiectr_page_scope_points(struct aiectr_page *page, const struct aiectr_report *report)
{
	struct rows layers = rows_of(page, &report->ranking, AIECTR_SCOPE_LAYER);
	struct aiectr_scope *items[MAX_ROWS] = { NULL };
	struct rows points = { .items = items };

	for (size_t i = 0; i < layers.count && points.shown < layers.shown; i++) {
		if (!isnan(aiectr_scope_value(layers.items[i], "roofline.ops_per_cycle")))
			items[points.shown++] = layers.items[i];
	}
	write_table(page, points, "LAYER", point_columns);
	if (!points.shown && report->description.points_hint)
		aiectr_page_field(page, "Layers", "%s", report->description.points_hint);
}
