/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_TILES_H
#define AIECTR_BASE_TILES_H

#include "base/text.h"

/* A tile as the compiler names it: relative to the partition, and to the first core row. */
struct aiectr_tile {
	unsigned int column;
	unsigned int row;
};

struct aiectr_tile_range {
	struct aiectr_tile first;
	struct aiectr_tile last;
};

/* A selection of tiles, which has not been checked against an array's size. */
struct aiectr_tiles {
	bool all;
	struct aiectr_tile_range *ranges;
	size_t count;
};

static inline bool aiectr_tile_equal(struct aiectr_tile a, struct aiectr_tile b)
{
	return a.column == b.column && a.row == b.row;
}

struct aiectr_word aiectr_tile_word(struct aiectr_tile tile);
/* Returns what follows COLUMN_ROW at the start of @text, or NULL. */
const char *aiectr_tile_scan(const char *text, struct aiectr_tile *tile);
int aiectr_tile_check_inside(struct aiectr_tile tile, unsigned int columns, unsigned int rows);

int aiectr_tiles_parse(const char *text, struct aiectr_tiles *tiles);
int aiectr_tiles_check_inside(const struct aiectr_tiles *tiles, unsigned int columns,
			      unsigned int rows);
bool aiectr_tiles_contain(const struct aiectr_tiles *tiles, struct aiectr_tile tile);
bool aiectr_tiles_have_column(const struct aiectr_tiles *tiles, unsigned int column);
/* Tiles must be added column by column; neighbours then become ranges. */
int aiectr_tiles_add(struct aiectr_tiles *tiles, struct aiectr_tile tile);
void aiectr_tiles_format(const struct aiectr_tiles *tiles, char *buffer, size_t size);
void aiectr_tiles_free(struct aiectr_tiles *tiles);

#endif /* AIECTR_BASE_TILES_H */
