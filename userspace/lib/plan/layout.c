// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Looks things up in a finished layout, and frees it. */

#include <stdlib.h>

#include "plan/layout.h"

void aiectr_site_free(struct aiectr_site *site)
{
	free(site->requests);
	free(site->uses);
	free(site->assignments);
}

struct aiectr_layout *aiectr_layout_share(struct aiectr_layout *layout)
{
	__atomic_add_fetch(&layout->extra_owners, 1, __ATOMIC_RELAXED);
	return layout;
}

void aiectr_layout_free(struct aiectr_layout *layout)
{
	if (!layout || __atomic_fetch_sub(&layout->extra_owners, 1, __ATOMIC_ACQ_REL))
		return;
	for (size_t i = 0; i < layout->site_count; i++)
		aiectr_site_free(&layout->sites[i]);
	for (size_t i = 0; i < layout->selection_count; i++)
		aiectr_selection_drop(layout->selections[i]);
	for (size_t i = 0; i < layout->group_count; i++) {
		free(layout->groups[i].pcs);
		free(layout->groups[i].routes);
		free(layout->groups[i].counters);
	}
	free(layout->counters);
	aiectr_messages_free(&layout->warnings);
	free(layout->sites);
	free(layout->selections);
	free(layout);
}

unsigned int aiectr_site_physical_row(const struct aiectr_layout *layout,
				      const struct aiectr_site *site)
{
	if (site->kind == AIECTR_MODULE_SHIM)
		return 0;
	return site->tile.row + (site->kind == AIECTR_MODULE_MEMTILE ?
					 layout->info.first_memtile_row :
					 layout->info.first_core_row);
}

const struct aiectr_use *aiectr_site_use(const struct aiectr_site *site, size_t selection,
					 size_t label)
{
	for (size_t i = 0; i < site->use_count; i++) {
		if (site->uses[i].selection == selection && site->uses[i].label == label)
			return &site->uses[i];
	}
	return NULL;
}

/* A tile that needs fewer turns than the run has begins again with its first. */
u64 aiectr_request_turns(const struct aiectr_layout *layout, const struct aiectr_site *site,
			 int request)
{
	u64 turns = 0;

	for (unsigned int turn = 0; turn < aiectr_layout_turns(layout) && site->turn_count; turn++) {
		if (site->requests[request].turns & BIT_ULL(turn % site->turn_count))
			turns |= BIT_ULL(turn);
	}
	return turns;
}

bool aiectr_layout_rotates_sets(const struct aiectr_layout *layout)
{
	aiectr_for_each_site(site, layout) {
		for (size_t i = 0; i < site->use_count; i++) {
			if (site->requests[*site->uses[i].terms].turns)
				return true;
		}
	}
	return false;
}

static bool same_event(const struct aiectr_event_request *a, const struct aiectr_event_request *b)
{
	return a->event.module == b->event.module && a->event.number == b->event.number &&
	       a->stop_event == b->stop_event && a->or_not_of == b->or_not_of &&
	       a->event.group_mask == b->event.group_mask &&
	       (!a->event.selects ||
		(a->event.slot == b->event.slot && a->event.selection == b->event.selection));
}

int aiectr_site_find_request(const struct aiectr_site *site,
			     const struct aiectr_event_request *request)
{
	for (size_t i = 0; i < site->request_count; i++) {
		if (same_event(&site->requests[i], request))
			return (int)i;
	}
	return AIECTR_NO_REQUEST;
}

struct aiectr_request aiectr_group_request(const struct aiectr_counter_group *group)
{
	return (struct aiectr_request){
		.pcs = group->pcs,
		.pc_count = group->pc_count,
		.routes = group->routes,
		.route_count = group->route_count,
		.counters = group->counters,
		.counter_count = group->counter_count,
	};
}
