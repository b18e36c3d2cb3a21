/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_RUN_STATE_H
#define AIECTR_COLLECT_RUN_STATE_H

#include "collect/follower.h"
#include "collect/meter.h"
#include "collect/monitor.h"
#include "collect/pace.h"
#include "collect/pc_sampler.h"
#include "collect/reader.h"
#include "collect/rotation.h"
#include "recording/recorder.h"

#define AIECTR_FIRST_RUN_OPTIONS_SIZE \
	(offsetof(struct aiectr_run_options, estimate) + sizeof(void *))

/**
 * struct aiectr_run - a measurement that is under way
 * @device: what counts
 * @options: with their defaults filled in
 * @measurement: gets the samples
 * @report: the measurement's, which owns the layout
 * @session_set: the sessions
 * @reader: reads the sessions that count all the time
 * @rotation: gives the last session to one turn after another
 * @pace: when to read, unless the module does
 * @sampler: samples the cores' PCs between the readings
 * @meter: reads the power, if that is wanted
 * @monitor: attaches the device to the partition that the interposer reports; or NULL
 * @follower: attaches it to a running application's partition instead; or NULL
 * @looked_ns: when the follower last looked for partitions
 * @clock_hz: the array's rate, as the driver last gave it; zero if it has not
 * @clock_due_ns: when to ask for the rate again
 * @started_ns: when the first reading was taken
 * @stretched_ns: the time between readings that the bus could not take within an interval
 * @stretched_readings: the number of such readings
 * @batch_due_ns: when a run that streams next empties its ring, at the latest
 * @poll_fd: what aiectr_run_fd() returns, or -1 until that is called
 * @timer_fd: the timer in that set of descriptors
 * @streams: the module takes the readings
 * @waiting: time has not begun
 * @past_warmup: the time since the last of the warm-up is what the report holds
 * @over: no more readings are wanted
 */
struct aiectr_run {
	struct aiectr_device *device;
	struct aiectr_run_options options;
	struct aiectr_measurement *measurement;
	struct aiectr_report *report;
	struct aiectr_session_set session_set;
	struct aiectr_reader reader;
	struct aiectr_rotation rotation;
	struct aiectr_pace pace;
	struct aiectr_pc_sampler sampler;
	struct aiectr_meter *meter;
	struct aiectr_monitor *monitor;
	struct aiectr_follower *follower;
	u64 looked_ns;
	u64 clock_hz;
	u64 clock_due_ns;
	u64 started_ns;
	u64 stretched_ns;
	u64 stretched_readings;
	u64 batch_due_ns;
	int poll_fd;
	int timer_fd;
	bool streams;
	bool waiting;
	bool past_warmup;
	bool over;
};

#endif /* AIECTR_COLLECT_RUN_STATE_H */
