/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_SELECTION_H
#define AIECTR_PLAN_SELECTION_H

#include "metrics/metric_set.h"

/*
 * Something to count beside the verdict: a metric set, or a single event in the shape of one.
 * A report outlives its plan, so the two share it.
 */
struct aiectr_selection {
	struct aiectr_metric_set *set;
	bool is_event;
	unsigned int holders;
};

/* @request is an item of --metric, and @spec one of --event. */
struct aiectr_selection *aiectr_selection_of_set(const char *request);
struct aiectr_selection *aiectr_selection_of_event(const char *spec);
/* Takes @set over, which may be NULL after a failure. */
struct aiectr_selection *aiectr_selection_wrap(struct aiectr_metric_set *set, bool is_event);
struct aiectr_selection *aiectr_selection_hold(struct aiectr_selection *selection);
void aiectr_selection_drop(struct aiectr_selection *selection);

/* The set's title, or the event in full. */
static inline const char *aiectr_selection_title(const struct aiectr_selection *selection)
{
	return selection->is_event ? selection->set->events->start.text : selection->set->title;
}

/* Its figures; or, where it has none, its counts. */
static inline size_t aiectr_selection_item_count(const struct aiectr_selection *selection)
{
	return selection->set->figure_count ? selection->set->figure_count :
					      selection->set->event_count;
}

#endif /* AIECTR_PLAN_SELECTION_H */
