/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_MODULE_H
#define AIECTR_MODULE_H

#include "cli.h"

/* As root, loads aiectr.ko if it is installed and not yet loaded. Returns whether it did. */
bool load_installed_module(void);
void check_module(struct aiectr_checkup *checkup);

#endif
