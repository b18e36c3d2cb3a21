/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_H
#define AIECTR_DESIGN_H

#include "output.h"

#define DEFAULT_ESTIMATE_FILE "aie_kernel.json"
#define ESTIMATE_SOURCES                                                               \
	"name the compiler's control code or its folder, or an " DEFAULT_ESTIMATE_FILE \
	", which you type or 'aiectr estimate --emit' writes"

/* The options that add to what a design's files say */
extern const struct option_spec design_options;

/* NULL after a failure, which aiectr_error_message() describes. */
struct aiectr_estimate *load_estimate(const struct options *options, const char *path);

/* The value of --ddr-bandwidth, in GB/s; zero if it was not given. */
double chosen_ddr_rate(const struct options *options);

/* Fails if an option that needs an estimate was given. Returns an exit status. */
int refuse_design_options(const struct options *options);

#endif /* AIECTR_DESIGN_H */
