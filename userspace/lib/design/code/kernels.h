/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_KERNELS_H
#define AIECTR_DESIGN_CODE_KERNELS_H

#include "design/code/choice.h"

/*
 * Finds the main one of the kernels that the core calls directly, and notes the rest in @choice.
 * @kernel is NULL if it calls none.
 */
int aiectr_find_main_kernel(const struct aiectr_code *code, struct aiectr_choice *choice,
			    const struct aiectr_function **kernel);

#endif /* AIECTR_DESIGN_CODE_KERNELS_H */
