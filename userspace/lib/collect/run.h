/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_RUN_H
#define AIECTR_COLLECT_RUN_H

#include "collect/follower.h"
#include "collect/meter.h"
#include "collect/monitor.h"
#include "collect/slow_groups.h"
#include "recording/recorder.h"

#define AIECTR_FIRST_RUN_OPTIONS_SIZE \
	(offsetof(struct aiectr_run_options, estimate) + sizeof(void *))

/**
 * struct aiectr_run - a measurement that is under way
 * @device: what counts
 * @options: with their defaults filled in
 * @report: what has been found so far; it has the team's layout
 * @session_set: the sessions
 * @reader: reads the one that sets the pace
 * @slow_groups: reads the others
 * @meter: reads the power, if that is wanted
 * @monitor: a device that counts only in a partition is brought there by this,
 * @follower: or by this
 * @looked_ns: when that last looked round
 * @clock_hz: the array's rate, as the driver last gave it; zero if it has not
 * @clock_due_ns: when to ask for that again
 * @started_ns: when the first reading was taken
 * @stretched_ns: the time between readings that the bus could not take within an interval
 * @stretched_readings: how many those were
 * @streams: the module takes the readings
 * @waiting: time has not begun
 * @past_warmup: the time since the last of the warm-up is what the report holds
 * @over: no more readings are wanted
 */
struct aiectr_run {
	struct aiectr_device *device;
	struct aiectr_run_options options;
	struct aiectr_report *report;
	struct aiectr_session_set session_set;
	struct aiectr_reader reader;
	struct aiectr_slow_groups slow_groups;
	struct aiectr_meter *meter;
	struct aiectr_monitor *monitor;
	struct aiectr_follower *follower;
	u64 looked_ns;
	u64 clock_hz;
	u64 clock_due_ns;
	u64 started_ns;
	u64 stretched_ns;
	u64 stretched_readings;
	bool streams;
	bool waiting;
	bool past_warmup;
	bool over;
};

/* span.c: what the reader's latest reading means to the report */
/* @idle says that nothing has computed so far. */
void aiectr_run_begin_time(struct aiectr_run *run, bool idle);
bool aiectr_run_is_gated(const struct aiectr_run *run);
/* @period_ns is the least that the bus allows between readings. */
int aiectr_run_use_reading(struct aiectr_run *run, u64 period_ns);
int aiectr_run_use_last_reading(struct aiectr_run *run);

/* polling.c: sleeps until a reading is due, and takes and uses it */
int aiectr_run_poll(struct aiectr_run *run);

/* streaming.c. Where a stream cannot be had, the run polls. */
void aiectr_run_stream(struct aiectr_run *run);
/* Sleeps until a batch is there, and uses it. */
int aiectr_run_await_batch(struct aiectr_run *run);
int aiectr_run_drain(struct aiectr_run *run);
void aiectr_run_count_streamed(struct aiectr_run *run);

#endif /* AIECTR_COLLECT_RUN_H */
