/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* How fast the counters can be read. A sweep is one reading of all the counters of a group. */
#ifndef AIECTR_AGGREGATE_PACE_H
#define AIECTR_AGGREGATE_PACE_H

#include "base/base.h"

/* How often the verdict's counters must be read to find idle gaps and the edges of the work. */
#define AIECTR_READING_NS (200 * NSEC_PER_USEC)
/* Sweeping takes no more than one part in this many of a CPU. */
#define AIECTR_SWEEP_DUTY_DIVISOR 4

/**
 * struct aiectr_pace - what a run has learnt of the bus's speed; a recording keeps each change
 * @swept_tiles: how many tiles a sweep of the verdict's group now reads; at least one
 * @sweeps_nothing: no tile has a clock, so that @swept_tiles is one only to divide by
 * @fastest_sweep_ns: the least time that a sweep has taken for those tiles
 * @companion_sweep_ns: the same for the waits, while they are read with each such sweep
 * @shares_time: other sessions need some of the time that reading may take
 * @waits_closely: the waits are read as often as the verdict's counters
 */
struct aiectr_pace {
	size_t swept_tiles;
	bool sweeps_nothing;
	u64 fastest_sweep_ns;
	u64 companion_sweep_ns;
	bool shares_time;
	bool waits_closely;
};

/* Returns the shortest period between readings. Other sessions get a fifth of the reading time. */
static inline u64 aiectr_pace_least_period_ns(const struct aiectr_pace *pace)
{
	return (AIECTR_SWEEP_DUTY_DIVISOR + pace->shares_time) *
	       (pace->fastest_sweep_ns + pace->companion_sweep_ns);
}

/* Returns whether the sweep read another number of tiles than the one before. */
static inline bool aiectr_pace_note_sweep(struct aiectr_pace *pace, size_t tiles, u64 sweep_ns)
{
	bool changed = !tiles != pace->sweeps_nothing || (tiles && tiles != pace->swept_tiles);

	pace->sweeps_nothing = !tiles;
	pace->swept_tiles = tiles ? tiles : 1;
	if (changed || sweep_ns < pace->fastest_sweep_ns)
		pace->fastest_sweep_ns = sweep_ns;
	return changed;
}

#endif /* AIECTR_AGGREGATE_PACE_H */
