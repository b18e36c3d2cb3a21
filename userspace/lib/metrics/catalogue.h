/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Where metric sets come from: the library itself, the user's folders, or a path. */
#ifndef AIECTR_METRICS_CATALOGUE_H
#define AIECTR_METRICS_CATALOGUE_H

#include "metrics/metric_set.h"

/*
 * @request is one item of --metric: a name or an alias in any letter case, perhaps after "MODULE.",
 * or a path, which has a '/' or ends in ".ini"; then perhaps ":CHANNEL". The caller frees the set.
 * A request for a shipped set reads no file.
 */
struct aiectr_metric_set *aiectr_catalogue_find(const char *request);

/* Every set that can be asked for by name, each for channel 0: the shipped ones come first. */
struct aiectr_catalogue {
	struct aiectr_metric_set **sets;
	size_t count;
	/* Names the files that were left out, and why. */
	struct aiectr_messages warnings;
};

/* The caller frees @catalogue, also after a failure. */
int aiectr_catalogue_load(struct aiectr_catalogue *catalogue);
void aiectr_catalogue_free(struct aiectr_catalogue *catalogue);

#endif /* AIECTR_METRICS_CATALOGUE_H */
