/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Writes a tile's symbols as a record, and reads them back. */
#ifndef AIECTR_RECORDING_SYMBOLS_JSON_H
#define AIECTR_RECORDING_SYMBOLS_JSON_H

#include "design/code/symbols.h"
#include "recording/members.h"

void aiectr_symbols_put(struct aiectr_writer to, const struct aiectr_tile_symbols *symbols);
/* Adds a tile to *@symbols, which may be NULL so far. */
int aiectr_symbols_get(const struct aiectr_json *root, struct aiectr_symbols **symbols);

#endif /* AIECTR_RECORDING_SYMBOLS_JSON_H */
