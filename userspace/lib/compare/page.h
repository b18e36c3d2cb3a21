/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the outputs of a diff, a gate and a ranking share. */
#ifndef AIECTR_COMPARE_PAGE_H
#define AIECTR_COMPARE_PAGE_H

#include "compare/setups.h"
#include "output/page/document.h"
#include "output/render.h"

/* Says which reports are modelled, and where each came from. The report of @b may be NULL. */
void aiectr_page_sides(struct aiectr_page *page, struct aiectr_compared a, struct aiectr_compared b);
/* Describes @report under @key; writes null if @report is NULL. */
void aiectr_put_side(struct aiectr_writer root, const char *key, const struct aiectr_report *report);

#endif /* AIECTR_COMPARE_PAGE_H */
