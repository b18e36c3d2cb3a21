/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_ANALYSIS_TRAFFIC_ADVICE_H
#define AIECTR_ANALYSIS_TRAFFIC_ADVICE_H

#include "estimate/estimate.h"

/* Fills its advice: what can be said of the traffic without a measurement. */
void aiectr_estimate_advise(struct aiectr_estimate *estimate);

#endif /* AIECTR_ANALYSIS_TRAFFIC_ADVICE_H */
