// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Gives sets and single events one shape, so that they are planned and counted alike. */

#include <stdlib.h>

#include "metrics/catalogue.h"
#include "plan/selection.h"

struct aiectr_topic *aiectr_topic_wrap(struct aiectr_metric_set *set, bool is_event)
{
	struct aiectr_topic *topic = set ? aiectr_calloc(1, sizeof(*topic)) : NULL;

	if (topic)
		*topic = (struct aiectr_topic){ set, is_event, .holders = 1 };
	else
		aiectr_metric_set_free(set);
	return topic;
}

struct aiectr_topic *aiectr_topic_of_set(const char *request)
{
	return aiectr_topic_wrap(aiectr_catalogue_find(request), false);
}

struct aiectr_topic *aiectr_topic_of_event(const char *spec)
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
	return aiectr_topic_wrap(set, true);
}

struct aiectr_topic *aiectr_topic_hold(struct aiectr_topic *topic)
{
	__atomic_add_fetch(&topic->holders, 1, __ATOMIC_RELAXED);
	return topic;
}

/* A plan and its report may each be in a thread of its own. */
void aiectr_topic_drop(struct aiectr_topic *topic)
{
	if (!topic || __atomic_sub_fetch(&topic->holders, 1, __ATOMIC_ACQ_REL))
		return;
	aiectr_metric_set_free(topic->set);
	free(topic);
}
