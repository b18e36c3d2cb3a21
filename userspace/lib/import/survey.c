// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Counts the values in dumps that may have too many. The limit is also checked while reading, but
 * is reached there only after seconds, and with a gigabyte in memory.
 */

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "import/dump.h"

/* The shortest value is "_=0". A timestamp counts twice, and takes at least "ts_0=0". */
#define MIN_VALUE_BYTES 3
#define CHUNK_BYTES	65536
/* Blocks are short, so that the 8-bit sums in a vector cannot overflow. */
#define BLOCK_BYTES 1024
/* count_block() reads this many bytes before its block. */
#define LOOK_BEHIND 3

/* Vectors are five times as fast as a byte loop. A comparison gives -1 in each matching byte. */
typedef signed char bytes16 __attribute__((vector_size(16)));

/* Returns 0 for a pipe, which cannot be read twice, and for a file that is refused for its size. */
static u64 size_of(const char *path)
{
	struct stat status;

	if (stat(path, &status) || !S_ISREG(status.st_mode) ||
	    status.st_size > AIECTR_DUMP_MAX_MIB << 20)
		return 0;
	return status.st_size;
}

static bytes16 load(const char *text)
{
	bytes16 bytes;

	memcpy(&bytes, text, sizeof(bytes));
	return bytes;
}

/* A counter's name begins with "_", and a timestamp's with "ts_" and a digit. */
static u32 count_block(const char *block)
{
	bytes16 counters = { 0 }, times = { 0 };
	u32 count = 0;

	for (const char *at = block; at < block + BLOCK_BYTES; at += sizeof(bytes16)) {
		bytes16 is_underscore = load(at - 1) == '_', before = load(at - 2),
			after = load(at);

		counters -= is_underscore & ((before <= ' ') | (before == '"'));
		times -= is_underscore & (load(at - 3) == 't') & (before == 's') & (after >= '0') &
			 (after <= '9');
	}
	for (size_t i = 0; i < sizeof(bytes16); i++)
		count += counters[i] + 2 * times[i];
	return count;
}

/* A file that cannot be read is left for its reader to name. */
static void count_file(const char *path, char *chunk, u64 *values)
{
	int fd = size_of(path) ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY) : -1;
	ssize_t got;

	if (fd < 0)
		return;
	while (*values <= AIECTR_MAX_VALUES && (got = read(fd, chunk, CHUNK_BYTES)) > 0) {
		memset(chunk + got, 0, CHUNK_BYTES - got);
		for (ssize_t i = 0; i < got; i += BLOCK_BYTES)
			*values += count_block(chunk + i);
		memcpy(chunk - LOOK_BEHIND, chunk + CHUNK_BYTES - LOOK_BEHIND, LOOK_BEHIND);
	}
	close(fd);
}

int aiectr_dumps_check_size(const char *const *paths)
{
	u64 bytes = 0, values = 0;
	char *buffer;

	for (size_t i = 0; paths[i]; i++)
		bytes += size_of(paths[i]);
	if (bytes / MIN_VALUE_BYTES <= AIECTR_MAX_VALUES)
		return 0;

	buffer = aiectr_calloc(LOOK_BEHIND + CHUNK_BYTES, 1);
	if (!buffer)
		return -1;
	while (*paths && values <= AIECTR_MAX_VALUES)
		count_file(*paths++, buffer + LOOK_BEHIND, &values);
	free(buffer);
	if (aiectr_capture_check_values(values))
		return aiectr_bad_input("%s: %s", paths[-1], aiectr_error_message());
	return 0;
}
