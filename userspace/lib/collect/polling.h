/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_POLLING_H
#define AIECTR_COLLECT_POLLING_H

#include "collect/run_state.h"

/* Returns when the next reading or sample is due, unless the interposer asks for a reading sooner. */
u64 aiectr_run_due_ns(const struct aiectr_run *run);
/* Sleeps until a reading or a sample of the cores is due, and takes and uses it. */
int aiectr_run_poll(struct aiectr_run *run);

#endif /* AIECTR_COLLECT_POLLING_H */
