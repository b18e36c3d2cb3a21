/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_SEARCH_H
#define AIECTR_DESIGN_CODE_SEARCH_H

#include "base/tiles.h"
#include "base/whole_file.h"
#include "engine/chip.h"

/* A file that holds a core's program, and what its name says. */
struct aiectr_source {
	char *path;
	struct aiectr_tile tile;
	/* mlir-aie's names count rows from the shim, and not from the first core. */
	bool has_physical_row;
	bool is_reloadable;
	bool is_listing;
	/* This is an ELF file, and its listing is beside it. */
	bool is_listed;
};

struct aiectr_sources {
	struct aiectr_source *items;
	size_t count;
	/* If this is set, a search takes only the ELF files whose code it holds. */
	const struct aiectr_whole_file *image;
};

/* Returns whether @name is a program's; then it fills all of @source but the path. */
bool aiectr_source_name(const char *name, struct aiectr_source *source);
int aiectr_sources_add(struct aiectr_sources *sources, struct aiectr_source source,
		       const char *path);
/* Adds the programs under the directory @root, and fails if there is none. */
int aiectr_sources_search(struct aiectr_sources *sources, const char *root,
			  struct aiectr_messages *warnings);
void aiectr_sources_free(struct aiectr_sources *sources);

#endif /* AIECTR_DESIGN_CODE_SEARCH_H */
