// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads DWARF's line tables. dwarf_getsrclines() and dwarf_addrdie() fail on aiecompiler's files. */

#include <elfutils/libdw.h>
#include <stdlib.h>

#include "design/code/program_symbols.h"

#define MAX_TABLES 4096

struct row {
	Dwarf_Addr pc;
	const char *file;
	int line;
	bool ends_sequence;
};

static struct row row_at(Dwarf_Lines *lines, size_t index)
{
	Dwarf_Line *line = dwarf_onesrcline(lines, index);
	struct row row = { .file = dwarf_linesrc(line, NULL, NULL) };

	dwarf_lineaddr(line, &row.pc);
	dwarf_lineno(line, &row.line);
	dwarf_lineendsequence(line, &row.ends_sequence);
	return row;
}

static bool ends_function(const struct aiectr_tile_symbols *symbols, u32 pc)
{
	const struct aiectr_pc_range *function =
		aiectr_pc_ranges_find(&symbols->ranges[AIECTR_RANGE_FUNCTION], pc - 1);

	return function && function->end_pc == pc;
}

/*
 * A linker moves the rows of the functions that it drops to address 0, and libdw sorts them in
 * among the others. Returns the address from which no such row is left.
 */
static Dwarf_Addr end_of_dropped(const struct aiectr_tile_symbols *symbols, Dwarf_Lines *lines,
				 size_t count)
{
	Dwarf_Addr end = 0, last = 0;
	size_t sequences = 0;

	if (!count || row_at(lines, 0).pc)
		return 0;
	for (size_t i = 0; i < count; i++) {
		struct row row = row_at(lines, i);

		if (!row.ends_sequence)
			continue;
		sequences++;
		if (row.pc != last &&
		    (row.pc > AIECTR_PROGRAM_BYTES || !ends_function(symbols, row.pc)))
			end = row.pc;
		last = row.pc;
	}
	return sequences > 1 ? end : 0;
}

/* Fills @by_pc from a line table. If an address has several rows, the last one wins. */
static void index_by_pc(const struct aiectr_tile_symbols *symbols, Dwarf_Lines *lines, size_t count,
			struct row *by_pc)
{
	Dwarf_Addr first = end_of_dropped(symbols, lines, count);

	for (size_t i = 0; i + 1 < count; i++) {
		struct row row = row_at(lines, i);
		Dwarf_Addr end = row_at(lines, i + 1).pc;

		if (row.ends_sequence || row.pc < first || !row.file || row.line <= 0)
			continue;
		for (Dwarf_Addr pc = row.pc; pc < end && pc < AIECTR_PROGRAM_BYTES; pc++)
			by_pc[pc] = row;
	}
}

static u32 find_name(struct aiectr_tile_symbols *symbols, const char *file)
{
	char name[AIECTR_MESSAGE_SIZE];

	snprintf(name, sizeof(name), "%s", file);
	for (size_t i = symbols->names.count; i--;) {
		if (!strcmp(symbols->names.texts[i], name))
			return i;
	}
	return aiectr_tile_symbols_add_name(symbols, name);
}

static int add_ranges(struct aiectr_tile_symbols *symbols, const struct row *by_pc)
{
	for (u32 pc = 0, end; pc < AIECTR_PROGRAM_BYTES; pc = end) {
		const struct row *row = &by_pc[pc];
		struct aiectr_pc_range range = { .pc = pc, .line = row->line };

		for (end = pc + 1; end < AIECTR_PROGRAM_BYTES; end++) {
			if (by_pc[end].file != row->file || by_pc[end].line != row->line)
				break;
		}
		if (!row->file)
			continue;
		range.end_pc = end;
		range.name = find_name(symbols, row->file);
		if (aiectr_pc_ranges_add(&symbols->ranges[AIECTR_RANGE_LINE], range))
			return -1;
	}
	return 0;
}

static int read_tables(Dwarf *dwarf, const char *path, struct aiectr_tile_symbols *symbols,
		       struct row *by_pc)
{
	Dwarf_Off offset = 0;
	Dwarf_CU *unit = NULL;
	Dwarf_Lines *lines;
	size_t count;

	for (int tables = 0; tables <= MAX_TABLES; tables++) {
		int end = dwarf_next_lines(dwarf, offset, &offset, &unit, NULL, NULL, &lines,
					   &count);

		if (end < 0)
			return aiectr_bad_input("%s: cannot read its source lines: %s", path,
						dwarf_errmsg(-1));
		if (end)
			return add_ranges(symbols, by_pc);
		index_by_pc(symbols, lines, count, by_pc);
	}
	return aiectr_bad_input("%s: more than the limit of %d tables of source lines", path,
				MAX_TABLES);
}

int aiectr_lines_read(struct aiectr_whole_file *file, struct aiectr_tile_symbols *symbols)
{
	Elf *elf = elf_memory(file->bytes, file->size);
	Dwarf *dwarf = elf ? dwarf_begin_elf(elf, DWARF_C_READ, NULL) : NULL;
	struct row *by_pc = dwarf ? aiectr_calloc(AIECTR_PROGRAM_BYTES, sizeof(*by_pc)) : NULL;
	int err = by_pc ? read_tables(dwarf, file->path, symbols, by_pc) : 0;

	free(by_pc);
	dwarf_end(dwarf);
	elf_end(elf);
	return err;
}
