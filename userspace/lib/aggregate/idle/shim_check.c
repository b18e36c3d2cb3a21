// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Adds up the running cycles of the shims' DMA channels, leaving out those of idle time. */

#include <math.h>

#include "aggregate/idle/shim_check.h"
#include "plan/counters.h"

/* A step that is longer than this many intervals says nothing of any one of them. */
#define LONGEST_STEP 1.5

void aiectr_shim_log_begin(struct aiectr_shim_log *log, struct aiectr_report *report,
			   const struct aiectr_progress *progress)
{
	memset(report->shims.running, 0, sizeof(report->shims.running));
	report->shims.idle_running = 0;
	memset(log->quiet, 0, sizeof(log->quiet));
	log->quiet_demand = (struct aiectr_demand){ 0 };
	log->resting = false;
	log->work = 0;
	log->first_work = progress->work;
	aiectr_gauge_begin(&log->gauge, 0);
}

static bool is_trusted(const struct aiectr_layout *layout, const struct aiectr_group_state *group,
		       const struct aiectr_reading *reading, const struct aiectr_progress *now)
{
	const struct aiectr_progress *then = &group->last_progress;

	for (u32 i = 0; i < layout->groups[AIECTR_GROUP_SHIMS].counter_count; i++) {
		if (group->last[i].state != AIECTR_STATE_DISPLACED &&
		    !aiectr_gain_is_whole(&group->last[i], &reading->values[i],
					  now->work > then->work))
			return false;
	}
	return now->losses == then->losses && now->exclusions == then->exclusions;
}

static struct aiectr_demand hold_gains(struct aiectr_shim_log *log, struct aiectr_report *report,
				       const struct aiectr_ioc_value *before,
				       const struct aiectr_ioc_value *after)
{
	struct aiectr_demand step = { 0 };

	aiectr_for_each_counter(channel, report->layout, AIECTR_ROLE_RUNNING) {
		u64 running;

		if (channel->group != AIECTR_GROUP_SHIMS)
			continue;
		running = after[channel->place].total - before[channel->place].total;
		report->shims.displaced |= before[channel->place].state == AIECTR_STATE_DISPLACED;
		log->quiet[channel->site->tile.column][aiectr_counter_port(channel)] += running;
		step.channel_cycles = fmax(step.channel_cycles, (double)running);
		step.ddr_ns += aiectr_ddr_ns(&report->rates, running);
	}
	return step;
}

/* The steps that have been held back were @idle, or were work. */
static void settle(struct aiectr_shim_log *log, struct aiectr_report *report, bool idle)
{
	struct aiectr_shim_check *check = &report->shims;
	struct aiectr_demand *demand = &log->quiet_demand;

	for (unsigned int column = 0; column < report->layout->info.columns; column++) {
		for (int port = 0; port < AIECTR_SHIM_PORTS; port++) {
			if (idle)
				check->idle_running += (double)log->quiet[column][port];
			else
				check->running[column][port] += log->quiet[column][port];
			log->quiet[column][port] = 0;
		}
	}
	if (idle)
		*demand = (struct aiectr_demand){ demand->ns, .blind_ns = demand->blind_ns };
	if (demand->ns)
		aiectr_gauge_add(&log->gauge, demand);
	*demand = (struct aiectr_demand){ 0 };
}

void aiectr_shim_log_add(struct aiectr_shim_log *log, struct aiectr_report *report,
			 const struct aiectr_progress *progress,
			 const struct aiectr_group_state *group, const struct aiectr_sample *sample)
{
	const struct aiectr_progress *then = &group->last_progress;
	const struct aiectr_reading *reading = sample->reading;
	/* A wait within a command counts, however long it is. */
	bool works = sample->commands || progress->busy_readings != then->busy_readings ||
		     progress->ns == then->ns;
	bool trusted = is_trusted(report->layout, group, reading, progress);
	struct aiectr_demand step = { 0 };

	if (reading->begin_ns <= group->last_ns)
		return;
	if (trusted) {
		step = hold_gains(log, report, group->last, reading->values);
		log->work += progress->work - then->work;
	}
	if (reading->begin_ns > report->begin_ns) {
		step.ns = reading->begin_ns - (log->gauge.count > 1 || log->quiet_demand.ns ?
						       group->last_ns :
						       report->begin_ns);
		if (!trusted || (double)step.ns > LONGEST_STEP * (double)report->interval_ns)
			step = (struct aiectr_demand){ step.ns, .blind_ns = (double)step.ns };
		aiectr_demand_add(&log->quiet_demand, &step);
	}

	log->resting = !works && (log->resting || log->quiet_demand.ns >= AIECTR_IDLE_NS);
	if (works || log->resting)
		settle(log, report, log->resting);
}

void aiectr_shim_log_finish(struct aiectr_shim_log *log, struct aiectr_report *report,
			    const struct aiectr_progress *progress)
{
	if (!log->gauge.count)
		return;
	settle(log, report, false);
	report->shims.followed = true;
	report->shims.seen_share = fmin(log->work / (progress->work - log->first_work), 1);
}
