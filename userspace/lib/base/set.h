/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_SET_H
#define AIECTR_BASE_SET_H

#include "base/base.h"

/*
 * An array in which no two items have the same key. The key is an item's first @key_size bytes:
 * a multiple of 8, without padding. Millions of items cost 16 bytes each at most, beside their own.
 */
struct aiectr_set {
	size_t item_size;
	size_t key_size;
	void *items;
	size_t count;
	u32 *slots;
	size_t slot_count;
};

/* Returns the item that has @item's key, after adding a copy if none had. Items may move. */
void *aiectr_set_add(struct aiectr_set *set, const void *item);
/* Starts to load the slot of @item into the cache, so that adding it a little later is fast. */
void aiectr_set_prefetch(const struct aiectr_set *set, const void *item);
void aiectr_set_free(struct aiectr_set *set);

#endif /* AIECTR_BASE_SET_H */
