/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_TXN_H
#define AIECTR_DESIGN_CONTROL_TXN_H

#include "base/whole_file.h"
#include "design/control/shim.h"

/* A transaction stream, wherever in its file it is. */
struct aiectr_txn {
	const char *path;
	const u8 *bytes;
	size_t size;
	size_t file_offset;
	/* Then a place is the number of a word, from 1, which is its line if none is blank. */
	bool from_text;
};

/* txn.c */
int aiectr_txn_play(const struct aiectr_txn *txn, struct aiectr_shims *shims);

/* txn_text.c; playing it overwrites the text */
bool aiectr_txn_is_text(const char *text);
int aiectr_txn_play_text(struct aiectr_whole_file *file, struct aiectr_shims *shims);

/* txn_elf.c */
int aiectr_txn_play_elf(struct aiectr_whole_file *file, struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_CONTROL_TXN_H */
