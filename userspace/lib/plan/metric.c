// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The metric sets: which events each counts. */

#include <strings.h>

#include "common/text.h"
#include "engine/chip.h"
#include "plan/metric.h"

static const struct aiectr_metric metrics[] = {
	{
		.name = "compute_io_bound",
		.method = "pc_window",
		.has_window = true,
		.counters = {
			{ "compute_cycles", AIECTR_EVENT_PC_0, AIECTR_EVENT_PC_1, 0 },
			{ "total_cycles", AIECTR_EVENT_PC_RANGE_2_3, AIECTR_EVENT_PC_RANGE_2_3, 0 },
		},
	},
	{
		.name = "compute_io_stalls",
		.method = "stalls",
		.counters = {
			{ "wait_cycles", AIECTR_EVENT_GROUP_STALL, AIECTR_EVENT_GROUP_STALL, AIECTR_STALL_WAITS },
			{ "total_cycles", AIECTR_EVENT_ACTIVE, AIECTR_EVENT_ACTIVE, 0 },
		},
	},
};

const struct aiectr_metric *aiectr_metric_default(void)
{
	return &metrics[0];
}

struct aiectr_metric aiectr_metric_while_enabled(const struct aiectr_metric *metric)
{
	struct aiectr_metric changed = *metric;

	changed.counters[AIECTR_WHOLE].start_event = AIECTR_EVENT_ACTIVE;
	changed.counters[AIECTR_WHOLE].stop_event = AIECTR_EVENT_ACTIVE;
	return changed;
}

static const struct aiectr_metric *find_one(const char *name, size_t length)
{
	char valid[AIECTR_MESSAGE_SIZE] = "";

	for (size_t i = 0; i < ARRAY_SIZE(metrics); i++) {
		if (strlen(metrics[i].name) == length && !strncasecmp(metrics[i].name, name, length))
			return &metrics[i];
		aiectr_text_append(valid, sizeof(valid), "%s%s", i ? ", " : "", metrics[i].name);
	}
	aiectr_bad_input("unknown metric '%.*s'; the valid ones are %s", (int)length, name, valid);
	return NULL;
}

const struct aiectr_metric *aiectr_metric_find(const char *names)
{
	const struct aiectr_metric *found = NULL;

	do {
		size_t length = strcspn(names, ",");
		const struct aiectr_metric *metric = find_one(names, length);

		if (!metric)
			return NULL;
		if (found && found != metric) {
			aiectr_bad_input("%s and %s both need core counters 2 and 3; measure one at a time",
					 found->name, metric->name);
			return NULL;
		}
		found = metric;
		names += length;
	} while (*names++);
	return found;
}
