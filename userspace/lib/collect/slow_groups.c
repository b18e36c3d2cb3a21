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
/* The share of the time that all sweeps may take. With overheads, that is a quarter of a CPU. */
#define WHOLE_SHARE 0.2
/* A sweep that takes less than one part in this many of a reading's period is not worth saving. */
#define NEGLIGIBLE_SWEEP_DIVISOR 100
/* A ring beside the verdict's takes one part in this many of the time at most. */
#define STREAM_DUTY_DIVISOR 32
#define WAITS_DUTY_DIVISOR  12
/* The shims are given up after this many lost intervals, if those come this often. */
#define MANY_LOSSES	 3
#define FREQUENT_LOSS_NS (100 * NSEC_PER_MSEC)

static bool reads_any(const struct aiectr_slow_groups *self)
{
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		if (self->groups[group].session && !self->groups[group].streams)
			return true;
	}
	return false;
}

int aiectr_slow_groups_open(struct aiectr_slow_groups *self,
			    const struct aiectr_session_set *session_set,
			    const struct aiectr_reader *reader, u64 duration_ns)
{
	struct aiectr_measurement *measurement = reader->measurement;
	const struct aiectr_report *report = measurement->report;

	*self = (struct aiectr_slow_groups){ measurement, report, .reader = reader };
	self->period_ns = aiectr_even_part_ns(aiectr_report_counts_interval_ns(report),
					      LONGEST_PERIOD_NS);

	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		struct aiectr_slow_group *slow = &self->groups[group];

		if (!session_set->sessions[group] || group == reader->group)
			continue;
		slow->session = session_set->sessions[group];
		slow->reading.values = aiectr_calloc(slow->session->counter_count,
						     sizeof(*slow->reading.values));
		if (!slow->reading.values)
			return -1;
	}
	measurement->pace.shares_time = reads_any(self) || session_set->sessions[AIECTR_FIRST_TURN];
	return aiectr_rotation_open(&self->rotation, session_set, measurement, duration_ns);
}

void aiectr_slow_groups_close(struct aiectr_slow_groups *self)
{
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++)
		free(self->groups[group].reading.values);
	aiectr_rotation_close(&self->rotation);
}

/* The quicker of two, as either may be preempted. Zero after an error, which the run then meets. */
static u64 time_sweep(struct aiectr_slow_group *slow)
{
	u64 least_ns = U64_MAX;

	for (int attempt = 0; attempt < 2; attempt++) {
		if (aiectr_session_read(slow->session, &slow->reading))
			return 0;
		if (slow->reading.end_ns - slow->reading.begin_ns < least_ns)
			least_ns = slow->reading.end_ns - slow->reading.begin_ns;
	}
	return least_ns;
}

/* A ring's pace cannot change, so there the waits are read closely from the start. */
static u64 wanted_interval_ns(const struct aiectr_slow_groups *self, unsigned int group)
{
	if (group == AIECTR_GROUP_WAITS)
		return AIECTR_READING_NS;
	if (group == AIECTR_GROUP_SHIMS &&
	    self->report->interval_ns == aiectr_report_counts_interval_ns(self->report))
		return self->period_ns / SHIM_READINGS_IN_A_PERIOD;
	return self->period_ns;
}

void aiectr_slow_groups_stream(struct aiectr_slow_groups *self)
{
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		struct aiectr_slow_group *slow = &self->groups[group];
		struct aiectr_stream stream = { .sparse = group == AIECTR_GROUP_WAITS };

		if (!slow->session)
			continue;
		stream.interval_ns = time_sweep(slow) * (group == AIECTR_GROUP_WAITS ?
								 WAITS_DUTY_DIVISOR :
								 STREAM_DUTY_DIVISOR);
		if (stream.interval_ns < wanted_interval_ns(self, group))
			stream.interval_ns = wanted_interval_ns(self, group);
		slow->streams = !aiectr_session_stream(slow->session, &stream);
	}
	self->measurement->pace.waits_closely = self->groups[AIECTR_GROUP_WAITS].streams;
}

/* What the pace leaves, divided between reading and rotating where there are both. */
static double share_of_time(const struct aiectr_slow_groups *self)
{
	const struct aiectr_pace *pace = &self->measurement->pace;
	double sweep_ns = (double)(pace->fastest_sweep_ns + pace->companion_sweep_ns);
	double left = WHOLE_SHARE - sweep_ns / (double)self->reader->period_ns;

	return fmax(left, AIECTR_LEAST_SHARE) / (self->rotation.session && reads_any(self) ? 2 : 1);
}

static u64 wall_ns(const struct aiectr_slow_groups *self)
{
	return self->report->board.is_model ? 0 : aiectr_clock_ns();
}

static bool is_companion(const struct aiectr_slow_groups *self, unsigned int group)
{
	return group == AIECTR_GROUP_WAITS && self->measurement->pace.waits_closely;
}

static int read_group(struct aiectr_slow_groups *self, unsigned int group, bool sparse)
{
	struct aiectr_slow_group *slow = &self->groups[group];

	slow->reading.sparse = sparse;
	return slow->session ? aiectr_session_read(slow->session, &slow->reading) : 0;
}

/* NULL for a group that is empty. */
static const struct aiectr_reading *latest(const struct aiectr_slow_groups *self, unsigned int group)
{
	if (group == self->reader->group)
		return &self->reader->whole;
	return self->groups[group].session ? &self->groups[group].reading : NULL;
}

static int add_group(struct aiectr_slow_groups *self, unsigned int group,
		     const struct aiectr_commands *commands)
{
	const struct aiectr_sample sample = { AIECTR_SAMPLE_COUNT, group, latest(self, group),
					      .commands = commands };

	return sample.reading ? aiectr_feed(self->measurement, &sample) : 0;
}

static u64 count_disruptions(const struct aiectr_progress *progress)
{
	return progress->losses + progress->exclusions + progress->armings;
}

/* After a loss, exclusion or arming, readings come soon and then ever later, as work may be short. */
static void plan_next(struct aiectr_slow_groups *self, u64 spent_ns, bool knows_commands)
{
	const struct aiectr_report *report = self->report;
	u64 now_ns = report->begin_ns + report->duration_ns;
	u64 rest_of_period = self->period_ns - report->duration_ns % self->period_ns;

	if (self->disruptions != count_disruptions(&self->measurement->progress))
		self->gap_ns = AIECTR_READING_NS;
	if (!knows_commands && self->gap_ns > BURSTY_SHIMS_NS &&
	    aiectr_idle_is_bursty(self->measurement->idle))
		self->gap_ns = BURSTY_SHIMS_NS;
	self->disruptions = count_disruptions(&self->measurement->progress);
	self->due_ns = now_ns + (self->gap_ns < rest_of_period ? self->gap_ns : rest_of_period);
	if (self->gap_ns < self->period_ns)
		self->gap_ns *= 2;
	self->rested_ns = now_ns + spent_ns +
			  aiectr_budget_rest_ns(&self->budget, spent_ns, share_of_time(self));
}

/* The waits are set against the verdict's counters, so they are read next to those. */
static int read_others(struct aiectr_slow_groups *self)
{
	return read_group(self, AIECTR_GROUP_FIXED, false) ||
			       read_group(self, AIECTR_GROUP_SHIMS, false) ?
		       -1 :
		       0;
}

/* Begins at the latest readings, which have taken @spent_ns. */
static int mark_all(struct aiectr_slow_groups *self, bool idle, u64 spent_ns)
{
	aiectr_feed(self->measurement, &(struct aiectr_sample){ .kind = AIECTR_SAMPLE_CLEAR });
	aiectr_rotation_mark(&self->rotation);
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		const struct aiectr_sample sample = { AIECTR_SAMPLE_MARK, group,
						      latest(self, group), .idle = idle };

		if (sample.reading && aiectr_feed(self->measurement, &sample))
			return -1;
	}
	self->gap_ns = AIECTR_READING_NS;
	plan_next(self, spent_ns, true);
	return 0;
}

int aiectr_slow_groups_begin(struct aiectr_slow_groups *self, bool idle)
{
	const struct aiectr_reading *waits = latest(self, AIECTR_GROUP_WAITS);
	u64 begin_ns = wall_ns(self);

	if (read_group(self, AIECTR_GROUP_WAITS, false) || read_others(self) ||
	    aiectr_rotation_read(&self->rotation))
		return -1;
	if (waits && waits->values->state == AIECTR_STATE_ARMED &&
	    waits->end_ns - waits->begin_ns < AIECTR_READING_NS / NEGLIGIBLE_SWEEP_DIVISOR)
		self->measurement->pace.waits_closely = true;
	return mark_all(self, idle, wall_ns(self) - begin_ns);
}

int aiectr_slow_groups_begin_at_zero(struct aiectr_slow_groups *self)
{
	u64 now_ns = self->report->begin_ns;

	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		if (self->groups[group].session)
			aiectr_reading_rewind(&self->groups[group].reading,
					      self->groups[group].session->counter_count, now_ns);
	}
	if (self->rotation.counting)
		aiectr_reading_rewind(&self->rotation.reading,
				      self->rotation.session->counter_count, now_ns);
	return mark_all(self, true, 0);
}

int aiectr_slow_groups_wait(struct aiectr_slow_groups *self)
{
	if (self->report->begin_ns < self->rested_ns)
		return 0;
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		struct aiectr_slow_group *slow = &self->groups[group];

		while (slow->streams && aiectr_session_next(slow->session, &slow->reading))
			;
	}
	return aiectr_slow_groups_begin(self, true);
}

static int add_streamed(struct aiectr_slow_groups *self, unsigned int group)
{
	struct aiectr_slow_group *slow = &self->groups[group];

	while (aiectr_session_next_ns(slow->session) <= self->measurement->progress.ns) {
		aiectr_session_next(slow->session, &slow->reading);
		if (add_group(self, group, NULL))
			return -1;
	}
	return 0;
}

static int add_companion(struct aiectr_slow_groups *self, const struct aiectr_commands *commands)
{
	const struct aiectr_reading *reading = latest(self, AIECTR_GROUP_WAITS);
	struct aiectr_measurement *measurement = self->measurement;
	bool sparse = self->reader->sparse && measurement->progress.ns < self->survey_ns;

	if (!sparse)
		self->survey_ns = measurement->progress.ns + LONGEST_PERIOD_NS;
	if (read_group(self, AIECTR_GROUP_WAITS, sparse) ||
	    add_group(self, AIECTR_GROUP_WAITS, commands))
		return -1;
	if (sparse == self->reader->sparse && reading->values->state == AIECTR_STATE_ARMED)
		measurement->pace.companion_sweep_ns = aiectr_idle_waits_sweep_ns(measurement->idle);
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
static int drop_shims_if_reset_often(struct aiectr_slow_groups *self)
{
	struct aiectr_slow_group *shims = &self->groups[AIECTR_GROUP_SHIMS];
	const struct aiectr_report *report = self->report;
	struct aiectr_session *session = shims->session;

	if (!session || shims->streams || report->lost_intervals < MANY_LOSSES ||
	    report->duration_ns > report->lost_intervals * FREQUENT_LOSS_NS ||
	    sets_use_shims(report->layout))
		return 0;
	shims->session = NULL;
	aiectr_feed(self->measurement, &(struct aiectr_sample){ .kind = AIECTR_SAMPLE_DROP_SHIMS });
	return aiectr_session_stop(session);
}

int aiectr_slow_groups_add(struct aiectr_slow_groups *self, const struct aiectr_commands *commands)
{
	const struct aiectr_progress *progress = &self->measurement->progress;
	bool due = progress->ns >= self->rested_ns &&
		   (progress->ns >= self->due_ns ||
		    self->disruptions != count_disruptions(progress));
	u64 spent_ns = 0;

	for (unsigned int group = 0; group < AIECTR_FIRST_TURN && !self->ended; group++) {
		int err = 0;

		if (self->groups[group].streams) {
			err = add_streamed(self, group);
		} else if (is_companion(self, group)) {
			err = add_companion(self, commands);
		} else if (due) {
			spent_ns -= wall_ns(self);
			err = read_group(self, group, false) || add_group(self, group, commands);
			spent_ns += wall_ns(self);
		}
		if (err)
			return -1;
	}
	if (due)
		plan_next(self, spent_ns, commands);
	return due && !self->ended ? drop_shims_if_reset_often(self) : 0;
}

int aiectr_slow_groups_rotate(struct aiectr_slow_groups *self, u64 now_ns)
{
	if (now_ns < self->rotation.due_ns)
		return 0;
	return aiectr_rotation_switch(&self->rotation, share_of_time(self));
}

int aiectr_slow_groups_end(struct aiectr_slow_groups *self)
{
	self->ended = true;
	if (read_others(self) || aiectr_rotation_read(&self->rotation))
		return -1;
	return read_group(self, AIECTR_GROUP_WAITS, false);
}

int aiectr_slow_groups_finish(struct aiectr_slow_groups *self,
			      const struct aiectr_commands *commands)
{
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		if (add_group(self, group, commands))
			return -1;
	}
	aiectr_rotation_add(&self->rotation);
	return 0;
}
