// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Gets readings whose counters are all from nearly the same moment. */

#include <stdlib.h>

#include "plan/counters.h"
#include "collect/reader.h"

#define SURVEY_NS     (10 * NSEC_PER_MSEC)
#define READ_ATTEMPTS 3

int aiectr_reader_open(struct aiectr_reader *reader, const struct aiectr_session_set *session_set,
		       struct aiectr_measurement *measurement)
{
	const struct aiectr_report *report = measurement->report;
	size_t own = report->tile_count * AIECTR_METRIC_COUNTERS, most = 0;

	*reader = (struct aiectr_reader){ .measurement = measurement };
	while (!session_set->sessions[reader->group])
		reader->group++;
	reader->session = session_set->sessions[reader->group];
	/* Only a verdict needs to know of idle gaps. */
	reader->period_ns = aiectr_even_part_ns(report->interval_ns,
						report->metric ? AIECTR_READING_NS : SURVEY_NS);

	for (unsigned int group = 0; group < session_set->layout->group_count; group++) {
		if (session_set->layout->groups[group].counter_count > most)
			most = session_set->layout->groups[group].counter_count;
	}
	reader->whole.values = aiectr_calloc(most, sizeof(*reader->whole.values));
	reader->reading.values = aiectr_calloc(own, sizeof(*reader->reading.values));
	return reader->whole.values && reader->reading.values ? 0 : -1;
}

void aiectr_reader_close(struct aiectr_reader *reader)
{
	free(reader->whole.values);
	free(reader->reading.values);
}

static void pick_verdicts(struct aiectr_reader *reader)
{
	const struct aiectr_layout *layout = reader->measurement->report->layout;

	aiectr_counters_pick(layout, layout->metric, &reader->whole, &reader->reading);
}

int aiectr_reader_take_once(struct aiectr_reader *reader, bool sparse)
{
	reader->whole.sparse = sparse;
	if (aiectr_session_read(reader->session, &reader->whole))
		return -1;
	pick_verdicts(reader);
	return 0;
}

/* The time that a sweep should take changes as columns get their clock and tiles start to run. */
static bool note_sweep(struct aiectr_reader *reader)
{
	const struct aiectr_ioc_value *values = reader->reading.values;
	const struct aiectr_report *report = reader->measurement->report;
	size_t swept = !report->metric && aiectr_reader_any(reader, AIECTR_STATE_ARMED);

	for (size_t i = 0; i < report->tile_count; i++, values += AIECTR_METRIC_COUNTERS)
		swept += values->state == AIECTR_STATE_ARMED &&
			 (!reader->whole.sparse || values[AIECTR_WHOLE].total);
	return aiectr_pace_note_sweep(&reader->measurement->pace, swept,
				      reader->whole.end_ns - reader->whole.begin_ns);
}

int aiectr_reader_take(struct aiectr_reader *reader)
{
	const struct aiectr_reading *reading = &reader->reading;
	struct aiectr_pace *pace = &reader->measurement->pace;

	if (reader->sparse && reading->end_ns >= reader->survey_due_ns) {
		if (aiectr_reader_take_once(reader, false))
			return -1;
		reader->survey_due_ns = reading->end_ns + SURVEY_NS;
	}

	/* A sweep that was held up halfway has its counters from different moments: read again. */
	for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
		u64 fastest_ns = pace->fastest_sweep_ns, sweep_ns;

		if (aiectr_reader_take_once(reader, reader->sparse))
			return -1;
		sweep_ns = reading->end_ns - reading->begin_ns;
		if (note_sweep(reader)) {
			/* A sweep that armed the tiles did not read them, and says nothing of that. */
			if (attempt + 1 < READ_ATTEMPTS)
				pace->fastest_sweep_ns = U64_MAX;
		} else if (sweep_ns >= fastest_ns &&
			   sweep_ns <= 2 * fastest_ns + AIECTR_READING_NS / 10) {
			break;
		}
	}

	if (pace->swept_tiles > 1 && aiectr_pace_least_period_ns(pace) > AIECTR_READING_NS)
		reader->sparse = true;
	return 0;
}

bool aiectr_reader_take_streamed(struct aiectr_reader *reader)
{
	u64 last_ns = reader->reading.begin_ns;

	/* The ring was started before the run's first reading was taken. */
	do {
		if (!aiectr_session_next(reader->session, &reader->whole))
			return false;
	} while (reader->whole.begin_ns <= last_ns);
	pick_verdicts(reader);
	/* The module's surveys are slower than its other sweeps, and no measure of them. */
	reader->sparse |= reader->whole.sparse;
	if (reader->sparse == reader->whole.sparse)
		note_sweep(reader);
	return true;
}

bool aiectr_reader_any(const struct aiectr_reader *reader, enum aiectr_ioc_state state)
{
	for (u32 i = 0; i < reader->session->counter_count; i++) {
		if (reader->whole.values[i].state == state)
			return true;
	}
	return false;
}

bool aiectr_reader_moved(const struct aiectr_reader *reader)
{
	for (u32 i = 0; i < reader->session->counter_count; i++) {
		if (reader->whole.values[i].total)
			return true;
	}
	return false;
}
