// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The syntax of tile names and selections. */

#include <stdlib.h>
#include <strings.h>

#include "base/tiles.h"

struct aiectr_word aiectr_tile_word(struct aiectr_tile tile)
{
	return aiectr_word_of("%u_%u", tile.column, tile.row);
}

static const char *scan_number(const char *text, unsigned int *number)
{
	size_t digits = strspn(text, AIECTR_DIGITS);

	if (!digits || digits > 9)
		return NULL;
	*number = strtoul(text, NULL, 10);
	return text + digits;
}

const char *aiectr_tile_scan(const char *text, struct aiectr_tile *tile)
{
	text = scan_number(text, &tile->column);
	return text && *text == '_' ? scan_number(text + 1, &tile->row) : NULL;
}

int aiectr_tile_check_inside(struct aiectr_tile tile, unsigned int columns, unsigned int rows)
{
	if (tile.column < columns && tile.row < rows)
		return 0;
	return aiectr_bad_input(
		"tile %s is outside the array; expected COLUMN_ROW from 0_0 to %u_%u, with rows counted from the first core row",
		aiectr_tile_word(tile).text, columns - 1, rows - 1);
}

static int add_range(struct aiectr_tiles *tiles, struct aiectr_tile_range range)
{
	struct aiectr_tile_range *added = aiectr_append(tiles->ranges, tiles->count);

	if (added)
		*added = range;
	return added ? 0 : -1;
}

static const char *scan_range(const char *text, struct aiectr_tile_range *range)
{
	text = aiectr_tile_scan(text, &range->first);
	range->last = range->first;
	if (text && *text == ':')
		text = aiectr_tile_scan(text + 1, &range->last);
	if (range->first.column > range->last.column || range->first.row > range->last.row)
		return NULL;
	return text;
}

static int parse_items(const char *text, struct aiectr_tiles *tiles)
{
	const char *rest = text;

	do {
		struct aiectr_tile_range range = { 0 };

		rest += strspn(rest, " ");
		if (!strncasecmp(rest, "all", 3)) {
			tiles->all = true;
			rest += 3;
		} else {
			rest = scan_range(rest, &range);
			if (rest && add_range(tiles, range))
				return -1;
		}
		if (rest)
			rest += strspn(rest, " ");
		if (!rest || (*rest && *rest != ','))
			return aiectr_bad_input(
				"'%s' is no tile selection; expected all, COLUMN_ROW such as 0_0, a rising range such as 0_0:3_1, or a comma list",
				text);
	} while (*rest++);
	return 0;
}

int aiectr_tiles_parse(const char *text, struct aiectr_tiles *tiles)
{
	struct aiectr_tiles parsed = { 0 };

	if (parse_items(text, &parsed)) {
		aiectr_tiles_free(&parsed);
		return -1;
	}
	*tiles = parsed;
	return 0;
}

int aiectr_tiles_check_inside(const struct aiectr_tiles *tiles, unsigned int columns,
			      unsigned int rows)
{
	for (size_t i = 0; i < tiles->count; i++) {
		if (aiectr_tile_check_inside(tiles->ranges[i].last, columns, rows))
			return -1;
	}
	return 0;
}

bool aiectr_tiles_have_column(const struct aiectr_tiles *tiles, unsigned int column)
{
	for (size_t i = 0; i < tiles->count; i++) {
		if (column >= tiles->ranges[i].first.column &&
		    column <= tiles->ranges[i].last.column)
			return true;
	}
	return tiles->all;
}

bool aiectr_tiles_contain(const struct aiectr_tiles *tiles, struct aiectr_tile tile)
{
	for (size_t i = 0; i < tiles->count; i++) {
		const struct aiectr_tile_range *range = &tiles->ranges[i];

		if (tile.column >= range->first.column && tile.column <= range->last.column &&
		    tile.row >= range->first.row && tile.row <= range->last.row)
			return true;
	}
	return tiles->all;
}

int aiectr_tiles_add(struct aiectr_tiles *tiles, struct aiectr_tile tile)
{
	if (tiles->count) {
		struct aiectr_tile *last = &tiles->ranges[tiles->count - 1].last;

		if (last->column == tile.column && last->row + 1 == tile.row) {
			*last = tile;
			return 0;
		}
	}
	return add_range(tiles, (struct aiectr_tile_range){ tile, tile });
}

static bool continues(const struct aiectr_tile_range *left, const struct aiectr_tile_range *right)
{
	return right->first.column == left->last.column + 1 &&
	       right->first.row == left->first.row && right->last.row == left->last.row;
}

void aiectr_tiles_format(const struct aiectr_tiles *tiles, char *buffer, size_t size)
{
	*buffer = '\0';
	for (size_t i = 0; i < tiles->count; i++) {
		struct aiectr_tile_range range = tiles->ranges[i];

		while (i + 1 < tiles->count && continues(&range, &tiles->ranges[i + 1]))
			range.last = tiles->ranges[++i].last;
		aiectr_text_append(buffer, size, "%s%s", *buffer ? ", " : "",
				   aiectr_tile_word(range.first).text);
		if (!aiectr_tile_equal(range.first, range.last))
			aiectr_text_append(buffer, size, ":%s", aiectr_tile_word(range.last).text);
	}
}

void aiectr_tiles_free(struct aiectr_tiles *tiles)
{
	free(tiles->ranges);
	*tiles = (struct aiectr_tiles){ 0 };
}
