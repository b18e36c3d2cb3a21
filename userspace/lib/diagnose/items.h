/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The items of a metric set are its figures; or, if it has none, the counts of its events. */
#ifndef AIECTR_DIAGNOSE_ITEMS_H
#define AIECTR_DIAGNOSE_ITEMS_H

#include "diagnose/figures.h"

/**
 * struct aiectr_item - describes one item
 * @name: the figure's name, or the event's label
 * @meaning: one sentence; NULL for an event
 * @unit: the unit of its value
 * @kind: the kind of tile that it is counted in
 * @labels: a bit for each event that it uses
 */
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
