// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Cores often run in step, so many samples of one moment tell little more than one. Each call
 * therefore takes only as many cores as the bus allows at the full rate, and the cores take turns.
 */

#include <stdlib.h>
#include <sys/param.h>
#include <sys/prctl.h>

#include "collect/pc_sampler.h"
#include "recording/recorder.h"

#define MEAN_NS	  NSEC_PER_MSEC
#define BUS_SHARE 0.012
#define MAX_BATCH 16
/* A model's samples cost no time, but they would be most of a short run's recording. */
#define LEAST_MODEL_MEAN_NS (2 * NSEC_PER_USEC)

static bool is_sampled(const struct aiectr_report *report, const struct aiectr_site *site)
{
	return site->kind == AIECTR_MODULE_CORE && (site->judged || !report->layout->narrowed) &&
	       (!report->symbols || aiectr_symbols_of(report->symbols, site->tile));
}

int aiectr_pc_sampler_open(struct aiectr_pc_sampler *sampler, struct aiectr_device *device,
			   struct aiectr_measurement *measurement, u64 duration_ns)
{
	const struct aiectr_report *report = measurement->report;
	u64 model_ns = aiectr_schedule_mean_ns(duration_ns) / 2;
	bool is_model = device->board.is_model;

	*sampler = (struct aiectr_pc_sampler){
		device,
		measurement,
		.batch = is_model ? MAX_BATCH : 1,
		.least_mean_ns = is_model ? MAX(model_ns, LEAST_MODEL_MEAN_NS) : MEAN_NS,
	};
	/* A recording can be given its programs later. Only a verdict's counters tell idle time. */
	if (!(report->symbols || measurement->recorder) || !report->metric ||
	    !device->ops->sample_cores)
		return 0;
	sampler->cores = aiectr_calloc(report->layout->site_count, sizeof(*sampler->cores));
	sampler->samples = aiectr_calloc(report->layout->site_count, sizeof(*sampler->samples));
	if (!sampler->cores || !sampler->samples)
		return -1;
	aiectr_for_each_site(site, report->layout) {
		if (is_sampled(report, site))
			sampler->cores[sampler->count++].unit =
				(struct aiectr_ioc_unit){ .module = AIECTR_MODULE_CORE,
							  .column = site->tile.column,
							  .row = site->tile.row };
	}
	aiectr_schedule_init(&sampler->schedule, 0);
	return 0;
}

void aiectr_pc_sampler_close(struct aiectr_pc_sampler *sampler)
{
	if (sampler->has_cut_slack)
		prctl(PR_SET_TIMERSLACK, 0UL);
	free(sampler->cores);
	free(sampler->samples);
	*sampler = (struct aiectr_pc_sampler){ 0 };
}

u64 aiectr_pc_sampler_due_ns(const struct aiectr_pc_sampler *sampler)
{
	return sampler->count && !aiectr_device_is_detached(sampler->device) ? sampler->due_ns :
									       U64_MAX;
}

/* A core can have several stalls at once. The counters take any wait for no compute, as this does. */
static enum aiectr_core_state state_of(const struct aiectr_ioc_core *core)
{
	if (!(core->flags & AIECTR_CORE_HAS_PC) || !(core->status & AIECTR_CORE_ENABLED))
		return AIECTR_CORE_OFF;
	if (core->status & AIECTR_CORE_LOCK_STALL)
		return AIECTR_STALLED_ON_LOCK;
	if (core->status & AIECTR_CORE_STREAM_STALL)
		return AIECTR_STALLED_ON_STREAM;
	if (core->status & AIECTR_CORE_CASCADE_STALL)
		return AIECTR_STALLED_ON_CASCADE;
	return core->status & AIECTR_CORE_MEMORY_STALL ? AIECTR_STALLED_ON_MEMORY :
							 AIECTR_COMPUTING;
}

static void feed(struct aiectr_pc_sampler *sampler, const struct aiectr_core_samples *taken)
{
	for (u32 i = 0; i < taken->count; i++) {
		const struct aiectr_ioc_core *core = &taken->items[i];

		sampler->samples[i] =
			(struct aiectr_pc_sample){ core->unit.column, core->unit.row,
						   state_of(core),
						   MIN(core->pc, AIECTR_PROGRAM_BYTES) };
	}
	aiectr_feed(sampler->measurement, &(struct aiectr_sample){ .kind = AIECTR_SAMPLE_PCS,
								   .cores = sampler->samples,
								   .core_count = taken->count });
}

/* The time counts from when this call was due, since whatever made it late may be periodic. */
static void plan_next(struct aiectr_pc_sampler *sampler, const struct aiectr_core_samples *taken,
		      u64 now_ns)
{
	u64 spent_ns = taken->end_ns - taken->begin_ns;
	u64 mean_ns = aiectr_budget_period_ns(&sampler->budget, spent_ns, BUS_SHARE);
	u64 gap_ns = aiectr_schedule_slice_ns(&sampler->schedule,
					      MAX(mean_ns, sampler->least_mean_ns));

	sampler->due_ns = gap_ns + (sampler->due_ns + gap_ns > now_ns ? sampler->due_ns : now_ns);
	sampler->batch = MIN(sampler->least_mean_ns * taken->count / (mean_ns + 1) + 1, MAX_BATCH);
}

static struct aiectr_core_samples next_batch(struct aiectr_pc_sampler *sampler)
{
	/* The driver's status query gives all cores at the cost of one. */
	bool is_one_query = !strcmp(sampler->device->board.info.bus, AIECTR_STATUS_BUS);
	size_t count = sampler->count, first;

	while (count > 1 &&
	       sampler->cores[count - 1].unit.column >= sampler->device->board.info.columns)
		count--;
	first = sampler->next < count ? sampler->next : 0;
	sampler->next = is_one_query ? count : MIN(first + sampler->batch, count);
	return (struct aiectr_core_samples){ sampler->cores + first,
					     .count = sampler->next - first };
}

void aiectr_pc_sampler_take_if_due(struct aiectr_pc_sampler *sampler, u64 now_ns)
{
	struct aiectr_core_samples taken;
	struct aiectr_report *report;

	if (now_ns < aiectr_pc_sampler_due_ns(sampler))
		return;
	/* A timer with slack expires along with any other, which would tie the samples to those. */
	if (!sampler->has_cut_slack && !sampler->device->board.is_model)
		sampler->has_cut_slack = !prctl(PR_SET_TIMERSLACK, 1UL);
	taken = next_batch(sampler);
	if (!sampler->device->ops->sample_cores(sampler->device, &taken)) {
		feed(sampler, &taken);
		plan_next(sampler, &taken, now_ns);
		return;
	}
	report = sampler->measurement->report;
	if (report->symbols)
		aiectr_messages_add(&report->warnings, "there is no time by function after %s: %s",
				    aiectr_time_word((double)report->duration_ns).text,
				    aiectr_error_message());
	sampler->count = 0;
}
