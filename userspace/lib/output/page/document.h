/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Writes a whole document in the format that was asked for, and checks that it was written. */
#ifndef AIECTR_OUTPUT_PAGE_DOCUMENT_H
#define AIECTR_OUTPUT_PAGE_DOCUMENT_H

#include "base/json_writer.h"
#include "device/device.h"
#include "output/page/page.h"

/* Returns -1 only for a failure of its own, such as a lack of memory. */
typedef int aiectr_page_writer(struct aiectr_page *page, const void *data);
typedef void aiectr_json_writer(struct aiectr_writer root, const void *data);

/* Writes text, Markdown or HTML, and refuses other formats. Text does not show the @title. */
int aiectr_page_write(const void *data, enum aiectr_format format, const char *title,
		      aiectr_page_writer *write, FILE *stream);
/* Writes text, or JSON whose root object @put fills. With a @title, Markdown is accepted too. */
int aiectr_document_write(const void *data, enum aiectr_format format, const char *title,
			  aiectr_page_writer *write, aiectr_json_writer *put, FILE *stream);

/* If @board is modelled, says that @subject, such as "These figures", do not come from silicon. */
void aiectr_page_modelled(struct aiectr_page *page, const char *subject,
			  const struct aiectr_board *board);

#endif /* AIECTR_OUTPUT_PAGE_DOCUMENT_H */
