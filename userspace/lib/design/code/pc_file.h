/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_PC_FILE_H
#define AIECTR_DESIGN_CODE_PC_FILE_H

#include "base/json_file.h"
#include "base/tiles.h"

/* Cycles from @start_pc to @stop_pc count as compute. */
struct aiectr_window {
	u32 start_pc;
	u32 stop_pc;
};

struct aiectr_tile_window {
	struct aiectr_tile tile;
	struct aiectr_window window;
};

/* What an aie_pc_metadata.json holds. */
struct aiectr_pc_file {
	char *path;
	struct aiectr_tile_window *tiles;
	size_t count;
};

int aiectr_window_check(struct aiectr_window window);
int aiectr_json_pc(const struct aiectr_json *node, u32 *pc);

int aiectr_pc_file_load(const char *path, struct aiectr_pc_file *file);
int aiectr_pc_file_check_inside(const struct aiectr_pc_file *file, unsigned int columns,
				unsigned int rows);
const struct aiectr_window *aiectr_pc_file_find(const struct aiectr_pc_file *file,
						struct aiectr_tile tile);
void aiectr_pc_file_free(struct aiectr_pc_file *file);

#endif /* AIECTR_DESIGN_CODE_PC_FILE_H */
