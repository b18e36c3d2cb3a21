/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_PROGRAM_SYMBOLS_H
#define AIECTR_DESIGN_CODE_PROGRAM_SYMBOLS_H

#include "design/code/search.h"
#include "design/code/symbols.h"

/* @sources are sorted by tile. Returns NULL if none can be read, which @warnings explains. */
struct aiectr_symbols *aiectr_symbols_read(const struct aiectr_sources *sources,
					   struct aiectr_messages *warnings);

#endif /* AIECTR_DESIGN_CODE_PROGRAM_SYMBOLS_H */
