// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The comparisons and bounds that rules are made of. */

#include <stdarg.h>

#include "diagnose/findings/draft.h"

/* Less of the time than this is within the error of the counts, and bounds nothing. */
#define LEAST_LEFT 0.001
/* Gains are rounded to this many parts, so that those with the same bound tie. */
#define GAIN_STEPS 1e6

static bool note_test(struct aiectr_draft *draft, const char *figure, double value,
		      const char *relation, double threshold)
{
	aiectr_say(draft->tests, "%s%s %.*f %s %.2f", *draft->tests ? ", " : "", figure,
		   value < 100 ? 3 : 0, value, relation, threshold);
	return true;
}

bool aiectr_knows(struct aiectr_draft *draft, bool known)
{
	draft->unknown |= !known;
	return known;
}

bool aiectr_at_least(struct aiectr_draft *draft, const char *figure, double value, double threshold)
{
	return aiectr_knows(draft, !isnan(value)) && value >= threshold &&
	       note_test(draft, figure, value, ">=", threshold);
}

/* Rounding must not show a value on the wrong side of its threshold. */
bool aiectr_below(struct aiectr_draft *draft, const char *figure, double value, double threshold)
{
	return aiectr_knows(draft, !isnan(value)) && value < threshold &&
	       note_test(draft, figure, fmin(value, threshold - 0.001), "<", threshold);
}

void aiectr_bound_gain(struct aiectr_draft *draft, double left, const char *format, ...)
{
	double gain = round(GAIN_STEPS / left) / GAIN_STEPS;
	va_list arguments;

	if (!(left >= LEAST_LEFT) || gain >= draft->gain)
		return;
	draft->gain = gain;
	va_start(arguments, format);
	vsnprintf(draft->bound, sizeof(draft->bound), format, arguments);
	va_end(arguments);
}

void aiectr_bound_by_saving(struct aiectr_draft *draft, double saved)
{
	aiectr_bound_gain(draft, 1 - saved, "this can save no more than %.0f%% of the time",
			  100 * saved);
}

void aiectr_bound_by_compute(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	aiectr_bound_gain(draft, scope->core.compute_share,
			  "the compute of tile %s is then the limit",
			  aiectr_tile_word(scope->core.tile).text);
}

void aiectr_bound_by_memory(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	const struct aiectr_scope_traffic *traffic = aiectr_scope_traffic(scope);

	aiectr_bound_gain(draft, scope->diagnosis.breakdown.memory_load, "%s is then the limit",
			  traffic->ddr_limits ? "DDR" : traffic->channel);
}
