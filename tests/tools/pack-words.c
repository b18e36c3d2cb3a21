// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: pack-words [OSABI MACHINE SECTION...]
 * Writes the hex words of its input as bytes; with arguments, as each SECTION of an ELF file.
 */

#include <elf.h>
#include <endian.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_WORDS 65536

static uint32_t words[MAX_WORDS];

/* The words, then the names, then the section headers. */
static void write_elf(size_t size, int count, char **arguments)
{
	char names[1024] = "";
	Elf32_Ehdr header = {
		.e_ident = { ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32,
			     BYTE_ORDER == LITTLE_ENDIAN ? ELFDATA2LSB : ELFDATA2MSB, EV_CURRENT,
			     strtoul(arguments[0], NULL, 10) },
		.e_type = ET_EXEC,
		.e_machine = strtoul(arguments[1], NULL, 10),
		.e_version = EV_CURRENT,
		.e_shoff = sizeof(header) + size + sizeof(names),
		.e_ehsize = sizeof(header),
		.e_shentsize = sizeof(Elf32_Shdr),
		.e_shnum = count,
		.e_shstrndx = 1,
	};
	Elf32_Shdr sections[8] = {
		[1] = { .sh_type = SHT_STRTAB,
			.sh_offset = sizeof(header) + size,
			.sh_size = sizeof(names) },
	};

	for (int i = 2; i < count; i++) {
		sections[i] = (Elf32_Shdr){ .sh_name = 64 * i,
					    .sh_type = SHT_PROGBITS,
					    .sh_offset = sizeof(header),
					    .sh_size = size };
		snprintf(names + sections[i].sh_name, 64, "%s", arguments[i]);
	}
	fwrite(&header, sizeof(header), 1, stdout);
	fwrite(words, 1, size, stdout);
	fwrite(names, sizeof(names), 1, stdout);
	fwrite(sections, sizeof(*sections), count, stdout);
}

int main(int argc, char **argv)
{
	size_t count = 0;
	char line[64];

	if (argc == 2 || argc > 9)
		return 2;
	while (count < MAX_WORDS && fgets(line, sizeof(line), stdin))
		words[count++] = htole32(strtoul(line, NULL, 16));
	if (argc > 1)
		write_elf(count * sizeof(*words), argc - 1, argv + 1);
	else
		fwrite(words, sizeof(*words), count, stdout);
	return !!fflush(stdout);
}
