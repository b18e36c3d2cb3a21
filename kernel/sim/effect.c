// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Counts in closed form. In each cycle a counter does this:
 *
 *	on = running || start;  value = reset ? 0 : value + on;  running = on && !stop;
 *
 * Its only other state is one bit, so the effect of any stretch of time is a small table, and
 * tables can be chained and repeated. With one stored for each node of a program, any interval
 * costs a walk down the tree, however many cycles it spans.
 */

#include "effect.h"

#define PC_VALID   BIT(31)
#define PC_ADDRESS 0x3fff

static void clear(struct aiectr_effect *effect)
{
	memset(effect, 0, sizeof(*effect));
	for (int n = 0; n < AIECTR_MODEL_COUNTERS; n++)
		effect->counter[n].running[true] = true;
}

/* Makes @sum the effect of itself followed by @next, @times over. */
static void append(struct aiectr_effect *sum, const struct aiectr_effect *next, u64 times)
{
	if (!times)
		return;

	for (int n = 0; n < AIECTR_MODEL_COUNTERS; n++) {
		const struct aiectr_counter_effect *step = &next->counter[n];
		struct aiectr_counter_effect *counter = &sum->counter[n];

		for (int before = 0; before < 2; before++) {
			bool first = counter->running[before];
			/* No event turns a counter on only if it was off, so one pass settles it. */
			bool later = step->running[first];

			if (step->cleared)
				counter->gain[before] = step->gain[times > 1 ? later : first];
			else
				counter->gain[before] += step->gain[first] +
							 (times - 1) * step->gain[later];
			counter->running[before] = later;
		}
		counter->cleared |= step->cleared;
	}
	sum->fired |= next->fired;
}

static u64 pc_events(const struct aiectr_wiring *wiring, u32 pc, bool pulses)
{
	u32 margin = !!(wiring->switches & AIECTR_SWITCH_PC_RANGE_EXCLUSIVE);
	u64 events = 0;

	for (int n = 0; n < 4; n++) {
		if (pulses && wiring->pc_event[n] == (PC_VALID | pc))
			events |= BIT_ULL(AIECTR_MODEL_PC_0 + n);
	}
	for (int n = 0; n < 4; n += 2) {
		u32 low = wiring->pc_event[n], high = wiring->pc_event[n + 1];

		if ((low & high & PC_VALID) && pc >= (low & PC_ADDRESS) + margin &&
		    pc + margin <= (high & PC_ADDRESS))
			events |= BIT_ULL(AIECTR_MODEL_PC_RANGE_0_1 + n / 2);
	}
	return events;
}

/* The mask follows the event numbers, except that its two ECC bits are swapped. */
static u64 stall_group_members(u32 mask)
{
	u64 members = (u64)(mask & 0x7f) << AIECTR_MODEL_MEMORY_STALL;

	if (mask & BIT(7))
		members |= BIT_ULL(AIECTR_MODEL_ECC_SCRUBBING_STALL);
	if (mask & BIT(8))
		members |= BIT_ULL(AIECTR_MODEL_ECC_ERROR_STALL);
	return members;
}

static u64 cycle_events(const struct aiectr_wiring *wiring, const struct aiectr_node *step,
			bool first_cycle)
{
	bool disabled = step->events & BIT_ULL(AIECTR_MODEL_DISABLED);
	bool stalled = step->events & AIECTR_MODEL_STALLS;
	bool ahead = stalled && (wiring->switches & AIECTR_SWITCH_PC_RUNS_AHEAD);
	bool held = !stalled || !(wiring->switches & AIECTR_SWITCH_PC_PULSES_IN_STALL);
	u64 events = step->events | BIT_ULL(AIECTR_MODEL_TRUE);

	if (!disabled)
		events |= BIT_ULL(AIECTR_MODEL_ACTIVE);
	if (!disabled || !(wiring->switches & AIECTR_SWITCH_PC_SILENT_WHEN_DISABLED))
		events |= pc_events(wiring, ahead ? step->next_pc : step->pc, first_cycle || held);
	if (events & stall_group_members(wiring->stall_mask))
		events |= BIT_ULL(AIECTR_MODEL_GROUP_STALL);
	return events;
}

static bool is_high(u64 events, u32 event)
{
	return event < 64 && (events & BIT_ULL(event));
}

static void append_cycles(struct aiectr_effect *sum, const struct aiectr_wiring *wiring, u64 events,
			  u64 cycles)
{
	struct aiectr_effect cycle = { .fired = events };

	for (int n = 0; n < AIECTR_MODEL_COUNTERS; n++) {
		bool start = is_high(events, wiring->counter[n].start);
		bool stop = is_high(events, wiring->counter[n].stop);
		bool reset = is_high(events, wiring->counter[n].reset);
		bool uncounted = stop && wiring->counter[n].start != wiring->counter[n].stop &&
				 (wiring->switches & AIECTR_SWITCH_STOP_CYCLE_UNCOUNTED);

		for (int running = 0; running < 2; running++) {
			bool on = running || start;

			cycle.counter[n].gain[running] = on && !reset && !uncounted;
			cycle.counter[n].running[running] = on && !stop;
		}
		cycle.counter[n].cleared = reset;
	}
	append(sum, &cycle, cycles);
}

static void append_range(struct aiectr_effect *sum, const struct aiectr_timeline *timeline,
			 u32 index, u64 from, u64 to);

static void append_loop(struct aiectr_effect *sum, const struct aiectr_timeline *timeline, u32 body,
			u64 from, u64 to)
{
	u64 period = timeline->nodes[body].cycles;
	u64 first = div64_u64(from, period), last = div64_u64(to, period);

	from -= first * period;
	to -= last * period;
	if (first == last) {
		append_range(sum, timeline, body, from, to);
		return;
	}
	append_range(sum, timeline, body, from, period);
	append(sum, &timeline->effects[body], last - first - 1);
	append_range(sum, timeline, body, 0, to);
}

/* Cycles @from up to @to of a node, from its parts. */
static void append_parts(struct aiectr_effect *sum, const struct aiectr_timeline *timeline,
			 const struct aiectr_node *node, u64 from, u64 to)
{
	const struct aiectr_wiring *wiring = &timeline->wiring;
	u64 split;

	switch (node->kind) {
	case AIECTR_NODE_STEP:
		if (!from) {
			append_cycles(sum, wiring, cycle_events(wiring, node, true), 1);
			from++;
		}
		append_cycles(sum, wiring, cycle_events(wiring, node, false), to - from);
		break;
	case AIECTR_NODE_PAIR:
		split = timeline->nodes[node->first].cycles;
		if (from < split)
			append_range(sum, timeline, node->first, from, to < split ? to : split);
		if (to > split)
			append_range(sum, timeline, node->second, from > split ? from - split : 0,
				     to - split);
		break;
	default:
		append_loop(sum, timeline, node->first, from, to);
	}
}

static void append_range(struct aiectr_effect *sum, const struct aiectr_timeline *timeline,
			 u32 index, u64 from, u64 to)
{
	const struct aiectr_node *node = &timeline->nodes[index];

	if (to - from == node->cycles)
		append(sum, &timeline->effects[index], 1);
	else if (from < to)
		append_parts(sum, timeline, node, from, to);
}

/* Call after each change of the wiring. */
void aiectr_timeline_prepare(struct aiectr_timeline *timeline)
{
	for (u32 i = 0; i < timeline->node_count; i++) {
		const struct aiectr_node *node = &timeline->nodes[i];

		clear(&timeline->effects[i]);
		append_parts(&timeline->effects[i], timeline, node, 0, node->cycles);
	}
}

/* The effect of the cycles from @from up to @to, counted from the program's start. */
void aiectr_timeline_effect(const struct aiectr_timeline *timeline, u64 from, u64 to,
			    struct aiectr_effect *effect)
{
	clear(effect);
	append_loop(effect, timeline, timeline->node_count - 1, from, to);
}

/* The effect of @cycles in which a core, whatever its program, stays in @step. */
void aiectr_timeline_hold(const struct aiectr_timeline *timeline, const struct aiectr_node *step,
			  u64 cycles, struct aiectr_effect *effect)
{
	clear(effect);
	append_cycles(effect, &timeline->wiring, cycle_events(&timeline->wiring, step, false),
		      cycles);
}
