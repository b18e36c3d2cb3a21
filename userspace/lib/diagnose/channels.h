/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the shims' channels move: as counted where all were, and otherwise by the estimate. */
#ifndef AIECTR_DIAGNOSE_CHANNELS_H
#define AIECTR_DIAGNOSE_CHANNELS_H

#include "profile/report.h"

/* Whether every channel was counted, and nearly all the traffic fell in the working time. */
bool aiectr_channels_are_measured(const struct aiectr_report *report);
/* The bytes of one run, as counted; NAN unless they and the runs are known. */
double aiectr_measured_bytes(const struct aiectr_report *report);
/* Those over the estimate's; NAN unless both are known. */
double aiectr_estimate_fit(const struct aiectr_report *report);
/* If the two are far apart, this says so on @list. */
void aiectr_doubt_estimate(const struct aiectr_report *report, struct aiectr_messages *list);

/* One channel's traffic, on a scale that is the same for all. */
double aiectr_channel_traffic(const struct aiectr_report *report, bool measured,
			      unsigned int column, enum aiectr_direction direction,
			      unsigned int channel);
/* A tensor whose channel the estimate does not give has one of its own each way. */
size_t aiectr_unplaced_channels(const struct aiectr_estimate *estimate);

#endif /* AIECTR_DIAGNOSE_CHANNELS_H */
