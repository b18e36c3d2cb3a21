// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An import's layers and counters, for people. */

#include "engine/events.h"
#include "output/layers.h"
#include "output/text/layers.h"
#include "output/text/sections.h"
#include "profile/layer_figures.h"

#define MAX_TEXT_ROWS 20
#define MAX_ROWS      400

static size_t rows_of(const struct aiectr_page *page, size_t count)
{
	size_t most = page->format == AIECTR_FORMAT_TEXT ? MAX_TEXT_ROWS : MAX_ROWS;

	return count < most ? count : most;
}

static void write_value(struct aiectr_page *page, double value, enum aiectr_figure_unit unit)
{
	aiectr_page_cell(page, "%s", aiectr_value_word(value, unit).text);
}

static void write_layer(struct aiectr_page *page, const struct aiectr_report *report,
			const struct aiectr_layer_result *layer)
{
	double bytes = aiectr_layer_bytes(layer);

	aiectr_page_cell(page, "%s", layer->name);
	write_value(page, layer->cycles, AIECTR_FIGURE_COUNT);
	if (report->board.info.clock_hz)
		write_value(page, layer->cycles / (double)report->board.info.clock_hz,
			    AIECTR_FIGURE_SECONDS);
	write_value(page, layer->run_share, AIECTR_FIGURE_SHARE);
	aiectr_page_share_cell(page, layer->scope.core.compute_share);
	if (!isnan(report->layers.amd_share))
		aiectr_page_share_cell(page, layer->amd_share);
	aiectr_page_share_cell(page, layer->scope.diagnosis.judgement.memory_load);
	if (isnan(bytes))
		aiectr_page_cell(page, "-");
	else
		aiectr_page_cell(page, "%s%s", aiectr_bytes_word(aiectr_whole(bytes)).text,
				 layer->traffic->partial ? "+" : "");
	write_value(page, aiectr_layer_effcy(layer), AIECTR_FIGURE_RATIO);
	aiectr_page_cell(page, "%s", aiectr_layer_label(report, layer));
}

static void begin_table(struct aiectr_page *page, const struct aiectr_report *report)
{
	const char *all[] = {
		report->layers.capture->is_trace ? "CORE" : "LAYER",
		">CYCLES",
		report->board.info.clock_hz ? ">TIME" : NULL,
		">OF RUN",
		">COMPUTE",
		isnan(report->layers.amd_share) ? NULL : ">BY AMD",
		">LOAD",
		">BYTES",
		">MEMEFFCY",
		"VERDICT",
	};
	const char *headings[ARRAY_SIZE(all) + 1] = { NULL };

	for (size_t i = 0, count = 0; i < ARRAY_SIZE(all); i++) {
		if (all[i])
			headings[count++] = all[i];
	}
	aiectr_page_table(page, headings);
}

static void write_sources(struct aiectr_page *page, const struct aiectr_layer_results *results,
			  size_t rows)
{
	static const char *const words[] = {
		[AIECTR_LOAD_FROM_WAITS] = "taken as the time spent waiting",
		[AIECTR_LOAD_STATIC] = "from the estimate",
		[AIECTR_LOAD_MEASURED] = "measured at the shims",
	};
	size_t counts[ARRAY_SIZE(words)] = { 0 }, judged = 0;
	char text[AIECTR_MESSAGE_SIZE] = "";
	bool partial = false;

	for (size_t i = 0; i < rows; i++) {
		const struct aiectr_layer_result *layer = results->costliest[i];

		counts[layer->scope.diagnosis.load_source] +=
			aiectr_scope_has_verdict(&layer->scope);
		judged += aiectr_scope_has_verdict(&layer->scope);
		partial |= layer->traffic && layer->traffic->partial;
	}
	for (size_t source = ARRAY_SIZE(words); source--;) {
		if (!counts[source])
			continue;
		aiectr_text_append(text, sizeof(text), "%s%s", *text ? ", and " : "", words[source]);
		if (counts[source] < judged)
			aiectr_text_append(text, sizeof(text), " in %zu", counts[source]);
	}
	if (judged)
		aiectr_page_note(page, "LOAD is the memory load, %s.", text);
	if (!isnan(results->amd_share))
		aiectr_page_note(
			page,
			"BY AMD takes the memory stalls away too. Those are bank conflicts, not waits for data, so the verdict goes by COMPUTE.");
	if (partial)
		aiectr_page_note(page, "+ At least: not every channel or controller was read.");
}

static void write_cycles_under(struct aiectr_page *page, const struct aiectr_report *report)
{
	const double *cycles = report->layers.verdict_cycles;
	char text[AIECTR_MESSAGE_SIZE] = "";

	for (int verdict = 0; verdict < AIECTR_VERDICTS; verdict++) {
		if (cycles[verdict])
			aiectr_text_append(text, sizeof(text), "%s%s for %s", *text ? ", " : "",
					   aiectr_verdict_name(verdict),
					   aiectr_value_word(cycles[verdict], AIECTR_FIGURE_CYCLES)
						   .text);
	}
	if (*text && report->layers.busiest->layer_count > 1)
		aiectr_page_note(page, "In all, on tile %s: %s.",
				 aiectr_tile_word(report->busiest->tile).text, text);
}

void aiectr_page_layers(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_layer_results *results = &report->layers;
	size_t rows = rows_of(page, results->count);
	double rest = 0;

	if (!rows || !results->costliest[0]->runs)
		return;
	if (results->capture->is_trace)
		aiectr_page_heading(page,
				    "Traced cores, each from its first kernel call to the end of its last");
	else if (results->runs > 1)
		aiectr_page_heading(page, "Layers, the costliest first; means of %llu runs",
				    results->runs);
	else
		aiectr_page_heading(page, "Layers, the costliest first");
	begin_table(page, report);
	for (size_t i = 0; i < rows; i++)
		write_layer(page, report, results->costliest[i]);

	for (size_t i = rows; i < results->count; i++)
		rest = fmax(rest, results->costliest[i]->run_share);
	if (rows < results->count)
		aiectr_page_note(page,
				 "... and %zu more of up to %s each, which --format json lists.",
				 results->count - rows,
				 aiectr_value_word(rest, AIECTR_FIGURE_SHARE).text);
	write_sources(page, results, rows);
	write_cycles_under(page, report);
}

/* The verdict's own are in the table of tiles. */
static bool is_shown(const struct aiectr_layer_results *results,
		     const struct aiectr_counter_sum *sum)
{
	enum aiectr_meaning meaning = sum->first->meaning;

	return !results->judges || meaning == AIECTR_MEANS_OTHER || meaning > AIECTR_MEANS_WAITS;
}

void aiectr_page_counters(struct aiectr_page *page, const struct aiectr_report *report)
{
	static const char *const headings[] = { "COUNTER", "MODULE",	  ">HOW MANY",
						">SUM",	   ">MEAN SHARE", NULL };
	const struct aiectr_layer_results *results = &report->layers;
	size_t rows = 0;

	for (size_t i = 0; i < results->counter_count; i++) {
		const struct aiectr_counter_sum *sum = &results->counters[i];
		const char *way = aiectr_read_way(sum->first);

		if (!is_shown(results, sum))
			continue;
		if (!rows++) {
			aiectr_page_heading(page, "Other counters, in one run");
			aiectr_page_table(page, headings);
		}
		aiectr_page_cell(page, "%s%s%s%s", sum->first->name, way ? " (" : "",
				 way ? way : "", way ? ")" : "");
		aiectr_page_cell(page, "%s",
				 sum->first->module ? aiectr_module_name(sum->first->module) : "-");
		aiectr_page_cell(page, "%zu", sum->count);
		write_value(page, sum->value, AIECTR_FIGURE_COUNT);
		write_value(page, sum->value / (double)sum->count / results->cycles,
			    AIECTR_FIGURE_SHARE);
	}
}

void aiectr_page_import_extent(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_layer_results *results = &report->layers;
	char text[AIECTR_MESSAGE_SIZE] = "";

	if (!isnan(results->amd_share))
		aiectr_page_field(page, "By AMD", "%.3f, with the memory stalls taken away too",
				  results->amd_share);
	if (report->metric)
		aiectr_text_append(text, sizeof(text), "%s, in ", report->metric->name);
	if (results->capture->is_trace)
		aiectr_text_append(text, sizeof(text), "a trace");
	else
		aiectr_text_append(text, sizeof(text), "%llu run%s", results->runs,
				   aiectr_plural(results->runs));
	if (!isnan(results->cycles) && results->runs)
		aiectr_text_append(text, sizeof(text), " of %s",
				   aiectr_value_word(results->cycles, AIECTR_FIGURE_CYCLES).text);
	if (aiectr_report_coverage(report) < 1)
		aiectr_text_append(text, sizeof(text), ", of which %.1f%% is covered",
				   floor(1000 * aiectr_report_coverage(report)) / 10);
	aiectr_page_field(page, "Counted", "%s; %s", text,
			  results->capture->is_trace ? "all time between calls counts as waiting" :
						       "no time between marks counts as idle");
}

void aiectr_page_layer_points(struct aiectr_page *page, const struct aiectr_report *report)
{
	static const char *const headings[] = { "LAYER", ">INTENSITY", ">ACHIEVED", ">OF CEILING",
						NULL };
	const struct aiectr_layer_results *results = &report->layers;
	bool per_cycle = report->roofline.per_cycle;
	size_t rows = 0;

	for (size_t i = 0; i < results->count && rows < rows_of(page, results->count); i++) {
		struct aiectr_layer_point point = aiectr_layer_point(report, results->costliest[i]);

		if (isnan(point.achieved))
			continue;
		if (!rows++)
			aiectr_page_table(page, headings);
		aiectr_page_cell(page, "%s", results->costliest[i]->name);
		write_value(page, point.intensity, AIECTR_FIGURE_OPS_PER_BYTE);
		if (per_cycle)
			aiectr_page_cell(page, "%.1f op/cycle", point.achieved);
		else
			write_value(page, point.achieved, AIECTR_FIGURE_OPS_PER_S);
		write_value(page, point.share, AIECTR_FIGURE_SHARE);
	}
	if (!rows && results->count > 1 && !results->capture->is_trace)
		aiectr_page_field(page, "Layers",
				  "For their own points, give each its macs=N in --layer-names.");
}
