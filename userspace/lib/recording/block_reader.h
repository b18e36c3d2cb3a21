/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_RECORDING_BLOCK_READER_H
#define AIECTR_RECORDING_BLOCK_READER_H

#include "recording/format.h"

/**
 * struct aiectr_block_reader - reads a recording's records, once and in order, as from a pipe
 * @path: for errors
 * @file: the open recording
 * @file_size: zero if that is not known
 * @offset: where the present block begins; after the last record, where the whole blocks end
 * @consumed: how many bytes have been read
 * @tail: the last bytes that were read
 * @crc: of the payloads so far
 * @payload: the present block's
 * @size: the length of @payload
 * @room: the bytes allocated for @payload
 * @next: where its next record is
 * @unfinished: the file has turned out to end before its run did
 */
struct aiectr_block_reader {
	const char *path;
	FILE *file;
	u64 file_size;
	u64 offset;
	u64 consumed;
	u8 tail[AIECTR_BLOCK_HEAD_SIZE];
	u32 crc;
	u8 *payload;
	size_t size;
	size_t room;
	size_t next;
	bool unfinished;
};

/* Close @reader also if this fails. */
int aiectr_block_reader_open(struct aiectr_block_reader *reader, const char *path);
void aiectr_block_reader_close(struct aiectr_block_reader *reader);
/* Returns 1, or 0 after the last. @record lasts until the next call. */
int aiectr_block_reader_next(struct aiectr_block_reader *reader, struct aiectr_record *record);
/* Fails with the last error, now naming the present block as its place. */
int aiectr_block_reader_blame(const struct aiectr_block_reader *reader);

#endif /* AIECTR_RECORDING_BLOCK_READER_H */
