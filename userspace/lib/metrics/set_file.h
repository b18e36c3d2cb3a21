/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_METRICS_SET_FILE_H
#define AIECTR_METRICS_SET_FILE_H

#include "metrics/metric_set.h"

struct aiectr_set_source {
	const char *name;
	/* The path of a user's file. For a shipped set it is NULL, and @text is the file. */
	const char *path;
	const char *text;
};

/* The files of userspace/metrics, which the Makefile turns into C. A NULL name ends them. */
extern const struct aiectr_set_source aiectr_shipped_sets[];

/* Any set can be read for channel 0, also one that takes no channel. */
struct aiectr_metric_set *aiectr_set_file_read(const struct aiectr_set_source *source,
					       unsigned int channel);

#endif /* AIECTR_METRICS_SET_FILE_H */
