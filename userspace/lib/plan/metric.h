/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_METRIC_H
#define AIECTR_PLAN_METRIC_H

#include "common/base.h"

/* Each metric has a part and a whole, in counters 2 and 3. */
enum {
	AIECTR_PART,
	AIECTR_WHOLE,
	AIECTR_METRIC_COUNTERS,
};

struct aiectr_metric {
	const char *name;
	const char *method;
	/* Whether the part is compute, between two PCs. Otherwise it is waiting. */
	bool has_window;
	struct {
		const char *label;
		u16 start_event;
		u16 stop_event;
		u32 group_mask;
	} counters[AIECTR_METRIC_COUNTERS];
};

const struct aiectr_metric *aiectr_metric_default(void);
/* The same figures, but with a total that stands still while the core is disabled. */
struct aiectr_metric aiectr_metric_while_enabled(const struct aiectr_metric *metric);
const struct aiectr_metric *aiectr_metric_find(const char *names);

#endif /* AIECTR_PLAN_METRIC_H */
