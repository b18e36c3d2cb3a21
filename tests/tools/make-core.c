// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: make-core llvm|chess|elf <PROGRAM >FILE
 * Assembles a core's program for aie2p, from address 0. Its words are:
 *
 *	NAME:		a function		.NAME:		a branch target
 *	nop		2 bytes			op, jlp, ret	4 bytes; jlp is jl p1
 *	jl=NAME, j=NAME	6 bytes			WORD*N		N of that
 *	ZLS_NAME:, ZLE_NAME:	labels too	@N:		line N of kernel.cc begins; 0 for none
 */

#include <elf.h>
#include <err.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_WORDS 20000

static const struct kind {
	const char *word, *llvm, *chess;
	unsigned int size;
	uint64_t bits;
} kinds[] = {
	{ "nop", "nop", "NOPX", 2, 0 },
	{ "op", "mova\tr0, #0x0", "MOVA r0, #0", 4, 0xb8 },
	{ "jlp", "jl\tp1", "JL p1", 4, 0x10304018 },
	{ "ret", "ret\tlr", "RET lr", 4, 0x10280018 },
	{ "jl=", "jl\t#", "JL #", 6, 0x104 },
	{ "j=", "j\t#", "J #", 6, 0x84 },
	{ 0 },
};

/* A label has no kind. */
static struct word {
	char text[128];
	const struct kind *kind;
	unsigned int pc;
} words[MAX_WORDS], *end = words;

static unsigned int end_pc;

static struct line {
	unsigned int pc, number;
} lines[MAX_WORDS], *lines_end = lines;

static const struct kind *kind_of(const char *text)
{
	size_t length = strcspn(text, "=") + !!strchr(text, '=');

	for (const struct kind *kind = kinds; kind->word; kind++) {
		if (strlen(kind->word) == length && !strncmp(kind->word, text, length))
			return kind;
	}
	errx(2, "unknown word '%s'", text);
}

static void read_program(void)
{
	struct word word = { .pc = 0 };

	while (scanf("%127s", word.text) == 1) {
		char *mark = strpbrk(word.text, "*:");
		bool is_label = mark && *mark == ':';
		unsigned long times = mark && !is_label ? strtoul(mark + 1, NULL, 10) : 1;

		if (mark)
			*mark = '\0';
		if (*word.text == '@' && lines_end < lines + MAX_WORDS - 1) {
			*lines_end++ = (struct line){ end_pc, strtoul(word.text + 1, NULL, 10) };
			continue;
		}
		word.kind = is_label ? NULL : kind_of(word.text);
		for (; times && end < words + MAX_WORDS; times--) {
			word.pc = end_pc;
			end_pc += word.kind ? word.kind->size : 0;
			*end++ = word;
		}
	}
}

static bool is_function(const struct word *word)
{
	return !word->kind && *word->text != '.' && strncmp(word->text, "ZL", 2) != 0;
}

/* -1 if it has none. */
static long target_of(const struct word *word)
{
	const char *name = strchr(word->text, '=');

	for (const struct word *label = words; name && label < end; label++) {
		if (!label->kind && !strcmp(label->text, name + 1))
			return label->pc;
	}
	return -1;
}

static unsigned int byte_of(const struct word *word, unsigned int index)
{
	uint64_t target = target_of(word) < 0 ? 0 : target_of(word);

	return (word->kind->bits | target << 23) >> 8 * index & 0xff;
}

static void write_llvm(void)
{
	puts("\ncore.elf:\tfile format elf32-aie\n\nDisassembly of section .text:");
	for (const struct word *word = words; word < end; word++) {
		const struct word *past = word;

		while (past < end && past->kind == kinds)
			past++;
		if (past - word >= 4) {
			puts("\t\t...");
			word = past - 1;
		} else if (!word->kind) {
			printf("\n%08x <%s>:\n", word->pc, word->text);
		} else {
			printf("%8x:", word->pc);
			for (unsigned int i = 0; i < word->kind->size; i++)
				printf(" %02x", byte_of(word, i));
			printf("  \t%s", word->kind->llvm);
			target_of(word) < 0 ? puts("") : printf("0x%lx\n", target_of(word));
		}
	}
}

static void write_chess(void)
{
	puts("// A listing\n.text_segment PM 0");
	for (const struct word *word = words; word < end; word++) {
		if (!word->kind) {
			printf(".label %s%s\n%s", *word->text == '.' ? "TGT_" : "", word->text,
			       is_function(word) ? ".function_start\n" : "");
			continue;
		}
		printf("%11u   ", word->pc);
		for (unsigned int i = word->kind->size; i--;)
			printf(" 0x%02x", byte_of(word, i));
		printf("        %s", word->kind->chess);
		target_of(word) < 0 ? puts("") : printf("%ld\n", target_of(word));
	}
}

static Elf32_Sym symbol_of(const struct word *label)
{
	const struct word *next = label + 1;

	while (next < end && !is_function(next))
		next++;
	/* The words themselves serve as the table of names. */
	return (Elf32_Sym){
		.st_name = (label - words) * sizeof(*words),
		.st_value = label->pc,
		.st_size = is_function(label) ? (next < end ? next->pc : end_pc) - label->pc : 0,
		.st_info = ELF32_ST_INFO(STB_LOCAL, is_function(label) ? STT_FUNC : STT_NOTYPE),
		.st_shndx = 1,
	};
}

/* A line table of DWARF 2, in which every operand fits one byte. Returns its size. */
static size_t make_line_table(char **table)
{
	static const char head[] = "\0\0\0\0\2\0\x1d\0\0\0\1\1\0\1\x0a"
				   "\0\1\1\1\1\0\0\0\1"
				   "\0kernel.cc\0\0\0\0";
	unsigned int number = 1;
	size_t size;
	FILE *to = open_memstream(table, &size);

	fwrite(head, sizeof(head), 1, to);
	*lines_end = (struct line){ .pc = end_pc };
	for (const struct line *line = lines; line <= lines_end; line++) {
		fprintf(to, "%c\5\2%c%c%c%c", 0, line->pc & 0xff, line->pc >> 8, 0, 0);
		if (line->number)
			fprintf(to, "\3%c\1", (line->number - number) & 0x7f);
		else
			fprintf(to, "%c\1\1", 0);
		number = line->number ? line->number : 1;
	}
	fclose(to);
	memcpy(*table, &(uint32_t){ size - sizeof(uint32_t) }, sizeof(uint32_t));
	return size;
}

static void write_elf(void)
{
	static const char section_names[] = "\0.debug_line";
	static Elf32_Sym symbols[MAX_WORDS + 1];
	Elf32_Ehdr header = { .e_ident = { 0x7f, 'E', 'L', 'F', ELFCLASS32, ELFDATA2LSB,
					   EV_CURRENT },
			      .e_type = ET_EXEC,
			      .e_machine = 264,
			      .e_version = EV_CURRENT,
			      .e_shoff = sizeof(header),
			      .e_flags = 3,
			      .e_ehsize = sizeof(header),
			      .e_shentsize = sizeof(Elf32_Shdr),
			      .e_shnum = lines_end > lines ? 6 : 4,
			      .e_shstrndx = lines_end > lines ? 4 : 0 };
	Elf32_Shdr sections[6] = {
		[1] = { .sh_type = SHT_PROGBITS, .sh_flags = SHF_EXECINSTR, .sh_size = end_pc },
		[2] = { .sh_type = SHT_STRTAB, .sh_size = (end - words) * sizeof(*words) },
		[3] = { .sh_type = SHT_SYMTAB, .sh_link = 2, .sh_entsize = sizeof(*symbols) },
		[4] = { .sh_type = SHT_STRTAB, .sh_size = sizeof(section_names) },
		[5] = { .sh_name = 1, .sh_type = SHT_PROGBITS },
	};
	size_t count = 1;
	char *table;

	for (const struct word *word = words; word < end; word++) {
		if (!word->kind)
			symbols[count++] = symbol_of(word);
	}
	sections[3].sh_size = count * sizeof(*symbols);
	sections[3].sh_offset = sizeof(header) + header.e_shnum * sizeof(*sections);
	sections[2].sh_offset = sections[3].sh_offset + sections[3].sh_size;
	sections[1].sh_offset = sections[2].sh_offset + sections[2].sh_size;
	sections[4].sh_offset = sections[1].sh_offset + sections[1].sh_size;
	sections[5].sh_offset = sections[4].sh_offset + sections[4].sh_size;
	sections[5].sh_size = make_line_table(&table);

	fwrite(&header, sizeof(header), 1, stdout);
	fwrite(sections, sizeof(*sections), header.e_shnum, stdout);
	fwrite(symbols, sections[3].sh_size, 1, stdout);
	fwrite(words, sections[2].sh_size, 1, stdout);
	for (const struct word *word = words; word < end; word++) {
		for (unsigned int i = 0; word->kind && i < word->kind->size; i++)
			putchar((int)byte_of(word, i));
	}
	if (lines_end > lines) {
		fwrite(section_names, sizeof(section_names), 1, stdout);
		fwrite(table, sections[5].sh_size, 1, stdout);
	}
	free(table);
}

int main(int argc, char **argv)
{
	const char *format = argc == 2 ? argv[1] : "";

	read_program();
	if (!strcmp(format, "llvm"))
		write_llvm();
	else if (!strcmp(format, "chess"))
		write_chess();
	else if (!strcmp(format, "elf"))
		write_elf();
	else
		errx(2, "usage: make-core llvm|chess|elf");
	return 0;
}
