// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The memory load, from the running cycles of the shims' DMA channels. */

#include <math.h>

#include "profile/report.h"

/* With less of the work than this in trusted steps, the rest could be anything. */
#define LEAST_SEEN_WORK 0.5
/* A step that is longer than this many intervals says nothing of any one of them. */
#define LONGEST_STEP 1.5
/* This share of the traffic in idle time is worth a word. */
#define NOTABLE_IDLE_TRAFFIC 0.1

void aiectr_shim_check_begin(struct aiectr_report *report)
{
	struct aiectr_shim_check *check = &report->shims;

	memset(check->running, 0, sizeof(check->running));
	memset(check->quiet, 0, sizeof(check->quiet));
	check->quiet_demand = (struct aiectr_demand){ 0 };
	check->resting = false;
	check->idle_running = 0;
	check->work = 0;
	check->first_work = report->progress.work;
	aiectr_gauge_begin(&check->gauge, 0);
}

static bool is_trusted(const struct aiectr_report *report, const struct aiectr_reading *reading)
{
	const struct aiectr_group_counts *group = &report->counts.groups[AIECTR_GROUP_SHIMS];
	const struct aiectr_progress *then = &group->last_progress, *now = &report->progress;

	for (u32 i = 0; i < report->layout->groups[AIECTR_GROUP_SHIMS].counter_count; i++) {
		if (group->last[i].state != AIECTR_STATE_DISPLACED &&
		    !aiectr_gain_is_whole(&group->last[i], &reading->values[i],
					  now->work > then->work))
			return false;
	}
	return now->losses == then->losses && now->exclusions == then->exclusions;
}

static double ddr_ns_for(const struct aiectr_report *report, u64 running)
{
	return (double)running * report->rates.port_bytes / report->rates.ddr_gb_per_s;
}

static void add_shim(struct aiectr_report *report, const struct aiectr_site *site,
		     const struct aiectr_reading *reading, struct aiectr_demand *step)
{
	const struct aiectr_ioc_value *last = report->counts.groups[AIECTR_GROUP_SHIMS].last;

	for (int port = 0; port < AIECTR_SHIM_PORTS; port++) {
		const struct aiectr_assignment *assignment =
			aiectr_site_assignment(site, site->checks[port], AIECTR_GROUP_SHIMS);
		u64 running = assignment ? reading->values[assignment->place].total -
						   last[assignment->place].total :
					   0;

		report->shims.displaced |= assignment &&
					   last[assignment->place].state == AIECTR_STATE_DISPLACED;
		report->shims.quiet[site->tile.column][port] += running;
		step->channel_cycles = fmax(step->channel_cycles, (double)running);
		step->ddr_ns += ddr_ns_for(report, running);
	}
}

/* The steps that have been held back were @idle, or were work. */
static void settle(struct aiectr_report *report, bool idle)
{
	struct aiectr_shim_check *check = &report->shims;
	struct aiectr_demand *demand = &check->quiet_demand;

	for (unsigned int column = 0; column < report->layout->info.columns; column++) {
		for (int port = 0; port < AIECTR_SHIM_PORTS; port++) {
			if (idle)
				check->idle_running += (double)check->quiet[column][port];
			else
				check->running[column][port] += check->quiet[column][port];
			check->quiet[column][port] = 0;
		}
	}
	if (idle)
		*demand = (struct aiectr_demand){ demand->ns, .blind_ns = demand->blind_ns };
	if (demand->ns)
		aiectr_gauge_add(&check->gauge, demand);
	*demand = (struct aiectr_demand){ 0 };
}

static void hold_step(struct aiectr_report *report, const struct aiectr_reading *reading)
{
	const struct aiectr_group_counts *group = &report->counts.groups[AIECTR_GROUP_SHIMS];
	struct aiectr_shim_check *check = &report->shims;
	bool trusted = is_trusted(report, reading);
	struct aiectr_demand step = { 0 };

	aiectr_for_each_site(site, report->layout) {
		if (trusted && site->kind == AIECTR_MODULE_SHIM)
			add_shim(report, site, reading, &step);
	}
	if (trusted)
		check->work += report->progress.work - group->last_progress.work;
	if (reading->begin_ns <= report->begin_ns)
		return;

	step.ns = reading->begin_ns - (check->gauge.count > 1 || check->quiet_demand.ns ?
					       group->last_ns :
					       report->begin_ns);
	if (!trusted || (double)step.ns > LONGEST_STEP * (double)report->interval_ns)
		step = (struct aiectr_demand){ step.ns, .blind_ns = (double)step.ns };
	aiectr_demand_add(&check->quiet_demand, &step);
}

void aiectr_shim_check_add(struct aiectr_report *report, const struct aiectr_reading *reading,
			   bool knows_commands)
{
	const struct aiectr_group_counts *group = &report->counts.groups[AIECTR_GROUP_SHIMS];
	struct aiectr_shim_check *check = &report->shims;
	/* A wait within a command counts, however long it is. */
	bool works = knows_commands || aiectr_report_computed_since(report, &group->last_progress);

	if (reading->begin_ns <= group->last_ns)
		return;
	hold_step(report, reading);
	check->resting = !works && (check->resting || check->quiet_demand.ns >= AIECTR_IDLE_NS);
	if (works || check->resting)
		settle(report, check->resting);
}

bool aiectr_shim_check_is_bursty(const struct aiectr_report *report)
{
	const struct aiectr_shim_check *check = &report->shims;
	size_t tile = 0;

	if (!check->gauge.count || !(check->idle_running || aiectr_gauge_saw_traffic(&check->gauge)))
		return false;
	while (tile < report->tile_count &&
	       !(report->tiles[tile].activity.idle_ns && report->tiles[tile].activity.measured.ns))
		tile++;
	return tile < report->tile_count;
}

/* @seen is the share of the run that the other ports' sums are of. */
static void add_ports_of_sets(struct aiectr_report *report, double seen)
{
	aiectr_for_each_site(site, report->layout) {
		for (int port = 0; port < AIECTR_SHIM_PORTS && site->kind == AIECTR_MODULE_SHIM;
		     port++) {
			int request = site->checks[port];
			double running;

			if (request == AIECTR_NO_REQUEST ||
			    aiectr_site_assignment(site, request, AIECTR_GROUP_SHIMS))
				continue;
			running = aiectr_counts_estimate(&report->counts, site, request,
							 aiectr_request_turns(report->layout, site,
									      request))
					  .value;
			report->shims.scaled = true;
			if (!isnan(running))
				report->shims.running[site->tile.column][port] =
					aiectr_whole(seen * running);
			else if (site->tile.column < report->board.info.columns)
				report->shims.partial = true;
		}
	}
}

static bool has_every_channel(const struct aiectr_report *report)
{
	unsigned int channels = 0, columns = report->board.info.columns;

	aiectr_for_each_site(site, report->layout) {
		for (int port = 0; port < AIECTR_SHIM_PORTS && site->kind == AIECTR_MODULE_SHIM;
		     port++)
			channels += site->tile.column < columns &&
				    site->checks[port] != AIECTR_NO_REQUEST;
	}
	return channels == columns * AIECTR_SHIM_PORTS && !report->shims.displaced;
}

static void find_loads(struct aiectr_report *report, double seen)
{
	struct aiectr_shim_check *check = &report->shims;
	u64 busiest = 0, all = 0;

	for (unsigned int column = 0; column < report->board.info.columns; column++) {
		for (int port = 0; port < AIECTR_SHIM_PORTS; port++) {
			all += check->running[column][port];
			if (check->running[column][port] <= busiest)
				continue;
			busiest = check->running[column][port];
			snprintf(check->busiest_channel, sizeof(check->busiest_channel),
				 "%s channel %d of column %u", aiectr_direction_names[port / 2],
				 port % 2, column);
		}
	}
	check->channel_load = (double)busiest / (seen * report->busiest->active_cycles);
	check->ddr_load = ddr_ns_for(report, all) / (seen * report->busiest->active_ns);
	check->partial |= !has_every_channel(report);
	if (check->idle_running > NOTABLE_IDLE_TRAFFIC * ((double)all + check->idle_running))
		aiectr_messages_add(
			&report->warnings,
			"%.0f%% of the shims' traffic came while no core had computed for 1 ms or more, and is left out with the idle time. If the cores were waiting for it, the design is memory-bound",
			100 * check->idle_running / ((double)all + check->idle_running));
	if (!all)
		check->finding = check->displaced ? AIECTR_SHIMS_UNCOUNTED :
						    AIECTR_SHIMS_NO_TRAFFIC;
	else
		check->finding = check->partial ? AIECTR_SHIMS_LOWER_BOUND : AIECTR_SHIMS_COMPLETE;
}

void aiectr_shim_check_conclude(struct aiectr_report *report)
{
	struct aiectr_shim_check *check = &report->shims;
	double seen = check->work / (report->progress.work - check->first_work);

	if (report->layout && !report->busiest->no_data) {
		seen = check->gauge.count ? fmin(seen, 1) : 1;
		if (check->gauge.count)
			settle(report, false);
		add_ports_of_sets(report, seen);
		if ((check->gauge.count || check->scaled) && seen >= LEAST_SEEN_WORK)
			find_loads(report, seen);
	}
	if (check->finding == AIECTR_SHIMS_UNCOUNTED) {
		check->channel_load = NAN;
		check->ddr_load = NAN;
	}
}
