/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What an import says of each layer: the time from one of a controller's marks to its next. */
#ifndef AIECTR_DIAGNOSE_LAYER_RESULTS_H
#define AIECTR_DIAGNOSE_LAYER_RESULTS_H

#include "aggregate/layers/capture.h"
#include "diagnose/setup.h"
#include "profile/verdict.h"
#include "profile/history.h"
#include "profile/scope.h"

struct aiectr_report;

/* A core whose counters give a verdict. @reads has their places in the lane, or -1, by meaning. */
struct aiectr_lane_core {
	struct aiectr_tile tile;
	int reads[AIECTR_MEANINGS];
	/* The places of the further events that the diagnosis reads, or -1. */
	int counts[AIECTR_CORE_COUNTS];
	bool chosen;
	/* Its compute counter moved at all. */
	bool computed;
};

/* What all the shims moved in a layer's time, by one source; summed over its runs. */
struct aiectr_layer_traffic {
	bool known;
	/* Some channel or controller is missing, so it is a lower bound. */
	bool partial;
	double bytes;
	double tensor_bytes;
	/* How long that takes the busiest channel, and DDR. */
	double channel_cycles;
	double ddr_cycles;
	/* Measured only: the busiest channel's counter, and all running cycles by direction. */
	const struct aiectr_read *channel;
	double way_cycles[AIECTR_DIRECTIONS];
};

/**
 * struct aiectr_layer_result - one layer, over all the runs; a figure that is unknown is NAN
 * @lane: whose it is
 * @probe: which opens it
 * @name: no other layer has the same
 * @id: likewise, as the names of its figures have it
 * @chosen: it is in the part that is reported
 * @runs: in how many it was measured; the sums are of those
 * @gains: of each of the lane's counters
 * @ticks: of the timestamps
 * @all_cycles: how long it took
 * @stretched: that is by the timestamps, since its cores were off for a part of it
 * @gap_ticks: from its mark to the next that fired, in the runs in which it was not measured
 * @gaps: how many those are
 * @lost: in some run its counters were reset
 * @measured: by the shims' counters
 * @planned: by the estimate
 * @cycle_history: run by run, without points
 * @time_history: likewise
 * @share_history: likewise
 * @begin: in cycles from the beginning of a run
 * @cycles: in one run
 * @run_share: of the run's cycles
 * @scope: what its counters gained, and its diagnosis
 * @amd_share: the compute share of its busiest core by AMD's stall recipe
 * @traffic: whichever of the two its bytes are from; or NULL
 */
struct aiectr_layer_result {
	const struct aiectr_lane *lane;
	u32 probe;
	char *name;
	char *id;
	bool chosen;

	u64 runs;
	u64 *gains;
	double ticks;
	double all_cycles;
	bool stretched;
	double gap_ticks;
	u64 gaps;
	bool lost;
	struct aiectr_layer_traffic measured;
	struct aiectr_layer_traffic planned;
	struct aiectr_history cycle_history;
	struct aiectr_history time_history;
	struct aiectr_history share_history;

	double begin;
	double cycles;
	double run_share;
	struct aiectr_scope scope;
	double amd_share;
	const struct aiectr_layer_traffic *traffic;
};

/**
 * struct aiectr_lane_result - one controller's layers
 * @lane: its samples
 * @cores: those that it reads
 * @core_count: how many
 * @shown: its layers are reported
 * @layers: in the order of time
 * @layer_count: how many
 * @places: for each probe, its place in the lane's order; AIECTR_NONE if it has none
 * @fired: for each probe, in how many runs
 * @gains: the layers' are parts of this
 * @plans: for each probe, the estimate's layer that it opens, or NULL
 * @coverage: the share of its chosen layers' time that was measured
 * @running: by column and port, the shims' running cycles in that time
 */
struct aiectr_lane_result {
	const struct aiectr_lane *lane;
	struct aiectr_lane_core *cores;
	size_t core_count;
	bool shown;
	struct aiectr_layer_result *layers;
	size_t layer_count;
	u32 *places;
	u32 *fired;
	u64 *gains;
	const struct aiectr_layer **plans;
	double coverage;
	double running[AIECTR_SHIM_COLUMNS][AIECTR_DIRECTIONS * AIECTR_SHIM_CHANNELS];
};

/* The counters of one name and module, summed over their tiles, in one run. */
struct aiectr_counter_sum {
	const struct aiectr_read *first;
	size_t count;
	double value;
};

/**
 * struct aiectr_layer_results - all zeros, unless the report is of an import
 * @capture: what was imported; this owns it
 * @from_ns: only the layers that begin from here
 * @to_ns: and before here are reported; zero for all
 * @lanes: as the capture's
 * @judges: some lane has a core that gives a verdict
 * @cycles_per_tick: of the timestamps, as far as the cores' counters show it
 * @ticks_are_cycles: they have shown it to be one
 * @runs: how many have a sample
 * @cycles: how long one takes
 * @items: the chosen layers of the shown lanes, in the order of time
 * @costliest: the same by falling cycles
 * @by_id: and by their IDs
 * @count: how many
 * @busiest: the lane of the report's busiest tile; or NULL
 * @busiest_core: that tile
 * @load_source: where most of that tile's layers have their memory load from
 * @verdict_cycles: how long each verdict holds for that tile, in one run
 * @amd_share: that tile's; NAN if it is unknown
 * @counters: see there
 * @counter_count: how many
 */
struct aiectr_layer_results {
	struct aiectr_capture *capture;
	u64 from_ns;
	u64 to_ns;

	struct aiectr_lane_result *lanes;
	bool judges;
	double cycles_per_tick;
	bool ticks_are_cycles;
	u64 runs;
	double cycles;
	struct aiectr_layer_result **items;
	struct aiectr_layer_result **costliest;
	struct aiectr_layer_result **by_id;
	size_t count;
	const struct aiectr_lane_result *busiest;
	const struct aiectr_lane_core *busiest_core;
	enum aiectr_load_source load_source;
	double verdict_cycles[AIECTR_VERDICTS];
	double amd_share;
	struct aiectr_counter_sum *counters;
	size_t counter_count;
};

/* @scope must be that of a layer. */
static inline const struct aiectr_layer_result *aiectr_layer_of(const struct aiectr_scope *scope)
{
	return container_of(scope, const struct aiectr_layer_result, scope);
}

#define aiectr_for_each_lane_result(result, results)               \
	for (struct aiectr_lane_result *result = (results)->lanes; \
	     result && result < (results)->lanes + (results)->capture->lane_count; result++)

#define aiectr_for_each_layer(layer, result)                       \
	for (struct aiectr_layer_result *layer = (result)->layers; \
	     layer && layer < (result)->layers + (result)->layer_count; layer++)

/* layer_results.c */
/* A report with an empty capture. */
struct aiectr_report *aiectr_layers_new_report(void);
/* In place of aiectr_report_conclude(), for such a one. */
int aiectr_layers_conclude(struct aiectr_report *report);
void aiectr_layer_results_free(struct aiectr_layer_results *results);

/* lane_cores.c */
int aiectr_lane_find_cores(struct aiectr_lane_result *result, unsigned int first_core_row);
/* Of @gains, which are the lane's. With @cycles of zero, they are shares of the core's own total. */
struct aiectr_scope_core aiectr_core_shares(const struct aiectr_lane_core *core, const u64 *gains,
					    double cycles);
/* The compute share by AMD's stall recipe, which takes the memory stalls away too. */
double aiectr_core_amd_share(const struct aiectr_lane_core *core, const u64 *gains);
/* Of the chosen cores, the one that computes longest; NULL if none ran. */
const struct aiectr_lane_core *aiectr_busiest_core(const struct aiectr_lane_result *result,
						   const u64 *gains);
double aiectr_core_compute(const struct aiectr_lane_core *core, const u64 *gains);
double aiectr_core_waits(const struct aiectr_lane_core *core, const u64 *gains);

/* layer_steps.c. A step is from the firing @index to the next of the same run. */
void aiectr_layers_add_steps(struct aiectr_report *report);
bool aiectr_step_is_sound(const struct aiectr_layer_results *results,
			  const struct aiectr_lane_result *result, size_t index);
/* NULL if it spans a mark that did not fire. */
struct aiectr_layer_result *aiectr_step_layer(const struct aiectr_lane_result *result, size_t index);

/* layer_times.c */
/* Where the firings of @run are. Returns whether there are two or more. */
struct aiectr_lane_run {
	size_t first;
	size_t end;
};
bool aiectr_lane_find_run(const struct aiectr_lane *lane, u32 run, struct aiectr_lane_run *found);
/* What to add to the times of @b for those of @a; false if the two do not seem to share a clock. */
bool aiectr_lanes_align(const struct aiectr_lane *a, struct aiectr_lane_run run_a,
			const struct aiectr_lane *b, struct aiectr_lane_run run_b, int64_t *shift);
int aiectr_layers_place(struct aiectr_report *report);
/* The clock must be known. */
u64 aiectr_cycles_ns(const struct aiectr_report *report, double cycles);

/* layer_plans.c: sets the estimate against the lanes. It fails if that is of other control code. */
int aiectr_capture_take_marks(struct aiectr_capture *capture,
			      const struct aiectr_estimate *estimate);
int aiectr_capture_take_names(struct aiectr_capture *capture,
			      const struct aiectr_estimate *estimate);
/* Returns whether the estimate has layers for all that lane's. @plans has room for its probes. */
bool aiectr_lane_find_plans(const struct aiectr_capture *capture, const struct aiectr_lane *lane,
			    const struct aiectr_estimate *estimate,
			    const struct aiectr_layer **plans);

/* layer_traffic.c */
void aiectr_layers_add_traffic(struct aiectr_report *report);

/* layer_scopes.c */
void aiectr_layers_fill_scopes(struct aiectr_report *report);
/* Follows aiectr_run_scope_fill(). It also gives the run's scope its phases. */
int aiectr_layers_diagnose(struct aiectr_report *report, const struct aiectr_diagnosis_setup *setup);
/* One core's shares in a layer. */
struct aiectr_scope_core aiectr_layer_core(const struct aiectr_layer_result *layer,
					   const struct aiectr_lane_core *core);

/* lane_tiles.c */
int aiectr_layers_judge_tiles(struct aiectr_report *report);

/* layer_names.c */
int aiectr_layers_name(struct aiectr_layer_results *results);
/* Among those that are reported; NULL if there is none. */
const struct aiectr_layer_result *aiectr_layers_find(const struct aiectr_layer_results *results,
						     const char *id);

/* layer_figures.c */
/* By the shims, over a lane's chosen layers. @channel is the busiest, @port of @column. */
struct aiectr_lane_loads {
	double channel;
	double ddr;
	unsigned int column;
	int port;
};
struct aiectr_lane_loads aiectr_lane_loads(const struct aiectr_lane_result *result);
void aiectr_layers_sum_shims(struct aiectr_report *report);
/* What the shims counted in the lead's layers, in all runs; NAN if they were not read. */
double aiectr_layers_measured_bytes(const struct aiectr_report *report);
/* These are of one run. */
double aiectr_layer_bytes(const struct aiectr_layer_result *layer);
double aiectr_layer_effcy(const struct aiectr_layer_result *layer);
double aiectr_layer_operations(const struct aiectr_layer_result *layer);
double aiectr_lane_count(const struct aiectr_lane_result *result, size_t read);
/* Of all the lead's layers; NAN unless each has some. */
double aiectr_layers_operations(const struct aiectr_layer_results *results);
int aiectr_layers_sum_counters(struct aiectr_layer_results *results);
/* A core's event over all the runs, by its name; NAN if it was not read. */
double aiectr_layers_core_count(const struct aiectr_report *report, struct aiectr_tile tile,
				const char *event);

/* On the report's roofline, in its units; @share is of the ceiling. */
struct aiectr_layer_point {
	double intensity;
	double achieved;
	double share;
};
struct aiectr_layer_point aiectr_layer_point(const struct aiectr_report *report,
					     const struct aiectr_layer_result *layer);

/* layer_warnings.c */
void aiectr_layers_warn(struct aiectr_report *report);

#endif /* AIECTR_DIAGNOSE_LAYER_RESULTS_H */
