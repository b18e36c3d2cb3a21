/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* How far a report can be trusted whose counts are made of samples of the tiles' status. */
#ifndef AIECTR_PROFILE_SAMPLING_ERROR_H
#define AIECTR_PROFILE_SAMPLING_ERROR_H

#include "profile/report.h"

/* With fewer samples than this, a share's standard error can exceed 0.05. */
#define AIECTR_LEAST_SAMPLES 100

static inline bool aiectr_report_is_sampled(const struct aiectr_report *report)
{
	return report->layout && !strcmp(report->board.info.bus, AIECTR_STATUS_BUS);
}

/* How many samples of equal weight @cycles of the run are worth; infinity if it had counters. */
double aiectr_samples_in(const struct aiectr_report *report, double cycles);
/* The samples in the busiest tile's working time, or else in the run; NAN if it had counters. */
double aiectr_report_status_samples(const struct aiectr_report *report);
/* The standard error of the compute share; NAN if the run had counters, or has no verdict. */
double aiectr_report_sampling_error(const struct aiectr_report *report);

#endif /* AIECTR_PROFILE_SAMPLING_ERROR_H */
