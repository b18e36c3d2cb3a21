/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_PROGRAM_SYMBOLS_H
#define AIECTR_DESIGN_CODE_PROGRAM_SYMBOLS_H

#include "base/whole_file.h"
#include "design/code/search.h"
#include "design/code/symbols.h"

/* @sources are sorted by tile. Returns NULL if none can be read, which @warnings explains. */
struct aiectr_symbols *aiectr_symbols_read(const struct aiectr_sources *sources,
					   struct aiectr_messages *warnings);

/* Adds the source lines of the ELF file, if it has any. @symbols has its functions already. */
int aiectr_lines_read(struct aiectr_whole_file *file, struct aiectr_tile_symbols *symbols);

#endif /* AIECTR_DESIGN_CODE_PROGRAM_SYMBOLS_H */
