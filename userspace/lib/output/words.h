/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Wording that the text and the pictures of a report share. */
#ifndef AIECTR_OUTPUT_WORDS_H
#define AIECTR_OUTPUT_WORDS_H

#include <math.h>

#include "base/units.h"
#include "profile/diagnosis.h"
#include "profile/roofline.h"

/* Formats operations or bytes per second; or per cycle, if the roofline has no clock. */
static inline struct aiectr_word aiectr_rate_word(const struct aiectr_roofline *roofline,
						  double rate, enum aiectr_figure_unit unit)
{
	if (!roofline->per_cycle || isnan(rate))
		return aiectr_value_word(rate, unit);
	return aiectr_word_of("%.*f %s/cycle", rate < 100 ? 2 : 0, rate,
			      unit == AIECTR_FIGURE_OPS_PER_S ? "op" : "B");
}

/* Completes "The memory load is ...". */
static inline const char *aiectr_load_source_words(enum aiectr_load_source source)
{
	if (source == AIECTR_LOAD_FROM_WAITS)
		return "taken as the time spent waiting";
	return source == AIECTR_LOAD_STATIC ? "from the static estimate" : "as measured";
}

/* Completes "If you ...". */
static inline const char *aiectr_what_if_words(enum aiectr_what_if change)
{
	static const char *const words[AIECTR_CHANGES] = {
		[AIECTR_FASTER_KERNEL] = "halve the kernel's time",
		[AIECTR_LESS_TRAFFIC] = "halve the traffic",
		[AIECTR_LESS_LATENCY] = "halve the latency",
		[AIECTR_MORE_BUFFERS] = "add buffers",
		[AIECTR_FETCH_ONCE] = "fetch each tensor once",
	};

	return words[change];
}

#endif /* AIECTR_OUTPUT_WORDS_H */
