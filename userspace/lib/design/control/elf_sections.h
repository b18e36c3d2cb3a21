/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_ELF_SECTIONS_H
#define AIECTR_DESIGN_CONTROL_ELF_SECTIONS_H

#include <gelf.h>

#include "base/whole_file.h"
#include "design/shim/shim.h"

struct aiectr_elf_section {
	const char *name;
	GElf_Shdr header;
	/* The contents lie within the file. NULL for a section that has none there. */
	const u8 *bytes;
	/* The section belongs to a sequence other than the chosen one. */
	bool left_out;
};

/* An ELF file of control code. The sections are at their own indexes. */
struct aiectr_elf {
	const char *path;
	Elf *elf;
	u8 os_abi;
	struct aiectr_elf_section *sections;
	size_t count;
};

/* The caller closes @elf, also after a failure. */
int aiectr_elf_open(struct aiectr_elf *elf, struct aiectr_whole_file *file);
void aiectr_elf_close(struct aiectr_elf *elf);
/* The name of symbol @index in the section @table, or NULL. */
const char *aiectr_elf_symbol(const struct aiectr_elf *elf, size_t table, size_t index,
			      GElf_Sym *symbol);

static inline bool aiectr_elf_section_is(const struct aiectr_elf_section *section,
					 const char *prefix)
{
	return section->bytes && !section->left_out && aiectr_starts_with(section->name, prefix);
}

int aiectr_control_elf_play(struct aiectr_whole_file *file, struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_CONTROL_ELF_SECTIONS_H */
