/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_IDLE_WAITS_H
#define AIECTR_AGGREGATE_IDLE_WAITS_H

#include "aggregate/idle/cores.h"

/**
 * struct aiectr_tile_waits - the two methods in one tile, over the same steps
 * @checked: the tile has the cross-check
 * @last: its waits and active cycles at the latest reading
 * @last_window: its window's counter at that time
 * @window_cycles: the compute by the PC window
 * @unstalled_cycles: the compute by the stall method
 * @unfollowed_cycles: the unstalled cycles in the step that made us follow the waits closely
 * @skipped_cycles: the window's compute in the steps that were left out
 * @first_skew: in cycles, how far apart the two were read at the first step that was used
 * @ratio_unstalled: the unstalled cycles, when skew last could not account for much of them
 * @ratio_cycles: the window cycles then; zero if it has always been able to
 */
struct aiectr_tile_waits {
	bool checked;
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
 * @report: gets the warnings
 * @window: the cores, as the PC window follows them
 * @pace: the run's, which is told when the waits must be read closely
 * @progress: of the verdict's readings
 * @tiles: in the order of the cores; NULL if none has the check
 * @reading: the latest waits and active cycles, in the order of @tiles
 * @skew_ns: how far that reading was from the verdict's
 * @stalls: the cores, as the stall method follows them; no items until the waits are read closely
 * @stalls_pace: how fast the waits are read
 * @stalls_progress: of the readings of the waits
 */
struct aiectr_waits_check {
	struct aiectr_report *report;
	struct aiectr_cores *window;
	struct aiectr_pace *pace;
	const struct aiectr_progress *progress;
	struct aiectr_tile_waits *tiles;
	struct aiectr_reading reading;
	u64 skew_ns;
	struct aiectr_cores stalls;
	struct aiectr_pace stalls_pace;
	struct aiectr_progress stalls_progress;
};

/* The caller sets the first four members of @check before, and frees it even on failure. */
int aiectr_waits_init(struct aiectr_waits_check *check);
/* Brings a @check that has just been initialised to the state of @from. */
int aiectr_waits_copy(struct aiectr_waits_check *check, const struct aiectr_waits_check *from);
void aiectr_waits_free(struct aiectr_waits_check *check);

/* These take a sample of the waits' group, which follows the verdict's sample of that time. */
int aiectr_waits_begin(struct aiectr_waits_check *check, const struct aiectr_sample *sample);
int aiectr_waits_add(struct aiectr_waits_check *check, const struct aiectr_sample *sample,
		     bool excluded);

/* Gives a core that has been summed up its stall share, and lets that prevail where it must. */
void aiectr_waits_conclude(struct aiectr_waits_check *check, size_t index);

#endif /* AIECTR_AGGREGATE_IDLE_WAITS_H */
