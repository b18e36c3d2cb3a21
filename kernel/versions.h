/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Every difference between the kernel versions that we support. */
#ifndef AIECTR_VERSIONS_H
#define AIECTR_VERSIONS_H

#include <linux/version.h>

/* A class's callbacks take a const device from 6.2. */
#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 2, 0)
#define AIECTR_CLASS_CONST
#else
#define AIECTR_CLASS_CONST const
#endif

#endif /* AIECTR_VERSIONS_H */
