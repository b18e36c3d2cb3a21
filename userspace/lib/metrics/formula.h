/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Arithmetic over a set's counts: + - * /, parentheses, min(), max(), numbers and names. */
#ifndef AIECTR_METRICS_FORMULA_H
#define AIECTR_METRICS_FORMULA_H

#include "base/base.h"

#define AIECTR_MAX_LABELS 32

/**
 * struct aiectr_formula_inputs - one tile, or the sum of several; NAN is what is unknown
 * @counts: one for each label, in the set's order; only those that the formula uses are read
 * @cycles: the cycles that have passed, summed over the tiles as the counts are
 * @seconds: the time that has passed, not summed
 * @clock_hz: the array's clock
 * @port_bytes: what a stream-switch port moves in a running cycle
 * @ddr_bytes_per_s: what DDR can move
 */
struct aiectr_formula_inputs {
	const double *counts;
	double cycles;
	double seconds;
	double clock_hz;
	double port_bytes;
	double ddr_bytes_per_s;
};

struct aiectr_formula;

/* @labels, at most AIECTR_MAX_LABELS, are the names that the formula may use beside the inputs. */
struct aiectr_formula *aiectr_formula_parse(const char *text, const char *const *labels,
					    size_t label_count);

/* Bit n of the result is set if the formula uses label n. */
u32 aiectr_formula_labels(const struct aiectr_formula *formula);
/* Returns NAN if the formula uses an unknown value, divides by zero, or overflows. */
double aiectr_formula_evaluate(const struct aiectr_formula *formula,
			       const struct aiectr_formula_inputs *inputs);
/* Whether @name is a function or an input, and so cannot be a label. */
bool aiectr_formula_reserves(const char *name);

#endif /* AIECTR_METRICS_FORMULA_H */
