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

static bool reads_any(const struct aiectr_extras *extras)
{
	for (unsigned int crew = 0; crew < AIECTR_FIRST_TURN; crew++) {
		if (extras->crews[crew].session && !extras->crews[crew].streams)
			return true;
	}
	return false;
}

int aiectr_extras_open(struct aiectr_extras *extras, const struct aiectr_team *team,
		       const struct aiectr_reader *reader, u64 duration_ns)
{
	struct aiectr_report *report = reader->report;

	*extras = (struct aiectr_extras){ .report = report, .reader = reader };
	extras->period_ns = aiectr_even_part_ns(aiectr_report_counts_interval_ns(report),
						LONGEST_PERIOD_NS);

	for (unsigned int crew = 0; crew < AIECTR_FIRST_TURN; crew++) {
		struct aiectr_extra *extra = &extras->crews[crew];

		if (!team->sessions[crew] || crew == reader->crew)
			continue;
		extra->session = team->sessions[crew];
		extra->reading.values = aiectr_calloc(extra->session->counter_count,
						      sizeof(*extra->reading.values));
		if (!extra->reading.values)
			return -1;
	}
	report->shares_time = reads_any(extras) || team->sessions[AIECTR_FIRST_TURN];
	return aiectr_rotation_open(&extras->rotation, team, report, duration_ns);
}

void aiectr_extras_close(struct aiectr_extras *extras)
{
	for (unsigned int crew = 0; crew < AIECTR_FIRST_TURN; crew++)
		free(extras->crews[crew].reading.values);
	aiectr_rotation_close(&extras->rotation);
}

/* The quicker of two, as either may be preempted. Zero after an error, which the run then meets. */
static u64 time_sweep(struct aiectr_extra *extra)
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
static u64 wanted_interval_ns(const struct aiectr_extras *extras, unsigned int crew)
{
	if (crew == AIECTR_CREW_WAITS)
		return AIECTR_READING_NS;
	if (crew == AIECTR_CREW_SHIMS &&
	    extras->report->interval_ns == aiectr_report_counts_interval_ns(extras->report))
		return extras->period_ns / SHIM_READINGS_IN_A_PERIOD;
	return extras->period_ns;
}

void aiectr_extras_stream(struct aiectr_extras *extras)
{
	for (unsigned int crew = 0; crew < AIECTR_FIRST_TURN; crew++) {
		struct aiectr_extra *extra = &extras->crews[crew];
		struct aiectr_stream stream = { .sparse = crew == AIECTR_CREW_WAITS };

		if (!extra->session)
			continue;
		stream.interval_ns = time_sweep(extra) * (crew == AIECTR_CREW_WAITS ?
								  WAITS_DUTY_DIVISOR :
								  STREAM_DUTY_DIVISOR);
		if (stream.interval_ns < wanted_interval_ns(extras, crew))
			stream.interval_ns = wanted_interval_ns(extras, crew);
		extra->streams = !aiectr_session_stream(extra->session, &stream);
	}
	extras->report->waits.closely = extras->crews[AIECTR_CREW_WAITS].streams;
}

/* What the pace leaves, divided between reading and rotating where there are both. */
static double share_of_time(const struct aiectr_extras *extras)
{
	const struct aiectr_report *report = extras->report;
	double sweep_ns = (double)(report->fastest_sweep_ns + report->companion_sweep_ns);
	double left = WHOLE_SHARE - sweep_ns / (double)extras->reader->period_ns;

	return fmax(left, AIECTR_LEAST_SHARE) /
	       (extras->rotation.session && reads_any(extras) ? 2 : 1);
}

static u64 wall_ns(const struct aiectr_extras *extras)
{
	return extras->report->board.is_model ? 0 : aiectr_clock_ns();
}

static bool is_companion(const struct aiectr_extras *extras, unsigned int crew)
{
	return crew == AIECTR_CREW_WAITS && extras->report->waits.closely;
}

static int read_crew(struct aiectr_extras *extras, unsigned int crew, bool sparse)
{
	struct aiectr_extra *extra = &extras->crews[crew];

	extra->reading.sparse = sparse;
	return extra->session ? aiectr_session_read(extra->session, &extra->reading) : 0;
}

/* NULL for a crew that is empty. */
static const struct aiectr_reading *latest(const struct aiectr_extras *extras, unsigned int crew)
{
	if (crew == extras->reader->crew)
		return &extras->reader->whole;
	return extras->crews[crew].session ? &extras->crews[crew].reading : NULL;
}

static int add_crew(struct aiectr_extras *extras, unsigned int crew,
		    const struct aiectr_commands *commands)
{
	const struct aiectr_sample sample = { AIECTR_SAMPLE_COUNT, crew, latest(extras, crew),
					      .commands = commands };

	return sample.reading ? aiectr_feed(extras->report, &sample) : 0;
}

static u64 count_upsets(const struct aiectr_progress *progress)
{
	return progress->losses + progress->exclusions + progress->armings;
}

/* Readings come soon after an upset and then ever later: what follows it may be short. */
static void plan_next(struct aiectr_extras *extras, u64 spent_ns, bool knows_commands)
{
	const struct aiectr_report *report = extras->report;
	u64 now_ns = report->begin_ns + report->duration_ns;
	u64 rest_of_period = extras->period_ns - report->duration_ns % extras->period_ns;

	if (extras->upsets != count_upsets(&report->progress))
		extras->gap_ns = AIECTR_READING_NS;
	if (!knows_commands && extras->gap_ns > BURSTY_SHIMS_NS &&
	    aiectr_shim_check_is_bursty(report))
		extras->gap_ns = BURSTY_SHIMS_NS;
	extras->upsets = count_upsets(&report->progress);
	extras->due_ns = now_ns +
			 (extras->gap_ns < rest_of_period ? extras->gap_ns : rest_of_period);
	if (extras->gap_ns < extras->period_ns)
		extras->gap_ns *= 2;
	extras->rested_ns = now_ns + spent_ns +
			    aiectr_budget_rest_ns(&extras->budget, spent_ns, share_of_time(extras));
}

/* The waits are set against the verdict's counters, so they are read next to those. */
static int read_others(struct aiectr_extras *extras)
{
	return read_crew(extras, AIECTR_CREW_FIXED, false) ||
			       read_crew(extras, AIECTR_CREW_SHIMS, false) ?
		       -1 :
		       0;
}

/* Begins at the latest readings, which have taken @spent_ns. */
static int mark_all(struct aiectr_extras *extras, bool idle, u64 spent_ns)
{
	struct aiectr_report *report = extras->report;

	aiectr_feed(report, &(struct aiectr_sample){ .kind = AIECTR_SAMPLE_CLEAR });
	aiectr_rotation_mark(&extras->rotation);
	for (unsigned int crew = 0; crew < AIECTR_FIRST_TURN; crew++) {
		const struct aiectr_sample sample = { AIECTR_SAMPLE_MARK, crew,
						      latest(extras, crew), .idle = idle };

		if (sample.reading && aiectr_feed(report, &sample))
			return -1;
	}
	extras->gap_ns = AIECTR_READING_NS;
	plan_next(extras, spent_ns, true);
	return 0;
}

int aiectr_extras_begin(struct aiectr_extras *extras, bool idle)
{
	const struct aiectr_reading *waits = latest(extras, AIECTR_CREW_WAITS);
	u64 begin_ns = wall_ns(extras);

	if (read_crew(extras, AIECTR_CREW_WAITS, false) || read_others(extras) ||
	    aiectr_rotation_read(&extras->rotation))
		return -1;
	if (waits && waits->values->state == AIECTR_STATE_ARMED &&
	    waits->end_ns - waits->begin_ns < AIECTR_READING_NS / NEGLIGIBLE_SWEEP_DIVISOR)
		extras->report->waits.closely = true;
	return mark_all(extras, idle, wall_ns(extras) - begin_ns);
}

int aiectr_extras_begin_at_zero(struct aiectr_extras *extras)
{
	u64 now_ns = extras->report->begin_ns;

	for (unsigned int crew = 0; crew < AIECTR_FIRST_TURN; crew++) {
		if (extras->crews[crew].session)
			aiectr_reading_rewind(&extras->crews[crew].reading,
					      extras->crews[crew].session->counter_count, now_ns);
	}
	if (extras->rotation.counting)
		aiectr_reading_rewind(&extras->rotation.reading,
				      extras->rotation.session->counter_count, now_ns);
	return mark_all(extras, true, 0);
}

int aiectr_extras_wait(struct aiectr_extras *extras)
{
	if (extras->report->begin_ns < extras->rested_ns)
		return 0;
	for (unsigned int crew = 0; crew < AIECTR_FIRST_TURN; crew++) {
		struct aiectr_extra *extra = &extras->crews[crew];

		while (extra->streams && aiectr_session_next(extra->session, &extra->reading))
			;
	}
	return aiectr_extras_begin(extras, true);
}

static int add_streamed(struct aiectr_extras *extras, unsigned int crew)
{
	struct aiectr_extra *extra = &extras->crews[crew];

	while (aiectr_session_next_ns(extra->session) <= extras->report->progress.ns) {
		aiectr_session_next(extra->session, &extra->reading);
		if (add_crew(extras, crew, NULL))
			return -1;
	}
	return 0;
}

static int add_companion(struct aiectr_extras *extras, const struct aiectr_commands *commands)
{
	const struct aiectr_reading *reading = latest(extras, AIECTR_CREW_WAITS);
	struct aiectr_report *report = extras->report;
	bool sparse = extras->reader->sparse && report->progress.ns < extras->survey_ns;

	if (!sparse)
		extras->survey_ns = report->progress.ns + LONGEST_PERIOD_NS;
	if (read_crew(extras, AIECTR_CREW_WAITS, sparse) ||
	    add_crew(extras, AIECTR_CREW_WAITS, commands))
		return -1;
	if (sparse == extras->reader->sparse && reading->values->state == AIECTR_STATE_ARMED)
		report->companion_sweep_ns = report->waits.twin->fastest_sweep_ns;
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
static int spare_shims(struct aiectr_extras *extras)
{
	struct aiectr_extra *shims = &extras->crews[AIECTR_CREW_SHIMS];
	struct aiectr_report *report = extras->report;
	struct aiectr_session *session = shims->session;

	if (!session || shims->streams || report->lost_intervals < MANY_LOSSES ||
	    report->duration_ns > report->lost_intervals * FREQUENT_LOSS_NS ||
	    sets_use_shims(report->layout))
		return 0;
	shims->session = NULL;
	aiectr_feed(report, &(struct aiectr_sample){ .kind = AIECTR_SAMPLE_DROP_SHIMS });
	return aiectr_session_stop(session);
}

int aiectr_extras_add(struct aiectr_extras *extras, const struct aiectr_commands *commands)
{
	const struct aiectr_progress *progress = &extras->report->progress;
	bool due = progress->ns >= extras->rested_ns &&
		   (progress->ns >= extras->due_ns || extras->upsets != count_upsets(progress));
	u64 spent_ns = 0;

	for (unsigned int crew = 0; crew < AIECTR_FIRST_TURN && !extras->ended; crew++) {
		int err = 0;

		if (extras->crews[crew].streams) {
			err = add_streamed(extras, crew);
		} else if (is_companion(extras, crew)) {
			err = add_companion(extras, commands);
		} else if (due) {
			spent_ns -= wall_ns(extras);
			err = read_crew(extras, crew, false) || add_crew(extras, crew, commands);
			spent_ns += wall_ns(extras);
		}
		if (err)
			return -1;
	}
	if (due)
		plan_next(extras, spent_ns, commands);
	return due && !extras->ended ? spare_shims(extras) : 0;
}

int aiectr_extras_rotate(struct aiectr_extras *extras, u64 now_ns)
{
	if (now_ns < extras->rotation.due_ns)
		return 0;
	return aiectr_rotation_switch(&extras->rotation, share_of_time(extras));
}

int aiectr_extras_end(struct aiectr_extras *extras)
{
	extras->ended = true;
	if (read_others(extras) || aiectr_rotation_read(&extras->rotation))
		return -1;
	return read_crew(extras, AIECTR_CREW_WAITS, false);
}

int aiectr_extras_finish(struct aiectr_extras *extras, const struct aiectr_commands *commands)
{
	for (unsigned int crew = 0; crew < AIECTR_FIRST_TURN; crew++) {
		if (add_crew(extras, crew, commands))
			return -1;
	}
	aiectr_rotation_add(&extras->rotation);
	return 0;
}
