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

/* In GB/s; zero if none was given. */
double chosen_ddr_rate(const struct options *options);

/* These return an exit status. As output_open(), but not on a file of @estimate, which may be NULL. */
int open_sparing_sources(struct output *output, const char *path,
			 const struct aiectr_estimate *estimate);
/* For a run that has no estimate. */
int refuse_design_options(const struct options *options);

#endif /* AIECTR_DESIGN_H */
