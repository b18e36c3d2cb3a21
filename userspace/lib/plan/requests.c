// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Gathers what is asked of one tile, so that an event is counted once however many ask for it. */

#include "engine/events.h"
#include "plan/layout.h"

/* The lowest members of the stall group are the events that follow it, in the same order. */
#define SINGLE_STALLS (BIT(AIECTR_MOST_TERMS) - 1)

static bool same_event(const struct aiectr_want *a, const struct aiectr_want *b)
{
	return a->event.module == b->event.module && a->event.number == b->event.number &&
	       a->stop_event == b->stop_event && a->event.group_mask == b->event.group_mask &&
	       (!a->event.selects ||
		(a->event.slot == b->event.slot && a->event.selection == b->event.selection));
}

static int append(struct aiectr_site *site, const struct aiectr_want *want)
{
	struct aiectr_want *wants = aiectr_grow(site->wants, site->want_count, sizeof(*want));

	if (!wants)
		return -1;
	site->wants = wants;
	wants[site->want_count] = *want;
	return (int)site->want_count++;
}

int aiectr_site_find_want(const struct aiectr_site *site, const struct aiectr_want *want)
{
	for (size_t i = 0; i < site->want_count; i++) {
		if (same_event(&site->wants[i], want))
			return (int)i;
	}
	return AIECTR_NO_WANT;
}

int aiectr_site_want(struct aiectr_site *site, const struct aiectr_want *want)
{
	int number = aiectr_site_find_want(site, want);

	return number == AIECTR_NO_WANT ? append(site, want) : number;
}

int aiectr_site_want_metric(struct aiectr_site *site, const struct aiectr_metric *metric, int n,
			    const char *asker)
{
	unsigned int start = metric->counters[n].start_event, stop = metric->counters[n].stop_event;
	const struct aiectr_want want = {
		.event = { .module = AIECTR_MODULE_CORE,
			   .number = start,
			   .group_mask = metric->counters[n].group_mask },
		.stop_event = stop == start ? 0 : stop,
		.label = metric->counters[n].label,
		.name = metric->counters[n].label,
		.asker = asker,
		.crew = AIECTR_CREW_VERDICT,
		.pinned = true,
	};

	/* The verdict's own two keep their counters, even if a set should make them alike. */
	return site->want_count < AIECTR_METRIC_COUNTERS ? append(site, &want) :
							   aiectr_site_want(site, &want);
}

static bool is_stall_group(const struct aiectr_event *event)
{
	return event->module == AIECTR_MODULE_CORE && event->number == AIECTR_EVENT_GROUP_STALL;
}

static int verdict_stall_group(const struct aiectr_site *site)
{
	for (int n = 0; n < AIECTR_METRIC_COUNTERS && site->judged; n++) {
		if (is_stall_group(&site->wants[n].event) && !site->wants[n].stop_event)
			return n;
	}
	return AIECTR_NO_WANT;
}

static int add_term(struct aiectr_use *use, int want)
{
	use->terms[use->term_count++] = want;
	return want < 0 ? -1 : 0;
}

/*
 * A tile has one stall mask. Where the verdict holds it, another choice of members is made up of
 * the verdict's group, if that lies within it, and of the others singly.
 */
static int add_terms(const struct aiectr_layout *layout, struct aiectr_site *site,
		     struct aiectr_want want, struct aiectr_use *use)
{
	int group = is_stall_group(&want.event) ? verdict_stall_group(site) : AIECTR_NO_WANT;
	u32 held = group < 0 ? 0 : site->wants[group].event.group_mask;
	u32 members = want.event.group_mask;

	if (!held || ((held | members) & ~SINGLE_STALLS))
		return add_term(use, aiectr_site_want(site, &want));
	if (!(held & ~members)) {
		add_term(use, group);
		members &= ~held;
	}

	want.event.group_mask = 0;
	for (unsigned int member = 0; member < AIECTR_MOST_TERMS; member++) {
		want.event.number = AIECTR_EVENT_GROUP_STALL + 1 + member;
		want.label = aiectr_event_name(layout->chip->vendor_generation, AIECTR_MODULE_CORE,
					       want.event.number);
		want.name = want.label;
		if ((members & BIT(member)) && add_term(use, aiectr_site_want(site, &want)))
			return -1;
	}
	return 0;
}

int aiectr_site_want_label(struct aiectr_layout *layout, struct aiectr_site *site, size_t topic,
			   size_t label, const struct aiectr_event *event)
{
	const struct aiectr_set_event *source = &layout->topics[topic]->set->events[label];
	struct aiectr_use use = { .topic = topic, .label = label }, *uses;
	struct aiectr_want want = {
		.event = *event,
		.label = source->label,
		.name = source->start.text,
		.asker = aiectr_topic_title(layout->topics[topic]),
		.crew = AIECTR_CREW_FIXED,
		.pinned = aiectr_is_pc_event(event),
	};

	/* A counter must be in the session that has its PC events. */
	if (want.pinned && site->judged && layout->metric->has_window)
		want.crew = AIECTR_CREW_VERDICT;
	if (add_terms(layout, site, want, &use))
		return -1;
	if (use.term_count > 1)
		aiectr_messages_add(
			&layout->warnings,
			"%s: %s holds the stall mask, so %s is added up from its members, and is overstated where those overlap",
			want.asker, layout->metric->name, source->label);

	uses = aiectr_grow(site->uses, site->use_count, sizeof(use));
	if (!uses)
		return -1;
	site->uses = uses;
	uses[site->use_count++] = use;
	return use.terms[0];
}
