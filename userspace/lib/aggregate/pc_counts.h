/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Counts the samples of the cores by tile, PC and state. */
#ifndef AIECTR_AGGREGATE_PC_COUNTS_H
#define AIECTR_AGGREGATE_PC_COUNTS_H

#include "aggregate/groups.h"
#include "aggregate/sample.h"
#include "base/set.h"

/* @quiet is how many of @samples fell into a step in which no core computed. */
struct aiectr_pc_count {
	struct aiectr_pc_sample key;
	u64 samples;
	u64 quiet;
};

/**
 * struct aiectr_pc_counts - the samples so far. It starts zeroed
 * @set: of struct aiectr_pc_count
 * @held: the samples whose step has not been judged yet
 * @held_count: the length of @held
 * @held_room: how many it has room for
 * @stepped: how many of those came before the latest step
 * @losses: the lost and the excluded steps up to that one
 * @calls: how many calls took the samples
 * @taken: how many samples they took
 */
struct aiectr_pc_counts {
	struct aiectr_set set;
	struct aiectr_pc_sample *held;
	size_t held_count;
	size_t held_room;
	size_t stepped;
	u64 losses;
	u64 calls;
	u64 taken;
};

int aiectr_pc_counts_copy(struct aiectr_pc_counts *counts, const struct aiectr_pc_counts *from);
/* Leaves @counts empty. */
void aiectr_pc_counts_free(struct aiectr_pc_counts *counts);
/* Takes any sample, after the run's log has. */
void aiectr_pc_counts_take(struct aiectr_pc_counts *counts, const struct aiectr_sample *sample,
			   const struct aiectr_progress *progress);
/* Counts the samples of the latest step, once @progress tells whether that had compute. */
void aiectr_pc_counts_end_step(struct aiectr_pc_counts *counts,
			       const struct aiectr_progress *progress);

#endif /* AIECTR_AGGREGATE_PC_COUNTS_H */
