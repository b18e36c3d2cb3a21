// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Loads a static estimate, for the commands that use one. */

#include "design.h"

const struct option_spec design_options = OPTION_GROUP(NULL);

struct aiectr_estimate *load_estimate(const struct options *options, const char *path)
{
	return aiectr_estimate_load(path);
}
