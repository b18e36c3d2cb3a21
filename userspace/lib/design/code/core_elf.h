/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_CORE_ELF_H
#define AIECTR_DESIGN_CODE_CORE_ELF_H

#include "design/code/code.h"

/* Debug data can make a program's file this large. */
#define AIECTR_PROGRAM_MAX_MIB 256

int aiectr_core_elf_read(struct aiectr_whole_file *file, struct aiectr_code *code);
/* "aie2" or "aie2p"; NULL if @path is no core's ELF file, or its header names neither. */
const char *aiectr_core_elf_generation(const char *path);
/* Whether @path is a core's ELF file, all of whose code is in @image. A PDI holds code unchanged. */
bool aiectr_core_elf_is_in(const char *path, const struct aiectr_whole_file *image);

#endif /* AIECTR_DESIGN_CODE_CORE_ELF_H */
