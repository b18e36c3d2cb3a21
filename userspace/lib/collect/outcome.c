// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What a report says of the application: why none was measured, or how many runs it made. */

#include "aggregate/no_data.h"
#include "collect/outcome.h"

#define warn(report, ...) aiectr_messages_add(&(report)->warnings, __VA_ARGS__)
#define ATTACH_INSTEAD \
	"Start the application first, and then attach to it: 'aiectr run' with no COMMAND."

/* More than one part in this many of the commands makes a doubt about them worth a word. */
#define NOTABLE_DIVISOR 10

static void explain_absence(const struct aiectr_monitor *monitor, struct aiectr_report *report)
{
	if (!monitor->loaded)
		aiectr_report_absence(
			report, ATTACH_INSTEAD,
			"the interposer was never loaded, as happens with a static or setuid program");
	else if (!monitor->created)
		aiectr_report_absence(
			report, ATTACH_INSTEAD,
			"the command created no context on the array; or it did so in a static or setuid program, or one with a cleared environment, where the interposer is never loaded");
	else if (monitor->wanted_context > monitor->created)
		aiectr_report_absence(report,
				      "Contexts count from 1, in the order of their creation.",
				      "there was no context %llu: the command created %u",
				      monitor->wanted_context, monitor->created);
	else if (*monitor->failure)
		aiectr_report_absence(report, "Run 'aiectr doctor'.", "%s", monitor->failure);
	else
		aiectr_report_absence(report,
				      "Check that the application gets as far as running the design.",
				      "the context was given no command");
}

static void warn_of_warmup(const struct aiectr_monitor *monitor,
			   const struct aiectr_command_totals *totals, struct aiectr_report *report)
{
	warn(report,
	     "only warm-up was measured: the application submitted %llu command%s, and up to %s of %s went by before the counters could be armed. Let it run the design more often%s, or use 'aiectr dtrace', which counts from within the command",
	     totals->warmup, aiectr_plural(totals->warmup),
	     aiectr_time_word((double)monitor->missed_ns).text,
	     totals->warmup == 1 ? "it" : "each context's first",
	     monitor->command_log.warmup > 1 ? ", lower --warmup" : "");
}

static void warn_of_count(const struct aiectr_command_totals *totals, u64 commands_per_run,
			  struct aiectr_report *report)
{
	if (totals->counted % commands_per_run)
		warn(report,
		     "%llu commands were measured, which is no whole number of runs of %llu",
		     totals->counted, commands_per_run);
	if (!report->estimate)
		return;
	if (totals->contexts > 1)
		warn(report,
		     "the runs of %u contexts are added up; if they run different designs, choose the estimate's with --context",
		     totals->contexts);
	if (totals->unawaited * NOTABLE_DIVISOR > totals->counted)
		warn(report,
		     "%llu commands were never waited for, and are taken to have run to their end",
		     totals->unawaited);
}

static void count_runs(const struct aiectr_command_totals *totals, u64 commands_per_run,
		       struct aiectr_report *report)
{
	u64 runs = totals->counted / commands_per_run;

	if (report->runs && !report->runs_assumed) {
		if (report->runs != runs)
			warn(report,
			     "--runs gives %llu, but %llu were measured after the warm-up; leave it out to use that count",
			     report->runs, runs);
		return;
	}
	report->runs = runs;
	report->runs_assumed = false;
	/* The part of a run that was measured last is small beside many whole ones. */
	report->cut_short = report->failed ||
			    (totals->unfinished + totals->counted % commands_per_run) *
					    NOTABLE_DIVISOR >
				    totals->counted;
	warn_of_count(totals, commands_per_run, report);
}

void aiectr_monitor_report(const struct aiectr_monitor *monitor,
			   const struct aiectr_run_options *options, struct aiectr_report *report)
{
	struct aiectr_command_totals totals = aiectr_command_log_totals(&monitor->command_log);

	aiectr_messages_add_all(&report->warnings, &monitor->warnings);
	if (!monitor->attached) {
		explain_absence(monitor, report);
		return;
	}
	if (*monitor->failure)
		warn(report, "%s", monitor->failure);
	if (monitor->graphs)
		return;

	report->commands = totals.counted;
	report->warmup_commands = totals.warmup;
	report->submit_ns = monitor->command_log.submit_ns;
	report->contexts = monitor->attached;
	if (totals.counted + totals.warmup == monitor->attached && !report->lost_intervals)
		aiectr_report_absence(
			report,
			"Let the application run the design at least twice, or use 'aiectr dtrace', which counts from within the command.",
			"the only command ended before the counters could be armed, as the driver resets them when a context's first command starts");
	if (!monitor->command_log.counting)
		warn_of_warmup(monitor, &totals, report);
	count_runs(&totals, options->commands_per_run, report);
}

/* The driver's count is off by a run at either end, and lacks those since the last look round. */
static void take_drivers_count(struct aiectr_follower *follower, u64 commands_per_run,
			       struct aiectr_report *report)
{
	const struct aiectr_device *device = aiectr_follower_device(follower);
	struct aiectr_driver_count count = aiectr_follower_count(follower);

	if (!count.commands)
		return;
	report->commands = count.commands;
	report->contexts = count.contexts;
	if (report->runs && !report->runs_assumed)
		return;

	report->runs = count.commands / commands_per_run;
	report->runs_assumed = false;
	if (!report->estimate)
		return;
	if (report->runs < NOTABLE_DIVISOR ||
	    (aiectr_device_is_detached(device) &&
	     report->duration_ns < NOTABLE_DIVISOR * AIECTR_LOOK_NS))
		warn(report,
		     "the driver's count of runs may be off by over a tenth in so short a measurement; measure for longer, or give --runs");
	if (device->xdna && device->xdna->pci_device)
		warn(report,
		     "the driver counts a runlist as one run; if the application uses lists, give --runs, or start it under aiectr");
}

void aiectr_follower_report(struct aiectr_follower *follower,
			    const struct aiectr_run_options *options, struct aiectr_report *report)
{
	take_drivers_count(follower, options->commands_per_run, report);
	aiectr_follower_warn(follower, &report->warnings);
	if (!aiectr_report_knows_columns(report))
		aiectr_report_absence(
			report,
			"Start the application under aiectr: aiectr run -- APP. 'aiectr list devices' shows what runs now.",
			"%s did not appear",
			aiectr_wanted_partition(aiectr_follower_device(follower)).text);
}
