/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Predicts what a change to a design would gain, from how busy its cores and channels are. */
#ifndef AIECTR_PROFILE_PREDICTION_H
#define AIECTR_PROFILE_PREDICTION_H

#include "aiectr.h"
#include "profile/channels.h"

/* The first three each halve one cause, and give the verdict. */
enum aiectr_change {
	AIECTR_FASTER_KERNEL,
	AIECTR_LESS_TRAFFIC,
	AIECTR_LESS_LATENCY,
	AIECTR_MORE_BUFFERS,
	AIECTR_CHANGES,
};

/* What a change multiplies the time of each cause by. */
struct aiectr_scaling {
	double compute;
	double traffic;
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
/* These return how many times as fast the design would be. */
double aiectr_predict_scaled(const struct aiectr_pipeline *pipeline, struct aiectr_scaling scaling);
double aiectr_predict(const struct aiectr_pipeline *pipeline, enum aiectr_change change);
/* These return the verdict that names the change which gains most. */
enum aiectr_verdict aiectr_best_change_verdict(const double speedups[AIECTR_CHANGES]);
enum aiectr_verdict aiectr_pipeline_verdict(const struct aiectr_pipeline *pipeline);

#endif /* AIECTR_PROFILE_PREDICTION_H */
