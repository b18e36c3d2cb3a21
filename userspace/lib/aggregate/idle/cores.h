/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_IDLE_CORES_H
#define AIECTR_AGGREGATE_IDLE_CORES_H

#include "aggregate/groups.h"
#include "aggregate/idle/command_timing.h"
#include "aggregate/pace.h"

/**
 * struct aiectr_core - one core, as one method follows it
 * @result: its latest counters; after aiectr_core_sum_up(), also its shares
 * @total_moves: the total moved in the latest step, apart from @early_total
 * @early_total: cycles of the total that are held over for the next step
 * @open: the latest stretch in which the PC window never closed
 * @activity: its time, sorted into work and idle time
 * @timing: does that sorting where the times of commands are known
 */
struct aiectr_core {
	struct aiectr_tile_result result;
	bool total_moves;
	u64 early_total;
	struct aiectr_cycles open;
	struct aiectr_activity activity;
	struct aiectr_command_timing timing;
};

/**
 * struct aiectr_cores - all the cores that get a verdict, as one method follows them
 * @report: gives the clock rate and the interval
 * @metric: the method; NULL in a run without a verdict, which has no @items
 * @pace: how fast this method's counters are read
 * @gauge: the shims' traffic over time
 * @items: in the order of the report's tiles
 * @count: the length of @items
 * @sweep_ns: how long the latest reading took
 */
struct aiectr_cores {
	const struct aiectr_report *report;
	const struct aiectr_metric *metric;
	const struct aiectr_pace *pace;
	const struct aiectr_gauge *gauge;
	struct aiectr_core *items;
	size_t count;
	u64 sweep_ns;
};

/* What the cores did in one step, taken together. */
struct aiectr_array_step {
	bool computes;
	u32 lost_intervals;
};

/* Gives @cores, whose first four members are set, a copy of the cores of @from. */
int aiectr_cores_copy(struct aiectr_cores *cores, const struct aiectr_cores *from);
void aiectr_cores_free(struct aiectr_cores *cores);

/* Each @reading has the part and the whole of each core in turn. These two advance @progress. */
void aiectr_cores_begin(struct aiectr_cores *cores, const struct aiectr_reading *reading, bool idle,
			struct aiectr_progress *progress);
struct aiectr_array_step aiectr_cores_add(struct aiectr_cores *cores,
					  const struct aiectr_reading *reading,
					  const struct aiectr_commands *commands,
					  struct aiectr_progress *progress);

/* Whether one core's totals, from a sweep that took @sweep_ns, hold more compute than skew could. */
bool aiectr_cores_show_compute(const struct aiectr_cores *cores,
			       const struct aiectr_ioc_value *values, u64 sweep_ns);
/* Ends the core's time, and works out its shares or the reason why it has none. */
void aiectr_core_sum_up(const struct aiectr_cores *cores, struct aiectr_core *core);

#endif /* AIECTR_AGGREGATE_IDLE_CORES_H */
