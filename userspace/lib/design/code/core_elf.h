/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_CORE_ELF_H
#define AIECTR_DESIGN_CODE_CORE_ELF_H

#include "design/code/code.h"

int aiectr_core_elf_read(struct aiectr_whole_file *file, struct aiectr_code *code);

#endif /* AIECTR_DESIGN_CODE_CORE_ELF_H */
