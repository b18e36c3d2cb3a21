// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The scopes of a report as JSON: the keys that all have, and those of regions and of layers. */

#include <math.h>
#include <stdlib.h>

#include "engine/events.h"
#include "output/data/json_scope.h"
#include "profile/layer_figures.h"
#include "profile/queries.h"
#include "profile/resources.h"

void aiectr_put_method_shares(struct aiectr_writer to, const struct aiectr_scope_core *core)
{
	aiectr_put_real(to, "window_share", core->window_share);
	aiectr_put_real(to, "stall_share", core->stall_share);
	if (core->waits_inside || !isnan(core->window_share - core->stall_share))
		aiectr_put_bool(to, "waits_inside_window", core->waits_inside);
	else
		aiectr_put_null(to, "waits_inside_window");
}

static void put_verdict(struct aiectr_writer to, const struct aiectr_scope *scope)
{
	const struct aiectr_diagnosis *diagnosis = &scope->diagnosis;
	/* The run gives a reason for any verdict, and the other scopes only for having none. */
	const char *reason = scope->kind == AIECTR_SCOPE_RUN ? diagnosis->reason : scope->no_data;
	bool judged = aiectr_scope_has_verdict(scope);
	char rule[AIECTR_MESSAGE_SIZE];

	aiectr_format_rule(scope, rule, sizeof(rule));
	aiectr_put_text(to, "verdict", aiectr_verdict_name(diagnosis->verdict));
	aiectr_put_text(to, "reason", reason && *reason ? reason : NULL);
	aiectr_put_text(to, "rule", judged ? rule : NULL);
	aiectr_put_text(to, scope->kind == AIECTR_SCOPE_LAYER ? "tile" : "busiest_tile",
			judged ? aiectr_tile_word(scope->core.tile).text : NULL);
	aiectr_put_real(to, "compute_share", aiectr_scope_value(scope, "compute_share"));
	aiectr_put_real(to, "memory_load", aiectr_scope_value(scope, "memory_load"));
	aiectr_put_text(to, "memory_load_from", aiectr_scope_load_source(scope));
	aiectr_put_method_shares(to, &scope->core);
}

static void put_limiter(struct aiectr_writer to, const struct aiectr_diagnosis *diagnosis)
{
	struct aiectr_writer parts;

	aiectr_put_text(to, "id", diagnosis->limiter.id);
	aiectr_put_text(to, "name", diagnosis->limiter.name);
	aiectr_put_real(to, "share", diagnosis->limiter.share);
	aiectr_put_text(to, "evidence", diagnosis->limiter.evidence);
	parts = aiectr_put_object(to, "breakdown");
	for (int part = 0; part < AIECTR_TIME_PARTS; part++)
		aiectr_put_real(parts, aiectr_time_part_id(part), diagnosis->breakdown.parts[part]);
}

static void put_finding(struct aiectr_writer to, const struct aiectr_finding *finding)
{
	aiectr_put_text(to, "id", finding->id);
	aiectr_put_text(to, "title", finding->title);
	aiectr_put_real(to, "gain", finding->gain);
	aiectr_put_text(to, "symptom", finding->symptom);
	aiectr_put_text(to, "impact", finding->impact);
	aiectr_put_text(to, "remedy", finding->remedy);
	aiectr_put_text(to, "rule", finding->rule);
}

static void put_resources(struct aiectr_writer list, const struct aiectr_scope *scope)
{
	struct aiectr_resources resources = aiectr_resources_of(scope);

	for (size_t i = 0; i < resources.count; i++) {
		const struct aiectr_resource *resource = &resources.items[i];
		struct aiectr_writer to = aiectr_put_object(list, NULL);

		aiectr_put_text(to, "name", resource->name);
		aiectr_put_text(to, "kind", resource->kind);
		aiectr_put_text(to, "tile", *resource->tile.text ? resource->tile.text : NULL);
		aiectr_put_real(to, "busy_share", resource->busy_share);
		for (int cause = 0; cause < AIECTR_CAUSES; cause++)
			aiectr_put_real(to, aiectr_cause_names[cause], resource->parts[cause]);
	}
	free(resources.items);
}

static void put_what_if(struct aiectr_writer list, const struct aiectr_scope *scope)
{
	enum aiectr_what_if changes[AIECTR_CHANGES];
	size_t count = aiectr_rank_changes(scope, changes);

	for (size_t i = 0; i < count; i++) {
		struct aiectr_writer to = aiectr_put_object(list, NULL);

		aiectr_put_text(to, "change", aiectr_what_if_name(changes[i]));
		aiectr_put_real(to, "speedup", scope->diagnosis.speedups[changes[i]]);
	}
}

void aiectr_put_scope(struct aiectr_writer to, const struct aiectr_scope *scope)
{
	const struct aiectr_diagnosis *diagnosis = &scope->diagnosis;
	struct aiectr_writer list;

	put_verdict(to, scope);
	put_resources(aiectr_put_array(to, "resources"), scope);
	put_what_if(aiectr_put_array(to, "what_if"), scope);
	if (diagnosis->limiter.id)
		put_limiter(aiectr_put_object(to, "top_limiter"), diagnosis);
	else
		aiectr_put_null(to, "top_limiter");
	list = aiectr_put_array(to, "findings");
	for (size_t i = 0; i < diagnosis->findings.count; i++)
		put_finding(aiectr_put_object(list, NULL), &diagnosis->findings.items[i]);
	aiectr_put_messages(to, "advice", &diagnosis->advice);
}

static void put_call_times(struct aiectr_writer to, const struct aiectr_region_result *region)
{
	const struct aiectr_region_sums *sums = &region->sums;

	aiectr_put_text(to, "id", region->id);
	aiectr_put_count(to, "count", sums->count);
	aiectr_put_count(to, "warmup_calls", region->warmup_calls);
	aiectr_put_count(to, "dropped_calls", sums->dropped);
	aiectr_put_real(to, "coverage", region->coverage);
	aiectr_put_count_if(sums->count, to, "bytes", sums->bytes);
	aiectr_put_count_if(sums->count, to, "total_ns", sums->total_ns);
	aiectr_put_count_if(sums->count, to, "min_ns", sums->min_ns);
	aiectr_put_real(to, "mean_ns", (double)sums->total_ns / (double)sums->count);
	aiectr_put_count_if(sums->count, to, "max_ns", sums->max_ns);
	aiectr_put_real(to, "deviation_ns",
			1e9 * aiectr_statistic_deviation(&sums->times.statistic));
	for (int i = 0; i < AIECTR_PERCENTILES; i++)
		aiectr_put_real(to, aiectr_word_of("p%u_ns", aiectr_percentiles[i]).text,
				region->percentile_ns[i]);
}

static void put_region(struct aiectr_writer to, const struct aiectr_region_results *results,
		       const struct aiectr_region_result *region)
{
	const struct aiectr_part_sums *part = &region->sums.parts[AIECTR_CALL_VERDICT];
	struct aiectr_writer counters, calls;
	struct aiectr_region_delta delta;

	aiectr_put_text(to, "kernel", region->kernel);
	aiectr_put_text(to, "stage", *region->stage ? region->stage : NULL);
	put_call_times(to, region);
	aiectr_put_count_if(region->sums.count, to, "slowest_frame", region->sums.slowest_frame);
	aiectr_put_scope(to, &region->scope);
	aiectr_put_real(to, "idle_share", region->scope.idle_share);

	aiectr_put_real(to, "margin_ns", part->calls ? part->margin_ns : NAN);
	counters = aiectr_put_object(to, "counters");
	calls = aiectr_put_object(to, "counted_calls");
	for (size_t i = 0; aiectr_region_delta(results, region, i, &delta); i++) {
		aiectr_put_count_if(delta.calls, counters, delta.name, delta.gain);
		aiectr_put_count(calls, delta.name, delta.calls);
	}
}

static void put_region_events(struct aiectr_writer to, const struct aiectr_report *report)
{
	const struct aiectr_region_results *results = &report->regions;

	aiectr_put_count(to, "capacity", results->capacity);
	aiectr_put_count(to, "emitted", results->emitted);
	aiectr_put_count(to, "dropped", results->dropped);
	aiectr_put_count(to, "unmatched_ends", results->unmatched_ends);
	aiectr_put_count(to, "unfinished", results->unfinished);
	aiectr_put_count(to, "pooled", results->pooled);
	aiectr_put_count_if(results->warmed && results->warmup_end_ns >= report->begin_ns, to,
			    "warmup_end_ns", results->warmup_end_ns - report->begin_ns);
}

void aiectr_put_regions(struct aiectr_writer root, const struct aiectr_report *report)
{
	const struct aiectr_region_results *results = &report->regions;
	struct aiectr_writer regions = aiectr_put_array(root, "regions");
	struct aiectr_writer sites = aiectr_put_array(root, "copy_sites");

	for (size_t i = 0; i < results->listed_count; i++) {
		const struct aiectr_region_result *region = results->listed[i];
		struct aiectr_writer to = aiectr_put_object(region->is_copy ? sites : regions, NULL);

		if (region->is_copy) {
			aiectr_put_text(to, "site", region->kernel);
			put_call_times(to, region);
		} else {
			put_region(to, results, region);
		}
	}
	if (results->attached)
		put_region_events(aiectr_put_object(root, "region_events"), report);
	else
		aiectr_put_null(root, "region_events");
}

/* Writes a mean over runs as an integer where it is whole. */
static void put_mean(struct aiectr_writer to, const char *key, double mean)
{
	if (mean >= 0 && mean < 0x1p53 && mean == floor(mean))
		aiectr_put_count(to, key, (u64)mean);
	else
		aiectr_put_real(to, key, mean);
}

static void put_layer_times(struct aiectr_writer to, const struct aiectr_report *report,
			    const struct aiectr_layer_result *layer)
{
	const struct aiectr_jprobe *probe = &layer->lane->probes[layer->probe];
	bool timed = report->board.info.clock_hz;

	aiectr_put_text(to, "name", layer->name);
	aiectr_put_text(to, "id", layer->id);
	aiectr_put_count_if(layer->lane->controller != AIECTR_NONE, to, "controller",
			    layer->lane->controller);
	aiectr_put_count_if(probe->id != AIECTR_NONE, to, "mark", probe->id);
	aiectr_put_count_if(probe->line, to, "line", probe->line);
	aiectr_put_count(to, "runs", layer->runs);
	put_mean(to, "begin_cycles", layer->begin);
	put_mean(to, "cycles", layer->cycles);
	aiectr_put_real(to, "cycles_stddev",
			aiectr_statistic_deviation(&layer->cycle_history.statistic));
	aiectr_put_count_if(timed && layer->runs, to, "duration_ns",
			    timed ? aiectr_cycles_ns(report, layer->cycles) : 0);
	aiectr_put_real(to, "run_share", layer->run_share);
	put_mean(to, "cycles_to_win", aiectr_layer_saving(layer));
}

static void put_layer_traffic(struct aiectr_writer to, const struct aiectr_layer_result *layer)
{
	enum aiectr_load_source source = layer->traffic == &layer->measured ? AIECTR_LOAD_MEASURED :
									      AIECTR_LOAD_STATIC;

	put_mean(to, "bytes", aiectr_layer_bytes(layer));
	aiectr_put_text(to, "bytes_from", layer->traffic ? aiectr_load_source_name(source) : NULL);
	aiectr_put_bool(to, "lower_bound", layer->traffic && layer->traffic->partial);
	aiectr_put_real(to, "mem_effcy", aiectr_layer_effcy(layer));
	put_mean(to, "operations", aiectr_layer_operations(layer));
}

static void put_layer(struct aiectr_writer to, const struct aiectr_report *report,
		      const struct aiectr_layer_result *layer)
{
	struct aiectr_writer counts;

	put_layer_times(to, report, layer);
	aiectr_put_scope(to, &layer->scope);
	aiectr_put_real(to, "amd_compute_share", layer->amd_share);
	put_layer_traffic(to, layer);
	aiectr_put_count(to, "group", layer->lane->group);
	counts = aiectr_put_array(to, "counts");
	for (size_t i = 0; i < layer->lane->read_count; i++)
		put_mean(counts, NULL, (double)layer->gains[i] / (double)layer->runs);
}

static void put_counters(struct aiectr_writer list, const struct aiectr_lane_result *result)
{
	for (size_t i = 0; i < result->lane->read_count; i++) {
		const struct aiectr_read *read = &result->lane->reads[i];
		struct aiectr_writer to = aiectr_put_object(list, NULL);

		aiectr_put_text(to, "name", read->name);
		aiectr_put_count(to, "group", result->lane->group);
		aiectr_put_text(to, "module",
				read->module ? aiectr_module_name(read->module) : NULL);
		aiectr_put_count(to, "column", read->column);
		aiectr_put_count(to, "row", read->row);
		aiectr_put_text(to, "direction", aiectr_read_way(read));
		aiectr_put_count_if(aiectr_read_way(read), to, "channel",
				    read->port % AIECTR_SHIM_CHANNELS);
		put_mean(to, "count", aiectr_lane_count(result, i));
	}
}

static void put_import(struct aiectr_writer to, const struct aiectr_report *report)
{
	const struct aiectr_layer_results *results = &report->layers;
	struct aiectr_writer verdicts, counters;

	aiectr_put_text(to, "from", report->description.imported_from);
	aiectr_put_text(to, "kind", aiectr_layers_kind(results));
	if (report->description.has_only_times) {
		aiectr_put_count(to, "frames", results->runs);
		put_mean(to, "median_frame_cycles", results->median_frame);
	}
	put_mean(to, "cycles", results->cycles);
	aiectr_put_count(to, "filler_samples", results->capture->fillers);
	verdicts = aiectr_put_object(to, "verdict_cycles");
	for (int verdict = 0; verdict < AIECTR_VERDICTS; verdict++) {
		if (results->verdict_cycles[verdict])
			put_mean(verdicts, aiectr_verdict_name(verdict),
				 results->verdict_cycles[verdict]);
	}
	counters = aiectr_put_array(to, "counters");
	aiectr_for_each_lane_result(result, results)
		put_counters(counters, result);
}

void aiectr_put_layers(struct aiectr_writer root, const struct aiectr_report *report)
{
	const struct aiectr_layer_results *results = &report->layers;
	struct aiectr_writer layers;

	if (!results->capture)
		return;
	aiectr_put_real(root, "amd_compute_share", results->amd_share);
	put_import(aiectr_put_object(root, "import"), report);
	layers = aiectr_put_array(root, "layers");
	for (size_t i = 0; i < results->count; i++)
		put_layer(aiectr_put_object(layers, NULL), report, results->items[i]);
}
