/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_IDLE_COMMAND_TIMING_H
#define AIECTR_AGGREGATE_IDLE_COMMAND_TIMING_H

#include "aggregate/sample.h"
#include "aggregate/idle/activity.h"

#define AIECTR_REMEMBERED_WAITS 16
/**
 * struct aiectr_command_timing - sorts one tile's time by when commands were in flight
 * @faint: the latest steps, while they are too few to say whether they had compute
 * @pending: the latest step with compute, and all since
 * @commands: what happened to commands in that time
 * @lead_in: the compute of @pending before anything happened to them
 * @computing: the latest step had compute
 * @settled: @pending is one step, which had compute on either side
 * @counts_idle: the total ran on in the latest step that had no command in flight
 * @recent: the last few milliseconds of such steps, for their rates
 * @rates_age: how many commands have gone by without adding to those
 * @waits_ns: for the latest completions, the time in flight that neither compute nor delay explains
 * @wait_count: how many there have been
 * @hasty_ns: the waiting that was counted before @waits_ns was full
 * @hasty_count: at how many completions
 * @late_ns: time in flight that was put down to the host's lateness
 * @coarse_ns: time in flight that may include some, as the commands were too short to tell
 */
struct aiectr_command_timing {
	struct aiectr_cycles faint;
	struct aiectr_cycles pending;
	struct aiectr_commands commands;
	int64_t lead_in;
	bool computing;
	bool settled;
	bool counts_idle;
	struct aiectr_cycles recent;
	u32 rates_age;
	double waits_ns[AIECTR_REMEMBERED_WAITS];
	size_t wait_count;
	double hasty_ns;
	u32 hasty_count;
	u64 late_ns;
	u64 coarse_ns;
};

/* Forgets the time so far, but not what it has taught of the work and the host. */
void aiectr_command_timing_restart(struct aiectr_command_timing *timing);
/* These add to the sums of @activity, in place of aiectr_activity_add(). */
void aiectr_command_timing_add(struct aiectr_command_timing *timing,
			       struct aiectr_activity *activity, const struct aiectr_step *step,
			       const struct aiectr_commands *commands);
void aiectr_command_timing_finish(struct aiectr_command_timing *timing,
				  struct aiectr_activity *activity);

#endif
