/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_CONTROL_ELF_H
#define AIECTR_DESIGN_CONTROL_CONTROL_ELF_H

#include "design/shim/shim.h"

int aiectr_control_elf_play(struct aiectr_whole_file *file, struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_CONTROL_CONTROL_ELF_H */
