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

/* Makes @sum the effect of itself followed by @next, @times over. */
static void append(struct aiectr_effect *sum, const struct aiectr_effect *next, u64 times)
{
	for (int before = 0; before < 2; before++) {
		bool first = sum->running[before];
		/* No event turns a counter on only if it was off, so one pass settles it. */
		bool later = next->running[first];

		if (next->cleared)
			sum->gain[before] = next->gain[times > 1 ? later : first];
		else
			sum->gain[before] += next->gain[first] + (times - 1) * next->gain[later];
		sum->running[before] = later;
	}
	sum->cleared |= next->cleared;
	sum->fired |= next->fired;
}

static bool is_stalled(const struct aiectr_node *step)
{
	return step->signals.words[0] & AIECTR_MODEL_STALLS;
}

static bool only_pulses(const struct aiectr_wiring *wiring, const struct aiectr_node *step)
{
	return (wiring->switches & AIECTR_SWITCH_PC_PULSES_IN_STALL) && is_stalled(step);
}

u32 aiectr_step_pc(const struct aiectr_node *step, u32 switches)
{
	return is_stalled(step) && (switches & AIECTR_SWITCH_PC_RUNS_AHEAD) ? step->next_pc :
									      step->pc;
}

static u32 pc_events(const struct aiectr_wiring *wiring, const struct aiectr_node *step,
		     bool first_cycle)
{
	u32 margin = !!(wiring->switches & AIECTR_SWITCH_PC_RANGE_EXCLUSIVE);
	u32 pc = aiectr_step_pc(step, wiring->switches), events = 0;

	if ((wiring->switches & AIECTR_SWITCH_PC_SILENT_WHEN_DISABLED) &&
	    aiectr_signals_have(&step->signals, AIECTR_MODEL_DISABLED))
		return 0;

	for (int n = 0; n < 4; n++) {
		if (wiring->pc_event[n] == (PC_VALID | pc) &&
		    (first_cycle || !only_pulses(wiring, step)))
			events |= BIT(AIECTR_MODEL_PC_0 + n);
	}
	for (int n = 0; n < 4; n += 2) {
		u32 low = wiring->pc_event[n], high = wiring->pc_event[n + 1];

		if ((low & high & PC_VALID) && pc >= (low & PC_ADDRESS) + margin &&
		    pc + margin <= (high & PC_ADDRESS))
			events |= BIT(AIECTR_MODEL_PC_RANGE_0_1 + n / 2);
	}
	return events;
}

/* Bit 0 of an operation inverts the second input, and bit 1 makes an OR of the AND. */
static bool combine(u32 operation, bool first, bool second)
{
	second ^= operation & 1;
	return operation & 2 ? first || second : first && second;
}

static u32 combo_events(const struct aiectr_wiring *wiring, const struct aiectr_node *step)
{
	bool in[4], low, high;

	for (int n = 0; n < 4; n++)
		in[n] = aiectr_signals_meet(&wiring->combo_inputs[n], &step->signals);
	low = combine(wiring->combo_control, in[0], in[1]);
	high = combine(wiring->combo_control >> 8, in[2], in[3]);
	return (low | high << 1 | combine(wiring->combo_control >> 16, low, high) << 2)
	       << AIECTR_MODEL_COMBO_0;
}

static bool is_high(const struct aiectr_signals *sources, const struct aiectr_node *step, u32 fired)
{
	return (sources->words[0] & fired) || aiectr_signals_meet(sources, &step->signals);
}

static void append_cycles(struct aiectr_effect *sum, const struct aiectr_walk *walk,
			  const struct aiectr_node *step, bool first_cycle, u64 cycles)
{
	const struct aiectr_wiring *wiring = walk->wiring;
	u32 fired = wiring->has_combos ? combo_events(wiring, step) :
					 pc_events(wiring, step, first_cycle);
	bool start = is_high(&wiring->start, step, fired);
	bool stop = is_high(&wiring->stop, step, fired);
	bool reset = is_high(&wiring->reset, step, fired);
	bool uncounted = stop && wiring->is_window &&
			 (wiring->switches & AIECTR_SWITCH_STOP_CYCLE_UNCOUNTED);
	const struct aiectr_effect cycle = {
		.gain = { start && !reset && !uncounted, !reset && !uncounted },
		.running = { start && !stop, !stop },
		.cleared = reset,
		.fired = fired,
	};

	append(sum, &cycle, cycles);
	if (walk->seen)
		aiectr_signals_merge(walk->seen, &step->signals);
}

static void append_whole(struct aiectr_effect *sum, const struct aiectr_walk *walk, u32 index,
			 u64 times)
{
	if (!times)
		return;
	if (walk->effects)
		append(sum, &walk->effects[index], times);
	if (walk->seen)
		aiectr_signals_merge(walk->seen, &walk->nodes[index].signals);
}

static void append_range(struct aiectr_effect *sum, const struct aiectr_walk *walk, u32 index,
			 u64 from, u64 to);

static void append_loop(struct aiectr_effect *sum, const struct aiectr_walk *walk, u32 body,
			u64 from, u64 to)
{
	u64 period = walk->nodes[body].cycles;
	u64 first = div64_u64(from, period), last = div64_u64(to, period);

	from -= first * period;
	to -= last * period;
	if (first == last) {
		append_range(sum, walk, body, from, to);
		return;
	}
	append_range(sum, walk, body, from, period);
	append_whole(sum, walk, body, last - first - 1);
	append_range(sum, walk, body, 0, to);
}

/* Cycles @from up to @to of a node, from its parts. */
static void append_parts(struct aiectr_effect *sum, const struct aiectr_walk *walk,
			 const struct aiectr_node *node, u64 from, u64 to)
{
	u64 split;

	switch (node->kind) {
	case AIECTR_NODE_STEP:
		if (!from && only_pulses(walk->wiring, node)) {
			append_cycles(sum, walk, node, true, 1);
			from++;
		}
		if (from < to)
			append_cycles(sum, walk, node, false, to - from);
		break;
	case AIECTR_NODE_PAIR:
		split = walk->nodes[node->first].cycles;
		if (from < split)
			append_range(sum, walk, node->first, from, to < split ? to : split);
		if (to > split)
			append_range(sum, walk, node->second, from > split ? from - split : 0,
				     to - split);
		break;
	default:
		append_loop(sum, walk, node->first, from, to);
	}
}

static void append_range(struct aiectr_effect *sum, const struct aiectr_walk *walk, u32 index,
			 u64 from, u64 to)
{
	const struct aiectr_node *node = &walk->nodes[index];

	if (to - from == node->cycles)
		append_whole(sum, walk, index, 1);
	else if (from < to)
		append_parts(sum, walk, node, from, to);
}

const struct aiectr_node *aiectr_step_at(const struct aiectr_node *nodes, u32 node_count, u64 cycle)
{
	const struct aiectr_node *node = &nodes[node_count - 1];

	while (node->kind != AIECTR_NODE_STEP) {
		const struct aiectr_node *first = &nodes[node->first];

		cycle -= div64_u64(cycle, node->cycles) * node->cycles;
		if (node->kind == AIECTR_NODE_PAIR && cycle >= first->cycles) {
			cycle -= first->cycles;
			node = &nodes[node->second];
		} else {
			node = first;
		}
	}
	return node;
}

void aiectr_walk_prepare(const struct aiectr_walk *walk)
{
	for (u32 i = 0; i < walk->node_count; i++) {
		walk->effects[i] = AIECTR_NO_EFFECT;
		append_parts(&walk->effects[i], walk, &walk->nodes[i], 0, walk->nodes[i].cycles);
	}
}

void aiectr_walk_play(const struct aiectr_walk *walk, u64 from, u64 to, struct aiectr_effect *sum)
{
	append_loop(sum, walk, walk->node_count - 1, from, to);
}

void aiectr_walk_hold(const struct aiectr_walk *walk, const struct aiectr_node *step, u64 cycles,
		      struct aiectr_effect *sum)
{
	append_cycles(sum, walk, step, false, cycles);
}
