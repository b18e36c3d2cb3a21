/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_IDLE_WAITS_H
#define AIECTR_AGGREGATE_IDLE_WAITS_H

#include "aggregate/counts.h"
#include "aggregate/idle/command_timing.h"

struct aiectr_report;

/**
 * struct aiectr_tile_waits - the two methods in one tile, over the same steps
 * @checked: the tile has the cross-check
 * @places: of its two counters in their group
 * @last: their values at the latest reading
 * @last_window: and that of the verdict's compute
 * @window_cycles: the compute by the PC window
 * @unstalled_cycles: the compute by the stall method
 * @unfollowed_cycles: of that, what was in the step that made us follow the waits closely
 * @skipped_cycles: the window's compute in the steps that were left out
 * @first_skew: in cycles, how far apart the two were read at the first that was not
 * @ratio_unstalled: the unstalled cycles, when skew last could not account for much of them
 * @ratio_cycles: the window cycles then; zero if it has always been able to
 */
struct aiectr_tile_waits {
	bool checked;
	u32 places[AIECTR_METRIC_COUNTERS];
	struct aiectr_ioc_value last[AIECTR_METRIC_COUNTERS];
	struct aiectr_ioc_value last_window;
	double window_cycles;
	double unstalled_cycles;
	double unfollowed_cycles;
	double skipped_cycles;
	double first_skew;
	double ratio_unstalled;
	double ratio_cycles;
};

/**
 * struct aiectr_waits_check - the cross-check of a PC window by the stall method
 * @tiles: as the report's; NULL if none has the check
 * @checked_tiles: how many have it
 * @reading: the latest, in the order of @tiles
 * @skew_ns: how far that was from the verdict's
 * @closely: the waits are to be read as often as the verdict's counters
 * @stall_report: the same run by the stall method, from when they were
 */
struct aiectr_waits_check {
	struct aiectr_tile_waits *tiles;
	size_t checked_tiles;
	struct aiectr_reading reading;
	u64 skew_ns;
	bool closely;
	struct aiectr_report *stall_report;
};

int aiectr_waits_init(struct aiectr_report *report);
void aiectr_waits_free(struct aiectr_waits_check *check);
/* Each takes a reading of the waits' group, after the report has had the verdict's. */
int aiectr_waits_begin(struct aiectr_report *report, const struct aiectr_reading *reading,
		       bool idle);
int aiectr_waits_add(struct aiectr_report *report, const struct aiectr_reading *reading,
		     const struct aiectr_commands *commands);
/* Gives a tile that has been summed up its stall share, and lets that prevail where it must. */
void aiectr_waits_conclude(struct aiectr_report *report, size_t index);

#endif /* AIECTR_AGGREGATE_IDLE_WAITS_H */
