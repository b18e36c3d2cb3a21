// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "engine/chip.h"
#include "metrics/words.h"
#include "plan/xrt/profile_item.h"

static bool skip(char **rest, const char *prefix)
{
	if (!aiectr_starts_with(*rest, prefix))
		return false;
	*rest += strlen(prefix);
	return true;
}

/* A shim is named by its column, and any other tile as {COLUMN,ROW}. A ':' follows either. */
static bool take_tile(char **rest, unsigned int module, struct aiectr_tile *tile)
{
	char column[12] = "", row[12] = "0";
	int length = 0;

	if (module == AIECTR_MODULE_SHIM)
		sscanf(*rest, "%11[0-9]:%n", column, &length);
	else
		sscanf(*rest, "{%11[0-9],%11[0-9]}:%n", column, row, &length);
	*rest += length;
	return length && aiectr_is_decimal(column, &tile->column) &&
	       aiectr_is_decimal(row, &tile->row);
}

static int take_tiles(char **rest, unsigned int module, struct aiectr_profile_item *item)
{
	struct aiectr_tile_range *tiles = &item->tiles;

	if (skip(rest, "all:") || !take_tile(rest, module, &tiles->first))
		return 0;
	tiles->last = tiles->first;
	item->scope = take_tile(rest, module, &tiles->last) ? AIECTR_ITEM_RANGE : AIECTR_ITEM_TILE;
	if (tiles->first.column > tiles->last.column || tiles->first.row > tiles->last.row)
		return aiectr_bad_input("expected the range's lowest column and row first");
	if (tiles->last.column >= AIECTR_MAX_COLUMNS || tiles->last.row >= AIECTR_MAX_ROWS)
		return aiectr_bad_input("no array has more than %d columns or %d rows",
					AIECTR_MAX_COLUMNS, AIECTR_MAX_ROWS);
	return 0;
}

static bool take_set(char *rest, struct aiectr_profile_item *item)
{
	const char *name = strsep(&rest, ":");

	item->set = name;
	if (rest && !aiectr_is_decimal(strsep(&rest, ":"), &item->channels[0]))
		return false;
	item->channels[1] = item->channels[0];
	if (rest && !aiectr_is_decimal(rest, &item->channels[1]))
		return false;
	return *name && !strspn(name, AIECTR_DIGITS) &&
	       !name[strspn(name, "abcdefghijklmnopqrstuvwxyz_-" AIECTR_DIGITS)];
}

int aiectr_profile_item_parse(char *text, unsigned int module, bool by_graph,
			      struct aiectr_profile_item *item)
{
	*item = (struct aiectr_profile_item){
		.scope = AIECTR_ITEM_ALL,
		.tiles.last = { AIECTR_MAX_COLUMNS - 1, AIECTR_MAX_ROWS - 1 },
	};
	aiectr_to_lower(text);
	if (by_graph && !skip(&text, "all:all:"))
		return aiectr_bad_input(
			"aiectr does not know which tiles a graph, kernel or port has; expected all:all:SET, or a tile_based setting");
	if (!by_graph && take_tiles(&text, module, item))
		return -1;
	if (take_set(text, item))
		return 0;
	return aiectr_bad_input("expected all:SET, %s, then perhaps :CHANNEL",
				module == AIECTR_MODULE_SHIM ?
					"COLUMN:SET or COLUMN:COLUMN:SET" :
					"{COLUMN,ROW}:SET or {COLUMN,ROW}:{COLUMN,ROW}:SET");
}
