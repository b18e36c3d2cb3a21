// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The comparisons that rules are made of. */

#include "diagnose/findings/draft.h"

static bool note_test(struct aiectr_draft *draft, const char *figure, double value,
		      const char *relation, double threshold)
{
	/* Only a share has a threshold below 1. */
	if (threshold < 1)
		aiectr_say(draft->tests, "%s%s %.1f%% %s %.0f%%", *draft->tests ? ", " : "", figure,
			   100 * value, relation, 100 * threshold);
	else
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
