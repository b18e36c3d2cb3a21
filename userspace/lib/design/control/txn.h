/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_TXN_H
#define AIECTR_DESIGN_CONTROL_TXN_H

#include "base/whole_file.h"
#include "design/shim/shim.h"

/* A transaction stream, wherever in its file it is. */
struct aiectr_txn {
	const char *path;
	const u8 *bytes;
	size_t size;
	size_t file_offset;
	/* The stream was hex text. Messages then give a word's number, from 1, and not an offset. */
	bool from_text;
};

int aiectr_txn_play(const struct aiectr_txn *txn, struct aiectr_shims *shims);

/* As text, a stream has a word of eight hex digits on each line. */
bool aiectr_txn_is_text(const char *text);
/* Overwrites the text of @file with the binary stream. */
int aiectr_txn_play_text(struct aiectr_whole_file *file, struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_CONTROL_TXN_H */
