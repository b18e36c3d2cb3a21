/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_ESTIMATE_FILE_H
#define AIECTR_DESIGN_CONTROL_ESTIMATE_FILE_H

#include "base/base.h"

/* Checks @given, which may be NULL or of another size. */
int aiectr_estimate_copy_options(const struct aiectr_estimate_options *given,
				 struct aiectr_estimate_options *options);

/* Loads an estimate from the @text of an aie_kernel.json. @path is used only in messages. */
struct aiectr_estimate *aiectr_estimate_parse(const char *path, char *text,
					      const struct aiectr_estimate_options *options);

#endif /* AIECTR_DESIGN_CONTROL_ESTIMATE_FILE_H */
