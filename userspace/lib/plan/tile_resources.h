/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_TILE_RESOURCES_H
#define AIECTR_PLAN_TILE_RESOURCES_H

#include "plan/layout.h"

#define AIECTR_MAX_ASSIGNMENTS (2 * AIECTR_MAX_COUNTERS)

/* What one tile counts at one moment. It is copied to try something out. */
struct aiectr_tile_resources {
	const struct aiectr_layout *layout;
	const struct aiectr_site *site;
	const struct aiectr_obstacles *obstacles;
	struct aiectr_assignment assignments[AIECTR_MAX_ASSIGNMENTS];
	size_t assignment_count;
	/* The cross-check leaves alone the counter that XRT gives to an application's profiling calls. */
	bool avoids_counter_0;
};

/* One thing in a tile that can be held. @kind is an enum aiectr_ioc_resource. */
struct aiectr_resource {
	unsigned int kind;
	unsigned int module;
	unsigned int index;
};

/* A request that got no counter. It needed one of the resources from @first to index @last. */
struct aiectr_shortage {
	int request;
	struct aiectr_resource first;
	unsigned int last;
};

/* The port slot or DMA selector that @event takes if it is given @slot. */
struct aiectr_resource aiectr_slot_resource(const struct aiectr_event *event, unsigned int slot);
bool aiectr_resources_hold(const struct aiectr_tile_resources *resources, int request);
/* Gives @request a counter in @group, with all that this needs; or says in @shortage why not. */
bool aiectr_resources_assign(struct aiectr_tile_resources *resources, int request,
			     unsigned int group, struct aiectr_shortage *shortage);
/* Fails, naming what ran out and who holds it. */
int aiectr_resources_refuse(const struct aiectr_tile_resources *resources,
			    const struct aiectr_shortage *shortage);

#endif /* AIECTR_PLAN_TILE_RESOURCES_H */
