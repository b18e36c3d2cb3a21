// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Gives the counts of sets and events over a run, scaling those that were rotated.
 *
 * Scaling by time alone is unsteady where work comes in bursts, since one turn happens to get more
 * of them than another. But the verdict's counters say how much work each slice had, and how much
 * the whole run. So a rotated count is corrected along the line that its slices make with the work.
 */

#include <math.h>
#include <stdlib.h>

#include "profile/counts.h"

/* The fitted line means nothing with fewer slices, or if their work varies by less than this share. */
#define MIN_SLICES 6
#define MIN_SPREAD 0.1

int aiectr_counts_init(struct aiectr_counts *counts, const struct aiectr_layout *layout)
{
	for (unsigned int group = 0; group < layout->group_count; group++) {
		counts->sums[group] = aiectr_calloc(layout->groups[group].counter_count,
						    sizeof(struct aiectr_sum));
		if (!counts->sums[group])
			return -1;
	}
	return 0;
}

void aiectr_counts_free(struct aiectr_counts *counts)
{
	/* NOLINTNEXTLINE(bugprone-sizeof-expression): the entries are pointers */
	for (size_t group = 0; group < ARRAY_SIZE(counts->sums); group++)
		free(counts->sums[group]);
}

struct aiectr_sum aiectr_counts_sum(const struct aiectr_counts *counts,
				    const struct aiectr_site *site, int request, u64 turns)
{
	struct aiectr_sum all = { 0 };

	for (const struct aiectr_assignment *assignment = site->assignments;
	     assignment < site->assignments + site->assignment_count; assignment++) {
		const struct aiectr_sum *sum = &counts->sums[assignment->group][assignment->place];

		if (assignment->request != request ||
		    (assignment->group >= AIECTR_FIRST_TURN &&
		     !(turns & BIT_ULL(assignment->group - AIECTR_FIRST_TURN))))
			continue;
		all.count += sum->count;
		all.ns += sum->ns;
		all.missed_ns += sum->missed_ns;
		all.working_cycles += sum->working_cycles;
		all.steps += sum->steps;
		all.had_clock |= sum->had_clock;
		all.displaced |= sum->displaced;
		all.work += sum->work;
		all.work_by_work += sum->work_by_work;
		all.work_by_count += sum->work_by_count;
		all.count_by_count += sum->count_by_count;
	}
	return all;
}

static double covariance(const struct aiectr_sum *sum)
{
	return sum->work_by_count - (double)sum->count * sum->work / (double)sum->ns;
}

/* How much a count gains with the work; zero where the slices cannot say. */
static double slope(const struct aiectr_sum *sum)
{
	double variance = sum->work_by_work - sum->work * sum->work / (double)sum->ns;

	if (sum->steps < MIN_SLICES || sum->missed_ns ||
	    variance <= MIN_SPREAD * MIN_SPREAD * sum->work_by_work)
		return 0;
	return covariance(sum) / variance;
}

/* What to add to a count that was scaled by time, as its slices had too much or too little work. */
static double correction(const struct aiectr_counts *counts, const struct aiectr_sum *sum)
{
	return slope(sum) *
	       (counts->rotation_work - sum->work / (double)sum->ns * (double)counts->rotation_ns);
}

double aiectr_counts_spread(const struct aiectr_counts *counts, const struct aiectr_sum *sum)
{
	double count = (double)sum->count, ns = (double)sum->ns, residual;

	if (!sum->count || sum->steps < 2 || sum->ns >= counts->rotation_ns)
		return 0;
	residual = sum->count_by_count - count * count / ns -
		   (counts->work_unknown ? 0 : slope(sum) * covariance(sum));
	return sqrt(fmax(residual, 0) / (double)(sum->steps - 1) * ns *
		    (1 - ns / (double)counts->rotation_ns)) /
	       count;
}

static struct aiectr_figure scale(const struct aiectr_counts *counts, const struct aiectr_sum *sum)
{
	double seen_ns = (double)sum->ns, all_ns = (double)counts->rotation_ns;
	/* Lost intervals are left out, also those that fell in other turns. */
	double ns = all_ns * seen_ns / (seen_ns + (double)sum->missed_ns);
	struct aiectr_figure estimate = { .value = (double)sum->count * ns / seen_ns,
					  .coverage = seen_ns / all_ns,
					  .ns = ns };

	if (counts->work_unknown || counts->rotation_work <= 0)
		return estimate;
	/* Turns that all fell in idle time say nothing of the work. */
	if (sum->work <= 0)
		return (struct aiectr_figure){ .value = NAN, .ns = ns };
	estimate.value = fmax(estimate.value + correction(counts, sum), (double)sum->count);
	estimate.coverage = fmin(estimate.coverage, sum->work / counts->rotation_work);
	return estimate;
}

/* Scales a count that covers @read_ns up to the report's whole length. */
static struct aiectr_figure extend(const struct aiectr_counts *counts,
				   struct aiectr_figure estimate, u64 read_ns)
{
	double factor = counts->span_ns ? (double)counts->span_ns / (double)read_ns : 1;

	return (struct aiectr_figure){ .value = estimate.value * factor,
				       .coverage = estimate.coverage / fmax(factor, 1),
				       .ns = estimate.ns * factor };
}

struct aiectr_figure aiectr_counts_estimate(const struct aiectr_counts *counts,
					    const struct aiectr_site *site, int request, u64 turns)
{
	struct aiectr_sum sum = aiectr_counts_sum(counts, site, request, turns);
	u64 read_ns = sum.ns + sum.missed_ns;

	if (!sum.had_clock || !sum.ns)
		return (struct aiectr_figure){ .value = NAN };
	if (turns)
		return extend(counts, scale(counts, &sum), counts->rotation_ns);
	return extend(counts,
		      (struct aiectr_figure){ .value = (double)sum.count,
					      .coverage = (double)sum.ns / (double)read_ns,
					      .ns = (double)sum.ns },
		      read_ns);
}
