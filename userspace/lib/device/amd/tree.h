/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_AMD_TREE_H
#define AIECTR_DEVICE_AMD_TREE_H

#include <limits.h>

#include "base/base.h"

#define AIECTR_DEVICE_TREE	"/sys/firmware/devicetree/base"
#define AIECTR_TREE_ARRAY	"xlnx,ai-engine-v2.0"
#define AIECTR_TREE_OUR_OVERLAY "aiectr,mmio"

/* Reads a small file of sysfs, and returns its length; 0 if there is none. @buffer ends in a NUL. */
size_t aiectr_read_attribute(const char *folder, const char *name, char *buffer, size_t size);
/* As aiectr_read_attribute(), but @buffer ends at the first newline. */
size_t aiectr_read_line(const char *folder, const char *name, char *buffer, size_t size);

bool aiectr_tree_is_compatible(const char *node, const char *compatible);
/* Finds the folder of an enabled node. */
bool aiectr_tree_find(const char *compatible, char node[PATH_MAX]);

#endif
