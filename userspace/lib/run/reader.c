// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Gets readings whose counters are all from nearly the same moment. */

#include "run/reader.h"

#define SURVEY_NS     (10 * NSEC_PER_MSEC)
#define READ_ATTEMPTS 3

static u32 counter_count(const struct aiectr_reader *reader)
{
	return reader->report->tile_count * AIECTR_METRIC_COUNTERS;
}

int aiectr_reader_open(struct aiectr_reader *reader, struct aiectr_session *session,
		       struct aiectr_report *report)
{
	*reader = (struct aiectr_reader){ session, report, .swept_tiles = SIZE_MAX };
	reader->reading.values = aiectr_calloc(counter_count(reader),
					       sizeof(*reader->reading.values));
	return reader->reading.values ? 0 : -1;
}

void aiectr_reader_close(struct aiectr_reader *reader)
{
	free(reader->reading.values);
}

int aiectr_reader_take_once(struct aiectr_reader *reader, bool sparse)
{
	reader->reading.sparse = sparse;
	return aiectr_session_read(reader->session, &reader->reading);
}

/* The time that a sweep should take changes as columns get their clock and tiles start to run. */
static bool swept_other_tiles(struct aiectr_reader *reader)
{
	const struct aiectr_ioc_value *values = reader->reading.values;
	size_t swept = 0;

	for (u32 i = 0; i < counter_count(reader); i += AIECTR_METRIC_COUNTERS)
		swept += values[i].state == AIECTR_STATE_ARMED &&
			 (!reader->sparse || values[i + AIECTR_WHOLE].total);
	if (swept == reader->swept_tiles)
		return false;
	reader->swept_tiles = swept;
	reader->report->swept_tiles = swept ? swept : 1;
	return true;
}

int aiectr_reader_take(struct aiectr_reader *reader)
{
	const struct aiectr_reading *reading = &reader->reading;
	struct aiectr_report *report = reader->report;

	if (reader->sparse && reading->end_ns >= reader->survey_due_ns) {
		if (aiectr_reader_take_once(reader, false))
			return -1;
		reader->survey_due_ns = reading->end_ns + SURVEY_NS;
	}

	/* A sweep that was held up halfway has its counters from different moments: read again. */
	for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
		u64 sweep_ns;

		if (aiectr_reader_take_once(reader, reader->sparse))
			return -1;
		sweep_ns = reading->end_ns - reading->begin_ns;
		if (swept_other_tiles(reader)) {
			/* A sweep that armed the tiles did not read them, and says nothing of that. */
			report->fastest_sweep_ns = attempt + 1 < READ_ATTEMPTS ? U64_MAX : sweep_ns;
		} else if (sweep_ns < report->fastest_sweep_ns) {
			report->fastest_sweep_ns = sweep_ns;
		} else if (sweep_ns <= 2 * report->fastest_sweep_ns + AIECTR_READING_NS / 10) {
			break;
		}
	}

	if (report->swept_tiles > 1 && aiectr_report_least_period_ns(report) > AIECTR_READING_NS)
		reader->sparse = true;
	return 0;
}

bool aiectr_reader_any(const struct aiectr_reader *reader, enum aiectr_ioc_state state)
{
	for (u32 i = 0; i < counter_count(reader); i++) {
		if (reader->reading.values[i].state == state)
			return true;
	}
	return false;
}
