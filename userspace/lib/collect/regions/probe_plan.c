// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds a call's counters in a layout, once, so that no call has to. */

#include <stdlib.h>

#include "collect/regions/probe_plan.h"
#include "profile/set_values.h"
#include "recording/regions.h"

/* A rotated counter is left out, as it may not have had a turn during the call. */
static int add_term(struct aiectr_probe *probe, struct aiectr_counter source, unsigned int counter)
{
	struct aiectr_probe_term *term;

	if (source.group == AIECTR_FIRST_TURN)
		return 0;
	term = aiectr_append(probe->terms, probe->term_count);
	if (term)
		*term = (struct aiectr_probe_term){ source, counter };
	return term ? 0 : -1;
}

static int add_verdict(struct aiectr_probe *probe, const struct aiectr_layout *layout)
{
	probe->setup.method = layout->metric->has_window ? AIECTR_REGIONS_BY_WINDOW :
							   AIECTR_REGIONS_BY_STALLS;
	aiectr_for_each_counter(channel, layout, AIECTR_ROLE_RUNNING) {
		if (add_term(probe, *channel, AIECTR_SHIM_TERM))
			return -1;
	}
	return 0;
}

static int add_counter(struct aiectr_probe *probe, const struct aiectr_report *report,
		       size_t number, size_t label)
{
	const struct aiectr_selection *selection = report->layout->selections[number];
	unsigned int counter = probe->setup.counter_count;
	char name[AIECTR_REGION_NAME_SIZE] = "";

	aiectr_text_append(name, sizeof(name), "%s", aiectr_selection_title(selection));
	if (!selection->is_event)
		aiectr_text_append(name, sizeof(name), ".%s", selection->set->events[label].label);
	probe->setup.counter_names[counter] = aiectr_strdup(name);
	if (!probe->setup.counter_names[counter])
		return -1;
	probe->setup.counter_count++;

	aiectr_for_each_site(site, report->layout) {
		const struct aiectr_use *use = aiectr_site_use(site, number, label);

		for (size_t i = 0; use && i < use->term_count; i++) {
			struct aiectr_counter source = aiectr_counter_of(site, use->terms[i]);

			if (source.group == AIECTR_FIRST_TURN ||
			    aiectr_event_is_untraced(report, &site->requests[use->terms[i]].event))
				probe->unknowable |= BIT(counter);
			else if (add_term(probe, source, counter))
				return -1;
		}
	}
	return 0;
}

static int add_counters(struct aiectr_probe *probe, struct aiectr_report *report)
{
	const struct aiectr_layout *layout = report->layout;

	for (size_t selection = 0; selection < layout->selection_count; selection++) {
		for (size_t label = 0; label < layout->selections[selection]->set->event_count;
		     label++) {
			if (probe->setup.counter_count == AIECTR_MAX_REGION_COUNTERS)
				aiectr_messages_add(&report->warnings,
						    "regions have only the first %d of the events",
						    AIECTR_MAX_REGION_COUNTERS);
			else if (add_counter(probe, report, selection, label))
				return -1;
		}
	}
	return 0;
}

int aiectr_probe_init(struct aiectr_probe *probe, const struct aiectr_session_set *session_set,
		      struct aiectr_report *report)
{
	struct aiectr_region_results *setup = &probe->setup;

	*probe = (struct aiectr_probe){ .layout = report->layout };
	for (unsigned int group = 0; session_set && group < AIECTR_FIRST_TURN; group++) {
		probe->sessions[group] = session_set->sessions[group];
		probe->value_count += session_set->layout->groups[group].counter_count;
	}
	if ((report->metric && add_verdict(probe, report->layout)) || add_counters(probe, report))
		return -1;
	setup->call_size = aiectr_call_size(setup->method || setup->counter_count,
					    setup->counter_count);
	return 0;
}

void aiectr_probe_free(struct aiectr_probe *probe)
{
	aiectr_region_results_free(&probe->setup);
	free(probe->terms);
}
