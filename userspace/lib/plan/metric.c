// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Takes a verdict's two counters from its metric set. */

#include "engine/chip.h"
#include "metrics/catalogue.h"
#include "plan/metric.h"

int aiectr_metric_of_set(const struct aiectr_metric_set *set, struct aiectr_metric *metric)
{
	struct aiectr_metric made = {
		.method = aiectr_set_method_name(set->method),
		.has_window = set->method == AIECTR_METHOD_PC_WINDOW,
	};

	if (!set->method)
		return aiectr_bad_input("%s gives no verdict", set->title);
	memcpy(made.name, set->name, sizeof(made.name));

	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++) {
		struct aiectr_event start, stop;

		/* The events that a method can use are the same on every generation. */
		if (aiectr_event_spec_resolve(&set->events[n].start, AIECTR_AIE2PS, &start) ||
		    aiectr_event_spec_resolve(&set->events[n].stop, AIECTR_AIE2PS, &stop))
			return -1;
		memcpy(made.counters[n].label, set->events[n].label, AIECTR_LABEL_SIZE);
		made.counters[n].start_event = start.number;
		made.counters[n].stop_event = stop.number;
		made.counters[n].group_mask = start.group_mask ? start.group_mask : stop.group_mask;
	}
	*metric = made;
	return 0;
}

int aiectr_metric_named(const char *name, struct aiectr_metric *metric)
{
	struct aiectr_metric_set *set = aiectr_catalogue_find(name);
	int err = set ? aiectr_metric_of_set(set, metric) : -1;

	aiectr_metric_set_free(set);
	return err;
}
