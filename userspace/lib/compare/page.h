/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the outputs of a diff, a gate and a ranking share. */
#ifndef AIECTR_COMPARE_PAGE_H
#define AIECTR_COMPARE_PAGE_H

#include "compare/setups.h"
#include "output/render.h"
#include "output/text/page.h"

/* As text, Markdown or JSON. @put fills the root object. */
int aiectr_comparison_write(const void *data, enum aiectr_format format, const char *title,
			    aiectr_page_writer *write,
			    void (*put)(struct aiectr_writer root, const void *data), FILE *stream);

/* Says so if @board is modelled. @whose is such as "These figures". */
void aiectr_page_modelled(struct aiectr_page *page, const char *whose,
			  const struct aiectr_board *board);
/* Which are modelled, and then where each came from. The report of @b may be NULL. */
void aiectr_page_sides(struct aiectr_page *page, struct aiectr_party a, struct aiectr_party b);
void aiectr_page_cautions(struct aiectr_page *page, const struct aiectr_messages *warnings);
/* Null if there is no @report. */
void aiectr_put_side(struct aiectr_writer root, const char *key, const struct aiectr_report *report);
/* @data is a diff. */
void aiectr_put_diff(struct aiectr_writer root, const void *data);

#endif /* AIECTR_COMPARE_PAGE_H */
