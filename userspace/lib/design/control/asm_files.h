/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_ASM_FILES_H
#define AIECTR_DESIGN_CONTROL_ASM_FILES_H

#include "base/whole_file.h"
#include "design/control/asm.h"

/* Parses @files and all that they include. @first holds the first of them, and gives up its bytes. */
int aiectr_asm_read(struct aiectr_asm *program, struct aiectr_whole_file *first,
		    const struct aiectr_paths *files);
void aiectr_asm_free(struct aiectr_asm *program);

#endif /* AIECTR_DESIGN_CONTROL_ASM_FILES_H */
