// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Control code in an ELF file: picks a sequence, and plays its transactions or its VE2 pages. */

#include <stdlib.h>

#include "base/bytes.h"
#include "design/control/elf_sections.h"
#include "design/control/page_table.h"
#include "design/control/txn.h"

#define ELFOSABI_AIE2PS	      0x40
#define ELFOSABI_AIE2P	      0x45
#define ELFOSABI_AIE2PS_GROUP 0x46

#define DEFAULT_SEQUENCE "main:sequence"
#define NAME_SIZE	 256

/*
 * A sequence is a group of sections, named KERNEL:INSTANCE. The group's symbol is the instance, and
 * that symbol's section index is the index of the kernel's symbol, whose name is mangled.
 */
static void name_group(const struct aiectr_elf *elf, const GElf_Shdr *group, char name[NAME_SIZE])
{
	GElf_Sym symbol;
	const char *instance = aiectr_elf_symbol(elf, group->sh_link, group->sh_info, &symbol);
	const char *kernel =
		instance ? aiectr_elf_symbol(elf, group->sh_link, symbol.st_shndx, &symbol) : NULL;
	u32 length = NAME_SIZE;

	if (kernel && aiectr_starts_with(kernel, "_Z"))
		kernel = aiectr_scan_u32(kernel + strlen("_Z"), &length);
	snprintf(name, NAME_SIZE, "%.*s:%.120s", length < 120 ? (int)length : 120,
		 kernel ? kernel : "", instance ? instance : "");
}

/* A group's first word has its flags, and the others are its sections' indexes. */
static void leave_out_group(struct aiectr_elf *elf, const struct aiectr_elf_section *group,
			    bool left_out)
{
	for (u64 at = sizeof(u32); at + sizeof(u32) <= group->header.sh_size; at += sizeof(u32)) {
		u32 index = aiectr_le32(group->bytes + at);

		if (index < elf->count)
			elf->sections[index].left_out = left_out;
	}
}

static int choose_sequence(struct aiectr_elf *elf, struct aiectr_estimate *estimate)
{
	const char *wanted = estimate->sequence ? estimate->sequence : DEFAULT_SEQUENCE;
	const struct aiectr_elf_section *chosen = NULL, *last = NULL;
	char name[NAME_SIZE], list[AIECTR_MESSAGE_SIZE] = "";
	size_t count = 0;

	for (size_t i = 0; i < elf->count; i++) {
		if (elf->sections[i].header.sh_type != SHT_GROUP)
			continue;
		last = &elf->sections[i];
		name_group(elf, &last->header, name);
		aiectr_text_append(list, sizeof(list), "%s%s", count++ ? ", " : "", name);
		leave_out_group(elf, last, true);
		if (!strcmp(name, wanted))
			chosen = last;
	}
	if (!count)
		return 0;
	if (count == 1 && !estimate->sequence)
		chosen = last;
	if (!chosen)
		return aiectr_bad_input("%s: has no sequence %.100s; expected --sequence with one of: %s",
					elf->path, wanted, list);
	if (count > 1 && !estimate->sequence)
		aiectr_messages_add(&estimate->warnings,
				    "%s has %zu sequences, and this is %s. --sequence takes any of: %s",
				    elf->path, count, wanted, list);
	leave_out_group(elf, chosen, false);
	name_group(elf, &chosen->header, name);
	estimate->name = aiectr_clean_copy(name);
	return estimate->name ? 0 : -1;
}

static bool holds_packets(const struct aiectr_elf *elf, const struct aiectr_elf_section *section)
{
	size_t size = section->header.sh_size;

	/* The packets of .ctrlpkt.pm load programs, not descriptors. */
	if (aiectr_elf_section_is(section, ".ctrlpkt"))
		return size && !strstr(section->name, "pm");
	if (elf->os_abi == ELFOSABI_AIE2P)
		return size && aiectr_elf_section_is(section, ".ctrldata");
	/* A pad that is all zeros is only space for saving the array's state. */
	return size && aiectr_elf_section_is(section, ".pad") &&
	       (*section->bytes || memcmp(section->bytes, section->bytes + 1, size - 1) != 0);
}

static int play_transactions(const struct aiectr_elf *elf, struct aiectr_shims *shims)
{
	struct aiectr_txn txn = { .path = elf->path };
	size_t streams = 0;

	for (size_t i = 0; i < elf->count; i++) {
		const struct aiectr_elf_section *section = &elf->sections[i];

		if (aiectr_elf_section_is(section, ".ctrltext") && !streams++)
			txn = (struct aiectr_txn){ .path = elf->path,
						   .bytes = section->bytes,
						   .size = section->header.sh_size,
						   .file_offset = section->header.sh_offset };
	}
	if (!streams)
		return aiectr_bad_input("%s: the sequence has no .ctrltext; expected control code",
					elf->path);
	if (streams > 1 &&
	    aiectr_traffic_incomplete(&shims->traffic,
				      "it holds %zu transaction streams, and does not say which make a run",
				      streams))
		return -1;
	return aiectr_txn_play(&txn, shims);
}

static int play(struct aiectr_elf *elf, struct aiectr_shims *shims)
{
	if (elf->os_abi != ELFOSABI_AIE2P && elf->os_abi != ELFOSABI_AIE2PS &&
	    elf->os_abi != ELFOSABI_AIE2PS_GROUP)
		return aiectr_bad_input(
			"%s: offset %d: OS ABI %u, so this is control code for another generation, such as aie4; expected Ryzen AI's or VE2's",
			elf->path, EI_OSABI, elf->os_abi);
	if (choose_sequence(elf, shims->traffic.estimate))
		return -1;
	for (size_t i = 0; i < elf->count; i++) {
		if (holds_packets(elf, &elf->sections[i]) &&
		    aiectr_traffic_incomplete(
			    &shims->traffic,
			    "its section %.40s holds control packets, which are followed only in the files that it was assembled from",
			    elf->sections[i].name))
			return -1;
	}
	return elf->os_abi == ELFOSABI_AIE2P ? play_transactions(elf, shims) :
					       aiectr_pages_play(elf, shims);
}

int aiectr_control_elf_play(struct aiectr_whole_file *file, struct aiectr_shims *shims)
{
	struct aiectr_elf elf;
	int err = aiectr_elf_open(&elf, file) ? -1 : play(&elf, shims);

	aiectr_elf_close(&elf);
	return err;
}
