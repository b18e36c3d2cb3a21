// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The sections and symbols of an ELF file that AMD's assembler, aiebu, has written. */

#include <limits.h>
#include <stdlib.h>

#include "design/control/elf_sections.h"
#include "design/shim/traffic.h"

#define EM_AIE_CORE  264
#define MAX_SECTIONS 65536

static int refuse_headers(const struct aiectr_elf *elf, const GElf_Ehdr *header)
{
	return aiectr_bad_input("%s: offset %llu: expected section headers and their names. Is it truncated?",
				elf->path, (u64)header->e_shoff);
}

static int read_sections(struct aiectr_elf *elf, const struct aiectr_whole_file *file,
			 const GElf_Ehdr *header)
{
	size_t names, count;
	u64 total = 0;

	if (elf_getshdrstrndx(elf->elf, &names) || elf_getshdrnum(elf->elf, &count) || count < 2)
		return refuse_headers(elf, header);
	if (count > MAX_SECTIONS)
		return aiectr_bad_input("%s: has %zu sections; expected at most %d", elf->path,
					count, MAX_SECTIONS);
	elf->sections = aiectr_calloc(count, sizeof(*elf->sections));
	if (!elf->sections)
		return -1;
	elf->count = count;
	for (size_t i = 1; i < count; i++) {
		struct aiectr_elf_section *section = &elf->sections[i];
		GElf_Shdr *own = &section->header;

		if (gelf_getshdr(elf_getscn(elf->elf, i), own))
			section->name = elf_strptr(elf->elf, names, own->sh_name);
		if (!section->name)
			return refuse_headers(elf, header);
		if (own->sh_type == SHT_NOBITS)
			continue;
		if (own->sh_offset > file->size || own->sh_size > file->size - own->sh_offset)
			return aiectr_bad_input(
				"%s: offset %llu: a %.40s of %llu bytes; expected it within the file's %zu",
				elf->path, (u64)own->sh_offset, section->name, (u64)own->sh_size,
				file->size);
		section->bytes = (const u8 *)file->bytes + own->sh_offset;
		/* Sections may overlap, so the file's size does not bound the work. */
		total += own->sh_size;
	}
	if (total > AIECTR_CONTROL_MAX_MIB << 20)
		return aiectr_file_too_large(elf->path, AIECTR_CONTROL_MAX_MIB);
	return 0;
}

int aiectr_elf_open(struct aiectr_elf *elf, struct aiectr_whole_file *file)
{
	GElf_Ehdr header;

	elf_version(EV_CURRENT);
	*elf = (struct aiectr_elf){ .path = file->path, .elf = elf_memory(file->bytes, file->size) };
	if (!gelf_getehdr(elf->elf, &header))
		return aiectr_bad_input(
			"%s: offset 0: the ELF header is cut short or damaged; expected a whole one",
			file->path);
	if (header.e_machine == EM_AIE_CORE)
		return aiectr_bad_input(
			"%s: offset 18: this is a core's program, which 'aiectr pcs' reads; expected control code",
			file->path);
	elf->os_abi = header.e_ident[EI_OSABI];
	if (read_sections(elf, file, &header))
		return -1;
	for (size_t i = 0; i < elf->count; i++) {
		if (aiectr_elf_section_is(&elf->sections[i], ".ctrltext"))
			return 0;
	}
	return aiectr_bad_input("%s: offset %llu: no section is named .ctrltext; expected control code",
				file->path, (u64)header.e_shoff);
}

void aiectr_elf_close(struct aiectr_elf *elf)
{
	elf_end(elf->elf);
	free(elf->sections);
}

const char *aiectr_elf_symbol(const struct aiectr_elf *elf, size_t table, size_t index,
			      GElf_Sym *symbol)
{
	if (table >= elf->count || index > INT_MAX ||
	    !gelf_getsym(elf_getdata(elf_getscn(elf->elf, table), NULL), (int)index, symbol))
		return NULL;
	return elf_strptr(elf->elf, elf->sections[table].header.sh_link, symbol->st_name);
}
