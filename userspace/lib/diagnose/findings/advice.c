// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Puts a report's conclusion into words: the reason, and the next steps that no finding gives. */

#include <math.h>
#include <stdarg.h>

#include "diagnose/channels.h"
#include "diagnose/findings/rules.h"

#define reason(report, ...)                                                                        \
	aiectr_text_append((report)->run.diagnosis.reason, sizeof((report)->run.diagnosis.reason), \
			   __VA_ARGS__)
#define advise(report, ...) aiectr_messages_add(&(report)->run.diagnosis.advice, __VA_ARGS__)
#define found(report, kind) aiectr_report_found(report, AIECTR_FINDING_##kind)

void aiectr_report_absence(struct aiectr_report *report, const char *advice, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(report->absence, sizeof(report->absence), format, arguments);
	va_end(arguments);
	report->absence_advice = advice;
}

static void explain_nothing_ran(struct aiectr_report *report, const char *cause)
{
	reason(report, "%s", cause);
	advise(report, "Start the application under aiectr: aiectr run -- APP.");
	advise(report, "Check that --tiles names tiles that the design uses.");
}

static void explain_never_computed(struct aiectr_report *report, const char *tile)
{
	if (!report->metric->has_window) {
		reason(report, "the core of tile %s did nothing but wait", tile);
		advise(report,
		       "No data reached it. Check that the application feeds the design, or start it under aiectr: aiectr run -- APP.");
		return;
	}
	reason(report,
	       "tile %s never reached the start PC 0x%x; the PCs may be from another build, or its kernel did not run",
	       tile, report->busiest->window.start_pc);
	advise(report,
	       "Take the PCs from the build that is running, or measure without any: --metric compute_io_stalls.");
	advise(report,
	       "If nothing was running, start the application under aiectr: aiectr run -- APP.");
}

static void explain_no_data(struct aiectr_report *report)
{
	const struct aiectr_tile_result *busiest = report->busiest;
	struct aiectr_word tile = aiectr_tile_word(busiest->tile);

	if (report->waited_ns)
		reason(report,
		       "nothing ran within %s: ", aiectr_time_word((double)report->waited_ns).text);

	if (report->absence_advice) {
		reason(report, "%s", report->absence);
		advise(report, "%s", report->absence_advice);
		return;
	}

	if (!report->metric) {
		explain_nothing_ran(report, "none of the chosen events occurred");
		return;
	}

	switch (busiest->no_data) {
	case AIECTR_NO_CLOCK:
		explain_nothing_ran(report,
				    "the columns had no clock, so no design is loaded there");
		break;
	case AIECTR_NEVER_RAN:
		explain_nothing_ran(report, "no core was enabled");
		break;
	case AIECTR_NEVER_COMPUTED:
		explain_never_computed(report, tile.text);
		break;
	case AIECTR_ALL_LOST:
		reason(report, "nothing is left of tile %s's counts after its lost intervals",
		       tile.text);
		advise(report,
		       "Check that nothing resets the array, and that the device tree's aclk0 is not below the real clock rate.");
		break;
	case AIECTR_DISPLACED:
		reason(report, "another program took the counters of tile %s", tile.text);
		advise(report,
		       "Switch off aie_profile, aie_trace and dtrace in xrt.ini: they use the same counters.");
		advise(report,
		       "--force overwrites what a profiler left behind. Under a debugger, use --metric compute_io_stalls: PC events would halt the core.");
		break;
	case AIECTR_BURSTS_TOO_SHORT:
		reason(report,
		       "tile %s works in bursts too short to tell their waiting from the idle time around them",
		       tile.text);
		advise(report,
		       "Run the design back to back, with gaps under 1 ms, or read more often: --interval 20us.");
		break;
	default:
		reason(report,
		       "tile %s reached the start PC 0x%x but never the stop PC 0x%x: a branch skips it, or one call outlasted the measurement",
		       tile.text, busiest->window.start_pc, busiest->window.stop_pc);
		advise(report,
		       "Use the call's return address as the stop PC, or measure without PCs: --metric compute_io_stalls.");
	}
}

static void advise_on_compute(struct aiectr_report *report)
{
	if (!found(report, SCALAR))
		advise(report,
		       "Speed up the kernel itself: check in the compiler's report that its inner loop is vectorised and pipelined, use a narrower data type, or share the work among more tiles.");
}

/* Whether a finding says why the core waits. */
static bool waiting_is_explained(const struct aiectr_report *report)
{
	return found(report, NO_OVERLAP) || found(report, LATENCY) || found(report, STREAM) ||
	       found(report, CASCADE);
}

static void advise_on_latency(struct aiectr_report *report)
{
	if (!waiting_is_explained(report))
		advise(report, AIECTR_MORE_IN_FLIGHT);
	if (!found(report, SHORT_BURSTS))
		advise(report,
		       "Make transfers longer and contiguous: short pieces waste most of a DDR burst.");
	advise(report, "Measure again on a quiet system: other users of DDR add latency.");
}

static void advise_on_estimate(struct aiectr_report *report)
{
	const struct aiectr_estimate *estimate = report->estimate;

	if (!estimate && aiectr_tile_verdict(report->busiest) != AIECTR_VERDICT_COMPUTE_BOUND)
		advise(report,
		       "To %s, give the design's control code with --static. With --macs and --dtype, that also gives a roofline.",
		       report->run.diagnosis.load_source == AIECTR_LOAD_FROM_WAITS ?
			       "tell a lack of bandwidth from latency" :
			       "look for re-read tensors and short bursts");
	else if (!report->roofline.exists)
		advise(report, "For a roofline, give %s with --macs and --dtype.",
		       estimate ? "the operations of a run" :
				  "the design's control code with --static, and its operations");
	if (!report->roofline.exists)
		aiectr_doubt_estimate(report, &report->run.diagnosis.advice);
}

/* Sets that count every kind of wait stand in for the cross-check. */
static bool waits_were_checked(const struct aiectr_report *report)
{
	return !isnan(report->busiest->stall_share) ||
	       (!isnan(report->run.diagnosis.breakdown.parts[AIECTR_TIME_WRAPPER]) &&
		!report->layout->minimal);
}

/* Each method has a blind spot, and each is the other's check. */
static void advise_on_confirming(struct aiectr_report *report)
{
	if (aiectr_report_is_import(report) && report->layers.capture->is_trace)
		return;
	if (report->metric->has_window && waits_were_checked(report))
		return;
	if (report->metric->has_window)
		advise(report,
		       "Confirm with --metric compute_io_stalls: a kernel that waits inside its PC window looks busy here.");
	else
		advise(report,
		       "Confirm with --metric compute_io_bound: wrapper code and bank conflicts count as compute here.");
}

static void explain_verdict(struct aiectr_report *report)
{
	const struct aiectr_judgement *judgement = &report->busiest->judgement;
	double busy = 100 * judgement->compute_share, load = 100 * judgement->memory_load;

	if (report->busiest->outvoted)
		reason(report, "for the longest part of the run, ");

	switch (judgement->rule) {
	case AIECTR_RULE_BOTH_FULL:
		reason(report,
		       "the core (%.0f%% busy) and the way to DDR (%.0f%%) are both at their limit",
		       busy, load);
		advise(report, "A gain on one side alone will not show; improve both.");
		advise_on_compute(report);
		aiectr_report_advise_on_traffic(report);
		advise_on_confirming(report);
		break;
	case AIECTR_RULE_CORE_FULL:
		reason(report, "the core computes %.0f%% of the time", busy);
		advise_on_compute(report);
		advise_on_confirming(report);
		break;
	case AIECTR_RULE_MEMORY_BUSY:
		if (report->run.diagnosis.load_source == AIECTR_LOAD_FROM_WAITS) {
			reason(report, "the core waits for data %.0f%% of the time", load);
			if (!waiting_is_explained(report))
				advise(report,
				       "Double-buffer the inputs and outputs, so that transfers overlap compute, and reuse more data on chip.");
			break;
		}
		reason(report,
		       "the core computes %.0f%% of the time; the way to DDR is %.0f%% busy", busy,
		       load);
		aiectr_report_advise_on_traffic(report);
		break;
	case AIECTR_RULE_CORE_BUSY:
		reason(report, "the core computes %.0f%% of the time and waits for the rest", busy);
		if (waiting_is_explained(report))
			break;
		advise(report,
		       "With one buffer, compute is the larger part: double-buffer, so that transfers overlap it.");
		advise(report,
		       "With two already, the transfers are the limit: make them fewer or longer.");
		break;
	default:
		reason(report,
		       "the core computes only %.0f%% of the time, yet the way to DDR is only %.0f%% busy",
		       busy, load);
		advise_on_latency(report);
	}
}

static void explain_waits_inside(struct aiectr_report *report)
{
	reason(report, "; the kernel waits inside its PC window");
	aiectr_messages_add(
		&report->warnings,
		"the kernel waits inside its window: the window of tile %s is open %.0f%% of the time, but the core stalls in it on locks or streams, so the stall method's figures are used",
		aiectr_tile_word(report->busiest->tile).text, 100 * report->busiest->window_share);
}

void aiectr_report_advise(struct aiectr_report *report)
{
	if (report->counted)
		return;
	if (report->run.diagnosis.findings.count)
		advise(report,
		       "Act on the first finding, and measure again. With --record before and after, aiectr diff shows what changed.");
	if (report->busiest->no_data) {
		explain_no_data(report);
	} else {
		explain_verdict(report);
		aiectr_report_advise_on_breakdown(report);
		advise_on_estimate(report);
	}
	if (report->busiest->waits_inside)
		explain_waits_inside(report);
}
