/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_LIMITER_H
#define AIECTR_DIAGNOSE_LIMITER_H

#include "base/text.h"

struct aiectr_report;

void aiectr_limiter_conclude(struct aiectr_report *report);

/* Whether a quicker kernel would make a quicker run. Under other verdicts it would wait longer. */
bool aiectr_core_limits(const struct aiectr_report *report);
/* Whether the memory load is that of DDR, and not of the busiest channel. */
bool aiectr_ddr_limits(const struct aiectr_report *report);
const char *aiectr_busiest_channel(const struct aiectr_report *report);

#endif /* AIECTR_DIAGNOSE_LIMITER_H */
