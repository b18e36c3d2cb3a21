/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What is shown of a selection: its figures; or, where it has none, its counts. */
#ifndef AIECTR_DIAGNOSE_ITEMS_H
#define AIECTR_DIAGNOSE_ITEMS_H

#include "diagnose/figures.h"

/* @kind is that of the tiles that it is of. @meaning may be NULL. @labels has a bit for each count used. */
struct aiectr_item {
	const char *name;
	const char *meaning;
	enum aiectr_figure_unit unit;
	unsigned int kind;
	u32 labels;
};

size_t aiectr_item_count(struct aiectr_site_range range);
struct aiectr_item aiectr_item_of(struct aiectr_site_range range, size_t number);
struct aiectr_figure aiectr_item_value(struct aiectr_site_range range, size_t number);

#endif /* AIECTR_DIAGNOSE_ITEMS_H */
