/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_READER_H
#define AIECTR_COLLECT_READER_H

#include "plan/session_set.h"
#include "aggregate/measurement.h"

/**
 * struct aiectr_reader - takes the readings that set a run's pace
 * @session: the verdict's session; in a run without a verdict, the first that exists
 * @group: the number of that session's group
 * @measurement: is told how long a sweep should take
 * @period_ns: how often to read, where the bus allows
 * @whole: the latest reading
 * @reading: from @whole, the verdict's two counters in each of the report's tiles
 * @sparse: reading every tile is too slow, so tiles that have not run are read only in a survey
 * @survey_due_ns: when the next survey, a reading of all tiles, is due
 */
struct aiectr_reader {
	struct aiectr_session *session;
	unsigned int group;
	struct aiectr_measurement *measurement;
	u64 period_ns;
	struct aiectr_reading whole;
	struct aiectr_reading reading;
	bool sparse;
	u64 survey_due_ns;
};

/* The longest part of @ns that is at most @most_ns, and of which a whole number make it up. */
static inline u64 aiectr_even_part_ns(u64 ns, u64 most_ns)
{
	u64 parts = (ns + most_ns - 1) / most_ns;

	return (ns + parts - 1) / parts;
}

/* Makes @reading one that was taken at @ns, before anything was counted. */
static inline void aiectr_reading_rewind(struct aiectr_reading *reading, size_t count, u64 ns)
{
	for (size_t i = 0; i < count; i++)
		reading->values[i].total = 0;
	reading->end_ns = ns + (reading->end_ns - reading->begin_ns);
	reading->begin_ns = ns;
}

/* Close @reader also if this fails. */
int aiectr_reader_open(struct aiectr_reader *reader, const struct aiectr_session_set *session_set,
		       struct aiectr_measurement *measurement);
void aiectr_reader_close(struct aiectr_reader *reader);
int aiectr_reader_take(struct aiectr_reader *reader);
int aiectr_reader_take_once(struct aiectr_reader *reader, bool sparse);
/* Takes the next reading out of the session's ring. False if there is none. */
bool aiectr_reader_take_streamed(struct aiectr_reader *reader);
/* Whether the latest reading found any counter in @state, or any that has moved. */
bool aiectr_reader_any(const struct aiectr_reader *reader, enum aiectr_ioc_state state);
bool aiectr_reader_moved(const struct aiectr_reader *reader);

#endif
