/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The constants of the file format in docs/recordings.md. Stored files rely on them. */
#ifndef AIECTR_RECORDING_FORMAT_H
#define AIECTR_RECORDING_FORMAT_H

#include <zlib.h>

#include "base/bytes.h"

#define AIECTR_MAGIC_SIZE	 (sizeof(AIECTR_RECORDING_MAGIC) - 1)
#define AIECTR_RECORDING_VERSION 2
/* The magic, then the version. */
#define AIECTR_PREAMBLE_SIZE (AIECTR_MAGIC_SIZE + 4)

/* A block's head: its payload's size, the CRC of all payloads so far, and the CRC of those two. */
#define AIECTR_BLOCK_HEAD_SIZE 12
/* A record's head: one byte for its kind, and three for the size of its body. */
#define AIECTR_RECORD_HEAD_SIZE 4
#define AIECTR_MAX_BODY		((1U << 24) - 1)
#define AIECTR_MAX_PAYLOAD	(AIECTR_RECORD_HEAD_SIZE + AIECTR_MAX_BODY)

/* Kinds 16 to 31 are samples; see enum aiectr_sample_kind. */
enum aiectr_record_kind {
	AIECTR_RECORD_ESTIMATE = 1,
	AIECTR_RECORD_SETUP = 2,
	AIECTR_RECORD_BOARD = 3,
	/* Only in version 1, and of no use now. */
	AIECTR_RECORD_PACE = 4,
	AIECTR_RECORD_OUTCOME = 5,
	AIECTR_RECORD_STATUS = 6,
	AIECTR_RECORD_SYMBOLS = 8,
	AIECTR_FIRST_REGION_RECORD = 32,
	AIECTR_LAST_REGION_RECORD = 47,
	/* Kinds 48 to 63 are for imports. */
	AIECTR_RECORD_LANE = 48,
	AIECTR_RECORD_PROBE = 49,
	AIECTR_RECORD_FIRING = 50,
};

struct aiectr_record {
	u8 kind;
	const u8 *body;
	size_t size;
};

static inline u32 aiectr_block_head_crc(const u8 *head)
{
	return (u32)crc32(0, head, AIECTR_BLOCK_HEAD_SIZE - sizeof(u32));
}

#endif /* AIECTR_RECORDING_FORMAT_H */
