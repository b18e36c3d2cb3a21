/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_STREAMING_H
#define AIECTR_COLLECT_STREAMING_H

#include "collect/run_state.h"

/* Has the module take the readings if it can; otherwise the run polls. */
void aiectr_run_stream(struct aiectr_run *run);
/* Returns when the ring is next emptied, at the latest. */
u64 aiectr_run_batch_due_ns(const struct aiectr_run *run);
/* Sleeps until a batch of readings is there or a sample of the cores is due, and uses both. */
int aiectr_run_await_batch(struct aiectr_run *run);
/* Uses the readings that are in the ring. */
int aiectr_run_drain(struct aiectr_run *run);
/* Gives @report the module's counts of samples taken and dropped, where those are better. */
void aiectr_run_count_streamed(const struct aiectr_run *run, struct aiectr_report *report);

#endif /* AIECTR_COLLECT_STREAMING_H */
