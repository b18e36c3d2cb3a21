/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_ASM_JOBS_H
#define AIECTR_DESIGN_CONTROL_ASM_JOBS_H

#include "design/control/asm.h"

/*
 * If the linked @program has no timestamp mark, makes one of the start of each job, and of the end
 * of each controller's last. A controller's marks count from 1, as its layers do.
 */
void aiectr_asm_mark_jobs(struct aiectr_asm *program);

#endif /* AIECTR_DESIGN_CONTROL_ASM_JOBS_H */
