// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "diagnose/arrange.h"

static void add_period(struct aiectr_chronology *time, struct aiectr_period period)
{
	if (aiectr_append(time->periods, time->period_count))
		time->periods[time->period_count - 1] = period;
}

static void add_bar(struct aiectr_chronology *time, struct aiectr_bar bar)
{
	if (aiectr_append(time->bars, time->bar_count))
		time->bars[time->bar_count - 1] = bar;
}

static void add_track(struct aiectr_chronology *time, const char *name)
{
	struct aiectr_track_name *track = aiectr_append(time->tracks, time->track_count);

	if (track)
		snprintf(track->text, sizeof(track->text), "%s", name);
}

static void add_intervals(const struct aiectr_report *report, struct aiectr_chronology *time)
{
	snprintf(time->caption, sizeof(time->caption), "of the busiest core");
	for (size_t i = 0; i < report->timeline.count; i++) {
		const struct aiectr_span *span = &report->timeline.spans[i];

		add_period(time,
			   (struct aiectr_period){ (double)span->begin_ns, (double)span->end_ns,
						   aiectr_span_label(span), aiectr_span_share(span),
						   aiectr_span_load(span) });
	}
}

static void add_calls(const struct aiectr_report *report, struct aiectr_chronology *time)
{
	const struct aiectr_region_results *regions = &report->regions;

	for (size_t i = 0; i < regions->listed_count; i++)
		add_track(time, regions->listed[i]->title);
	for (size_t i = 0; i < regions->slice_count; i++) {
		const struct aiectr_slice *slice = &regions->slices[i];
		double begin = (double)slice->begin_ns - (double)report->begin_ns;
		size_t track = 0;

		while (track < time->track_count &&
		       regions->listed[track] != regions->items[slice->region])
			track++;
		if (track < time->track_count)
			add_bar(time, (struct aiectr_bar){ begin, begin + (double)slice->ns,
							   &regions->listed[track]->scope, track });
	}
	if (regions->slice_count < regions->emitted)
		time->kept_calls = regions->slice_count;
}

/* Converts cycles since the beginning of a run to the chronology's axis. */
static double on_axis(const struct aiectr_report *report, double cycles)
{
	if (report->chronology.in_cycles)
		return cycles - report->layers.items[0]->begin;
	return cycles * 1e9 / (double)report->board.info.clock_hz - (double)report->origin.from_ns;
}

static void add_layer_periods(const struct aiectr_report *report, struct aiectr_chronology *time)
{
	aiectr_text_append(time->caption, sizeof(time->caption),
			   "; the verdicts are of the layers of %s",
			   aiectr_lane_title(&report->layers, report->layers.busiest).text);
	aiectr_for_each_layer(layer, report->layers.busiest) {
		const struct aiectr_diagnosis *diagnosis = &layer->scope.diagnosis;

		if (layer->chosen && layer->runs)
			add_period(time, (struct aiectr_period){
						 on_axis(report, layer->begin),
						 on_axis(report, layer->begin + layer->cycles),
						 aiectr_scope_label(&layer->scope),
						 diagnosis->judgement.compute_share,
						 diagnosis->judgement.memory_load });
	}
}

static void add_layers(const struct aiectr_report *report, struct aiectr_chronology *time)
{
	const struct aiectr_layer_results *layers = &report->layers;
	size_t track_of_lane[AIECTR_MAX_LANES];

	time->in_cycles = !aiectr_report_has_times(report);
	if (time->in_cycles)
		time->length = layers->cycles;
	snprintf(time->caption, sizeof(time->caption), "of one run%s",
		 time->in_cycles ? ", in cycles" : "");
	if (!report->busiest->no_data)
		add_layer_periods(report, time);
	aiectr_for_each_lane_result(lane, layers) {
		track_of_lane[lane - layers->lanes] = time->track_count;
		if (lane->shown)
			add_track(time, aiectr_lane_title(layers, lane).text);
	}
	for (size_t i = 0; i < layers->count; i++) {
		const struct aiectr_layer_result *layer = layers->ranked[i];

		if (layer->runs)
			add_bar(time,
				(struct aiectr_bar){
					on_axis(report, layer->begin),
					on_axis(report, layer->begin + layer->cycles), &layer->scope,
					track_of_lane[layer->lane - layers->capture->lanes] });
	}
}

void aiectr_report_arrange(struct aiectr_report *report)
{
	struct aiectr_chronology *time = &report->chronology;

	for (size_t i = 0; i < report->regions.listed_count; i++)
		aiectr_scopes_add(&report->ranking, &report->regions.listed[i]->scope);
	for (size_t i = 0; i < report->layers.count; i++)
		aiectr_scopes_add(&report->ranking, &report->layers.ranked[i]->scope);

	time->length = (double)report->duration_ns;
	if (report->layers.count)
		add_layers(report, time);
	else if (!report->busiest->no_data)
		add_intervals(report, time);
	if (report->regions.slice_count)
		add_calls(report, time);
}
