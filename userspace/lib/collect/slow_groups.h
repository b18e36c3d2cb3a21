/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_SLOW_GROUPS_H
#define AIECTR_COLLECT_SLOW_GROUPS_H

#include "collect/reader.h"
#include "collect/rotation.h"

/* A group that is counted all the time. It has no @session if it is empty or sets the run's pace. */
struct aiectr_slow_group {
	struct aiectr_session *session;
	struct aiectr_reading reading;
	bool streams;
};

/**
 * struct aiectr_slow_groups - all that a run counts beside its verdict, read at a slower pace
 * @measurement: gets the counts
 * @report: the measurement's
 * @reader: sets the pace
 * @groups: by their numbers
 * @rotation: the groups that take turns
 * @budget: what reading @groups costs
 * @period_ns: how often they are read, once all has been calm for a while
 * @gap_ns: the present time between their readings
 * @due_ns: when they are next to be read
 * @rested_ns: the earliest time at which @budget allows that
 * @survey_ns: when the waits, if they are read closely, are next read in every tile
 * @disruptions: the losses, exclusions and armings that the last reading knew of
 * @ended: the last readings have been taken
 */
struct aiectr_slow_groups {
	struct aiectr_measurement *measurement;
	const struct aiectr_report *report;
	const struct aiectr_reader *reader;
	struct aiectr_slow_group groups[AIECTR_FIRST_TURN];
	struct aiectr_rotation rotation;
	struct aiectr_budget budget;
	u64 period_ns;
	u64 gap_ns;
	u64 due_ns;
	u64 rested_ns;
	u64 survey_ns;
	u64 disruptions;
	bool ended;
};

/* Close @self also if this fails. */
int aiectr_slow_groups_open(struct aiectr_slow_groups *self,
			    const struct aiectr_session_set *session_set,
			    const struct aiectr_reader *reader, u64 duration_ns);
void aiectr_slow_groups_close(struct aiectr_slow_groups *self);
/* Has the module take their readings where it can. Nobody waits on those rings. */
void aiectr_slow_groups_stream(struct aiectr_slow_groups *self);

/* Comes after the run's time has begun. @idle says that nothing has computed so far. */
int aiectr_slow_groups_begin(struct aiectr_slow_groups *self, bool idle);
/* Begins without a reading, for counters that have only just been given a partition. */
int aiectr_slow_groups_begin_at_zero(struct aiectr_slow_groups *self);
/* Begins when the budget allows, for a run that begins anew at each reading until work comes. */
int aiectr_slow_groups_wait(struct aiectr_slow_groups *self);
/* Comes after each of the verdict's readings, and reads the groups that are due. */
int aiectr_slow_groups_add(struct aiectr_slow_groups *self, const struct aiectr_commands *commands);
/* Goes on to the next turn, if that is due at @now_ns. */
int aiectr_slow_groups_rotate(struct aiectr_slow_groups *self, u64 now_ns);
/* Takes the last readings, and holds them for aiectr_slow_groups_finish(). */
int aiectr_slow_groups_end(struct aiectr_slow_groups *self);
/* Feeds those last readings, after the verdict's last. */
int aiectr_slow_groups_finish(struct aiectr_slow_groups *self,
			      const struct aiectr_commands *commands);

#endif /* AIECTR_COLLECT_SLOW_GROUPS_H */
