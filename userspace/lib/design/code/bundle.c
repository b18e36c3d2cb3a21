// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * As much of a disassembler as finds jumps, calls and returns.
 *
 * A bundle packs up to six operations, in one of some 80 layouts. Only two slots can change the
 * PC: the ALU's, through a register, and the long one, to a constant. The encodings are those of
 * AMD's llvm-aie. Bits are numbered from the lowest of the first byte.
 */

#include "design/code/bundle.h"

#define ALU_BITS  20
#define MOVE_BITS 22
#define PC_BITS	  20

#define LONG_OPCODE_BITS  3
#define LONG_TARGET_SHIFT 17
#define LONG_JUMP	  2
#define LONG_CALL	  4
#define LONG_BRANCH	  6

#define AIE2   BIT(AIECTR_ISA_AIE2)
#define AIE2P  BIT(AIECTR_ISA_AIE2P)
#define AIE2PS BIT(AIECTR_ISA_AIE2PS)
#define ALL    (AIE2 | AIE2P | AIE2PS)

enum slot {
	ALU,
	LONG,
	/* One bit chooses what follows it: 0 the long slot, 1 a move and then the ALU's. */
	EITHER,
};

/*
 * The bundle layouts that have an ALU or a long slot. A mask has only the bits that tell its layout
 * from the others. @shift is the slot's first bit.
 */
static const struct layout {
	u8 length;
	u8 sets;
	u64 mask;
	u64 match;
	enum slot slot;
	u8 shift;
} layouts[] = {
	/* length, sets, mask, match, slot, shift */
	{ 4, AIE2 | AIE2P, 0x18000010, 0x10000010, ALU, 7 },
	{ 4, AIE2PS, 0x30000020, 0x20000020, ALU, 7 },
	{ 6, AIE2P | AIE2PS, 0x18, 0, EITHER, 5 },
	{ 6, AIE2, 0x38, 0x10, LONG, 6 },
	{ 6, AIE2, 0x58, 0x18, ALU, 7 },
	{ 6, AIE2, 0x38, 0x18, ALU, 7 },
	{ 6, AIE2PS, 0x38, 0x28, ALU, 7 },
	{ 6, AIE2PS, 0x10000028, 0x10000028, ALU, 7 },
	{ 6, AIE2, 0x100000000018, 0x100000000000, ALU, 7 },
	{ 6, AIE2P, 0x38, 0x18, ALU, 8 },
	{ 6, AIE2P, 0x38, 0x28, ALU, 8 },
	{ 8, AIE2PS, 0x18, 0x8, ALU, 6 },
	{ 8, AIE2 | AIE2P, 0x30, 0x10, ALU, 7 },
	{ 8, AIE2, 0x70, 0x40, EITHER, 11 },
	{ 8, AIE2PS, 0x80000018, 0x80000010, ALU, 34 },
	{ 8, AIE2 | AIE2P, 0x100000030, 0x100000020, ALU, 34 },
	{ 10, ALL, 0x70, 0x70, ALU, 7 },
	{ 10, ALL, 0xf0, 0x30, EITHER, 11 },
	{ 10, ALL, 0x270, 0x30, EITHER, 11 },
	{ 10, AIE2 | AIE2P, 0x30, 0x10, EITHER, 32 },
	{ 10, ALL, 0x30, 0x20, ALU, 34 },
	{ 10, AIE2PS, 0x30, 0x10, EITHER, 36 },
	{ 12, AIE2PS, 0x170, 0x30, EITHER, 10 },
	{ 12, AIE2PS, 0xf0, 0x70, EITHER, 10 },
	{ 12, AIE2PS, 0xf0, 0xb0, EITHER, 10 },
	{ 12, AIE2 | AIE2P, 0x170, 0x30, EITHER, 11 },
	{ 12, AIE2 | AIE2P, 0xf0, 0x70, EITHER, 11 },
	{ 12, AIE2 | AIE2P, 0xf0, 0xb0, EITHER, 11 },
	{ 12, ALL, 0x20, 0, EITHER, 32 },
	{ 12, AIE2PS, 0x100000030, 0x20, ALU, 33 },
	{ 12, AIE2PS, 0x130, 0x130, ALU, 33 },
	{ 12, AIE2PS, 0x80000010, 0x80000000, ALU, 33 },
	{ 12, AIE2 | AIE2P, 0x200000030, 0x20, ALU, 34 },
	{ 12, AIE2 | AIE2P, 0x130, 0x130, ALU, 34 },
	{ 12, AIE2 | AIE2P, 0x100000030, 0x100000020, ALU, 34 },
	{ 12, AIE2PS, 0x780000030, 0x500000020, EITHER, 36 },
	{ 12, AIE2 | AIE2P, 0xf00000030, 0xa00000020, EITHER, 36 },
	{ 14, AIE2PS, 0x20, 0, EITHER, 31 },
	{ 14, AIE2PS, 0x10, 0x10, EITHER, 31 },
	{ 14, AIE2 | AIE2P, 0x20, 0, EITHER, 32 },
	{ 14, AIE2 | AIE2P, 0x10, 0x10, EITHER, 32 },
	{ 14, AIE2PS, 0x80000030, 0x20, ALU, 54 },
	{ 14, AIE2 | AIE2P, 0x40000000000030, 0x20, ALU, 55 },
	{ 16, AIE2PS, 0, 0, EITHER, 26 },
	{ 16, AIE2 | AIE2P, 0, 0, EITHER, 27 },
};

static const struct set {
	const char *name;
	/* The bundle's length in bytes, by the low five bits of its first byte. */
	u8 lengths[32];
	/* The encodings in the ALU's slot of: ret lr, jl pN, j pN and jnzd. */
	struct {
		u32 mask;
		u32 match;
		enum aiectr_flow flow;
	} alu[4];
} sets[] = {
	[AIECTR_ISA_AIE2] = {
		.name = "aie2",
		.lengths = { 16, 2, 16, 8, 16, 6, 16, 12, 16, 4, 16, 10, 16, 6, 16, 14,
			     16, 2, 16, 8, 16, 6, 16, 12, 16, 4, 16, 10, 16, 6, 16, 14 },
		.alu = { { 0xfff, 0x30, AIECTR_FLOW_RETURN },
			 { 0x7f, 0x28, AIECTR_FLOW_DISPATCH },
			 { 0x7f, 0x08, AIECTR_FLOW_JUMP },
			 { 0x7f, 0x18, AIECTR_FLOW_LOOP } },
	},
	[AIECTR_ISA_AIE2P] = {
		.name = "aie2p",
		.lengths = { 2, 16, 8, 16, 6, 16, 12, 16, 4, 16, 10, 16, 6, 16, 14, 16,
			     2, 16, 8, 16, 6, 16, 12, 16, 4, 16, 10, 16, 6, 16, 14, 16 },
		.alu = { { 0x707f, 0x5000, AIECTR_FLOW_RETURN },
			 { 0x707f, 0x6000, AIECTR_FLOW_DISPATCH },
			 { 0x707f, 0x4000, AIECTR_FLOW_JUMP },
			 { 0x7f, 0x40, AIECTR_FLOW_LOOP } },
	},
	[AIECTR_ISA_AIE2PS] = {
		.name = "aie2ps",
		.lengths = { 2, 16, 8, 16, 12, 16, 6, 16, 10, 16, 8, 16, 14, 16, 6, 16,
			     4, 16, 8, 16, 12, 16, 6, 16, 10, 16, 8, 16, 14, 16, 6, 16 },
		.alu = { { 0x3f07f, 0x31000, AIECTR_FLOW_RETURN },
			 { 0x3f07f, 0x11000, AIECTR_FLOW_DISPATCH },
			 { 0x3f07f, 0x01000, AIECTR_FLOW_JUMP },
			 { 0x7f, 0x40, AIECTR_FLOW_LOOP } },
	},
};

const char *aiectr_instruction_set_name(enum aiectr_instruction_set set)
{
	return sets[set].name;
}

static u64 field(const u8 *bytes, size_t shift, size_t width)
{
	u64 value = 0;

	for (size_t bit = shift + width; bit-- > shift;)
		value = value << 1 | (bytes[bit / 8] >> bit % 8 & 1);
	return value;
}

static void decode_alu(const struct set *set, u64 slot, struct aiectr_instruction *instruction)
{
	for (size_t i = 0; i < ARRAY_SIZE(set->alu); i++) {
		if ((slot & set->alu[i].mask) == set->alu[i].match)
			instruction->flow = set->alu[i].flow;
	}
}

static void decode_long(const u8 *bytes, size_t shift, struct aiectr_instruction *instruction)
{
	u64 opcode = field(bytes, shift, LONG_OPCODE_BITS);

	if (opcode != LONG_JUMP && opcode != LONG_BRANCH && opcode != LONG_CALL)
		return;
	instruction->flow = opcode == LONG_CALL ? AIECTR_FLOW_CALL : AIECTR_FLOW_JUMP;
	instruction->target = field(bytes, shift + LONG_TARGET_SHIFT, PC_BITS);
}

static const struct layout *find_layout(enum aiectr_instruction_set set, const u8 *bytes,
					size_t length)
{
	u64 head = field(bytes, 0, length < 8 ? 8 * length : 64);

	for (size_t i = 0; i < ARRAY_SIZE(layouts); i++) {
		if (layouts[i].length == length && layouts[i].sets & BIT(set) &&
		    (head & layouts[i].mask) == layouts[i].match)
			return &layouts[i];
	}
	return NULL;
}

size_t aiectr_bundle_decode(enum aiectr_instruction_set set, const u8 *bytes, size_t room,
			    struct aiectr_instruction *instruction)
{
	size_t length = sets[set].lengths[*bytes % ARRAY_SIZE(sets[set].lengths)];
	const struct layout *layout;

	instruction->flow = AIECTR_FLOW_NONE;
	instruction->target = AIECTR_NO_PC;
	if (length > room)
		return 0;
	layout = find_layout(set, bytes, length);
	if (!layout)
		return length;

	if (layout->slot == ALU)
		decode_alu(&sets[set], field(bytes, layout->shift, ALU_BITS), instruction);
	else if (layout->slot == LONG)
		decode_long(bytes, layout->shift, instruction);
	else if (field(bytes, layout->shift, 1))
		decode_alu(&sets[set], field(bytes, layout->shift + 1 + MOVE_BITS, ALU_BITS),
			   instruction);
	else
		decode_long(bytes, layout->shift + 1, instruction);
	return length;
}
