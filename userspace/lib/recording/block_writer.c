// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Gathers records into blocks. A thread writes those, since an SD card can stall for a second. */

#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/thread.h"
#include "recording/block_writer.h"
#include "recording/format.h"

#define USUAL_PAYLOAD (256U << 10)
#define QUEUE_LENGTH  64
/* The file is synced this often, so a power cut loses at most this much of the run. */
#define SYNC_NS NSEC_PER_SEC

struct block {
	/* The head, then the payload. */
	u8 *bytes;
	size_t size;
	size_t capacity;
};

/**
 * struct aiectr_block_writer - a queue of blocks
 * @target: the file; only the thread uses it
 * @blocks: a ring; block n is at n % QUEUE_LENGTH
 * @broken: nothing more is to be added; only the caller uses this
 * @crc: the checksum of the payloads so far; only the thread uses this
 * @synced_ns: when the file was last synced; only the thread uses this
 * @thread: writes the blocks
 * @lock: guards the members below
 * @changed: is signalled whenever one of the members below changes
 * @filled: the number of the block that the caller is filling
 * @written: the number of the next block to be written
 * @keep: the thread is to call aiectr_target_keep()
 * @closing: no more blocks will come
 * @error: the first errno
 */
struct aiectr_block_writer {
	struct aiectr_record_target *target;
	struct block blocks[QUEUE_LENGTH];
	bool broken;
	u32 crc;
	u64 synced_ns;
	pthread_t thread;
	pthread_mutex_t lock;
	pthread_cond_t changed;
	u64 filled;
	u64 written;
	bool keep;
	bool closing;
	int error;
};

static int write_all(int fd, const u8 *bytes, size_t size)
{
	while (size) {
		ssize_t done = write(fd, bytes, size);

		if (done <= 0)
			return done ? errno : ENOSPC;
		bytes += done;
		size -= done;
	}
	return 0;
}

static int write_preamble(int fd)
{
	u8 preamble[AIECTR_PREAMBLE_SIZE] = AIECTR_RECORDING_MAGIC;

	aiectr_put_le32(preamble + AIECTR_MAGIC_SIZE, AIECTR_RECORDING_VERSION);
	return write_all(fd, preamble, sizeof(preamble));
}

/* A block of @size zero marks the end of a finished recording. */
static int write_block(struct aiectr_block_writer *writer, u8 *head, size_t size)
{
	int code;

	writer->crc = (u32)crc32(writer->crc, head + AIECTR_BLOCK_HEAD_SIZE, size);
	aiectr_put_le32(aiectr_put_le32(head, size), writer->crc);
	aiectr_put_le32(head + 2 * sizeof(u32), aiectr_block_head_crc(head));
	code = write_all(writer->target->fd, head, AIECTR_BLOCK_HEAD_SIZE + size);
	if (code || (size && aiectr_clock_ns() < writer->synced_ns + SYNC_NS))
		return code;

	/* EINVAL means a pipe or a device, which cannot be synced. */
	code = fdatasync(writer->target->fd) && errno != EINVAL ? errno : 0;
	writer->synced_ns = aiectr_clock_ns();
	return code;
}

/* The caller holds the lock. After an error, blocks are only taken off the queue. */
static void write_next(struct aiectr_block_writer *writer)
{
	struct block *block = &writer->blocks[writer->written % QUEUE_LENGTH];
	bool keep = writer->keep && writer->written, first = !writer->written;
	int code = writer->error;

	pthread_mutex_unlock(&writer->lock);
	if (!code && first)
		code = write_preamble(writer->target->fd);
	if (!code)
		code = keep ? aiectr_target_keep(writer->target) :
			      write_block(writer, block->bytes, block->size);
	pthread_mutex_lock(&writer->lock);

	if (!writer->error)
		writer->error = code;
	if (keep)
		writer->keep = false;
	else
		writer->written++;
	pthread_cond_broadcast(&writer->changed);
}

static void *writer_thread(void *data)
{
	struct aiectr_block_writer *writer = data;
	u8 last[AIECTR_BLOCK_HEAD_SIZE];

	pthread_mutex_lock(&writer->lock);
	for (;;) {
		if (writer->written < writer->filled || (writer->keep && writer->written))
			write_next(writer);
		else if (!writer->closing)
			pthread_cond_wait(&writer->changed, &writer->lock);
		else
			break;
	}
	if (!writer->error && writer->written)
		writer->error = write_block(writer, last, 0);
	pthread_mutex_unlock(&writer->lock);
	return NULL;
}

struct aiectr_block_writer *aiectr_block_writer_open(struct aiectr_record_target *target)
{
	struct aiectr_block_writer *writer = aiectr_calloc(1, sizeof(*writer));

	if (!writer)
		return NULL;
	writer->target = target;
	writer->synced_ns = aiectr_clock_ns();
	pthread_mutex_init(&writer->lock, NULL);
	pthread_cond_init(&writer->changed, NULL);
	if (!aiectr_thread_start(&writer->thread, writer_thread, writer))
		return writer;
	free(writer);
	return NULL;
}

static struct block *current_block(struct aiectr_block_writer *writer)
{
	return &writer->blocks[writer->filled % QUEUE_LENGTH];
}

void aiectr_block_writer_flush(struct aiectr_block_writer *writer)
{
	if (!current_block(writer)->size)
		return;
	pthread_mutex_lock(&writer->lock);
	writer->filled++;
	pthread_cond_broadcast(&writer->changed);
	while (writer->filled - writer->written == QUEUE_LENGTH)
		pthread_cond_wait(&writer->changed, &writer->lock);
	writer->broken = writer->error;
	pthread_mutex_unlock(&writer->lock);
	current_block(writer)->size = 0;
}

int aiectr_block_writer_drain(struct aiectr_block_writer *writer)
{
	int code;

	aiectr_block_writer_flush(writer);
	pthread_mutex_lock(&writer->lock);
	while (writer->written < writer->filled)
		pthread_cond_wait(&writer->changed, &writer->lock);
	code = writer->error;
	pthread_mutex_unlock(&writer->lock);
	return code;
}

void aiectr_block_writer_fail(struct aiectr_block_writer *writer, int code)
{
	if (aiectr_block_writer_drain(writer))
		return;
	pthread_mutex_lock(&writer->lock);
	writer->error = code;
	pthread_mutex_unlock(&writer->lock);
	writer->broken = true;
}

static int grow_block(struct block *block, size_t size)
{
	size_t capacity = size > USUAL_PAYLOAD ? size : USUAL_PAYLOAD;
	u8 *bytes = realloc(block->bytes, AIECTR_BLOCK_HEAD_SIZE + capacity);

	if (!bytes)
		return ENOMEM;
	block->bytes = bytes;
	block->capacity = capacity;
	return 0;
}

u8 *aiectr_block_writer_add(struct aiectr_block_writer *writer, u8 kind, size_t size)
{
	size_t whole = AIECTR_RECORD_HEAD_SIZE + size;
	int code = size > AIECTR_MAX_BODY ? E2BIG : 0;
	struct block *block;
	u8 *head;

	if (current_block(writer)->size + whole > current_block(writer)->capacity)
		aiectr_block_writer_flush(writer);
	block = current_block(writer);
	if (!code && whole > block->capacity)
		code = grow_block(block, whole);
	if (code)
		aiectr_block_writer_fail(writer, code);
	if (code || writer->broken)
		return NULL;

	head = block->bytes + AIECTR_BLOCK_HEAD_SIZE + block->size;
	block->size += whole;
	return aiectr_put_le32(head, kind | size << 8);
}

static void set_flag(struct aiectr_block_writer *writer, bool *flag)
{
	pthread_mutex_lock(&writer->lock);
	*flag = true;
	pthread_cond_broadcast(&writer->changed);
	pthread_mutex_unlock(&writer->lock);
}

void aiectr_block_writer_keep(struct aiectr_block_writer *writer)
{
	set_flag(writer, &writer->keep);
}

int aiectr_block_writer_close(struct aiectr_block_writer *writer)
{
	int code;

	aiectr_block_writer_flush(writer);
	set_flag(writer, &writer->closing);
	pthread_join(writer->thread, NULL);
	code = writer->error;

	for (size_t i = 0; i < QUEUE_LENGTH; i++)
		free(writer->blocks[i].bytes);
	pthread_cond_destroy(&writer->changed);
	pthread_mutex_destroy(&writer->lock);
	free(writer);
	return code;
}
