/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PROFILE_REPORT_H
#define AIECTR_PROFILE_REPORT_H

#include "design/traffic/estimate.h"
#include "design/traffic/memory_time.h"
#include "profile/chronology.h"
#include "profile/counts.h"
#include "profile/description.h"
#include "profile/figure.h"
#include "profile/functions.h"
#include "profile/layers.h"
#include "profile/origin.h"
#include "profile/regions.h"
#include "profile/roofline.h"
#include "profile/scope.h"
#include "profile/shims.h"
#include "profile/timeline.h"

/* A stretch this long with no compute at all is idle; a shorter one is waiting. */
#define AIECTR_IDLE_NS NSEC_PER_MSEC

/* Why a tile has no verdict, from the least specific cause to the most. */
enum aiectr_no_data_reason {
	AIECTR_HAS_DATA,
	AIECTR_NO_CLOCK,
	AIECTR_NEVER_RAN,
	AIECTR_NEVER_COMPUTED,
	AIECTR_ALL_LOST,
	AIECTR_DISPLACED,
	AIECTR_BURSTS_TOO_SHORT,
	AIECTR_ENDS_UNSEEN,
	AIECTR_NEVER_CLOSED,
	AIECTR_FEW_SAMPLES,
};

/* How working time was told from idle time, from the least exact to the most. */
enum aiectr_time_source {
	AIECTR_TIME_FROM_GAPS,
	AIECTR_TIME_FROM_COMMANDS,
	AIECTR_TIME_FROM_ARRAY,
};

struct aiectr_tile_result {
	struct aiectr_tile tile;
	struct aiectr_window window;
	/* The counters at the latest reading. */
	struct aiectr_ioc_value values[AIECTR_METRIC_COUNTERS];
	bool had_clock;
	bool displaced;
	/* The tile has no PC window, so @values are its waits and its active cycles. */
	bool by_stalls;
	bool has_waits;
	/* The tile was counted, and is among those selected with --tiles. */
	bool is_shown;
	bool never_opened;
	bool never_closed;
	/* The unstalled cycles, or else those in the PC window; known even without a verdict. */
	double compute_cycles;

	enum aiectr_no_data_reason no_data;
	double compute_share;
	double idle_share;
	double coverage;
	/* The share by each method, where it is known; the stall method's prevails if @waits_inside. */
	double window_share;
	double stall_share;
	bool waits_inside;
	/* The core stalls inside its window, but whether those stalls are waits was not counted. */
	bool stalls_inside;
	/* The working time in which the core was enabled. */
	double active_cycles;
	double active_ns;
	/* With @outvoted, these are the figures of the intervals whose verdict held longest. */
	struct aiectr_judgement judgement;
	bool outvoted;
	u64 verdict_ns[AIECTR_VERDICTS];
};

/**
 * struct aiectr_kernel - the tiles with a verdict that share a PC window, or all if there are none
 * @busiest: the one of @tiles that computes longest
 * @tiles: the tiles that run the kernel
 * @tile_count: how many @tiles there are
 * @compute_cycles: the sum over @tiles
 * @part: @compute_cycles over those of all kernels
 */
struct aiectr_kernel {
	const struct aiectr_tile_result *busiest;
	struct aiectr_tiles tiles;
	size_t tile_count;
	double compute_cycles;
	double part;
};

/* The kernel whose busiest tile computes longest comes first. */
struct aiectr_kernels {
	struct aiectr_kernel *items;
	size_t count;
};

/* Peak rates. @port_bytes is what a stream port moves in a cycle. */
struct aiectr_rates {
	double port_bytes;
	double ddr_gb_per_s;
};

/**
 * struct aiectr_power - what a sensor read over the report's time, idle time included
 * @sensor: the sensor's name; empty if there is none
 * @joules: the energy in the time for which it could be read
 * @ns: the length of that time
 * @history: the power over time, in watts
 */
struct aiectr_power {
	char sensor[128];
	double joules;
	u64 ns;
	struct aiectr_history history;
};

/* A source fills in the set-up, a measurement the sums, and the diagnosis the conclusions. */
struct aiectr_report {
	/* The set-up. Without a @metric there is no verdict, and there are no @tiles. */
	struct aiectr_origin origin;
	struct aiectr_board board;
	struct aiectr_layout *layout;
	const struct aiectr_metric *metric;
	struct aiectr_rates rates;
	u64 unknown_core_events[2];
	const struct aiectr_estimate *estimate;
	/* @estimate again, if it came from a recording and so belongs to the report. */
	struct aiectr_estimate *own_estimate;
	/* The symbols of the design's programs; or NULL. */
	struct aiectr_symbols *symbols;
	/* The tiles selected with --tiles, if origin.tiles is set. */
	struct aiectr_tiles chosen;
	u64 interval_ns;
	u64 runs;
	bool runs_assumed;
	int command_status;
	/* How long the run waited for activity that never came. */
	u64 waited_ns;
	/*
	 * The measurement ended before the work did, so @runs were not all seen. A recording can be
	 * unfinished without that: it may lack only what follows its last sample.
	 */
	bool cut_short;
	/* An error cut the measurement short, so how much was missed is unknown. */
	bool failed;
	/* The user named the tiles, so any that the partition lacks gets a warning. */
	bool tiles_named;
	/* Why no partition was measured, and what to do about it; else empty and NULL. */
	char absence[AIECTR_MESSAGE_SIZE];
	const char *absence_advice;
	/* The interposer has told when commands were in flight, which gives the idle time. */
	bool sees_commands;
	/* The interposer's counts, or the driver's. Without @contexts, nothing was counted. */
	u32 contexts;
	u64 commands;
	u64 warmup_commands;
	/* The time in the ioctls that submitted @commands, while none was in flight yet. */
	u64 submit_ns;

	/* What the readings add up to. */
	struct aiectr_tile_result *tiles;
	size_t tile_count;
	u64 begin_ns;
	u64 duration_ns;
	/* The longest that readings had to be spaced, where the bus could not keep up; else zero. */
	u64 stretched_ns;
	u64 readings;
	u64 samples;
	u64 dropped_samples;
	u64 lost_intervals;
	/* The mean clock rate while cores computed; zero if it was not followed. */
	u64 working_hz;
	enum aiectr_time_source working_time_from;
	/* The host's time for all commands, beyond the working time; NAN unless both are known. */
	double launch_ns;
	struct aiectr_counts counts;
	struct aiectr_shim_check shims;
	struct aiectr_timeline timeline;
	/* The figures of sets and events over time, by selection and item. */
	struct aiectr_history **trends;
	struct aiectr_power power;
	struct aiectr_region_results regions;
	struct aiectr_layer_results layers;
	struct aiectr_functions functions;

	/* The conclusions. Without data, @busiest is the tile with the most specific reason. */
	const struct aiectr_tile_result *busiest;
	struct aiectr_memory_time memory_time;
	/* For a run without a verdict: whether any counter moved. */
	bool counted;
	/* The figures of the run, its regions and its layers; and those of its tiles. */
	struct aiectr_figures figures;
	struct aiectr_figures tile_figures;
	/* First the cores of @tiles, in the same order; then the other tiles that have figures. */
	struct aiectr_tile_scope *tile_scopes;
	size_t tile_scope_count;
	/* The whole run, and its regions, copy sites and layers. @regions and @layers own those. */
	struct aiectr_scope run;
	struct aiectr_scopes scopes;
	/* The same scopes, kind by kind, and of each kind the costliest first. */
	struct aiectr_scopes ranking;
	struct aiectr_chronology chronology;
	struct aiectr_description description;
	struct aiectr_kernels kernels;
	struct aiectr_roofline roofline;
	struct aiectr_messages warnings;
	/* Those of @warnings that only explain the method, and ask nothing of the user. */
	struct aiectr_messages notes;
};

#define AIECTR_DEFAULT_INTERVAL_NS (10 * NSEC_PER_MSEC)
#define AIECTR_NO_COMMAND	   (-1)
#define AIECTR_LONGEST_NS	   (NSEC_PER_SEC * 3600 * 1000)

/* With an interval under a millisecond, metric sets are still read only every 10 ms. */
static inline u64 aiectr_report_counts_interval_ns(const struct aiectr_report *report)
{
	return report->interval_ns < NSEC_PER_MSEC ? 10 * NSEC_PER_MSEC : report->interval_ns;
}

/* Whether @commands and @warmup_commands are of the time that is reported. */
static inline bool aiectr_report_counts_commands(const struct aiectr_report *report)
{
	return report->contexts && !report->origin.excerpt && !report->origin.unfinished;
}

/* An import's counters were read at marks, not at intervals. Without a clock it has no times. */
static inline bool aiectr_report_is_import(const struct aiectr_report *report)
{
	return report->layers.capture;
}

static inline bool aiectr_report_has_times(const struct aiectr_report *report)
{
	return !aiectr_report_is_import(report) || report->duration_ns;
}

/* Tiles have no physical column until there has been a partition. */
static inline bool aiectr_report_knows_columns(const struct aiectr_report *report)
{
	return !(report->board.info.flags & AIECTR_INFO_DETACHED);
}

/* An import may have a window's count without its PCs. */
static inline bool aiectr_tile_has_pcs(const struct aiectr_report *report,
				       const struct aiectr_tile_result *tile)
{
	return report->metric->has_window && tile->window.start_pc != tile->window.stop_pc;
}

static inline const struct aiectr_metric *aiectr_tile_metric(const struct aiectr_report *report,
							     const struct aiectr_tile_result *tile)
{
	return tile->by_stalls && report->metric->has_window ? &report->layout->stalls :
							       report->metric;
}

/* Returns a tile's compute cycles, scaled up to cover its lost intervals. */
static inline double aiectr_tile_work(const struct aiectr_tile_result *tile)
{
	return tile->compute_share * tile->active_cycles / tile->coverage;
}

static inline bool aiectr_tile_never_ran(const struct aiectr_tile_result *tile)
{
	return tile->no_data && tile->no_data <= AIECTR_NEVER_COMPUTED;
}

/* Returns the clock rate for figures that leave idle time out; zero if it is unknown. */
static inline u64 aiectr_report_working_hz(const struct aiectr_report *report)
{
	return report->working_hz ? report->working_hz : report->board.info.clock_hz;
}

/* Returns a placeholder for the busiest tile of a report that has no tiles. */
const struct aiectr_tile_result *aiectr_no_tile(void);

/* Returns what a stream port and DDR can move. @estimate may be NULL, and @ddr_gb_per_s zero. */
struct aiectr_rates aiectr_rates_of(const struct aiectr_ioc_info *info,
				    const struct aiectr_estimate *estimate, double ddr_gb_per_s);

/* Notes the version, the time and the @command, which ends with NULL, or is NULL. */
int aiectr_origin_begin(struct aiectr_origin *origin, const char *const *command);
/* Takes ownership of @layout, even on failure. */
struct aiectr_report *aiectr_report_new(struct aiectr_layout *layout);
/* Copies a live run's report that has no tile results, regions or conclusions yet. */
struct aiectr_report *aiectr_report_copy(const struct aiectr_report *report);
/* Adds to the report's warnings and to its notes. */
AIECTR_PRINTF(2) void aiectr_report_add_note(struct aiectr_report *report, const char *format, ...);
/* The operations of one run, by the estimate; zero if they are unknown. */
double aiectr_report_operations(const struct aiectr_report *report);
enum aiectr_verdict aiectr_tile_verdict(const struct aiectr_tile_result *tile);
/* Returns the tile's cycles and shares, without any further counts. */
struct aiectr_scope_core aiectr_tile_core(const struct aiectr_tile_result *tile);
double aiectr_report_coverage(const struct aiectr_report *report);
/* How many runs of the design the busiest tile's working time is of; NAN if that is not known. */
double aiectr_report_measured_runs(const struct aiectr_report *report);
/* "array", "commands" or "gaps"; NULL if no time was told from idle time. */
const char *aiectr_report_time_source(const struct aiectr_report *report);
/* The launch time of one command; NAN if it is not known. */
double aiectr_report_launch_ns(const struct aiectr_report *report);
/* Returns why no function was seen, as a clause. */
const char *aiectr_report_why_no_functions(const struct aiectr_report *report);
/* "device", "model" or "import" */
const char *aiectr_report_source(const struct aiectr_report *report);
/* Lists the tiles for which @matches holds, or all if that is NULL, and returns their number. */
size_t aiectr_report_format_tiles(const struct aiectr_report *report,
				  bool (*matches)(const struct aiectr_tile_result *tile),
				  char *buffer, size_t size);

#endif /* AIECTR_PROFILE_REPORT_H */
