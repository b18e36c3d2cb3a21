/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_FINDINGS_TRAFFIC_ADVICE_H
#define AIECTR_DIAGNOSE_FINDINGS_TRAFFIC_ADVICE_H

#include "design/traffic/estimate.h"

/* Fills its advice: what can be said of the traffic without a measurement. */
void aiectr_estimate_advise(struct aiectr_estimate *estimate);

#endif /* AIECTR_DIAGNOSE_FINDINGS_TRAFFIC_ADVICE_H */
