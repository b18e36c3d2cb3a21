/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The cores and channels of a scope as one list, for the renderers. */
#ifndef AIECTR_PROFILE_RESOURCES_H
#define AIECTR_PROFILE_RESOURCES_H

#include "profile/scope.h"

enum aiectr_cause {
	AIECTR_CAUSE_COMPUTE,
	AIECTR_CAUSE_TRAFFIC,
	AIECTR_CAUSE_LATENCY,
	AIECTR_CAUSES,
};

/**
 * struct aiectr_resource - a core or a channel
 * @name: for people
 * @kind: "core", "shim", "memtile" or "link"
 * @tile: the name of its tile; empty if that is not known
 * @is_s2mm: it is a channel that receives from the stream
 * @busy_share: of the working time
 * @parts: the shares that add up to @busy_share
 * @place: keeps the order of resources that are equally busy
 */
struct aiectr_resource {
	char name[96];
	const char *kind;
	struct aiectr_word tile;
	bool is_s2mm;
	double busy_share;
	double parts[AIECTR_CAUSES];
	size_t place;
};

struct aiectr_resources {
	struct aiectr_resource *items;
	size_t count;
};

/* As JSON has them, such as "traffic". */
extern const char *const aiectr_cause_names[AIECTR_CAUSES];

/*
 * Lists the busiest first; none without a verdict. The caller frees the items. A region or a layer
 * has only its busiest core. A resource for which memory is lacking is left out.
 */
struct aiectr_resources aiectr_resources_of(const struct aiectr_scope *scope);

#endif /* AIECTR_PROFILE_RESOURCES_H */
