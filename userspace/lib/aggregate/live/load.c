// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The memory load, from the first source that fits the run: the shims, or the static estimate. */

#include <math.h>

#include "aggregate/live/load.h"
#include "aggregate/run_scope.h"
#include "diagnose/descriptors.h"

static double set_estimate_aside(struct aiectr_report *report, const char *why)
{
	aiectr_messages_add(&report->warnings, "%s is not used for the memory load: %s",
			    report->estimate->path, why);
	return NAN;
}

static double refuse_load(struct aiectr_report *report, double load)
{
	double load_with_idle = load * (1 - report->busiest->idle_share);
	char why[AIECTR_MESSAGE_SIZE];

	snprintf(why, sizeof(why),
		 "it does not describe this run, as the transfers of %llu run%s would take %.2f times as long as the core was at work",
		 report->runs, aiectr_plural(report->runs), load);
	if (load_with_idle <= aiectr_thresholds.plausible_load)
		aiectr_text_append(
			why, sizeof(why),
			". If it is right all the same, then what looks idle is the core waiting 1 ms or more for data, and the memory load is %.0f%%",
			100 * load_with_idle);
	return set_estimate_aside(report, why);
}

/* Returns the load by the estimate; NAN, with a warning, where that cannot be used. */
static double static_load(struct aiectr_report *report)
{
	const struct aiectr_estimate *estimate = report->estimate;
	const struct aiectr_tile_result *busiest = report->busiest;
	double load;

	if (busiest->no_data || !aiectr_has_design(estimate))
		return NAN;
	if (estimate->incomplete_reason)
		return set_estimate_aside(report, "it is incomplete");
	if (!report->memory_time.cycles)
		return set_estimate_aside(report, "it has no transfers");
	if (!report->runs && report->origin.excerpt)
		return set_estimate_aside(
			report,
			"the number of runs in this part of the recording is unknown; give it with --runs");
	if (!report->runs && !report->origin.unfinished)
		return set_estimate_aside(report, "no whole run was measured");
	if (report->cut_short)
		return set_estimate_aside(
			report,
			"the measurement was cut short, so the number of runs in it is unknown");

	/* The runs within lost intervals are left out with them. */
	load = report->memory_time.cycles * (double)report->runs * busiest->coverage /
	       busiest->active_cycles;
	if (load > aiectr_thresholds.plausible_load)
		return refuse_load(report, load);
	return load;
}

/* Returns why the counts cannot confirm the estimate's load, or NULL. */
static const char *doubt_of(const struct aiectr_report *report)
{
	const struct aiectr_known_board *board = report->estimate->board;

	if (aiectr_shims_saw_nothing(&report->shims))
		return "the shims counted none of its transfers; check that it is of the design that ran";
	if (board && strcmp(board->generation, report->board.info.generation) != 0)
		return "it is for another generation";
	if (report->estimate->is_guess)
		return "it would change the verdict, and may be of another design; if it is not, give --design";
	if (report->runs_assumed &&
	    aiectr_channels_load(&report->run.planned.list) < aiectr_thresholds.memory_full)
		return "one run of the design is assumed; give their number with --runs";
	return NULL;
}

/* Each of a few channels that were counted is a lower bound of what the estimate must move. */
static bool is_exceeded(const struct aiectr_report *report)
{
	const struct aiectr_scope_traffic *planned = &report->run.planned;
	double busiest = 0;

	for (size_t i = 0; i < planned->list.count; i++)
		busiest = fmax(busiest, planned->list.items[i].running);
	return AIECTR_ESTIMATE_FIT * report->shims.channel_load > busiest;
}

/* An estimate in doubt may add to the verdict that the core's waits give, but must not change it. */
static void use_estimate(struct aiectr_report *report)
{
	struct aiectr_channels *list = &report->run.planned.list;
	double busy = aiectr_core_busy(&report->run.core);
	const char *doubt;

	aiectr_run_scope_set_planned_load(report, static_load(report));
	doubt = doubt_of(report);
	if (!list->count)
		return;
	if (is_exceeded(report)) {
		set_estimate_aside(
			report,
			"the shims moved more than it has them move; check --runs, and that it is of the design that ran");
		list->count = 0;
	} else if (doubt && aiectr_judge(busy, list).verdict != aiectr_judge(busy, NULL).verdict) {
		set_estimate_aside(report, doubt);
		list->count = 0;
	}
	if (list->count && report->runs_assumed)
		aiectr_messages_add(
			&report->warnings,
			"one run of the design is assumed; if there were more, the memory load is too low: give their number with --runs");
}

static void warn_of_excess(struct aiectr_report *report)
{
	const struct aiectr_shim_check *check = &report->shims;

	if (check->channel_load > aiectr_thresholds.plausible_load)
		aiectr_messages_add(
			&report->warnings,
			"%s ran %.2f times as long as the core was at work, so some of what looks idle may be waiting for data",
			check->busiest_channel, check->channel_load);
	else if (report->run.measured.list.ddr_floor &&
		 check->ddr_load > aiectr_thresholds.plausible_load)
		aiectr_messages_add(
			&report->warnings,
			"the shims moved %.2f times what DDR's %g GB/s allow while the core was at work; if DDR is faster, give its rate with --ddr-bandwidth",
			check->ddr_load, report->rates.ddr_gb_per_s);
}

void aiectr_report_find_load(struct aiectr_report *report)
{
	struct aiectr_scope *run = &report->run;
	enum aiectr_load_source source;

	if (report->estimate)
		aiectr_report_time_estimate(report);
	if (report->busiest->no_data)
		report->shims.finding = AIECTR_SHIMS_UNCOUNTED;
	if (report->shims.finding == AIECTR_SHIMS_UNCOUNTED)
		report->shims.channel_load = report->shims.ddr_load = NAN;
	/* Unlike the running cycles, DDR's load is scaled to the whole of the working time. */
	aiectr_run_scope_fill(report, report->shims.ddr_load * report->rates.ddr_gb_per_s *
					      report->busiest->active_ns);

	/* The estimate's flaws are worth a warning only where it is needed. */
	if (aiectr_choose_load(run) == AIECTR_LOAD_MEASURED)
		warn_of_excess(report);
	else if (report->estimate)
		use_estimate(report);

	source = aiectr_choose_load(run);
	run->diagnosis.load_source = source;
}
