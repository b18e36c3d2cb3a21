/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_FUNCTION_H
#define AIECTR_DESIGN_CODE_FUNCTION_H

#include "design/code/choice.h"

bool aiectr_has_function(const struct aiectr_code *code, const char *name);
/* A failure may add to @candidates what the user could choose instead. */
int aiectr_choose_function(const struct aiectr_code *code, const char *name,
			   const struct aiectr_pcs_options *options, struct aiectr_choice *choice,
			   struct aiectr_messages *candidates);
/* The same, for a function that has been found. */
int aiectr_choose_window(const struct aiectr_code *code, const struct aiectr_function *function,
			 const struct aiectr_pcs_options *options, struct aiectr_choice *choice,
			 struct aiectr_messages *candidates);

#endif /* AIECTR_DESIGN_CODE_FUNCTION_H */
