/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_H
#define AIECTR_DEVICE_H

#include "cli.h"

extern const struct option_spec device_option;

#endif /* AIECTR_DEVICE_H */
