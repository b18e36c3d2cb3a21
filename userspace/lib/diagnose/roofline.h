/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_ROOFLINE_H
#define AIECTR_DIAGNOSE_ROOFLINE_H

#include "profile/report.h"

/* Fills the roofline of a run that has a compute share, if its operations are known. */
void aiectr_roofline_conclude(struct aiectr_report *report);
/* Returns the cycles that one core needs for a run's operations at its peak; NAN if unknown. */
double aiectr_roofline_least_cycles(struct aiectr_report *report);

#endif /* AIECTR_DIAGNOSE_ROOFLINE_H */
