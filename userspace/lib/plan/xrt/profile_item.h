/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* One item of an aie_profile setting, such as "{1,0}:{2,3}:stalls" or "4:7:input_stalls:1". */
#ifndef AIECTR_PLAN_XRT_PROFILE_ITEM_H
#define AIECTR_PLAN_XRT_PROFILE_ITEM_H

#include "base/tiles.h"

/* Where several items cover a tile, the one whose scope comes later here wins. */
enum aiectr_profile_scope {
	AIECTR_ITEM_ALL,
	AIECTR_ITEM_RANGE,
	AIECTR_ITEM_TILE,
	AIECTR_PROFILE_SCOPES,
};

struct aiectr_profile_item {
	enum aiectr_profile_scope scope;
	struct aiectr_tile_range tiles;
	/* A name in lower case, or "off". It points into the item's text. */
	const char *set;
	/* Both channels are the same, unless the item gives two. */
	unsigned int channels[2];
};

/* @module is the one that the setting is for. @text has no blanks, and is cut up. */
int aiectr_profile_item_parse(char *text, unsigned int module, bool by_graph,
			      struct aiectr_profile_item *item);

#endif /* AIECTR_PLAN_XRT_PROFILE_ITEM_H */
