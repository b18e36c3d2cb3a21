/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_PREVIEW_H
#define AIECTR_PLAN_PREVIEW_H

#include "plan/layout.h"

struct aiectr_planned_write {
	unsigned int group;
	unsigned int column;
	unsigned int row;
	u32 offset;
	u32 address;
	u32 value;
};

/* A layout, and the writes that would arm each of its groups in an array that has been reset. */
struct aiectr_preview {
	const struct aiectr_board *board;
	const struct aiectr_messages *warnings;
	struct aiectr_layout *layout;
	struct aiectr_planned_write *writes;
	size_t write_count;
};

/* The caller frees @preview either way. */
int aiectr_preview_make(struct aiectr_preview *preview, struct aiectr_plan *plan,
			const struct aiectr_device *device, enum aiectr_purpose purpose);
void aiectr_preview_free(struct aiectr_preview *preview);

/* "verdict", "sets", "waits", "shims" or "turn N"; an arming's one is "arming". */
struct aiectr_word aiectr_group_word(const struct aiectr_layout *layout, unsigned int group);
/* "exact", "borrowed" or "rotated" */
const char *aiectr_assignment_manner(const struct aiectr_assignment *assignment);
/* The share of the time in which @request is counted. */
double aiectr_request_share(const struct aiectr_layout *layout, const struct aiectr_site *site,
			    int request);
bool aiectr_sites_alike(const struct aiectr_site *a, const struct aiectr_site *b);

#endif /* AIECTR_PLAN_PREVIEW_H */
