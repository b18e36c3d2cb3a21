// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>

#include "design/code/symbols.h"

struct aiectr_symbols *aiectr_symbols_share(struct aiectr_symbols *symbols)
{
	if (symbols)
		__atomic_fetch_add(&symbols->extra_owners, 1, __ATOMIC_RELAXED);
	return symbols;
}

void aiectr_tile_symbols_free(struct aiectr_tile_symbols *symbols)
{
	aiectr_messages_free(&symbols->names);
	for (int kind = 0; kind < AIECTR_RANGE_KINDS; kind++)
		free(symbols->ranges[kind].items);
}

void aiectr_symbols_free(struct aiectr_symbols *symbols)
{
	if (!symbols || __atomic_fetch_sub(&symbols->extra_owners, 1, __ATOMIC_ACQ_REL))
		return;
	for (size_t i = 0; i < symbols->count; i++)
		aiectr_tile_symbols_free(&symbols->tiles[i]);
	free(symbols->tiles);
	free(symbols);
}

const struct aiectr_tile_symbols *aiectr_symbols_of(const struct aiectr_symbols *symbols,
						    struct aiectr_tile tile)
{
	for (size_t i = 0; symbols && i < symbols->count; i++) {
		if (aiectr_tile_equal(symbols->tiles[i].tile, tile))
			return &symbols->tiles[i];
	}
	return NULL;
}

u32 aiectr_tile_symbols_add_name(struct aiectr_tile_symbols *symbols, const char *name)
{
	char *copy = aiectr_clean_copy(name);

	if (!copy || aiectr_push(symbols->names.texts, symbols->names.count, copy)) {
		free(copy);
		return AIECTR_NONE;
	}
	return symbols->names.count - 1;
}

int aiectr_pc_ranges_add(struct aiectr_pc_ranges *ranges, struct aiectr_pc_range range)
{
	return range.name == AIECTR_NONE ? -1 : aiectr_push(ranges->items, ranges->count, range);
}

const struct aiectr_pc_range *aiectr_pc_ranges_find(const struct aiectr_pc_ranges *ranges, u32 pc)
{
	for (size_t i = 0; i < ranges->count; i++) {
		if (pc >= ranges->items[i].pc && pc < ranges->items[i].end_pc)
			return &ranges->items[i];
	}
	return NULL;
}
