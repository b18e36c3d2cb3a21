/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_PLANNER_H
#define AIECTR_PLAN_PLANNER_H

#include "plan/layout.h"

/* Decides which counter counts what, and touches no register. @obstacles may be NULL. */
struct aiectr_layout *aiectr_layout_new(const struct aiectr_plan *plan,
					const struct aiectr_device *device,
					enum aiectr_purpose purpose,
					const struct aiectr_obstacles *obstacles);

#endif /* AIECTR_PLAN_PLANNER_H */
