/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Reading reports from recordings, and printing them. */
#ifndef AIECTR_REPORTS_H
#define AIECTR_REPORTS_H

#include "output.h"

/* --from, --to and --tiles */
extern const struct option_spec excerpt_options;

/*
 * Loads a recording, cut by excerpt_options if the command has them, and shows progress on a
 * terminal. @how has further options, or is NULL. Returns an exit status.
 */
int load_report(const struct options *options, const char *path,
		const struct aiectr_report_options *how, struct aiectr_report **report);
/* Returns an exit status. The report's first @warnings_said warnings have been printed already. */
int print_report(const struct options *options, const struct aiectr_report *report,
		 size_t warnings_said, struct output *output);

#endif /* AIECTR_REPORTS_H */
