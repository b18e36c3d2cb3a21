// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads a core's ELF file. A function symbol's value is its PC, and its size is in bytes. */

#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <unistd.h>

#include "design/code/bundle.h"
#include "design/code/code.h"

#define EM_AIE	     264
#define EF_AIE_AIE1  1
#define EF_AIE_AIE2  2
#define EF_AIE_AIE2P 3

#define MAX_SECTIONS 4096

#define EXPECTED "expected a core's ELF file"

struct reader {
	const struct aiectr_whole_file *file;
	struct aiectr_code *code;
	Elf *elf;
	Elf_Data *symbols;
	u64 symbols_offset;
	size_t names;
};

static int damaged(const struct reader *reader, u64 offset, const char *part)
{
	return aiectr_bad_input("%s: offset %llu: cannot read %s: %s; " EXPECTED ", whole",
				reader->file->path, offset, part, elf_errmsg(-1));
}

static int check_header(const struct reader *reader, GElf_Ehdr *header)
{
	const char *path = reader->file->path;
	u64 end;

	if (!gelf_getehdr(reader->elf, header))
		return aiectr_bad_input("%s: offset 0: no whole ELF header in its %zu bytes; " EXPECTED,
					path, reader->file->size);
	if (header->e_machine != EM_AIE || header->e_ident[EI_CLASS] != ELFCLASS32)
		return aiectr_bad_input("%s: offset 18: the machine is %u; " EXPECTED
					", of 32 bits and for machine %d",
					path, header->e_machine, EM_AIE);
	if (header->e_type != ET_EXEC)
		return aiectr_code_refuse_unlinked(reader->code, "offset 16: not an executable");
	if (header->e_flags == EF_AIE_AIE1)
		return aiectr_bad_input(
			"%s: offset 36: code for the first generation of AI Engine; expected aie2, aie2p or aie2ps",
			path);

	if (!header->e_shnum || header->e_shnum > MAX_SECTIONS)
		return aiectr_bad_input("%s: offset 48: %u sections; expected 1 to %d", path,
					header->e_shnum, MAX_SECTIONS);

	/* libelf takes a file that is cut short for one with no sections. */
	end = header->e_shoff + (u64)header->e_shnum * header->e_shentsize;
	if (end > reader->file->size)
		return aiectr_bad_input(
			"%s: cut short at offset %zu; expected section headers up to offset %llu",
			path, reader->file->size, end);
	return 0;
}

static int find_symbols(struct reader *reader, u64 headers_offset)
{
	Elf_Scn *section = NULL;
	GElf_Shdr header;

	while ((section = elf_nextscn(reader->elf, section))) {
		if (!gelf_getshdr(section, &header))
			return damaged(reader, headers_offset, "a section header");
		if (header.sh_type == SHT_SYMTAB) {
			reader->symbols = elf_getdata(section, NULL);
			reader->symbols_offset = header.sh_offset;
			reader->names = header.sh_link;
			if (!reader->symbols)
				return damaged(reader, header.sh_offset, "the symbol table");
			return 0;
		}
	}
	return aiectr_bad_input("%s: no symbol table; " EXPECTED " that is not stripped",
				reader->file->path);
}

static bool holds_code(const GElf_Shdr *header)
{
	return header->sh_type == SHT_PROGBITS && header->sh_flags & SHF_EXECINSTR;
}

static bool is_in_code(const struct reader *reader, const GElf_Sym *symbol)
{
	GElf_Shdr header;

	return gelf_getshdr(elf_getscn(reader->elf, symbol->st_shndx), &header) &&
	       holds_code(&header);
}

static int read_functions(const struct reader *reader)
{
	GElf_Sym symbol;

	for (int i = 0; gelf_getsym(reader->symbols, i, &symbol); i++) {
		const char *name;

		if (GELF_ST_TYPE(symbol.st_info) != STT_FUNC || !is_in_code(reader, &symbol))
			continue;
		name = elf_strptr(reader->elf, reader->names, symbol.st_name);
		if (!name)
			return damaged(reader, reader->symbols_offset + i * sizeof(Elf32_Sym),
				       "a symbol's name");
		if (aiectr_code_add_function(reader->code, name, symbol.st_value, symbol.st_size))
			return -1;
	}
	if (aiectr_code_sort(reader->code))
		return -1;
	if (!reader->code->function_count)
		return aiectr_bad_input("%s: offset %llu: no symbol is a function with a size; " EXPECTED
					" with its symbols",
					reader->file->path, reader->symbols_offset);
	return 0;
}

/* Returns the offset of @function's code in the file, or 0. */
static u64 find_bytes(const struct reader *reader, const struct aiectr_function *function)
{
	Elf_Scn *section = NULL;
	GElf_Shdr header;

	while ((section = elf_nextscn(reader->elf, section)) && gelf_getshdr(section, &header)) {
		if (holds_code(&header) && function->pc >= header.sh_addr &&
		    (u64)function->pc + function->size <= header.sh_addr + header.sh_size &&
		    header.sh_offset + header.sh_size <= reader->file->size)
			return header.sh_offset + function->pc - header.sh_addr;
	}
	return 0;
}

static int decode_function(const struct reader *reader, enum aiectr_instruction_set set,
			   const struct aiectr_function *function)
{
	const u8 *bytes = (const u8 *)reader->file->bytes;
	u64 offset = find_bytes(reader, function);
	size_t length;

	if (!offset)
		return aiectr_bad_input(
			"%s: %.200s, %u bytes at 0x%x, is not in the file; expected it in a section of code",
			reader->file->path, function->name, function->size, function->pc);

	for (u32 done = 0; done < function->size; done += length) {
		struct aiectr_instruction instruction = { .pc = function->pc + done };

		length = aiectr_bundle_decode(set, bytes + offset + done, function->size - done,
					      &instruction);
		if (!length)
			return aiectr_bad_input(
				"%s: offset %llu: an instruction runs past the end of %.200s; expected %s code",
				reader->file->path, offset + done, function->name,
				aiectr_instruction_set_name(set));
		if (aiectr_code_add(reader->code, instruction))
			return -1;
	}
	return 0;
}

static int decode(const struct reader *reader, enum aiectr_instruction_set set)
{
	struct aiectr_code *code = reader->code;
	u64 end = 0;

	code->count = 0;
	for (size_t i = 0; i < code->function_count; i++) {
		const struct aiectr_function *function = &code->functions[i];

		if (function->pc < end)
			continue;
		if (decode_function(reader, set, function))
			return -1;
		end = (u64)function->pc + function->size;
	}
	return 0;
}

/*
 * Scores the decoded code by its returns and its calls of functions, which are rare under the wrong
 * instruction set. The nops in delay slots only break ties, because two sets encode them alike.
 */
static u64 score_decoding(const struct aiectr_code *code)
{
	u64 flows = 0, nops = 0;

	for (size_t i = 0; i < code->count; i++) {
		const struct aiectr_instruction *instruction = &code->instructions[i];
		const struct aiectr_function *target = aiectr_code_function(code,
									    instruction->target);

		flows += instruction->flow == AIECTR_FLOW_RETURN ||
			 (instruction->flow == AIECTR_FLOW_CALL && target &&
			  target->pc == instruction->target);
		nops += i && instruction->pc - instruction[-1].pc == AIECTR_NOP_BYTES;
	}
	return flows * code->count + nops;
}

/* No public source gives the e_flags of aie2ps, so each instruction set is tried on the code. */
static int decode_unknown_set(const struct reader *reader, u32 flags)
{
	enum aiectr_instruction_set best = AIECTR_ISA_AIE2PS;
	u64 best_score = 0;

	for (enum aiectr_instruction_set set = 0; set < AIECTR_INSTRUCTION_SETS; set++) {
		u64 evidence = decode(reader, set) ? 0 : score_decoding(reader->code);

		if (evidence >= best_score) {
			best_score = evidence;
			best = set;
		}
	}
	if (!best_score)
		return aiectr_bad_input(
			"%s: offset 36: e_flags %u is unknown, and so is the code; expected aie2, aie2p or aie2ps. Give its listing instead",
			reader->file->path, flags);
	reader->code->guessed_set = aiectr_instruction_set_name(best);
	return decode(reader, best);
}

/* A listing would show each of these symbols as a label. */
static void mark_labels(const struct reader *reader)
{
	struct aiectr_code *code = reader->code;
	GElf_Sym symbol;

	for (int i = 0; gelf_getsym(reader->symbols, i, &symbol); i++) {
		size_t index = aiectr_code_index(code, symbol.st_value);
		const char *name = elf_strptr(reader->elf, reader->names, symbol.st_name);

		if (index < code->count && is_in_code(reader, &symbol))
			aiectr_instruction_label(&code->instructions[index], name ? name : "");
	}
}

static int read_elf(struct reader *reader)
{
	GElf_Ehdr header;
	int err;

	if (check_header(reader, &header) || find_symbols(reader, header.e_shoff) ||
	    read_functions(reader))
		return -1;
	if (header.e_flags == EF_AIE_AIE2)
		err = decode(reader, AIECTR_ISA_AIE2);
	else if (header.e_flags == EF_AIE_AIE2P)
		err = decode(reader, AIECTR_ISA_AIE2P);
	else
		err = decode_unknown_set(reader, header.e_flags);
	if (!err)
		mark_labels(reader);
	return err;
}

int aiectr_core_elf_read(struct aiectr_whole_file *file, struct aiectr_code *code)
{
	struct reader reader = { .file = file, .code = code };
	int err;

	code->has_sizes = true;
	elf_version(EV_CURRENT);
	reader.elf = elf_memory(file->bytes, file->size);
	err = read_elf(&reader);
	elf_end(reader.elf);
	return err;
}

const char *aiectr_core_elf_generation(const char *path)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	Elf32_Ehdr header;
	bool is_core = fd >= 0 && pread(fd, &header, sizeof(header), 0) == sizeof(header) &&
		       !memcmp(header.e_ident, ELFMAG, SELFMAG) && header.e_machine == EM_AIE;

	if (fd >= 0)
		close(fd);
	if (!is_core || (header.e_flags != EF_AIE_AIE2 && header.e_flags != EF_AIE_AIE2P))
		return NULL;
	return aiectr_instruction_set_name(header.e_flags == EF_AIE_AIE2 ? AIECTR_ISA_AIE2 :
									   AIECTR_ISA_AIE2P);
}

static bool has_code_in(Elf *elf, const struct aiectr_whole_file *image)
{
	Elf_Scn *section = NULL;
	bool has_code = false;
	GElf_Shdr header;

	while ((section = elf_nextscn(elf, section)) && gelf_getshdr(section, &header)) {
		Elf_Data *data = holds_code(&header) ? elf_getdata(section, NULL) : NULL;

		if (!data || !data->d_size)
			continue;
		if (!memmem(image->bytes, image->size, data->d_buf, data->d_size))
			return false;
		has_code = true;
	}
	return has_code;
}

bool aiectr_core_elf_is_in(const char *path, const struct aiectr_whole_file *image)
{
	struct aiectr_whole_file file;
	struct reader reader = { .file = &file, .code = &(struct aiectr_code){ .path = path } };
	GElf_Ehdr header;
	bool is_in = false;

	elf_version(EV_CURRENT);
	if (!aiectr_whole_file_read(path, AIECTR_FILE_REGULAR, AIECTR_PROGRAM_MAX_MIB, &file)) {
		reader.elf = elf_memory(file.bytes, file.size);
		is_in = !check_header(&reader, &header) && has_code_in(reader.elf, image);
		elf_end(reader.elf);
	}
	free(file.bytes);
	return is_in;
}
