/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Every difference between the kernel versions that we support. */
#ifndef AIECTR_VERSIONS_H
#define AIECTR_VERSIONS_H

#include <linux/hrtimer.h>
#include <linux/version.h>

/* A class's callbacks take a const device from 6.2. */
#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 2, 0)
#define AIECTR_CLASS_CONST
#else
#define AIECTR_CLASS_CONST const
#endif

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 13, 0)
static inline void aiectr_hrtimer_setup(struct hrtimer *timer,
					enum hrtimer_restart (*function)(struct hrtimer *timer),
					clockid_t clock, enum hrtimer_mode mode)
{
	hrtimer_init(timer, clock, mode);
	timer->function = function;
}
#else
#define aiectr_hrtimer_setup hrtimer_setup
#endif

#endif /* AIECTR_VERSIONS_H */
