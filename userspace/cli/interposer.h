/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_INTERPOSER_H
#define AIECTR_INTERPOSER_H

#include "cli.h"

extern const struct option_spec interposer_options;

/* The path of the interposer, or NULL if it is neither beside the command nor installed with it. */
const char *find_interposer(void);
/* Fills in the interposer's part of @how. @used says whether the run has one. Returns a status. */
int set_up_interposer(const struct options *options, bool used, struct aiectr_run_options *how);

#define INTERPOSER_NAME "libaiectr-preload.so"

#endif
