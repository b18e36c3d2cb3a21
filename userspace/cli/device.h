/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_H
#define AIECTR_DEVICE_H

#include "cli.h"

/* --device alone; and together with --partition and --pid. */
extern const struct option_spec device_option, target_options;

bool selects_application(const struct options *options);
/* Returns an exit status. The caller closes @device either way. */
int open_target(const struct options *options, struct aiectr_device **device);

#endif
