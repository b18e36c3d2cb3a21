// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Traffic follows from queue writes, not from descriptor writes: descriptors are reused, and some
 * are never started. Runs are only counted until their descriptor changes, so that starting a long
 * chain again costs next to nothing.
 */

#include "design/control/shim.h"
#include "engine/chip.h"

#define QUEUE_STRIDE	    8
#define QUEUES		    4
#define QUEUE_FIRST_BD	    0x0000000fU
#define QUEUE_REPEAT_LESS_1 0x00ff0000U

struct target {
	enum {
		ELSEWHERE,
		DESCRIPTOR,
		QUEUE
	} kind;
	u32 column;
	u32 index;
	u32 word;
};

int aiectr_shims_begin(struct aiectr_shims *shims, const struct aiectr_known_board *board)
{
	struct aiectr_geometry *geometry = &shims->geometry;

	if (!geometry->board)
		*geometry = (struct aiectr_geometry){ board, AIECTR_COLUMN_SHIFT, AIECTR_ROW_SHIFT,
						      .columns = AIECTR_SHIM_COLUMNS };
	if (strcmp(geometry->board->generation, board->generation) != 0)
		return aiectr_place_fail(&shims->traffic.place,
					 "the code is for %s; expected %s, as %s says",
					 board->generation, geometry->board->generation,
					 shims->geometry_path);
	shims->traffic.estimate->board = geometry->board;
	return 0;
}

static struct target decode(const struct aiectr_geometry *geometry, u64 address)
{
	const struct aiectr_shim_layout *layout = geometry->board->shim;
	u64 column = address >> geometry->column_shift;
	u32 row = (address & (BIT(geometry->column_shift) - 1)) >> geometry->row_shift;
	u32 offset = address & (BIT(geometry->row_shift) - 1);
	u32 in_descriptors = offset - layout->descriptors, in_queues = offset - layout->queues;

	if (row != geometry->shim_row || column >= AIECTR_SHIM_COLUMNS || offset % AIECTR_WORD_BYTES)
		return (struct target){ .kind = ELSEWHERE };
	if (in_descriptors < AIECTR_SHIM_DESCRIPTORS * layout->descriptor_stride) {
		u32 word = in_descriptors % layout->descriptor_stride / AIECTR_WORD_BYTES;

		return (struct target){ word < AIECTR_BD_WORDS ? DESCRIPTOR : ELSEWHERE, column,
					in_descriptors / layout->descriptor_stride, word };
	}
	if (in_queues < QUEUES * QUEUE_STRIDE && in_queues % QUEUE_STRIDE == 0)
		return (struct target){ .kind = QUEUE,
					.column = column,
					.index = in_queues / QUEUE_STRIDE };
	return (struct target){ .kind = ELSEWHERE };
}

bool aiectr_shims_has_register(const struct aiectr_shims *shims, u64 address)
{
	return decode(&shims->geometry, address).kind != ELSEWHERE;
}

static int flush_descriptor(struct aiectr_shims *shims, u32 column, u32 index)
{
	struct aiectr_shim_descriptor *bd = &shims->descriptors[column][index];
	struct aiectr_descriptor_runs runs;
	u64 high = FIELD_GET(AIECTR_BD_ADDRESS_HIGH_BITS, bd->words[AIECTR_BD_ADDRESS_HIGH]);

	if (!bd->started)
		return 0;
	runs = (struct aiectr_descriptor_runs){
		.words = bd->words,
		.argument = bd->argument,
		.byte_offset = bd->patched ? bd->patch_offset :
					     high << 32 | bd->words[AIECTR_BD_ADDRESS_LOW],
		.column = column,
	};
	if (!(bd->written & BIT(AIECTR_BD_ADDRESS_LOW)))
		runs.argument = AIECTR_ABSOLUTE;
	memcpy(runs.runs, bd->runs, sizeof(runs.runs));
	memset(bd->runs, 0, sizeof(bd->runs));
	bd->started = false;
	shims->started_count--;
	return aiectr_traffic_add(&shims->traffic, &runs);
}

int aiectr_shims_flush(struct aiectr_shims *shims)
{
	for (u32 i = 0; shims->started_count; i++) {
		if (flush_descriptor(shims, i / AIECTR_SHIM_DESCRIPTORS,
				     i % AIECTR_SHIM_DESCRIPTORS))
			return -1;
	}
	return 0;
}

/* Why the code alone does not say what @bd does, or NULL. */
static const char *doubt_about(const struct aiectr_shim_descriptor *bd)
{
	const u8 needed = BIT(AIECTR_BD_LENGTH) | BIT(AIECTR_BD_CONTROL);
	u32 iteration = bd->words[AIECTR_BD_ITERATION];

	if ((bd->written & needed) != needed)
		return "is set up outside this code";
	if (!(bd->words[AIECTR_BD_CONTROL] & AIECTR_BD_VALID))
		return "is not marked valid";
	if (FIELD_GET(AIECTR_BD_ITERATION_CURRENT, iteration) >
	    FIELD_GET(AIECTR_BD_ITERATION_WRAP, iteration))
		return "is past its last iteration";
	return NULL;
}

static int start_chain(struct aiectr_shims *shims, struct target queue, u32 value)
{
	/* The S2MM queues come first. */
	int direction = queue.index < AIECTR_SHIM_CHANNELS ? AIECTR_WRITE_DDR : AIECTR_READ_DDR;
	u32 index = FIELD_GET(QUEUE_FIRST_BD, value), seen = 0, control;

	if (queue.column >= shims->geometry.columns)
		return aiectr_place_fail(
			&shims->traffic.place,
			"starts a transfer in column %u; expected a column below %u, as %s says",
			queue.column, shims->geometry.columns, shims->geometry_path);
	do {
		struct aiectr_shim_descriptor *bd = &shims->descriptors[queue.column][index];
		const char *doubt = seen & BIT(index) ?
					    "is in a chain that loops, which has no static total" :
					    doubt_about(bd);

		if (doubt)
			return aiectr_traffic_give_up(&shims->traffic,
						      "descriptor %u of column %u %s", index,
						      queue.column, doubt);
		seen |= BIT(index);
		bd->runs[direction][queue.index % AIECTR_SHIM_CHANNELS] +=
			FIELD_GET(QUEUE_REPEAT_LESS_1, value) + 1;
		shims->started_count += !bd->started;
		bd->started = true;

		control = bd->words[AIECTR_BD_CONTROL];
		index = FIELD_GET(AIECTR_BD_NEXT, control);
	} while (control & AIECTR_BD_USE_NEXT);
	return 0;
}

int aiectr_shims_write(struct aiectr_shims *shims, u64 address, u32 value, u32 mask)
{
	struct target target = decode(&shims->geometry, address);
	struct aiectr_shim_descriptor *bd = &shims->descriptors[target.column][target.index];

	aiectr_slots_write(&shims->traffic.estimate->trace_slots, shims->geometry.board->generation,
			   address, value, mask);
	if (target.kind == ELSEWHERE)
		return 0;
	if (target.kind == QUEUE)
		return start_chain(shims, target, value & mask);

	if (bd->started && flush_descriptor(shims, target.column, target.index))
		return -1;
	bd->words[target.word] = (bd->words[target.word] & ~mask) | (value & mask);
	/* A masked write leaves the other bits as unknown as they were. */
	if (mask == U32_MAX)
		bd->written |= BIT(target.word);
	if (target.word == AIECTR_BD_ADDRESS_LOW) {
		bd->patched = false;
		bd->argument = AIECTR_ABSOLUTE;
	}
	return 0;
}

static int tie(struct aiectr_shims *shims, u64 address, u32 argument, bool patched, u64 byte_offset)
{
	struct target target = decode(&shims->geometry, address);
	struct aiectr_shim_descriptor *bd = &shims->descriptors[target.column][target.index];

	if (target.kind != DESCRIPTOR || target.word != AIECTR_BD_ADDRESS_LOW)
		return 0;
	if (flush_descriptor(shims, target.column, target.index))
		return -1;
	bd->written |= BIT(AIECTR_BD_ADDRESS_LOW);
	bd->argument = argument;
	bd->patched = patched;
	bd->patch_offset = byte_offset;
	return 0;
}

int aiectr_shims_tie(struct aiectr_shims *shims, u64 address, u32 argument)
{
	return tie(shims, address, argument, false, 0);
}

int aiectr_shims_patch(struct aiectr_shims *shims, u64 address, u32 argument, u64 byte_offset)
{
	return tie(shims, address, argument, true, byte_offset);
}

int aiectr_shims_mark(struct aiectr_shims *shims, u32 mark)
{
	if (shims->traffic.too_many_layers)
		return 0;
	return aiectr_shims_flush(shims) ? -1 : aiectr_traffic_mark(&shims->traffic, mark);
}
