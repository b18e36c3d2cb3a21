/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_UNITS_H
#define AIECTR_BASE_UNITS_H

#include "base/text.h"

enum aiectr_figure_unit {
	/* A fraction, which text shows as a percentage. */
	AIECTR_FIGURE_SHARE = 1,
	/* A quotient that is no part of a whole. */
	AIECTR_FIGURE_RATIO,
	AIECTR_FIGURE_COUNT,
	AIECTR_FIGURE_CYCLES,
	AIECTR_FIGURE_SECONDS,
	AIECTR_FIGURE_BYTES,
	AIECTR_FIGURE_BYTES_PER_S,
	AIECTR_FIGURE_PER_S,
	AIECTR_FIGURE_OPS_PER_BYTE,
	AIECTR_FIGURE_OPS_PER_S,
	AIECTR_FIGURE_OPS_PER_JOULE,
	AIECTR_FIGURE_WATTS,
	AIECTR_FIGURE_JOULES,
	/* Only check and sweep meet these: a time as JSON has it, 0 or 1, and an enum aiectr_verdict. */
	AIECTR_FIGURE_NS,
	AIECTR_FIGURE_FLAG,
	AIECTR_FIGURE_VERDICT,
};

/* A metric set's figure can have only the units up to this one. */
#define AIECTR_LAST_SET_UNIT AIECTR_FIGURE_PER_S

/* The unit's name in files and JSON, such as "bytes_per_s"; NULL for a verdict, and for zero. */
const char *aiectr_figure_unit_name(enum aiectr_figure_unit unit);
/* Formats a value for people, such as "12.5 GB/s"; "-" for NAN. */
struct aiectr_word aiectr_value_word(double value, enum aiectr_figure_unit unit);
/* Formats a share for a sentence or a summary, in whole percent; "<1%" rather than a false zero. */
struct aiectr_word aiectr_percent_word(double share);

#endif /* AIECTR_BASE_UNITS_H */
