/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_CXX_NAME_H
#define AIECTR_DESIGN_CODE_CXX_NAME_H

#include "base/text.h"

/* A function's name with its scopes, such as dsp::fir::run, but no types of any kind. */
struct aiectr_plain_name {
	char text[1024];
};

/* @symbol is mangled, demangled or a C name. One that cannot be read stays as it is. */
struct aiectr_plain_name aiectr_plain_name(const char *symbol);
/* The length of the first name in @list, which ends at a comma outside all brackets. */
size_t aiectr_name_length(const char *list);
/* Whether @wanted is all of @name, or its end after a "::". */
bool aiectr_plain_name_matches(const char *name, const char *wanted);

#endif /* AIECTR_DESIGN_CODE_CXX_NAME_H */
