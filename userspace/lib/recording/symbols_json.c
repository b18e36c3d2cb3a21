// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "engine/chip.h"
#include "recording/symbols_json.h"

static const char *const keys[AIECTR_RANGE_KINDS] = { "functions", "loops", "lines" };

static const struct aiectr_member tile_members[] = {
	AIECTR_MEMBER("column", WHOLE, struct aiectr_tile_symbols, tile.column,
		      .max = AIECTR_MAX_COLUMNS - 1),
	AIECTR_MEMBER("row", WHOLE, struct aiectr_tile_symbols, tile.row,
		      .max = AIECTR_MAX_ROWS - 1),
	AIECTR_MEMBER("several_programs", BOOL, struct aiectr_tile_symbols, has_several_programs),
	{ 0 },
};

static const struct aiectr_member range_members[] = {
	AIECTR_MEMBER("pc", WHOLE, struct aiectr_pc_range, pc, .max = AIECTR_PROGRAM_BYTES),
	AIECTR_MEMBER("end_pc", WHOLE, struct aiectr_pc_range, end_pc, .max = AIECTR_PROGRAM_BYTES),
	AIECTR_MEMBER("name", WHOLE, struct aiectr_pc_range, name),
	AIECTR_MEMBER("line", WHOLE, struct aiectr_pc_range, line),
	{ 0 },
};

void aiectr_symbols_put(struct aiectr_writer to, const struct aiectr_tile_symbols *symbols)
{
	aiectr_members_put(to, tile_members, symbols);
	aiectr_put_messages(to, "names", &symbols->names);
	for (int kind = 0; kind < AIECTR_RANGE_KINDS; kind++) {
		struct aiectr_writer list = aiectr_put_array(to, keys[kind]);

		for (size_t i = 0; i < symbols->ranges[kind].count; i++)
			aiectr_members_put_row(list, range_members, &symbols->ranges[kind].items[i]);
	}
}

static int get_list(const struct aiectr_json *list, size_t max, size_t *count)
{
	if (aiectr_json_array(list, count))
		return -1;
	return *count > max ? aiectr_json_fail(list, "more than the limit of %zu items", max) : 0;
}

static int get_names(const struct aiectr_json *root, struct aiectr_tile_symbols *symbols)
{
	struct aiectr_json list = aiectr_json_get(root, "names");
	size_t count;

	if (get_list(&list, (size_t)2 * AIECTR_PROGRAM_BYTES, &count))
		return -1;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_json item = aiectr_json_at(&list, i);
		const char *name;

		if (aiectr_json_string(&item, &name) ||
		    aiectr_tile_symbols_add_name(symbols, name) == AIECTR_NONE)
			return -1;
	}
	return 0;
}

static int get_ranges(const struct aiectr_json *root, struct aiectr_tile_symbols *symbols, int kind)
{
	struct aiectr_json list = aiectr_json_get(root, keys[kind]);
	size_t count;

	if (get_list(&list, AIECTR_PROGRAM_BYTES, &count))
		return -1;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_json row = aiectr_json_at(&list, i);
		struct aiectr_pc_range range;

		if (aiectr_members_get_row(&row, range_members, &range))
			return -1;
		if (range.pc >= range.end_pc || range.name >= symbols->names.count)
			return aiectr_json_fail(&row, "it is empty, or has no name");
		if (aiectr_pc_ranges_add(&symbols->ranges[kind], range))
			return -1;
	}
	return 0;
}

int aiectr_symbols_get(const struct aiectr_json *root, struct aiectr_symbols **symbols)
{
	struct aiectr_tile_symbols *tile;

	if (!*symbols)
		*symbols = aiectr_calloc(1, sizeof(**symbols));
	tile = *symbols ? aiectr_append((*symbols)->tiles, (*symbols)->count) : NULL;
	if (!tile || aiectr_members_get(root, tile_members, tile) || get_names(root, tile))
		return -1;
	if (aiectr_symbols_of(*symbols, tile->tile) != tile)
		return aiectr_json_fail(root, "tile %s has symbols already",
					aiectr_tile_word(tile->tile).text);
	for (int kind = 0; kind < AIECTR_RANGE_KINDS; kind++) {
		if (get_ranges(root, tile, kind))
			return -1;
	}
	return 0;
}
