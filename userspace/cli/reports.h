/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Reading reports from recordings, and printing them. */
#ifndef AIECTR_REPORTS_H
#define AIECTR_REPORTS_H

#include "output.h"

/* --from, --to and --tiles */
extern const struct option_spec excerpt_options;

/*
 * Each returns an exit status. This one goes by those options if the command has them, and shows
 * progress on a terminal. @how is what else the caller knows, or NULL.
 */
int load_report(const struct options *options, const char *path,
		const struct aiectr_report_options *how, struct aiectr_report **report);
/* The first @warnings_said of its warnings have been on standard error already. */
int print_report(const struct aiectr_report *report, size_t warnings_said,
		 enum aiectr_format format, struct output *output);

#endif /* AIECTR_REPORTS_H */
