// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the two DRM stand-ins share. */

#include <linux/uaccess.h>

#include "abi.h"
#include "partition.h"

static int copy_field(u64 address, u64 *length, const char *text)
{
	size_t fits = address ? min_t(u64, *length, strlen(text)) : 0;

	*length = strlen(text);
	return copy_to_user(u64_to_user_ptr(address), text, fits) ? -EFAULT : 0;
}

int sim_drm_version(void __user *argument, const char *name, int major)
{
	struct sim_drm_version version;

	if (copy_from_user(&version, argument, sizeof(version)))
		return -EFAULT;
	version.numbers[0] = major;
	if (copy_field(version.name, &version.name_length, name) ||
	    copy_field(version.date, &version.date_length, "0") ||
	    copy_field(version.description, &version.description_length, "a stand-in") ||
	    copy_to_user(argument, &version, sizeof(version)))
		return -EFAULT;
	return 0;
}
