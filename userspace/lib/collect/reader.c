// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>

#include "collect/pace.h"
#include "collect/reader.h"
#include "plan/counters.h"
#include "recording/recorder.h"

#define READ_ATTEMPTS 3
/* A reading is steady if it takes at most one part in this many longer than the one before. */
#define STEADY_DIVISOR 100
/* A ring beside the first takes one part in this many of the time at most. */
#define STREAM_DUTY_DIVISOR 64

#define for_each_group(group, reader)                            \
	for (struct aiectr_read_group *group = (reader)->groups; \
	     group < (reader)->groups + AIECTR_FIRST_TURN; group++)

static const struct aiectr_layout *layout_of(const struct aiectr_reader *reader)
{
	return reader->measurement->report->layout;
}

int aiectr_reader_open(struct aiectr_reader *reader, const struct aiectr_session_set *session_set,
		       struct aiectr_measurement *measurement)
{
	const struct aiectr_layout *layout = session_set->layout;
	size_t most = 0;

	*reader = (struct aiectr_reader){ .measurement = measurement };
	for (unsigned int number = 0; number < layout->group_count; number++) {
		if (layout->groups[number].counter_count > most)
			most = layout->groups[number].counter_count;
	}
	for (unsigned int number = 0; number < AIECTR_FIRST_TURN + !reader->first; number++) {
		struct aiectr_read_group *group = &reader->groups[number];

		group->session = session_set->sessions[number];
		if (!group->session)
			continue;
		if (!reader->first)
			reader->first = group;
		group->reading.values = aiectr_calloc(most, sizeof(*group->reading.values));
		if (!group->reading.values)
			return -1;
	}
	reader->pairs.values = aiectr_calloc(layout->core_count * AIECTR_METRIC_COUNTERS,
					     sizeof(*reader->pairs.values));
	return reader->pairs.values ? 0 : -1;
}

void aiectr_reader_close(struct aiectr_reader *reader)
{
	for (size_t i = 0; i < ARRAY_SIZE(reader->groups); i++)
		free(reader->groups[i].reading.values);
	free(reader->pairs.values);
}

static void pick_pairs(struct aiectr_reader *reader)
{
	aiectr_counters_pick(layout_of(reader), &reader->first->reading, &reader->pairs);
}

static int read_group(struct aiectr_read_group *group, bool sparse)
{
	group->reading.sparse = sparse;
	return group->session ? aiectr_session_read(group->session, &group->reading) : 0;
}

static u64 status_of(const struct aiectr_read_group *group)
{
	u64 status = 0;

	for (u32 i = 0; group->session && i < group->session->counter_count; i++)
		status += ((u64)group->reading.values[i].lost_intervals << 32) +
			  (group->reading.values[i].state == AIECTR_STATE_ARMED);
	return status;
}

/* The groups that tell the working time are read next to each other. Gives how long they took. */
static int sweep(struct aiectr_reader *reader, bool sparse, u64 *ns)
{
	const size_t order[] = { reader->first - reader->groups, AIECTR_GROUP_WAITS,
				 AIECTR_GROUP_SHIMS };
	u64 status = 0;

	reader->bus_ns = 0;
	for (size_t i = 0; i < ARRAY_SIZE(order); i++) {
		struct aiectr_read_group *group = &reader->groups[order[i]];

		/* A shim that was skipped would show its first task in a later step than the cores. */
		if (read_group(group, sparse && order[i] != AIECTR_GROUP_SHIMS))
			return -1;
		status += status_of(group);
		reader->bus_ns += group->reading.end_ns - group->reading.begin_ns;
		if (group->session)
			*ns = group->reading.end_ns - reader->first->reading.begin_ns;
	}
	reader->is_disrupted = status != reader->status && layout_of(reader)->metric;
	reader->status = status;
	return 0;
}

int aiectr_reader_take(struct aiectr_reader *reader, enum aiectr_reading_kind kind)
{
	struct aiectr_read_group *sets = &reader->groups[AIECTR_GROUP_FIXED];
	u64 max_ns = kind == AIECTR_STEADY_READING ? 0 : 2 * reader->sweep_ns + AIECTR_HELD_UP_NS;
	bool disrupted = false;
	u64 ns = 0;

	/*
	 * All groups must show the same moment. They do not if the reading armed tiles, which is
	 * slow, or if this thread lost its CPU halfway.
	 */
	for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
		if (sweep(reader, kind == AIECTR_SPARSE_READING, &ns))
			return -1;
		disrupted |= reader->is_disrupted;
		if (!reader->is_disrupted && ns <= max_ns)
			break;
		if (kind == AIECTR_STEADY_READING || reader->is_disrupted)
			max_ns = ns + ns / STEADY_DIVISOR;
	}
	if (kind != AIECTR_SPARSE_READING)
		reader->sweep_ns = ns;
	reader->is_disrupted = disrupted;
	pick_pairs(reader);

	for_each_group(group, reader)
		group->is_fresh = group->session && (kind >= AIECTR_FULL_READING ||
						     group > &reader->groups[AIECTR_GROUP_FIXED]);
	return sets->is_fresh && sets != reader->first ? read_group(sets, false) : 0;
}

/* Stopping takes a last reading of its own. It is slow, so the other groups are read before it. */
int aiectr_reader_take_last(struct aiectr_reader *reader)
{
	for_each_group(group, reader)
	{
		group->is_fresh = group->session;
		if (group != reader->first && read_group(group, false))
			return -1;
	}
	if (aiectr_session_stop(reader->first->session) || read_group(reader->first, false))
		return -1;
	pick_pairs(reader);
	return 0;
}

bool aiectr_reader_stream(struct aiectr_reader *reader, u64 interval_ns, u32 batch)
{
	const struct aiectr_report *report = reader->measurement->report;
	struct aiectr_stream stream = { interval_ns, batch, .sparse = report->metric };

	if (aiectr_session_stream(reader->first->session, &stream))
		return false;
	for_each_group(group, reader)
	{
		bool is_sets = group == &reader->groups[AIECTR_GROUP_FIXED];
		u64 wanted_ns = is_sets ? aiectr_report_counts_interval_ns(report) :
					  AIECTR_QUICK_NS;

		if (!group->session || group == reader->first || read_group(group, false))
			continue;
		stream = (struct aiectr_stream){ .interval_ns = STREAM_DUTY_DIVISOR *
								(group->reading.end_ns -
								 group->reading.begin_ns) };
		if (stream.interval_ns < wanted_ns)
			stream.interval_ns = wanted_ns;
		group->streams = !aiectr_session_stream(group->session, &stream);
	}
	return true;
}

bool aiectr_reader_take_streamed(struct aiectr_reader *reader)
{
	const struct aiectr_report *report = reader->measurement->report;
	u64 last_ns = reader->pairs.begin_ns, period_ns = aiectr_report_counts_interval_ns(report);
	struct aiectr_reading reading = reader->first->reading;

	/* The ring was started before the run's first reading was taken. */
	do {
		if (!aiectr_session_next(reader->first->session, &reading))
			return false;
	} while (reading.begin_ns <= last_ns);
	reader->first->reading = reading;
	reader->first->is_fresh = (reading.begin_ns - report->begin_ns) / period_ns !=
				  (last_ns - report->begin_ns) / period_ns;
	pick_pairs(reader);
	return true;
}

void aiectr_reader_rewind(struct aiectr_reader *reader)
{
	for_each_group(group, reader)
	{
		if (group->session)
			aiectr_reading_rewind(&group->reading, group->session->counter_count,
					      reader->pairs.begin_ns);
	}
	pick_pairs(reader);
}

static void feed_group(struct aiectr_reader *reader, struct aiectr_read_group *group,
		       enum aiectr_sample_kind kind)
{
	aiectr_feed(reader->measurement, &(struct aiectr_sample){ kind, group - reader->groups,
								  .reading = &group->reading });
	group->is_fresh = false;
}

void aiectr_reader_feed_begin(struct aiectr_reader *reader, bool idle)
{
	aiectr_feed(reader->measurement,
		    &(struct aiectr_sample){ AIECTR_SAMPLE_BEGIN, .reading = &reader->pairs,
					     .idle = idle });
	aiectr_feed(reader->measurement, &(struct aiectr_sample){ .kind = AIECTR_SAMPLE_CLEAR });
	for_each_group(group, reader)
	{
		if (group->session)
			feed_group(reader, group, AIECTR_SAMPLE_MARK);
	}
}

void aiectr_reader_feed_step(struct aiectr_reader *reader, const struct aiectr_commands *commands)
{
	aiectr_feed(reader->measurement,
		    &(struct aiectr_sample){ AIECTR_SAMPLE_STEP, .reading = &reader->pairs,
					     .commands = commands });
	for_each_group(group, reader)
	{
		if (group->is_fresh) {
			feed_group(reader, group, AIECTR_SAMPLE_COUNT);
			continue;
		}
		while (group->streams &&
		       aiectr_session_next_ns(group->session) <= reader->pairs.begin_ns &&
		       aiectr_session_next(group->session, &group->reading))
			feed_group(reader, group, AIECTR_SAMPLE_COUNT);
	}
	aiectr_run_log_end_step(reader->measurement->log);
}

bool aiectr_reader_any(const struct aiectr_reader *reader, enum aiectr_ioc_state state)
{
	for (u32 i = 0; i < reader->first->session->counter_count; i++) {
		if (reader->first->reading.values[i].state == state)
			return true;
	}
	return false;
}

bool aiectr_reader_moved(const struct aiectr_reader *reader)
{
	for (u32 i = 0; i < reader->first->session->counter_count; i++) {
		if (reader->first->reading.values[i].total)
			return true;
	}
	return false;
}
