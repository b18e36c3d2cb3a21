/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Samples the cores' PCs and status at random times. */
#ifndef AIECTR_COLLECT_PC_SAMPLER_H
#define AIECTR_COLLECT_PC_SAMPLER_H

#include "aggregate/measurement.h"
#include "collect/budget.h"
#include "collect/schedule.h"

/**
 * struct aiectr_pc_sampler - which cores to sample, and when
 * @device: has the cores
 * @measurement: gets the samples
 * @cores: those to sample, column by column
 * @samples: room for one call's
 * @count: the length of @cores; zero if nothing is sampled
 * @next: the first of the next call
 * @batch: how many one call takes
 * @schedule: gives the random times
 * @budget: what a call costs
 * @least_mean_ns: the mean time between calls, if the bus allows
 * @due_ns: when the next call is due, on the device's clock
 * @has_cut_slack: the thread's timer slack is to go back to its default at the end
 */
struct aiectr_pc_sampler {
	struct aiectr_device *device;
	struct aiectr_measurement *measurement;
	struct aiectr_ioc_core *cores;
	struct aiectr_pc_sample *samples;
	size_t count;
	size_t next;
	size_t batch;
	struct aiectr_schedule schedule;
	struct aiectr_budget budget;
	u64 least_mean_ns;
	u64 due_ns;
	bool has_cut_slack;
};

/* @duration_ns is the run's, or zero. Close @sampler also if this fails. */
int aiectr_pc_sampler_open(struct aiectr_pc_sampler *sampler, struct aiectr_device *device,
			   struct aiectr_measurement *measurement, u64 duration_ns);
void aiectr_pc_sampler_close(struct aiectr_pc_sampler *sampler);
/* Returns U64_MAX while there is nothing to sample. */
u64 aiectr_pc_sampler_due_ns(const struct aiectr_pc_sampler *sampler);
/* Samples some cores, if that is due. A failure ends the sampling, and not the run. */
void aiectr_pc_sampler_take_if_due(struct aiectr_pc_sampler *sampler, u64 now_ns);

#endif /* AIECTR_COLLECT_PC_SAMPLER_H */
