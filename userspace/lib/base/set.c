// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A hash table with open addressing. A slot holds an item's index plus 1 and, in the bits that are
 * left, some of its hash. That saves a cache miss at each slot that is another item's.
 */

#include <stdlib.h>

#include "base/set.h"

#define PREFETCH_ITEMS 16

static char *item_at(const struct aiectr_set *set, size_t index)
{
	return (char *)set->items + index * set->item_size;
}

static char *item_in(const struct aiectr_set *set, u32 slot)
{
	return item_at(set, (slot & (set->slot_count - 1)) - 1);
}

static u64 hash_of(const struct aiectr_set *set, const void *item)
{
	u64 hash = 0, word;

	for (size_t i = 0; i < set->key_size; i += sizeof(word)) {
		memcpy(&word, (const char *)item + i, sizeof(word));
		hash = (hash ^ word) * 0x9e3779b97f4a7c15ULL;
		hash ^= hash >> 32;
	}
	return hash;
}

static u32 tag_of(const struct aiectr_set *set, u64 hash)
{
	return (u32)(hash >> 32 & ~(set->slot_count - 1));
}

static u32 *find_slot(const struct aiectr_set *set, const char *key, u64 hash)
{
	size_t mask = set->slot_count - 1;

	for (u64 at = hash;; at++) {
		u32 *slot = &set->slots[at & mask];

		if (!*slot || ((*slot & ~mask) == tag_of(set, hash) &&
			       !memcmp(item_in(set, *slot), key, set->key_size)))
			return slot;
	}
}

void aiectr_set_prefetch(const struct aiectr_set *set, const void *item)
{
	if (set->slots)
		__builtin_prefetch(&set->slots[hash_of(set, item) & (set->slot_count - 1)]);
}

static int double_slots(struct aiectr_set *set)
{
	size_t count = set->slot_count ? 2 * set->slot_count : 64;
	u32 *slots = reallocarray(set->slots, count, sizeof(*slots));

	if (!slots)
		return aiectr_fail(ENOMEM, "out of memory");
	set->slots = memset(slots, 0, count * sizeof(*slots));
	set->slot_count = count;
	for (size_t i = 0; i < set->count; i++) {
		u64 hash = hash_of(set, item_at(set, i));

		if (i + PREFETCH_ITEMS < set->count)
			aiectr_set_prefetch(set, item_at(set, i + PREFETCH_ITEMS));
		*find_slot(set, item_at(set, i), hash) = tag_of(set, hash) | (i + 1);
	}
	return 0;
}

void *aiectr_set_add(struct aiectr_set *set, const void *item)
{
	u64 hash = hash_of(set, item);
	void *items;
	u32 *slot;

	if (2 * set->count >= set->slot_count && double_slots(set))
		return NULL;
	slot = find_slot(set, item, hash);
	if (*slot)
		return item_in(set, *slot);

	items = aiectr_grow(set->items, set->count, set->item_size);
	if (!items)
		return NULL;
	set->items = items;
	*slot = tag_of(set, hash) | ++set->count;
	return memcpy(item_in(set, *slot), item, set->item_size);
}

void aiectr_set_free(struct aiectr_set *set)
{
	free(set->items);
	free(set->slots);
	*set = (struct aiectr_set){ .item_size = set->item_size, .key_size = set->key_size };
}
