/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PROFILE_REPORT_H
#define AIECTR_PROFILE_REPORT_H

#include "aggregate/clock_rate.h"
#include "aggregate/idle/command_timing.h"
#include "aggregate/idle/shim_check.h"
#include "aggregate/idle/waits.h"
#include "aggregate/power.h"
#include "aggregate/trends.h"
#include "design/traffic/estimate.h"
#include "design/traffic/memory_time.h"
#include "diagnose/kernels.h"
#include "diagnose/layer_results.h"
#include "diagnose/regions.h"
#include "diagnose/roofline.h"
#include "profile/figure.h"
#include "profile/origin.h"
#include "profile/scope.h"

/* Why a tile has no verdict, from the least telling cause to the most. */
enum aiectr_no_data_reason {
	AIECTR_HAS_DATA,
	AIECTR_NO_CLOCK,
	AIECTR_NEVER_RAN,
	AIECTR_NEVER_COMPUTED,
	AIECTR_ALL_LOST,
	AIECTR_DISPLACED,
	AIECTR_BURSTS_TOO_SHORT,
	AIECTR_NEVER_CLOSED,
};

struct aiectr_tile_result {
	struct aiectr_tile tile;
	struct aiectr_window window;
	/* The counters at the latest reading. */
	struct aiectr_ioc_value values[AIECTR_METRIC_COUNTERS];
	bool had_clock;
	bool displaced;
	/* Whether the total moved in the latest step, apart from cycles held over for the next. */
	bool total_moves;
	u64 early_total;
	struct aiectr_activity activity;
	struct aiectr_command_timing timing;
	/* The latest stretch in which the PC window never closed, and the longest before it. */
	struct aiectr_cycles open;
	u64 longest_open_ns;
	/* How long it was off while others computed. */
	u64 sat_out_ns;

	enum aiectr_no_data_reason no_data;
	double compute_share;
	double idle_share;
	double coverage;
	/* The share by each method, where it is known; the stall method's prevails if @waits_inside. */
	double window_share;
	double stall_share;
	bool waits_inside;
	/* It stalls inside its window, but whether it waits was not counted. */
	bool stalls_inside;
	/* The work, with the edges' part worked out from their compute. */
	double active_cycles;
	double active_ns;
	/* If the whole run's verdict is @outvoted, this has the figures of the intervals that prevail. */
	struct aiectr_judgement judgement;
	bool outvoted;
	u64 verdict_ns[AIECTR_VERDICTS];
};

struct aiectr_rates {
	double port_bytes;
	double ddr_gb_per_s;
};

struct aiectr_report {
	/* The set-up. Without a @metric there is no verdict, and there are no @tiles. */
	struct aiectr_origin origin;
	struct aiectr_board board;
	struct aiectr_layout *layout;
	const struct aiectr_metric *metric;
	struct aiectr_rates rates;
	u64 unknown_core_events[2];
	const struct aiectr_estimate *estimate;
	/* One that came from a recording. */
	struct aiectr_estimate *own_estimate;
	/* Gets every sample while the run lasts; or NULL. */
	struct aiectr_recorder *recorder;
	/* Those that @origin names, if it does. */
	struct aiectr_tiles chosen;
	u64 interval_ns;
	u64 runs;
	bool runs_assumed;
	int command_status;
	/* How long the run waited in vain for anything to move. */
	u64 waited_ns;
	/*
	 * The measurement ended before the work did, so @runs were not all seen. A recording can be
	 * unfinished without that: it may lack only what follows its last sample.
	 */
	bool cut_short;
	/* That was through an error, so how much was missed is unknown. */
	bool failed;
	/* The user named the tiles, and so must hear of any that the partition lacks. */
	bool tiles_named;
	/* Why no partition was measured, and what to do about it; else empty and NULL. */
	char absence[AIECTR_MESSAGE_SIZE];
	const char *absence_advice;
	/* From the interposer. Without @contexts, nothing is known of commands. */
	u32 contexts;
	u64 commands;
	u64 warmup_commands;

	/* What the readings add up to. */
	struct aiectr_tile_result *tiles;
	size_t tile_count;
	u64 begin_ns;
	u64 duration_ns;
	u64 sweep_ns;
	/* How many tiles a sweep now reads, and the least time that it has taken for them. */
	size_t swept_tiles;
	u64 fastest_sweep_ns;
	bool sweeps_nothing;
	/* The least that a sweep has taken of a session that is read along with each. */
	u64 companion_sweep_ns;
	/* Other sessions need some of the time that reading may take. */
	bool shares_time;
	/* The longest that readings had to be spaced, where the bus could not keep up; else zero. */
	u64 stretched_ns;
	u64 readings;
	u64 samples;
	u64 dropped_samples;
	u64 lost_intervals;
	struct aiectr_progress progress;
	struct aiectr_clock_rates clock_rates;
	struct aiectr_counts counts;
	struct aiectr_waits_check waits;
	struct aiectr_shim_check shims;
	struct aiectr_trends trends;
	struct aiectr_power power;
	struct aiectr_region_results regions;
	struct aiectr_layer_results layers;

	/* The conclusions. @busiest is the busiest tile, or else the one that says most about why. */
	const struct aiectr_tile_result *busiest;
	struct aiectr_memory_time memory_time;
	struct aiectr_run_load load;
	/* For a run without a verdict: whether any counter moved. */
	bool counted;
	/* The figures of the run, its regions and its layers; and those of its tiles. */
	struct aiectr_figures figures;
	struct aiectr_figures tile_figures;
	/* First the cores of @tiles, in the same order; then the other tiles that have figures. */
	struct aiectr_tile_scope *tile_scopes;
	size_t tile_scope_count;
	/* The history of the memory load, where waiting stands in for that. */
	struct aiectr_history waiting;
	/* The whole run, and its regions, copy sites and layers. @regions and @layers own those. */
	struct aiectr_scope run;
	struct aiectr_scopes scopes;
	struct aiectr_kernels kernels;
	struct aiectr_roofline roofline;
	struct aiectr_messages warnings;
};

#define AIECTR_NO_COMMAND (-1)
#define AIECTR_LONGEST_NS (NSEC_PER_SEC * 3600 * 1000)

/* Sets are not read for intervals under a millisecond, but as often as by default. */
static inline u64 aiectr_report_counts_interval_ns(const struct aiectr_report *report)
{
	return report->interval_ns < NSEC_PER_MSEC ? 10 * NSEC_PER_MSEC : report->interval_ns;
}

/* Whether @commands and @warmup_commands are of the time that is reported. */
static inline bool aiectr_report_counts_commands(const struct aiectr_report *report)
{
	return report->contexts && !report->origin.excerpt && !report->origin.unfinished;
}

/* Its counters were read at marks and not at intervals, and without a clock it has no times. */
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

/* Returns a tile's compute cycles, with those of its lost intervals made up for. */
static inline double aiectr_tile_work(const struct aiectr_tile_result *tile)
{
	return tile->compute_share * tile->active_cycles / tile->coverage;
}

static inline bool aiectr_tile_never_ran(const struct aiectr_tile_result *tile)
{
	return tile->no_data && tile->no_data <= AIECTR_NEVER_COMPUTED;
}

static inline bool aiectr_report_computed_since(const struct aiectr_report *report,
						const struct aiectr_progress *then)
{
	return report->progress.busy_readings != then->busy_readings ||
	       report->progress.ns == then->ns;
}

/* readings.c */
/* Returns whether the sweep read another number of tiles than the one before. */
bool aiectr_report_note_sweep(struct aiectr_report *report, size_t tiles, u64 sweep_ns);
u64 aiectr_report_least_period_ns(const struct aiectr_report *report);
bool aiectr_report_shows_compute(const struct aiectr_report *report,
				 const struct aiectr_ioc_value *values, u64 sweep_ns);
void aiectr_report_begin(struct aiectr_report *report, const struct aiectr_reading *reading);
void aiectr_report_begin_idle(struct aiectr_report *report);
/* @commands is NULL throughout a run that knows nothing of them. */
void aiectr_report_add(struct aiectr_report *report, const struct aiectr_reading *reading,
		       const struct aiectr_commands *commands);

/* choice.c. The first comes before any sample, and the second when the tiles have been summed up. */
int aiectr_report_choose_tiles(struct aiectr_report *report, const char *text);
void aiectr_report_drop_unchosen(struct aiectr_report *report);

/* conclude.c */
void aiectr_tile_sum_up(const struct aiectr_report *report, struct aiectr_tile_result *tile);
void aiectr_report_conclude(struct aiectr_report *report);
/* The lead of a report that has no tile. */
const struct aiectr_tile_result *aiectr_no_tile(void);

/* load.c */
void aiectr_report_find_load(struct aiectr_report *report);

/* rates.c; @estimate may be NULL, and @ddr_gb_per_s zero */
struct aiectr_rates aiectr_rates_of(const struct aiectr_ioc_info *info,
				    const struct aiectr_estimate *estimate, double ddr_gb_per_s);

/* warnings.c */
void aiectr_report_warn(struct aiectr_report *report);

/* report.c. A new report takes @layout over, also if this fails. */
struct aiectr_report *aiectr_report_new(struct aiectr_layout *layout);
void aiectr_report_free_tiles(struct aiectr_report *report);
/* The interval, or the longer one that the bus could sustain. */
u64 aiectr_report_sustained_ns(const struct aiectr_report *report);
enum aiectr_verdict aiectr_tile_verdict(const struct aiectr_tile_result *tile);
/* Returns the tile's cycles and shares, without any further counts. */
struct aiectr_scope_core aiectr_tile_core(const struct aiectr_tile_result *tile);
double aiectr_report_coverage(const struct aiectr_report *report);
/* How many runs of the design the busiest tile's working time is of; NAN if that is not known. */
double aiectr_report_measured_runs(const struct aiectr_report *report);
/* "device", "model" or "import" */
const char *aiectr_report_source(const struct aiectr_report *report);
/* Spells the tiles for which @matches holds, or all if that is NULL, and returns how many they are. */
size_t aiectr_report_format_tiles(const struct aiectr_report *report,
				  bool (*matches)(const struct aiectr_tile_result *tile),
				  char *buffer, size_t size);

#endif /* AIECTR_PROFILE_REPORT_H */
