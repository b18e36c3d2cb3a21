/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What follows from a concluded run: its top limiter, its kernels, its roofline, and the findings. */
#ifndef AIECTR_DIAGNOSE_DIAGNOSIS_H
#define AIECTR_DIAGNOSE_DIAGNOSIS_H

#include "diagnose/breakdown.h"
#include "diagnose/findings/findings.h"
#include "diagnose/kernels.h"
#include "diagnose/limiter.h"
#include "diagnose/roofline.h"

/* Without a verdict, it stays all zeros. */
struct aiectr_diagnosis {
	struct aiectr_breakdown breakdown;
	struct aiectr_limiter limiter;
	struct aiectr_kernels kernels;
	struct aiectr_roofline roofline;
	struct aiectr_findings findings;
};

/* Follows aiectr_report_list_quantities(), and comes before the advice. */
void aiectr_diagnosis_conclude(struct aiectr_report *report);
void aiectr_diagnosis_free(struct aiectr_diagnosis *diagnosis);

#endif /* AIECTR_DIAGNOSE_DIAGNOSIS_H */
