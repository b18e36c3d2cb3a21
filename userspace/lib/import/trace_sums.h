/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_IMPORT_TRACE_SUMS_H
#define AIECTR_IMPORT_TRACE_SUMS_H

#include "trace/trace.h"

/**
 * struct aiectr_trace_sums - a traced core's cycles, from its first call to the end of its last
 * @idle: the cycles in pauses between runs, which the other sums leave out
 * @working: all other cycles
 * @in_calls: the cycles within kernel calls
 * @waiting: the cycles with any wait. Waits can overlap, so this is not their sum
 * @high: for each event, the cycles in which it was high
 * @outer_waiting: the cycles with any wait before the first call or after the last
 * @port_left_running: a port was running when the trace ended
 */
struct aiectr_trace_sums {
	u64 idle;
	u64 working;
	u64 in_calls;
	u64 waiting;
	u64 high[AIECTR_TRACE_EVENTS];
	u64 outer_waiting;
	bool port_left_running;
};

/* @runs is how many runs of the design the trace holds; zero if that is not known. */
int aiectr_trace_sum(const struct aiectr_trace_core *core, u64 runs, struct aiectr_trace_sums *sums);

#endif /* AIECTR_IMPORT_TRACE_SUMS_H */
