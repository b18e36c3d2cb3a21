// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "diagnose/describe.h"
#include "engine/events.h"
#include "profile/sampling_error.h"

/* Appends to an array of characters. */
#define say(text, ...) aiectr_text_append(text, sizeof(text), __VA_ARGS__)

/* Rounded down, so that a run with a gap never reads as 100%. */
static double covered_percent(const struct aiectr_report *report)
{
	return floor(1000 * aiectr_report_coverage(report)) / 10;
}

static void describe_sampling(const struct aiectr_report *report, struct aiectr_description *about)
{
	double error = aiectr_report_sampling_error(report);

	say(about->sampled, "Sampled, not counted: %.0f samples of the status",
	    aiectr_report_status_samples(report));
	if (!isnan(error))
		say(about->sampled, " give the compute share a standard error of %.1f%%",
		    100 * error);
	say(about->sampled, ". Bytes, waits for DDR and vector instructions are unknown.");
	if (report->working_time_from == AIECTR_TIME_FROM_GAPS)
		about->idle_rule = ": no core was enabled";
}

static void describe_run(const struct aiectr_report *report, struct aiectr_description *about)
{
	static const char *const idle_rules[] = {
		[AIECTR_TIME_FROM_GAPS] = "; gaps shorter than 1 ms count as waiting",
		[AIECTR_TIME_FROM_COMMANDS] = ": no command was in flight",
		[AIECTR_TIME_FROM_ARRAY] = ": the shims had no result to wait for",
	};
	const struct aiectr_ioc_info *info = &report->board.info;
	struct aiectr_word duration = aiectr_time_word((double)report->duration_ns);

	about->made = "Taken";
	about->idle_rule = idle_rules[report->working_time_from];
	if (aiectr_report_is_sampled(report))
		describe_sampling(report, about);
	if (info->columns)
		say(about->array, "%u column%s of %u cores, on the %s bus", info->columns,
		    aiectr_plural(info->columns), info->core_rows, info->bus);
	if (report->regions.attached && !report->layout->site_count) {
		say(about->no_verdict, "The application's regions, over %s.", duration.text);
		return;
	}
	if (report->counted)
		say(about->no_verdict,
		    "No verdict was asked for; for one, add compute_io_bound to --metric.");

	if (report->metric)
		say(about->counted, "%s ", report->metric->name);
	say(about->counted, "for %s, in %llu %s%s", duration.text, report->samples,
	    aiectr_report_is_sampled(report) ? "reading" : "sample",
	    aiectr_plural(report->samples));
	if (report->dropped_samples)
		say(about->counted, ", with %llu more skipped for slow readings",
		    report->dropped_samples);
	say(about->counted, "; %llu lost interval%s", report->lost_intervals,
	    aiectr_plural(report->lost_intervals));
	if (aiectr_report_coverage(report) < 1)
		say(about->counted, ", so %.1f%% of the activity is covered",
		    covered_percent(report));
}

static void describe_import(const struct aiectr_report *report, struct aiectr_description *about)
{
	const struct aiectr_layer_results *layers = &report->layers;

	about->made = "Imported";
	about->imported_from = layers->capture->source;
	if (report->counted && layers->capture->is_timer) {
		say(about->no_verdict, "No verdict: timer records hold only times.");
		say(about->counted, "%llu frame%s, of median %.0f cycles", layers->runs,
		    aiectr_plural(layers->runs), layers->median_frame);
		if (report->board.info.clock_hz)
			say(about->counted, "; times are at %g MHz (%s)",
			    (double)report->board.info.clock_hz / 1e6, report->board.clock_source);
		return;
	}
	if (report->counted)
		say(about->no_verdict, "No verdict: none of the counters that were read gives one.");

	if (report->metric)
		say(about->counted, "%s, in ", report->metric->name);
	if (layers->capture->is_trace)
		say(about->counted, "a trace");
	else
		say(about->counted, "%llu run%s", layers->runs, aiectr_plural(layers->runs));
	if (!isnan(layers->cycles) && layers->runs)
		say(about->counted, " of %s",
		    aiectr_value_word(layers->cycles, AIECTR_FIGURE_CYCLES).text);
	if (aiectr_report_coverage(report) < 1)
		say(about->counted, ", of which %.1f%% is covered", covered_percent(report));
	say(about->counted, layers->capture->is_trace ?
				    "; the time between a run's calls counts as waiting" :
				    "; no time between marks counts as idle");
	if (report->busiest->idle_share > 0)
		about->idle_rule =
			": long pauses in which nothing runs are taken to lie between runs";
}

static void describe_regions(const struct aiectr_region_results *regions,
			     struct aiectr_description *about)
{
	double warmup_calls = 0;

	say(about->scopes_title, "Regions");
	say(about->events, "%llu emitted, %llu dropped; the ring holds %llu", regions->emitted,
	    regions->dropped, regions->capacity);
	for (size_t i = 0; i < regions->listed_count; i++)
		warmup_calls += (double)regions->listed[i]->warmup_calls;
	if (warmup_calls > 0)
		say(about->warmup, "%.0f call%s left out", warmup_calls,
		    warmup_calls > 1 ? "s" : "");
}

static void describe_layers(const struct aiectr_layer_results *layers,
			    struct aiectr_description *about)
{
	bool traced = layers->capture->is_trace;

	if (layers->count > 1 && !traced && !layers->capture->is_timer)
		about->points_hint = "For their own points, give each its macs=N in --layer-names.";
	if (!layers->count || !layers->ranked[0]->runs)
		return;
	about->has_only_times = layers->capture->is_timer;
	about->layer_noun = traced ? "CORE" : "LAYER";
	say(about->scopes_title,
	    traced ? "Traced cores, each from its first kernel call to the end of its last" :
	    !aiectr_scope_has_verdict(&layers->ranked[0]->scope) ?
		     "Layers, the costliest first" :
		     "Layers, by the time that could be won");
	if (layers->capture->is_timer)
		say(about->scopes_title, "; each is the mean of the frames that have it");
	else if (!traced && layers->runs > 1)
		say(about->scopes_title, "; means of %llu runs", layers->runs);
	for (int verdict = 0; verdict < AIECTR_VERDICTS; verdict++) {
		double cycles = layers->verdict_cycles[verdict];

		if (cycles && layers->busiest->layer_count > 1)
			say(about->verdict_cycles, "%s%s for %s",
			    *about->verdict_cycles ? ", " : "", aiectr_verdict_name(verdict),
			    aiectr_value_word(cycles, AIECTR_FIGURE_CYCLES).text);
	}
}

static void list_other_counters(const struct aiectr_layer_results *layers,
				struct aiectr_description *about)
{
	for (size_t i = 0; i < layers->counter_count; i++) {
		const struct aiectr_counter_sum *sum = &layers->counters[i];
		const struct aiectr_read *read = sum->first;
		struct aiectr_other_counter *counter;

		if (layers->judges && read->meaning != AIECTR_MEANS_OTHER &&
		    read->meaning <= AIECTR_MEANS_WAITS)
			continue;
		counter = aiectr_append(about->counters, about->counter_count);
		if (!counter)
			return;
		say(counter->name, aiectr_read_way(read) ? "%s (%s)" : "%s", read->name,
		    aiectr_read_way(read));
		counter->module = read->module ? aiectr_module_name(read->module) : NULL;
		counter->count = sum->count;
		counter->sum = sum->value;
		counter->mean_share = sum->value / (double)sum->count / layers->cycles;
	}
}

void aiectr_report_describe(struct aiectr_report *report)
{
	struct aiectr_description *about = &report->description;
	const struct aiectr_origin *origin = &report->origin;

	*about = (struct aiectr_description){
		.subject = origin->recording ? origin->recording : origin->command,
		.just_measured = !origin->recording,
	};
	if (aiectr_report_is_import(report)) {
		describe_import(report, about);
		aiectr_messages_add(&report->notes, AIECTR_PARSER_NOTE);
		describe_layers(&report->layers, about);
		list_other_counters(&report->layers, about);
	} else {
		describe_run(report, about);
	}
	if (report->regions.attached)
		describe_regions(&report->regions, about);
}
