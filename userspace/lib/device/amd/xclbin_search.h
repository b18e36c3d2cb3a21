/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_AMD_XCLBIN_SEARCH_H
#define AIECTR_DEVICE_AMD_XCLBIN_SEARCH_H

#include <sys/types.h>

/*
 * Returns the path of the xclbin that process @pid has open or mapped, or names in its command line.
 * It is NULL if there are none or several. The caller frees it.
 */
char *aiectr_process_xclbin(pid_t pid);

#endif
