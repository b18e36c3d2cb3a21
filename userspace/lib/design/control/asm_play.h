/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_ASM_PLAY_H
#define AIECTR_DESIGN_CONTROL_ASM_PLAY_H

#include "design/control/asm.h"
#include "design/shim/shim.h"

int aiectr_asm_play(struct aiectr_asm *program, struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_CONTROL_ASM_PLAY_H */
