/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_XRT_SEARCH_H
#define AIECTR_PLAN_XRT_SEARCH_H

#include <limits.h>

#include "base/text.h"

/*
 * Fills @path with the xrt.ini that XRT would read in @command, which may be NULL; or empties it.
 * As root, XRT 2.25 and older releases may read different files. @path is then the former's, and
 * @older_path the latter's. Otherwise @older_path is empty.
 */
void aiectr_xrt_search(const char *command, char path[PATH_MAX], char older_path[PATH_MAX],
		       struct aiectr_messages *warnings);

#endif /* AIECTR_PLAN_XRT_SEARCH_H */
