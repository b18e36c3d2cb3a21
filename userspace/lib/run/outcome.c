// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What a report says of the command that the interposer watched. */

#include "run/watch.h"

#define warn(report, ...) aiectr_messages_add(&(report)->warnings, __VA_ARGS__)
#define ATTACH_INSTEAD \
	"Start the application first, and then attach to it: 'aiectr run' with no COMMAND."

/* More than one part in this many of the commands makes a doubt about them worth a word. */
#define NOTABLE_DIVISOR 10

static void explain_absence(const struct aiectr_watch *watch, struct aiectr_report *report)
{
	if (!watch->loaded)
		aiectr_report_absence(
			report, ATTACH_INSTEAD,
			"the interposer was never loaded, as happens with a static or setuid program");
	else if (!watch->created)
		aiectr_report_absence(
			report, ATTACH_INSTEAD,
			"the command created no context on the array; or it did so in a static or setuid program, or one with a cleared environment, where the interposer is never loaded");
	else if (watch->wanted_context > watch->created)
		aiectr_report_absence(report,
				      "Contexts count from 1, in the order of their creation.",
				      "there was no context %llu: the command created %u",
				      watch->wanted_context, watch->created);
	else if (*watch->failure)
		aiectr_report_absence(report, "Run 'aiectr doctor'.", "%s", watch->failure);
	else
		aiectr_report_absence(report,
				      "Check that the application gets as far as running the design.",
				      "the context was given no command");
}

static void warn_of_warmup(const struct aiectr_watch *watch, const struct aiectr_tally *tally,
			   struct aiectr_report *report)
{
	warn(report,
	     "only warm-up was measured: the application submitted %llu command%s, and up to %s of %s went by before the counters could be armed. Let it run the design more often%s, or use 'aiectr dtrace', which counts from within the command",
	     tally->warmup, aiectr_plural(tally->warmup),
	     aiectr_time_word((double)watch->missed_ns).text,
	     tally->warmup == 1 ? "it" : "each context's first",
	     watch->ledger.warmup > 1 ? ", lower --warmup" : "");
}

static void warn_of_count(const struct aiectr_watch *watch, const struct aiectr_tally *tally,
			  struct aiectr_report *report)
{
	if (tally->counted % watch->commands_per_run)
		warn(report,
		     "%llu commands were measured, which is no whole number of runs of %llu",
		     tally->counted, watch->commands_per_run);
	if (!report->estimate)
		return;
	if (tally->contexts > 1)
		warn(report,
		     "the runs of %u contexts are added up; if they run different designs, choose the estimate's with --context",
		     tally->contexts);
	if (tally->unawaited * NOTABLE_DIVISOR > tally->counted)
		warn(report,
		     "%llu commands were never waited for, and are taken to have run to their end",
		     tally->unawaited);
}

static void count_runs(const struct aiectr_watch *watch, const struct aiectr_tally *tally,
		       struct aiectr_report *report)
{
	u64 runs = tally->counted / watch->commands_per_run;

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
			    (tally->unfinished + tally->counted % watch->commands_per_run) *
					    NOTABLE_DIVISOR >
				    tally->counted;
	warn_of_count(watch, tally, report);
}

void aiectr_watch_report(const struct aiectr_watch *watch, struct aiectr_report *report)
{
	struct aiectr_tally tally = aiectr_ledger_tally(&watch->ledger);

	aiectr_messages_add_all(&report->warnings, &watch->warnings);
	if (!watch->attached) {
		explain_absence(watch, report);
		return;
	}
	if (*watch->failure)
		warn(report, "%s", watch->failure);
	if (watch->graphs)
		return;

	report->commands = tally.counted;
	report->warmup_commands = tally.warmup;
	report->contexts = watch->attached;
	if (!watch->ledger.counting)
		warn_of_warmup(watch, &tally, report);
	count_runs(watch, &tally, report);
}
