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
 * @is_for_verdict: no set takes turns, so a turn ends at a reading, once it has seen work
 * @slices: how many turns have ended since time began
 * @waits: how often the present turn has begun anew, because another run had its counters
 * @has_just_begun: the cores have not been read since the present turn began
 * @moved: some rotated counter has moved
 * @mean_ns: the length of a slice, where switching costs little
 * @slice_ns: the mean length of a slice at present
 * @due_ns: when the present slice ends; U64_MAX unless sets take turns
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
	bool is_for_verdict;
	u64 slices;
	unsigned int waits;
	bool has_just_begun;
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
/* Ends the slice and begins the next, if sets take turns and that is due at @now_ns. */
int aiectr_rotation_switch_if_due(struct aiectr_rotation *rotation, u64 now_ns);
/* Returns how long the verdict's present turn is to last, where the bus allows. */
u64 aiectr_rotation_turn_ns(const struct aiectr_rotation *rotation);
/* Ends that turn if it has seen work, and has lasted about @turn_ns. */
int aiectr_rotation_switch_after_work(struct aiectr_rotation *rotation, u64 turn_ns);
/* Reads the present turn, since time begins anew. The verdict's turns begin with their first. */
int aiectr_rotation_restart(struct aiectr_rotation *rotation);
int aiectr_rotation_read(struct aiectr_rotation *rotation);
/* These begin and end the present slice at the latest reading. */
void aiectr_rotation_mark(struct aiectr_rotation *rotation);
void aiectr_rotation_add(struct aiectr_rotation *rotation);

#endif /* AIECTR_COLLECT_ROTATION_H */
