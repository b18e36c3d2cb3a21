/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SETUP_H
#define AIECTR_SETUP_H

#include "output.h"

#define DEFAULT_PC_FILE "aie_pc_metadata.json"
#define PC_FILE_SOURCES \
	"'aiectr pcs DESIGN' writes that file, as does AMD's 'vaiprofile --gen-pc-metadata DESIGN'"

extern const struct option_spec counter_options, plan_options, dry_run_option;

int make_plan(const struct options *options, struct aiectr_plan **plan);
/*
 * Loads the default PC file if the plan still needs PCs. Without that file the plan counts stalls
 * instead, and @warn_of is called while aiectr_error_message() has the cause.
 */
int load_default_pcs(struct aiectr_plan *plan, const struct aiectr_device *device,
		     void (*warn_of)(struct aiectr_plan *plan));
/* Prints the plan, for --dry-run. Returns an exit status. */
int print_plan(const struct options *options, struct aiectr_plan *plan,
	       const struct aiectr_device *device, enum aiectr_purpose purpose,
	       struct output *output);

#endif /* AIECTR_SETUP_H */
