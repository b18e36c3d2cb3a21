/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Reads the groups that are counted all the time, and feeds them to the measurement. */
#ifndef AIECTR_COLLECT_READER_H
#define AIECTR_COLLECT_READER_H

#include "aggregate/measurement.h"
#include "plan/session_set.h"

/* A group that is counted all the time. It has no @session if it is empty. */
struct aiectr_read_group {
	struct aiectr_session *session;
	struct aiectr_reading reading;
	bool streams;
	/* It has been read, and not yet fed. */
	bool is_fresh;
};

/**
 * struct aiectr_reader - the sessions of a run, and their latest readings
 * @measurement: gets the readings
 * @groups: by their numbers; the last is the turns', if nothing else is counted
 * @first: the group whose readings are the steps: the verdict's, or else the first that exists
 * @pairs: from that, the verdict's two counters of each judged core
 * @status: changes whenever a tile is armed or loses an interval
 * @is_disrupted: it changed with the latest reading
 * @bus_ns: how long that reading spent on the registers that tell the working time
 * @sweep_ns: how long the latest reading of all of those took, from start to end
 */
struct aiectr_reader {
	struct aiectr_measurement *measurement;
	struct aiectr_read_group groups[AIECTR_FIRST_TURN + 1];
	struct aiectr_read_group *first;
	struct aiectr_reading pairs;
	u64 status;
	bool is_disrupted;
	u64 bus_ns;
	u64 sweep_ns;
};

enum aiectr_reading_kind {
	/* Only the groups that tell the working time, and of the cores only those that have counted. */
	AIECTR_SPARSE_READING,
	AIECTR_QUICK_READING,
	AIECTR_FULL_READING,
	/* A full one at which time may begin or end, and so one that was not held up halfway. */
	AIECTR_STEADY_READING,
};

/* Close @reader also if this fails. */
int aiectr_reader_open(struct aiectr_reader *reader, const struct aiectr_session_set *session_set,
		       struct aiectr_measurement *measurement);
void aiectr_reader_close(struct aiectr_reader *reader);
int aiectr_reader_take(struct aiectr_reader *reader, enum aiectr_reading_kind kind);
/* Reads all groups, and stops the first, so that the report and sysfs end on the same totals. */
int aiectr_reader_take_last(struct aiectr_reader *reader);
/* Has the module take the readings into rings, the first group's every @interval_ns. */
bool aiectr_reader_stream(struct aiectr_reader *reader, u64 interval_ns, u32 batch);
/* Takes the next reading out of the first group's ring. False if there is none. */
bool aiectr_reader_take_streamed(struct aiectr_reader *reader);
/* Makes the latest readings ones that were taken before anything was counted. */
void aiectr_reader_rewind(struct aiectr_reader *reader);
/* Begins time at the latest readings. @idle says that nothing has computed so far. */
void aiectr_reader_feed_begin(struct aiectr_reader *reader, bool idle);
/* Feeds the latest readings as a step. @commands may be NULL. */
void aiectr_reader_feed_step(struct aiectr_reader *reader, const struct aiectr_commands *commands);
/* Whether the first group's latest reading found any counter in @state, or any that has moved. */
bool aiectr_reader_any(const struct aiectr_reader *reader, enum aiectr_ioc_state state);
bool aiectr_reader_moved(const struct aiectr_reader *reader);

static inline void aiectr_reading_rewind(struct aiectr_reading *reading, size_t count, u64 ns)
{
	for (size_t i = 0; i < count; i++)
		reading->values[i].total = 0;
	reading->end_ns = ns + (reading->end_ns - reading->begin_ns);
	reading->begin_ns = ns;
}

#endif /* AIECTR_COLLECT_READER_H */
