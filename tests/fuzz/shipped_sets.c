// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads each shipped set once. Reading them all for each input would take most of the time. */

#include "fuzz.h"
#include "metrics/set_file.h"

#define MAX_SETS 64

static struct aiectr_metric_set *kept[MAX_SETS];

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names */
__typeof__(aiectr_set_file_read) __real_aiectr_set_file_read, __wrap_aiectr_set_file_read;
__typeof__(aiectr_metric_set_free) __real_aiectr_metric_set_free, __wrap_aiectr_metric_set_free;

struct aiectr_metric_set *__wrap_aiectr_set_file_read(const struct aiectr_set_source *source,
						      unsigned int channel)
{
	for (size_t i = 0; !channel && i < MAX_SETS && aiectr_shipped_sets[i].name; i++) {
		if (source != &aiectr_shipped_sets[i])
			continue;
		if (!kept[i])
			kept[i] = __real_aiectr_set_file_read(source, 0);
		return kept[i];
	}
	return __real_aiectr_set_file_read(source, channel);
}

void __wrap_aiectr_metric_set_free(struct aiectr_metric_set *set)
{
	for (size_t i = 0; i < MAX_SETS; i++) {
		if (set == kept[i])
			return;
	}
	__real_aiectr_metric_set_free(set);
}
/* NOLINTEND(bugprone-reserved-identifier) */
