// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Formats figures with their units. */

#include <math.h>

#include "base/units.h"

static const struct {
	const char *name;
	const char *symbol;
} units[] = {
	[AIECTR_FIGURE_SHARE] = { "share", NULL },
	[AIECTR_FIGURE_RATIO] = { "ratio", NULL },
	[AIECTR_FIGURE_COUNT] = { "count", NULL },
	[AIECTR_FIGURE_CYCLES] = { "cycles", NULL },
	[AIECTR_FIGURE_SECONDS] = { "seconds", NULL },
	[AIECTR_FIGURE_BYTES] = { "bytes", "B" },
	[AIECTR_FIGURE_BYTES_PER_S] = { "bytes_per_s", "B/s" },
	[AIECTR_FIGURE_PER_S] = { "per_s", "/s" },
	[AIECTR_FIGURE_OPS_PER_BYTE] = { "ops_per_byte", "op/B" },
	[AIECTR_FIGURE_OPS_PER_S] = { "ops_per_s", "op/s" },
	[AIECTR_FIGURE_OPS_PER_JOULE] = { "ops_per_joule", "op/J" },
	[AIECTR_FIGURE_WATTS] = { "watts", "W" },
	[AIECTR_FIGURE_JOULES] = { "joules", "J" },
	[AIECTR_FIGURE_NS] = { "ns", NULL },
	[AIECTR_FIGURE_FLAG] = { "count", NULL },
	[AIECTR_FIGURE_VERDICT] = { NULL, NULL },
};

const char *aiectr_figure_unit_name(enum aiectr_figure_unit unit)
{
	return units[unit].name;
}

static struct aiectr_word prefixed_word(double value, const char *symbol)
{
	static const char *const prefixes[] = { "", "k", "M", "G", "T", "P" };
	size_t i = 0;

	for (; fabs(value) >= 999.5 && i + 1 < ARRAY_SIZE(prefixes); i++)
		value /= 1000;
	return aiectr_word_of("%.3g %s%s", value, prefixes[i], symbol);
}

struct aiectr_word aiectr_value_word(double value, enum aiectr_figure_unit unit)
{
	if (isnan(value))
		return aiectr_word_of("-");
	if (units[unit].symbol)
		return prefixed_word(value, units[unit].symbol);
	if (unit == AIECTR_FIGURE_SECONDS)
		return aiectr_time_word(value * 1e9);
	if (unit == AIECTR_FIGURE_NS)
		return aiectr_time_word(value);
	if (unit == AIECTR_FIGURE_SHARE)
		return aiectr_word_of("%.1f%%", 100 * value);
	if (unit == AIECTR_FIGURE_RATIO)
		return aiectr_word_of("%.3g", value);
	if (fabs(value) >= 1e10)
		return prefixed_word(value, unit == AIECTR_FIGURE_CYCLES ? "cycles" : "");
	return aiectr_word_of("%.0f%s", value, unit == AIECTR_FIGURE_CYCLES ? " cycles" : "");
}

struct aiectr_word aiectr_percent_word(double share)
{
	if (isnan(share))
		return aiectr_word_of("-");
	return aiectr_word_of(share >= 0.0005 && share <= 0.005 ? "<1%%" : "%.0f%%", 100 * share);
}
