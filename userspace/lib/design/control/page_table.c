// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Joins the sections of assembled VE2 code into pages, and applies the relocations to them. */

#include <stdlib.h>
#include <sys/param.h>

#include "base/bytes.h"
#include "design/control/page_table.h"

#define TEXT	   ".ctrltext"
#define DATA	   ".ctrldata"
#define PAGE_MAGIC 0xffff
#define MAX_PAGES  8192

/* The relocation types that add an argument's address to a shim's descriptor. */
#define SHIM_DMA_57	 2
#define SHIM_DMA_57_AIE4 6

struct reader {
	const struct aiectr_elf *elf;
	struct aiectr_traffic *traffic;
	struct aiectr_page_table *table;
	/* For each section, the pages that begin in it. */
	struct span {
		size_t first;
		size_t count;
	} * spans;
};

static const char *suffix_of(const struct aiectr_elf_section *section)
{
	return section->name + strlen(TEXT);
}

/* Sorts by controller and page, and a page's text before its data. */
static int by_page(const void *left, const void *right)
{
	const struct aiectr_elf_section *a = *(const struct aiectr_elf_section *const *)left;
	const struct aiectr_elf_section *b = *(const struct aiectr_elf_section *const *)right;
	int order = strverscmp(suffix_of(a), suffix_of(b));

	return order ? order : strcmp(b->name, a->name);
}

/* Copies as much of @section as fits, from @offset on. Returns how much that is. */
static size_t copy_from(const struct aiectr_elf_section *section, u64 offset, u8 *to, size_t room)
{
	size_t size = MIN(section->header.sh_size - offset, room);

	memcpy(to, section->bytes + offset, size);
	return size;
}

/* @text has whole pages, or else the start of one whose rest is in @data. */
static int add_page(struct reader *reader, const struct aiectr_elf_section *text, u64 offset,
		    const struct aiectr_elf_section *data)
{
	struct aiectr_place place = { reader->elf->path, "offset", text->header.sh_offset + offset };
	struct aiectr_page_table *table = reader->table;
	struct aiectr_code_page *page = &table->pages[table->count];
	u32 number = 0;
	size_t size;

	page->file_offset = place.number;
	if (*suffix_of(text) == '.')
		aiectr_scan_u32(suffix_of(text) + 1, &page->controller);
	if (table->count++ && page[-1].controller == page->controller)
		number = aiectr_le16(page[-1].bytes + AIECTR_PAGE_NUMBER) + 1;
	memset(page->arguments, 0xff, sizeof(page->arguments));
	size = copy_from(text, offset, page->bytes, sizeof(page->bytes));
	if (data)
		size += copy_from(data, 0, page->bytes + size, sizeof(page->bytes) - size);

	if (aiectr_le16(page->bytes) != PAGE_MAGIC ||
	    aiectr_le16(page->bytes + AIECTR_PAGE_NUMBER) != number)
		return aiectr_place_fail(&place,
					 "in %.40s, expected the header of page %u of assembled VE2 code",
					 text->name, number);
	if (size < aiectr_le16(page->bytes + AIECTR_PAGE_LENGTH))
		return aiectr_place_fail(&place,
					 "page %u has %zu bytes; expected the %u that its header gives",
					 number, size,
					 aiectr_le16(page->bytes + AIECTR_PAGE_LENGTH));
	return 0;
}

static int add_pages(struct reader *reader, const struct aiectr_elf_section **sorted)
{
	const struct aiectr_elf *elf = reader->elf;
	size_t count = 0, pages = 0;

	for (size_t i = 0; i < elf->count; i++) {
		const struct aiectr_elf_section *section = &elf->sections[i];

		if (aiectr_elf_section_is(section, TEXT))
			pages += howmany(section->header.sh_size, AIECTR_PAGE_BYTES);
		if (aiectr_elf_section_is(section, TEXT) || aiectr_elf_section_is(section, DATA))
			sorted[count++] = section;
	}
	if (!pages || pages > MAX_PAGES)
		return aiectr_bad_input("%s: has %zu pages; expected 1 to %d", elf->path, pages,
					MAX_PAGES);
	reader->table->pages = aiectr_calloc(pages, sizeof(*reader->table->pages));
	if (!reader->table->pages)
		return -1;
	qsort(sorted, count, sizeof(void *), by_page);

	for (size_t i = 0; i < count; i++) {
		const struct aiectr_elf_section *text = sorted[i], *data = NULL;
		struct span *span = &reader->spans[text - elf->sections];

		if (!aiectr_starts_with(text->name, TEXT))
			continue;
		if (i + 1 < count && !strcmp(suffix_of(text), suffix_of(sorted[i + 1])))
			data = sorted[i + 1];
		span->first = reader->table->count;
		for (u64 at = 0; at < text->header.sh_size; at += AIECTR_PAGE_BYTES, span->count++) {
			if (add_page(reader, text, at, data))
				return -1;
		}
	}
	return 0;
}

int aiectr_code_page_bind(struct aiectr_code_page *page, u64 pointer, u32 argument,
			  const struct aiectr_place *place)
{
	u64 word = (AIECTR_PAGE_HEADER_BYTES + pointer) / AIECTR_WORD_BYTES + AIECTR_BD_ADDRESS_LOW;

	if (pointer % AIECTR_WORD_BYTES || word >= ARRAY_SIZE(page->arguments))
		return aiectr_place_fail(place,
					 "found a descriptor at %llu; expected one at a word of its page",
					 pointer);
	/* Relocations are applied first, and take precedence over APPLY_OFFSET. */
	if (page->arguments[word] == AIECTR_ABSOLUTE)
		page->arguments[word] = argument;
	return 0;
}

/* The symbol's name is the argument, and its section has the page. */
static int relocate(const struct reader *reader, const GElf_Shdr *table, const GElf_Rela *relocation)
{
	const struct aiectr_place *place = &reader->traffic->place;
	/* Older files have the relocation type in the addend. */
	u64 kind = GELF_R_TYPE(relocation->r_info) ?: (u64)relocation->r_addend;
	u64 page = relocation->r_offset / AIECTR_PAGE_BYTES;
	u32 argument = AIECTR_CONTROL_CODE_ARGUMENT;
	GElf_Sym symbol;
	const char *name = aiectr_elf_symbol(reader->elf, table->sh_link,
					     GELF_R_SYM(relocation->r_info), &symbol);
	const char *rest = name ? aiectr_scan_u32(name, &argument) : NULL;
	const struct span *span;

	if (!name || symbol.st_shndx >= reader->elf->count)
		return aiectr_place_fail(place,
					 "a relocation has no symbol; expected one, in a section");
	if (kind == SHIM_DMA_57_AIE4)
		return aiectr_place_fail(place,
					 "the code is for aie4, whose registers differ; expected aie2ps");
	span = &reader->spans[symbol.st_shndx];
	if (reader->elf->sections[symbol.st_shndx].left_out)
		return 0;
	if (kind != SHIM_DMA_57 || !span->count ||
	    ((!rest || *rest) && !aiectr_starts_with(name, "control-code")))
		return aiectr_traffic_incomplete(reader->traffic,
						 "the host puts '%.40s' into the code at run time",
						 name);
	if (page >= span->count)
		return aiectr_place_fail(place,
					 "a relocation is at %llu; expected it within its section",
					 (u64)relocation->r_offset);
	return aiectr_code_page_bind(&reader->table->pages[span->first + page],
				     relocation->r_offset % AIECTR_PAGE_BYTES, argument, place);
}

static int apply_relocations(const struct reader *reader)
{
	const struct aiectr_elf *elf = reader->elf;

	for (size_t i = 0; i < elf->count; i++) {
		const GElf_Shdr *header = &elf->sections[i].header;
		GElf_Rela relocation;
		Elf_Data *data;

		if (header->sh_type != SHT_RELA)
			continue;
		reader->traffic->place = (struct aiectr_place){ elf->path, "offset",
								header->sh_offset };
		data = elf_getdata(elf_getscn(elf->elf, i), NULL);
		if (!data)
			return aiectr_place_fail(&reader->traffic->place,
						 "expected whole relocations");
		for (int n = 0; gelf_getrela(data, n, &relocation); n++) {
			if (relocate(reader, header, &relocation))
				return -1;
		}
	}
	return 0;
}

int aiectr_page_table_read(const struct aiectr_elf *elf, struct aiectr_traffic *traffic,
			   struct aiectr_page_table *table)
{
	struct reader reader = { .elf = elf,
				 .traffic = traffic,
				 .table = table,
				 .spans = aiectr_calloc(elf->count, sizeof(struct span)) };
	const struct aiectr_elf_section **sorted = aiectr_calloc(elf->count, sizeof(void *));
	int err = !reader.spans || !sorted || add_pages(&reader, sorted) ||
		  apply_relocations(&reader);

	free(reader.spans);
	free(sorted);
	return err ? -1 : 0;
}
