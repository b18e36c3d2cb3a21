// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "output/page/document.h"
#include "output/render.h"

int aiectr_page_write(const void *data, enum aiectr_format format, const char *title,
		      aiectr_page_writer *write, FILE *stream)
{
	struct aiectr_page page = { .format = format, .stream = stream };
	char clean[AIECTR_MESSAGE_SIZE];
	int err;

	if (format == AIECTR_FORMAT_TEXT)
		page.ops = &aiectr_text_ops;
	else if (format == AIECTR_FORMAT_MARKDOWN)
		page.ops = &aiectr_markdown_ops;
	else if (format == AIECTR_FORMAT_HTML)
		page.ops = &aiectr_html_ops;
	else
		return aiectr_refuse_format(format);

	if (page.ops->begin) {
		snprintf(clean, sizeof(clean), "%s", title);
		aiectr_text_clean(clean);
		page.ops->begin(&page, clean);
	}
	err = write(&page, data);
	aiectr_page_end_table(&page);
	if (page.ops->end)
		page.ops->end(&page);
	return err || page.failed ? -1 : aiectr_flush(stream);
}

int aiectr_document_write(const void *data, enum aiectr_format format, const char *title,
			  aiectr_page_writer *write, aiectr_json_writer *put, FILE *stream)
{
	struct aiectr_writer root;
	bool failed = false;

	if (format == AIECTR_FORMAT_TEXT || (format == AIECTR_FORMAT_MARKDOWN && title))
		return aiectr_page_write(data, format, title, write, stream);
	if (format != AIECTR_FORMAT_JSON)
		return aiectr_refuse_format(format);
	root = aiectr_writer_new(&failed);
	put(root, data);
	return aiectr_writer_print(root, stream) ? -1 : aiectr_flush(stream);
}

void aiectr_page_modelled(struct aiectr_page *page, const char *subject,
			  const struct aiectr_board *board)
{
	if (board->modelled)
		aiectr_page_paragraph(page, "%s come from %s, not from silicon.", subject,
				      board->is_model ? "a model" : "an emulated board");
}
