// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>

#include "metrics/generations.h"
#include "metrics/metric_set.h"

void aiectr_metric_set_free(struct aiectr_metric_set *set)
{
	if (!set)
		return;
	for (size_t i = 0; i < set->figure_count; i++) {
		free(set->figures[i].formula_text);
		free(set->figures[i].formula);
		free(set->figures[i].meaning);
	}
	free(set->figures);
	free(set->events);
	free(set->path);
	free(set->source);
	free(set->summary);
	free(set->verdict);
	aiectr_messages_free(&set->aliases);
	aiectr_messages_free(&set->caveats);
	free(set);
}

int aiectr_metric_set_resolves(const struct aiectr_metric_set *set, unsigned int generation)
{
	struct aiectr_event event;

	for (size_t i = 0; i < set->event_count; i++) {
		if (aiectr_event_spec_resolve(&set->events[i].start, generation, &event) ||
		    aiectr_event_spec_resolve(&set->events[i].stop, generation, &event))
			return -1;
	}
	return 0;
}

int aiectr_metric_set_check(const struct aiectr_metric_set *set, unsigned int generation)
{
	const struct aiectr_chip *chip = aiectr_chip_find(generation);
	bool resolves = !aiectr_metric_set_resolves(set, generation);

	if (chip && set->generations & BIT(generation))
		return 0;
	return aiectr_bad_input("the metric set %s cannot be measured on %s, only on %s%s%s",
				set->name, chip ? chip->name : "this generation",
				aiectr_generations_word(set->generations).text,
				resolves ? "" : ": ", resolves ? "" : aiectr_error_message());
}

const char *aiectr_set_method_name(enum aiectr_set_method method)
{
	static const char *const names[] = {
		[AIECTR_METHOD_PC_WINDOW] = "pc_window",
		[AIECTR_METHOD_STALLS] = "stalls",
	};

	return method < ARRAY_SIZE(names) ? names[method] : NULL;
}
