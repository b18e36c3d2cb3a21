// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "common/base.h"
struct aiectr_report *aiectr_report_load(const char *path,
					 const struct aiectr_report_options *options)
{
	aiectr_bad_input("%s: recordings cannot be read yet", path);
	return NULL;
}
