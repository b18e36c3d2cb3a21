/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_ASM_LINK_H
#define AIECTR_DESIGN_CONTROL_ASM_LINK_H

#include "design/control/asm.h"

typedef int aiectr_asm_visit(void *context, struct aiectr_asm_statement *statement);

/* Finds the label of each statement that runs, and refuses code that would take too long to play. */
int aiectr_asm_link(struct aiectr_asm *program);
/* Visits the statements that run, in order. A PDI's statements take the place of its LOAD_PDI. */
int aiectr_asm_walk(struct aiectr_asm *program, aiectr_asm_visit *visit, void *context);

#endif /* AIECTR_DESIGN_CONTROL_ASM_LINK_H */
