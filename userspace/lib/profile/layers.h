/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What an import says of each layer: the time from one of a controller's marks to its next. */
#ifndef AIECTR_PROFILE_LAYERS_H
#define AIECTR_PROFILE_LAYERS_H

#include "profile/capture.h"
#include "profile/history.h"
#include "profile/scope.h"

/* A core whose counters give a verdict. @reads has each counter's index in the lane, or -1. */
struct aiectr_lane_core {
	struct aiectr_tile tile;
	int reads[AIECTR_MEANINGS];
	/* The indices of the further events that the diagnosis reads, or -1. */
	int counts[AIECTR_CORE_COUNTS];
	bool chosen;
	/* The core computed in at least one layer. */
	bool computed;
};

/* What all the shims moved in a layer's time, by one source; summed over its runs. */
struct aiectr_layer_traffic {
	bool known;
	/* Some channel or controller is missing, so it is a lower bound. */
	bool partial;
	double bytes;
	double tensor_bytes;
	/* How long the busiest channel needs for its bytes, and DDR for all. */
	double channel_cycles;
	double ddr_cycles;
	/* Measured only. Every channel's waits for DDR were counted, so its peak rate is not needed. */
	bool has_waits;
	/* Measured only, by direction and in cycles: the busiest channel, and the running of all. */
	struct aiectr_channel busiest[AIECTR_DIRECTIONS];
	double way_cycles[AIECTR_DIRECTIONS];
};

/**
 * struct aiectr_layer_result - one layer, over all the runs; a figure that is unknown is NAN
 * @lane: the controller's samples
 * @probe: the lane's probe at which the layer begins
 * @name: unique among the layers
 * @id: unique too, and as the names of its figures have it
 * @chosen: the layer begins between --from and --to
 * @runs: how many runs measured the layer; the sums below are over those
 * @gains: what each of the lane's counters gained
 * @ticks: how long the layer took by the timestamps
 * @all_cycles: how long it took in the cores' cycles
 * @stretched: @all_cycles is from the timestamps, since the cores were off for a part of the time
 * @gap_ticks: the time to the next mark that fired, in the runs that did not measure the layer
 * @gaps: how many such runs there are
 * @lost: in some run the counters were reset within the layer
 * @measured: the traffic by the shims' counters
 * @planned: the traffic by the estimate
 * @plan_set_aside: @planned is in doubt, and so does not decide the verdict
 * @cycle_history: the statistic of the cycles, run by run
 * @time_history: the same statistic in seconds
 * @share_history: the statistic of the compute share, run by run
 * @begin: in cycles from the beginning of a run
 * @cycles: the mean of one run
 * @run_share: @cycles over those of the whole run
 * @scope: the layer's counts as the diagnosis reads them, and its result
 * @amd_share: the compute share of its busiest core by AMD's stall recipe
 * @traffic: whichever of @measured and @planned gives the bytes that are shown; or NULL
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
	bool plan_set_aside;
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
 * @lane: the controller's samples
 * @cores: the cores whose counters give a verdict
 * @core_count: how many @cores there are
 * @shown: the lane's layers are reported
 * @layers: in the order of time
 * @layer_count: how many @layers there are
 * @places: for each probe, its place in the lane's order; AIECTR_NONE if it has none
 * @fired: for each probe, the number of runs in which it gave a sample
 * @gains: holds the gains of all @layers
 * @plans: for each probe, the estimate's layer that it opens, or NULL
 * @coverage: the share of the chosen layers' time that was measured
 * @channels: the shims' channels in the measured time, by column and port; in cycles, not shares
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
	struct aiectr_channel channels[AIECTR_SHIM_COLUMNS][AIECTR_DIRECTIONS * AIECTR_SHIM_CHANNELS];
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
 * @by_jobs: for probes at jobs, a shallow copy of the caller's estimate that has the jobs as layers
 * @from_ns: layers that begin earlier are not reported
 * @to_ns: nor are layers that begin at this time or later; zero for no end
 * @lanes: one for each lane of @capture
 * @judges: some lane has a core that gives a verdict
 * @lacks_whole_runs: the trace has been found to hold only a part of the work of its runs
 * @cycles_per_tick: the timestamps' unit, as far as the cores' counters show it
 * @ticks_are_cycles: the counters have shown that unit to be one cycle
 * @runs: how many runs have a sample
 * @cycles: how long one run takes
 * @median_frame: of timer records, the median of the frames' cycles
 * @items: the chosen layers of the shown lanes, in the order of time
 * @ranked: the same layers by falling aiectr_layer_saving(), and where that is unknown by cycles
 * @by_id: the same layers sorted by ID
 * @count: how many layers each of those three lists has
 * @busiest: the lane of the report's busiest tile; or NULL
 * @busiest_core: that tile in its lane
 * @load_source: where most of the busiest tile's layers have their memory load from
 * @planned_load: the mean of their loads by the estimate
 * @verdict_cycles: how long each verdict holds for the busiest tile, in one run
 * @amd_share: the busiest tile's compute share by AMD's stall recipe; or NAN
 * @counters: the sum of the counters of each name
 * @counter_count: how many @counters there are
 */
struct aiectr_layer_results {
	struct aiectr_capture *capture;
	struct aiectr_estimate by_jobs;
	u64 from_ns;
	u64 to_ns;

	struct aiectr_lane_result *lanes;
	bool judges;
	bool lacks_whole_runs;
	double cycles_per_tick;
	bool ticks_are_cycles;
	u64 runs;
	double cycles;
	double median_frame;
	struct aiectr_layer_result **items;
	struct aiectr_layer_result **ranked;
	struct aiectr_layer_result **by_id;
	size_t count;
	const struct aiectr_lane_result *busiest;
	const struct aiectr_lane_core *busiest_core;
	enum aiectr_load_source load_source;
	double planned_load;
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

void aiectr_layer_results_free(struct aiectr_layer_results *results);
/* Returns the kind of file that was imported: "timer", "trace" or "dtrace". */
const char *aiectr_layers_kind(const struct aiectr_layer_results *results);
/* Returns the reported layer that has @id, or NULL. */
const struct aiectr_layer_result *aiectr_layers_find(const struct aiectr_layer_results *results,
						     const char *id);

/* These are means over the runs, and NAN where they are unknown. */
double aiectr_layer_bytes(const struct aiectr_layer_result *layer);
double aiectr_layer_effcy(const struct aiectr_layer_result *layer);
double aiectr_layer_operations(const struct aiectr_layer_result *layer);
/* The cycles that the best change would take off the layer; NAN without a verdict. */
double aiectr_layer_saving(const struct aiectr_layer_result *layer);
double aiectr_lane_count(const struct aiectr_lane_result *result, size_t read);
/* Returns the operations of all the busiest lane's layers; NAN unless each has some. */
double aiectr_layers_operations(const struct aiectr_layer_results *results);

/* A lane is named after its controller; in a trace, after its tile. */
static inline struct aiectr_word aiectr_lane_title(const struct aiectr_layer_results *results,
						   const struct aiectr_lane_result *result)
{
	return results->capture->is_trace && result->core_count ?
		       aiectr_tile_word(result->cores->tile) :
		       aiectr_lane_word(result->lane);
}

#endif /* AIECTR_PROFILE_LAYERS_H */
