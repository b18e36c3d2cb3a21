/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_XRT_SEARCH_H
#define AIECTR_XRT_SEARCH_H

#include <limits.h>

#include "common/text.h"

/* Fills @path with the xrt.ini that XRT would read in @command, which may be NULL. */
bool aiectr_xrt_search(const char *command, char path[PATH_MAX], struct aiectr_messages *warnings);

#endif /* AIECTR_XRT_SEARCH_H */
