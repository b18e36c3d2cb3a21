/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_IOCTL_HANDLER_H
#define AIECTR_IOCTL_HANDLER_H

#include <linux/fs.h>

long aiectr_ioctl(struct file *filp, unsigned int cmd, unsigned long arg);

#endif /* AIECTR_IOCTL_HANDLER_H */
