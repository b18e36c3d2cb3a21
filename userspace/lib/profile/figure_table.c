// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The formulas of the built-in figures, and then their table. */

#include <math.h>

#include "profile/figure_table.h"
#include "profile/sampling_error.h"
#include "profile/verdict.h"

static const struct aiectr_region_result *region_of(const struct aiectr_formula_args *args)
{
	return aiectr_region_of(args->scope);
}

static const struct aiectr_layer_result *layer_of(const struct aiectr_formula_args *args)
{
	return aiectr_layer_of(args->scope);
}

/* The tests for whether a scope has a figure at all. */

static bool has_verdict_set(const struct aiectr_formula_args *args)
{
	if (args->scope->kind == AIECTR_SCOPE_LAYER)
		return args->report->layers.judges;
	return args->scope->kind == AIECTR_SCOPE_REGION || (args->report->metric && args->tile);
}

static bool has_estimate(const struct aiectr_formula_args *args)
{
	return args->report->estimate;
}

static bool has_operations(const struct aiectr_formula_args *args)
{
	if (args->scope->kind == AIECTR_SCOPE_LAYER)
		return !isnan(aiectr_layer_operations(layer_of(args)));
	return args->report->metric && aiectr_report_operations(args->report);
}

static bool has_calls(const struct aiectr_formula_args *args)
{
	return !isnan(args->scope->core.counts[AIECTR_COUNT_CALLS]);
}

static bool has_vector_count(const struct aiectr_formula_args *args)
{
	return !isnan(args->scope->core.counts[AIECTR_COUNT_VECTOR]);
}

static bool has_sensor(const struct aiectr_formula_args *args)
{
	return *args->report->power.sensor;
}

static bool has_regions(const struct aiectr_formula_args *args)
{
	return args->report->regions.attached;
}

static bool has_clock(const struct aiectr_formula_args *args)
{
	return args->report->board.info.clock_hz;
}

static bool has_all_traffic(const struct aiectr_formula_args *args)
{
	return layer_of(args)->traffic && !layer_of(args)->traffic->partial;
}

static bool has_partial_traffic(const struct aiectr_formula_args *args)
{
	return layer_of(args)->traffic && layer_of(args)->traffic->partial;
}

static bool has_amd_recipe(const struct aiectr_formula_args *args)
{
	return args->report->layers.count && !isnan(args->report->layers.amd_share);
}

static bool has_layer_estimate(const struct aiectr_formula_args *args)
{
	return layer_of(args)->planned.known;
}

static bool is_sampled(const struct aiectr_formula_args *args)
{
	return aiectr_report_is_sampled(args->report);
}

static bool has_verdict(const struct aiectr_formula_args *args)
{
	return aiectr_scope_has_verdict(args->scope);
}

/* Layers are many, so they have only the speed-ups that are known. */
static bool has_speedups(const struct aiectr_formula_args *args)
{
	if (args->scope->kind == AIECTR_SCOPE_LAYER)
		return args->scope->diagnosis.load_source != AIECTR_LOAD_FROM_WAITS;
	return has_verdict_set(args);
}

static bool has_reuse_speedup(const struct aiectr_formula_args *args)
{
	return has_speedups(args) && has_estimate(args);
}

/* The figures behind a verdict. */

static double compute_share(struct aiectr_formula_args *args)
{
	const struct aiectr_scope *scope = args->scope;

	if (scope->kind == AIECTR_SCOPE_RUN)
		args->history = &args->report->timeline.share;
	else if (scope->kind == AIECTR_SCOPE_LAYER)
		args->history = &layer_of(args)->share_history;
	else if (scope->kind == AIECTR_SCOPE_REGION && !scope->core.waits_inside &&
		 !aiectr_window_misses_code(&scope->core))
		args->history = &region_of(args)->sums.shares;
	return scope->core.compute_share;
}

/* The run's judgement may cover only the intervals of one verdict; this figure covers them all. */
static double memory_load(struct aiectr_formula_args *args)
{
	const struct aiectr_report *report = args->report;
	bool by_waits = args->scope->diagnosis.load_source == AIECTR_LOAD_FROM_WAITS;

	if (args->scope->kind != AIECTR_SCOPE_RUN)
		return args->scope->diagnosis.judgement.memory_load;
	if (by_waits && !report->busiest->no_data)
		args->history = &report->timeline.waiting;
	else if (args->scope->diagnosis.load_source == AIECTR_LOAD_MEASURED)
		args->history = &report->timeline.load;
	return aiectr_report_memory_load(report);
}

static double amd_compute_share(struct aiectr_formula_args *args)
{
	return args->scope->kind == AIECTR_SCOPE_LAYER ? layer_of(args)->amd_share :
							 args->report->layers.amd_share;
}

static double idle_share(struct aiectr_formula_args *args)
{
	return args->scope->kind == AIECTR_SCOPE_REGION ? args->scope->idle_share :
							  args->tile->idle_share;
}

static double sampling_error(struct aiectr_formula_args *args)
{
	return aiectr_report_sampling_error(args->report);
}

static double idle_time(struct aiectr_formula_args *args)
{
	const struct aiectr_report *report = args->report;

	return aiectr_report_has_times(report) ?
		       idle_share(args) * (double)report->duration_ns / 1e9 :
		       NAN;
}

static double launch_share(struct aiectr_formula_args *args)
{
	return args->report->launch_ns / (double)args->report->duration_ns;
}

static double launch_time(struct aiectr_formula_args *args)
{
	return aiectr_report_launch_ns(args->report) / 1e9;
}

static double coverage(struct aiectr_formula_args *args)
{
	return args->scope->coverage;
}

static double working_time(struct aiectr_formula_args *args)
{
	return args->tile->no_data ? NAN : args->tile->active_ns / 1e9;
}

static double working_cycles(struct aiectr_formula_args *args)
{
	return args->tile->no_data ? NAN : args->tile->active_cycles;
}

static double time_per_run(struct aiectr_formula_args *args)
{
	return working_time(args) / args->scope->count;
}

static double cycles_per_run(struct aiectr_formula_args *args)
{
	return working_cycles(args) / args->scope->count;
}

static double faster_kernel(struct aiectr_formula_args *args)
{
	return args->scope->diagnosis.speedups[AIECTR_FASTER_KERNEL];
}

static double less_traffic(struct aiectr_formula_args *args)
{
	return args->scope->diagnosis.speedups[AIECTR_LESS_TRAFFIC];
}

static double less_latency(struct aiectr_formula_args *args)
{
	return args->scope->diagnosis.speedups[AIECTR_LESS_LATENCY];
}

static double more_buffers(struct aiectr_formula_args *args)
{
	return args->scope->diagnosis.speedups[AIECTR_MORE_BUFFERS];
}

static double fetch_once(struct aiectr_formula_args *args)
{
	return args->scope->diagnosis.speedups[AIECTR_FETCH_ONCE];
}

/* Facts of the measurement. Lost intervals do not lower their coverage. */

static double with_full_coverage(struct aiectr_formula_args *args, double value)
{
	args->coverage = 1;
	return value;
}

static double duration(struct aiectr_formula_args *args)
{
	const struct aiectr_report *report = args->report;

	return with_full_coverage(args, aiectr_report_has_times(report) ?
						(double)report->duration_ns / 1e9 :
						NAN);
}

static double lost_intervals(struct aiectr_formula_args *args)
{
	return with_full_coverage(args, (double)args->report->lost_intervals);
}

static double dropped_samples(struct aiectr_formula_args *args)
{
	return with_full_coverage(args, (double)args->report->dropped_samples);
}

static double dropped_events(struct aiectr_formula_args *args)
{
	return with_full_coverage(args, (double)args->report->regions.dropped);
}

static double estimated_bytes(struct aiectr_formula_args *args)
{
	const struct aiectr_estimate *estimate = args->report->estimate;

	return with_full_coverage(args, estimate->incomplete_reason ?
						NAN :
						(double)aiectr_bytes_moved(estimate->moved));
}

static double estimated_mem_effcy(struct aiectr_formula_args *args)
{
	return with_full_coverage(args, aiectr_estimate_mem_effcy(args->report->estimate));
}

/* Power, and the roofline. */

static double mean_watts(const struct aiectr_power *power)
{
	return power->ns ? power->joules / ((double)power->ns / 1e9) : NAN;
}

static double joules_of(const struct aiectr_report *report)
{
	return mean_watts(&report->power) * ((double)report->duration_ns / 1e9);
}

static double from_sensor(struct aiectr_formula_args *args, double value)
{
	args->coverage = fmin((double)args->report->power.ns / (double)args->report->duration_ns, 1);
	return value;
}

static double power(struct aiectr_formula_args *args)
{
	args->history = &args->report->power.history;
	return from_sensor(args, mean_watts(&args->report->power));
}

static double energy(struct aiectr_formula_args *args)
{
	return from_sensor(args, joules_of(args->report));
}

static double on_roofline(const struct aiectr_formula_args *args, double value)
{
	return args->report->roofline.exists ? value : NAN;
}

/* A scope's point on the roofline, in the roofline's units. @share is of the lower ceiling. */
struct point {
	double intensity;
	double achieved;
	double share;
};

static struct point layer_point(const struct aiectr_report *report,
				const struct aiectr_layer_result *layer)
{
	struct aiectr_roofline own = report->roofline;
	double operations = aiectr_layer_operations(layer), bytes = aiectr_layer_bytes(layer);
	double compute, bandwidth;

	own.intensity = bytes > 0 && !layer->traffic->partial ? operations / bytes : NAN;
	own.achieved = layer->cycles > 0 ? operations / layer->cycles *
						   fmax((double)report->board.info.clock_hz, 1) :
					   NAN;
	compute = aiectr_roofline_compute_share(&own);
	bandwidth = aiectr_roofline_bandwidth_share(&own);
	return (struct point){
		.intensity = own.intensity,
		.achieved = own.achieved,
		/* Which ceiling is the lower is unknown unless both are known. */
		.share = own.exists && !isnan(compute + bandwidth) ? fmax(compute, bandwidth) : NAN,
	};
}

static struct point point_of(const struct aiectr_formula_args *args)
{
	const struct aiectr_roofline *roofline = &args->report->roofline;

	if (args->scope->kind == AIECTR_SCOPE_LAYER)
		return layer_point(args->report, layer_of(args));
	if (!roofline->exists)
		return (struct point){ NAN, NAN, NAN };
	return (struct point){ roofline->intensity, roofline->achieved, roofline->share };
}

/* Without a clock, the roofline's rates are per cycle. */
static double per_second(const struct aiectr_formula_args *args, double rate)
{
	return has_clock(args) ? rate : NAN;
}

static double intensity(struct aiectr_formula_args *args)
{
	return point_of(args).intensity;
}

static double ops_per_s(struct aiectr_formula_args *args)
{
	return per_second(args, point_of(args).achieved);
}

static double ops_per_cycle(struct aiectr_formula_args *args)
{
	double hz = (double)aiectr_report_working_hz(args->report);

	return point_of(args).achieved / (has_clock(args) ? hz : 1);
}

static double ceiling(struct aiectr_formula_args *args)
{
	return per_second(args, on_roofline(args, args->report->roofline.ceiling));
}

static double ceiling_share(struct aiectr_formula_args *args)
{
	return point_of(args).share;
}

/* The energy is of the whole measurement, so the runs in lost intervals count here. */
static double ops_per_joule(struct aiectr_formula_args *args)
{
	double runs = args->scope->count / args->tile->coverage;

	return on_roofline(args, args->report->roofline.operations * runs / joules_of(args->report));
}

/* How good the busiest core's kernel is. */

static double cycles_per_call(struct aiectr_formula_args *args)
{
	const struct aiectr_scope_core *core = &args->scope->core;
	double calls = core->counts[AIECTR_COUNT_CALLS], cycles = core->window_share * core->cycles;

	/* A call takes two cycles at least; more passes than that are of a core parked at its stop PC. */
	return calls > 0 && cycles >= 2 * calls ? cycles / calls : NAN;
}

static double vector_rate(struct aiectr_formula_args *args)
{
	return aiectr_share_of_compute(&args->scope->core, AIECTR_COUNT_VECTOR);
}

static double kernel_ops(struct aiectr_formula_args *args)
{
	return on_roofline(args, args->report->roofline.core_rate);
}

static double kernel_peak(struct aiectr_formula_args *args)
{
	return on_roofline(args, args->report->roofline.core_peak);
}

static double kernel_peak_share(struct aiectr_formula_args *args)
{
	return args->scope->kernel_peak_share;
}

/* Regions and copy sites. A call's time is known also where its counts were lost. */

static double of_calls(struct aiectr_formula_args *args, double value)
{
	args->coverage = region_of(args)->coverage;
	return args->scope->count ? value : NAN;
}

static double call_count(struct aiectr_formula_args *args)
{
	args->coverage = region_of(args)->coverage;
	return args->scope->count;
}

static double total_time(struct aiectr_formula_args *args)
{
	args->history = &region_of(args)->sums.times;
	return of_calls(args, (double)region_of(args)->sums.total_ns / 1e9);
}

static double min_time(struct aiectr_formula_args *args)
{
	return of_calls(args, (double)region_of(args)->sums.min_ns / 1e9);
}

static double mean_time(struct aiectr_formula_args *args)
{
	args->history = &region_of(args)->sums.times;
	return of_calls(args, args->scope->ns / 1e9);
}

static double max_time(struct aiectr_formula_args *args)
{
	return of_calls(args, (double)region_of(args)->sums.max_ns / 1e9);
}

static double p50_time(struct aiectr_formula_args *args)
{
	return of_calls(args, region_of(args)->percentile_ns[0] / 1e9);
}

static double p90_time(struct aiectr_formula_args *args)
{
	return of_calls(args, region_of(args)->percentile_ns[1] / 1e9);
}

static double p95_time(struct aiectr_formula_args *args)
{
	return of_calls(args, region_of(args)->percentile_ns[2] / 1e9);
}

static double p99_time(struct aiectr_formula_args *args)
{
	return of_calls(args, region_of(args)->percentile_ns[3] / 1e9);
}

static double call_bytes(struct aiectr_formula_args *args)
{
	return of_calls(args, (double)region_of(args)->sums.bytes);
}

static double call_bytes_per_s(struct aiectr_formula_args *args)
{
	const struct aiectr_region_sums *sums = &region_of(args)->sums;

	return of_calls(args,
			sums->bytes ? 1e9 * (double)sums->bytes / (double)sums->total_ns : NAN);
}

/* Layers. */

static double layer_cycles(struct aiectr_formula_args *args)
{
	args->history = &layer_of(args)->cycle_history;
	return layer_of(args)->cycles;
}

static double layer_time(struct aiectr_formula_args *args)
{
	args->history = &layer_of(args)->time_history;
	return layer_of(args)->cycles / (double)args->report->board.info.clock_hz;
}

static double layer_run_share(struct aiectr_formula_args *args)
{
	return layer_of(args)->run_share;
}

static double layer_saving(struct aiectr_formula_args *args)
{
	return aiectr_layer_saving(layer_of(args));
}

static double layer_bytes(struct aiectr_formula_args *args)
{
	return aiectr_layer_bytes(layer_of(args));
}

static double layer_mem_effcy(struct aiectr_formula_args *args)
{
	return aiectr_layer_effcy(layer_of(args));
}

#define RUN    BIT(AIECTR_SCOPE_RUN)
#define CORE   BIT(AIECTR_SCOPE_CORE)
#define REGION BIT(AIECTR_SCOPE_REGION)
#define COPY   BIT(AIECTR_SCOPE_COPY)
#define LAYER  BIT(AIECTR_SCOPE_LAYER)

#define HIGHER	AIECTR_HIGHER_IS_BETTER
#define LOWER	AIECTR_LOWER_IS_BETTER
#define NEITHER AIECTR_NEITHER_IS_BETTER

/*
 * A row begins with the name, the unit, which way is better, the scopes that have the figure, and
 * the formula. Outputs list a scope's figures in this order.
 */
const struct aiectr_figure_row aiectr_figure_table[] = {
	{ "compute_share", AIECTR_FIGURE_SHARE, HIGHER, RUN | CORE | REGION | LAYER, compute_share,
	  .meaning = "Share of the working time in which a core computes; of several, the busiest.",
	  .exists = has_verdict_set, .metric = "compute_share" },
	{ "memory_load", AIECTR_FIGURE_SHARE, NEITHER, RUN | REGION | LAYER, memory_load,
	  .meaning =
		  "How busy the fullest DMA channel is with traffic; if unknown, the share of waiting.",
	  .exists = has_verdict_set, .metric = "memory_load" },
	{ "amd_compute_share", AIECTR_FIGURE_SHARE, HIGHER, RUN | LAYER, amd_compute_share,
	  .meaning = "Compute share by AMD's stall recipe, which takes memory stalls away too.",
	  .exists = has_amd_recipe },
	{ "idle_share", AIECTR_FIGURE_SHARE, NEITHER, RUN | CORE | REGION, idle_share,
	  .meaning = "Share of the time in which there was no work.", .exists = has_verdict_set,
	  .metric = "idle_share" },
	{ "coverage", AIECTR_FIGURE_SHARE, HIGHER, RUN, coverage,
	  .meaning = "Share of the activity that was measured.", .exists = has_verdict_set,
	  .metric = "coverage" },
	{ "sampling_error", AIECTR_FIGURE_SHARE, NEITHER, RUN, sampling_error,
	  .meaning = "Standard error of the compute share, where samples stand in for counters.",
	  .exists = is_sampled },
	{ "working_time", AIECTR_FIGURE_SECONDS, LOWER, RUN, working_time,
	  .meaning = "Time in which the busiest tile had work, in all runs together.",
	  .exists = has_verdict_set, .is_total = true },
	{ "working_cycles", AIECTR_FIGURE_CYCLES, LOWER, RUN, working_cycles,
	  .meaning = "Cycles in which the busiest tile had work, in all runs together.",
	  .exists = has_verdict_set, .is_total = true },
	{ "idle_time", AIECTR_FIGURE_SECONDS, NEITHER, RUN, idle_time,
	  .meaning = "Time in which there was no work, launch time included.",
	  .exists = has_verdict_set, .is_total = true },
	{ "launch_share", AIECTR_FIGURE_SHARE, LOWER, RUN, launch_share,
	  .meaning =
		  "Share of the run in which a command was being submitted or in flight, but the array did not work.",
	  .exists = has_verdict_set },
	{ "launch_time", AIECTR_FIGURE_SECONDS, LOWER, RUN, launch_time,
	  .meaning = "Time from the submission of one command to its end, beyond its working time.",
	  .exists = has_verdict_set },
	{ "time_per_run", AIECTR_FIGURE_SECONDS, LOWER, RUN, time_per_run,
	  .meaning = "Working time of one run of the design, if the runs were counted.",
	  .exists = has_verdict_set },
	{ "cycles_per_run", AIECTR_FIGURE_CYCLES, LOWER, RUN, cycles_per_run,
	  .meaning = "Working cycles of one run of the design, if the runs were counted.",
	  .exists = has_verdict_set },

	{ "speedup.faster_kernel", AIECTR_FIGURE_RATIO, NEITHER, RUN | REGION | LAYER, faster_kernel,
	  .meaning = "Predicted speed-up if the cores took half as long.", .exists = has_speedups },
	{ "speedup.less_traffic", AIECTR_FIGURE_RATIO, NEITHER, RUN | REGION | LAYER, less_traffic,
	  .meaning = "Predicted speed-up if half as much data moved.", .exists = has_speedups },
	{ "speedup.less_latency", AIECTR_FIGURE_RATIO, NEITHER, RUN | REGION | LAYER, less_latency,
	  .meaning = "Predicted speed-up if the latency of transfers were halved.",
	  .exists = has_speedups },
	{ "speedup.more_buffers", AIECTR_FIGURE_RATIO, NEITHER, RUN | REGION | LAYER, more_buffers,
	  .meaning = "Predicted speed-up if transfers and compute overlapped perfectly.",
	  .exists = has_speedups },
	{ "speedup.fetch_once", AIECTR_FIGURE_RATIO, NEITHER, RUN | LAYER, fetch_once,
	  .meaning = "Predicted speed-up if each tensor crossed to or from DDR once.",
	  .exists = has_reuse_speedup },

	{ "duration", AIECTR_FIGURE_SECONDS, LOWER, RUN, duration,
	  .meaning = "Length of the measurement.", .is_total = true, .metric = "duration_seconds" },
	{ "lost_intervals", AIECTR_FIGURE_COUNT, LOWER, RUN, lost_intervals,
	  .meaning = "Intervals whose counts could not be trusted.", .metric = "lost_intervals" },
	{ "dropped_samples", AIECTR_FIGURE_COUNT, LOWER, RUN, dropped_samples,
	  .meaning = "Samples that were not taken in time.", .metric = "dropped_samples" },
	{ "estimate.ddr_transfer_bytes", AIECTR_FIGURE_BYTES, LOWER, RUN, estimated_bytes,
	  .meaning = "Bytes that one run moves to and from DDR, by the static estimate.",
	  .exists = has_estimate },
	{ "estimate.mem_effcy", AIECTR_FIGURE_RATIO, LOWER, RUN, estimated_mem_effcy,
	  .meaning = "Bytes moved to and from DDR over the bytes of the tensors; 1 is ideal.",
	  .exists = has_estimate },
	{ "power", AIECTR_FIGURE_WATTS, LOWER, RUN, power,
	  .meaning = "Mean reading of the power sensor, idle time included.", .exists = has_sensor },
	{ "energy", AIECTR_FIGURE_JOULES, LOWER, RUN, energy,
	  .meaning = "Mean power times the length of the measurement.", .exists = has_sensor,
	  .is_total = true },
	{ "dropped_events", AIECTR_FIGURE_COUNT, LOWER, RUN, dropped_events,
	  .meaning = "Calls of regions and copy sites that were dropped.", .exists = has_regions },

	{ "roofline.intensity", AIECTR_FIGURE_OPS_PER_BYTE, HIGHER, RUN | LAYER, intensity,
	  .meaning = "Operations for each byte that moves to or from DDR.",
	  .exists = has_operations },
	{ "roofline.ops_per_s", AIECTR_FIGURE_OPS_PER_S, HIGHER, RUN | LAYER, ops_per_s,
	  .meaning = "Operations in a second of working time.", .exists = has_operations },
	{ "roofline.ops_per_cycle", AIECTR_FIGURE_RATIO, HIGHER, RUN | LAYER, ops_per_cycle,
	  .meaning = "Operations in a cycle of working time.", .exists = has_operations },
	{ "roofline.ceiling", AIECTR_FIGURE_OPS_PER_S, NEITHER, RUN, ceiling,
	  .meaning = "Highest rate that the cores and the bandwidth allow at this intensity.",
	  .exists = has_operations },
	{ "roofline.share", AIECTR_FIGURE_SHARE, HIGHER, RUN | LAYER, ceiling_share,
	  .meaning = "Share of the roofline's ceiling that is reached.", .exists = has_operations },
	{ "ops_per_joule", AIECTR_FIGURE_OPS_PER_JOULE, HIGHER, RUN, ops_per_joule,
	  .meaning = "Operations of all runs over the energy of the measurement.",
	  .exists = has_sensor },

	{ "kernel.cycles_per_call", AIECTR_FIGURE_CYCLES, LOWER, RUN, cycles_per_call,
	  .meaning = "Cycles of one call of the busiest tile's kernel, with its stalls.",
	  .exists = has_calls },
	{ "kernel.vector_rate", AIECTR_FIGURE_SHARE, HIGHER, RUN, vector_rate,
	  .meaning = "Share of the busiest tile's compute cycles that issue a vector instruction.",
	  .exists = has_vector_count },
	{ "kernel.ops_per_cycle", AIECTR_FIGURE_RATIO, HIGHER, RUN, kernel_ops,
	  .meaning = "Operations of a core in a cycle in which it computes.",
	  .exists = has_operations },
	{ "kernel.peak_ops_per_cycle", AIECTR_FIGURE_RATIO, NEITHER, RUN, kernel_peak,
	  .meaning = "Most operations that a core can do in a cycle, with these types.",
	  .exists = has_operations },
	{ "kernel.peak_share", AIECTR_FIGURE_SHARE, HIGHER, RUN, kernel_peak_share,
	  .meaning = "Share of their peak rate that the cores reach while they compute.",
	  .exists = has_operations },

	{ "count", AIECTR_FIGURE_COUNT, NEITHER, REGION | COPY, call_count,
	  .meaning = "Calls that were measured, without the warm-up.", .is_total = true },
	{ "total_time", AIECTR_FIGURE_SECONDS, LOWER, REGION | COPY, total_time,
	  .meaning = "Time of all calls together.", .is_total = true },
	{ "min_time", AIECTR_FIGURE_SECONDS, LOWER, REGION | COPY, min_time,
	  .meaning = "Time of the shortest call." },
	{ "mean_time", AIECTR_FIGURE_SECONDS, LOWER, REGION | COPY, mean_time,
	  .meaning = "Mean time of a call." },
	{ "max_time", AIECTR_FIGURE_SECONDS, LOWER, REGION | COPY, max_time,
	  .meaning = "Time of the longest call." },
	{ "p50_time", AIECTR_FIGURE_SECONDS, LOWER, REGION | COPY, p50_time,
	  .meaning = "Time within which half of the calls end." },
	{ "p90_time", AIECTR_FIGURE_SECONDS, LOWER, REGION | COPY, p90_time,
	  .meaning = "Time within which 90% of the calls end." },
	{ "p95_time", AIECTR_FIGURE_SECONDS, LOWER, REGION | COPY, p95_time,
	  .meaning = "Time within which 95% of the calls end." },
	{ "p99_time", AIECTR_FIGURE_SECONDS, LOWER, REGION | COPY, p99_time,
	  .meaning = "Time within which 99% of the calls end." },
	{ "bytes", AIECTR_FIGURE_BYTES, NEITHER, REGION | COPY, call_bytes,
	  .meaning = "Bytes of all calls together, as the application gave them.",
	  .is_total = true },
	{ "bytes_per_s", AIECTR_FIGURE_BYTES_PER_S, HIGHER, REGION | COPY, call_bytes_per_s,
	  .meaning = "Bytes of all calls over their total time." },

	{ "cycles", AIECTR_FIGURE_CYCLES, LOWER, LAYER, layer_cycles,
	  .meaning = "Cycles that the layer takes in one run." },
	{ "time", AIECTR_FIGURE_SECONDS, LOWER, LAYER, layer_time,
	  .meaning = "Time that the layer takes in one run.", .exists = has_clock },
	{ "bytes", AIECTR_FIGURE_BYTES, LOWER, LAYER, layer_bytes,
	  .meaning = "Bytes that the layer moves to and from DDR in one run.",
	  .exists = has_all_traffic },
	{ "least_bytes", AIECTR_FIGURE_BYTES, NEITHER, LAYER, layer_bytes,
	  .meaning = "Lower bound of the bytes, where not every channel or controller was read.",
	  .exists = has_partial_traffic },
	{ "run_share", AIECTR_FIGURE_SHARE, NEITHER, LAYER, layer_run_share,
	  .meaning = "Share of a run's cycles that the layer takes." },
	{ "cycles_to_win", AIECTR_FIGURE_CYCLES, NEITHER, LAYER, layer_saving,
	  .meaning = "Cycles that the best change would take off the layer in one run.",
	  .exists = has_verdict },
	{ "mem_effcy", AIECTR_FIGURE_RATIO, LOWER, LAYER, layer_mem_effcy,
	  .meaning = "Bytes that the layer moves over the bytes of its tensors; 1 is ideal.",
	  .exists = has_layer_estimate },
	{ 0 },
};

bool aiectr_figure_needs_verdict(const char *name)
{
	for (const struct aiectr_figure_row *row = aiectr_figure_table; row->name; row++) {
		if ((row->scopes & RUN) && !strcmp(row->name, name))
			return row->exists == has_verdict_set || row->exists == has_speedups ||
			       row->exists == has_reuse_speedup;
	}
	return false;
}
