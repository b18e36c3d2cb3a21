/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a source tells the analysis, whether that is a live run or a recording. */
#ifndef AIECTR_AGGREGATE_SAMPLE_H
#define AIECTR_AGGREGATE_SAMPLE_H

#include "profile/report.h"

/* Recordings hold these numbers. */
enum aiectr_sample_kind {
	/* Time begins at this reading of the verdict's counters, and all before it is forgotten. */
	AIECTR_SAMPLE_BEGIN = 16,
	AIECTR_SAMPLE_STEP = 17,
	/* A group's sums go on from this reading. */
	AIECTR_SAMPLE_MARK = 18,
	AIECTR_SAMPLE_COUNT = 19,
	/* These have no reading. All groups' sums are forgotten, and each is about to be marked. */
	AIECTR_SAMPLE_CLEAR = 20,
	AIECTR_SAMPLE_DROP_SHIMS = 21,
	AIECTR_SAMPLE_POWER = 22,
};

/**
 * struct aiectr_sample - one piece of news
 * @kind: which
 * @group: whose reading a mark or a count is
 * @reading: the verdict's has the two counters of each of the report's tiles
 * @commands: what is known of them since the last step; NULL in a run that knows nothing
 * @idle: at a beginning or a mark: nothing has computed so far
 * @ns: when the power was taken
 * @microwatts: its mean since the last, or AIECTR_NO_POWER
 */
struct aiectr_sample {
	enum aiectr_sample_kind kind;
	unsigned int group;
	const struct aiectr_reading *reading;
	const struct aiectr_commands *commands;
	bool idle;
	u64 ns;
	u64 microwatts;
};

static inline bool aiectr_sample_has_group(enum aiectr_sample_kind kind)
{
	return kind == AIECTR_SAMPLE_MARK || kind == AIECTR_SAMPLE_COUNT;
}

/* It fails only for lack of memory, with a reading of the waits. */
int aiectr_report_take(struct aiectr_report *report, const struct aiectr_sample *sample);

#endif /* AIECTR_AGGREGATE_SAMPLE_H */
