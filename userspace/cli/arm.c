// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr arm */

#include "device.h"
#include "setup.h"

static int arm_device(struct aiectr_device *device, struct aiectr_plan *plan)
{
	int tiles;

	/* No fall-back to the other method here: a script would misread counter 2. */
	if (aiectr_plan_needs_pcs(plan) && aiectr_plan_load_pcs(plan, DEFAULT_PC_FILE, device))
		return fail(STATUS_BAD_INPUT,
			    "%s. compute_io_bound needs PCs: " PC_FILE_SOURCES
			    "; or give --start-pc and --stop-pc, or --metric compute_io_stalls",
			    aiectr_error_message());

	tiles = aiectr_device_arm(device, plan);
	if (tiles < 0)
		return library_failure();
	for (size_t i = 0; aiectr_plan_warning(plan, i); i++)
		warn(aiectr_plan_warning(plan, i));
	say("armed %d tile%s of %s; read them under /sys/class/aiectr, and end with 'aiectr disarm'",
	    tiles, tiles == 1 ? "" : "s", aiectr_device_name(device));
	return STATUS_DONE;
}

static int arm(const struct options *options)
{
	struct aiectr_device *device = NULL;
	struct aiectr_plan *plan;
	int status = make_plan(options, &plan);

	if (!status) {
		device = aiectr_device_open(option(options, &device_option).text);
		status = device ? arm_device(device, plan) : library_failure();
	}
	aiectr_device_close(device);
	aiectr_plan_free(plan);
	return status;
}

const struct command arm_command = {
	.name = "arm",
	.summary = "Leave counters running, for scripts to read from sysfs",
	.options = OPTION_GROUP(&plan_options, &device_option),
	.run = arm,
};
