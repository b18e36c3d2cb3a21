// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * No record is handed out before its whole block has passed the check.
 *
 * A power cut can leave anything after the last good block. So a bad block means damage only in a
 * file that ends as a finished recording does; any other was cut short there.
 */

#include <stdlib.h>
#include <sys/stat.h>

#include "base/whole_file.h"
#include "recording/block_reader.h"

/* Returns whether all @size bytes were there. */
static bool read_bytes(struct aiectr_block_reader *reader, u8 *bytes, size_t size)
{
	size_t got = fread(bytes, 1, size, reader->file);
	size_t fresh = got < sizeof(reader->tail) ? got : sizeof(reader->tail);

	memmove(reader->tail, reader->tail + fresh, sizeof(reader->tail) - fresh);
	memcpy(reader->tail + sizeof(reader->tail) - fresh, bytes + got - fresh, fresh);
	reader->consumed += got;
	return got == size;
}

static int unreadable(const struct aiectr_block_reader *reader)
{
	return aiectr_bad_input("%s: %s", reader->path, strerror(errno));
}

int aiectr_block_reader_open(struct aiectr_block_reader *reader, const char *path)
{
	u8 preamble[AIECTR_PREAMBLE_SIZE] = { 0 };
	struct stat status;
	bool whole;
	u32 version;

	aiectr_file_note_read(path);
	*reader = (struct aiectr_block_reader){ .path = path, .file = fopen(path, "rbe") };
	if (!reader->file || fstat(fileno(reader->file), &status))
		return unreadable(reader);
	reader->file_size = S_ISREG(status.st_mode) ? status.st_size : 0;

	whole = read_bytes(reader, preamble, sizeof(preamble));
	if (ferror(reader->file))
		return unreadable(reader);
	if (!reader->consumed ||
	    memcmp(preamble, AIECTR_RECORDING_MAGIC,
		   reader->consumed < AIECTR_MAGIC_SIZE ? reader->consumed : AIECTR_MAGIC_SIZE) != 0)
		return aiectr_bad_input(
			"%s: found %s; expected a recording, as 'aiectr run --record FILE' writes it",
			path, reader->consumed ? "another kind of file" : "nothing");

	version = aiectr_le32(preamble + AIECTR_MAGIC_SIZE);
	if (whole && (!version || version > AIECTR_RECORDING_VERSION))
		return aiectr_bad_input(
			"%s: it has format version %u, and this aiectr reads up to %d; it is from a later release, or damaged",
			path, version, AIECTR_RECORDING_VERSION);
	return 0;
}

void aiectr_block_reader_close(struct aiectr_block_reader *reader)
{
	if (reader->file)
		fclose(reader->file);
	free(reader->payload);
}

static bool is_valid_head(const u8 *head)
{
	return aiectr_le32(head + 2 * sizeof(u32)) == aiectr_block_head_crc(head) &&
	       aiectr_le32(head) <= AIECTR_MAX_PAYLOAD;
}

static int end_at_bad_block(struct aiectr_block_reader *reader)
{
	u8 rest[16384];

	while (read_bytes(reader, rest, sizeof(rest)))
		;
	if (ferror(reader->file))
		return unreadable(reader);
	if (is_valid_head(reader->tail) && !aiectr_le32(reader->tail))
		return aiectr_bad_input(
			"%s: it is damaged: the block at byte %llu fails its check. 'head -c %llu' keeps what comes before it",
			reader->path, reader->offset, reader->offset);
	reader->unfinished = true;
	return 0;
}

static int end_at_last_block(struct aiectr_block_reader *reader)
{
	if (getc(reader->file) == EOF)
		return 0;
	return aiectr_bad_input("%s: it is damaged: it ends at byte %llu, but more follows",
				reader->path, reader->consumed);
}

static int read_block(struct aiectr_block_reader *reader)
{
	u8 head[AIECTR_BLOCK_HEAD_SIZE];

	reader->offset = reader->consumed;
	if (!read_bytes(reader, head, sizeof(head)) || !is_valid_head(head))
		return end_at_bad_block(reader);
	reader->size = aiectr_le32(head);
	reader->next = 0;
	if (reader->size >= reader->room) {
		free(reader->payload);
		reader->room = reader->size + 1;
		reader->payload = aiectr_calloc(1, reader->room);
		if (!reader->payload)
			return -1;
	}

	if (!read_bytes(reader, reader->payload, reader->size))
		return end_at_bad_block(reader);
	reader->crc = (u32)crc32(reader->crc, reader->payload, reader->size);
	if (reader->crc != aiectr_le32(head + sizeof(u32)))
		return end_at_bad_block(reader);
	return reader->size ? 1 : end_at_last_block(reader);
}

int aiectr_block_reader_blame(const struct aiectr_block_reader *reader)
{
	if (!aiectr_error_is_input())
		return -1;
	return aiectr_bad_input("%s: it is damaged, in the block at byte %llu: %s", reader->path,
				reader->offset, aiectr_error_message());
}

int aiectr_block_reader_next(struct aiectr_block_reader *reader, struct aiectr_record *record)
{
	int more = reader->next < reader->size ? 1 : read_block(reader);
	size_t left = reader->size - reader->next;
	const u8 *head;

	if (more <= 0)
		return more;
	head = reader->payload + reader->next;
	if (left < AIECTR_RECORD_HEAD_SIZE ||
	    aiectr_le32(head) >> 8 > left - AIECTR_RECORD_HEAD_SIZE) {
		aiectr_bad_input("a record reaches past its block");
		return aiectr_block_reader_blame(reader);
	}
	record->kind = *head;
	record->size = aiectr_le32(head) >> 8;
	record->body = head + AIECTR_RECORD_HEAD_SIZE;
	reader->next += AIECTR_RECORD_HEAD_SIZE + record->size;
	return 1;
}
