// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Gives sets and single events one shape, so that they are planned and counted alike. */

#include <stdlib.h>

#include "metrics/catalogue.h"
#include "plan/selection.h"

struct aiectr_selection *aiectr_selection_wrap(struct aiectr_metric_set *set, bool is_event)
{
	struct aiectr_selection *selection = set ? aiectr_calloc(1, sizeof(*selection)) : NULL;

	if (selection)
		*selection =
			(struct aiectr_selection){ .set = set, .is_event = is_event, .holders = 1 };
	else
		aiectr_metric_set_free(set);
	return selection;
}

struct aiectr_selection *aiectr_selection_of_set(const char *request)
{
	return aiectr_selection_wrap(aiectr_catalogue_find(request), false);
}

struct aiectr_selection *aiectr_selection_of_event(const char *spec)
{
	struct aiectr_set_event event;
	struct aiectr_metric_set *set;

	if (aiectr_event_spec_parse(spec, &event.start))
		return NULL;
	event.stop = event.start;
	memcpy(event.label, event.start.label, sizeof(event.label));

	set = aiectr_calloc(1, sizeof(*set));
	if (set)
		set->events = aiectr_calloc(1, sizeof(event));
	if (!set || !set->events) {
		free(set);
		return NULL;
	}
	*set->events = event;
	set->event_count = 1;
	set->module = event.start.module;
	return aiectr_selection_wrap(set, true);
}

struct aiectr_selection *aiectr_selection_hold(struct aiectr_selection *selection)
{
	__atomic_add_fetch(&selection->holders, 1, __ATOMIC_RELAXED);
	return selection;
}

/* A plan and its report may each be in a thread of its own. */
void aiectr_selection_drop(struct aiectr_selection *selection)
{
	if (!selection || __atomic_sub_fetch(&selection->holders, 1, __ATOMIC_ACQ_REL))
		return;
	aiectr_metric_set_free(selection->set);
	free(selection);
}
