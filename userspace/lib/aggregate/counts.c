// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Adds up the counters of sets and events, and scales those that were rotated.
 *
 * Scaling by time alone is unsteady where work comes in bursts, since one turn happens to get more
 * of them than another. But the verdict's counters say how much work each slice had, and how much
 * the whole run. So a rotated count is corrected along the line that its slices make with the work.
 */

#include <math.h>
#include <stdlib.h>

#include "aggregate/counts.h"

/* That line means nothing with fewer slices, or if their work varies by less than this share. */
#define FEWEST_SLICES 6
#define LEAST_SPREAD  0.1

int aiectr_counts_init(struct aiectr_counts *counts, const struct aiectr_layout *layout)
{
	*counts = (struct aiectr_counts){ .layout = layout };
	for (unsigned int i = 0; i < layout->group_count; i++) {
		struct aiectr_group_counts *group = &counts->groups[i];

		group->sums = aiectr_calloc(layout->groups[i].counter_count + 1,
					    sizeof(*group->sums));
		group->last = aiectr_calloc(layout->groups[i].counter_count + 1,
					    sizeof(*group->last));
		if (!group->sums || !group->last)
			return -1;
	}
	return 0;
}

void aiectr_counts_free(struct aiectr_counts *counts)
{
	for (size_t i = 0; i < ARRAY_SIZE(counts->groups); i++) {
		free(counts->groups[i].sums);
		free(counts->groups[i].last);
	}
}

void aiectr_counts_clear(struct aiectr_counts *counts)
{
	for (unsigned int i = 0; i < counts->layout->group_count; i++)
		memset(counts->groups[i].sums, 0,
		       counts->layout->groups[i].counter_count * sizeof(struct aiectr_sum));
	counts->lost_intervals = 0;
	counts->rotating = false;
	counts->rotation_ns = 0;
	counts->work_unknown = false;
}

void aiectr_counts_mark(struct aiectr_counts *counts, unsigned int number,
			const struct aiectr_reading *reading,
			const struct aiectr_progress *progress)
{
	struct aiectr_group_counts *group = &counts->groups[number];

	memcpy(group->last, reading->values,
	       counts->layout->groups[number].counter_count * sizeof(*group->last));
	group->last_ns = reading->begin_ns;
	group->last_progress = *progress;
	if (number >= AIECTR_FIRST_TURN && !counts->rotating) {
		counts->rotating = true;
		counts->rotation_begin_ns = reading->begin_ns;
		counts->first_progress = *progress;
	}
}

/* The verdict is not read at quite the same moments, so its rate is what carries over. */
static double work_in(u64 ns, const struct aiectr_progress *from, const struct aiectr_progress *to)
{
	return to->ns > from->ns ?
		       (to->work - from->work) * (double)ns / (double)(to->ns - from->ns) :
		       0;
}

/* The time since a group's last reading. */
struct slice {
	u64 ns;
	double work;
	bool excluded;
	bool rotated;
};

static void add_moments(struct aiectr_sum *sum, double gain, const struct slice *slice)
{
	double per_ns = 1 / (double)slice->ns;

	sum->steps++;
	sum->work += slice->work;
	sum->work_by_work += slice->work * slice->work * per_ns;
	sum->count_by_count += gain * gain * per_ns;
	sum->work_by_count += slice->work * gain * per_ns;
}

static bool stays_armed(const struct aiectr_ioc_value *before, const struct aiectr_ioc_value *after)
{
	return before->state == AIECTR_STATE_ARMED && after->state == AIECTR_STATE_ARMED &&
	       before->lost_intervals == after->lost_intervals;
}

/* Returns whether any of the counters has lost an interval. */
static bool add_gains(struct aiectr_group_counts *group, const struct aiectr_ioc_value *after,
		      size_t count, struct slice slice)
{
	const struct aiectr_ioc_value *before = group->last;
	bool lost = false;

	for (struct aiectr_sum *sum = group->sums; count--; sum++, before++, after++) {
		bool whole = stays_armed(before, after);

		if (whole) {
			sum->had_clock = true;
		} else {
			sum->had_clock |= before->state == AIECTR_STATE_ARMED ||
					  after->state == AIECTR_STATE_ARMED || after->total;
			sum->displaced |= after->state == AIECTR_STATE_DISPLACED;
			lost |= after->lost_intervals != before->lost_intervals;
			whole = aiectr_gain_is_whole(before, after, slice.work > 0);
		}
		if (slice.excluded || !whole) {
			sum->missed_ns += slice.ns;
			continue;
		}
		sum->count += after->total - before->total;
		sum->ns += slice.ns;
		if (slice.rotated)
			add_moments(sum, (double)(after->total - before->total), &slice);
	}
	return lost;
}

void aiectr_counts_add(struct aiectr_counts *counts, unsigned int number,
		       const struct aiectr_reading *reading, const struct aiectr_progress *progress)
{
	struct aiectr_group_counts *group = &counts->groups[number];
	const struct slice slice = {
		.ns = reading->begin_ns - group->last_ns,
		.work = work_in(reading->begin_ns - group->last_ns, &group->last_progress, progress),
		.excluded = progress->exclusions != group->last_progress.exclusions,
		.rotated = number >= AIECTR_FIRST_TURN,
	};

	if (reading->begin_ns <= group->last_ns)
		return;
	counts->lost_intervals += add_gains(group, reading->values,
					    counts->layout->groups[number].counter_count, slice);
	if (slice.rotated) {
		counts->work_unknown |= progress->ns == group->last_progress.ns;
		counts->rotation_ns = reading->begin_ns - counts->rotation_begin_ns;
		counts->rotation_work = work_in(counts->rotation_ns, &counts->first_progress,
						progress);
	}
	aiectr_counts_mark(counts, number, reading, progress);
}

struct aiectr_sum aiectr_counts_sum(const struct aiectr_counts *counts,
				    const struct aiectr_site *site, int request, u64 turns)
{
	struct aiectr_sum all = { 0 };

	for (const struct aiectr_assignment *assignment = site->assignments;
	     assignment < site->assignments + site->assignment_count; assignment++) {
		const struct aiectr_sum *sum =
			&counts->groups[assignment->group].sums[assignment->place];

		if (assignment->request != request ||
		    (assignment->group >= AIECTR_FIRST_TURN &&
		     !(turns & BIT_ULL(assignment->group - AIECTR_FIRST_TURN))))
			continue;
		all.count += sum->count;
		all.ns += sum->ns;
		all.missed_ns += sum->missed_ns;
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

	if (sum->steps < FEWEST_SLICES || sum->missed_ns ||
	    variance <= LEAST_SPREAD * LEAST_SPREAD * sum->work_by_work)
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

/* What was counted in @read_ns of the report stands for all of it. */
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
