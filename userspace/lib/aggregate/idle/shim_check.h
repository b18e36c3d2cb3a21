/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_IDLE_SHIM_CHECK_H
#define AIECTR_AGGREGATE_IDLE_SHIM_CHECK_H

#include "aggregate/counts.h"
#include "aggregate/gauge.h"

struct aiectr_report;

enum aiectr_shim_finding {
	AIECTR_SHIMS_UNCOUNTED,
	AIECTR_SHIMS_NO_TRAFFIC,
	AIECTR_SHIMS_LOWER_BOUND,
	AIECTR_SHIMS_COMPLETE,
};

/**
 * struct aiectr_shim_check - the cross-check of the shims' DMA channels
 * @running: for each column and port, its running cycles in the steps that can be trusted
 * @quiet: the same for the latest steps without compute, until it is known whether that is idle time
 * @quiet_demand: and their sum
 * @resting: it is
 * @idle_running: the running cycles of all ports in idle time
 * @work: the array's compute in those steps
 * @first_work: and up to the beginning
 * @displaced: another program has taken some of the counters
 * @dropped: the run has stopped counting them
 * @gauge: the traffic over time
 * @scaled: some ports are known only from the sets that count them, and so for the whole run
 * @partial: some are not known at all
 * @finding: what came of it; the loads are NAN if nothing did
 * @channel_load: the busiest channel's running cycles over the working cycles
 * @ddr_load: all the bytes over what DDR could move in that time
 * @busiest_channel: its name
 */
struct aiectr_shim_check {
	u64 running[AIECTR_MAX_COLUMNS][AIECTR_SHIM_PORTS];
	u64 quiet[AIECTR_MAX_COLUMNS][AIECTR_SHIM_PORTS];
	struct aiectr_demand quiet_demand;
	bool resting;
	double idle_running;
	double work;
	double first_work;
	bool displaced;
	bool dropped;
	struct aiectr_gauge gauge;

	bool scaled;
	bool partial;
	enum aiectr_shim_finding finding;
	double channel_load;
	double ddr_load;
	char busiest_channel[48];
};

void aiectr_shim_check_begin(struct aiectr_report *report);
/* Takes a reading of the shims' group, before the report's counts do. */
void aiectr_shim_check_add(struct aiectr_report *report, const struct aiectr_reading *reading,
			   bool knows_commands);
/* Whether there is both traffic and idle time, which only frequent readings can tell apart. */
bool aiectr_shim_check_is_bursty(const struct aiectr_report *report);
/* Works out the loads, once the busiest tile is known. */
void aiectr_shim_check_conclude(struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_IDLE_SHIM_CHECK_H */
