/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What follows from a concluded run: its top limiter, its kernels, its roofline, and the findings. */
#ifndef AIECTR_DIAGNOSE_DIAGNOSIS_H
#define AIECTR_DIAGNOSE_DIAGNOSIS_H

#include "diagnose/breakdown.h"
#include "diagnose/findings/findings.h"
#include "diagnose/kernels.h"
#include "diagnose/limiter.h"
#include "diagnose/roofline.h"

/* Comes before the advice. */
void aiectr_diagnosis_conclude(struct aiectr_report *report);

#endif /* AIECTR_DIAGNOSE_DIAGNOSIS_H */
