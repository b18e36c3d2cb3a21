// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: make-long-txn KIND MEGABYTES
 * Writes a long transaction stream, whose transfers are:
 *   tiles      the tiles of three matrices, in order
 *   scattered  tiles of many sizes, anywhere in them, overlapping
 *   layers     like tiles, with a mark before each 16
 *   chains     one chain of 16 descriptors, started again and again
 *   arguments  each of another argument
 *   lengths    each of another length
 *   places     each at another address
 */

#include <endian.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PITCH 4096

static uint32_t operations, bytes;

static void put_words(const uint32_t *words, size_t size)
{
	for (size_t i = 0; i < size / sizeof(*words); i++)
		fwrite(&(uint32_t){ htole32(words[i]) }, sizeof(*words), 1, stdout);
	operations++;
	bytes += size;
}

#define put(...) \
	put_words((const uint32_t[]){ __VA_ARGS__ }, sizeof((const uint32_t[]){ __VA_ARGS__ }))

static void put_tile(uint32_t bd, uint32_t argument, uint64_t word, uint32_t width, uint32_t height,
		     uint32_t link)
{
	uint32_t address = 0x1d000 + 0x20 * bd;
	uint64_t offset = 4 * word;

	put(1, 0, address, 48, width * height, offset, 0, width << 20, height << 20 | (PITCH - 1),
	    0, 0, 1 << 25 | link);
	put(0x81, 48, 0, 0, 0, 0, address + 4, 0, argument, 0, offset, offset >> 32);
}

static uint32_t below(uint32_t limit)
{
	static uint64_t state;

	state = state * 6364136223846793005ULL + 1442695040888963407ULL;
	return (state >> 33) % limit;
}

/* Changes only one word of the descriptor, so that the stream is short. */
static void put_change(uint32_t n, uint32_t word, uint32_t value)
{
	if (!n)
		put_tile(0, 0, 0, 64, 64, 0);
	put(0, 0, 0x1d000 + 4 * word, 0, value, 24);
}

static void put_transfer(const char *kind, uint32_t n)
{
	uint64_t tile = n / 3, word = tile / 64 * 64 * PITCH + tile % 64 * 64;

	if (!strcmp(kind, "layers") && n % 16 == 0)
		put(0x83, 12, n / 16);
	if (!strcmp(kind, "scattered")) {
		uint32_t width = 1 + below(256), height = 1 + below(256);

		put_tile(0, n % 3, below(1 << 30), width, height, 0);
	} else if (!strcmp(kind, "arguments")) {
		put_tile(0, n, 0, 64, 64, 0);
	} else if (!strcmp(kind, "lengths")) {
		put_change(n, 0, n + 1);
	} else if (!strcmp(kind, "places")) {
		put_change(n, 1, 4 * n);
	} else if (strcmp(kind, "chains") != 0) {
		put_tile(0, n % 3, word, 64, 64, 0);
	} else if (!n) {
		for (uint32_t bd = 0; bd < 16; bd++)
			put_tile(bd, bd % 3, 64 * bd, 64, 64,
				 bd < 15 ? 1 << 26 | (bd + 1) << 27 : 0);
	}
	put(0, 0, n % 3 == 2 ? 0x1d204 : 0x1d214, 0, 0, 24);
}

int main(int argc, char **argv)
{
	if (argc != 3)
		return 2;
	put(0, 0, 0, 0);
	for (uint32_t n = 0; bytes < strtoul(argv[2], NULL, 10) * 1000000; n++)
		put_transfer(argv[1], n);
	if (fseek(stdout, 0, SEEK_SET))
		return 1;
	put(0x06040100, 0x108, operations - 1, bytes);
	return !!fflush(stdout);
}
