/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * When to read the counters. A full reading is of all groups, and may end a turn. A quick one is
 * only of what tells the working time, and is taken where idle gaps must be looked for.
 */
#ifndef AIECTR_COLLECT_PACE_H
#define AIECTR_COLLECT_PACE_H

#include "collect/budget.h"
#include "collect/schedule.h"
#include "profile/report.h"

/* A gap of AIECTR_IDLE_NS, or a burst as long, holds a step of this length with time on both sides. */
#define AIECTR_QUICK_NS (400 * NSEC_PER_USEC)

/**
 * struct aiectr_pace - the times of a run's readings, in the report's time
 * @report: gives the interval, and the time so far
 * @step_ns: the time between quick readings; it divides the interval
 * @period_ns: the most time between full readings, where the bus allows; it divides it too
 * @credit_ns: the bus time that full readings may still take at a higher share
 * @schedule: gives random times
 * @quick: what a quick reading costs
 * @full: what a full reading costs
 * @quick_rested_ns: the earliest time for the next reading
 * @full_rested_ns: the earliest time for the next full one
 * @full_due_ns: when that is wanted
 * @least_ns: the least time between readings that the bus allowed at the latest
 * @disrupted_ns: when the counters were last found reset or newly armed
 */
struct aiectr_pace {
	const struct aiectr_report *report;
	u64 step_ns;
	u64 period_ns;
	u64 credit_ns;
	struct aiectr_schedule schedule;
	struct aiectr_budget quick;
	struct aiectr_budget full;
	u64 quick_rested_ns;
	u64 full_rested_ns;
	u64 full_due_ns;
	u64 least_ns;
	u64 disrupted_ns;
};

void aiectr_pace_init(struct aiectr_pace *pace, const struct aiectr_report *report);
/* Comes when time begins. The first turn is to last @turn_ns. */
void aiectr_pace_restart(struct aiectr_pace *pace, u64 turn_ns);
/* Returns when the next reading is due. */
u64 aiectr_pace_due_ns(const struct aiectr_pace *pace, bool needs_no_gaps);
/* Whether a reading at @now_ns is to be a full one. */
bool aiectr_pace_is_full(const struct aiectr_pace *pace, u64 now_ns);
/* These note a reading that has just taken @spent_ns. The present turn is to last @turn_ns. */
void aiectr_pace_note_quick(struct aiectr_pace *pace, u64 spent_ns, u64 bus_ns);
void aiectr_pace_note_full(struct aiectr_pace *pace, u64 spent_ns, u64 turn_ns);
/* Whether quick readings are to leave out the tiles that have never counted. */
bool aiectr_pace_is_sparse(const struct aiectr_pace *pace);

#endif /* AIECTR_COLLECT_PACE_H */
