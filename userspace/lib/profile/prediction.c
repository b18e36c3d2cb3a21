// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A pipeline whose stages overlap perfectly is as slow as its busiest stage. With no overlap it is
 * as slow as their sum. The p-norm of the stages' times spans both cases, so p is fitted to the
 * working time, and a change is predicted by scaling the times and taking the norm again.
 *
 * The cores or channels of one stage work side by side, so each stage counts only its busiest.
 */

#include <math.h>

#include "profile/prediction.h"

#define MAX_OVERLAP 64
/* From this p on, the stages overlap so well that more buffers gain nothing. */
#define GOOD_OVERLAP 6
#define FIT_STEPS    24
/* Two speed-ups are about the same if they differ by less than this plus this share of a gain. */
#define SAME_SPEEDUP 0.02
#define SAME_GAIN    0.075

enum stage {
	COMPUTE,
	/* Reading and writing overlap each other even with one buffer, so they are one stage. */
	DDR,
	ON_CHIP,
	STAGES
};

static const struct aiectr_saving unchanged;

/* An on-chip channel that receives may be the other end of a shim's stream, and not a stage more. */
static enum stage stage_of(const struct aiectr_channel *channel)
{
	return channel->module == AIECTR_MODULE_SHIM || channel->is_s2mm ? DDR : ON_CHIP;
}

/* What a memory tile receives has mostly come from DDR. */
static double traffic_saved(const struct aiectr_channel *channel, const struct aiectr_saving *saving)
{
	if (channel->module == AIECTR_MODULE_SHIM)
		return channel->is_s2mm ? saving->writes : saving->reads;
	return channel->module == AIECTR_MODULE_MEMTILE && channel->is_s2mm ? saving->reads :
									      saving->on_chip;
}

static void time_stages(const struct aiectr_pipeline *pipeline, struct aiectr_saving saving,
			double times[STAGES])
{
	const struct aiectr_channels *channels = pipeline->channels;

	times[COMPUTE] = pipeline->compute * (1 - saving.compute);
	times[DDR] = fmin(channels->ddr_floor, 1) * (1 - saving.ddr);
	times[ON_CHIP] = 0;
	for (size_t i = 0; i < channels->count; i++) {
		const struct aiectr_channel *channel = &channels->items[i];
		double *time = &times[stage_of(channel)];

		*time = fmax(*time, channel->traffic * (1 - traffic_saved(channel, &saving)) +
					    channel->latency * (1 - saving.latency));
	}
}

static double norm(const double times[STAGES], double p)
{
	double sum = 0;

	for (int stage = 0; stage < STAGES; stage++)
		sum += pow(times[stage], p);
	return pow(sum, 1 / p);
}

struct aiectr_pipeline aiectr_pipeline_fit(double compute, const struct aiectr_channels *channels)
{
	struct aiectr_pipeline pipeline = { .compute = compute,
					    .channels = channels,
					    .overlap = MAX_OVERLAP };
	double times[STAGES], low = 1;

	time_stages(&pipeline, unchanged, times);
	for (int step = 0; step < FIT_STEPS; step++) {
		double p = sqrt(low * pipeline.overlap);

		if (norm(times, p) > 1)
			low = p;
		else
			pipeline.overlap = p;
	}
	pipeline.unexplained = fmax(1 - norm(times, 1), 0);
	return pipeline;
}

static double total_time(const struct aiectr_pipeline *pipeline, struct aiectr_saving saving)
{
	double times[STAGES];

	time_stages(pipeline, saving, times);
	return norm(times, pipeline->overlap) + pipeline->unexplained * (1 - saving.latency);
}

double aiectr_predict_saving(const struct aiectr_pipeline *pipeline, struct aiectr_saving saving)
{
	return total_time(pipeline, unchanged) / total_time(pipeline, saving);
}

double aiectr_pipeline_busiest(const struct aiectr_pipeline *pipeline)
{
	double times[STAGES], busiest = 0;

	time_stages(pipeline, unchanged, times);
	for (int stage = 0; stage < STAGES; stage++)
		busiest = fmax(busiest, times[stage]);
	return fmin(busiest, 1);
}

double aiectr_predict(const struct aiectr_pipeline *pipeline, enum aiectr_what_if change)
{
	static const struct aiectr_saving halved[] = {
		[AIECTR_FASTER_KERNEL] = { .compute = 0.5 },
		[AIECTR_LESS_TRAFFIC] = { .reads = 0.5, .writes = 0.5, .ddr = 0.5, .on_chip = 0.5 },
		[AIECTR_LESS_LATENCY] = { .latency = 0.5 },
	};

	if (change < ARRAY_SIZE(halved))
		return aiectr_predict_saving(pipeline, halved[change]);
	if (pipeline->overlap >= GOOD_OVERLAP)
		return 1;
	return 1 / fmax(aiectr_pipeline_busiest(pipeline), pipeline->unexplained);
}

enum aiectr_verdict aiectr_best_change_verdict(const double speedups[AIECTR_CHANGES])
{
	static const enum aiectr_verdict verdicts[] = {
		[AIECTR_FASTER_KERNEL] = AIECTR_VERDICT_COMPUTE_BOUND,
		[AIECTR_LESS_TRAFFIC] = AIECTR_VERDICT_MEMORY_BOUND,
		[AIECTR_LESS_LATENCY] = AIECTR_VERDICT_LATENCY_BOUND,
	};
	enum aiectr_verdict verdict = AIECTR_VERDICT_NO_DATA;
	double best = 0, second = 0;

	for (enum aiectr_what_if change = 0; change < ARRAY_SIZE(verdicts); change++) {
		double speedup = speedups[change];

		second = fmax(second, fmin(speedup, best));
		if (speedup > best) {
			best = speedup;
			verdict = verdicts[change];
		}
	}
	return best - second < SAME_SPEEDUP + SAME_GAIN * (best - 1) ? AIECTR_VERDICT_BALANCED :
								       verdict;
}

enum aiectr_verdict aiectr_pipeline_verdict(const struct aiectr_pipeline *pipeline)
{
	double speedups[AIECTR_CHANGES] = { 0 };

	for (enum aiectr_what_if change = 0; change <= AIECTR_LESS_LATENCY; change++)
		speedups[change] = aiectr_predict(pipeline, change);
	return aiectr_best_change_verdict(speedups);
}

const char *aiectr_what_if_name(enum aiectr_what_if change)
{
	static const char *const names[AIECTR_CHANGES] = {
		[AIECTR_FASTER_KERNEL] = "faster_kernel", [AIECTR_LESS_TRAFFIC] = "less_traffic",
		[AIECTR_LESS_LATENCY] = "less_latency",	  [AIECTR_MORE_BUFFERS] = "more_buffers",
		[AIECTR_FETCH_ONCE] = "fetch_once",
	};

	return names[change];
}
