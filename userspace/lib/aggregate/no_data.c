// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Says why a run's counts allow no verdict, and how to get one. */

#include <stdarg.h>

#include "aggregate/no_data.h"
#include "profile/sampling_error.h"

#define START_UNDER_AIECTR "Start the application under aiectr: aiectr run -- APP."
#define CHECK_TILES	   "Check that --tiles names tiles that the design uses."

void aiectr_report_absence(struct aiectr_report *report, const char *advice, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(report->absence, sizeof(report->absence), format, arguments);
	va_end(arguments);
	report->absence_advice = advice;
}

/* @second_advice may be NULL. */
AIECTR_PRINTF(4)
static void explain(struct aiectr_report *report, const char *advice, const char *second_advice,
		    const char *format, ...)
{
	struct aiectr_scope *run = &report->run;
	char text[AIECTR_MESSAGE_SIZE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	run->no_data = report->waited_ns ?
			       aiectr_scope_text(run, "nothing ran within %s: %s",
						 aiectr_time_word((double)report->waited_ns).text,
						 text) :
			       aiectr_scope_keep(run, text);
	aiectr_messages_add(&run->diagnosis.advice, "%s", advice);
	if (second_advice)
		aiectr_messages_add(&run->diagnosis.advice, "%s", second_advice);
}

static void explain_tile(struct aiectr_report *report, const struct aiectr_tile_result *tile)
{
	struct aiectr_word name = aiectr_tile_word(tile->tile);

	switch (tile->no_data) {
	case AIECTR_NO_CLOCK:
		explain(report, START_UNDER_AIECTR, CHECK_TILES,
			"the columns had no clock, so no design is loaded there");
		break;
	case AIECTR_NEVER_RAN:
		explain(report, START_UNDER_AIECTR, CHECK_TILES, "no core was enabled");
		break;
	case AIECTR_NEVER_COMPUTED:
		if (report->metric->has_window && !tile->has_waits)
			explain(report,
				"Take the PCs from the build that is running, or measure without any: --metric compute_io_stalls.",
				"If nothing was running, start the application under aiectr: aiectr run -- APP.",
				"tile %s never reached the start PC 0x%x; the PCs may be from another build, or its kernel did not run",
				name.text, tile->window.start_pc);
		else
			explain(report,
				"No data reached it. Check that the application feeds the design, or start it under aiectr: aiectr run -- APP.",
				NULL, "the core of tile %s did nothing but wait", name.text);
		break;
	case AIECTR_ENDS_UNSEEN:
		explain(report,
			"While measuring, call run.wait() as soon as a run is started, and make the runs longer than 0.2 ms.",
			NULL,
			"neither a shim nor the application's waits showed when the commands ended, so the waiting of tile %s cannot be told from idle time",
			name.text);
		break;
	case AIECTR_ALL_LOST:
		explain(report,
			"Check that nothing resets the array, and that the device tree's aclk0 is not below the real clock rate.",
			"If contexts take turns in one partition, measure an application that uses only one.",
			"too little is left of tile %s's counts after its lost intervals",
			name.text);
		break;
	case AIECTR_DISPLACED:
		explain(report,
			"Switch off aie_profile, aie_trace and dtrace in xrt.ini: they use the same counters.",
			"--force overwrites what a profiler left behind. Under a debugger, use --metric compute_io_stalls: PC events would halt the core.",
			"another program took the counters of tile %s", name.text);
		break;
	case AIECTR_FEW_SAMPLES:
		explain(report, "Let the application run the design for longer.", NULL,
			"too few samples of the status fell in the working time: %.0f, where a verdict takes %d",
			aiectr_report_status_samples(report), AIECTR_LEAST_SAMPLES);
		break;
	case AIECTR_BURSTS_TOO_SHORT:
		explain(report,
			"Run the design back to back, with gaps under 1 ms, or read more often: --interval 20us.",
			NULL,
			"tile %s works in bursts too short to tell their waiting from the idle time around them",
			name.text);
		break;
	default:
		explain(report,
			"Use the call's return address as the stop PC, or measure without PCs: --metric compute_io_stalls.",
			NULL,
			"tile %s reached the start PC 0x%x but never the stop PC 0x%x: a branch skips it, or one call outlasted the measurement",
			name.text, tile->window.start_pc, tile->window.stop_pc);
	}
}

void aiectr_explain_no_data(struct aiectr_report *report)
{
	if (report->absence_advice)
		explain(report, report->absence_advice, NULL, "%s", report->absence);
	else if (!report->metric)
		explain(report, START_UNDER_AIECTR, CHECK_TILES,
			"none of the chosen events occurred");
	else if (report->origin.busy_tiles_left_out && aiectr_tile_never_ran(report->busiest))
		explain(report, CHECK_TILES, NULL, "only cores outside --tiles computed");
	else
		explain_tile(report, report->busiest);
}
