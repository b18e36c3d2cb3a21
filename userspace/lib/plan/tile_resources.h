/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_TILE_RESOURCES_H
#define AIECTR_PLAN_TILE_RESOURCES_H

#include "plan/layout.h"

#define AIECTR_MOST_SEATS (2 * AIECTR_MOST_COUNTERS)

/* What one tile counts at one moment. It is copied to try something out. */
struct aiectr_room {
	const struct aiectr_layout *layout;
	const struct aiectr_site *site;
	const struct aiectr_obstacles *obstacles;
	struct aiectr_seat seats[AIECTR_MOST_SEATS];
	size_t seat_count;
};

/* The want that found no seat, and the resources from @first to @last of which it needed one. */
struct aiectr_shortage {
	int want;
	unsigned int resource;
	unsigned int module;
	unsigned int first;
	unsigned int last;
};

bool aiectr_room_holds(const struct aiectr_room *room, int want);
/* Gives @want a counter in @crew, with all that this needs; or says in @shortage why not. */
bool aiectr_room_seat(struct aiectr_room *room, int want, unsigned int crew,
		      struct aiectr_shortage *shortage);
/* Fails, naming what ran out and who holds it. */
int aiectr_room_refuse(const struct aiectr_room *room, const struct aiectr_shortage *shortage);

#endif /* AIECTR_PLAN_TILE_RESOURCES_H */
