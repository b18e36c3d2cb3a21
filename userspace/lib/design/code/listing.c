// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Reads the two formats that are both called .lst:
 *
 *	llvm-objdump			chess
 *
 *	00000040 <main>:		.label main
 *					.function_start
 *	      40: 18 40 30 10	jl p1		64  0x10 0x30 0x40 0x18  JL p1
 *
 * Either may hold much else, such as source, symbols and data, so other lines are passed over.
 */

#include <ctype.h>
#include <elf.h>
#include <stdlib.h>
#include <strings.h>

#include "design/code/code.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

/* llvm-objdump prints "..." for this many zero bytes or more, and a nop is all zeros. */
#define MIN_ELIDED_BYTES 8

/* The lengths of a call that is alone in its bundle. */
#define DISPATCH_BYTES 4
#define CALL_BYTES     6

struct reader {
	struct aiectr_whole_file *file;
	struct aiectr_code *code;
	bool is_chess;
	bool in_data;
	bool named_as_object;
	/* The next four members record what was seen since the last instruction. */
	const char *label;
	struct aiectr_instruction labelled;
	bool starts_function;
	bool has_elision;
	/* Where the last instruction ends; its PC, if its bytes are not shown. */
	u32 end;
	bool end_is_known;
	u32 highest_end;
};

static char *skip_blanks(char *text)
{
	while (*text == ' ' || *text == '\t')
		text++;
	return text;
}

static bool ends_word(char c)
{
	return !c || c == ' ' || c == '\t' || c == ';';
}

static bool is_word(const char *text, const char *word)
{
	return !strncasecmp(text, word, strlen(word)) && ends_word(text[strlen(word)]);
}

static int refuse_unlinked(const struct reader *reader, const char *evidence)
{
	char text[64];

	snprintf(text, sizeof(text), "line %zu: %s", reader->file->line, evidence);
	return aiectr_code_refuse_unlinked(reader->code, text);
}

static enum aiectr_flow flow_of(char *operation)
{
	if (is_word(operation, "jl"))
		return !strncasecmp(skip_blanks(operation + 2), "p", 1) ? AIECTR_FLOW_DISPATCH :
									  AIECTR_FLOW_CALL;
	if (is_word(operation, "j") || is_word(operation, "jz") || is_word(operation, "jnz"))
		return AIECTR_FLOW_JUMP;
	if (is_word(operation, "jnzd"))
		return AIECTR_FLOW_LOOP;
	return is_word(operation, "ret") ? AIECTR_FLOW_RETURN : AIECTR_FLOW_NONE;
}

static void read_operations(char *text, struct aiectr_instruction *instruction)
{
	while (text && !instruction->flow) {
		char *operation = skip_blanks(strsep(&text, ";")), *target;

		/* This is the hot loop, and only jumps and returns begin with j or r. */
		if (!strchr("jJrR", *operation))
			continue;
		instruction->flow = flow_of(operation);
		target = instruction->flow ? strchr(operation, '#') : NULL;
		if (target && isdigit((unsigned char)target[1]))
			instruction->target = strtoul(target + 1, NULL, 0);
	}
}

/* Restores the first nops that a "..." stands for, because they may fill delay slots. */
static int restore_nops(struct reader *reader, u32 next_pc)
{
	struct aiectr_instruction nop = { .pc = reader->end,
					  .target = AIECTR_NO_PC,
					  .elided = true };

	/* If the listing shows no bytes, only the last few nops of the "..." are certain. */
	if (!reader->end_is_known)
		nop.pc = next_pc > reader->end + MIN_ELIDED_BYTES ? next_pc - MIN_ELIDED_BYTES :
								    next_pc;

	for (int i = 0; i <= AIECTR_DELAY_SLOTS && nop.pc < next_pc;
	     i++, nop.pc += AIECTR_NOP_BYTES) {
		if (aiectr_code_add(reader->code, nop))
			return -1;
	}
	return 0;
}

static int add_instruction(struct reader *reader, u64 pc, size_t bytes, char *operations)
{
	struct aiectr_instruction instruction = reader->labelled;
	bool is_alone = !bytes && !strchr(operations, ';');

	instruction.pc = pc;
	instruction.target = AIECTR_NO_PC;
	if (pc > INT32_MAX)
		return aiectr_line_fail(reader->file, "the address is too high; expected a PC");
	if (!*operations || !operations[1] || isdigit((unsigned char)*operations))
		return aiectr_line_fail(reader->file,
					"cut short; expected an address, any bytes, and then operations");
	if (!pc && reader->named_as_object)
		return refuse_unlinked(reader, "address 0 of a .o file");

	if (reader->has_elision && restore_nops(reader, pc))
		return -1;
	if (reader->starts_function && aiectr_code_add_function(reader->code, reader->label, pc, 0))
		return -1;
	read_operations(operations, &instruction);
	if (is_alone && aiectr_is_call(&instruction))
		bytes = instruction.flow == AIECTR_FLOW_CALL ? CALL_BYTES : DISPATCH_BYTES;

	reader->label = NULL;
	reader->labelled = (struct aiectr_instruction){ 0 };
	reader->starts_function = reader->has_elision = false;
	reader->end = pc + bytes;
	reader->end_is_known = bytes;
	if (pc >= reader->highest_end)
		reader->highest_end = pc + (bytes ? bytes : AIECTR_NOP_BYTES);
	return aiectr_code_add(reader->code, instruction);
}

/* Counts the words of @prefix letters and two hex digits, and leaves @text after them. */
static size_t skip_bytes(char **text, size_t prefix)
{
	size_t count = 0;
	char *next = skip_blanks(*text);

	for (; !strncmp(next, "0x", prefix) && isxdigit((unsigned char)next[prefix]) &&
	       isxdigit((unsigned char)next[prefix + 1]) && ends_word(next[prefix + 2]);
	     count++)
		next = skip_blanks(next + prefix + 2);
	*text = next;
	return count;
}

/* Both compilers' branch targets and loop bounds look like functions to llvm-objdump. */
static bool is_function_name(const char *name)
{
	return *name != '.' && !aiectr_starts_with(name, "TGT_") &&
	       !aiectr_starts_with(name, "ZLS_") && !aiectr_starts_with(name, "ZLE_");
}

static int read_llvm_heading(struct reader *reader, const char *line, const char *format)
{
	const char *colon = memrchr(line, ':', format - line);

	if (!strstr(format, "aie") && !strstr(format, "elf32-unknown"))
		return aiectr_line_fail(reader->file,
					"a listing for another processor; expected file format elf32-aie");
	reader->named_as_object = colon && colon - line > 2 && !strncmp(colon - 2, ".o", 2);
	return 0;
}

static int read_llvm_label(struct reader *reader, char *name, u64 pc)
{
	size_t length = strlen(name);

	if (length < 3 || strcmp(name + length - 2, ">:") != 0)
		return aiectr_line_fail(reader->file,
					"cut short; expected a label such as 00000040 <main>:");
	name[length - 2] = '\0';
	reader->label = name;
	aiectr_instruction_label(&reader->labelled, name);
	/* Use the label's PC, since a "..." may hide the function's first instructions. */
	return is_function_name(name) ? aiectr_code_add_function(reader->code, name, pc, 0) : 0;
}

static int read_llvm_line(struct reader *reader, char *line)
{
	char *rest = line + strspn(line, HEX_DIGITS);
	const char *format = reader->code->count ? NULL : strstr(line, "file format ");
	size_t bytes;

	if (format)
		return read_llvm_heading(reader, line, format);
	if (rest - line == 8 && !strncmp(rest, " <", 2))
		return read_llvm_label(reader, rest + 2, strtoull(line, NULL, 16));

	if (!strcmp(line, "..."))
		reader->has_elision = reader->code->count;
	/* The gap up to another section is no run of nops. */
	if (aiectr_starts_with(line, "Disassembly of "))
		reader->has_elision = false;
	if (rest == line || *rest++ != ':' || !ends_word(*rest))
		return 0;

	bytes = skip_bytes(&rest, 0);
	if (!strncmp(rest, "R_", 2))
		return 0;
	return add_instruction(reader, strtoull(line, NULL, 16), bytes, rest);
}

static int read_chess_directive(struct reader *reader, char *line)
{
	if (is_word(line, ".label")) {
		char *name = skip_blanks(line + strlen(".label"));

		name[strcspn(name, AIECTR_BLANKS)] = '\0';
		aiectr_instruction_label(&reader->labelled, name);
		/* A function is named by the last label before its .function_start. */
		if (!reader->starts_function)
			reader->label = name;
	} else if (is_word(line, ".function_start")) {
		reader->starts_function = reader->label;
	} else if (is_word(line, ".text") || is_word(line, ".text_segment_name")) {
		return refuse_unlinked(reader, "code with no address");
	} else if (strstr(line, "_segment ") || strstr(line, "_segment\t")) {
		reader->in_data = !is_word(line, ".text_segment");
	}
	return 0;
}

static int read_chess_line(struct reader *reader, char *line)
{
	char *rest = line + strspn(line, AIECTR_DIGITS);
	size_t bytes;

	if (*line == '.')
		return read_chess_directive(reader, line);
	if (reader->in_data || rest == line || !ends_word(*rest))
		return 0;
	bytes = skip_bytes(&rest, 2);
	return add_instruction(reader, strtoull(line, NULL, 10), bytes, rest);
}

static bool shows_chess(const char *line)
{
	return *line == '.' &&
	       (is_word(line, ".label") || is_word(line, ".text_segment") ||
		is_word(line, ".text_segment_name") || is_word(line, ".function_start") ||
		aiectr_starts_with(line, ".text global"));
}

/* A listing gives no sizes, so each function lasts until the next. */
static void size_functions(struct aiectr_code *code, u32 end)
{
	for (size_t i = code->function_count; i--;) {
		struct aiectr_function *function = &code->functions[i];

		function->size = end > function->pc ? end - function->pc : 0;
		if (!function->is_alias)
			end = function->pc;
	}
}

static int read_listing(struct aiectr_whole_file *file, struct aiectr_code *code)
{
	struct reader reader = { .file = file, .code = code };
	char *line;

	if (aiectr_whole_file_as_text(file, "a core's ELF file, or a listing"))
		return -1;
	while ((line = aiectr_whole_file_line(file))) {
		reader.is_chess |= !code->count && shows_chess(line);
		if (reader.is_chess ? read_chess_line(&reader, line) : read_llvm_line(&reader, line))
			return -1;
	}
	if (!code->count)
		return aiectr_bad_input(
			"%s: no instruction in its %zu line%s; expected a core's ELF file, or its listing from llvm-objdump -d or from chess",
			file->path, file->line, aiectr_plural(file->line));
	if (aiectr_code_sort(code))
		return -1;
	size_functions(code, reader.highest_end);
	return 0;
}

int aiectr_program_read(const char *path, struct aiectr_whole_file *file, struct aiectr_code *code)
{
	*code = (struct aiectr_code){ .path = path };
	if (aiectr_whole_file_read(path, AIECTR_FILE_REGULAR, AIECTR_PROGRAM_MAX_MIB, file))
		return -1;
	if (aiectr_starts_with(file->bytes, ELFMAG))
		return aiectr_core_elf_read(file, code);
	return read_listing(file, code);
}
