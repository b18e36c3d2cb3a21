// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr disarm */

#include "device.h"

static int disarm(const struct options *options)
{
	struct aiectr_device *device = aiectr_device_open(option(options, &device_option).text);
	int stopped = device ? aiectr_device_disarm(device) : -1;
	int status = stopped < 0 ? library_failure() : STATUS_DONE;

	if (!stopped)
		say("nothing was armed on %s", aiectr_device_name(device));
	aiectr_device_close(device);
	return status;
}

const struct command disarm_command = {
	.name = "disarm",
	.summary = "Stop the counters that 'aiectr arm' left running",
	.options = OPTION_GROUP(&device_option),
	.run = disarm,
};
