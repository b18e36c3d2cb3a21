/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SETUP_H
#define AIECTR_SETUP_H

#include "cli.h"

#define DEFAULT_PC_FILE "aie_pc_metadata.json"
#define PC_FILE_SOURCES \
	"'aiectr pcs DESIGN' writes that file, as does AMD's 'vaiprofile --gen-pc-metadata DESIGN'"

extern const struct option_spec plan_options;

int make_plan(const struct options *options, struct aiectr_plan **plan);

#endif /* AIECTR_SETUP_H */
