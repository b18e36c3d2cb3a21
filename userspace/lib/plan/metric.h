/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_METRIC_H
#define AIECTR_PLAN_METRIC_H

#include "metrics/metric_set.h"

#define AIECTR_DEFAULT_METRIC "compute_io_bound"
#define AIECTR_STALLS_METRIC  "compute_io_stalls"

/* A verdict rests on a part and a whole, in core counters 2 and 3. */
enum {
	AIECTR_PART,
	AIECTR_WHOLE,
	AIECTR_METRIC_COUNTERS,
};

/* What a run needs of a set that gives a verdict. */
struct aiectr_metric {
	char name[AIECTR_SET_NAME_SIZE];
	const char *method;
	/* Whether the part is compute, between two PCs. Otherwise it is waiting. */
	bool has_window;
	struct aiectr_metric_counter {
		char label[AIECTR_LABEL_SIZE];
		u16 start_event;
		u16 stop_event;
		u32 group_mask;
	} counters[AIECTR_METRIC_COUNTERS];
};

/* These fail for a set that has no method. */
int aiectr_metric_of_set(const struct aiectr_metric_set *set, struct aiectr_metric *metric);
int aiectr_metric_named(const char *name, struct aiectr_metric *metric);

#endif /* AIECTR_PLAN_METRIC_H */
