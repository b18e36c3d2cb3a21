/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_SELECTION_H
#define AIECTR_PLAN_SELECTION_H

#include "metrics/metric_set.h"

/*
 * Something to count beside the verdict: a metric set, or a single event in the shape of one.
 * A report outlives its plan, so the two share it.
 */
struct aiectr_topic {
	struct aiectr_metric_set *set;
	bool is_event;
	unsigned int holders;
};

/* @request is an item of --metric, and @spec one of --event. */
struct aiectr_topic *aiectr_topic_of_set(const char *request);
struct aiectr_topic *aiectr_topic_of_event(const char *spec);
/* Takes @set over, which may be NULL after a failure. */
struct aiectr_topic *aiectr_topic_wrap(struct aiectr_metric_set *set, bool is_event);
struct aiectr_topic *aiectr_topic_hold(struct aiectr_topic *topic);
void aiectr_topic_drop(struct aiectr_topic *topic);

/* The set's title, or the event in full. */
static inline const char *aiectr_topic_title(const struct aiectr_topic *topic)
{
	return topic->is_event ? topic->set->events->start.text : topic->set->title;
}

/* Its figures; or, where it has none, its counts. */
static inline size_t aiectr_topic_item_count(const struct aiectr_topic *topic)
{
	return topic->set->figure_count ? topic->set->figure_count : topic->set->event_count;
}

#endif /* AIECTR_PLAN_SELECTION_H */
