/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What turns a core's PC into a function, a loop and a source line. */
#ifndef AIECTR_DESIGN_CODE_SYMBOLS_H
#define AIECTR_DESIGN_CODE_SYMBOLS_H

#include "base/tiles.h"

/* The size of program memory, in every generation. */
#define AIECTR_PROGRAM_BYTES 0x4000U

/**
 * struct aiectr_pc_range - the code of a function, a loop or a source line
 * @pc: its first address
 * @end_pc: the address after its last
 * @name: the index of a function's name, or of a line's file, in the program's names
 * @line: a line's number
 */
struct aiectr_pc_range {
	u32 pc;
	u32 end_pc;
	u32 name;
	u32 line;
};

/* Ranges are sorted by PC. Only loops overlap, and an inner loop precedes its outer loop. */
struct aiectr_pc_ranges {
	struct aiectr_pc_range *items;
	size_t count;
};

enum aiectr_range_kind {
	AIECTR_RANGE_FUNCTION,
	AIECTR_RANGE_LOOP,
	AIECTR_RANGE_LINE,
	AIECTR_RANGE_KINDS,
};

struct aiectr_tile_symbols {
	struct aiectr_tile tile;
	/* The tile has programs that differ, and these are only the symbols on which they agree. */
	bool has_several_programs;
	struct aiectr_messages names;
	struct aiectr_pc_ranges ranges[AIECTR_RANGE_KINDS];
};

/* A plan, its runs and their reports share this, and none changes it. */
struct aiectr_symbols {
	struct aiectr_tile_symbols *tiles;
	size_t count;
	unsigned int extra_owners;
};

/*
 * The next three functions accept NULL. The last owner's aiectr_symbols_free() frees the symbols.
 */
struct aiectr_symbols *aiectr_symbols_share(struct aiectr_symbols *symbols);
void aiectr_symbols_free(struct aiectr_symbols *symbols);
const struct aiectr_tile_symbols *aiectr_symbols_of(const struct aiectr_symbols *symbols,
						    struct aiectr_tile tile);

void aiectr_tile_symbols_free(struct aiectr_tile_symbols *symbols);
/* Adds a clean copy of @name, and returns its index; or AIECTR_NONE. */
u32 aiectr_tile_symbols_add_name(struct aiectr_tile_symbols *symbols, const char *name);
int aiectr_pc_ranges_add(struct aiectr_pc_ranges *ranges, struct aiectr_pc_range range);
/* Returns the first range that holds @pc, or NULL. */
const struct aiectr_pc_range *aiectr_pc_ranges_find(const struct aiectr_pc_ranges *ranges, u32 pc);

#endif /* AIECTR_DESIGN_CODE_SYMBOLS_H */
