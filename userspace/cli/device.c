// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Opens the device that the options choose. */

#include "device.h"

const struct option_spec device_option = {
	"device",
	.value = "D",
	.help = "/dev/aiectrN or model:FILE; default: the one present",
};
