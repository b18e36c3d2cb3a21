// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Takes each tile's functions, loops and source lines from its program. */

#include <stdlib.h>
#include <sys/param.h>

#include "design/code/code.h"
#include "design/code/cxx_name.h"
#include "design/code/program_symbols.h"

#define MAX_WARNINGS 3

static int add_functions(const struct aiectr_code *code, struct aiectr_tile_symbols *symbols)
{
	u64 end = 0;

	for (size_t i = 0; i < code->function_count; i++) {
		const struct aiectr_function *function = &code->functions[i];
		struct aiectr_pc_range range = { .pc = function->pc };

		if (function->pc < end || function->pc >= AIECTR_PROGRAM_BYTES || !function->size)
			continue;
		end = MIN((u64)function->pc + function->size, AIECTR_PROGRAM_BYTES);
		range.end_pc = end;
		range.name = aiectr_tile_symbols_add_name(symbols,
							  aiectr_plain_name(function->name).text);
		if (aiectr_pc_ranges_add(&symbols->ranges[AIECTR_RANGE_FUNCTION], range))
			return -1;
	}
	return 0;
}

/* A zero-overhead loop has labels at both ends. Any other loop ends in a branch back. */
static int add_loops(const struct aiectr_code *code, struct aiectr_tile_symbols *symbols)
{
	u32 block_pc = AIECTR_NO_PC;

	for (size_t i = 0; i < code->count; i++) {
		const struct aiectr_instruction *instruction = &code->instructions[i];
		const struct aiectr_function *function = aiectr_code_function(code, instruction->pc);
		bool is_jump = instruction->flow == AIECTR_FLOW_JUMP;
		size_t after = i + 1 + (is_jump ? AIECTR_DELAY_SLOTS : 0);
		struct aiectr_pc_range loop = { 0 };

		if (instruction->begins_block)
			block_pc = instruction->pc;
		loop.pc = is_jump ? instruction->target : block_pc;
		if (!function || !(is_jump || instruction->ends_loop) || loop.pc < function->pc ||
		    loop.pc > instruction->pc)
			continue;
		loop.end_pc = function->pc + function->size;
		if (after < code->count)
			loop.end_pc = MIN(loop.end_pc, code->instructions[after].pc);
		if (loop.pc < loop.end_pc && loop.end_pc <= AIECTR_PROGRAM_BYTES &&
		    aiectr_pc_ranges_add(&symbols->ranges[AIECTR_RANGE_LOOP], loop))
			return -1;
	}
	return 0;
}

static int read_program(const char *path, struct aiectr_tile_symbols *symbols,
			struct aiectr_messages *warnings)
{
	struct aiectr_whole_file file;
	struct aiectr_code code;
	int err = aiectr_program_read(path, &file, &code) || add_functions(&code, symbols) ||
		  add_loops(&code, symbols);

	if ((err || (code.has_sizes && aiectr_lines_read(&file, symbols))) &&
	    warnings->count < MAX_WARNINGS)
		aiectr_messages_add(warnings, "%s", aiectr_error_message());
	aiectr_code_free(&code);
	free(file.bytes);
	return err ? -1 : 0;
}

/* Keeps the ranges of @kind that @other has too, and returns whether that is all of them. */
static bool keep_common(struct aiectr_tile_symbols *symbols,
			const struct aiectr_tile_symbols *other, enum aiectr_range_kind kind)
{
	struct aiectr_pc_ranges *ranges = &symbols->ranges[kind];
	size_t count = ranges->count;

	ranges->count = 0;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_pc_range ours = ranges->items[i];
		const struct aiectr_pc_range *theirs = aiectr_pc_ranges_find(&other->ranges[kind],
									     ours.end_pc - 1);

		if (theirs && theirs->pc == ours.pc && theirs->end_pc == ours.end_pc &&
		    theirs->line == ours.line &&
		    !strcmp(other->names.texts[theirs->name], symbols->names.texts[ours.name]))
			ranges->items[ranges->count++] = ours;
	}
	return ranges->count == count;
}

/* Any of a tile's programs may be loaded, so keep only the symbols on which all agree. */
static int read_tile(const struct aiectr_source *sources, size_t count,
		     struct aiectr_tile_symbols *symbols, struct aiectr_messages *warnings)
{
	bool has_elf = false, is_first = true;
	int err = 0;

	/* Only an ELF file has exact sizes and source lines. */
	for (size_t i = 0; i < count; i++)
		has_elf |= !sources[i].is_listing &&
			   sources[i].is_reloadable == sources->is_reloadable;
	for (size_t i = 0; i < count && !err; i++) {
		struct aiectr_tile_symbols other = { 0 };

		if (sources[i].is_listing == has_elf ||
		    sources[i].is_reloadable != sources->is_reloadable)
			continue;
		err = read_program(sources[i].path, is_first ? symbols : &other, warnings);
		if (!err && !is_first) {
			symbols->has_several_programs |= !keep_common(symbols, &other,
								      AIECTR_RANGE_FUNCTION);
			keep_common(symbols, &other, AIECTR_RANGE_LOOP);
			keep_common(symbols, &other, AIECTR_RANGE_LINE);
		}
		aiectr_tile_symbols_free(&other);
		is_first = false;
	}
	return err;
}

struct aiectr_symbols *aiectr_symbols_read(const struct aiectr_sources *sources,
					   struct aiectr_messages *warnings)
{
	struct aiectr_symbols *symbols = aiectr_calloc(1, sizeof(*symbols));
	struct aiectr_messages failures = { 0 };

	for (size_t first = 0, end = 0; symbols && first < sources->count; first = end) {
		struct aiectr_tile_symbols tile = { .tile = sources->items[first].tile };

		while (end < sources->count &&
		       aiectr_tile_equal(sources->items[end].tile, tile.tile))
			end++;
		if (read_tile(&sources->items[first], end - first, &tile, &failures) ||
		    aiectr_push(symbols->tiles, symbols->count, tile))
			aiectr_tile_symbols_free(&tile);
	}
	aiectr_messages_add_all(warnings, &failures);
	aiectr_messages_free(&failures);
	if (symbols && symbols->count)
		return symbols;
	aiectr_symbols_free(symbols);
	return NULL;
}
