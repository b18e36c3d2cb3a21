/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_BREAKDOWN_H
#define AIECTR_DIAGNOSE_BREAKDOWN_H

#include "base/base.h"

struct aiectr_report;
struct aiectr_tile_result;

enum aiectr_time_part {
	AIECTR_TIME_VECTOR,
	AIECTR_TIME_CONFLICTS,
	AIECTR_TIME_COMPUTE,
	AIECTR_TIME_WRAPPER,
	AIECTR_TIME_LOCK,
	AIECTR_TIME_STREAM,
	AIECTR_TIME_CASCADE,
	AIECTR_TIME_REST,
	AIECTR_TIME_PARTS,
};

/**
 * struct aiectr_breakdown - where the busiest tile's working time goes
 * @parts: shares that add up to 1. One that is NAN is within the compute, or within the rest
 * @detailed: some stall, or the vector instructions, were counted
 * @memory_load: the run's; NAN where waiting stands in for it
 * @whole_load: the same, unless it may be too low; then NAN
 */
struct aiectr_breakdown {
	double parts[AIECTR_TIME_PARTS];
	bool detailed;
	double memory_load;
	double whole_load;
};

/* As JSON spells a part, and for people. */
const char *aiectr_time_part_id(enum aiectr_time_part part);
const char *aiectr_time_part_name(enum aiectr_time_part part);

void aiectr_breakdown_conclude(struct aiectr_report *report);
/* The share of the time that is no code, and no wait for a stream or the cascade. */
double aiectr_buffer_waiting(const struct aiectr_report *report);
/* What the transfers leave of that. */
double aiectr_unexplained_share(const struct aiectr_report *report);

/* A tile's compute cycles, with those of its lost intervals made up for. */
double aiectr_tile_work(const struct aiectr_tile_result *tile);
/* A core event's count over the tile's compute cycles, and at most 1; NAN if it was not counted. */
double aiectr_share_of_compute(const struct aiectr_report *report,
			       const struct aiectr_tile_result *tile, const char *event);

#endif /* AIECTR_DIAGNOSE_BREAKDOWN_H */
