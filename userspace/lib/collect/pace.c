// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <sys/param.h>

#include "collect/pace.h"

/* A reset of the array costs the whole step in which it falls. */
#define LONGEST_PERIOD_NS (10 * NSEC_PER_MSEC)
/* For this long after a reset, readings are quick, as contexts may be taking turns. */
#define DISRUPTED_NS (100 * NSEC_PER_MSEC)
/* The shares of the time that readings may take. Together they stay within a quarter of a CPU. */
#define FULL_SHARE  0.025
#define QUICK_SHARE 0.2
#define SETS_SHARE  0.1
#define SPARE_SHARE 0.01
/* So that a short run sees every turn, full readings go at QUICK_SHARE until they have taken this. */
#define CREDIT_NS (20 * NSEC_PER_MSEC)
/* Quick readings that hold the bus longer than this cannot come often enough to find a gap. */
#define SLOW_NS (300 * NSEC_PER_USEC)
/* A full reading that is quicker than this is not worth saving. */
#define CHEAP_NS (25 * NSEC_PER_USEC)

/* The longest part of @ns that is at most @most_ns, and of which a whole number make it up. */
static u64 even_part_ns(u64 ns, u64 most_ns)
{
	u64 parts = (ns + most_ns - 1) / most_ns;

	return (ns + parts - 1) / parts;
}

void aiectr_pace_init(struct aiectr_pace *pace, const struct aiectr_report *report)
{
	*pace = (struct aiectr_pace){
		.report = report,
		.step_ns = even_part_ns(report->interval_ns,
					report->metric ? AIECTR_QUICK_NS : LONGEST_PERIOD_NS),
		.period_ns = even_part_ns(aiectr_report_counts_interval_ns(report),
					  LONGEST_PERIOD_NS),
		.credit_ns = CREDIT_NS,
	};
	aiectr_schedule_init(&pace->schedule, 0);
}

static u64 now_ns(const struct aiectr_pace *pace)
{
	return pace->report->duration_ns;
}

/* The next end of a part of @part_ns, where those are counted anew from each end of @whole_ns. */
static u64 next_end_ns(const struct aiectr_pace *pace, u64 part_ns, u64 whole_ns)
{
	u64 offset = pace->report->duration_ns % whole_ns;

	return now_ns(pace) - offset + MIN((offset / part_ns + 1) * part_ns, whole_ns);
}

static bool has_own_interval(const struct aiectr_pace *pace)
{
	return pace->report->interval_ns < LONGEST_PERIOD_NS;
}

void aiectr_pace_restart(struct aiectr_pace *pace, u64 turn_ns)
{
	pace->credit_ns = CREDIT_NS;
	pace->disrupted_ns = 0;
	pace->quick_rested_ns = 0;
	pace->full_rested_ns = aiectr_whole((double)pace->full.cost_ns / QUICK_SHARE);
	pace->full_due_ns = MIN(turn_ns, AIECTR_QUICK_NS);
}

u64 aiectr_pace_due_ns(const struct aiectr_pace *pace, bool needs_no_gaps)
{
	u64 full_ns = MAX(pace->full_due_ns, pace->full_rested_ns);
	u64 quick_ns = MAX(next_end_ns(pace, pace->step_ns, pace->report->interval_ns),
			   pace->quick_rested_ns);

	if (needs_no_gaps && !has_own_interval(pace) &&
	    (!pace->disrupted_ns || now_ns(pace) > pace->disrupted_ns + DISRUPTED_NS))
		quick_ns = now_ns(pace) +
			   MAX(LONGEST_PERIOD_NS,
			       aiectr_whole((double)pace->quick.cost_ns / SPARE_SHARE));
	return MIN(quick_ns, full_ns);
}

/* One that is nearly due is taken now, since a very short step would follow. */
bool aiectr_pace_is_full(const struct aiectr_pace *pace, u64 time_ns)
{
	return time_ns >= pace->full_rested_ns && time_ns + pace->step_ns / 2 >= pace->full_due_ns;
}

/* Readings that are too slow to find a gap serve only the timeline, and come seldom. */
void aiectr_pace_note_quick(struct aiectr_pace *pace, u64 spent_ns, u64 bus_ns)
{
	double share = pace->report->layout->selection_count ? SETS_SHARE : QUICK_SHARE;
	u64 period_ns = aiectr_budget_period_ns(&pace->quick, spent_ns, share);

	pace->least_ns = period_ns;
	if (bus_ns > SLOW_NS && !has_own_interval(pace))
		period_ns = aiectr_whole((double)period_ns * share / SPARE_SHARE);
	pace->quick_rested_ns = now_ns(pace) + period_ns;
}

/* In a long run, 7/8 to 9/8 of the least time keeps readings out of step with the commands. */
static u64 full_rest_ns(struct aiectr_pace *pace)
{
	u64 quarter_ns = pace->least_ns / 4;

	if (pace->credit_ns)
		return pace->least_ns;
	return pace->least_ns - quarter_ns + aiectr_schedule_slice_ns(&pace->schedule, quarter_ns);
}

void aiectr_pace_note_full(struct aiectr_pace *pace, u64 spent_ns, u64 turn_ns)
{
	const struct aiectr_report *report = pace->report;
	double share = report->layout->selection_count ? SETS_SHARE : FULL_SHARE;
	u64 calm_ns = now_ns(pace) - pace->disrupted_ns;

	pace->credit_ns -= MIN(spent_ns, pace->credit_ns);
	pace->least_ns = aiectr_budget_period_ns(&pace->full, spent_ns,
						 pace->credit_ns ? QUICK_SHARE : share);
	pace->full_rested_ns = now_ns(pace) + full_rest_ns(pace);
	pace->quick_rested_ns = MAX(pace->quick_rested_ns, now_ns(pace) + 2 * spent_ns);
	if (pace->quick_rested_ns < pace->full_rested_ns && has_own_interval(pace))
		pace->least_ns = pace->quick_rested_ns - now_ns(pace);

	/* After a start or a reset, readings come soon and then ever later, as work may be short. */
	turn_ns = MIN(turn_ns, MAX(calm_ns, AIECTR_QUICK_NS));
	pace->full_due_ns =
		MIN(now_ns(pace) + turn_ns,
		    next_end_ns(pace, pace->period_ns, aiectr_report_counts_interval_ns(report)));
}

bool aiectr_pace_is_sparse(const struct aiectr_pace *pace)
{
	return pace->report->metric && pace->full.cost_ns > CHEAP_NS;
}
