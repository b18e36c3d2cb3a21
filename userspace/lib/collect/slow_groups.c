// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads the counters of sets and cross-checks: about once an interval, in the time that is left. */

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "collect/slow_groups.h"
#include "recording/recorder.h"

/* A reset of the array costs the whole step in which it falls. */
#define LONGEST_PERIOD_NS (10 * NSEC_PER_MSEC)
/* A ring's readings do not fall on the ends of intervals, so a load by interval needs more. */
#define SHIM_READINGS_IN_A_PERIOD 5
/* Often enough to tell the traffic in an idle gap from that of the work. */
#define BURSTY_SHIMS_NS (AIECTR_IDLE_NS / 2)
/* Of the time, for all reading; the rest of a quarter is for what a sweep's time leaves out. */
#define WHOLE_SHARE 0.2
/* Of a reading's period. A sweep that is quicker than this is not worth saving. */
#define NEGLIGIBLE_SWEEP_DIVISOR 100
/* A ring beside the verdict's takes one part in this many of the time at most. */
#define STREAM_DUTY_DIVISOR 32
#define WAITS_DUTY_DIVISOR  12
/* The shims are given up after this many lost intervals, if those come this often. */
#define MANY_LOSSES	 3
#define FREQUENT_LOSS_NS (100 * NSEC_PER_MSEC)

static bool reads_any(const struct aiectr_slow_groups *slow_groups)
{
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		if (slow_groups->groups[group].session && !slow_groups->groups[group].streams)
			return true;
	}
	return false;
}

int aiectr_slow_groups_open(struct aiectr_slow_groups *slow_groups,
			    const struct aiectr_session_set *session_set,
			    const struct aiectr_reader *reader, u64 duration_ns)
{
	struct aiectr_report *report = reader->report;

	*slow_groups = (struct aiectr_slow_groups){ .report = report, .reader = reader };
	slow_groups->period_ns = aiectr_even_part_ns(aiectr_report_counts_interval_ns(report),
						     LONGEST_PERIOD_NS);

	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		struct aiectr_slow_group *extra = &slow_groups->groups[group];

		if (!session_set->sessions[group] || group == reader->group)
			continue;
		extra->session = session_set->sessions[group];
		extra->reading.values = aiectr_calloc(extra->session->counter_count,
						      sizeof(*extra->reading.values));
		if (!extra->reading.values)
			return -1;
	}
	report->shares_time = reads_any(slow_groups) || session_set->sessions[AIECTR_FIRST_TURN];
	return aiectr_rotation_open(&slow_groups->rotation, session_set, report, duration_ns);
}

void aiectr_slow_groups_close(struct aiectr_slow_groups *slow_groups)
{
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++)
		free(slow_groups->groups[group].reading.values);
	aiectr_rotation_close(&slow_groups->rotation);
}

/* The quicker of two, as either may be preempted. Zero after an error, which the run then meets. */
static u64 time_sweep(struct aiectr_slow_group *extra)
{
	u64 least_ns = U64_MAX;

	for (int attempt = 0; attempt < 2; attempt++) {
		if (aiectr_session_read(extra->session, &extra->reading))
			return 0;
		if (extra->reading.end_ns - extra->reading.begin_ns < least_ns)
			least_ns = extra->reading.end_ns - extra->reading.begin_ns;
	}
	return least_ns;
}

/* A ring's pace cannot change, so there the waits are read closely from the start. */
static u64 wanted_interval_ns(const struct aiectr_slow_groups *slow_groups, unsigned int group)
{
	if (group == AIECTR_GROUP_WAITS)
		return AIECTR_READING_NS;
	if (group == AIECTR_GROUP_SHIMS &&
	    slow_groups->report->interval_ns ==
		    aiectr_report_counts_interval_ns(slow_groups->report))
		return slow_groups->period_ns / SHIM_READINGS_IN_A_PERIOD;
	return slow_groups->period_ns;
}

void aiectr_slow_groups_stream(struct aiectr_slow_groups *slow_groups)
{
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		struct aiectr_slow_group *extra = &slow_groups->groups[group];
		struct aiectr_stream stream = { .sparse = group == AIECTR_GROUP_WAITS };

		if (!extra->session)
			continue;
		stream.interval_ns = time_sweep(extra) * (group == AIECTR_GROUP_WAITS ?
								  WAITS_DUTY_DIVISOR :
								  STREAM_DUTY_DIVISOR);
		if (stream.interval_ns < wanted_interval_ns(slow_groups, group))
			stream.interval_ns = wanted_interval_ns(slow_groups, group);
		extra->streams = !aiectr_session_stream(extra->session, &stream);
	}
	slow_groups->report->waits.closely = slow_groups->groups[AIECTR_GROUP_WAITS].streams;
}

/* What the pace leaves, divided between reading and rotating where there are both. */
static double share_of_time(const struct aiectr_slow_groups *slow_groups)
{
	const struct aiectr_report *report = slow_groups->report;
	double sweep_ns = (double)(report->fastest_sweep_ns + report->companion_sweep_ns);
	double left = WHOLE_SHARE - sweep_ns / (double)slow_groups->reader->period_ns;

	return fmax(left, AIECTR_LEAST_SHARE) /
	       (slow_groups->rotation.session && reads_any(slow_groups) ? 2 : 1);
}

static u64 wall_ns(const struct aiectr_slow_groups *slow_groups)
{
	return slow_groups->report->board.is_model ? 0 : aiectr_clock_ns();
}

static bool is_companion(const struct aiectr_slow_groups *slow_groups, unsigned int group)
{
	return group == AIECTR_GROUP_WAITS && slow_groups->report->waits.closely;
}

static int read_group(struct aiectr_slow_groups *slow_groups, unsigned int group, bool sparse)
{
	struct aiectr_slow_group *extra = &slow_groups->groups[group];

	extra->reading.sparse = sparse;
	return extra->session ? aiectr_session_read(extra->session, &extra->reading) : 0;
}

/* NULL for a group that is empty. */
static const struct aiectr_reading *latest(const struct aiectr_slow_groups *slow_groups,
					   unsigned int group)
{
	if (group == slow_groups->reader->group)
		return &slow_groups->reader->whole;
	return slow_groups->groups[group].session ? &slow_groups->groups[group].reading : NULL;
}

static int add_group(struct aiectr_slow_groups *slow_groups, unsigned int group,
		     const struct aiectr_commands *commands)
{
	const struct aiectr_sample sample = { AIECTR_SAMPLE_COUNT, group,
					      latest(slow_groups, group), .commands = commands };

	return sample.reading ? aiectr_feed(slow_groups->report, &sample) : 0;
}

static u64 count_upsets(const struct aiectr_progress *progress)
{
	return progress->losses + progress->exclusions + progress->armings;
}

/* Readings come soon after an upset and then ever later: what follows it may be short. */
static void plan_next(struct aiectr_slow_groups *slow_groups, u64 spent_ns, bool knows_commands)
{
	const struct aiectr_report *report = slow_groups->report;
	u64 now_ns = report->begin_ns + report->duration_ns;
	u64 rest_of_period = slow_groups->period_ns - report->duration_ns % slow_groups->period_ns;

	if (slow_groups->upsets != count_upsets(&report->progress))
		slow_groups->gap_ns = AIECTR_READING_NS;
	if (!knows_commands && slow_groups->gap_ns > BURSTY_SHIMS_NS &&
	    aiectr_shim_check_is_bursty(report))
		slow_groups->gap_ns = BURSTY_SHIMS_NS;
	slow_groups->upsets = count_upsets(&report->progress);
	slow_groups->due_ns = now_ns + (slow_groups->gap_ns < rest_of_period ? slow_groups->gap_ns :
									       rest_of_period);
	if (slow_groups->gap_ns < slow_groups->period_ns)
		slow_groups->gap_ns *= 2;
	slow_groups->rested_ns = now_ns + spent_ns +
				 aiectr_budget_rest_ns(&slow_groups->budget, spent_ns,
						       share_of_time(slow_groups));
}

/* The waits are set against the verdict's counters, so they are read next to those. */
static int read_others(struct aiectr_slow_groups *slow_groups)
{
	return read_group(slow_groups, AIECTR_GROUP_FIXED, false) ||
			       read_group(slow_groups, AIECTR_GROUP_SHIMS, false) ?
		       -1 :
		       0;
}

/* Begins at the latest readings, which have taken @spent_ns. */
static int mark_all(struct aiectr_slow_groups *slow_groups, bool idle, u64 spent_ns)
{
	struct aiectr_report *report = slow_groups->report;

	aiectr_feed(report, &(struct aiectr_sample){ .kind = AIECTR_SAMPLE_CLEAR });
	aiectr_rotation_mark(&slow_groups->rotation);
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		const struct aiectr_sample sample = { AIECTR_SAMPLE_MARK, group,
						      latest(slow_groups, group), .idle = idle };

		if (sample.reading && aiectr_feed(report, &sample))
			return -1;
	}
	slow_groups->gap_ns = AIECTR_READING_NS;
	plan_next(slow_groups, spent_ns, true);
	return 0;
}

int aiectr_slow_groups_begin(struct aiectr_slow_groups *slow_groups, bool idle)
{
	const struct aiectr_reading *waits = latest(slow_groups, AIECTR_GROUP_WAITS);
	u64 begin_ns = wall_ns(slow_groups);

	if (read_group(slow_groups, AIECTR_GROUP_WAITS, false) || read_others(slow_groups) ||
	    aiectr_rotation_read(&slow_groups->rotation))
		return -1;
	if (waits && waits->values->state == AIECTR_STATE_ARMED &&
	    waits->end_ns - waits->begin_ns < AIECTR_READING_NS / NEGLIGIBLE_SWEEP_DIVISOR)
		slow_groups->report->waits.closely = true;
	return mark_all(slow_groups, idle, wall_ns(slow_groups) - begin_ns);
}

int aiectr_slow_groups_begin_at_zero(struct aiectr_slow_groups *slow_groups)
{
	u64 now_ns = slow_groups->report->begin_ns;

	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		if (slow_groups->groups[group].session)
			aiectr_reading_rewind(&slow_groups->groups[group].reading,
					      slow_groups->groups[group].session->counter_count,
					      now_ns);
	}
	if (slow_groups->rotation.counting)
		aiectr_reading_rewind(&slow_groups->rotation.reading,
				      slow_groups->rotation.session->counter_count, now_ns);
	return mark_all(slow_groups, true, 0);
}

int aiectr_slow_groups_wait(struct aiectr_slow_groups *slow_groups)
{
	if (slow_groups->report->begin_ns < slow_groups->rested_ns)
		return 0;
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		struct aiectr_slow_group *extra = &slow_groups->groups[group];

		while (extra->streams && aiectr_session_next(extra->session, &extra->reading))
			;
	}
	return aiectr_slow_groups_begin(slow_groups, true);
}

static int add_streamed(struct aiectr_slow_groups *slow_groups, unsigned int group)
{
	struct aiectr_slow_group *extra = &slow_groups->groups[group];

	while (aiectr_session_next_ns(extra->session) <= slow_groups->report->progress.ns) {
		aiectr_session_next(extra->session, &extra->reading);
		if (add_group(slow_groups, group, NULL))
			return -1;
	}
	return 0;
}

static int add_companion(struct aiectr_slow_groups *slow_groups,
			 const struct aiectr_commands *commands)
{
	const struct aiectr_reading *reading = latest(slow_groups, AIECTR_GROUP_WAITS);
	struct aiectr_report *report = slow_groups->report;
	bool sparse = slow_groups->reader->sparse && report->progress.ns < slow_groups->survey_ns;

	if (!sparse)
		slow_groups->survey_ns = report->progress.ns + LONGEST_PERIOD_NS;
	if (read_group(slow_groups, AIECTR_GROUP_WAITS, sparse) ||
	    add_group(slow_groups, AIECTR_GROUP_WAITS, commands))
		return -1;
	if (sparse == slow_groups->reader->sparse && reading->values->state == AIECTR_STATE_ARMED)
		report->companion_sweep_ns = report->waits.stall_report->fastest_sweep_ns;
	return 0;
}

static bool sets_use_shims(const struct aiectr_layout *layout)
{
	aiectr_for_each_site(site, layout) {
		if (site->kind == AIECTR_MODULE_SHIM && site->use_count)
			return true;
	}
	return false;
}

/*
 * Each switch of context resets the array. Arming every shim again each time would take the
 * verdict's readings much of their time, for a load that was too seldom seen to be used.
 */
static int spare_shims(struct aiectr_slow_groups *slow_groups)
{
	struct aiectr_slow_group *shims = &slow_groups->groups[AIECTR_GROUP_SHIMS];
	struct aiectr_report *report = slow_groups->report;
	struct aiectr_session *session = shims->session;

	if (!session || shims->streams || report->lost_intervals < MANY_LOSSES ||
	    report->duration_ns > report->lost_intervals * FREQUENT_LOSS_NS ||
	    sets_use_shims(report->layout))
		return 0;
	shims->session = NULL;
	aiectr_feed(report, &(struct aiectr_sample){ .kind = AIECTR_SAMPLE_DROP_SHIMS });
	return aiectr_session_stop(session);
}

int aiectr_slow_groups_add(struct aiectr_slow_groups *slow_groups,
			   const struct aiectr_commands *commands)
{
	const struct aiectr_progress *progress = &slow_groups->report->progress;
	bool due = progress->ns >= slow_groups->rested_ns &&
		   (progress->ns >= slow_groups->due_ns ||
		    slow_groups->upsets != count_upsets(progress));
	u64 spent_ns = 0;

	for (unsigned int group = 0; group < AIECTR_FIRST_TURN && !slow_groups->ended; group++) {
		int err = 0;

		if (slow_groups->groups[group].streams) {
			err = add_streamed(slow_groups, group);
		} else if (is_companion(slow_groups, group)) {
			err = add_companion(slow_groups, commands);
		} else if (due) {
			spent_ns -= wall_ns(slow_groups);
			err = read_group(slow_groups, group, false) ||
			      add_group(slow_groups, group, commands);
			spent_ns += wall_ns(slow_groups);
		}
		if (err)
			return -1;
	}
	if (due)
		plan_next(slow_groups, spent_ns, commands);
	return due && !slow_groups->ended ? spare_shims(slow_groups) : 0;
}

int aiectr_slow_groups_rotate(struct aiectr_slow_groups *slow_groups, u64 now_ns)
{
	if (now_ns < slow_groups->rotation.due_ns)
		return 0;
	return aiectr_rotation_switch(&slow_groups->rotation, share_of_time(slow_groups));
}

int aiectr_slow_groups_end(struct aiectr_slow_groups *slow_groups)
{
	slow_groups->ended = true;
	if (read_others(slow_groups) || aiectr_rotation_read(&slow_groups->rotation))
		return -1;
	return read_group(slow_groups, AIECTR_GROUP_WAITS, false);
}

int aiectr_slow_groups_finish(struct aiectr_slow_groups *slow_groups,
			      const struct aiectr_commands *commands)
{
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		if (add_group(slow_groups, group, commands))
			return -1;
	}
	aiectr_rotation_add(&slow_groups->rotation);
	return 0;
}
