// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Adds up a traced core's cycles. A trace does not mark where a run ends, so a gap between two calls
 * is taken to lie between runs if nothing runs in it for far longer than in the others.
 */

#include <stdlib.h>
#include <sys/param.h>

#include "import/trace_sums.h"

/* The host needs 30 us or more from one command to the next, and an array runs at 800 MHz or more. */
#define MIN_PAUSE_CYCLES 24000
/* Unless the runs are given, a pause lasts this many times the usual time from call to call. */
#define MIN_PAUSE_PERIODS 10

/* A cursor over a core's spans. @now is the span's first cycle, and @calls have begun by then. */
struct position {
	size_t offset;
	u64 now;
	size_t calls;
	bool in_call;
	struct aiectr_trace_span span;
};

/* Returns false at the end of the trace. */
static bool advance(const struct aiectr_trace_core *core, struct position *at)
{
	at->now += at->span.cycles;
	at->calls += at->calls < core->call_count && core->calls[at->calls].begin <= at->now;
	at->in_call = at->calls && at->now < core->calls[at->calls - 1].end;
	return aiectr_trace_next_span(core, &at->offset, &at->span);
}

/* Sets @quiet[n] to the longest time in which nothing ran between call n and the next. */
static void measure_gaps(const struct aiectr_trace_core *core, u64 *quiet)
{
	struct position at = { 0 };
	u64 length = 0;

	while (advance(core, &at) && at.calls < core->call_count) {
		if (!at.calls || at.in_call) {
			length = 0;
			continue;
		}
		length += at.span.first_quiet;
		quiet[at.calls - 1] = MAX(quiet[at.calls - 1], MAX(length, at.span.longest_quiet));
		if (at.span.first_quiet < at.span.cycles)
			length = at.span.last_quiet;
	}
}

static int by_falling_length(const void *left, const void *right)
{
	return aiectr_compare(*(const u64 *)right, *(const u64 *)left);
}

/* Returns how long a quiet stretch can be within a run. @lengths has zeros, and is overwritten. */
static u64 longest_wait(const struct aiectr_trace_core *core, u64 *lengths, u64 runs)
{
	size_t gaps = core->call_count - 1;

	/* With fewer calls than runs, the trace holds only some of those. */
	if (runs > core->call_count)
		return MIN_PAUSE_CYCLES;
	if (runs)
		measure_gaps(core, lengths);
	for (size_t i = 0; i < gaps && !runs; i++)
		lengths[i] = core->calls[i + 1].begin - core->calls[i].begin;
	qsort(lengths, gaps, sizeof(*lengths), by_falling_length);
	/* N runs have N - 1 pauses between them, so the Nth longest is within a run. */
	if (runs)
		return runs <= gaps ? 2 * lengths[runs - 1] : 0;
	return MAX(MIN_PAUSE_PERIODS * lengths[(gaps + 1) / 4], MIN_PAUSE_CYCLES);
}

static void add_work(const struct aiectr_trace_core *core, const struct position *at,
		     struct aiectr_trace_sums *sums)
{
	sums->working += at->span.cycles;
	sums->in_calls += at->in_call ? at->span.cycles : 0;
	sums->waiting += at->span.waiting;
	for (u32 event = 0; event < core->event_count; event++)
		sums->high[event] += at->span.high[event];
}

int aiectr_trace_sum(const struct aiectr_trace_core *core, u64 runs, struct aiectr_trace_sums *sums)
{
	struct position at = { 0 };
	u64 *quiet, longest;

	*sums = (struct aiectr_trace_sums){ 0 };
	if (!core->call_count)
		return 0;
	quiet = aiectr_calloc(core->call_count, sizeof(*quiet));
	if (!quiet)
		return -1;
	longest = longest_wait(core, quiet, runs);
	memset(quiet, 0, core->call_count * sizeof(*quiet));
	measure_gaps(core, quiet);

	/* All of a gap between runs is idle, so that each run counts from its first call to its last. */
	while (advance(core, &at)) {
		if (!at.calls || (!at.in_call && at.calls == core->call_count))
			sums->outer_waiting += at.span.waiting;
		else if (!at.in_call && quiet[at.calls - 1] > longest)
			sums->idle += at.span.cycles;
		else
			add_work(core, &at, sums);
	}
	sums->port_left_running = core->high & core->is.port;
	free(quiet);
	return 0;
}
