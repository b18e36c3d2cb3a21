/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The rule for idle time where neither the array nor the commands tell it: a stretch of 1 ms or
 * more in which no core computes is idle, and a shorter one is waiting.
 */
#ifndef AIECTR_AGGREGATE_WORKING_GAPS_H
#define AIECTR_AGGREGATE_WORKING_GAPS_H

#include "aggregate/working/step.h"

/* The sums of some steps. */
struct aiectr_steps {
	double ns;
	double cycles;
	double work;
};

/**
 * struct aiectr_gap_sums - steps, sorted by the rule
 * @inner: steps that were work throughout
 * @edges: steps that may be idle for an unknown part
 * @idle: steps that were idle throughout
 */
struct aiectr_gap_sums {
	struct aiectr_steps inner;
	struct aiectr_steps edges;
	struct aiectr_steps idle;
};

/**
 * struct aiectr_gaps - the steps that cannot be sorted yet; all zeros at the start
 * @held: the latest step with compute
 * @held_is_inner: nothing so far says that it is an edge
 * @has_computed: there has been a step with compute
 * @quiet: the steps without compute since then
 * @is_idle: those have added up to an idle stretch
 * @idle_counts: cores have stayed enabled in idle time, so an edge's cycles are not all work
 * @last_ns: the length of the latest step, or of a timely one if that was late
 * @inner: all inner steps so far, for their rate of work
 */
struct aiectr_gaps {
	struct aiectr_steps held;
	bool held_is_inner;
	bool has_computed;
	struct aiectr_steps quiet;
	bool is_idle;
	bool idle_counts;
	double last_ns;
	struct aiectr_steps inner;
};

void aiectr_gap_sums_add(struct aiectr_gap_sums *sums, const struct aiectr_gap_sums *more);
/* Sorts the steps before @next into @sums, and returns whether that was possible. */
bool aiectr_gaps_sort(struct aiectr_gaps *gaps, const struct aiectr_step *next,
		      struct aiectr_gap_sums *sums);
/* Takes @step, after aiectr_gaps_sort() has seen it. */
void aiectr_gaps_add(struct aiectr_gaps *gaps, const struct aiectr_step *step,
		     struct aiectr_gap_sums *sums);
void aiectr_gaps_finish(struct aiectr_gaps *gaps, struct aiectr_gap_sums *sums);
/* Returns the working cycles in @sums; NAN if the work comes in bursts too short to tell. */
double aiectr_gaps_working_cycles(const struct aiectr_gaps *gaps,
				  const struct aiectr_gap_sums *sums);

#endif /* AIECTR_AGGREGATE_WORKING_GAPS_H */
