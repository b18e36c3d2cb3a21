/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_H
#define AIECTR_DESIGN_H

#include "cli.h"

#define DEFAULT_ESTIMATE_FILE "aie_kernel.json"

/* The options that add to what a design's files say */
extern const struct option_spec design_options;

/* NULL after a failure, which aiectr_error_message() describes. */
struct aiectr_estimate *load_estimate(const struct options *options, const char *path);

#endif /* AIECTR_DESIGN_H */
