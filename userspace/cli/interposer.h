/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_INTERPOSER_H
#define AIECTR_INTERPOSER_H

#include "cli.h"

extern const struct option_spec interposer_options;

/* The path of the interposer, or NULL if it is neither beside the command nor installed with it. */
const char *find_interposer(void);
/* Fills in what the options say of it; @used is whether the run has one. Returns an exit status. */
int set_up_interposer(const struct options *options, bool used, struct aiectr_run_options *how);

#define INTERPOSER_NAME "libaiectr-preload.so"

#endif
