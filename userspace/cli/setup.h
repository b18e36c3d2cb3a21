/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SETUP_H
#define AIECTR_SETUP_H

#include "cli.h"

#define DEFAULT_PC_FILE "aie_pc_metadata.json"
#define PC_FILE_SOURCES \
	"AMD's 'vaiprofile --gen-pc-metadata DESIGN' writes that file, as 'aiectr pcs' will in a later version"

extern const struct option_spec plan_options;

int make_plan(const struct options *options, struct aiectr_plan **plan);

#endif /* AIECTR_SETUP_H */
