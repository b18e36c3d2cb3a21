// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr arm */

#include <errno.h>
#include <string.h>

#include "child.h"
#include "device.h"
#include "setup.h"

static const struct option_spec follow_option = {
	"follow",
	.help = "stay, and count in one application after another",
};

static void say_warnings(const struct aiectr_plan *plan)
{
	for (size_t i = 0; aiectr_plan_warning(plan, i); i++)
		warn(aiectr_plan_warning(plan, i));
}

static int arm_once(struct aiectr_device *device, struct aiectr_plan *plan)
{
	int tiles = aiectr_device_arm(device, plan);

	if (tiles < 0)
		return library_failure();
	say_warnings(plan);
	say("armed %d tile%s of %s%s; read them under /sys/class/aiectr, and end with 'aiectr disarm'",
	    tiles, tiles == 1 ? "" : "s", aiectr_device_name(device),
	    aiectr_device_follows(device) ? " until the application ends" : "");
	return STATUS_DONE;
}

/* A service outlasts an application that it cannot follow, and says so once. */
static int keep_following(struct aiectr_follower *follower)
{
	char said[1024] = "";

	while (!interrupted()) {
		int more = aiectr_follower_step(follower);

		if (!more)
			break;
		if (more < 0 && errno == ENODEV)
			return library_failure();
		if (more < 0 && strcmp(said, aiectr_error_message()) != 0) {
			snprintf(said, sizeof(said), "%s", aiectr_error_message());
			warn(said);
		}
	}
	return STATUS_DONE;
}

static int follow(struct aiectr_device *device, struct aiectr_plan *plan)
{
	struct aiectr_follower *follower;
	int status;

	catch_signals();
	follower = aiectr_follower_start(device, plan);
	if (!follower)
		return library_failure();
	say_warnings(plan);
	say("%s follows each application; read it under /sys/class/aiectr, and end with Ctrl-C or 'aiectr disarm'",
	    aiectr_device_name(device));

	status = keep_following(follower);
	aiectr_follower_finish(follower);
	return status;
}

static int dry_run(const struct options *options, struct aiectr_device *device,
		   struct aiectr_plan *plan)
{
	struct output output;
	int status = output_open(&output, option(options, &output_option).text);

	if (!status)
		status = print_plan(options, plan, device, AIECTR_FOR_ARM, &output);
	say_warnings(plan);
	return output_close(&output) ? STATUS_CANNOT_MEASURE : status;
}

static int arm_device(const struct options *options, struct aiectr_device *device,
		      struct aiectr_plan *plan)
{
	/* No fall-back to the other method here: a script would misread counter 2. */
	if (aiectr_plan_needs_pcs(plan) && aiectr_plan_load_pcs(plan, DEFAULT_PC_FILE, device))
		return fail(STATUS_BAD_INPUT,
			    "%s. compute_io_bound needs PCs: " PC_FILE_SOURCES
			    "; it is looked for in the current directory, or at --pc-metadata. Or give --start-pc and --stop-pc, or --metric compute_io_stalls",
			    aiectr_error_message());
	if (option(options, &dry_run_option).given)
		return dry_run(options, device, plan);
	return option(options, &follow_option).given ? follow(device, plan) :
						       arm_once(device, plan);
}

static int arm(const struct options *options)
{
	struct aiectr_device *device = NULL;
	struct aiectr_plan *plan;
	int status;

	if (first_given(options, &output_options) && !option(options, &dry_run_option).given)
		return fail(STATUS_BAD_INPUT, "--%s is for --dry-run; an arming has no report",
			    option(options, &output_option).given ? "output" : "format");
	status = make_plan(options, &plan);
	if (!status)
		status = open_target(options, &device);
	if (!status)
		status = arm_device(options, device, plan);
	aiectr_device_close(device);
	aiectr_plan_free(plan);
	return status;
}

const struct command arm_command = {
	.name = "arm",
	.summary = "Leave counters running, for scripts to read from sysfs",
	.options = OPTION_GROUP(&plan_options, &target_options, &follow_option, &output_options),
	.run = arm,
};
