/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What happened when, in one form for every source. This header has types only. */
#ifndef AIECTR_PROFILE_CHRONOLOGY_H
#define AIECTR_PROFILE_CHRONOLOGY_H

#include "profile/scope.h"

/**
 * struct aiectr_period - a stretch of the busiest tile's time that has one verdict
 * @begin: on the chronology's axis
 * @end: on the same axis
 * @label: the name of the verdict, "idle" or "lost"
 * @compute_share: NAN without a verdict
 * @memory_load: NAN without a verdict
 */
struct aiectr_period {
	double begin;
	double end;
	const char *label;
	double compute_share;
	double memory_load;
};

/**
 * struct aiectr_bar - one call of a region, or a layer in the mean run
 * @begin: on the chronology's axis; negative if the call began before the report's time
 * @end: on the same axis
 * @scope: the region, copy site or layer
 * @track: an index into the chronology's tracks
 */
struct aiectr_bar {
	double begin;
	double end;
	const struct aiectr_scope *scope;
	size_t track;
};

/**
 * struct aiectr_chronology - the verdicts and the scopes along one axis of time
 * @length: of the axis, which begins at zero; not above zero if there is no axis
 * @in_cycles: no clock rate is known, so the axis counts cycles and not nanoseconds
 * @caption: whose time this is, such as "of tile 0_0"
 * @periods: in the order of time
 * @period_count: how many periods there are
 * @tracks: a row for each region, the longest first; or for each controller that has layers
 * @track_count: how many tracks there are
 * @bars: calls in the order of their ends; or layers, the costliest first
 * @bar_count: how many bars there are
 * @kept_calls: how many calls were kept, if the later ones have no bars; otherwise zero
 */
struct aiectr_chronology {
	double length;
	bool in_cycles;
	char caption[128];
	struct aiectr_period *periods;
	size_t period_count;
	struct aiectr_track_name {
		char text[256];
	} * tracks;
	size_t track_count;
	struct aiectr_bar *bars;
	size_t bar_count;
	size_t kept_calls;
};

#endif /* AIECTR_PROFILE_CHRONOLOGY_H */
