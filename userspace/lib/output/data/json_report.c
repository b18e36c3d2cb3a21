// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A report as JSON. */

#include <json.h>
#include <math.h>

#include "design/traffic/boards.h"
#include "profile/figure_table.h"
#include "profile/queries.h"
#include "profile/sampling_error.h"
#include "output/data/json_functions.h"
#include "output/data/json_layers.h"
#include "output/data/json_regions.h"
#include "output/data/json_report.h"
#include "output/data/json_roofline.h"
#include "output/data/json_scope.h"
#include "output/data/json_sets.h"
#include "output/estimate/estimate.h"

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
			aiectr_put_figure(to, scope, row->name);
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

static void put_timeline(struct aiectr_writer root, const struct aiectr_report *report)
{
	const struct aiectr_tile_result *busiest = report->busiest;
	const struct aiectr_timeline *log = &report->timeline;
	struct aiectr_writer under = aiectr_put_object(root, "verdict_ns");
	struct aiectr_writer spans = aiectr_put_array(root, "timeline");

	for (int verdict = 0; verdict < AIECTR_VERDICTS; verdict++) {
		if (busiest->verdict_ns[verdict])
			aiectr_put_count(under, aiectr_verdict_name(verdict),
					 busiest->verdict_ns[verdict]);
	}
	for (size_t i = 0; i < log->count && !busiest->no_data; i++) {
		struct aiectr_writer to = aiectr_put_object(spans, NULL);
		const struct aiectr_span *span = &log->spans[i];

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

static void put_figure(struct aiectr_writer to, const struct aiectr_figure *figure)
{
	const struct aiectr_statistic *over = figure->history ? &figure->history->statistic : NULL;

	aiectr_put_real(to, "value", figure->value);
	aiectr_put_text(to, "unit", aiectr_figure_unit_name(figure->unit));
	aiectr_put_real(to, "coverage", figure->coverage);
	aiectr_put_count(to, "intervals", over ? over->count : 0);
	aiectr_put_real(to, "min", over ? over->min : NAN);
	aiectr_put_real(to, "max", over ? over->max : NAN);
	aiectr_put_real(to, "mean", over ? over->mean : NAN);
	aiectr_put_real(to, "stddev", over ? aiectr_statistic_deviation(over) : NAN);
}

/* Layers can be very many, and each has its speed-ups in "what_if" already. */
static void put_figures(struct aiectr_writer to, const struct aiectr_figures *list)
{
	for (size_t i = 0; i < list->count; i++) {
		const struct aiectr_figure *figure = &list->items[i];

		if (figure->scope->kind != AIECTR_SCOPE_LAYER ||
		    !aiectr_starts_with(aiectr_figure_short_name(figure), "speedup."))
			put_figure(aiectr_put_object(to, figure->name), figure);
	}
}

void aiectr_put_report(struct aiectr_writer to, const struct aiectr_report *report)
{
	const struct aiectr_board *board = &report->board;
	struct aiectr_writer tiles;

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
			    aiectr_report_sustained_ns(report));
	aiectr_put_count(to, "samples", report->samples);
	aiectr_put_count(to, "lost_intervals", report->lost_intervals);
	aiectr_put_count(to, "dropped_samples", report->dropped_samples);
	aiectr_put_figure(to, &report->run, "idle_share");
	aiectr_put_text(to, "working_time_from", aiectr_report_time_source(report));
	aiectr_put_real(to, "launch_ns", aiectr_report_launch_ns(report));
	aiectr_put_figure(to, &report->run, "coverage");
	aiectr_put_count_if(report->command_status != AIECTR_NO_COMMAND, to, "command_status",
			    report->command_status);

	tiles = aiectr_put_array(to, "tiles");
	for (size_t i = 0; report->metric && i < report->tile_count && report->tile_scopes; i++)
		put_tile(aiectr_put_object(tiles, NULL), report, &report->tiles[i],
			 &report->tile_scopes[i].scope);
	aiectr_put_functions(to, report);
	put_timeline(to, report);
	put_figures(aiectr_put_object(to, "figures"), &report->figures);
	aiectr_put_selections(to, report);
	aiectr_put_regions(to, report);
	aiectr_put_layers(to, report);
	aiectr_put_roofline(to, report);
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
