// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "profile/figure.h"

void aiectr_figures_add(struct aiectr_figures *list, struct aiectr_figure figure,
			const char *format, ...)
{
	char name[AIECTR_MESSAGE_SIZE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(name, sizeof(name), format, arguments);
	va_end(arguments);

	figure.name = aiectr_clean_copy(name);
	if (!isfinite(figure.value))
		figure.value = NAN;
	if (figure.history && (isnan(figure.value) || !figure.history->statistic.count))
		figure.history = NULL;
	if (figure.name && aiectr_append(list->items, list->count))
		list->items[list->count - 1] = figure;
	else
		free((char *)figure.name);
}

const struct aiectr_figure *aiectr_figures_find(const struct aiectr_figures *list, const char *name)
{
	for (size_t i = 0; i < list->count; i++) {
		if (!strcmp(list->items[i].name, name))
			return &list->items[i];
	}
	return NULL;
}

double aiectr_figures_value(const struct aiectr_figures *list, const char *name)
{
	const struct aiectr_figure *figure = aiectr_figures_find(list, name);

	return figure ? figure->value : NAN;
}

void aiectr_figures_free(struct aiectr_figures *list)
{
	for (size_t i = 0; i < list->count; i++)
		free((char *)list->items[i].name);
	free(list->items);
}

bool aiectr_figure_is_sum(const struct aiectr_figure *figure)
{
	return figure->unit == AIECTR_FIGURE_COUNT || figure->unit == AIECTR_FIGURE_CYCLES ||
	       figure->unit == AIECTR_FIGURE_SECONDS || figure->unit == AIECTR_FIGURE_BYTES ||
	       figure->unit == AIECTR_FIGURE_JOULES || figure->unit == AIECTR_FIGURE_NS;
}

struct aiectr_figure_info aiectr_figure_info_of(const struct aiectr_figure *figure)
{
	static const struct aiectr_statistic unknown = { .min = NAN, .max = NAN, .mean = NAN };
	const struct aiectr_statistic *statistic = figure->history ? &figure->history->statistic :
								     &unknown;

	return (struct aiectr_figure_info){
		.name = figure->name,
		.unit = aiectr_figure_unit_name(figure->unit),
		.meaning = figure->meaning,
		.better = aiectr_better_name(figure->better),
		.value = figure->value,
		.coverage = figure->coverage,
		.intervals = statistic->count,
		.min = statistic->min,
		.max = statistic->max,
		.mean = statistic->mean,
		.stddev = aiectr_statistic_deviation(statistic),
	};
}

const char *aiectr_better_name(enum aiectr_better better)
{
	if (!better)
		return NULL;
	return better == AIECTR_HIGHER_IS_BETTER ? "higher" : "lower";
}
