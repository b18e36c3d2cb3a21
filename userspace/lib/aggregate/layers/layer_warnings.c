// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Warns of what an import lacks, and says why it has no verdict. */

#include "aggregate/layers/internal.h"
#include "aggregate/no_data.h"
#include "profile/verdict.h"

#define MAX_NAMED 5

#define warn(report, ...) aiectr_messages_add(&(report)->warnings, __VA_ARGS__)

/* The names of the first few items of a list, and how many it has in all. */
struct examples {
	char text[AIECTR_MESSAGE_SIZE];
	size_t count;
};

static void add_example(struct examples *examples, const char *text)
{
	if (examples->count <= MAX_NAMED)
		aiectr_text_append(examples->text, sizeof(examples->text), "%s%s",
				   examples->count ? ", " : "",
				   examples->count < MAX_NAMED ? text : "...");
	examples->count++;
}

static void warn_of_probes(struct aiectr_report *report, const struct aiectr_lane_result *result)
{
	const struct aiectr_lane *lane = result->lane;
	struct examples never = { 0 }, sometimes = { 0 };

	for (size_t i = 0; i < lane->order_count; i++) {
		u32 probe = lane->order[i];

		if (result->fired[probe] < report->layers.runs)
			add_example(result->fired[probe] ? &sometimes : &never,
				    aiectr_jprobe_word(lane, probe).text);
	}
	if (never.count)
		warn(report,
		     "%s: %zu of its %zu probes never fired%s (%s), so the layers that begin or end there are not measured",
		     aiectr_lane_word(lane).text, never.count, lane->order_count,
		     report->layers.capture->fillers ? ", or held filler" : "", never.text);
	if (sometimes.count)
		warn(report,
		     "%s: %zu of its %zu probes did not fire in every run (%s), so the layers beside them rest on fewer runs",
		     aiectr_lane_word(lane).text, sometimes.count, lane->order_count,
		     sometimes.text);
}

static bool was_reset(const struct aiectr_layer_result *layer)
{
	return layer->lost;
}

static bool has_too_few_calls(const struct aiectr_layer_result *layer)
{
	return layer->lane->trace.too_few_calls;
}

static bool waits_inside(const struct aiectr_layer_result *layer)
{
	return layer->scope.core.waits_inside;
}

static bool was_partly_off(const struct aiectr_layer_result *layer)
{
	return aiectr_scope_has_verdict(&layer->scope) && layer->stretched;
}

static bool plans_too_much(const struct aiectr_layer_result *layer)
{
	return aiectr_scope_has_verdict(&layer->scope) &&
	       layer->scope.diagnosis.load_source != AIECTR_LOAD_MEASURED &&
	       aiectr_channels_load(&layer->scope.planned.list) > aiectr_thresholds.plausible_load;
}

static bool sets_plan_aside(const struct aiectr_layer_result *layer)
{
	return layer->plan_set_aside && layer->scope.diagnosis.load_source != AIECTR_LOAD_MEASURED;
}

static bool is_limited_by_ddr(const struct aiectr_layer_result *layer)
{
	return layer->scope.diagnosis.load_source != AIECTR_LOAD_FROM_WAITS &&
	       aiectr_ddr_limits(aiectr_scope_channels(&layer->scope));
}

static void warn_of_layers(struct aiectr_report *report,
			   bool (*matches)(const struct aiectr_layer_result *layer),
			   const char *what)
{
	struct examples layers = { 0 };

	for (size_t i = 0; i < report->layers.count; i++) {
		if (matches(report->layers.ranked[i]))
			add_example(&layers, report->layers.ranked[i]->name);
	}
	if (layers.count)
		warn(report, "in %zu layer%s (%s), %s", layers.count, aiectr_plural(layers.count),
		     layers.text, what);
}

static bool has_measured_layer(const struct aiectr_layer_results *results)
{
	return results->count && results->ranked[0]->runs;
}

/* Says why there is no verdict. */
static void explain_absence(struct aiectr_report *report)
{
	const struct aiectr_layer_results *results = &report->layers;
	const struct aiectr_tile_result *busiest = report->busiest;
	struct aiectr_word tile = aiectr_tile_word(busiest->tile);

	if (!results->runs && report->origin.unfinished)
		aiectr_report_absence(report, "Import the dump again.",
				      "the recording was cut short before its samples");
	else if (!results->runs && results->capture->fillers)
		aiectr_report_absence(
			report, "Import a dump from a run on a board.",
			"the dump holds filler values (0xABCDABCD or 0xFBADCAFE), and no measurement");
	else if (!has_measured_layer(results) && report->lost_intervals)
		aiectr_report_absence(report,
				      "Check that nothing else programs these counters, or resets the array.",
				      "the counters were reset within every layer");
	else if (!has_measured_layer(results))
		aiectr_report_absence(
			report,
			"Write the CT file for the build that runs: a probe on a line without code never fires.",
			"no layer has a sample from both its ends: the probes never fired");
	else if (results->capture->is_trace && busiest->no_data == AIECTR_ALL_LOST)
		aiectr_report_absence(
			report,
			"Trace three calls or more, with LOCK_STALL: use a larger input, or a larger trace buffer.",
			"the trace has too few kernel calls to show whether the waits around them are for data or for the host");
	else if (!results->judges)
		aiectr_report_absence(report, "Check that the design uses these columns.",
				      "none of the counters ever moved");
	else if (busiest->no_data != AIECTR_NEVER_COMPUTED)
		aiectr_report_absence(report,
				      "Choose tiles that the design uses: aiectr dtrace --tiles.",
				      "the counters of tile %s never moved: its core did not run",
				      tile.text);
	else if (report->metric->has_window)
		aiectr_report_absence(
			report,
			"Take the PCs from the build that runs, or do without: aiectr dtrace --metric compute_io_stalls.",
			"tile %s never reached the start PC; the PCs may be from another build",
			tile.text);
	else
		aiectr_report_absence(report,
				      "Choose tiles that the design uses: aiectr dtrace --tiles.",
				      "the core of tile %s did nothing but wait", tile.text);
}

void aiectr_layers_warn(struct aiectr_report *report)
{
	const struct aiectr_layer_results *results = &report->layers;
	const struct aiectr_capture *capture = results->capture;

	if (capture->is_timer && report->counted)
		return;
	if (capture->fillers)
		warn(report,
		     "%llu sample%s held filler values (0xABCDABCD or 0xFBADCAFE) and no measurement, so %s left out",
		     capture->fillers, aiectr_plural(capture->fillers),
		     capture->fillers == 1 ? "it is" : "they are");
	if (results->runs && results->runs < capture->run_count)
		warn(report, "%llu of the %u runs had no sample",
		     capture->run_count - results->runs, capture->run_count);
	aiectr_for_each_lane_result(result, results) {
		if (!capture->is_trace && results->runs)
			warn_of_probes(report, result);
	}
	warn_of_layers(report, was_reset,
		       "a counter went back, or counted more than the time allows: the array was reset or reprogrammed. Those runs of them are left out");
	if (!report->busiest->no_data)
		warn_of_layers(report, has_too_few_calls,
			       "the core makes too few calls to show how long it waits for data, and so has no verdict");
	warn_of_layers(report, waits_inside,
		       "the kernel waits inside its window, so the stall method's share is used");
	warn_of_layers(report, was_partly_off,
		       "the core was off for a part of the time. The cycles are the timestamps', and that part counts as waiting");
	warn_of_layers(report, plans_too_much,
		       "the estimate's transfers would take longer than the layer did, so they may run on into the next; waiting stands in for the memory load there");
	warn_of_layers(
		report, sets_plan_aside,
		report->runs_assumed ?
			"the estimate does not decide, as one run of the design is assumed; give their number with --runs" :
			"the estimate does not decide, as the shims' counts contradict it; check that it is of the design that ran");
	if (!report->board.info.clock_hz)
		warn_of_layers(report, is_limited_by_ddr,
			       "DDR's rate sets the memory load, for which the board's usual clock is assumed; give the real one with --clock");
	if (aiectr_shims_saw_nothing(&report->shims) && results->load_source == AIECTR_LOAD_STATIC)
		warn(report,
		     "nothing that was counted confirms %s: the shims saw none of its transfers. The memory load and the predictions rest on it, so check that it is of the design that ran",
		     report->estimate->path);
	if (report->runs_assumed && results->load_source == AIECTR_LOAD_STATIC)
		warn(report,
		     "one run of the design is assumed; if there were more, the memory load is too low: give their number with --runs");
	if (report->counted)
		warn(report,
		     "the CT file reads no core's total with its compute or its stalls, so no layer has a verdict; add compute_io_stalls to the --metric of 'aiectr dtrace', or set AMD's tile_based_aie_metrics = all:compute_io_bound");
	else if (report->busiest->no_data)
		explain_absence(report);
}
