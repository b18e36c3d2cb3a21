/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_ALLOCATE_H
#define AIECTR_PLAN_ALLOCATE_H

#include "plan/layout.h"

/* Assigns counters to the requests of @site, and adds the cross-check if counters are left. */
int aiectr_site_allocate(struct aiectr_layout *layout, struct aiectr_site *site,
			 const struct aiectr_obstacles *obstacles);

#endif /* AIECTR_PLAN_ALLOCATE_H */
