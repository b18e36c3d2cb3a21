// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>

#include "aggregate/choice.h"
#include "aggregate/function_times.h"
#include "aggregate/measurement.h"

/* @from is the measurement that @report is a copy of, or NULL. */
static struct aiectr_measurement *create(struct aiectr_report *report,
					 const struct aiectr_measurement *from)
{
	struct aiectr_measurement *self = report ? aiectr_calloc(1, sizeof(*self)) : NULL;

	if (!self) {
		aiectr_report_free(report);
		return NULL;
	}
	self->report = report;
	self->log = aiectr_run_log_new(report, &self->progress, &self->groups,
				       from ? from->log : NULL);
	if (self->log && !aiectr_trends_init(&self->trends, report) &&
	    !(from ? aiectr_groups_copy(&self->groups, &from->groups) :
		     aiectr_groups_init(&self->groups, report->layout)))
		return self;
	aiectr_measurement_free(self);
	return NULL;
}

struct aiectr_measurement *aiectr_measurement_new(struct aiectr_report *report)
{
	return create(report, NULL);
}

struct aiectr_measurement *aiectr_measurement_copy(const struct aiectr_measurement *from)
{
	struct aiectr_measurement *self = create(aiectr_report_copy(from->report), from);

	if (!self)
		return NULL;
	self->progress = from->progress;
	self->clock_rates = from->clock_rates;
	self->power_ns = from->power_ns;
	aiectr_trends_copy(&self->trends, &from->trends);
	if (!aiectr_pc_counts_copy(&self->pc_counts, &from->pc_counts))
		return self;
	aiectr_measurement_free(self);
	return NULL;
}

void aiectr_measurement_free(struct aiectr_measurement *self)
{
	if (!self)
		return;
	aiectr_trends_free(&self->trends);
	aiectr_pc_counts_free(&self->pc_counts);
	aiectr_run_log_free(self->log);
	aiectr_groups_free(&self->groups);
	aiectr_report_free(self->report);
	free(self);
}

/* Sets where time begins, and forgets whatever was added before. */
static void begin(struct aiectr_measurement *self, u64 begin_ns)
{
	struct aiectr_report *report = self->report;

	report->begin_ns = begin_ns;
	report->duration_ns = 0;
	report->readings = 0;
	report->samples = 0;
	report->dropped_samples = 0;
	report->lost_intervals = 0;
	report->power.joules = 0;
	report->power.ns = 0;
	aiectr_history_free(&report->power.history);
	self->power_ns = 0;
	self->clock_rates = (struct aiectr_clock_rates){ 0 };
	if (self->trends.due_ns)
		aiectr_trends_clear(&self->trends);
}

static void step(struct aiectr_measurement *self, u64 now_ns)
{
	struct aiectr_report *report = self->report;
	u64 intervals = report->samples + report->dropped_samples;

	/* A report counts as one sample all the readings that end within one interval. */
	if (now_ns >= (intervals + 1) * report->interval_ns) {
		report->samples++;
		report->dropped_samples += now_ns / report->interval_ns - intervals - 1;
	}
	aiectr_clock_rates_add(&self->clock_rates, report, now_ns - report->duration_ns,
			       self->progress.computes);
	report->duration_ns = now_ns;
	report->readings++;
}

static void add_power(struct aiectr_measurement *self, const struct aiectr_sample *sample)
{
	struct aiectr_report *report = self->report;
	u64 until_ns = sample->ns - report->begin_ns, step_ns = until_ns - self->power_ns;
	struct aiectr_stretch stretch = { self->power_ns, until_ns,
					  aiectr_report_counts_interval_ns(report),
					  (double)step_ns };
	double watts = (double)sample->microwatts / 1e6;

	if (sample->ns <= report->begin_ns + self->power_ns)
		return;
	self->power_ns = until_ns;
	if (sample->microwatts > AIECTR_MAX_MICROWATTS)
		return;
	report->power.joules += watts * (double)step_ns / 1e9;
	report->power.ns += step_ns;
	aiectr_history_add(&report->power.history, &stretch, watts);
}

void aiectr_measurement_take(struct aiectr_measurement *self, const struct aiectr_sample *sample)
{
	struct aiectr_report *report = self->report;

	report->sees_commands |= !!sample->commands;
	if (sample->kind == AIECTR_SAMPLE_STEP || sample->group >= AIECTR_FIRST_TURN)
		aiectr_run_log_end_step(self->log);
	if (sample->kind == AIECTR_SAMPLE_STEP) {
		aiectr_pc_counts_end_step(&self->pc_counts, &self->progress);
		/* The groups are read after the step that ends an interval, so it ends only now. */
		if (report->duration_ns >= self->trends.due_ns)
			aiectr_trends_end_interval(&self->trends, report, self->log);
		if (sample->reading->begin_ns == self->progress.ns)
			return;
	}
	aiectr_run_log_take(self->log, sample);
	aiectr_pc_counts_take(&self->pc_counts, sample, &self->progress);

	switch (sample->kind) {
	case AIECTR_SAMPLE_BEGIN:
		begin(self, sample->reading->begin_ns);
		break;
	case AIECTR_SAMPLE_STEP:
		step(self, sample->reading->begin_ns - report->begin_ns);
		break;
	case AIECTR_SAMPLE_MARK:
		aiectr_groups_mark(&self->groups, sample->group, sample->reading, &self->progress);
		break;
	case AIECTR_SAMPLE_COUNT:
		aiectr_groups_add(&self->groups, &report->counts, sample->group, sample->reading,
				  &self->progress);
		break;
	case AIECTR_SAMPLE_CLEAR:
		aiectr_groups_clear(&self->groups, &report->counts);
		aiectr_trends_clear(&self->trends);
		break;
	case AIECTR_SAMPLE_POWER:
		add_power(self, sample);
		break;
	case AIECTR_SAMPLE_DROP_SHIMS:
	case AIECTR_SAMPLE_PCS:
		break;
	}
	if (!report->metric)
		report->lost_intervals = self->groups.lost_intervals;
}

struct aiectr_report *aiectr_measurement_finish(struct aiectr_measurement *self)
{
	struct aiectr_report *report = self->report;

	aiectr_run_log_end_step(self->log);
	/* So short a tail is the lateness of the last sample, not one more. */
	if (report->readings &&
	    (!report->samples || report->duration_ns % report->interval_ns > AIECTR_IDLE_NS))
		report->samples++;
	/* For a part of a recording, the board has the rate at the end of the whole. */
	if (self->clock_rates.latest_hz)
		report->board.info.clock_hz = self->clock_rates.latest_hz;
	aiectr_trends_end_interval(&self->trends, report, self->log);
	aiectr_clock_rates_conclude(&self->clock_rates, report);
	if (report->metric) {
		aiectr_run_log_finish(self->log);
		aiectr_report_drop_outside(report);
		aiectr_report_drop_unchosen(report);
		aiectr_pc_counts_end_step(&self->pc_counts, &self->progress);
		aiectr_report_time_functions(report, &self->pc_counts);
	}

	self->report = NULL;
	aiectr_measurement_free(self);
	return report;
}
