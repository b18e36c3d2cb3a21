/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_DISPATCH_H
#define AIECTR_DESIGN_CODE_DISPATCH_H

#include "design/code/choice.h"

/*
 * With no dispatch, this takes the main kernel. A failure may add to @candidates what the user
 * could choose instead.
 */
int aiectr_choose_dispatch(const struct aiectr_code *code, const struct aiectr_pcs_options *options,
			   struct aiectr_choice *choice, struct aiectr_messages *candidates);

#endif /* AIECTR_DESIGN_CODE_DISPATCH_H */
