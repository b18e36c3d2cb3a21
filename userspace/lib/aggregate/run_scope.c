// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Makes the scope of a whole run from its tiles, its shims and its estimate, and has it diagnosed. */

#include <math.h>

#include "aggregate/no_data.h"
#include "aggregate/run_scope.h"
#include "diagnose/arrange.h"
#include "diagnose/describe.h"
#include "diagnose/descriptors.h"
#include "diagnose/diagnosis.h"
#include "diagnose/figure_list.h"
#include "diagnose/kernels.h"
#include "diagnose/roofline.h"
#include "profile/sampling_error.h"

void aiectr_report_time_estimate(struct aiectr_report *report)
{
	const struct aiectr_estimate *estimate = report->estimate;
	struct aiectr_ioc_info info = report->board.info;

	info.clock_hz = aiectr_report_working_hz(report);
	report->memory_time = aiectr_estimate_time(estimate, &info);
	if (estimate->board && *info.generation &&
	    strcmp(estimate->board->generation, info.generation) != 0)
		aiectr_messages_add(
			&report->warnings,
			"%s is for %s, but this array is %s, whose rates are used; is it the design that ran?",
			estimate->path, estimate->board->generation, info.generation);
}

static bool has_set(const struct aiectr_layout *layout, const char *title)
{
	for (size_t i = 0; i < layout->selection_count; i++) {
		if (!strcmp(aiectr_selection_title(layout->selections[i]), title))
			return true;
	}
	return false;
}

static bool sets_fill_shims(const struct aiectr_layout *layout)
{
	aiectr_for_each_site(site, layout) {
		if (site->kind == AIECTR_MODULE_SHIM && site->use_count &&
		    !site->by_role[AIECTR_ROLE_TRANSFER])
			return true;
	}
	return false;
}

struct aiectr_diagnosis_setup aiectr_report_setup(const struct aiectr_report *report)
{
	bool is_sampled = aiectr_report_is_sampled(report);

	return (struct aiectr_diagnosis_setup){
		.estimate = report->estimate,
		.port_bytes = report->rates.port_bytes,
		.ddr_gb_per_s = report->rates.ddr_gb_per_s,
		.metric = report->metric ? report->metric->name : "",
		.rotated = aiectr_layout_turns(report->layout),
		.is_sampled = is_sampled,
		.minimal = report->layout->minimal,
		.sets_fill_shims = sets_fill_shims(report->layout),
		.idle_is_inferred = report->working_time_from == AIECTR_TIME_FROM_GAPS,
		.can_change_metric = !is_sampled,
		.can_count_more = !has_set(report->layout, "speed_of_light") && !is_sampled,
	};
}

/* Each returns one shim channel's traffic, in a unit that is the same for all channels. */
static double running_cycles(const struct aiectr_report *report, unsigned int column, int port)
{
	return column < report->board.info.columns ? (double)report->shims.running[column][port] :
						     0;
}

static double planned_bytes(const struct aiectr_report *report, unsigned int column, int port)
{
	int direction = port / AIECTR_SHIM_CHANNELS, channel = port % AIECTR_SHIM_CHANNELS;

	return (double)report->estimate->channel_bytes[column][direction][channel];
}

/* The design's columns are those with a tile that ran, or with a channel in use. */
static void add_channels(const struct aiectr_report *report, struct aiectr_scope_traffic *traffic,
			 double (*amount_of)(const struct aiectr_report *, unsigned int, int))
{
	struct aiectr_channel_spread *spread = &traffic->spread;

	for (unsigned int column = 0; column < AIECTR_SHIM_COLUMNS; column++) {
		bool used = false;

		for (size_t i = 0; i < report->tile_count; i++)
			used |= report->tiles[i].tile.column == column &&
				!aiectr_tile_never_ran(&report->tiles[i]);
		for (int port = 0; port < AIECTR_SHIM_PORTS; port++) {
			enum aiectr_direction way = port / AIECTR_SHIM_CHANNELS;
			double amount = amount_of(report, column, port);

			used |= amount > 0;
			traffic->channels += amount > 0;
			spread->all[way] += amount;
			if (amount > spread->busiest) {
				spread->busiest = amount;
				spread->busiest_way = way;
			}
		}
		spread->columns += used;
	}
}

static void fill_measured(const struct aiectr_report *report, struct aiectr_scope_traffic *traffic,
			  double bytes)
{
	const struct aiectr_shim_check *shims = &report->shims;

	if (shims->finding < AIECTR_SHIMS_LOWER_BOUND)
		return;
	traffic->partial = shims->partial;
	traffic->ddr_load = shims->ddr_load;
	if (shims->partial)
		return;

	add_channels(report, traffic, running_cycles);
	traffic->bytes = bytes / report->run.count;
}

static void fill_planned(const struct aiectr_report *report, struct aiectr_scope_traffic *traffic)
{
	const struct aiectr_estimate *estimate = report->estimate;
	size_t unplaced = 0;

	traffic->partial = report->runs_assumed;
	traffic->bytes = (double)aiectr_bytes_moved(estimate->moved);
	traffic->tensor_bytes = (double)estimate->tensor_bytes;
	add_channels(report, traffic, planned_bytes);

	/* A tensor whose channel the estimate does not give has one of its own each way. */
	for (int way = 0; way < AIECTR_DIRECTIONS; way++) {
		for (size_t i = 0; i < estimate->tensor_count; i++)
			unplaced += !!estimate->tensors[i].unplaced[way];
		traffic->spread.all[way] = (double)estimate->moved[way];
	}
	traffic->channels += unplaced;
	if (unplaced)
		traffic->spread.columns = 0;
}

void aiectr_run_scope_fill(struct aiectr_report *report, double bytes)
{
	struct aiectr_scope *run = &report->run;

	run->is_whole_design = true;
	run->count = aiectr_report_measured_runs(report);
	run->ns = report->busiest->active_ns / run->count;
	run->coverage = aiectr_report_coverage(report);
	run->core = aiectr_tile_core(report->busiest);
	fill_measured(report, &run->measured, bytes);
	if (report->estimate && !report->estimate->incomplete_reason)
		fill_planned(report, &run->planned);
}

void aiectr_run_scope_set_planned_load(struct aiectr_report *report, double load)
{
	const struct aiectr_memory_time *time = &report->memory_time;
	struct aiectr_scope_traffic *planned = &report->run.planned;
	double share_per_cycle = load / time->cycles;

	if (isnan(share_per_cycle))
		return;
	planned->ddr_load = load * planned->bytes * time->clock_hz / (time->ddr_gb_per_s * 1e9) /
			    time->cycles;
	planned->list.ddr_floor = planned->ddr_load;
	aiectr_list_planned_channels(&report->run, report->estimate,
				     share_per_cycle / time->channel_bytes_per_cycle,
				     share_per_cycle);
}

/* Tiles for which memory is lacking are left out. */
static struct aiectr_scope_cores list_cores(struct aiectr_report *report, aiectr_count_fn *count)
{
	struct aiectr_scope_cores cores = { 0 };

	for (size_t i = 0; i < report->tile_count; i++) {
		const struct aiectr_tile_result *tile = &report->tiles[i];
		struct aiectr_scope_core core = aiectr_tile_core(tile);

		if (tile->no_data)
			continue;
		for (int n = 0; n < AIECTR_CORE_COUNTS; n++)
			core.counts[n] = count(report, tile->tile, n);
		if (tile == report->busiest)
			report->run.core = core;
		if (aiectr_append(cores.items, cores.count))
			cores.items[cores.count - 1] = core;
	}
	return cores;
}

static bool waits_inside(const struct aiectr_scope_core *core)
{
	return core->waits_inside;
}

/*
 * Returns the first core for which @holds: the busiest, any other of the run, or that of a region or
 * a layer, which @where then names. Returns NULL if there is none.
 */
static const struct aiectr_scope_core *find_core(const struct aiectr_report *report,
						 bool (*holds)(const struct aiectr_scope_core *core),
						 char where[AIECTR_MESSAGE_SIZE])
{
	const struct aiectr_scope *run = &report->run;

	*where = '\0';
	if (aiectr_scope_has_verdict(run) && holds(&run->core))
		return &run->core;
	for (size_t i = 0; i < run->cores.count; i++) {
		if (holds(&run->cores.items[i]))
			return &run->cores.items[i];
	}
	for (size_t i = 0; i < report->scopes.count; i++) {
		const struct aiectr_scope *scope = report->scopes.items[i];

		if (!aiectr_scope_has_verdict(scope) || !holds(&scope->core))
			continue;
		snprintf(where, AIECTR_MESSAGE_SIZE, " in %s %s",
			 aiectr_scope_kind_name(scope->kind), scope->name);
		return &scope->core;
	}
	return NULL;
}

static void warn_of_windows(struct aiectr_report *report)
{
	char where[AIECTR_MESSAGE_SIZE];
	const struct aiectr_scope_core *core = find_core(report, waits_inside, where);

	if (core)
		aiectr_report_add_note(
			report,
			"the kernel waits inside its window: the window of tile %s is open %.0f%% of the time%s, but the core stalls in it on locks or streams, so the stall method's figures are used",
			aiectr_tile_word(core->tile).text, 100 * core->window_share, where);
	core = find_core(report, aiectr_window_misses_code, where);
	if (core)
		aiectr_report_add_note(
			report,
			"the window of tile %s is open %.0f%% of the time%s, but the core runs for %.0f%%, which is the share that is used: the window misses code, such as a second kernel%s",
			aiectr_tile_word(core->tile).text, 100 * core->window_share, where,
			100 * core->stall_share,
			aiectr_report_is_import(report) && report->layers.capture->is_trace ?
				"" :
				", or its PCs are from another build");
}

void aiectr_run_scope_conclude(struct aiectr_report *report, struct aiectr_diagnosis_setup setup,
			       aiectr_count_fn *count)
{
	struct aiectr_scope *run = &report->run;

	run->cores = list_cores(report, count);
	run->unjudged = !report->metric && report->counted;
	if (report->busiest->outvoted || aiectr_report_is_import(report))
		run->phases.prevailing = report->busiest->judgement;
	if (!report->busiest->no_data) {
		aiectr_kernels_conclude(report);
		aiectr_roofline_conclude(report);
	} else if (!run->unjudged) {
		aiectr_explain_no_data(report);
	}
	setup.has_roofline = report->roofline.exists;
	setup.peak_unverified = report->roofline.compute.unverified;
	aiectr_diagnose(run, run->cores, &setup);

	warn_of_windows(report);
	aiectr_report_list_figures(report);
	aiectr_report_arrange(report);
	aiectr_report_describe(report);
}
