/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_DESIGN_PCS_H
#define AIECTR_DESIGN_CODE_DESIGN_PCS_H

#include "design/code/choice.h"
#include "design/code/search.h"

struct aiectr_tile_choice {
	struct aiectr_tile tile;
	struct aiectr_choice choice;
};

struct aiectr_pcs {
	char *design;
	bool is_reloadable;
	/* The tiles that have a program, with or without a window. Also valid after a failure. */
	struct aiectr_tiles cores;
	/* The programs of @cores, sorted by tile. */
	struct aiectr_sources sources;
	/* A short reason for a common kind of failure, or NULL. */
	const char *cause;
	/* The tiles are sorted by column, then by row. */
	struct aiectr_tile_choice *tiles;
	size_t count;
	struct aiectr_messages warnings;
	struct aiectr_messages candidates;
};

/*
 * As aiectr_pcs_find() with no options. With @image, an xclbin or a full ELF file, only the programs
 * whose code it holds are read.
 */
int aiectr_pcs_find_for_array(struct aiectr_pcs *pcs, const char *folder, u32 first_core_row,
			      const struct aiectr_whole_file *image);

/*
 * Designs repeat one program on many tiles. If tile @index is the first that has its choice, this
 * lists all tiles that have it, and returns true.
 */
bool aiectr_pcs_format_group(const struct aiectr_pcs *pcs, size_t index, char *buffer, size_t size);

#endif /* AIECTR_DESIGN_CODE_DESIGN_PCS_H */
