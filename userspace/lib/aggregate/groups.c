// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "aggregate/groups.h"

/* Nearly two of the steps in which gaps are looked for. */
#define LEAST_WORK_NS (750 * NSEC_PER_USEC)
/* The share of a turn by which its readings may be apart from the verdict's. */
#define MAX_SKEW 0.2

static size_t reading_size(const struct aiectr_groups *groups, unsigned int number)
{
	return groups->layout->groups[number].counter_count * sizeof(struct aiectr_ioc_value);
}

int aiectr_groups_init(struct aiectr_groups *groups, const struct aiectr_layout *layout)
{
	*groups = (struct aiectr_groups){ .layout = layout };
	for (unsigned int i = 0; i < layout->group_count; i++) {
		groups->items[i].last = aiectr_calloc(1, reading_size(groups, i));
		if (!groups->items[i].last)
			return -1;
	}
	return 0;
}

int aiectr_groups_copy(struct aiectr_groups *groups, const struct aiectr_groups *from)
{
	int err = 0;

	*groups = *from;
	for (unsigned int i = 0; i < groups->layout->group_count; i++)
		err |= aiectr_unshare(&groups->items[i].last, reading_size(groups, i));
	return err;
}

void aiectr_groups_free(struct aiectr_groups *groups)
{
	for (size_t i = 0; i < ARRAY_SIZE(groups->items); i++)
		free(groups->items[i].last);
}

void aiectr_groups_clear(struct aiectr_groups *groups, struct aiectr_counts *counts)
{
	for (unsigned int i = 0; i < groups->layout->group_count; i++)
		memset(counts->sums[i], 0,
		       groups->layout->groups[i].counter_count * sizeof(struct aiectr_sum));
	groups->lost_intervals = 0;
	groups->rotating = false;
	groups->turns_with_work = 0;
	counts->rotation_ns = 0;
	counts->work_unknown = false;
}

void aiectr_groups_mark(struct aiectr_groups *groups, unsigned int number,
			const struct aiectr_reading *reading,
			const struct aiectr_progress *progress)
{
	struct aiectr_group_state *group = &groups->items[number];

	memcpy(group->last, reading->values, reading_size(groups, number));
	group->last_ns = reading->begin_ns;
	group->last_progress = *progress;
	if (number >= AIECTR_FIRST_TURN && !groups->rotating) {
		groups->rotating = true;
		groups->first_turn = (struct aiectr_group_state){ NULL, reading->begin_ns,
								  *progress };
	}
}

/* The verdict's counters are read at other moments, so their gains are scaled to @ns by this. */
static double scale_to(u64 ns, const struct aiectr_progress *from, const struct aiectr_progress *to)
{
	return to->ns > from->ns ? (double)ns / (double)(to->ns - from->ns) : 0;
}

static double work_in(u64 ns, const struct aiectr_progress *from, const struct aiectr_progress *to)
{
	return (to->work - from->work) * scale_to(ns, from, to);
}

/* The time since a group's last reading. */
struct slice {
	u64 ns;
	double work;
	double working_cycles;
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

/* Returns whether any of the counters has lost an interval. Sets @began if one has its first count. */
static bool add_gains(struct aiectr_sum *sum, const struct aiectr_ioc_value *before,
		      const struct aiectr_ioc_value *after, size_t count, struct slice slice,
		      bool *began)
{
	bool lost = false, first = false;

	for (; count--; sum++, before++, after++) {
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
		if (after->total != before->total) {
			first |= !sum->count;
			sum->count += after->total - before->total;
		}
		sum->ns += slice.ns;
		sum->working_cycles += slice.working_cycles;
		if (slice.rotated)
			add_moments(sum, (double)(after->total - before->total), &slice);
	}
	*began = first;
	return lost;
}

static bool has_traffic(const struct aiectr_layout *layout, const struct aiectr_counts *counts,
			unsigned int number)
{
	const struct aiectr_site *site = layout->sites, *end = site + layout->site_count;

	for (; site < end && number != AIECTR_GROUP_VERDICT && number != AIECTR_GROUP_WAITS;
	     site++) {
		for (size_t i = 0; i < site->assignment_count && site->kind != AIECTR_MODULE_CORE;
		     i++) {
			const struct aiectr_assignment *assignment = &site->assignments[i];

			if (assignment->group == number &&
			    site->requests[assignment->request].role &&
			    counts->sums[number][assignment->place].count)
				return true;
		}
	}
	return false;
}

/* Where the array does not tell the working time, the step at a burst's end is partly idle. */
static double least_work(const struct aiectr_groups *groups, const struct aiectr_progress *progress,
			 u64 turn_ns)
{
	if (progress->array_tells_time)
		return 0;
	return (double)MIN(turn_ns / 2, LEAST_WORK_NS) * (double)groups->layout->info.clock_hz /
	       1e9;
}

/* A turn's counts are set against the working time, so both must be of nearly the same time. */
static bool is_skewed(const struct aiectr_group_state *group, u64 now_ns,
		      const struct aiectr_progress *progress)
{
	double skew_ns = fabs((double)group->last_ns - (double)group->last_progress.ns) +
			 fabs((double)now_ns - (double)progress->ns);

	return skew_ns > 2 * AIECTR_HELD_UP_NS + MAX_SKEW * (double)(now_ns - group->last_ns);
}

void aiectr_groups_add(struct aiectr_groups *groups, struct aiectr_counts *counts,
		       unsigned int number, const struct aiectr_reading *reading,
		       struct aiectr_progress *progress)
{
	struct aiectr_group_state *group = &groups->items[number];
	const struct slice slice = {
		.ns = reading->begin_ns - group->last_ns,
		.work = work_in(reading->begin_ns - group->last_ns, &group->last_progress, progress),
		.working_cycles = (progress->working_cycles - group->last_progress.working_cycles) *
				  scale_to(reading->begin_ns - group->last_ns,
					   &group->last_progress, progress),
		.excluded = progress->exclusions != group->last_progress.exclusions ||
			    (number >= AIECTR_FIRST_TURN &&
			     groups->layout->groups[number].optional &&
			     is_skewed(group, reading->begin_ns, progress)),
		.rotated = number >= AIECTR_FIRST_TURN,
	};
	bool began;

	if (reading->begin_ns <= group->last_ns)
		return;
	groups->lost_intervals += add_gains(counts->sums[number], group->last, reading->values,
					    groups->layout->groups[number].counter_count, slice,
					    &began);
	if (began && !progress->has_traffic)
		progress->has_traffic = has_traffic(groups->layout, counts, number);
	if (slice.rotated) {
		if (slice.working_cycles > least_work(groups, progress, slice.ns) ||
		    progress->ns == group->last_progress.ns)
			groups->turns_with_work |= BIT_ULL(number - AIECTR_FIRST_TURN);
		counts->work_unknown |= progress->ns == group->last_progress.ns;
		counts->rotation_ns = reading->begin_ns - groups->first_turn.last_ns;
		counts->rotation_work = work_in(counts->rotation_ns,
						&groups->first_turn.last_progress, progress);
	}
	aiectr_groups_mark(groups, number, reading, progress);
}
