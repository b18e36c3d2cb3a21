// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An excerpt is analysed as a run of its own, which begins at the first reading within it. */

#include <stdlib.h>

#include "recording/excerpt.h"

static size_t value_count(const struct aiectr_report *report)
{
	return report->tile_count * AIECTR_METRIC_COUNTERS;
}

int aiectr_excerpt_init(struct aiectr_excerpt *excerpt, struct aiectr_report *report)
{
	const struct aiectr_sample nothing = { AIECTR_SAMPLE_BEGIN, .reading = &excerpt->rebased };

	excerpt->base = aiectr_calloc(value_count(report), sizeof(*excerpt->base));
	excerpt->rebased.values = aiectr_calloc(value_count(report), sizeof(*excerpt->base));
	if (!excerpt->base || !excerpt->rebased.values)
		return -1;
	/* A recording may end before its first sample, and must give a report all the same. */
	return aiectr_report_take(report, &nothing);
}

void aiectr_excerpt_free(struct aiectr_excerpt *excerpt)
{
	free(excerpt->base);
	free(excerpt->rebased.values);
}

static int pass_rebased(struct aiectr_excerpt *excerpt, struct aiectr_report *report,
			struct aiectr_sample sample)
{
	struct aiectr_ioc_value *values = excerpt->rebased.values;

	for (size_t i = 0; i < value_count(report); i++) {
		const struct aiectr_ioc_value *base = &excerpt->base[i];

		values[i] = sample.reading->values[i];
		values[i].total -= base->total < values[i].total ? base->total : values[i].total;
		values[i].lost_intervals -= base->lost_intervals;
	}
	excerpt->rebased = *sample.reading;
	excerpt->rebased.values = values;
	sample.reading = &excerpt->rebased;
	return aiectr_report_take(report, &sample);
}

static int enter(struct aiectr_excerpt *excerpt, struct aiectr_report *report,
		 const struct aiectr_reading *reading)
{
	excerpt->phase = AIECTR_WITHIN_EXCERPT;
	memset(excerpt->marked, 0, sizeof(excerpt->marked));
	memcpy(excerpt->base, reading->values, value_count(report) * sizeof(*excerpt->base));
	report->origin.from_ns = reading->begin_ns - excerpt->origin_ns;
	if (pass_rebased(excerpt, report,
			 (struct aiectr_sample){ AIECTR_SAMPLE_BEGIN, .reading = reading }))
		return -1;
	return aiectr_report_take(report, &(struct aiectr_sample){ .kind = AIECTR_SAMPLE_CLEAR });
}

/* A run's time begins anew for as long as it waits, and once more after its warm-up. */
static int begin(struct aiectr_excerpt *excerpt, struct aiectr_report *report,
		 const struct aiectr_sample *sample)
{
	excerpt->origin_ns = sample->reading->begin_ns;
	excerpt->latest_ns = excerpt->origin_ns;
	excerpt->phase = excerpt->from_ns ? AIECTR_BEFORE_EXCERPT : AIECTR_WITHIN_EXCERPT;
	return excerpt->from_ns ? 0 : aiectr_report_take(report, sample);
}

static int step(struct aiectr_excerpt *excerpt, struct aiectr_report *report,
		const struct aiectr_sample *sample)
{
	u64 ns = sample->reading->begin_ns - excerpt->origin_ns;

	if (excerpt->phase == AIECTR_NO_TIME_YET || sample->reading->begin_ns < excerpt->latest_ns)
		return aiectr_bad_input("its readings are out of order");
	excerpt->latest_ns = sample->reading->begin_ns;

	if (ns < excerpt->from_ns)
		return 0;
	if (excerpt->phase == AIECTR_BEFORE_EXCERPT)
		return enter(excerpt, report, sample->reading);
	if (ns > excerpt->to_ns) {
		excerpt->phase = AIECTR_AFTER_EXCERPT;
		return 0;
	}
	return excerpt->from_ns ? pass_rebased(excerpt, report, *sample) :
				  aiectr_report_take(report, sample);
}

int aiectr_excerpt_take(struct aiectr_excerpt *excerpt, struct aiectr_report *report,
			const struct aiectr_sample *sample)
{
	struct aiectr_sample first;

	if (sample->kind == AIECTR_SAMPLE_BEGIN)
		return begin(excerpt, report, sample);
	if (sample->kind == AIECTR_SAMPLE_STEP)
		return step(excerpt, report, sample);
	/* The rotation's first turn begins before time does. */
	if (excerpt->phase == AIECTR_AFTER_EXCERPT ||
	    (excerpt->from_ns && excerpt->phase != AIECTR_WITHIN_EXCERPT &&
	     sample->kind != AIECTR_SAMPLE_DROP_SHIMS))
		return 0;
	if (!aiectr_sample_is_crews(sample->kind) || excerpt->marked[sample->crew])
		return aiectr_report_take(report, sample);

	excerpt->marked[sample->crew] = true;
	first = *sample;
	first.kind = AIECTR_SAMPLE_MARK;
	return aiectr_report_take(report, &first);
}
