// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Plays assembled VE2 code, job after job in the order of the pages. */

#include <stdlib.h>

#include "base/bytes.h"
#include "design/control/asm.h"
#include "design/control/page_table.h"

/* Lists and PDIs may run many times, so the size of the file does not bound the work. */
#define MAX_STEPS 100000000

enum opcode {
	START_JOB = 0x00,
	WRITE_LIST = 0x01,
	MASK_WRITE = 0x03,
	LOAD_CORES = 0x04,
	WRITE = 0x05,
	END_JOB = 0x07,
	WRITE_LIST_SYNC = 0x09,
	DYNAMIC_WRITE = 0x0b,
	APPLY_OFFSET = 0x0e,
	START_DEFERRED_JOB = 0x17,
	LAUNCH_JOB = 0x18,
	LOAD_PDI = 0x1a,
	SAVE_TIMESTAMPS = 0x1c,
	START_JOB_IF_PREEMPTED = 0x1f,
	END_OF_PAGE = 0xff,
};

/* The lengths in bytes, by opcode; 0 for an unknown one. */
static const u8 lengths[] = {
	/* 0x00 */ 8, 8,  4, 16, 12, 12, 8, 4, 4, 4, 0,	 12, 8, 4, 8,  8,
	/* 0x10 */ 8, 4,  8, 12, 16, 4,	 4, 8, 4, 8, 12, 4,  8, 8, 12, 8,
	/* 0x20 */ 8, 12,
};

/* LOAD_PDI has a job to itself. In older files it has 8 bytes, so that its job has this many. */
#define OLD_PDI_JOB_BYTES 20
#define OLD_PDI_BYTES	  8

enum list_entry_field {
	ENTRY_FLAGS = 2,
	ENTRY_DATA = 4,
	ENTRY_ADDRESS = 8,
	ENTRY_BYTES = 16,
};

#define ENTRY_WORDS    0x7fffU
#define ENTRY_MORE     1U
#define ENTRY_EXTERNAL 2U

struct player {
	struct aiectr_shims *shims;
	const struct aiectr_place *place;
	/* The pages of the controller that is being played. */
	struct aiectr_code_page *pages;
	size_t count;
	u32 loaded_pdi;
	bool in_pdi;
	u64 steps;
};

static int count_steps(struct player *player, u64 steps)
{
	player->steps += steps;
	if (player->steps <= MAX_STEPS)
		return 0;
	return aiectr_place_fail(player->place,
				 "the code is too long to follow; expected at most %d register writes",
				 MAX_STEPS);
}

static int copy_words(struct player *player, const struct aiectr_code_page *page, size_t entry_at)
{
	const u8 *entry = page->bytes + entry_at;
	u64 address = aiectr_le64(entry + ENTRY_ADDRESS), count = aiectr_le16(entry) & ENTRY_WORDS;
	/* The offset is signed, so the sum wraps. */
	u32 at = entry_at + aiectr_le32(entry + ENTRY_DATA);
	struct aiectr_shims *shims = player->shims;

	if (count_steps(player, count + 1))
		return -1;
	if (entry[ENTRY_FLAGS] & ENTRY_EXTERNAL)
		return aiectr_shims_write_unknown(shims, address, count, "external memory");
	if (at % AIECTR_WORD_BYTES || at + count * AIECTR_WORD_BYTES > AIECTR_PAGE_BYTES)
		return aiectr_place_fail(player->place,
					 "a list has %llu words at %u; expected them within its page",
					 count, at);
	for (; count--; at += AIECTR_WORD_BYTES, address += AIECTR_WORD_BYTES) {
		u32 argument = page->arguments[at / AIECTR_WORD_BYTES];

		if (aiectr_shims_write(shims, address, aiectr_le32(page->bytes + at), U32_MAX))
			return -1;
		if (argument == AIECTR_ABSOLUTE)
			continue;
		/* Files for aie4 have had the same OS ABI. */
		if (!aiectr_shims_has_register(shims, address))
			return aiectr_place_fail(
				player->place,
				"a descriptor's address goes to %#llx, so the code is for another generation, such as aie4; expected aie2ps",
				address);
		if (aiectr_shims_bind(shims, address, argument))
			return -1;
	}
	return 0;
}

static int run_list(struct player *player, const struct aiectr_code_page *page, size_t pointer)
{
	for (size_t at = AIECTR_PAGE_HEADER_BYTES + pointer; at + ENTRY_BYTES <= AIECTR_PAGE_BYTES;
	     at += ENTRY_BYTES) {
		if (copy_words(player, page, at))
			return -1;
		if (!(page->bytes[at + ENTRY_FLAGS] & ENTRY_MORE))
			return 0;
	}
	return aiectr_place_fail(player->place,
				 "the list at %zu has no end; expected one within its page",
				 pointer);
}

static int apply_offset(struct player *player, struct aiectr_code_page *page, const u8 *operation)
{
	u32 pointer = aiectr_le16(operation + 2), count = aiectr_le16(operation + 4);
	u32 argument = aiectr_le16(operation + 6);

	/* The operand counts words in the list of arguments, which have two each. */
	if (argument != AIECTR_CONTROL_CODE_ARGUMENT)
		argument /= 2;
	for (u32 i = 0; i < count; i++, pointer += AIECTR_ASM_BD_WORDS * AIECTR_WORD_BYTES) {
		if (aiectr_code_page_bind(page, pointer, argument, player->place))
			return -1;
	}
	return count_steps(player, count);
}

static int play_from(struct player *player, size_t number);

/* NOLINTBEGIN(misc-no-recursion): a PDI that loads another is not followed */
static int load_pdi(struct player *player, u32 first_page)
{
	int err;

	if (player->in_pdi)
		return aiectr_traffic_incomplete(&player->shims->traffic, "one PDI loads another");
	/* The controller skips a PDI that it has just loaded. */
	if (first_page == player->loaded_pdi)
		return 0;
	player->loaded_pdi = first_page;
	player->in_pdi = true;
	err = play_from(player, first_page);
	player->in_pdi = false;
	return err;
}

static int execute(struct player *player, struct aiectr_code_page *page, const u8 *operation,
		   size_t length)
{
	struct aiectr_shims *shims = player->shims;

	switch (*operation) {
	case WRITE:
		return aiectr_shims_write(shims, aiectr_le32(operation + 4),
					  aiectr_le32(operation + 8), U32_MAX);
	case MASK_WRITE:
		return aiectr_shims_write(shims, aiectr_le32(operation + 4),
					  aiectr_le32(operation + 12), aiectr_le32(operation + 8));
	case DYNAMIC_WRITE:
		return aiectr_shims_write_dynamic(shims, operation[2], aiectr_le32(operation + 4),
						  aiectr_le32(operation + 8));
	case WRITE_LIST:
		return run_list(player, page, aiectr_le16(operation + 4));
	case WRITE_LIST_SYNC:
		return run_list(player, page, aiectr_le16(operation + 2));
	case APPLY_OFFSET:
		return apply_offset(player, page, operation);
	case LOAD_PDI:
	case LOAD_CORES:
		return load_pdi(player, aiectr_le16(operation + (length == OLD_PDI_BYTES ? 6 : 8)));
	case SAVE_TIMESTAMPS:
		return aiectr_shims_mark(shims, aiectr_le32(operation + 4));
	default:
		return 0;
	}
}

/* The length of the operation at @at, in the job that starts at @job; 0 if it is unknown or cut. */
static size_t length_at(const struct aiectr_code_page *page, size_t job, size_t at)
{
	u8 opcode = page->bytes[at];
	size_t length = opcode < ARRAY_SIZE(lengths) ? lengths[opcode] : 0;

	if (opcode == LOAD_PDI && job && aiectr_le16(page->bytes + job + 4) == OLD_PDI_JOB_BYTES)
		length = OLD_PDI_BYTES;
	return at + length < AIECTR_PAGE_BYTES ? length : 0;
}

static int play_page(struct player *player, struct aiectr_code_page *page)
{
	struct aiectr_traffic *traffic = &player->shims->traffic;
	/*
	 * The deferred minus the launched jobs: their count in the high half, their ids in the low.
	 */
	u64 unlaunched = 0;
	size_t job = 0, length;

	for (size_t at = AIECTR_PAGE_HEADER_BYTES; page->bytes[at] != END_OF_PAGE; at += length) {
		const u8 *operation = page->bytes + at;
		u8 opcode = *operation;

		traffic->place.number = page->file_offset + at;
		length = length_at(page, job, at);
		if (!length)
			return aiectr_place_fail(
				player->place,
				"found opcode %#x; expected an operation of VE2 code, within its page",
				opcode);
		if (opcode == START_JOB || opcode == START_DEFERRED_JOB ||
		    opcode == START_JOB_IF_PREEMPTED)
			job = at;
		if (!job)
			return aiectr_place_fail(player->place,
						 "found opcode %#x outside a job; expected the start of one",
						 opcode);
		if (opcode == START_DEFERRED_JOB)
			unlaunched += 1ULL << 32 | aiectr_le16(operation + 2);
		if (opcode == LAUNCH_JOB)
			unlaunched -= 1ULL << 32 | aiectr_le16(operation + 2);
		if (count_steps(player, 1) || (page->bytes[job] != START_JOB_IF_PREEMPTED &&
					       execute(player, page, operation, length)))
			return -1;
		if (opcode == END_JOB)
			job = 0;
	}
	if (job)
		return aiectr_place_fail(player->place,
					 "the page ends inside a job; expected the job's end");
	if (!unlaunched)
		return 0;
	return aiectr_traffic_incomplete(traffic,
					 "the jobs that it launches are not those that it defers");
}

/* Plays the chain of pages from @number on. Other pages, such as for preemption, do not run. */
static int play_from(struct player *player, size_t number)
{
	for (; number < player->count; number++) {
		struct aiectr_code_page *page = &player->pages[number];

		if (play_page(player, page))
			return -1;
		if (!aiectr_le16(page->bytes + AIECTR_PAGE_NEXT_LENGTH))
			return 0;
	}
	return aiectr_place_fail(player->place,
				 "the code goes on in page %zu; expected one of the %zu that are there",
				 number, player->count);
}
/* NOLINTEND(misc-no-recursion) */

static int play_controllers(const struct aiectr_page_table *table, struct aiectr_shims *shims)
{
	struct player player = { .shims = shims, .place = &shims->traffic.place };

	for (size_t first = 0; first < table->count; first += player.count) {
		player.pages = &table->pages[first];
		player.loaded_pdi = AIECTR_NONE;
		player.count = 1;
		while (first + player.count < table->count &&
		       player.pages[player.count].controller == player.pages->controller)
			player.count++;
		aiectr_traffic_set_controller(&shims->traffic, player.pages->controller);
		if (play_from(&player, 0) || aiectr_shims_flush(shims))
			return -1;
	}
	return 0;
}

int aiectr_pages_play(const struct aiectr_elf *elf, struct aiectr_shims *shims)
{
	struct aiectr_page_table table = { 0 };
	int err;

	shims->traffic.place = (struct aiectr_place){ elf->path, "offset", EI_OSABI };
	err = aiectr_shims_begin(shims, aiectr_known_board(AIECTR_VE2_GENERATION)) ||
	      aiectr_page_table_read(elf, &shims->traffic, &table) ||
	      play_controllers(&table, shims);
	free(table.pages);
	return err ? -1 : 0;
}
