// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Puts the figures of a concluded run on the list of its quantities. */

#include <math.h>

#include "diagnose/items.h"

static void add(struct aiectr_report *report, const char *name, struct aiectr_figure quantity)
{
	quantity.coverage = aiectr_report_coverage(report);
	aiectr_figures_add(&report->figures, quantity, "%s", name);
}

static void add_share(struct aiectr_report *report, const char *name, double share,
		      enum aiectr_better better, const struct aiectr_history *history)
{
	add(report, name,
	    (struct aiectr_figure){ .unit = AIECTR_FIGURE_SHARE,
				    .better = better,
				    .value = share,
				    .history = history });
}

static void add_cost(struct aiectr_report *report, const char *name, enum aiectr_figure_unit unit,
		     double cost)
{
	add(report, name,
	    (struct aiectr_figure){ .unit = unit,
				    .better = AIECTR_LOWER_IS_BETTER,
				    .value = report->busiest->no_data ? NAN : cost });
}

/* Where waiting stands in for the load, it does so in each interval. */
static const struct aiectr_history *load_history(struct aiectr_report *report)
{
	const struct aiectr_timeline_log *log = &report->busiest->activity.timeline;

	if (report->run.diagnosis.load_source != AIECTR_LOAD_FROM_WAITS)
		return report->load.by_interval ? &log->load : NULL;
	report->waiting = log->share;
	if (aiectr_history_unshare(&report->waiting))
		return NULL;
	aiectr_history_map(&report->waiting, -1, 1);
	return &report->waiting;
}

static void add_verdicts(struct aiectr_report *report)
{
	const struct aiectr_tile_result *busiest = report->busiest;
	double runs = aiectr_report_measured_runs(report);

	add_share(report, "compute_share", busiest->compute_share, AIECTR_HIGHER_IS_BETTER,
		  busiest->no_data ? NULL : &busiest->activity.timeline.share);
	add_share(report, "memory_load", aiectr_report_memory_load(report),
		  AIECTR_NEITHER_IS_BETTER, busiest->no_data ? NULL : load_history(report));
	add_share(report, "idle_share", busiest->idle_share, AIECTR_NEITHER_IS_BETTER, NULL);
	add_share(report, "coverage", aiectr_report_coverage(report), AIECTR_HIGHER_IS_BETTER, NULL);
	add_cost(report, "working_time", AIECTR_FIGURE_SECONDS, busiest->active_ns / 1e9);
	add_cost(report, "working_cycles", AIECTR_FIGURE_CYCLES, busiest->active_cycles);
	add_cost(report, "time_per_run", AIECTR_FIGURE_SECONDS, busiest->active_ns / 1e9 / runs);
	add_cost(report, "cycles_per_run", AIECTR_FIGURE_CYCLES, busiest->active_cycles / runs);
}

static void add_fact(struct aiectr_report *report, const char *name, enum aiectr_figure_unit unit,
		     double value)
{
	struct aiectr_figure quantity = {
		.unit = unit,
		.better = AIECTR_LOWER_IS_BETTER,
		.value = value,
		.coverage = 1,
	};

	aiectr_figures_add(&report->figures, quantity, "%s", name);
}

static void add_estimate(struct aiectr_report *report)
{
	const struct aiectr_estimate *estimate = report->estimate;

	add_fact(report, "estimate.ddr_transfer_bytes", AIECTR_FIGURE_BYTES,
		 estimate->incomplete_reason ? NAN : (double)aiectr_bytes_moved(estimate->moved));
	add_fact(report, "estimate.mem_effcy", AIECTR_FIGURE_RATIO,
		 aiectr_estimate_mem_effcy(estimate));
}

static void add_power(struct aiectr_report *report)
{
	const struct aiectr_power *power = &report->power;
	struct aiectr_figure quantity = {
		.unit = AIECTR_FIGURE_WATTS,
		.better = AIECTR_LOWER_IS_BETTER,
		.value = aiectr_power_watts(power),
		.coverage = fmin((double)power->ns / (double)report->duration_ns, 1),
		.history = &power->history,
	};

	aiectr_figures_add(&report->figures, quantity, "power");
	quantity.unit = AIECTR_FIGURE_JOULES;
	quantity.value *= (double)report->duration_ns / 1e9;
	quantity.history = NULL;
	aiectr_figures_add(&report->figures, quantity, "energy");
}

static bool rotates(struct aiectr_site_range array, u32 labels)
{
	for (size_t label = 0; label < aiectr_range_set(array)->event_count; label++) {
		if ((labels & BIT(label)) && aiectr_range_rotates(array, label))
			return true;
	}
	return false;
}

static void add_selection(struct aiectr_report *report, size_t number)
{
	const struct aiectr_selection *selection = report->layout->selections[number];
	struct aiectr_site_range array = aiectr_array_range(report, number);

	for (size_t i = 0; i < aiectr_item_count(array); i++) {
		struct aiectr_item item = aiectr_item_of(array, i);
		struct aiectr_figure result = aiectr_item_value(array, i);
		struct aiectr_figure quantity = {
			.unit = item.unit,
			.value = result.value,
			.coverage = result.coverage,
			.rotated = rotates(array, item.labels),
			.history = aiectr_trend_history(&report->trends, number, i),
		};

		if (selection->is_event)
			aiectr_figures_add(&report->figures, quantity, "%s",
					   aiectr_selection_title(selection));
		else
			aiectr_figures_add(&report->figures, quantity, "%s.%s",
					   selection->set->title, item.name);
	}
}

void aiectr_report_list_quantities(struct aiectr_report *report)
{
	if (report->metric)
		add_verdicts(report);
	add_fact(report, "duration", AIECTR_FIGURE_SECONDS,
		 aiectr_report_has_times(report) ? (double)report->duration_ns / 1e9 : NAN);
	add_fact(report, "lost_intervals", AIECTR_FIGURE_COUNT, (double)report->lost_intervals);
	add_fact(report, "dropped_samples", AIECTR_FIGURE_COUNT, (double)report->dropped_samples);
	if (report->estimate)
		add_estimate(report);
	if (*report->power.sensor)
		add_power(report);
	for (size_t selection = 0; report->layout && selection < report->layout->selection_count;
	     selection++)
		add_selection(report, selection);
}
