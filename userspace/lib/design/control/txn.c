// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Transaction streams: the control code of Ryzen AI. */

#include "base/bytes.h"
#include "design/control/txn.h"

enum header_field {
	HEADER_MAJOR = 0,
	HEADER_MINOR = 1,
	HEADER_GENERATION = 2,
	HEADER_OPERATIONS = 8,
	HEADER_SIZE = 12,
	HEADER_BYTES = 16,
};

enum opcode {
	WRITE = 0,
	BLOCK_WRITE = 1,
	MASK_WRITE = 3,
	MASK_POLL = 4,
	MASK_POLL_BUSY = 7,
	FIRST_CUSTOM = 0x80,
	WAIT_FOR_TOKEN = 0x80,
	DDR_PATCH = 0x81,
	RECORD_TIMER = 0x83,
};

/* The bytes of WAIT_FOR_TOKEN. A direction of 0 is S2MM. */
enum wait_field {
	WAIT_DIRECTION = 8,
	WAIT_ROW = 9,
	WAIT_COLUMN = 10,
	WAIT_COLUMN_COUNT = 14,
	WAIT_CHANNEL = 15,
	WAIT_BYTES = 16,
};

/*
 * Where an operation has its fields, in bytes from the opcode. Without @length_at, the length is
 * @min_length. An unknown opcode has a @min_length of 0.
 */
struct layout {
	u8 min_length;
	u8 length_at;
	u8 address;
	u8 value;
	u8 mask;
	u8 argument;
};

struct version {
	struct layout write, block_write, masked, patch;
	u32 argument_mask;
};

static const struct version version_0_1 = {
	.write = { .min_length = 24, .length_at = 20, .address = 8, .value = 16 },
	.block_write = { .min_length = 16, .length_at = 12, .address = 8, .value = 16 },
	.masked = { .min_length = 28, .length_at = 24, .address = 8, .value = 16, .mask = 20 },
	.patch = { .min_length = 48, .length_at = 4, .address = 24, .value = 40, .argument = 32 },
	.argument_mask = U32_MAX,
};

static const struct version version_1_0 = {
	.write = { .min_length = 12, .address = 4, .value = 8 },
	.block_write = { .min_length = 12, .length_at = 8, .address = 4, .value = 12 },
	.masked = { .min_length = 16, .address = 4, .value = 8, .mask = 12 },
	.patch = { .min_length = 24, .length_at = 4, .address = 8, .value = 16, .argument = 12 },
	.argument_mask = 0xff,
};

struct player {
	const struct aiectr_txn *txn;
	const struct version *version;
	struct aiectr_shims *shims;
};

static const struct aiectr_place *set_place(const struct player *player, size_t offset)
{
	const struct aiectr_txn *txn = player->txn;
	struct aiectr_place *place = &player->shims->traffic.place;

	if (txn->from_text)
		*place = (struct aiectr_place){ txn->path, "word", offset / AIECTR_WORD_BYTES + 1 };
	else
		*place = (struct aiectr_place){ txn->path, "offset", txn->file_offset + offset };
	return place;
}

static struct layout layout_of(const struct version *version, u8 opcode)
{
	/* The lengths in bytes of the operations that touch no register, by opcode. */
	static const u8 fixed_lengths[] = {
		[5] = 4, [6] = 4, [8] = 16, [9] = 8, [10] = 16, [11] = 8, [12] = 12, [13] = 4,
	};

	switch (opcode) {
	case WRITE:
		return version->write;
	case BLOCK_WRITE:
		return version->block_write;
	case MASK_WRITE:
	case MASK_POLL:
	case MASK_POLL_BUSY:
		return version->masked;
	case DDR_PATCH:
		return version->patch;
	case RECORD_TIMER:
		return (struct layout){ .min_length = 12, .length_at = 4, .value = 8 };
	}
	if (opcode >= FIRST_CUSTOM)
		return (struct layout){ .min_length = 8, .length_at = 4 };
	if (opcode < ARRAY_SIZE(fixed_lengths))
		return (struct layout){ .min_length = fixed_lengths[opcode] };
	return (struct layout){ 0 };
}

/* Trace_Control0 of a core or a shim, of a memory module, and of a memory tile. */
static void note_trace_control(struct aiectr_shims *shims, u64 address, u32 value)
{
	u32 offset = address & (BIT(shims->geometry.row_shift) - 1);

	if (value && (offset == 0x340d0 || offset == 0x140d0 || offset == 0x940d0))
		shims->trace.enabled = shims->trace.just_enabled = true;
}

static int wait_for_token(struct aiectr_shims *shims, const u8 *operation, size_t length)
{
	if (length < WAIT_BYTES || operation[WAIT_DIRECTION] || !operation[WAIT_COLUMN_COUNT] ||
	    operation[WAIT_ROW] != shims->geometry.shim_row)
		return 0;
	return aiectr_shims_wait(shims, operation[WAIT_COLUMN], operation[WAIT_CHANNEL]);
}

static int execute(const struct player *player, const u8 *operation, struct layout layout,
		   size_t length)
{
	struct aiectr_shims *shims = player->shims;
	u64 address = aiectr_le32(operation + layout.address);
	const u8 *value = operation + layout.value;

	switch (*operation) {
	case WRITE:
		note_trace_control(shims, address, aiectr_le32(value));
		return aiectr_shims_write(shims, address, aiectr_le32(value), U32_MAX);
	case MASK_WRITE:
		return aiectr_shims_write(shims, address, aiectr_le32(value),
					  aiectr_le32(operation + layout.mask));
	case BLOCK_WRITE:
		for (; value < operation + length; value += AIECTR_WORD_BYTES) {
			if (aiectr_shims_write(shims, address, aiectr_le32(value), U32_MAX))
				return -1;
			address += AIECTR_WORD_BYTES;
		}
		return 0;
	case MASK_POLL:
	case MASK_POLL_BUSY:
		return aiectr_shims_poll(shims, address);
	case WAIT_FOR_TOKEN:
		return wait_for_token(shims, operation, length);
	case DDR_PATCH:
		return aiectr_shims_patch(shims, address,
					  aiectr_le32(operation + layout.argument) &
						  player->version->argument_mask,
					  aiectr_le64(value));
	case RECORD_TIMER:
		return aiectr_shims_mark(shims, aiectr_le32(value));
	default:
		return 0;
	}
}

static int play_operation(const struct player *player, size_t offset, size_t left, size_t *length)
{
	const struct aiectr_place *place = set_place(player, offset);
	const u8 *operation = player->txn->bytes + offset;
	struct layout layout = layout_of(player->version, *operation);

	if (!layout.min_length)
		return aiectr_place_fail(place,
					 "found opcode %#x; expected 0, 1, 3 to 13, or 0x80 and up",
					 *operation);
	*length = layout.min_length;
	if (layout.length_at && layout.min_length <= left)
		*length = aiectr_le32(operation + layout.length_at);
	if (*length > left)
		return aiectr_place_fail(place,
					 "an operation of %zu bytes; expected it within the %zu that are left",
					 *length, left);
	if (*length < layout.min_length || *length % AIECTR_WORD_BYTES)
		return aiectr_place_fail(place,
					 "opcode %#x has a length of %zu; expected a multiple of 4, from %u",
					 *operation, *length, layout.min_length);
	return execute(player, operation, layout, *length);
}

static int read_header(struct player *player, size_t *size)
{
	const struct aiectr_txn *txn = player->txn;
	const struct aiectr_known_board *board;
	const u8 *header = txn->bytes;

	if (txn->size < HEADER_BYTES)
		return aiectr_place_fail(
			set_place(player, txn->size),
			"it ends here; expected the %d bytes of a transaction stream's header",
			HEADER_BYTES);
	if (header[HEADER_MAJOR] == 0 && header[HEADER_MINOR] == 1)
		player->version = &version_0_1;
	else if (header[HEADER_MAJOR] == 1 && header[HEADER_MINOR] == 0)
		player->version = &version_1_0;
	else
		return aiectr_place_fail(
			set_place(player, 0),
			"found the bytes %02x %02x; expected a transaction stream of version 0.1 or 1.0",
			header[HEADER_MAJOR], header[HEADER_MINOR]);

	board = aiectr_known_board(header[HEADER_GENERATION]);
	set_place(player, HEADER_GENERATION);
	if (!board)
		return aiectr_place_fail(&player->shims->traffic.place, "%s",
					 aiectr_error_message());
	if (aiectr_shims_begin(player->shims, board))
		return -1;

	*size = aiectr_le32(header + HEADER_SIZE);
	if (*size < HEADER_BYTES || *size > txn->size)
		return aiectr_place_fail(
			set_place(player, HEADER_SIZE),
			"the header gives a size of %zu bytes; expected the %zu that are there%s",
			*size, txn->size, *size > txn->size ? ". Is it truncated?" : "");
	for (size_t i = *size; i < txn->size; i++) {
		if (header[i])
			return aiectr_place_fail(
				set_place(player, i),
				"more follows the %zu bytes that the header gives; expected the end",
				*size);
	}
	return 0;
}

int aiectr_txn_play(const struct aiectr_txn *txn, struct aiectr_shims *shims)
{
	struct player player = { .txn = txn, .shims = shims };
	size_t size, length, count = 0;
	u32 declared;

	if (read_header(&player, &size))
		return -1;
	for (size_t offset = HEADER_BYTES; offset < size; offset += length, count++) {
		if (play_operation(&player, offset, size - offset, &length))
			return -1;
	}
	declared = aiectr_le32(txn->bytes + HEADER_OPERATIONS);
	if (count != declared)
		return aiectr_place_fail(set_place(&player, HEADER_OPERATIONS),
					 "the header counts %u operations; expected the %zu that are there",
					 declared, count);
	return 0;
}

static bool scan_word(const char *text, u32 *word)
{
	if (!strncasecmp(text, "0x", 2))
		text += 2;
	return aiectr_scan_hex_word(text, word) && strchr(" \t\r\n#", text[AIECTR_WORD_DIGITS]);
}

bool aiectr_txn_is_text(const char *text)
{
	u32 word;

	while (*(text += strspn(text, " \t\r\n")) == '#')
		text += strcspn(text, "\r\n");
	return scan_word(text, &word);
}

int aiectr_txn_play_text(struct aiectr_whole_file *file, struct aiectr_shims *shims)
{
	struct aiectr_txn txn = { .path = file->path,
				  .bytes = (u8 *)file->bytes,
				  .from_text = true };
	char *line;

	if (aiectr_whole_file_as_text(file, "hex words"))
		return -1;

	while ((line = aiectr_whole_file_line(file))) {
		const char *rest = line + strcspn(line, " \t#");
		u32 word;

		if (!*line || *line == '#')
			continue;
		if (!scan_word(line, &word) || !strchr("#", rest[strspn(rest, " \t")]))
			return aiectr_line_fail(file,
						"found '%.40s'; expected one word of %d hex digits",
						line, AIECTR_WORD_DIGITS);
		/* A word is shorter than its line, so writing never overtakes reading. */
		aiectr_put_le32((u8 *)file->bytes + txn.size, word);
		txn.size += sizeof(word);
	}
	return aiectr_txn_play(&txn, shims);
}
