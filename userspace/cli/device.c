// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Opens the device that the options choose. */

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "device.h"
#include "module.h"

/* Takes a first column, or a name as 'aiectr list devices' and AMD's driver write it. */
static int parse_partition(const char *name, struct option_value *value)
{
	static const char digits[] = "0123456789", prefix[] = "aiepart_";
	const char *text = value->text, *end;

	text += strncmp(text, prefix, strlen(prefix)) ? 0 : strlen(prefix);
	end = text + strspn(text, digits);
	if (end != text && *end == '_' && end[1])
		end += 1 + strspn(end + 1, digits);
	if (end == text || *end)
		return fail(STATUS_BAD_INPUT,
			    "--%s: '%s' is no partition; expected its first column, such as 8, or its name, such as 8_4",
			    name, value->text);
	value->number = strtoull(text, NULL, 10);
	return 0;
}

const struct option_spec device_option = {
	"device",
	.value = "D",
	.help = "the array: /dev/aiectrN, accel:N, status:N or model:FILE",
};
static const struct option_spec partition_option = {
	"partition",
	.value = "P",
	.help = "attach to the running application at this column",
	.parse = parse_partition,
};
static const struct option_spec pid_option = {
	"pid",
	.value = "PID",
	.help = "or to the one with this process",
	.parse = parse_count,
};

const struct option_spec target_options = OPTION_GROUP(&device_option, &partition_option,
						       &pid_option);

bool selects_application(const struct options *options)
{
	return option(options, &partition_option).given || option(options, &pid_option).given;
}

static long number_or_any(const struct options *options, const struct option_spec *spec)
{
	struct option_value value = option(options, spec);

	if (!value.given)
		return -1;
	return value.number > LONG_MAX ? LONG_MAX : (long)value.number;
}

int open_target(const struct options *options, struct aiectr_device **device)
{
	const char *name = option(options, &device_option).text;

	*device = aiectr_device_open(name);
	if (!*device && (!name || *name == '/') && load_installed_module())
		*device = aiectr_device_open(name);
	if (!*device)
		return library_failure();

	if (selects_application(options) &&
	    aiectr_device_select(*device, number_or_any(options, &partition_option),
				 number_or_any(options, &pid_option)))
		return library_failure();
	return 0;
}
