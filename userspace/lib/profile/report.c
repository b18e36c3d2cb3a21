// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A finished report's figures, for callers and renderers. */

#include <math.h>
#include <stdlib.h>

#include "profile/report.h"

static int add_tiles(struct aiectr_report *report)
{
	report->tiles = aiectr_calloc(report->layout->site_count + 1, sizeof(*report->tiles));
	if (!report->tiles)
		return -1;
	aiectr_for_each_site(site, report->layout) {
		if (!site->judged)
			continue;
		report->tiles[report->tile_count].tile = site->tile;
		report->tiles[report->tile_count].activity.timeline.gauge = &report->shims.gauge;
		report->tiles[report->tile_count++].window = site->window;
	}
	return 0;
}

struct aiectr_report *aiectr_report_new(struct aiectr_layout *layout)
{
	struct aiectr_report *report = aiectr_calloc(1, sizeof(*report));

	if (!report) {
		aiectr_layout_free(layout);
		return NULL;
	}
	report->layout = layout;
	report->run = aiectr_scope_of(AIECTR_SCOPE_RUN, "run", "");
	report->metric = layout->metric;
	report->command_status = AIECTR_NO_COMMAND;
	report->swept_tiles = 1;
	report->sweeps_nothing = true;
	if (!add_tiles(report) && !aiectr_counts_init(&report->counts, layout) &&
	    !aiectr_waits_init(report) && !aiectr_trends_init(report))
		return report;
	aiectr_report_free(report);
	return NULL;
}

u64 aiectr_report_sustained_ns(const struct aiectr_report *report)
{
	return report->stretched_ns > report->interval_ns ? report->stretched_ns :
							    report->interval_ns;
}

enum aiectr_verdict aiectr_tile_verdict(const struct aiectr_tile_result *tile)
{
	return aiectr_rule_verdict(tile->judgement.rule);
}

struct aiectr_scope_core aiectr_tile_core(const struct aiectr_tile_result *tile)
{
	struct aiectr_scope_core core = aiectr_scope_core_of(tile->tile);

	core.cycles = tile->active_cycles;
	core.coverage = tile->coverage;
	core.idle_share = tile->idle_share;
	core.compute_share = tile->compute_share;
	core.window_share = tile->window_share;
	core.stall_share = tile->stall_share;
	core.waits_inside = tile->waits_inside;
	return core;
}

double aiectr_report_coverage(const struct aiectr_report *report)
{
	return report->failed ? NAN : report->busiest->coverage;
}

/* The runs within lost intervals are left out with them. */
double aiectr_report_measured_runs(const struct aiectr_report *report)
{
	if (!report->runs || report->runs_assumed || report->cut_short)
		return NAN;
	return (double)report->runs * report->busiest->coverage;
}

const char *aiectr_report_source(const struct aiectr_report *report)
{
	if (aiectr_report_is_import(report))
		return "import";
	return report->board.is_model ? "model" : "device";
}

size_t aiectr_report_format_tiles(const struct aiectr_report *report,
				  bool (*matches)(const struct aiectr_tile_result *tile),
				  char *buffer, size_t size)
{
	struct aiectr_tiles tiles = { 0 };
	size_t count = 0;

	for (size_t i = 0; i < report->tile_count; i++) {
		if (!matches || matches(&report->tiles[i])) {
			aiectr_tiles_add(&tiles, report->tiles[i].tile);
			count++;
		}
	}
	aiectr_tiles_format(&tiles, buffer, size);
	aiectr_tiles_free(&tiles);
	return count;
}

enum aiectr_verdict aiectr_report_verdict(const struct aiectr_report *report)
{
	return !report->metric && report->counted ? AIECTR_VERDICT_NONE :
						    aiectr_tile_verdict(report->busiest);
}

double aiectr_report_compute_share(const struct aiectr_report *report)
{
	return report->busiest->compute_share;
}

double aiectr_report_memory_load(const struct aiectr_report *report)
{
	return aiectr_judge(report->busiest->compute_share, report->load.whole).memory_load;
}

const char *aiectr_report_figure_name(const struct aiectr_report *report, size_t index)
{
	return index < report->figures.count ? report->figures.items[index].name : NULL;
}

const char *aiectr_report_warning(const struct aiectr_report *report, size_t index)
{
	return aiectr_messages_get(&report->warnings, index);
}

void aiectr_report_set_command_status(struct aiectr_report *report, int status)
{
	report->command_status = status;
}

void aiectr_report_free_tiles(struct aiectr_report *report)
{
	for (size_t i = 0; i < report->tile_count; i++)
		aiectr_timeline_free(&report->tiles[i].activity.timeline);
	free(report->tiles);
}

void aiectr_report_free(struct aiectr_report *report)
{
	if (!report)
		return;
	aiectr_trends_free(&report->trends);
	aiectr_report_free_tiles(report);
	aiectr_waits_free(&report->waits);
	aiectr_counts_free(&report->counts);
	aiectr_layout_free(report->layout);
	aiectr_history_free(&report->power.history);
	aiectr_history_free(&report->waiting);
	aiectr_region_results_free(&report->regions);
	aiectr_layer_results_free(&report->layers);
	aiectr_figures_free(&report->figures);
	aiectr_figures_free(&report->tile_figures);
	free(report->tile_scopes);
	aiectr_scope_free(&report->run);
	free(report->scopes.items);
	aiectr_kernels_free(&report->kernels);
	aiectr_messages_free(&report->roofline.notes);
	aiectr_origin_free(&report->origin);
	aiectr_estimate_free(report->own_estimate);
	aiectr_tiles_free(&report->chosen);
	aiectr_messages_free(&report->warnings);
	free(report);
}
