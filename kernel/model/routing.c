// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Derived events: groups, port slots, selected DMA channels and broadcasts. Each is an OR. */

#include "routing.h"

#define MEMORY(event) (AIECTR_MODEL_MEMORY_SIGNALS + (event))
#define MASTER	      0x20

enum role {
	ROLE_CHANNEL = 1,
	ROLE_PORT,
	ROLE_GROUP,
	/* These can feed each other in any order, so they come last. */
	ROLE_BROADCAST,
	ROLE_BROADCAST_GROUP,
};

/**
 * struct aiectr_sim_rule - a run of derived events
 * @generations: a bit for each generation that has these events
 * @role: an enum role
 * @signal: the first of the run
 * @count: how many signals the run has
 * @first_member: for a group, the signal for bit 0 of @members
 * @members: for a group, a bit for each member
 * @mask: for a group, the slot of its mask; or 0
 * @swapped: the lower of two adjacent fields that this mask has in the opposite order
 */
struct aiectr_sim_rule {
	u8 generations;
	u8 role;
	u16 signal;
	u8 count;
	u16 first_member;
	u32 members;
	u8 mask;
	u32 swapped;
};

#define RUN(what, first, length)                                                  \
	{                                                                         \
		.generations = AIECTR_SIM_ALL, .role = (what), .signal = (first), \
		.count = (length)                                                 \
	}
#define GROUP_OF(on, event, first, bits)                                        \
	.generations = (on), .role = ROLE_GROUP, .signal = (event), .count = 1, \
	.first_member = (first), .members = (bits)
/* Most groups are of the @size events that follow them. */
#define GROUP(event, size) GROUP_OF(AIECTR_SIM_ALL, event, (event) + 1, BIT_ULL(size) - 1)
#define BROADCAST_GROUP(event)                                                                  \
	{                                                                                       \
		.generations = AIECTR_SIM_ALL, .role = ROLE_BROADCAST_GROUP, .signal = (event), \
		.count = 1, .first_member = (event) + 1, .members = 0xffff                      \
	}

/* The two ECC stalls; memory and stream backpressure. */
#define ECC_SWAP	  BIT(7)
#define BACKPRESSURE_SWAP (BIT(18) | BIT(19))

/* Of signals 48 to 72, each generation lacks one. */
#define CORE_ERRORS_BUT(signal) (0x1ffffff & ~BIT((signal)-48))
#define AIE2_CORE_ERRORS	CORE_ERRORS_BUT(AIECTR_MODEL_SPARSITY_OVERFLOW)
#define NEWER_CORE_ERRORS	CORE_ERRORS_BUT(AIECTR_MODEL_DECOMPRESSION_UNDERFLOW)

static const struct aiectr_sim_rule core_tile_rules[] = {
	RUN(ROLE_PORT, 74, 32),
	{ GROUP(2, 12) },
	{ GROUP(15, 6), .mask = AIECTR_SIM_PC_MASK },
	{ GROUP(22, 9), .mask = AIECTR_SIM_STALL_MASK, .swapped = ECC_SWAP },
	{ GROUP(32, 13), .mask = AIECTR_SIM_FLOW_MASK },
	{ GROUP_OF(AIECTR_SIM_AIE2, 46, 48, AIE2_CORE_ERRORS) },
	{ GROUP_OF(AIECTR_SIM_AIE2, 47, 48, AIE2_CORE_ERRORS) },
	{ GROUP_OF(AIECTR_SIM_NEWER, 46, 48, NEWER_CORE_ERRORS) },
	{ GROUP_OF(AIECTR_SIM_NEWER, 47, 48, NEWER_CORE_ERRORS) },
	{ GROUP(73, 32), .mask = AIECTR_SIM_SWITCH_MASK },
	{ GROUP(123, 4) },
	{ GROUP(MEMORY(2), 10) },
	{ GROUP(MEMORY(15), 2) },
	{ GROUP(MEMORY(18), 24), .mask = AIECTR_SIM_DMA_MASK, .swapped = BACKPRESSURE_SWAP },
	{ GROUP(MEMORY(43), 32), .mask = AIECTR_SIM_LOCK_MASK },
	{ GROUP(MEMORY(76), 8), .mask = AIECTR_SIM_CONFLICT_MASK },
	{ GROUP(MEMORY(86), 16) },
	{ GROUP(MEMORY(123), 4) },
	RUN(ROLE_BROADCAST, 107, 16),
	RUN(ROLE_BROADCAST, MEMORY(107), 16),
	BROADCAST_GROUP(106),
	BROADCAST_GROUP(MEMORY(106)),
	{ 0 },
};

static const struct aiectr_sim_rule memtile_rules[] = {
	RUN(ROLE_CHANNEL, AIECTR_MODEL_FIRST_SELECTED_DMA, 24),
	RUN(ROLE_PORT, 79, 32),
	{ GROUP(2, 12) },
	{ GROUP(15, 4) },
	{ GROUP(20, 24), .mask = AIECTR_SIM_DMA_MASK },
	{ GROUP(45, 32), .mask = AIECTR_SIM_LOCK_MASK },
	{ GROUP(78, 32), .mask = AIECTR_SIM_SWITCH_MASK },
	{ GROUP(111, 16), .mask = AIECTR_SIM_CONFLICT_MASK },
	{ GROUP(128, 12) },
	{ GROUP(158, 2) },
	{ 0 },
};

static const struct aiectr_sim_rule shim_rules[] = {
	RUN(ROLE_PORT, 133, 32),
	{ GROUP(2, 10) },
	{ GROUP(13, 24), .mask = AIECTR_SIM_DMA_MASK, .swapped = BACKPRESSURE_SWAP },
	{ GROUP(38, 24) },
	{ GROUP(63, 24), .mask = AIECTR_SIM_LOCK_MASK },
	{ GROUP(88, 24) },
	{ GROUP_OF(AIECTR_SIM_OLDER, 113, 114, 0x55ff) },
	{ GROUP_OF(AIECTR_SIM_AIE2PS, 113, 114, 0x3ffff) },
	{ GROUP(132, 32), .mask = AIECTR_SIM_SWITCH_MASK },
	{ GROUP(184, 10) },
	{ GROUP(195, 12) },
	{ GROUP(208, 8) },
	{ GROUP(217, 17) },
	{ 0 },
};

/* @count ports from @port have consecutive values in a selection slot, from @value. */
static const struct {
	u8 kind;
	u8 generations;
	u8 port;
	u8 count;
	u8 value;
} port_runs[] = {
	{ AIECTR_MODEL_CORE_TILE, AIECTR_SIM_ALL, AIECTR_MODEL_MM2S, 2, 1 },
	{ AIECTR_MODEL_CORE_TILE, AIECTR_SIM_ALL, AIECTR_MODEL_S2MM, 2, MASTER | 1 },
	{ AIECTR_MODEL_CORE_TILE, AIECTR_SIM_ALL, AIECTR_MODEL_TRACE, 2, 23 },
	{ AIECTR_MODEL_MEMTILE, AIECTR_SIM_ALL, AIECTR_MODEL_MM2S, 6, 0 },
	{ AIECTR_MODEL_MEMTILE, AIECTR_SIM_ALL, AIECTR_MODEL_S2MM, 6, MASTER },
	{ AIECTR_MODEL_MEMTILE, AIECTR_SIM_ALL, AIECTR_MODEL_TRACE, 1, 17 },
	{ AIECTR_MODEL_SHIM, AIECTR_SIM_ALL, AIECTR_MODEL_MM2S, 1, 5 },
	{ AIECTR_MODEL_SHIM, AIECTR_SIM_ALL, AIECTR_MODEL_MM2S + 1, 1, 9 },
	{ AIECTR_MODEL_SHIM, AIECTR_SIM_OLDER, AIECTR_MODEL_S2MM, 1, MASTER | 4 },
	{ AIECTR_MODEL_SHIM, AIECTR_SIM_AIE2PS, AIECTR_MODEL_S2MM, 1, MASTER | 3 },
	{ AIECTR_MODEL_SHIM, AIECTR_SIM_ALL, AIECTR_MODEL_S2MM + 1, 1, MASTER | 5 },
	{ AIECTR_MODEL_SHIM, AIECTR_SIM_ALL, AIECTR_MODEL_TRACE, 1, 22 },
};

void aiectr_sim_routing_init(struct aiectr_sim_routing *routing, enum aiectr_model_tile_kind kind,
			     enum aiectr_model_generation generation)
{
	static const struct aiectr_sim_rule *const rules[] = {
		[AIECTR_MODEL_CORE_TILE] = core_tile_rules,
		[AIECTR_MODEL_MEMTILE] = memtile_rules,
		[AIECTR_MODEL_SHIM] = shim_rules,
	};

	aiectr_sim_map_init(&routing->map, kind, generation);
	routing->rules = rules[kind];
	memset(routing->rule_of, 0, sizeof(routing->rule_of));
	for (const struct aiectr_sim_rule *rule = routing->rules; rule->role; rule++) {
		if (rule->generations & BIT(generation))
			memset(&routing->rule_of[rule->signal], (int)(rule - routing->rules) + 1,
			       rule->count);
	}

	memset(routing->port_of, AIECTR_MODEL_PORTS, sizeof(routing->port_of));
	for (size_t i = 0; i < ARRAY_SIZE(port_runs); i++) {
		if (port_runs[i].kind != kind || !(port_runs[i].generations & BIT(generation)))
			continue;
		for (u32 n = 0; n < port_runs[i].count; n++)
			routing->port_of[port_runs[i].value + n] = port_runs[i].port + n;
	}
}

bool aiectr_sim_is_routed(const struct aiectr_sim_routing *routing, u32 signal)
{
	static const u64 computed[AIECTR_MODEL_TILE_KINDS] = {
		[AIECTR_MODEL_CORE_TILE] = AIECTR_MODEL_PC_EVENTS,
		[AIECTR_MODEL_SHIM] = AIECTR_MODEL_COMBOS,
	};

	return routing->rule_of[signal] ||
	       (signal < 64 && computed[routing->map.kind] & BIT_ULL(signal));
}

/* What raises an event directly: a bit for each signal from @first, and one more signal. */
struct inputs {
	u16 first;
	u16 other;
	u32 bits;
};

static struct inputs one_input(u32 signal)
{
	return (struct inputs){ .other = signal };
}

static u32 module_of(const struct aiectr_sim_routing *routing, const struct aiectr_sim_rule *rule)
{
	return routing->map.kind == AIECTR_MODEL_CORE_TILE && rule->signal >= MEMORY(0);
}

static struct inputs channel_inputs(const u32 *words, u32 signal, u32 n)
{
	u32 channel = (u8)(words[AIECTR_SIM_CHANNEL_SELECTION] >> n % 4 * 8);

	return one_input(
		channel < AIECTR_MODEL_CHANNELS ? aiectr_model_channel_signal(signal, channel) : 0);
}

static struct inputs port_inputs(const struct aiectr_sim_routing *routing, const u32 *words, u32 n)
{
	u32 slot = n / AIECTR_MODEL_PORT_STATES, state = n % AIECTR_MODEL_PORT_STATES;
	u32 port =
		routing->port_of[(u8)(words[AIECTR_SIM_PORT_SELECTION + slot / 4] >> slot % 4 * 8)];

	if (port < AIECTR_MODEL_PORTS)
		return one_input(aiectr_model_port_signal(port, state));
	return one_input(state == AIECTR_MODEL_IDLE ? AIECTR_MODEL_TRUE : 0);
}

static struct inputs group_inputs(const struct aiectr_sim_rule *rule, const u32 *words)
{
	u32 mask = rule->mask ? words[rule->mask] : U32_MAX;

	if (rule->swapped) {
		u32 low = rule->swapped, width = low & (low - 1) ? 2 : 1, high = low << width;

		mask = (mask & ~(low | high)) | (mask & low) << width | (mask & high) >> width;
	}
	return (struct inputs){ .first = rule->first_member, .bits = rule->members & mask };
}

/* A block stops only outgoing broadcasts, so the sending module's block is the one that matters. */
static struct inputs broadcast_inputs(const struct aiectr_sim_routing *routing,
				      const struct aiectr_sim_registers *registers, u32 module,
				      u32 n)
{
	const u32 *own = registers->of[module], *other = registers->of[!module];
	struct inputs inputs = { 0 };

	if (own[AIECTR_SIM_SOURCE + n]) {
		inputs.first = aiectr_sim_map_signal(&routing->map, module,
						     own[AIECTR_SIM_SOURCE + n]);
		inputs.bits = 1;
	}
	if (other[AIECTR_SIM_SOURCE + n] &&
	    !(other[AIECTR_SIM_BLOCKED + aiectr_sim_inner_side(!module)] & BIT(n)))
		inputs.other = aiectr_sim_map_signal(&routing->map, !module,
						     other[AIECTR_SIM_SOURCE + n]);
	return inputs;
}

/* Returns the inputs of the @n-th event of @rule. */
static struct inputs inputs_of(const struct aiectr_sim_routing *routing,
			       const struct aiectr_sim_registers *registers,
			       const struct aiectr_sim_rule *rule, u32 n)
{
	u32 module = module_of(routing, rule);

	switch (rule->role) {
	case ROLE_CHANNEL:
		return channel_inputs(registers->of[module], rule->signal + n, n);
	case ROLE_PORT:
		return port_inputs(routing, registers->of[module], n);
	case ROLE_BROADCAST:
		return broadcast_inputs(routing, registers, module, n);
	default:
		return group_inputs(rule, registers->of[module]);
	}
}

/* No signal is visited twice, which bounds the recursion even where broadcasts form a ring. */
void aiectr_sim_trace_back(const struct aiectr_sim_routing *routing,
			   const struct aiectr_sim_registers *registers, u32 signal,
			   struct aiectr_signals *sources)
{
	const struct aiectr_sim_rule *rule;
	struct inputs inputs;

	if (!signal || aiectr_signals_have(sources, signal))
		return;
	aiectr_signals_add(sources, signal);
	if (!routing->rule_of[signal])
		return;

	rule = &routing->rules[routing->rule_of[signal] - 1];
	inputs = inputs_of(routing, registers, rule, signal - rule->signal);
	for (u32 member = inputs.first; inputs.bits; inputs.bits >>= 1, member++) {
		if (inputs.bits & 1)
			aiectr_sim_trace_back(routing, registers, member, sources);
	}
	aiectr_sim_trace_back(routing, registers, inputs.other, sources);
}

static bool is_raised(const struct aiectr_signals *high, struct inputs inputs)
{
	u32 word = inputs.first / 64, shift = inputs.first % 64;
	u64 window = high->words[word] >> shift;

	if (shift > 32)
		window |= high->words[word + 1] << (64 - shift);
	return (window & inputs.bits) || aiectr_signals_have(high, inputs.other);
}

/* Returns whether @rule raised any new signal. */
static bool apply_rule(const struct aiectr_sim_routing *routing,
		       const struct aiectr_sim_registers *registers,
		       const struct aiectr_sim_rule *rule, struct aiectr_signals *high)
{
	bool raised = false;

	if (!(rule->generations & BIT(routing->map.generation)))
		return false;
	for (u32 n = 0; n < rule->count; n++) {
		if (is_raised(high, inputs_of(routing, registers, rule, n)) &&
		    !aiectr_signals_have(high, rule->signal + n)) {
			aiectr_signals_add(high, rule->signal + n);
			raised = true;
		}
	}
	return raised;
}

void aiectr_sim_propagate(const struct aiectr_sim_routing *routing,
			  const struct aiectr_sim_registers *registers, struct aiectr_signals *high)
{
	const struct aiectr_sim_rule *rule = routing->rules, *broadcasts;
	bool raised;

	for (; rule->role && rule->role < ROLE_BROADCAST; rule++)
		apply_rule(routing, registers, rule, high);
	broadcasts = rule;
	do {
		raised = false;
		for (rule = broadcasts; rule->role; rule++)
			raised |= apply_rule(routing, registers, rule, high);
	} while (raised);
}
