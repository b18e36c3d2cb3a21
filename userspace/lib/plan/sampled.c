// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Plans a tile of a sampled device, which can count any number of events, but only a few kinds. */

#include "device/sampler.h"
#include "plan/counters.h"
#include "plan/requests.h"
#include "plan/stages.h"

static int check_request(const struct aiectr_event_request *request)
{
	if (request->event.module == AIECTR_MODULE_CORE && !request->stop_event &&
	    aiectr_core_status_bits(request->event.number, request->event.group_mask))
		return 0;
	return aiectr_bad_input(
		"%s: %s takes a counter, and this device has no tile access. Its status shows a core's active cycles and its four kinds of stall: use --metric " AIECTR_STALLS_METRIC
		" or stalls",
		request->asker, request->name);
}

static int add(struct aiectr_site *site, unsigned int event, enum aiectr_counter_role role,
	       unsigned int port)
{
	const struct aiectr_event_request request = {
		.event = { .module = site->kind, .number = event },
		.label = "sampled",
		.name = "sampled",
		.asker = AIECTR_DESIGN_ASKER,
		.role = role,
		.port = port,
		.group = site->kind == AIECTR_MODULE_CORE ? AIECTR_GROUP_FIXED : AIECTR_GROUP_SHIMS,
	};

	return aiectr_site_add_request(site, &request) < 0 ? -1 : 0;
}

/*
 * Cores outside --tiles are sampled too, for the working time. A judged core also gets each kind of
 * stall, which the same sample shows.
 */
static int add_to_core(const struct aiectr_layout *layout, struct aiectr_site *site)
{
	int err = 0;

	for (int n = 0; n < AIECTR_METRIC_COUNTERS && !site->judged; n++) {
		int number = aiectr_site_request_metric(site, &layout->stalls, n,
							AIECTR_DESIGN_ASKER);

		if (number < 0)
			return -1;
		site->requests[number].group = AIECTR_GROUP_WAITS;
		site->requests[number].role = aiectr_metric_role(&layout->stalls, n);
	}
	for (unsigned int kind = 1; kind <= AIECTR_MAX_TERMS && site->judged; kind++)
		err |= add(site, AIECTR_EVENT_GROUP_STALL + kind, AIECTR_ROLE_NONE, 0);
	return err;
}

static int add_channels(struct aiectr_site *site, enum aiectr_sampled_state state,
			enum aiectr_counter_role role, unsigned int first, unsigned int end)
{
	int err = 0;

	for (unsigned int port = first; port < end; port++)
		err |= add(site, AIECTR_SAMPLED_EVENT(state, port), role, port);
	return err;
}

static int add_design_totals(const struct aiectr_layout *layout, struct aiectr_site *site)
{
	const unsigned int writes = AIECTR_SHIM_PORTS / 2;

	if (site->kind == AIECTR_MODULE_CORE)
		return add_to_core(layout, site);
	if (site->kind == AIECTR_MODULE_MEMTILE)
		return add_channels(site, AIECTR_SAMPLED_TRANSFER, AIECTR_ROLE_MEMTILE_RUNNING, 0,
				    AIECTR_MEMTILE_PORTS);
	return add_channels(site, AIECTR_SAMPLED_TRANSFER, AIECTR_ROLE_TRANSFER, 0,
			    AIECTR_SHIM_PORTS) ||
	       add_channels(site, AIECTR_SAMPLED_STALLED, AIECTR_ROLE_STALLED, 0, writes) ||
	       add_channels(site, AIECTR_SAMPLED_TASK, AIECTR_ROLE_HAS_TASK, writes,
			    AIECTR_SHIM_PORTS);
}

int aiectr_site_sample(struct aiectr_layout *layout, struct aiectr_site *site,
		       const struct aiectr_obstacles *obstacles)
{
	for (size_t i = 0; i < site->request_count; i++) {
		if (check_request(&site->requests[i]))
			return -1;
	}
	if (!obstacles->no_shim_check && add_design_totals(layout, site))
		return -1;
	if (site->kind == AIECTR_MODULE_SHIM && !site->tile.column &&
	    add_channels(site, AIECTR_SAMPLED_SQUARES, AIECTR_ROLE_SQUARES, 0, 1))
		return -1;

	for (size_t i = 0; i < site->request_count; i++) {
		if (!aiectr_append(site->assignments, site->assignment_count))
			return -1;
		site->assignments[i] = (struct aiectr_assignment){ .request = (int)i,
								   .group = site->requests[i].group,
								   .module = site->kind,
								   .counter = i };
	}
	return 0;
}
