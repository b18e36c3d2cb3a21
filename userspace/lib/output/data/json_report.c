// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A report as JSON. */

#include <json.h>
#include <math.h>
#include <sys/param.h>

#include "design/traffic/boards.h"
#include "output/data/json_report.h"
#include "output/data/json_scope.h"
#include "output/data/json_sets.h"
#include "output/estimate/estimate.h"
#include "profile/figure_table.h"
#include "profile/queries.h"
#include "profile/sampling_error.h"

static void put_tile(struct aiectr_writer to, const struct aiectr_report *report,
		     const struct aiectr_tile_result *tile, const struct aiectr_scope *scope)
{
	const struct aiectr_metric *metric = aiectr_tile_metric(report, tile);
	struct aiectr_writer counters;

	aiectr_put_text(to, "tile", aiectr_tile_word(tile->tile).text);
	aiectr_put_count_if(aiectr_report_knows_columns(report), to, "column",
			    report->board.info.start_column + tile->tile.column);
	aiectr_put_count(to, "row", report->board.info.first_core_row + tile->tile.row);
	aiectr_put_text(to, "verdict", aiectr_verdict_name(scope->diagnosis.verdict));
	for (const struct aiectr_figure_row *row = aiectr_figure_table; row->name; row++) {
		if (row->scopes & BIT(AIECTR_SCOPE_CORE))
			aiectr_put_real(to, row->name, aiectr_scope_value(scope, row->name));
	}
	aiectr_put_method_shares(to, &scope->core);
	aiectr_put_count(to, "lost_intervals", tile->values->lost_intervals);
	aiectr_put_count_if(aiectr_tile_has_pcs(report, tile), to, "start_pc",
			    tile->window.start_pc);
	aiectr_put_count_if(aiectr_tile_has_pcs(report, tile), to, "stop_pc", tile->window.stop_pc);

	counters = aiectr_put_object(to, "counters");
	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++)
		aiectr_put_count_if(tile->had_clock, counters, metric->counters[n].label,
				    tile->values[n].total);
}

static void put_function_time(struct aiectr_writer to, const struct aiectr_function_time *time)
{
	struct aiectr_writer stalls;

	aiectr_put_count(to, "samples", aiectr_whole(time->samples));
	aiectr_put_real(to, "share", time->share);
	aiectr_put_real(to, "share_error", time->error);
	aiectr_put_real(to, "stalled_share", aiectr_stalled_share(time));
	stalls = aiectr_put_object(to, "stalls");
	for (int kind = 0; kind < AIECTR_STALL_KINDS; kind++)
		aiectr_put_real(stalls, aiectr_stall_name(kind), time->stalls[kind]);
}

static void put_spots(struct aiectr_writer list, const struct aiectr_hot_spots *spots)
{
	for (size_t i = 0; i < spots->count; i++) {
		const struct aiectr_hot_spot *spot = &spots->items[i];
		struct aiectr_writer to = aiectr_put_object(list, NULL);

		if (spot->bytes) {
			aiectr_put_count(to, "start_pc", spot->pc);
			aiectr_put_count(to, "bytes", spot->bytes);
		}
		aiectr_put_text(to, "file", spot->file);
		aiectr_put_count_if(spot->file, to, "line", spot->line);
		aiectr_put_real(to, "share", spot->share);
	}
}

static void put_function(struct aiectr_writer to, const struct aiectr_function_result *function)
{
	struct aiectr_writer list;

	aiectr_put_text(to, "name", function->name);
	list = aiectr_put_array(to, "tiles");
	for (size_t i = 0; i < function->program->count; i++)
		aiectr_put_text(list, NULL, aiectr_tile_word(function->program->tiles[i]).text);
	put_function_time(to, &function->time);
	put_spots(aiectr_put_array(to, "loops"), &function->loops);
	put_spots(aiectr_put_array(to, "lines"), &function->lines);
	list = aiectr_put_array(to, "by_tile");
	for (size_t i = 0; i < function->tile_count; i++) {
		struct aiectr_writer item = aiectr_put_object(list, NULL);

		aiectr_put_text(item, "tile", aiectr_tile_word(function->by_tile[i].tile).text);
		put_function_time(item, &function->by_tile[i].time);
	}
}

static void put_functions(struct aiectr_writer root, const struct aiectr_report *report)
{
	struct aiectr_writer list = aiectr_put_array(root, "functions");

	for (size_t i = 0; i < report->functions.seen; i++)
		put_function(aiectr_put_object(list, NULL), &report->functions.items[i]);
}

static void put_timeline(struct aiectr_writer root, const struct aiectr_report *report)
{
	const struct aiectr_tile_result *busiest = report->busiest;
	const struct aiectr_timeline *timeline = &report->timeline;
	struct aiectr_writer verdicts = aiectr_put_object(root, "verdict_ns");
	struct aiectr_writer spans = aiectr_put_array(root, "timeline");

	for (int verdict = 0; verdict < AIECTR_VERDICTS; verdict++) {
		if (busiest->verdict_ns[verdict])
			aiectr_put_count(verdicts, aiectr_verdict_name(verdict),
					 busiest->verdict_ns[verdict]);
	}
	for (size_t i = 0; i < timeline->count && !busiest->no_data; i++) {
		struct aiectr_writer to = aiectr_put_object(spans, NULL);
		const struct aiectr_span *span = &timeline->spans[i];

		aiectr_put_count(to, "begin_ns", report->origin.from_ns + span->begin_ns);
		aiectr_put_count(to, "end_ns", report->origin.from_ns + span->end_ns);
		aiectr_put_text(to, "verdict", aiectr_span_label(span));
		aiectr_put_real(to, "compute_share", aiectr_span_share(span));
		aiectr_put_real(to, "memory_load", aiectr_span_load(span));
	}
}

static void put_shims(struct aiectr_writer root, const struct aiectr_report *report)
{
	const struct aiectr_shim_check *shims = &report->shims;
	struct aiectr_writer to;

	if (shims->finding == AIECTR_SHIMS_UNCOUNTED) {
		aiectr_put_null(root, "shims");
		return;
	}
	to = aiectr_put_object(root, "shims");
	aiectr_put_real(to, "channel_load", shims->channel_load);
	aiectr_put_real(to, "ddr_load", shims->ddr_load);
	aiectr_put_text(to, "busiest_channel",
			*shims->busiest_channel ? shims->busiest_channel : NULL);
	aiectr_put_bool(to, "lower_bound", shims->partial);
}

static void put_sampled(struct aiectr_writer root, const struct aiectr_report *report)
{
	struct aiectr_writer to;

	if (!aiectr_report_is_sampled(report)) {
		aiectr_put_null(root, "sampled");
		return;
	}
	to = aiectr_put_object(root, "sampled");
	aiectr_put_count(to, "samples", aiectr_whole(aiectr_report_status_samples(report)));
	aiectr_put_real(to, "standard_error", aiectr_report_sampling_error(report));
}

static void put_work(struct aiectr_writer to, const struct aiectr_report *report)
{
	put_shims(to, report);
	aiectr_put_real(to, "port_bytes", report->rates.port_bytes);
	aiectr_put_real(to, "ddr_gb_per_s", report->rates.ddr_gb_per_s);
	aiectr_put_count_if(report->runs, to, "runs", report->runs);
	aiectr_put_bool(to, "runs_assumed", report->runs_assumed);
	aiectr_put_count_if(aiectr_report_counts_commands(report), to, "contexts", report->contexts);
	aiectr_put_count_if(aiectr_report_counts_commands(report), to, "commands", report->commands);
	aiectr_put_count_if(aiectr_report_counts_commands(report), to, "warmup_commands",
			    report->warmup_commands);
}

static void put_setup(struct aiectr_writer to, const struct aiectr_report *report)
{
	const struct aiectr_origin *origin = &report->origin;

	aiectr_put_text(to, "version", origin->version);
	aiectr_put_text(to, "command", origin->command);
	aiectr_put_count(to, "started_s", origin->started_s);
	aiectr_put_text(to, "clock_source",
			report->board.info.clock_hz ? report->board.clock_source : NULL);
	aiectr_put_text(to, "power_sensor", *report->power.sensor ? report->power.sensor : NULL);
	aiectr_put_text(to, "recording", origin->recording);
	aiectr_put_count_if(origin->excerpt, to, "from_ns", origin->from_ns);
	aiectr_put_count_if(origin->excerpt, to, "to_ns", origin->from_ns + report->duration_ns);
	aiectr_put_text(to, "tiles", origin->tiles);
}

static void put_kernel(struct aiectr_writer to, const struct aiectr_report *report,
		       const struct aiectr_kernel *kernel)
{
	const struct aiectr_tile_result *busiest = kernel->busiest;
	char tiles[4 * AIECTR_MESSAGE_SIZE];

	aiectr_tiles_format(&kernel->tiles, tiles, sizeof(tiles));
	aiectr_put_count_if(aiectr_tile_has_pcs(report, busiest), to, "start_pc",
			    busiest->window.start_pc);
	aiectr_put_count_if(aiectr_tile_has_pcs(report, busiest), to, "stop_pc",
			    busiest->window.stop_pc);
	aiectr_put_text(to, "tiles", tiles);
	aiectr_put_count(to, "tile_count", kernel->tile_count);
	aiectr_put_count(to, "compute_cycles", aiectr_whole(round(kernel->compute_cycles)));
	aiectr_put_real(to, "share_of_all", kernel->part);
	aiectr_put_text(to, "busiest_tile", aiectr_tile_word(busiest->tile).text);
	aiectr_put_count_if(report->board.info.clock_hz, to, "compute_ns",
			    aiectr_whole(round(busiest->compute_share * busiest->active_ns)));
	aiectr_put_real(to, "compute_share", busiest->compute_share);
	aiectr_put_text(to, "verdict", aiectr_verdict_name(aiectr_tile_verdict(busiest)));
}

static void put_ceiling(struct aiectr_writer roofline, const char *key,
			const struct aiectr_ceiling *ceiling, double share)
{
	struct aiectr_writer to;

	if (isnan(ceiling->rate)) {
		aiectr_put_null(roofline, key);
		return;
	}
	to = aiectr_put_object(roofline, key);
	aiectr_put_real(to, "rate", ceiling->rate);
	aiectr_put_text(to, "of", ceiling->label);
	aiectr_put_bool(to, "unverified", ceiling->unverified);
	aiectr_put_real(to, "share", share);
}

static void put_roofline(struct aiectr_writer root, const struct aiectr_report *report)
{
	const struct aiectr_roofline *roofline = &report->roofline;
	const char *source = roofline->bytes_measured ? "measured" : "static";
	const char *limit = roofline->bandwidth_limits ? "bandwidth" : "compute";
	struct aiectr_writer to;

	if (!roofline->exists) {
		aiectr_put_null(root, "roofline");
		return;
	}
	to = aiectr_put_object(root, "roofline");
	aiectr_put_text(to, "per", roofline->per_cycle ? "cycle" : "second");
	aiectr_put_count(to, "operations", (u64)fmin(roofline->operations, AIECTR_MAX_SUM));
	aiectr_put_real(to, "bytes", round(roofline->bytes));
	aiectr_put_text(to, "bytes_from", isnan(roofline->bytes) ? NULL : source);
	aiectr_put_real(to, "intensity", roofline->intensity);
	aiectr_put_real(to, "achieved", roofline->achieved);
	aiectr_put_count(to, "cores", roofline->cores);
	aiectr_put_count_if(roofline->channels, to, "channels", roofline->channels);
	put_ceiling(to, "compute", &roofline->compute, aiectr_roofline_compute_share(roofline));
	put_ceiling(to, "bandwidth", &roofline->bandwidth,
		    aiectr_roofline_bandwidth_share(roofline));
	aiectr_put_real(to, "ridge", roofline->ridge);
	aiectr_put_real(to, "ceiling", roofline->ceiling);
	aiectr_put_text(to, "limit", isnan(roofline->ceiling) ? NULL : limit);
	aiectr_put_real(to, "share", roofline->share);
	aiectr_put_real(to, "ops_per_joule",
			aiectr_figures_value(&report->figures, "ops_per_joule"));
	aiectr_put_messages(to, "notes", &roofline->notes);
}

static void put_figure(struct aiectr_writer to, struct aiectr_figure_info figure)
{
	aiectr_put_real(to, "value", figure.value);
	aiectr_put_text(to, "unit", figure.unit);
	aiectr_put_real(to, "coverage", figure.coverage);
	aiectr_put_count(to, "intervals", figure.intervals);
	aiectr_put_real(to, "min", figure.min);
	aiectr_put_real(to, "max", figure.max);
	aiectr_put_real(to, "mean", figure.mean);
	aiectr_put_real(to, "stddev", figure.stddev);
}

/* Layers can be very many, and each has its speed-ups in "what_if" already. */
static void put_figures(struct aiectr_writer to, const struct aiectr_figures *list)
{
	for (size_t i = 0; i < list->count; i++) {
		const struct aiectr_figure *figure = &list->items[i];

		if (figure->scope->kind != AIECTR_SCOPE_LAYER ||
		    !aiectr_starts_with(aiectr_figure_short_name(figure), "speedup."))
			put_figure(aiectr_put_object(to, figure->name),
				   aiectr_figure_info_of(figure));
	}
}

void aiectr_put_report(struct aiectr_writer to, const struct aiectr_report *report)
{
	const struct aiectr_board *board = &report->board;
	struct aiectr_writer list;

	aiectr_put_text(to, "source", aiectr_report_source(report));
	aiectr_put_bool(to, "modelled", board->modelled);
	aiectr_put_text(to, "board", board->name);
	aiectr_put_text(to, "generation", *board->info.generation ? board->info.generation : NULL);
	aiectr_put_count_if(board->info.clock_hz, to, "clock_hz", board->info.clock_hz);
	put_setup(aiectr_put_object(to, "setup"), report);
	aiectr_put_bool(to, "cut_short", report->cut_short || report->origin.unfinished);
	aiectr_put_text(to, "metric", report->metric ? report->metric->name : NULL);
	aiectr_put_text(to, "method", report->metric ? report->metric->method : NULL);
	put_sampled(to, report);
	aiectr_put_scope(to, &report->run);
	put_work(to, report);

	aiectr_put_count_if(aiectr_report_has_times(report), to, "duration_ns", report->duration_ns);
	aiectr_put_count_if(report->interval_ns, to, "interval_ns", report->interval_ns);
	aiectr_put_count_if(report->interval_ns, to, "sustained_interval_ns",
			    MAX(report->interval_ns, report->stretched_ns));
	aiectr_put_count(to, "samples", report->samples);
	aiectr_put_count(to, "lost_intervals", report->lost_intervals);
	aiectr_put_count(to, "dropped_samples", report->dropped_samples);
	aiectr_put_real(to, "idle_share", aiectr_scope_value(&report->run, "idle_share"));
	aiectr_put_text(to, "working_time_from", aiectr_report_time_source(report));
	aiectr_put_real(to, "launch_ns", aiectr_report_launch_ns(report));
	aiectr_put_real(to, "coverage", aiectr_scope_value(&report->run, "coverage"));
	aiectr_put_count_if(report->command_status != AIECTR_NO_COMMAND, to, "command_status",
			    report->command_status);

	list = aiectr_put_array(to, "tiles");
	for (size_t i = 0; report->metric && i < report->tile_count && report->tile_scopes; i++)
		put_tile(aiectr_put_object(list, NULL), report, &report->tiles[i],
			 &report->tile_scopes[i].scope);
	put_functions(to, report);
	put_timeline(to, report);
	put_figures(aiectr_put_object(to, "figures"), &report->figures);
	aiectr_put_selections(to, report);
	aiectr_put_regions(to, report);
	aiectr_put_layers(to, report);
	list = aiectr_put_array(to, "kernels");
	for (size_t i = 0; report->metric && i < report->kernels.count; i++)
		put_kernel(aiectr_put_object(list, NULL), report, &report->kernels.items[i]);
	put_roofline(to, report);
	if (report->estimate)
		aiectr_put_estimate(to, report->estimate, &report->memory_time);
	else
		aiectr_put_null(to, "estimate");
	aiectr_put_messages(to, "warnings", &report->warnings);
}

int aiectr_json_write_report(const struct aiectr_report *report, FILE *stream)
{
	struct aiectr_writer root = aiectr_writer_new(&(bool){ false });

	aiectr_put_report(root, report);
	return aiectr_writer_print(root, stream);
}

struct json_object *aiectr_json_of_report(const struct aiectr_report *report)
{
	struct aiectr_writer root = aiectr_writer_new(&(bool){ false });

	aiectr_put_report(root, report);
	if (!*root.failed)
		return root.object;
	json_object_put(root.object);
	aiectr_fail(ENOMEM, "out of memory");
	return NULL;
}

struct json_object *aiectr_json_outline(void)
{
	struct aiectr_tile_result tile = { 0 };
	const struct aiectr_report blank = {
		.layout = &(struct aiectr_layout){ 0 },
		.metric = &(struct aiectr_metric){ .method = "" },
		.estimate = &(struct aiectr_estimate){ 0 },
		.memory_time.board = &(struct aiectr_known_board){ 0 },
		.tiles = &tile,
		.tile_count = 1,
		.tile_scopes = &(struct aiectr_tile_scope){ 0 },
		.busiest = &tile,
		.shims.finding = AIECTR_SHIMS_COMPLETE,
		.regions.attached = true,
		.layers.capture = &(struct aiectr_capture){ 0 },
		.run.diagnosis = { .verdict = AIECTR_VERDICT_BALANCED, .limiter.id = "" },
		.roofline.exists = true,
	};

	return aiectr_json_of_report(&blank);
}
