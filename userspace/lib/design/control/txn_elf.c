// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A transaction stream that aiebu has wrapped in an ELF file. */

#include <gelf.h>

#include "design/control/txn_elf.h"

#define ELFOSABI_AIE2P 69
#define EM_AIE_CORE    264

struct contents {
	GElf_Shdr stream;
	size_t streams;
	bool has_control_packets;
};

static int list_sections(Elf *elf, struct contents *contents)
{
	size_t names;

	if (elf_getshdrstrndx(elf, &names) || !elf_nextscn(elf, NULL))
		return -1;
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		GElf_Shdr header;
		const char *name = gelf_getshdr(section, &header) ?
					   elf_strptr(elf, names, header.sh_name) :
					   NULL;

		if (!name)
			return -1;
		if (aiectr_starts_with(name, ".ctrltext") && !contents->streams++)
			contents->stream = header;
		/* The packets of .ctrlpkt.pm load programs, not descriptors. */
		if (header.sh_size &&
		    (aiectr_starts_with(name, ".ctrldata") ||
		     (aiectr_starts_with(name, ".ctrlpkt") && !strstr(name, "pm"))))
			contents->has_control_packets = true;
	}
	return 0;
}

static int find_stream(const struct aiectr_whole_file *file, Elf *elf, struct contents *contents)
{
	const GElf_Shdr *stream = &contents->stream;
	GElf_Ehdr header;

	if (!gelf_getehdr(elf, &header))
		return aiectr_bad_input(
			"%s: offset 0: the ELF header is cut short or damaged; expected a whole one",
			file->path);
	if (header.e_machine == EM_AIE_CORE)
		return aiectr_bad_input(
			"%s: offset 18: this is a core's program, which 'aiectr pcs' reads; expected control code",
			file->path);
	if (list_sections(elf, contents))
		return aiectr_bad_input(
			"%s: offset %llu: expected section headers and their names. Is it truncated?",
			file->path, (u64)header.e_shoff);
	if (!contents->streams)
		return aiectr_bad_input(
			"%s: offset %llu: no section is named .ctrltext; expected control code",
			file->path, (u64)header.e_shoff);
	if (header.e_ident[EI_OSABI] != ELFOSABI_AIE2P)
		return aiectr_bad_input(
			"%s: offset %d: OS ABI %u, so this is assembled VE2 control code; expected the .asm that it was made from, such as merged_control.asm or aie_runtime_control.asm",
			file->path, EI_OSABI, header.e_ident[EI_OSABI]);
	if (stream->sh_offset > file->size || stream->sh_size > file->size - stream->sh_offset)
		return aiectr_bad_input(
			"%s: offset %llu: a .ctrltext of %llu bytes; expected it within the file's %zu",
			file->path, (u64)stream->sh_offset, (u64)stream->sh_size, file->size);
	return 0;
}

int aiectr_txn_play_elf(struct aiectr_whole_file *file, struct aiectr_shims *shims)
{
	struct contents contents = { 0 };
	struct aiectr_txn txn = { .path = file->path };
	Elf *elf;
	int err;

	elf_version(EV_CURRENT);
	elf = elf_memory(file->bytes, file->size);
	err = find_stream(file, elf, &contents);
	elf_end(elf);
	if (!err && contents.streams > 1)
		err = aiectr_traffic_give_up(
			&shims->traffic,
			"it holds %zu transaction streams, and does not say which make a run",
			contents.streams);
	if (!err && contents.has_control_packets)
		err = aiectr_traffic_give_up(
			&shims->traffic,
			"it holds control packets, and the descriptors in them cannot be seen");
	if (err)
		return -1;

	txn.file_offset = contents.stream.sh_offset;
	txn.bytes = (const u8 *)file->bytes + txn.file_offset;
	txn.size = contents.stream.sh_size;
	return aiectr_txn_play(&txn, shims);
}
