/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_CHARDEV_H
#define AIECTR_CHARDEV_H

#include <linux/fs.h>

extern const struct file_operations aiectr_fops;

#endif /* AIECTR_CHARDEV_H */
