/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The regions and copy sites that an application has marked, in memory that does not grow. */
#ifndef AIECTR_PROFILE_REGIONS_H
#define AIECTR_PROFILE_REGIONS_H

#include "base/tiles.h"
#include "plan/metric.h"
#include "profile/history.h"
#include "profile/scope.h"

#define AIECTR_MAX_REGIONS	   512
#define AIECTR_REGION_NAME_SIZE	   128
#define AIECTR_MAX_REGION_COUNTERS 32
#define AIECTR_MAX_SLICES	   20000
#define AIECTR_PERCENTILES	   4

/* A histogram of times has this many bits of precision, so a bin spans at most 1/64 of its values. */
#define AIECTR_OCTAVE_BITS 6
#define AIECTR_OCTAVES	   (64 - AIECTR_OCTAVE_BITS + 1)

/* All zeros is an empty histogram. An octave's bins are allocated for its first value. */
struct aiectr_histogram {
	u64 *octaves[AIECTR_OCTAVES];
	u64 count;
	/* A value was dropped for lack of memory, so no percentile is known. */
	bool spoilt;
};

/* The groups of counters that are read together. A call has all counts of a group, or none. */
enum aiectr_call_part {
	AIECTR_CALL_VERDICT,
	AIECTR_CALL_WAITS,
	AIECTR_CALL_SHIMS,
	AIECTR_CALL_PARTS,
};

/**
 * struct aiectr_call_gains - one part of a call
 * @known: no count was lost during the call
 * @margin_ns: how much longer than the call it was from one reading to the other
 * @gains: by AIECTR_PART and AIECTR_WHOLE; for the shims, the busiest channel's and the sum of all
 */
struct aiectr_call_gains {
	bool known;
	u32 margin_ns;
	u64 gains[AIECTR_METRIC_COUNTERS];
};

/**
 * struct aiectr_call - one passage through a region or a copy site
 * @region: the number of its region or copy site
 * @after_warmup: it began after the warm-up was marked as done
 * @thread: the thread that began it, counted from 1
 * @begin_ns: on the readings' clock
 * @ns: how long it took
 * @frame: the frame number that the application gave
 * @bytes: the bytes that the application gave
 * @tile: the tile that computed longest
 * @channels: how many of the shims' channels were counted
 * @skew_ns: how far apart the two counters of a tile may have been read
 * @parts: by enum aiectr_call_part
 * @known_counters: a bit for each of @counters
 * @counters: the gains of the sets' events, each summed over the tiles
 * @knows_tasks: @task_cycles is known
 * @task_cycles: the longest time for which any shim's write channel had a task
 */
struct aiectr_call {
	u16 region;
	bool after_warmup;
	u32 thread;
	u64 begin_ns;
	u64 ns;
	u64 frame;
	u64 bytes;
	struct aiectr_tile tile;
	u16 channels;
	u32 skew_ns;
	struct aiectr_call_gains parts[AIECTR_CALL_PARTS];
	u32 known_counters;
	u64 counters[AIECTR_MAX_REGION_COUNTERS];
	bool knows_tasks;
	u64 task_cycles;
};

/* Sums over the @calls that have both this part and the verdict's part. They lasted @ns in all. */
struct aiectr_part_sums {
	u64 calls;
	double ns;
	double margin_ns;
	u64 gains[AIECTR_METRIC_COUNTERS];
};

/* What the calls of a region add up to. */
struct aiectr_region_sums {
	u64 count;
	u64 dropped;
	u64 total_ns;
	u64 min_ns;
	u64 max_ns;
	u64 slowest_frame;
	u64 bytes;
	/* A call began before another had ended, so it holds that one or ran beside it. */
	bool overlaps;
	struct aiectr_histogram histogram;
	/* The statistics of the calls' times in seconds, and of their compute shares. */
	struct aiectr_history times;
	struct aiectr_history shares;
	struct aiectr_part_sums parts[AIECTR_CALL_PARTS];
	/* The compute cycles of each call's busiest tile. */
	double compute;
	/* The calls' task cycles, and the length of those calls that know them. */
	double task_cycles;
	double task_calls_ns;
	double skew_ns;
	u16 least_channels;
	/* The busiest tile of the call that computed longest, and its compute cycles. */
	struct aiectr_tile tile;
	double most_compute;
	struct {
		u64 calls;
		u64 gain;
	} counters[AIECTR_MAX_REGION_COUNTERS];
};

/**
 * struct aiectr_region_result - a kernel and stage, or a copy site
 * @is_copy: it is a copy site
 * @kernel: the name of the kernel or the site; clean text
 * @stage: empty if there is none
 * @title: for people: KERNEL, or KERNEL/STAGE
 * @id: as the names of its figures have it; no other region, or no other site, has the same
 * @warmup_calls: how many calls were left out as warm-up
 * @sums: of the other calls. The members below follow from these, and are NAN if unknown
 * @percentile_ns: the time of a call at each of aiectr_percentiles
 * @coverage: the share of its calls that were not dropped
 * @counted_share: the share of its calls that the verdict rests on
 * @scope: what the counters gained in its calls, and its diagnosis
 */
struct aiectr_region_result {
	bool is_copy;
	char kernel[AIECTR_REGION_NAME_SIZE];
	char stage[AIECTR_REGION_NAME_SIZE];
	char title[2 * AIECTR_REGION_NAME_SIZE];
	char id[2 * AIECTR_REGION_NAME_SIZE + 16];
	u64 warmup_calls;
	struct aiectr_region_sums sums;

	double percentile_ns[AIECTR_PERCENTILES];
	double coverage;
	double counted_share;
	struct aiectr_scope scope;
};

/* A call, for a trace. @begin_ns is on the readings' clock, as the report's begin_ns is. */
struct aiectr_slice {
	u64 begin_ns;
	u64 ns;
	u64 frame;
	u64 bytes;
	u32 thread;
	u16 region;
	bool is_warmup;
};

enum aiectr_region_method {
	AIECTR_REGIONS_UNJUDGED,
	AIECTR_REGIONS_BY_WINDOW,
	AIECTR_REGIONS_BY_STALLS,
};

/**
 * struct aiectr_region_results - all that is known of an application's regions
 * @attached: the application has attached; otherwise all other members are zero
 * @method: what the verdict's two gains are
 * @capacity: how many calls the ring holds
 * @call_size: the bytes of a call in a recording
 * @counter_names: the names of the sets' events that a call has
 * @counter_count: how many @counter_names there are
 * @items: the regions by number; a number that has no name yet has NULL
 * @count: one more than the highest number
 * @listed: the regions that had a call, by falling total time; NULL until the run is over
 * @listed_count: how many are @listed
 * @emitted: how many calls have come through the ring, warm-up included
 * @dropped: how many calls did not come through it
 * @unmatched_ends: the ends that had no begin
 * @pooled: the calls whose names did not fit in the table of regions
 * @unfinished: the calls that were open at the end
 * @warmed: the warm-up was marked as done
 * @warmup_end_ns: when that was
 * @last_end_ns: the latest end of a region's call so far
 * @slices: the first calls, in the order of their ends
 * @slice_count: how many @slices there are
 * @octaves: how many octaves all the histograms have allocated
 */
struct aiectr_region_results {
	bool attached;
	enum aiectr_region_method method;
	u64 capacity;
	size_t call_size;
	char *counter_names[AIECTR_MAX_REGION_COUNTERS];
	size_t counter_count;

	struct aiectr_region_result **items;
	size_t count;
	struct aiectr_region_result **listed;
	size_t listed_count;

	u64 emitted;
	u64 dropped;
	u64 unmatched_ends;
	u64 pooled;
	u64 unfinished;
	bool warmed;
	u64 warmup_end_ns;
	u64 last_end_ns;

	struct aiectr_slice *slices;
	size_t slice_count;
	size_t octaves;
};

/* @scope must be that of a region or a copy site. */
static inline const struct aiectr_region_result *aiectr_region_of(const struct aiectr_scope *scope)
{
	return container_of(scope, const struct aiectr_region_result, scope);
}

extern const unsigned int aiectr_percentiles[AIECTR_PERCENTILES];

/* @octaves counts the octaves that all histograms have allocated, which are limited. */
void aiectr_histogram_add(struct aiectr_histogram *histogram, u64 value, size_t *octaves);
/* Returns the middle of the bin that holds the percentile, or NAN. */
double aiectr_histogram_percentile(const struct aiectr_histogram *histogram, unsigned int percent);
/* Leaves the histogram empty. */
void aiectr_histogram_free(struct aiectr_histogram *histogram, size_t *octaves);

void aiectr_region_results_free(struct aiectr_region_results *results);

/**
 * struct aiectr_region_delta - what one counter gained within a region
 * @name: the verdict's by its label, and a set's as SET.LABEL
 * @is_cycles: it is one of the verdict's counters, which count cycles
 * @calls: how many calls @gain is the sum of; with none, @gain is unknown
 * @gain: the sum
 */
struct aiectr_region_delta {
	const char *name;
	bool is_cycles;
	u64 calls;
	u64 gain;
};

/* Returns false past the last counter. All the regions of a report have the same counters. */
bool aiectr_region_delta(const struct aiectr_region_results *results,
			 const struct aiectr_region_result *region, size_t index,
			 struct aiectr_region_delta *delta);

#endif /* AIECTR_PROFILE_REGIONS_H */
