// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds a call's counters in a layout, once, so that no call has to. */

#include <stdlib.h>

#include "collect/regions/probe.h"
#include "diagnose/figures.h"
#include "recording/regions.h"

static struct aiectr_spot spot_of(const struct aiectr_site *site, int request)
{
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN && request != AIECTR_NO_REQUEST;
	     group++) {
		const struct aiectr_assignment *assignment = aiectr_site_assignment(site, request,
										    group);

		if (assignment)
			return (struct aiectr_spot){ group, assignment->place };
	}
	return (struct aiectr_spot){ AIECTR_FIRST_TURN, 0 };
}

static int add_term(struct aiectr_probe *probe, struct aiectr_spot spot, unsigned int counter)
{
	struct aiectr_probe_term *terms;

	if (spot.group == AIECTR_FIRST_TURN)
		return 0;
	terms = aiectr_grow(probe->terms, probe->term_count, sizeof(*terms));
	if (!terms)
		return -1;
	probe->terms = terms;
	terms[probe->term_count++] = (struct aiectr_probe_term){ spot, counter };
	return 0;
}

static void add_tile(struct aiectr_probe *probe, const struct aiectr_site *site, bool has_window)
{
	struct aiectr_probe_tile *tile = &probe->tiles[probe->tile_count++];

	tile->tile = site->tile;
	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++) {
		tile->verdict[n] = spot_of(site, n);
		tile->waits[n] = spot_of(site, has_window ? site->checks[n] : AIECTR_NO_REQUEST);
	}
}

static int add_verdict(struct aiectr_probe *probe, const struct aiectr_layout *layout)
{
	bool has_window = layout->metric->has_window;

	probe->setup.method = has_window ? AIECTR_REGIONS_BY_WINDOW : AIECTR_REGIONS_BY_STALLS;
	probe->tiles = aiectr_calloc(layout->site_count, sizeof(*probe->tiles));
	if (!probe->tiles)
		return -1;
	aiectr_for_each_site(site, layout) {
		if (site->judged)
			add_tile(probe, site, has_window);
		for (int port = 0; port < AIECTR_SHIM_PORTS && site->kind == AIECTR_MODULE_SHIM;
		     port++) {
			if (add_term(probe, spot_of(site, site->checks[port]), AIECTR_SHIM_TERM))
				return -1;
		}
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
			struct aiectr_spot spot = spot_of(site, use->terms[i]);

			if (spot.group == AIECTR_FIRST_TURN ||
			    aiectr_event_is_untraced(report, &site->requests[use->terms[i]].event))
				probe->unknowable |= BIT(counter);
			else if (add_term(probe, spot, counter))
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

	*probe = (struct aiectr_probe){ 0 };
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
	free(probe->tiles);
	free(probe->terms);
}
