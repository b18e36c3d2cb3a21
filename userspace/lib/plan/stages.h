/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The stages of aiectr_layout_new() that have files of their own. */
#ifndef AIECTR_PLAN_STAGES_H
#define AIECTR_PLAN_STAGES_H

#include "plan/layout.h"

/* Assigns counters to the requests of @site, and adds the cross-check if counters are left. */
int aiectr_site_allocate(struct aiectr_layout *layout, struct aiectr_site *site,
			 const struct aiectr_obstacles *obstacles);
/* Does for a device that is sampled what aiectr_site_allocate() does for one with counters. */
int aiectr_site_sample(struct aiectr_layout *layout, struct aiectr_site *site,
		       const struct aiectr_obstacles *obstacles);
/* Fills the layout's groups from the assignments of its sites, and gives those their places. */
int aiectr_layout_fill_groups(struct aiectr_layout *layout);

#endif /* AIECTR_PLAN_STAGES_H */
