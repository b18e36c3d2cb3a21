/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SETTINGS_H
#define AIECTR_SETTINGS_H

#include "cli.h"

extern const struct option_spec ini_option;

/* Returns an exit status. With @has_metric, the command line has chosen one, and wins. */
int apply_ini(const struct options *options, bool has_metric, struct aiectr_plan *plan);

#endif /* AIECTR_SETTINGS_H */
