/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_ROTATION_H
#define AIECTR_COLLECT_ROTATION_H

#include "collect/budget.h"
#include "collect/schedule.h"
#include "plan/session_set.h"
#include "aggregate/measurement.h"

/**
 * struct aiectr_rotation - gives one session to one turn after another
 * @session: NULL if nothing is rotated
 * @measurement: gets the counts
 * @reading: the session's latest
 * @schedule: which turn is next
 * @budget: what a switch costs
 * @flags: AIECTR_START_*
 * @armed_turns: the turns that have been armed once; forcing them again would hit a live user
 * @group: of the present turn
 * @counting: the present turn has started
 * @is_all: nothing else is counted, so the run cannot go on without it
 * @moved: some rotated counter has moved
 * @mean_ns: the length of a slice, where switching costs little
 * @slice_ns: the mean length of a slice at present
 * @due_ns: when the present slice ends; U64_MAX if nothing is rotated
 */
struct aiectr_rotation {
	struct aiectr_session *session;
	struct aiectr_measurement *measurement;
	struct aiectr_reading reading;
	struct aiectr_schedule schedule;
	struct aiectr_budget budget;
	u32 flags;
	u64 armed_turns;
	unsigned int group;
	bool counting;
	bool is_all;
	bool moved;
	u64 mean_ns;
	u64 slice_ns;
	u64 due_ns;
};

/* Starts the first turn. Close @rotation also if this fails. */
int aiectr_rotation_open(struct aiectr_rotation *rotation,
			 const struct aiectr_session_set *session_set,
			 struct aiectr_measurement *measurement, u64 duration_ns);
void aiectr_rotation_close(struct aiectr_rotation *rotation);
/* Ends the slice and begins the next, so that switching takes @share of the time at most. */
int aiectr_rotation_switch(struct aiectr_rotation *rotation, double share);
int aiectr_rotation_read(struct aiectr_rotation *rotation);
/* These begin and end the present slice at the latest reading. */
void aiectr_rotation_mark(struct aiectr_rotation *rotation);
void aiectr_rotation_add(struct aiectr_rotation *rotation);

#endif /* AIECTR_COLLECT_ROTATION_H */
