// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The memory load, from the running cycles of the shims' DMA channels. */

#include <math.h>

#include "aggregate/live/shim_load.h"
#include "plan/counters.h"

/* With less of the work than this in trusted steps, the rest could be anything. */
#define LEAST_SEEN_WORK 0.5
/* The user is warned if more than this share of the traffic fell in idle time. */
#define NOTABLE_IDLE_TRAFFIC 0.1

/* @seen is the share of the run that the other ports' sums are of. */
static void add_ports_of_sets(struct aiectr_report *report, double seen)
{
	aiectr_for_each_counter(channel, report->layout, AIECTR_ROLE_RUNNING) {
		const struct aiectr_site *site = channel->site;
		u64 turns = aiectr_request_turns(report->layout, site, channel->request);
		double running;

		if (channel->group == AIECTR_GROUP_SHIMS)
			continue;
		running =
			aiectr_counts_estimate(&report->counts, site, channel->request, turns).value;
		report->shims.scaled = true;
		if (!isnan(running))
			report->shims.running[site->tile.column][aiectr_counter_port(channel)] =
				aiectr_whole(seen * running);
		else if (site->tile.column < report->board.info.columns)
			report->shims.partial = true;
	}
}

static bool has_every_channel(const struct aiectr_report *report)
{
	unsigned int channels = 0, columns = report->board.info.columns;

	aiectr_for_each_counter(channel, report->layout, AIECTR_ROLE_RUNNING)
		channels += channel->site->tile.column < columns;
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
			snprintf(check->busiest_channel, sizeof(check->busiest_channel), "%s",
				 aiectr_channel_word(column, port).text);
		}
	}
	check->channel_load = (double)busiest / (seen * report->busiest->active_cycles);
	check->ddr_load = aiectr_ddr_ns(&report->rates, all) / (seen * report->busiest->active_ns);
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
	double seen = check->followed ? check->seen_share : 1;

	if (report->layout && !report->busiest->no_data) {
		add_ports_of_sets(report, seen);
		if ((check->followed || check->scaled) && seen >= LEAST_SEEN_WORK)
			find_loads(report, seen);
	}
	if (check->finding == AIECTR_SHIMS_UNCOUNTED) {
		check->channel_load = NAN;
		check->ddr_load = NAN;
	}
}
