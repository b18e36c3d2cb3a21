/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_BREAKDOWN_H
#define AIECTR_DIAGNOSE_BREAKDOWN_H

#include "profile/diagnosis.h"

struct aiectr_report;
struct aiectr_tile_result;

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
