// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Hands each sample to the parts of the analysis that it concerns. */

#include "aggregate/sample.h"

static void begin(struct aiectr_report *report, const struct aiectr_sample *sample)
{
	aiectr_report_begin(report, sample->reading);
	if (sample->idle)
		aiectr_report_begin_idle(report);
	if (report->trends.due_ns)
		aiectr_trends_clear(&report->trends);
	aiectr_power_clear(&report->power);
}

static void clear(struct aiectr_report *report)
{
	aiectr_counts_clear(&report->counts);
	aiectr_trends_clear(&report->trends);
	if (report->layout->groups[AIECTR_GROUP_SHIMS].counter_count && !report->shims.dropped)
		aiectr_shim_check_begin(report);
}

static int mark(struct aiectr_report *report, const struct aiectr_sample *sample)
{
	aiectr_counts_mark(&report->counts, sample->group, sample->reading, &report->progress);
	if (sample->group == AIECTR_GROUP_WAITS)
		return aiectr_waits_begin(report, sample->reading, sample->idle);
	return 0;
}

static int count(struct aiectr_report *report, const struct aiectr_sample *sample)
{
	if (sample->group == AIECTR_GROUP_SHIMS && report->shims.gauge.count)
		aiectr_shim_check_add(report, sample->reading, sample->commands);
	if (sample->group == AIECTR_GROUP_WAITS &&
	    aiectr_waits_add(report, sample->reading, sample->commands))
		return -1;
	aiectr_counts_add(&report->counts, sample->group, sample->reading, &report->progress);
	return 0;
}

int aiectr_report_take(struct aiectr_report *report, const struct aiectr_sample *sample)
{
	switch (sample->kind) {
	case AIECTR_SAMPLE_BEGIN:
		begin(report, sample);
		break;
	case AIECTR_SAMPLE_STEP:
		/* The groups are read after the step that ends an interval. */
		if (report->duration_ns >= report->trends.due_ns)
			aiectr_trends_end_interval(report);
		aiectr_report_add(report, sample->reading, sample->commands);
		break;
	case AIECTR_SAMPLE_MARK:
		return mark(report, sample);
	case AIECTR_SAMPLE_COUNT:
		return count(report, sample);
	case AIECTR_SAMPLE_CLEAR:
		clear(report);
		break;
	case AIECTR_SAMPLE_DROP_SHIMS:
		report->shims.dropped = true;
		report->shims.gauge.count = 0;
		break;
	case AIECTR_SAMPLE_POWER:
		aiectr_power_add(report, sample->ns, sample->microwatts);
		break;
	}
	return 0;
}
