/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_IMPORT_TRACE_SUMS_H
#define AIECTR_IMPORT_TRACE_SUMS_H

#include "trace/trace.h"

/**
 * struct aiectr_trace_sums - a traced core's cycles, from its first call to the end of its last
 * @idle: in pauses between runs, which the other sums leave out
 * @working: all the rest
 * @in_calls: within kernel calls
 * @waiting: with any wait. The kinds of wait can coincide, so this is not their sum
 * @high: with each event
 * @outer_waiting: with any wait, before the first call or after the last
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
int aiectr_trace_add_up(const struct aiectr_trace_core *core, u64 runs,
			struct aiectr_trace_sums *sums);

#endif /* AIECTR_IMPORT_TRACE_SUMS_H */
