/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What stands in the way of comparing one run with another. */
#ifndef AIECTR_COMPARE_SETUPS_H
#define AIECTR_COMPARE_SETUPS_H

#include "profile/report.h"

/* One side of a comparison: a report, and what messages call it, such as "the baseline". */
struct aiectr_compared {
	const struct aiectr_report *report;
	const char *label;
};

/* Whether the run has no data, is not whole, or is of a command that failed; @why then says so. */
bool aiectr_run_is_flawed(const struct aiectr_report *report, char *why, size_t size);
/* Cuts ", playing WORKLOAD" from a model's name, so that two models compare equal. */
void aiectr_board_drop_workload(struct aiectr_board *board);
/* The method that gives the verdict, or "none". */
const char *aiectr_method_of(const struct aiectr_report *report);
/* Whether both have a memory load, and take it from different sources. */
bool aiectr_load_sources_differ(const struct aiectr_report *a, const struct aiectr_report *b);
/* Adds a warning for each difference in the set-up. */
void aiectr_setups_compare(struct aiectr_compared a, struct aiectr_compared b,
			   struct aiectr_messages *warnings);
/* Whether sums over the two are known to be of as many runs of the design. */
bool aiectr_runs_agree(const struct aiectr_report *a, const struct aiectr_report *b);
/* Warns if sums over the two may be of different amounts of work. */
void aiectr_lengths_compare(struct aiectr_compared a, struct aiectr_compared b,
			    struct aiectr_messages *warnings);

#endif /* AIECTR_COMPARE_SETUPS_H */
