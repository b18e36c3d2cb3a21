// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr top */

#include <signal.h>
#include <stdlib.h>

#include "child.h"
#include "design.h"
#include "device.h"
#include "screen.h"
#include "setup.h"

#define DEFAULT_INTERVAL_NS 1000000000ULL

static const struct option_spec once_option = {
	"once",
	.help = "print one interval and exit, as without a terminal",
};
static const struct option_spec interval_option = {
	"interval",
	.value = "T",
	.help = "the time that the figures are of; default: 1s",
	.parse = parse_time,
};
static const struct option_spec duration_option = {
	"duration",
	.value = "T",
	.help = "go on for this long, also without a terminal",
	.parse = parse_time,
};

/* A view of @device, and what it takes to start it again. */
struct view {
	struct aiectr_device *device;
	struct aiectr_top_options how;
	struct aiectr_top *top;
};

static volatile sig_atomic_t suspend_requested;

/* Gives a plan the design if there is one, and else counts stalls. Returns an exit status. */
static int complete_plan(const struct options *options, struct aiectr_plan *plan,
			 const struct aiectr_device *device, const char *xclbin)
{
	bool is_named = option(options, &folder_option).given;
	struct aiectr_estimate *estimate = NULL;
	char *line = is_named || xclbin ? use_design(options, xclbin, plan, device, &estimate) :
					  NULL;
	bool failed = is_named && !line;

	/* An estimate is of whole runs, which an interval does not hold. */
	aiectr_estimate_free(estimate);
	free(line);
	if (failed)
		return -1;
	return aiectr_plan_needs_pcs(plan) ?
		       aiectr_plan_add_metric(plan, "compute_io_stalls", NULL) :
		       0;
}

static struct aiectr_plan *plan_for(void *options, const struct aiectr_device *device,
				    const char *xclbin)
{
	struct aiectr_plan *plan;

	if (!make_plan(options, &plan) && !complete_plan(options, plan, device, xclbin))
		return plan;
	aiectr_plan_free(plan);
	return NULL;
}

static int close_file(struct output *output)
{
	int status = output_close(output);

	*output = (struct output){ 0 };
	return status;
}

/* Bad options must show at once, also while no application runs. Returns an exit status. */
static int prepare(const struct options *options, struct aiectr_device **device,
		   struct output *output)
{
	struct aiectr_plan *plan;
	int status = make_plan(options, &plan);

	if (!status)
		status = open_target(options, device);
	if (!status && complete_plan(options, plan, *device, NULL))
		status = library_failure();
	aiectr_plan_free(plan);
	if (!status)
		status = output_open(output, option(options, &output_option).text);
	/* A reader is not to find an empty file while the first interval lasts. */
	if (!status && output->created)
		status = close_file(output);
	return status;
}

/* A regular file is replaced each time, and anything else stays open. */
static int print_interval(const struct options *options, const struct aiectr_top *top,
			  struct output *output)
{
	int status = output->stream ? 0 : output_open(output, option(options, &output_option).text);

	if (!status)
		status = output_begin_draft(output);
	if (!status && aiectr_top_write(top, chosen_format(options), output->stream))
		status = library_failure();
	for (size_t i = 0; aiectr_top_problem(top, i); i++)
		warn(aiectr_top_problem(top, i));
	if (!status && (output->draft || output_is_file(output, output->path)))
		status = close_file(output);
	return status;
}

static void note_suspend(int number)
{
	suspend_requested = true;
}

/* On the accel bus a stopped process cannot yield its counters, so Ctrl-Z gives them up first. */
static int step(struct view *view)
{
	if (suspend_requested) {
		suspend_requested = false;
		aiectr_top_finish(view->top);
		screen_suspend();
		signal(SIGTSTP, SIG_DFL);
		raise(SIGTSTP);
		signal(SIGTSTP, note_suspend);
		if (!interrupted())
			screen_resume();
		view->top = aiectr_top_start(view->device, &view->how);
	}
	return view->top ? aiectr_top_step(view->top) : -1;
}

/* Each of these two goes on for that many @intervals, and returns an exit status. */
static int print_intervals(const struct options *options, struct view *view, struct output *output,
			   uint64_t intervals)
{
	uint64_t printed = 0;
	int status = 0;

	while (!status && printed < intervals && !interrupted()) {
		int ended = step(view);

		if (ended)
			status = ended < 0 ? library_failure() :
					     print_interval(options, view->top, output);
		printed += ended > 0;
	}
	if (status)
		return status;
	if (!printed)
		return interruption_status();
	return aiectr_top_problem(view->top, 0) ? STATUS_CANNOT_MEASURE : STATUS_DONE;
}

static int show_intervals(struct view *view, uint64_t intervals)
{
	int ended = 0;

	screen_draw(view->top);
	while (ended >= 0 && intervals && !interrupted() && screen_take_keys(view->top)) {
		ended = step(view);
		if (ended > 0) {
			screen_draw(view->top);
			intervals--;
		}
	}
	screen_close();
	return ended < 0 ? library_failure() : STATUS_DONE;
}

static void quit(int number)
{
	raise(SIGTERM);
}

static int follow(const struct options *options, struct aiectr_device *device, struct output *output)
{
	struct option_value duration = option(options, &duration_option);
	struct option_value interval = option(options, &interval_option);
	bool once = option(options, &once_option).given;
	struct view view = {
		.device = device,
		.how.size = sizeof(view.how),
		.how.interval_ns = interval.given ? interval.number : DEFAULT_INTERVAL_NS,
		.how.make_plan = plan_for,
		.how.data = (void *)options,
	};
	uint64_t intervals;
	int status;

	if (duration.given && (once || duration.number < view.how.interval_ns))
		view.how.interval_ns = duration.number;
	intervals = duration.number / view.how.interval_ns;

	/* A process that a signal kills leaves its terminal as it is, and on the accel bus its counters. */
	catch_signals();
	signal(SIGQUIT, quit);
	signal(SIGPIPE, SIG_IGN);
	signal(SIGTSTP, note_suspend);
	view.top = aiectr_top_start(device, &view.how);
	if (!view.top)
		return library_failure();
	if (!once && chosen_format(options) == AIECTR_FORMAT_TEXT &&
	    !option(options, &output_option).given && screen_open())
		status = show_intervals(&view, intervals ? intervals : UINT64_MAX);
	else
		status = print_intervals(options, &view, output, intervals ? intervals : 1);
	aiectr_top_finish(view.top);
	return status;
}

static int top(const struct options *options)
{
	struct aiectr_device *device = NULL;
	struct output output = { 0 };
	int status = prepare(options, &device, &output);

	if (!status)
		status = follow(options, device, &output);
	aiectr_device_close(device);
	return output_close(&output) ? STATUS_CANNOT_MEASURE : status;
}

const struct command top_command = {
	.name = "top",
	.summary = "Show the array live, with each application's verdict",
	.options = OPTION_GROUP(&once_option, &interval_option, &duration_option, &folder_option,
				&counter_options, &target_options, &metrics_output_options),
	.run = top,
};
