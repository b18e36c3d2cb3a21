// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Adds up a traced core's cycles. A trace does not mark where a run ends, so a gap between two calls
 * is taken to lie between runs if nothing runs in it for far longer than in the others.
 */

#include <stdlib.h>
#include <strings.h>

#include "import/trace_sums.h"
#include "profile/capture.h"

/* The host needs 30 us or more from one command to the next, and an array runs at 800 MHz or more. */
#define MIN_PAUSE_CYCLES 24000
/* Unless the runs are given, a pause lasts this many times the usual time from call to call. */
#define MIN_PAUSE_PERIODS 10

/* The core's state for @cycles from @now, in which nothing changes. @calls have begun so far. */
struct stretch {
	size_t next;
	u64 now;
	u64 cycles;
	size_t calls;
	bool in_call;
	unsigned int ports;
	bool high[AIECTR_TRACE_EVENTS];
};

static void apply(const struct aiectr_trace_events *trace, const struct aiectr_trace_change *change,
		  struct stretch *at)
{
	if (!change->event) {
		at->in_call = change->pc != AIECTR_TRACE_WRAPPER_PC;
		at->calls += change->pc == AIECTR_TRACE_DISPATCH_PC;
		return;
	}
	if (!strncasecmp(trace->names[change->event], AIECTR_LINK_PREFIX,
			 strlen(AIECTR_LINK_PREFIX)))
		at->ports += change->high - at->high[change->event];
	at->high[change->event] = change->high;
}

/* Returns false at the end of the trace. */
static bool advance(const struct aiectr_trace_events *trace, struct stretch *at)
{
	at->now += at->cycles;
	for (; at->next < trace->count && trace->changes[at->next].cycle <= at->now; at->next++)
		apply(trace, &trace->changes[at->next], at);
	if (at->next == trace->count)
		return false;
	at->cycles = trace->changes[at->next].cycle - at->now;
	return true;
}

static bool waits(const struct stretch *at)
{
	return at->high[AIECTR_MODEL_LOCK_STALL] || at->high[AIECTR_MODEL_STREAM_STALL] ||
	       at->high[AIECTR_MODEL_CASCADE_STALL];
}

/* Between calls the core may run code that has no marks. */
static bool is_quiet(const struct aiectr_trace_events *trace, const struct stretch *at)
{
	if (at->in_call || at->ports)
		return false;
	if (trace->names[AIECTR_MODEL_LOCK_STALL])
		return waits(at) || at->high[AIECTR_MODEL_DISABLED];
	return !at->high[AIECTR_MODEL_INSTR_VECTOR];
}

/* Gives each call but the last the time to the next one, and the longest quiet stretch in that. */
static void measure_gaps(const struct aiectr_trace_events *trace, u64 *periods, u64 *quiet)
{
	struct stretch at = { 0 };
	u64 length = 0;

	while (advance(trace, &at) && at.calls < trace->calls) {
		if (!at.calls)
			continue;
		length = is_quiet(trace, &at) ? length + at.cycles : 0;
		periods[at.calls - 1] += at.cycles;
		if (length > quiet[at.calls - 1])
			quiet[at.calls - 1] = length;
	}
}

static int by_falling_length(const void *left, const void *right)
{
	return aiectr_compare(*(const u64 *)right, *(const u64 *)left);
}

/* Returns how long a quiet stretch can be within a run. This overwrites @periods. */
static u64 longest_wait(u64 *periods, const u64 *quiet, size_t gaps, u64 runs)
{
	u64 longest;

	if (runs)
		memcpy(periods, quiet, gaps * sizeof(*quiet));
	qsort(periods, gaps, sizeof(*periods), by_falling_length);
	/* N runs have N - 1 pauses between them, so the Nth longest is within a run. */
	if (runs)
		longest = runs <= gaps ? 2 * periods[runs - 1] : 0;
	else
		longest = MIN_PAUSE_PERIODS * periods[(gaps + 1) / 4];
	return longest > MIN_PAUSE_CYCLES ? longest : MIN_PAUSE_CYCLES;
}

static void add_work(const struct stretch *at, struct aiectr_trace_sums *sums)
{
	sums->working += at->cycles;
	sums->in_calls += at->in_call ? at->cycles : 0;
	sums->waiting += waits(at) ? at->cycles : 0;
	for (int event = 0; event < AIECTR_TRACE_EVENTS; event++)
		sums->high[event] += at->high[event] ? at->cycles : 0;
}

int aiectr_trace_add_up(const struct aiectr_trace_events *trace, u64 runs,
			struct aiectr_trace_sums *sums)
{
	struct stretch at = { 0 };
	u64 *periods, *quiet, longest;

	*sums = (struct aiectr_trace_sums){ 0 };
	if (!trace->calls)
		return 0;
	periods = aiectr_calloc(2 * trace->calls, sizeof(*periods));
	if (!periods)
		return -1;
	quiet = periods + trace->calls;
	measure_gaps(trace, periods, quiet);
	longest = longest_wait(periods, quiet, trace->calls - 1, runs);

	/* All of a gap between runs is idle, so that each run counts from its first call to its last. */
	while (advance(trace, &at)) {
		if (!at.calls || at.now >= trace->end_cycle)
			sums->outer_waiting += waits(&at) ? at.cycles : 0;
		else if (!at.in_call && quiet[at.calls - 1] > longest)
			sums->idle += at.cycles;
		else
			add_work(&at, sums);
	}
	sums->port_left_running = at.ports;
	free(periods);
	return 0;
}
