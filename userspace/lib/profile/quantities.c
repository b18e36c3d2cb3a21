// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "profile/quantities.h"

void aiectr_quantities_add(struct aiectr_quantities *list, struct aiectr_quantity quantity,
			   const char *format, ...)
{
	struct aiectr_quantity *items = aiectr_grow(list->items, list->count, sizeof(*items));
	char name[AIECTR_MESSAGE_SIZE];
	va_list arguments;

	if (!items)
		return;
	list->items = items;

	va_start(arguments, format);
	vsnprintf(name, sizeof(name), format, arguments);
	va_end(arguments);
	aiectr_text_clean(name);

	quantity.name = aiectr_strdup(name);
	if (!isfinite(quantity.value))
		quantity.value = NAN;
	if (quantity.history && (isnan(quantity.value) || !quantity.history->statistic.count))
		quantity.history = NULL;
	if (quantity.name)
		items[list->count++] = quantity;
}

const struct aiectr_quantity *aiectr_quantities_find(const struct aiectr_quantities *list,
						     const char *name)
{
	for (size_t i = 0; i < list->count; i++) {
		if (!strcmp(list->items[i].name, name))
			return &list->items[i];
	}
	return NULL;
}

void aiectr_quantities_free(struct aiectr_quantities *list)
{
	for (size_t i = 0; i < list->count; i++)
		free((char *)list->items[i].name);
	free(list->items);
}

bool aiectr_quantity_is_sum(const struct aiectr_quantity *quantity)
{
	return quantity->unit == AIECTR_FIGURE_COUNT || quantity->unit == AIECTR_FIGURE_CYCLES ||
	       quantity->unit == AIECTR_FIGURE_SECONDS || quantity->unit == AIECTR_FIGURE_BYTES ||
	       quantity->unit == AIECTR_FIGURE_JOULES;
}

double aiectr_quantity_spread(const struct aiectr_quantity *quantity)
{
	const struct aiectr_statistic *statistic;

	if (!quantity->history)
		return NAN;
	statistic = &quantity->history->statistic;
	if (aiectr_quantity_is_sum(quantity) && statistic->mean)
		return aiectr_statistic_deviation(statistic) *
		       fabs(quantity->value / statistic->mean);
	return aiectr_statistic_deviation(statistic);
}
