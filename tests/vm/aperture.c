// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: aperture fill | aperture dump
 * Fills the RAM that is ve2-ram's array with a pattern, or lists the words that no longer hold it.
 */

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#define BASE	0x80000000
#define SIZE	(36UL << 25)
#define PATTERN 0x5a5a5a5a5a5a5a5aULL

static void dump_pair(size_t offset, uint64_t pair)
{
	for (int half = 0; half < 2; half++, pair >>= 32, offset += 4) {
		if ((uint32_t)pair != (uint32_t)PATTERN)
			printf("0x%08zx 0x%08" PRIx32 "\n", offset, (uint32_t)pair);
	}
}

int main(int argc, char **argv)
{
	int fill = argc == 2 && !strcmp(argv[1], "fill");
	int fd = open("/dev/mem", O_RDWR | O_SYNC);
	uint64_t *pairs = MAP_FAILED;

	if (fd >= 0)
		pairs = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, fd, BASE);
	if (pairs == MAP_FAILED) {
		perror("/dev/mem");
		return 1;
	}
	for (size_t i = 0; i < SIZE / sizeof(*pairs); i++) {
		/* This is device memory, which a compiler's memset() would fault on. */
		if (fill)
			__atomic_store_n(&pairs[i], PATTERN, __ATOMIC_RELAXED);
		else if (pairs[i] != PATTERN)
			dump_pair(i * sizeof(*pairs), pairs[i]);
	}
	return 0;
}
