// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Gathers what is asked of one tile, so that an event is counted once however many ask for it. */

#include "engine/events.h"
#include "plan/requests.h"

/* The lowest members of the stall group are the events that follow it, in the same order. */
#define SINGLE_STALLS (BIT(AIECTR_MAX_TERMS) - 1)

static int append(struct aiectr_site *site, const struct aiectr_event_request *request)
{
	if (!aiectr_append(site->requests, site->request_count))
		return -1;
	site->requests[site->request_count - 1] = *request;
	return (int)site->request_count - 1;
}

int aiectr_site_add_request(struct aiectr_site *site, const struct aiectr_event_request *request)
{
	int number = aiectr_site_find_request(site, request);

	return number == AIECTR_NO_REQUEST ? append(site, request) : number;
}

int aiectr_site_request_metric(struct aiectr_site *site, const struct aiectr_metric *metric, int n,
			       const char *asker)
{
	unsigned int start = metric->counters[n].start_event, stop = metric->counters[n].stop_event;
	const struct aiectr_event_request request = {
		.event = { .module = AIECTR_MODULE_CORE,
			   .number = start,
			   .group_mask = metric->counters[n].group_mask },
		.stop_event = stop == start ? 0 : stop,
		.label = metric->counters[n].label,
		.name = metric->counters[n].label,
		.asker = asker,
		.group = AIECTR_GROUP_VERDICT,
		.pinned = true,
	};

	/* The verdict's own two keep their counters, even if a set should make them alike. */
	return site->judged && site->request_count < AIECTR_METRIC_COUNTERS ?
		       append(site, &request) :
		       aiectr_site_add_request(site, &request);
}

static bool is_stall_group(const struct aiectr_event *event)
{
	return event->module == AIECTR_MODULE_CORE && event->number == AIECTR_EVENT_GROUP_STALL;
}

static int verdict_stall_group(const struct aiectr_site *site)
{
	for (int n = 0; n < AIECTR_METRIC_COUNTERS && site->judged; n++) {
		if (is_stall_group(&site->requests[n].event) && !site->requests[n].stop_event)
			return n;
	}
	return AIECTR_NO_REQUEST;
}

static int add_term(struct aiectr_use *use, int request)
{
	use->terms[use->term_count++] = request;
	return request < 0 ? -1 : 0;
}

/*
 * A tile has one stall mask. Where the verdict holds it, another choice of members is made up of
 * the verdict's group, if that lies within it, and of the others singly.
 */
static int add_terms(const struct aiectr_layout *layout, struct aiectr_site *site,
		     struct aiectr_event_request request, struct aiectr_use *use)
{
	int group = is_stall_group(&request.event) ? verdict_stall_group(site) : AIECTR_NO_REQUEST;
	u32 held = group < 0 ? 0 : site->requests[group].event.group_mask;
	u32 members = request.event.group_mask;

	if (!held || ((held | members) & ~SINGLE_STALLS))
		return add_term(use, aiectr_site_add_request(site, &request));
	if (!(held & ~members)) {
		add_term(use, group);
		members &= ~held;
	}

	request.event.group_mask = 0;
	for (unsigned int member = 0; member < AIECTR_MAX_TERMS; member++) {
		request.event.number = AIECTR_EVENT_GROUP_STALL + 1 + member;
		request.label = aiectr_event_name(layout->chip->vendor_generation,
						  AIECTR_MODULE_CORE, request.event.number);
		request.name = request.label;
		if ((members & BIT(member)) &&
		    add_term(use, aiectr_site_add_request(site, &request)))
			return -1;
	}
	return 0;
}

int aiectr_site_request_label(struct aiectr_layout *layout, struct aiectr_site *site,
			      size_t selection, size_t label, const struct aiectr_event *event)
{
	const struct aiectr_set_event *source = &layout->selections[selection]->set->events[label];
	struct aiectr_use use = { .selection = selection, .label = label };
	struct aiectr_event_request request = {
		.event = *event,
		.label = source->label,
		.name = source->start.text,
		.asker = aiectr_selection_title(layout->selections[selection]),
		.group = AIECTR_GROUP_FIXED,
		.pinned = aiectr_is_pc_event(event),
	};

	/* A counter must be in the session that has its PC events. */
	if (request.pinned && site->judged && layout->metric->has_window)
		request.group = AIECTR_GROUP_VERDICT;
	if (add_terms(layout, site, request, &use))
		return -1;
	if (use.term_count > 1)
		aiectr_messages_add(
			&layout->warnings,
			"%s: %s holds the stall mask, so %s is added up from its members, and is overstated where those overlap",
			request.asker, layout->metric->name, source->label);

	if (!aiectr_append(site->uses, site->use_count))
		return -1;
	site->uses[site->use_count - 1] = use;
	return use.terms[0];
}
