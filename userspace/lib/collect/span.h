/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Decides at which reading a run's time begins and ends, and feeds the readings between. */
#ifndef AIECTR_COLLECT_SPAN_H
#define AIECTR_COLLECT_SPAN_H

#include "collect/run_state.h"

/* Begins time at the reader's latest reading. @idle says that nothing has computed so far. */
int aiectr_run_begin_time(struct aiectr_run *run, bool idle);
/* Uses that reading. @period_ns is the least that the bus allows between readings. */
int aiectr_run_use_reading(struct aiectr_run *run, u64 period_ns);
void aiectr_run_use_last_reading(struct aiectr_run *run);

#endif /* AIECTR_COLLECT_SPAN_H */
