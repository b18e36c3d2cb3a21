/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_H
#define AIECTR_DESIGN_H

#include "output.h"

#define DEFAULT_ESTIMATE_FILE "aie_kernel.json"
#define ESTIMATE_SOURCES                                                               \
	"name the compiler's control code or its folder, or an " DEFAULT_ESTIMATE_FILE \
	", which you type or 'aiectr estimate --emit' writes"

/* The options that add to what a design's files say */
extern const struct option_spec design_options, folder_option;

/* NULL after a failure, which aiectr_error_message() describes. */
struct aiectr_estimate *load_estimate(const struct options *options, const char *path);

/*
 * Loads @path; or with none, the operations of --macs if that is given. With @has_own, the input may
 * have an estimate for --dtype to apply to. Returns an exit status.
 */
int load_given_estimate(const struct options *options, const char *path, bool has_own,
			struct aiectr_estimate **estimate);
/* As aiectr_estimate_load_design(). @options may be NULL. */
struct aiectr_estimate *find_design_estimate(const struct options *options, const char *path);
/* The same, but it returns an exit status. */
int load_design(const struct options *options, const char *path, struct aiectr_estimate **estimate);
const char *chosen_dtypes(const struct options *options);
bool has_macs(const struct options *options);
/* Checks the options. With --macs, @operations gets an estimate of them alone. Returns an exit status. */
int load_operations(const struct options *options, struct aiectr_estimate **operations);

/* As aiectr_plan_use_design(), for --design, or else for the folder of @opened. */
char *use_design(const struct options *options, const char *opened, struct aiectr_plan *plan,
		 const struct aiectr_device *device, struct aiectr_estimate **estimate);
/* The one xclbin or ELF file among the words of @command, or NULL. */
const char *named_design_file(char **command);

/* The value of --ddr-bandwidth, in GB/s; zero if it was not given. */
double chosen_ddr_rate(const struct options *options);

/* Fails if an option that needs an estimate was given. Returns an exit status. */
int refuse_design_options(const struct options *options);

#endif /* AIECTR_DESIGN_H */
