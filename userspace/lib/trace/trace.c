// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Sums a traced core's cycles from each mark to the next, and finds its kernel calls. Which marks
 * form a call is known only at the end, so the sums are kept, seven bits to a byte.
 */

#include <stdlib.h>
#include <strings.h>

#include "metrics/words.h"
#include "trace/trace.h"

#define MAX_MARKS  (1U << 23)
#define MORE_BYTES 0x80

enum mark_flags {
	BEGINS = 1,
	/* Some later end mark has no beginning after this mark. */
	HAS_SPARE_END = 2,
};

static void classify(struct aiectr_trace_core *core, const char *name, u64 bit)
{
	core->is.begin |= strcmp(name, "instr_event_0") ? 0 : bit;
	core->is.end |= strcmp(name, "instr_event_1") ? 0 : bit;
	core->is.lock_stall |= strcmp(name, "lock_stall") ? 0 : bit;
	core->is.disabled |= strcmp(name, "disabled") ? 0 : bit;
	core->is.vector |= strcmp(name, "instr_vector") ? 0 : bit;
	core->is.port |= aiectr_starts_with(name, "port_running_") ? bit : 0;
	if (core->is.lock_stall & bit || !strcmp(name, "stream_stall") ||
	    !strcmp(name, "cascade_stall"))
		core->is.wait |= bit;
}

int aiectr_trace_add_event(struct aiectr_trace_core *core, const char *name)
{
	u32 event = 0;

	for (; event < core->event_count; event++) {
		if (!strcasecmp(core->events[event], name))
			return (int)event;
	}
	if (event == AIECTR_TRACE_EVENTS)
		return aiectr_bad_input("a core has more kinds of event than the limit of %d",
					AIECTR_TRACE_EVENTS);
	core->events[event] = aiectr_strdup(name);
	if (!core->events[event])
		return -1;
	aiectr_to_lower(core->events[event]);
	classify(core, core->events[event], BIT_ULL(event));
	return (int)core->event_count++;
}

static int put_number(struct aiectr_trace_core *core, u64 number)
{
	do {
		u8 *spans = aiectr_grow(core->spans, core->span_bytes, 1);

		if (!spans)
			return -1;
		core->spans = spans;
		spans[core->span_bytes++] = number % MORE_BYTES |
					    (number >= MORE_BYTES ? MORE_BYTES : 0);
		number /= MORE_BYTES;
	} while (number);
	return 0;
}

static u64 get_number(const struct aiectr_trace_core *core, size_t *offset)
{
	u64 number = 0;

	for (u64 weight = 1;; weight *= MORE_BYTES) {
		u8 byte = core->spans[(*offset)++];

		number += byte % MORE_BYTES * weight;
		if (byte < MORE_BYTES)
			return number;
	}
}

static int close_span(struct aiectr_trace_core *core)
{
	struct aiectr_trace_span *span = &core->span;

	if (put_number(core, span->cycles) || put_number(core, span->waiting) ||
	    put_number(core, span->first_quiet) || put_number(core, span->last_quiet) ||
	    put_number(core, span->longest_quiet))
		return -1;
	for (u32 event = 0; event < core->event_count; event++) {
		if (put_number(core, span->high[event]))
			return -1;
		span->high[event] = 0;
	}
	memset(span, 0, offsetof(struct aiectr_trace_span, high));
	return 0;
}

bool aiectr_trace_next_span(const struct aiectr_trace_core *core, size_t *offset,
			    struct aiectr_trace_span *span)
{
	if (*offset == core->span_bytes)
		return false;
	span->cycles = get_number(core, offset);
	span->waiting = get_number(core, offset);
	span->first_quiet = get_number(core, offset);
	span->last_quiet = get_number(core, offset);
	span->longest_quiet = get_number(core, offset);
	for (u32 event = 0; event < core->event_count; event++)
		span->high[event] = get_number(core, offset);
	return true;
}

/* Whether nothing runs. Code between calls has no marks, so this goes by the other events. */
static bool is_quiet(const struct aiectr_trace_core *core, u64 high)
{
	if (high & core->is.port)
		return false;
	if (core->is.lock_stall)
		return high & (core->is.wait | core->is.disabled);
	return !(high & core->is.vector);
}

static void add_quiet(struct aiectr_trace_span *span, u64 cycles)
{
	span->first_quiet += span->first_quiet == span->cycles ? cycles : 0;
	span->last_quiet += cycles;
	if (span->last_quiet > span->longest_quiet)
		span->longest_quiet = span->last_quiet;
}

/* The events are high in @high_cycles of the @cycles. */
static void add_cycles(struct aiectr_trace_core *core, u64 cycles, u64 high_cycles)
{
	struct aiectr_trace_span *span = &core->span;

	core->now += cycles;
	span->cycles += cycles;
	span->waiting += core->high & core->is.wait ? high_cycles : 0;
	for (u64 rest = core->high; rest; rest &= rest - 1)
		span->high[__builtin_ctzll(rest)] += high_cycles;
}

static void advance(struct aiectr_trace_core *core, u64 cycles)
{
	if (is_quiet(core, core->high))
		add_quiet(&core->span, cycles);
	else
		core->span.last_quiet = 0;
	add_cycles(core, cycles, cycles);
}

void aiectr_trace_repeat(struct aiectr_trace_core *core, u64 delay, u64 count)
{
	if (!core->high)
		return;
	if (is_quiet(core, core->high) && is_quiet(core, 0))
		add_quiet(&core->span, count * (delay + 1));
	add_cycles(core, count * (delay + 1), count);
}

int aiectr_trace_apply(struct aiectr_trace_core *core, struct aiectr_trace_change change,
		       size_t *all_marks)
{
	u64 bit = BIT_ULL(change.event), cycle = change.cycle;

	if (cycle > core->now)
		advance(core, cycle - core->now);
	core->high = change.high ? core->high | bit : core->high & ~bit;
	if (!change.high || !(bit & (core->is.begin | core->is.end)))
		return 0;

	if (++*all_marks > MAX_MARKS)
		return aiectr_bad_input("more kernel calls than the limit of %u", MAX_MARKS / 2);
	if (aiectr_push(core->marks, core->mark_count, bit & core->is.begin ? BEGINS : 0))
		return -1;
	return close_span(core);
}

static void find_spare_ends(struct aiectr_trace_core *core)
{
	size_t spare = 0;

	for (size_t i = core->mark_count; i--;) {
		core->marks[i] |= spare ? HAS_SPARE_END : 0;
		spare = core->marks[i] & BEGINS ? spare - !!spare : spare + 1;
	}
}

/* A replay needs a cycle for each end of a call. */
static int add_call(struct aiectr_trace_core *core, u64 begin, u64 end)
{
	if (end < begin + 2)
		return 0;
	return aiectr_push(core->calls, core->call_count, { .begin = begin, .end = end });
}

/*
 * A marked kernel may call a marked helper, so marks nest. A mark may also lack its partner, so an
 * end mark leaves the call open only if both an earlier beginning and a later end are unmatched.
 */
int aiectr_trace_finish(struct aiectr_trace_core *core)
{
	struct aiectr_trace_span span;
	size_t depth = 0, offset = 0;
	u64 begin = 0, now = 0;

	if (close_span(core))
		return -1;
	find_spare_ends(core);
	for (size_t i = 0; i < core->mark_count && aiectr_trace_next_span(core, &offset, &span);
	     i++) {
		now += span.cycles;
		if (core->marks[i] & BEGINS) {
			begin = depth++ ? begin : now;
			continue;
		}
		core->is_cut |= !depth;
		if (!depth || (--depth && core->marks[i] & HAS_SPARE_END))
			continue;
		core->is_cut |= depth > 0;
		depth = 0;
		if (add_call(core, begin, now))
			return -1;
	}
	core->is_cut |= depth > 0;
	return 0;
}

void aiectr_trace_core_free(struct aiectr_trace_core *core)
{
	for (u32 event = 0; event < core->event_count; event++)
		free(core->events[event]);
	free(core->name);
	free(core->changes);
	free(core->calls);
	free(core->spans);
	free(core->marks);
}

int aiectr_trace_check(const struct aiectr_event_trace *trace, const char *path)
{
	const char *untimed = NULL;

	for (size_t i = 0; i < trace->core_count; i++) {
		const struct aiectr_trace_core *core = &trace->cores[i];

		if (core->call_count)
			return 0;
		untimed = core->has_pcs ? core->name : untimed;
	}
	if (untimed)
		return aiectr_bad_input("%s: '%.60s' " AIECTR_TRACE_EVENT_PC, path, untimed);
	return aiectr_bad_input(
		"%s: no whole kernel call; expected INSTR_EVENT_0 and then INSTR_EVENT_1, from event0() and event1() in the kernel",
		path);
}

int aiectr_trace_blame(const char *path)
{
	if (aiectr_error_is_input())
		return aiectr_bad_input("%s: %s", path, aiectr_error_message());
	return aiectr_fail(errno, "%s: %s", path, aiectr_error_message());
}

void aiectr_trace_free(struct aiectr_event_trace *trace)
{
	for (size_t i = 0; i < trace->core_count; i++)
		aiectr_trace_core_free(&trace->cores[i]);
	free(trace->cores);
}
