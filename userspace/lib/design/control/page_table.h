/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_PAGE_TABLE_H
#define AIECTR_DESIGN_CONTROL_PAGE_TABLE_H

#include "design/control/elf_sections.h"
#include "design/shim/shim.h"
#include "design/shim/traffic.h"

#define AIECTR_PAGE_BYTES 8192

/* The fields of a page's header. The next page's length is 0 where the code ends. */
enum aiectr_page_field {
	AIECTR_PAGE_NUMBER = 2,
	AIECTR_PAGE_LENGTH = 8,
	AIECTR_PAGE_NEXT_LENGTH = 10,
	AIECTR_PAGE_HEADER_BYTES = 16,
};

/* A page of assembled VE2 code: a header, then jobs, then their data. */
struct aiectr_code_page {
	u32 controller;
	u64 file_offset;
	u8 bytes[AIECTR_PAGE_BYTES];
	/* For each word, the argument whose address is added to it, or AIECTR_ABSOLUTE. */
	u32 arguments[AIECTR_PAGE_BYTES / AIECTR_WORD_BYTES];
};

/* Each controller's pages are together, in the order of their numbers from 0. */
struct aiectr_page_table {
	struct aiectr_code_page *pages;
	size_t count;
};

/* The caller frees the pages, also after a failure. */
int aiectr_page_table_read(const struct aiectr_elf *elf, struct aiectr_traffic *traffic,
			   struct aiectr_page_table *table);
/* Binds the descriptor at @pointer, an offset from the end of the header, to @argument. */
int aiectr_code_page_bind(struct aiectr_code_page *page, u64 pointer, u32 argument,
			  const struct aiectr_place *place);

int aiectr_pages_play(const struct aiectr_elf *elf, struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_CONTROL_PAGE_TABLE_H */
