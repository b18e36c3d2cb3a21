/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_SAMPLED_H
#define AIECTR_PLAN_SAMPLED_H

#include "plan/layout.h"

/* Does for a device that is sampled what aiectr_site_allocate() does for one with counters. */
int aiectr_site_sample(struct aiectr_layout *layout, struct aiectr_site *site,
		       const struct aiectr_obstacles *obstacles);

#endif /* AIECTR_PLAN_SAMPLED_H */
