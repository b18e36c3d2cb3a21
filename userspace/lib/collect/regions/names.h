/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Numbers the names of regions and copy sites. */
#ifndef AIECTR_COLLECT_REGIONS_NAMES_H
#define AIECTR_COLLECT_REGIONS_NAMES_H

#include "profile/regions.h"

struct aiectr_name {
	u32 hash;
	bool is_copy;
	char kernel[AIECTR_REGION_NAME_SIZE];
	char stage[AIECTR_REGION_NAME_SIZE];
};

/* An item never changes once it is counted. A slot holds an item's number plus 1. */
struct aiectr_names {
	struct aiectr_name items[AIECTR_MAX_REGIONS];
	size_t count;
	u16 slots[2 * AIECTR_MAX_REGIONS];
};

/* Makes a clean copy of the caller's texts, either of which may be NULL. */
void aiectr_name_format(struct aiectr_name *name, bool is_copy, const char *kernel,
			const char *stage);
/* A name that finds no room is @pooled with the rest of its kind. */
u16 aiectr_names_number(struct aiectr_names *names, const struct aiectr_name *name, bool *pooled);

#endif /* AIECTR_COLLECT_REGIONS_NAMES_H */
