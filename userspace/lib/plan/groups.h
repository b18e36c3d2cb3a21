/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_GROUPS_H
#define AIECTR_PLAN_GROUPS_H

#include "plan/layout.h"

/* Fills the layout's groups from the assignments of its sites, and gives those their places. */
int aiectr_layout_fill_groups(struct aiectr_layout *layout);

#endif /* AIECTR_PLAN_GROUPS_H */
