/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a source tells the analysis, whether that is a live run or a recording. */
#ifndef AIECTR_AGGREGATE_SAMPLE_H
#define AIECTR_AGGREGATE_SAMPLE_H

#include "device/device.h"

/* The power of a sensor that could not be read. */
#define AIECTR_NO_POWER U64_MAX
/* A driver without a reading may give all ones, as 2^32 - 1 microwatts or in a larger unit. */
#define AIECTR_MAX_MICROWATTS 4000000000ULL

/* Nine years. No real time is longer, and a few such can be added without overflow. */
#define AIECTR_MAX_NS (1ULL << 58)

/**
 * struct aiectr_commands - what is known of the application's commands during one step
 * @idle_ns: time with none in flight. Messages come late, so this corrects earlier steps too, and
 *	may be negative or longer than the step
 * @completions: how often the last one in flight ended
 * @unseen_ends: how often one may have ended long before we heard of it
 * @excluded: a command that is not to be measured was in flight
 */
struct aiectr_commands {
	int64_t idle_ns;
	u32 completions;
	u32 unseen_ends;
	bool excluded;
};

/* Recordings hold these numbers. */
enum aiectr_sample_kind {
	/* Time begins at this reading of the verdict's counters, and all before it is forgotten. */
	AIECTR_SAMPLE_BEGIN = 16,
	AIECTR_SAMPLE_STEP = 17,
	/* A group's sums go on from this reading. */
	AIECTR_SAMPLE_MARK = 18,
	AIECTR_SAMPLE_COUNT = 19,
	/* The rest have no reading. This one zeroes all groups' sums; each is marked next. */
	AIECTR_SAMPLE_CLEAR = 20,
	/* Only in version 1: the shims are no longer read. */
	AIECTR_SAMPLE_DROP_SHIMS = 21,
	AIECTR_SAMPLE_POWER = 22,
	AIECTR_SAMPLE_PCS = 23,
};

/* Where a core was at one moment. @state is an enum aiectr_core_state. */
struct aiectr_pc_sample {
	u16 column;
	u16 row;
	u16 state;
	u16 pc;
};

/**
 * struct aiectr_sample - one thing that a source tells a measurement
 * @kind: what the sample is
 * @group: whose reading a mark or a count is
 * @reading: the verdict's has the two counters of each of the report's tiles
 * @commands: what is known of them since the last step; NULL in a run that knows nothing
 * @idle: at a beginning or a mark: nothing has computed so far
 * @ns: when the power was taken
 * @microwatts: its mean since the last, or AIECTR_NO_POWER
 * @cores: the cores that one call has sampled
 * @core_count: the length of @cores
 */
struct aiectr_sample {
	enum aiectr_sample_kind kind;
	unsigned int group;
	const struct aiectr_reading *reading;
	const struct aiectr_commands *commands;
	bool idle;
	u64 ns;
	u64 microwatts;
	const struct aiectr_pc_sample *cores;
	size_t core_count;
};

static inline bool aiectr_sample_has_group(enum aiectr_sample_kind kind)
{
	return kind == AIECTR_SAMPLE_MARK || kind == AIECTR_SAMPLE_COUNT;
}

#endif /* AIECTR_AGGREGATE_SAMPLE_H */
