/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The working time, as the array counts it. A shim's write channel has a task from near a command's
 * start to its end. But one that always has a task, as trace's does, says nothing of the work.
 */
#ifndef AIECTR_AGGREGATE_WORKING_WRITE_TASKS_H
#define AIECTR_AGGREGATE_WORKING_WRITE_TASKS_H

#include "aggregate/groups.h"
#include "aggregate/working/step.h"
#include "profile/report.h"

/**
 * struct aiectr_write_channel - one write channel; all times are in cycles
 * @gain: its time with a task in the present step
 * @total: that in all earlier steps
 * @has_begun: it had a task in an earlier step
 * @has_paused: some step seemed to have time without a task
 * @since: how long ago that step was
 * @busy: its time with a task since then
 * @lag: how far the working time is ahead of this channel; negative if it is behind
 * @is_evidence: it has been seen to finish a task, or to be without one
 */
struct aiectr_write_channel {
	double gain;
	double total;
	bool has_begun;
	bool has_paused;
	double since;
	double busy;
	double lag;
	bool is_evidence;
};

/**
 * struct aiectr_write_tasks - all write channels whose tasks are counted; all zeros at the start
 * @channels: by column and number
 * @skew: the most cycles by which their readings and the cores' have been apart
 * @has_evidence: some channel is evidence
 * @has_rested: some channel has been without a task. If none ever is, the combos may be stuck high
 * @has_starved: some channel that is evidence has been seen to wait for a result
 * @never_starves: all of them have been seen not to, so they count only while data moves
 * @is_displaced: another program took the counter of a channel that is evidence
 */
struct aiectr_write_tasks {
	struct aiectr_write_channel channels[AIECTR_MAX_COLUMNS][AIECTR_COMBOS];
	double skew;
	bool has_evidence;
	bool has_rested;
	bool has_starved;
	bool never_starves;
	bool is_displaced;
};

static inline bool aiectr_write_tasks_tell(const struct aiectr_write_tasks *tasks)
{
	return tasks->has_evidence && !tasks->never_starves && !tasks->is_displaced;
}

/* Takes the gains from @before to @after, the shims' readings. Returns whether they are whole. */
bool aiectr_write_tasks_read(struct aiectr_write_tasks *tasks, const struct aiectr_layout *layout,
			     const struct aiectr_ioc_value *before,
			     const struct aiectr_ioc_value *after, double skew);
/* Sets the task cycles of @step. Returns the longest time with a task that is not trace's, or NAN. */
double aiectr_write_tasks_end_step(struct aiectr_write_tasks *tasks,
				   const struct aiectr_report *report, struct aiectr_step *step);
/* For a run that ended before any channel became evidence. Returns further working cycles. */
double aiectr_write_tasks_finish(struct aiectr_write_tasks *tasks,
				 const struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_WORKING_WRITE_TASKS_H */
