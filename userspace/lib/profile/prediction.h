/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Predicts what a change to a design would gain, from how busy its cores and channels are. */
#ifndef AIECTR_PROFILE_PREDICTION_H
#define AIECTR_PROFILE_PREDICTION_H

#include "aiectr.h"
#include "profile/channels.h"

/* The first three each halve one cause, and give the verdict. */
enum aiectr_what_if {
	AIECTR_FASTER_KERNEL,
	AIECTR_LESS_TRAFFIC,
	AIECTR_LESS_LATENCY,
	AIECTR_MORE_BUFFERS,
	AIECTR_FETCH_ONCE,
	AIECTR_CHANGES,
};

/**
 * struct aiectr_saving - the part of each cause's time that a change takes away, from 0 to 1
 * @compute: of the busiest core's
 * @reads: of the traffic from DDR
 * @writes: of the traffic to DDR
 * @ddr: of the time that all bytes need at DDR's peak rate
 * @on_chip: of the traffic between tiles
 * @latency: of the channels' latency, and of the time that nothing explains
 */
struct aiectr_saving {
	double compute;
	double reads;
	double writes;
	double ddr;
	double on_chip;
	double latency;
};

/**
 * struct aiectr_pipeline - a design, fitted to its working time
 * @compute: the share of the working time in which the busiest core is not stalled
 * @channels: what moves its data; must outlive this
 * @overlap: the p for which the p-norm of the stages' shares is 1. At 1 they run in turn
 * @unexplained: what is left of the working time even then, which counts as latency
 */
struct aiectr_pipeline {
	double compute;
	const struct aiectr_channels *channels;
	double overlap;
	double unexplained;
};

struct aiectr_pipeline aiectr_pipeline_fit(double compute, const struct aiectr_channels *channels);
/* These two return how many times as fast the design would be. */
double aiectr_predict_saving(const struct aiectr_pipeline *pipeline, struct aiectr_saving saving);
/* @change is not AIECTR_FETCH_ONCE, whose saving only the static estimate can give. */
double aiectr_predict(const struct aiectr_pipeline *pipeline, enum aiectr_what_if change);
/* Returns the share of the busiest stage, which is what perfect overlap would leave of the time. */
double aiectr_pipeline_busiest(const struct aiectr_pipeline *pipeline);
/* These return the verdict that names the change which gains most. */
enum aiectr_verdict aiectr_best_change_verdict(const double speedups[AIECTR_CHANGES]);
enum aiectr_verdict aiectr_pipeline_verdict(const struct aiectr_pipeline *pipeline);

/* Such as "less_traffic". */
const char *aiectr_what_if_name(enum aiectr_what_if change);

#endif /* AIECTR_PROFILE_PREDICTION_H */
