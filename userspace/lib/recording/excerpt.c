// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * An excerpt is the part of a recording between --from and --to, and is analysed as a run of its
 * own. Sets are read less often than the verdict's counters, but their figures divide by those. So
 * an excerpt begins and ends only at a step at which the sets were read too.
 */

#include <stdlib.h>

#include "recording/excerpt.h"

/*
 * The last step before --from is not known in advance. So from this long before --from, the excerpt
 * restarts at every step at which it could begin.
 */
#define LEAD_TIME_NS (100 * NSEC_PER_MSEC)

static size_t value_count(const struct aiectr_excerpt *excerpt)
{
	return excerpt->measurement->report->tile_count * AIECTR_METRIC_COUNTERS;
}

int aiectr_excerpt_init(struct aiectr_excerpt *excerpt, struct aiectr_measurement *measurement)
{
	const struct aiectr_sample empty = { .kind = AIECTR_SAMPLE_BEGIN,
					     .reading = &excerpt->rebased };

	excerpt->measurement = measurement;
	excerpt->base = aiectr_calloc(value_count(excerpt), sizeof(*excerpt->base));
	excerpt->rebased.values = aiectr_calloc(value_count(excerpt), sizeof(*excerpt->base));
	if (!excerpt->base || !excerpt->rebased.values)
		return -1;
	/* A recording may end before its first sample, and must give a report all the same. */
	aiectr_measurement_take(excerpt->measurement, &empty);
	return 0;
}

void aiectr_excerpt_free(struct aiectr_excerpt *excerpt)
{
	free(excerpt->base);
	free(excerpt->rebased.values);
}

static void rebase(struct aiectr_excerpt *excerpt, const struct aiectr_reading *reading)
{
	struct aiectr_ioc_value *values = excerpt->rebased.values;

	for (size_t i = 0; i < value_count(excerpt); i++) {
		const struct aiectr_ioc_value *base = &excerpt->base[i];

		values[i] = reading->values[i];
		values[i].total -= base->total < values[i].total ? base->total : values[i].total;
		values[i].lost_intervals -= base->lost_intervals;
	}
	excerpt->rebased = *reading;
	excerpt->rebased.values = values;
}

static void mark(struct aiectr_excerpt *excerpt, unsigned int group,
		 const struct aiectr_reading *reading)
{
	const struct aiectr_sample sample = { .kind = AIECTR_SAMPLE_MARK,
					      .group = group,
					      .reading = reading };

	excerpt->marked[group] = true;
	aiectr_measurement_take(excerpt->measurement, &sample);
}

/* Begins at the latest step, and at those readings of the groups that came with it. */
static void restart(struct aiectr_excerpt *excerpt)
{
	struct aiectr_ioc_value *values = excerpt->rebased.values;
	const struct aiectr_sample begin = { .kind = AIECTR_SAMPLE_BEGIN,
					     .reading = &excerpt->rebased };

	for (size_t i = 0; i < value_count(excerpt); i++) {
		excerpt->base[i].total += values[i].total;
		excerpt->base[i].lost_intervals += values[i].lost_intervals;
		values[i].total = 0;
		values[i].lost_intervals = 0;
	}
	excerpt->phase = AIECTR_WITHIN_EXCERPT;
	excerpt->measurement->report->origin.from_ns = excerpt->latest_ns - excerpt->origin_ns;
	aiectr_measurement_take(excerpt->measurement, &begin);
	aiectr_measurement_take(excerpt->measurement,
				&(struct aiectr_sample){ .kind = AIECTR_SAMPLE_CLEAR });

	memset(excerpt->marked, 0, sizeof(excerpt->marked));
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		if (excerpt->fresh[group])
			mark(excerpt, group, excerpt->fresh[group]);
	}
}

/* A run restarts its time repeatedly while it waits for work, and once more after its warm-up. */
static void begin(struct aiectr_excerpt *excerpt, const struct aiectr_sample *sample)
{
	excerpt->origin_ns = sample->reading->begin_ns;
	excerpt->latest_ns = excerpt->origin_ns;
	excerpt->phase = excerpt->from_ns > LEAD_TIME_NS ? AIECTR_BEFORE_EXCERPT :
							   AIECTR_WITHIN_EXCERPT;
	excerpt->measurement->report->origin.from_ns = 0;
	memset(excerpt->base, 0, value_count(excerpt) * sizeof(*excerpt->base));
	rebase(excerpt, sample->reading);
	aiectr_measurement_take(excerpt->measurement, sample);
}

/* Whether the sets, if there are any, were read with the latest step. */
static bool sets_were_read(const struct aiectr_excerpt *excerpt, const struct aiectr_layout *layout)
{
	if (layout->groups[AIECTR_GROUP_FIXED].counter_count)
		return excerpt->fresh[AIECTR_GROUP_FIXED];
	return !layout->selection_count || !layout->metric || excerpt->fresh[AIECTR_GROUP_VERDICT];
}

/* Decides whether the latest step begins or ends the excerpt. The next step is at @next_ns. */
static void update_phase(struct aiectr_excerpt *excerpt, u64 next_ns)
{
	u64 ns = excerpt->latest_ns - excerpt->origin_ns;

	if (excerpt->phase == AIECTR_BEFORE_EXCERPT) {
		if (next_ns > excerpt->from_ns - LEAD_TIME_NS)
			restart(excerpt);
	} else if (ns && sets_were_read(excerpt, excerpt->measurement->report->layout)) {
		if (ns >= excerpt->to_ns)
			excerpt->phase = AIECTR_AFTER_EXCERPT;
		if (ns <= excerpt->from_ns)
			restart(excerpt);
	}
}

static int step(struct aiectr_excerpt *excerpt, const struct aiectr_sample *sample)
{
	struct aiectr_sample rebased;

	if (excerpt->phase == AIECTR_NO_TIME_YET || sample->reading->begin_ns < excerpt->latest_ns)
		return aiectr_bad_input("its readings are out of order");
	update_phase(excerpt, sample->reading->begin_ns - excerpt->origin_ns);
	excerpt->latest_ns = sample->reading->begin_ns;
	memset(excerpt->fresh, 0, sizeof(excerpt->fresh));

	if (excerpt->from_ns && excerpt->phase != AIECTR_AFTER_EXCERPT) {
		rebase(excerpt, sample->reading);
		rebased = *sample;
		rebased.reading = &excerpt->rebased;
		sample = &rebased;
	}
	if (excerpt->phase == AIECTR_WITHIN_EXCERPT)
		aiectr_measurement_take(excerpt->measurement, sample);
	return 0;
}

int aiectr_excerpt_take(struct aiectr_excerpt *excerpt, const struct aiectr_sample *sample)
{
	bool has_group = aiectr_sample_has_group(sample->kind);

	if (sample->kind == AIECTR_SAMPLE_STEP)
		return step(excerpt, sample);
	if (sample->kind == AIECTR_SAMPLE_BEGIN) {
		begin(excerpt, sample);
		return 0;
	}

	if (has_group && sample->group < AIECTR_FIRST_TURN)
		excerpt->fresh[sample->group] = sample->reading;
	if (excerpt->phase == AIECTR_AFTER_EXCERPT || excerpt->phase == AIECTR_BEFORE_EXCERPT)
		return 0;
	if (has_group && !excerpt->marked[sample->group])
		mark(excerpt, sample->group, sample->reading);
	else
		aiectr_measurement_take(excerpt->measurement, sample);
	return 0;
}
