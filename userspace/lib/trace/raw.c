// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A trace buffer as the host saves it: hex words, in packets that each come from one trace unit. */

#include <ctype.h>
#include <stdlib.h>

#include "engine/chip.h"
#include "engine/events.h"
#include "trace/raw.h"

#define PACKET_WORDS 8
/* This field is 0 for a core. */
#define HEADER_UNIT	0x00003000U
#define HEADER_RESERVED 0x7000cfe0U
#define FILLER_WORD	0xa5a5a5a5U
#define START_WORD	0xf0000000U
/* No array that mlir-aie traces is wider. The first word of control code would be in column 48. */
#define MAX_FIRST_COLUMN 40
/* The cores in the first batch show where the design was placed. */
#define BATCH_PACKETS (1 << 15)

struct packet {
	u32 words[PACKET_WORDS];
	u32 count;
};

struct reader {
	struct aiectr_whole_file *file;
	const struct aiectr_trace_slots *slots;
	struct aiectr_event_trace *trace;
	/* The characters of the word that is being read, and the words of its packet. */
	char text[16];
	size_t length;
	struct packet packet;
	struct packet batch[BATCH_PACKETS];
	size_t batch_count;
	/* The partition's first column: a column in the trace minus that in the design. */
	u32 shift;
	bool has_unused_words;
	struct aiectr_frames *cores[AIECTR_MAX_COLUMNS][AIECTR_MAX_ROWS];
};

static u32 column_of(u32 header)
{
	return header >> 21 & 0x7f;
}

static u32 row_of(u32 header)
{
	return header >> 16 & 0x1f;
}

/* Returns what follows a word of up to eight digits, or NULL. */
static const char *scan_word(const char *text, u32 *word)
{
	int digits = 0;

	if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X'))
		text += 2;
	for (*word = 0; isxdigit((u8)*text) && digits < 8; text++, digits++)
		*word = *word << 4 | (*text <= '9' ? *text - '0' : (*text | 0x20) - 'a' + 10);
	return digits ? text : NULL;
}

bool aiectr_trace_is_raw(const char *text)
{
	u32 word;
	const char *rest = scan_word(text, &word);

	if (!rest || rest - text < 5 || !isspace((u8)*rest))
		return false;
	return word == START_WORD ||
	       (!(word & HEADER_RESERVED) && column_of(word) < MAX_FIRST_COLUMN);
}

static const u8 *slots_of(const struct reader *reader, u32 header)
{
	return aiectr_slots_of(reader->slots, column_of(header) - reader->shift, row_of(header));
}

/* A design counts columns from its partition's first. Takes the least shift that fits every core. */
static void find_shift(struct reader *reader)
{
	for (reader->shift = 0; reader->shift < AIECTR_MAX_COLUMNS; reader->shift++) {
		size_t i = 0;

		while (i < reader->batch_count && slots_of(reader, reader->batch[i].words[0]))
			i++;
		if (i == reader->batch_count)
			return;
	}
	reader->shift = 0;
}

static int add_core(struct reader *reader, u32 header, struct aiectr_frames **frames)
{
	u32 column = column_of(header), row = row_of(header);
	const u8 *slots = slots_of(reader, header);
	struct aiectr_event_trace *trace = reader->trace;
	struct aiectr_trace_core *core;

	if (!slots)
		return aiectr_bad_input(
			"the design does not trace the core in row %u of column %u. Give the design that was run with --design, or --trace-events",
			row, column);
	*frames = aiectr_calloc(1, sizeof(**frames));
	core = *frames ? aiectr_append(trace->cores, trace->core_count) : NULL;
	if (!core)
		return -1;
	(*frames)->core = core - trace->cores;
	for (int slot = 0; slot < AIECTR_TRACE_SLOTS; slot++) {
		const char *name = aiectr_event_name(reader->slots->vendor_generation,
						     AIECTR_MODULE_CORE, slots[slot]);
		/* An event that is in two slots is taken from the first. */
		bool is_used = name && slots[slot] && !memchr(slots, slots[slot], slot);

		(*frames)->events[slot] = is_used ? aiectr_trace_add_event(core, name) : -1;
		if (is_used && (*frames)->events[slot] < 0)
			return -1;
	}
	core->name = aiectr_strdup(aiectr_word_of("core_trace for tile%u,%u", row, column).text);
	return core->name ? 0 : -1;
}

static int decode_packet(struct reader *reader, const struct packet *packet)
{
	u32 header = packet->words[0];
	struct aiectr_frames **frames = &reader->cores[column_of(header)][row_of(header)];

	if (!*frames && add_core(reader, header, frames))
		return -1;
	for (u32 i = 1; i < packet->count; i++) {
		if (packet->words[i] != FILLER_WORD &&
		    aiectr_frames_take(*frames, packet->words[i], reader->trace))
			return -1;
	}
	return 0;
}

static int decode_batch(struct reader *reader)
{
	if (!reader->trace->core_count)
		find_shift(reader);
	for (size_t i = 0; i < reader->batch_count; i++) {
		if (decode_packet(reader, &reader->batch[i]))
			return aiectr_trace_blame(reader->file->path);
	}
	reader->batch_count = 0;
	return 0;
}

static int end_packet(struct reader *reader)
{
	u32 header = reader->packet.words[0];

	if (header != FILLER_WORD && row_of(header) && !(header & HEADER_UNIT))
		reader->batch[reader->batch_count++] = reader->packet;
	reader->packet.count = 0;
	return reader->batch_count == BATCH_PACKETS ? decode_batch(reader) : 0;
}

static int end_word(struct reader *reader)
{
	struct packet *packet = &reader->packet;
	u32 word = 0;

	reader->text[reader->length] = '\0';
	if (scan_word(reader->text, &word) != reader->text + reader->length)
		return aiectr_line_fail(reader->file,
					"found '%s'; expected a trace's word of eight hex digits",
					reader->text);
	reader->length = 0;
	if (!packet->count && (!word || word == FILLER_WORD)) {
		reader->has_unused_words = true;
		return 0;
	}
	if (!packet->count && word & HEADER_RESERVED)
		return aiectr_line_fail(reader->file,
					"found %08x; expected a packet's header, as every eighth word is. %s",
					word,
					word == START_WORD ? "Trace with packet flows" :
							     "Is a word missing?");
	packet->words[packet->count++] = word;
	return packet->count == PACKET_WORDS ? end_packet(reader) : 0;
}

/* A cut word would be read with leading zeros, which are frames of their own. */
static bool has_whole_word(const struct reader *reader)
{
	return reader->length >= 8 + (strncasecmp(reader->text, "0x", 2) ? 0 : strlen("0x"));
}

static int read_words(struct reader *reader)
{
	struct aiectr_whole_file *file = reader->file;

	for (file->line = 1; file->size;) {
		for (const char *at = file->bytes; at < file->bytes + file->size; at++) {
			if ((u8)*at > ' ' || !isspace((u8)*at)) {
				reader->text[reader->length++] = *at;
				if (reader->length < sizeof(reader->text) - 1)
					continue;
			}
			if (reader->length && end_word(reader))
				return -1;
			file->line += *at == '\n';
		}
		if (aiectr_whole_file_next_part(file, AIECTR_TRACE_MAX_MIB))
			return -1;
	}
	/* A file that was cut may end within a word, and within a packet. */
	if ((has_whole_word(reader) && end_word(reader)) ||
	    (reader->packet.count && end_packet(reader)))
		return -1;
	return decode_batch(reader);
}

static int finish_core(struct reader *reader, const struct aiectr_frames *frames)
{
	struct aiectr_trace_core *core = &reader->trace->cores[frames->core];

	core->is_cut |= !reader->has_unused_words;
	if (core->has_pcs)
		core->mark_count = 0;
	return aiectr_trace_finish(core);
}

int aiectr_trace_read_raw(struct aiectr_whole_file *file, const struct aiectr_trace_slots *slots,
			  struct aiectr_event_trace *trace)
{
	struct reader *reader = aiectr_calloc(1, sizeof(*reader));
	int err;

	if (!reader)
		return -1;
	reader->file = file;
	reader->slots = slots;
	reader->trace = trace;
	err = read_words(reader);
	trace->is_full = !reader->has_unused_words;
	for (u32 tile = 0; tile < AIECTR_MAX_COLUMNS * AIECTR_MAX_ROWS; tile++) {
		struct aiectr_frames *frames =
			reader->cores[tile / AIECTR_MAX_ROWS][tile % AIECTR_MAX_ROWS];

		if (frames && !err)
			err = finish_core(reader, frames);
		free(frames);
	}
	free(reader);
	if (!err && !trace->core_count)
		return aiectr_bad_input(
			"%s: the trace buffer has no packet of a core. Was the design built with tracing on?",
			file->path);
	return err ? -1 : aiectr_trace_check(trace, file->path);
}
