/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_BYTES_H
#define AIECTR_BASE_BYTES_H

#include <endian.h>

#include "base/base.h"

/* The fields of binary files are little-endian, and need not be aligned. */
static inline u16 aiectr_le16(const void *bytes)
{
	u16 value;

	memcpy(&value, bytes, sizeof(value));
	return le16toh(value);
}

static inline u32 aiectr_le32(const void *bytes)
{
	u32 value;

	memcpy(&value, bytes, sizeof(value));
	return le32toh(value);
}

static inline u64 aiectr_le64(const void *bytes)
{
	return aiectr_le32(bytes) | (u64)aiectr_le32((const char *)bytes + sizeof(u32)) << 32;
}

#define AIECTR_WORD_DIGITS 8

/* Reads exactly 8 hex digits. Control code has millions of words, for which strtoul() is too slow. */
static inline bool aiectr_scan_hex_word(const char *text, u32 *word)
{
	u32 value = 0;

	for (int i = 0; i < AIECTR_WORD_DIGITS; i++) {
		unsigned int digit = text[i] - '0', letter = (text[i] | ' ') - 'a';

		if (digit > 9 && letter > 5)
			return false;
		value = value << 4 | (digit > 9 ? letter + 10 : digit);
	}
	*word = value;
	return true;
}

/* The functions that write a field return the address after it. */
static inline u8 *aiectr_put_le32(u8 *bytes, u32 value)
{
	value = htole32(value);
	return mempcpy(bytes, &value, sizeof(value));
}

static inline u8 *aiectr_put_le64(u8 *bytes, u64 value)
{
	return aiectr_put_le32(aiectr_put_le32(bytes, (u32)value), value >> 32);
}

#endif /* AIECTR_BASE_BYTES_H */
