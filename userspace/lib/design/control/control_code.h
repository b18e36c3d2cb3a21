/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_CONTROL_CODE_H
#define AIECTR_DESIGN_CONTROL_CONTROL_CODE_H

#include "base/whole_file.h"
#include "design/traffic/design_files.h"
#include "design/traffic/estimate.h"

enum aiectr_control_format {
	AIECTR_NOT_CONTROL_CODE,
	AIECTR_CONTROL_BINARY,
	AIECTR_CONTROL_HEX,
	AIECTR_CONTROL_ELF,
	AIECTR_CONTROL_ASM,
};

/* Detects the format by content, since a file named insts.txt is often binary. */
enum aiectr_control_format aiectr_control_format_of(const struct aiectr_whole_file *file);

/* @first is the first of @files, and its bytes are freed. @aie_config may be NULL. */
int aiectr_control_code_read(struct aiectr_whole_file *first, const struct aiectr_paths *files,
			     const char *aie_config, struct aiectr_estimate *estimate);

#endif /* AIECTR_DESIGN_CONTROL_CONTROL_CODE_H */
