/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_PAGES_H
#define AIECTR_DESIGN_CONTROL_PAGES_H

#include "design/control/elf_sections.h"
#include "design/shim/shim.h"

int aiectr_pages_play(const struct aiectr_elf *elf, struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_CONTROL_PAGES_H */
