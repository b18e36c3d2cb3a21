// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The closed-form model, against a plain one that goes cycle by cycle. Both play a random program
 * while random registers change. The numbers here are typed in from the hardware reference.
 */

#include "fixture.h"

#define MAX_CYCLES 20000
#define MAX_STEPS  128
#define EVENTS	   256
#define SEEDS	   60
#define ROUNDS	   400

/* Its members are the events after it. Mask bits @swap and up trade places with the next @width. */
struct group {
	u8 event;
	u8 members;
	u32 mask;
	u8 swap;
	u8 width;
};

struct raw {
	const char *name;
	u8 event;
	/* For a memory tile's DMA: @event is that of selector 0, and this is 1 + the channel. */
	u8 channel;
};

struct module {
	u32 counters;
	u32 counter;
	u32 control[3];
	/* The address of each counter's byte. */
	u32 reset[6];
	u32 block;
	u32 status_words;
	u32 slots;
	u8 port_idle_0;
	struct group groups[10];
	struct raw raws[8];
	/* Events worth counting, besides the raw ones and the groups. */
	u8 derived[16];
};

struct port {
	const char *name;
	u8 slot_value;
};

struct tile {
	const struct aiectr_model_shape *shape;
	enum aiectr_model_tile_kind kind;
	u32 row;
	u32 pc_event;
	u32 channel_selection;
	struct port ports[4];
	struct module modules[2];
};

/* clang-format off */
#define CORE(base) { \
	4, (base) + 0x20, { base, (base) + 4 }, { (base) + 8, (base) + 9, (base) + 10, (base) + 11 }, \
	0x34000, 4, 0x3ff00, 74, \
	{ { 15, 6, .mask = 0x34504 }, { 22, 9, 0x34508, 7, 1 }, { 32, 13, .mask = 0x3450c }, \
	  { 73, 32, .mask = 0x34518 }, { 123, .members = 4 }, { 106, .members = 16 } }, \
	{ { "memory_stall", .event = 23 }, { "lock_stall", .event = 26 }, { "disabled", .event = 29 }, \
	  { "ecc_error_stall", .event = 30 }, { "instr_call", .event = 35 }, \
	  { "user_event_3", .event = 127 } }, \
	{ 16, 17, 18, 19, 20, 21, 28, 74, 75, 80, 93, 103, 110, 111, 122 } }
#define MEMORY(count) { \
	count, 0x11020, { 0x11000, 0x1100c }, { 0x11008, 0x11009, 0x11010, 0x11011 }, 0x14000, 4, 0, 0, \
	{ { 18, 24, 0x14508, 18, 2 }, { 43, 32, .mask = 0x1450c }, { 76, 8, .mask = 0x14510 }, \
	  { 86, .members = 16 }, { 106, .members = 16 } }, \
	{ { "memory.dma_mm2s_0_stream_backpressure", .event = 37 }, \
	  { "memory.dma_s2mm_1_memory_backpressure", .event = 40 }, \
	  { "memory.lock_sel7_equal_to_value", .event = 75 }, \
	  { "memory.conflict_dm_bank_2", .event = 79 }, { "memory.lock_error", .event = 101 } }, \
	{ 110, 111, 122 } }
#define CORE_PORTS { { "mm2s0", 0x01 }, { "s2mm1", 0x22 }, { "trace0", 23 }, { "trace1", 24 } }
#define MEMTILE(count, banks) { \
	count, 0x91020, { 0x91000, 0x91004, 0x9100c }, \
	{ 0x91008, 0x91009, 0x9100a, 0x9100b, 0x91010, 0x91011 }, 0x94000, 6, 0xb0f00, 79, \
	{ { 15, .members = 4 }, { 20, 24, .mask = 0x94508 }, { 45, 32, .mask = 0x9450c }, \
	  { 78, 32, .mask = 0x94510 }, { 111, banks, .mask = 0x94514 } }, \
	{ { "dma_s2mm_3_stalled_lock", 33, 4 }, { "dma_mm2s_0_stream_backpressure", 39, 1 }, \
	  { "dma_mm2s_5_memory_starvation", 43, 6 }, { "lock_sel4_rel", .event = 64 }, \
	  { "conflict_dm_bank_9", .event = 121 }, { "watchpoint_0", .event = 16 } }, \
	{ 33, 34, 39, 40, 43, 44, 79, 80, 85, 98, 108 } }
#define MEMTILE_PORTS { { "mm2s0", 0 }, { "mm2s5", 5 }, { "s2mm3", 0x23 }, { "trace0", 17 } }
#define SHIM(count, words, locks, lock_mask, errors, error_count, lock_error, ports, port_mask) { \
	count, 0x31020, { 0x31000, 0x3100c, 0x31014 }, \
	{ 0x31008, 0x31009, 0x31010, 0x31011, 0x31018, 0x31019 }, 0x34000, words, 0x3ff00, (ports) + 1, \
	{ { 13, 24, 0x34504, 18, 2 }, { locks, 24, .mask = (lock_mask) }, \
	  { errors, .members = (error_count) }, { ports, 32, .mask = (port_mask) } }, \
	{ { "dma_mm2s_1_stream_backpressure", .event = 33 }, \
	  { "dma_s2mm_0_memory_backpressure", .event = 34 }, { "lock_5_rel", .event = (locks) + 23 }, \
	  { "lock_error", .event = (lock_error) } }, \
	{ (ports) + 1, (ports) + 2, (ports) + 7, (ports) + 20, (ports) + 30, 7, 8, 9, 7, 8, 9 } }
#define SHIM_PORTS(s2mm0) { { "mm2s1", 0x09 }, { "s2mm0", s2mm0 }, { "s2mm1", 0x25 }, { "trace0", 22 } }

static const struct tile tiles[] = {
	{ &aiectr_model_ve2, AIECTR_MODEL_CORE_TILE, 3, 0x38020, 0, CORE_PORTS,
	  { CORE(0x37500), MEMORY(4) } },
	{ &aiectr_model_npu4, AIECTR_MODEL_CORE_TILE, 2, 0x32020, 0, CORE_PORTS,
	  { CORE(0x31500), MEMORY(2) } },
	{ &aiectr_model_ve2, AIECTR_MODEL_MEMTILE, 1, 0, 0xa06a0, MEMTILE_PORTS, { MEMTILE(6, 8) } },
	{ &aiectr_model_npu1, AIECTR_MODEL_MEMTILE, 1, 0, 0xa06a0, MEMTILE_PORTS, { MEMTILE(4, 16) } },
	{ &aiectr_model_ve2, AIECTR_MODEL_SHIM, 0, 0, 0, SHIM_PORTS(0x23),
	  { SHIM(6, 8, 63, 0x3450c, 113, 18, 126, 132, 0x34518) } },
	{ &aiectr_model_vek280, AIECTR_MODEL_SHIM, 0, 0, 0, SHIM_PORTS(0x24),
	  { SHIM(2, 4, 38, 0x34508, 63, 12, 74, 76, 0x34510) } },
};
/* clang-format on */

/* The channels that are tried. */
static const u8 channels[] = { 3, 4, 15 };

enum {
	IDLE,
	RUNNING,
	STALLED,
	TLAST
};

struct step {
	u32 pc;
	u32 next_pc;
	/* A bit for each of the module's raws. */
	u32 raised[2];
	u8 ports[4];
};

struct levels {
	bool known;
	bool high[2][EVENTS];
};

struct counter {
	u8 start, stop, reset;
	bool running;
	u32 value;
};

struct module_state {
	struct counter counters[6];
	u32 masks[10];
	u8 slots[8];
	u8 sources[16];
	u32 blocked_inward;
	bool status[EVENTS];
};

struct plain {
	const struct tile *tile;
	struct aiectr_model *model;
	u64 seed;
	u32 switches;
	/* The last is what a parked tile does. */
	struct step steps[MAX_STEPS + 1];
	u32 step_count;
	struct {
		u8 step;
		bool first;
	} cycles[MAX_CYCLES];
	u32 length;
	u64 play_from, play_until;
	bool gated;
	u32 pc_event[4];
	u8 selected[4];
	u8 combo_inputs[4];
	u8 operations[3];
	struct module_state modules[2];
	/* For each step, in its first cycle and after it, until a register changes. */
	struct levels levels[MAX_STEPS + 1][2];
};

static u32 pick(struct plain *plain, u32 limit)
{
	return random_below(&plain->seed, limit);
}

static bool is_core(const struct plain *plain)
{
	return plain->tile->kind == AIECTR_MODEL_CORE_TILE;
}

static bool pc_event_is_high(const struct plain *plain, const struct step *step, bool first,
			     const bool *core, u32 event)
{
	bool stalled = core[23] || core[24] || core[25] || core[26];
	bool ahead = stalled && plain->switches & AIECTR_SWITCH_PC_RUNS_AHEAD;
	u32 pc = 0x80000000 | (ahead ? step->next_pc : step->pc), low, high;

	if (core[29] && plain->switches & AIECTR_SWITCH_PC_SILENT_WHEN_DISABLED)
		return false;
	if (event < 20 && stalled && !first && plain->switches & AIECTR_SWITCH_PC_PULSES_IN_STALL)
		return false;
	if (event < 20)
		return plain->pc_event[event - 16] == pc;

	low = plain->pc_event[event == 20 ? 0 : 2];
	high = plain->pc_event[event == 20 ? 1 : 3];
	if (plain->switches & AIECTR_SWITCH_PC_RANGE_EXCLUSIVE && (pc == low || pc == high))
		return false;
	return low >> 31 && low <= pc && pc <= high;
}

static void raise_raws(const struct plain *plain, const struct raw *raws, u32 raised, bool *high)
{
	high[1] = true;
	for (const struct raw *raw = raws; raw->name; raw++, raised >>= 1) {
		const u8 *selected = &plain->selected[strstr(raw->name, "mm2s") ? 2 : 0];

		if (!(raised & 1))
			continue;
		high[raw->event] |= !raw->channel || selected[0] == raw->channel - 1;
		high[raw->event + 1] |= raw->channel && selected[1] == raw->channel - 1;
	}
}

static void raise_ports(const struct plain *plain, const struct step *step, bool *high)
{
	bool *events = &high[plain->tile->modules[0].port_idle_0];

	for (int slot = 0; slot < 8; slot++, events += 4) {
		u8 state = IDLE;

		for (int port = 0; port < 4; port++) {
			if (plain->tile->ports[port].slot_value == plain->modules[0].slots[slot])
				state = step->ports[port];
		}
		events[state] = true;
		events[RUNNING] |= state == TLAST;
	}
}

static void raise_groups(const struct group *groups, const u32 *masks, bool *high)
{
	for (const struct group *group = groups; group->event; group++, masks++) {
		for (int bit = 0; bit < group->members; bit++) {
			int member = bit;

			if (bit >= group->swap && bit < group->swap + 2 * group->width)
				member += bit < group->swap + group->width ? group->width :
									     -group->width;
			high[group->event] |= (*masks >> bit & 1) &&
					      high[group->event + 1 + member];
		}
	}
}

static void raise_broadcasts(const struct plain *plain, struct levels *levels)
{
	for (int m = 0; m < 2; m++) {
		for (int n = 0; n < 16; n++) {
			bool driven = levels->high[m][plain->modules[m].sources[n]];

			levels->high[m][107 + n] |= driven;
			levels->high[!m][107 + n] |= driven &&
						     !(plain->modules[m].blocked_inward >> n & 1);
		}
	}
}

static bool joined(u8 operation, bool a, bool b)
{
	const bool results[] = { a && b, a && !b, a || b, a || !b };

	return results[operation];
}

static void raise_combos(const struct plain *plain, bool *high)
{
	const u8 *inputs = plain->combo_inputs;

	high[7] = joined(plain->operations[0], high[inputs[0]], high[inputs[1]]);
	high[8] = joined(plain->operations[1], high[inputs[2]], high[inputs[3]]);
	high[9] = joined(plain->operations[2], high[7], high[8]);
	high[2] = high[7] || high[8] || high[9];
}

static const struct levels *levels_in(struct plain *plain, u32 index, bool first)
{
	struct levels *levels = &plain->levels[index][first], before;
	const struct step *step = &plain->steps[index];
	const struct module *modules = plain->tile->modules;

	if (levels->known)
		return levels;
	*levels = (struct levels){ .known = true };
	for (int m = 0; m <= is_core(plain); m++)
		raise_raws(plain, modules[m].raws, step->raised[m], levels->high[m]);
	raise_ports(plain, step, levels->high[0]);
	if (is_core(plain)) {
		levels->high[0][28] = !levels->high[0][29];
		for (u32 event = 16; event <= 21; event++)
			levels->high[0][event] = pc_event_is_high(plain, step, first,
								  levels->high[0], event);
	}
	do {
		before = *levels;
		for (int m = 0; m <= is_core(plain); m++)
			raise_groups(modules[m].groups, plain->modules[m].masks, levels->high[m]);
		raise_broadcasts(plain, levels);
	} while (memcmp(&before, levels, sizeof(before)) != 0);
	if (plain->tile->kind == AIECTR_MODEL_SHIM)
		raise_combos(plain, levels->high[0]);
	return levels;
}

static void count(const struct plain *plain, struct counter *counter, const bool *high)
{
	bool on = counter->running || high[counter->start];

	if (!high[counter->stop] || counter->start == counter->stop ||
	    !(plain->switches & AIECTR_SWITCH_STOP_CYCLE_UNCOUNTED))
		counter->value += on;
	if (high[counter->reset])
		counter->value = 0;
	counter->running = on && !high[counter->stop];
}

static void tick(struct plain *plain)
{
	u64 now = plain->model->now++, at = (now - plain->play_from) % plain->length;
	const struct levels *levels;

	if (plain->gated && plain->tile->row)
		return;
	levels = now < plain->play_until ?
			 levels_in(plain, plain->cycles[at].step, plain->cycles[at].first) :
			 levels_in(plain, MAX_STEPS, false);
	for (int m = 0; m <= is_core(plain); m++) {
		for (u32 n = 0; n < plain->tile->modules[m].counters; n++)
			count(plain, &plain->modules[m].counters[n], levels->high[m]);
		for (int event = 0; event < EVENTS; event++)
			plain->modules[m].status[event] |= levels->high[m][event];
	}
}

/* The program. */

static void follow_with(struct plain *plain, u32 pc)
{
	if (plain->step_count && plain->steps[plain->step_count - 1].next_pc == U32_MAX)
		plain->steps[plain->step_count - 1].next_pc = pc;
}

static void add_random_step(struct plain *plain, struct aiectr_builder *builder)
{
	struct step step = { .pc = pick(plain, 6), .next_pc = U32_MAX };
	const struct tile *tile = plain->tile;
	struct aiectr_signals signals = { 0 };
	u32 length = 1 + pick(plain, 5), signal;

	for (int m = 0; m < 2; m++) {
		for (int i = 0; tile->modules[m].raws[i].name; i++) {
			if (pick(plain, 4))
				continue;
			step.raised[m] |= BIT(i);
			ck_assert_int_eq(aiectr_workload_signal(tile->shape, tile->kind,
								tile->modules[m].raws[i].name,
								&signal),
					 AIECTR_RAISES);
			aiectr_signals_add(&signals, signal);
		}
	}
	for (int i = 0; i < 4; i++) {
		step.ports[i] = pick(plain, 4);
		signal = aiectr_model_port_signal(aiectr_workload_port(tile->kind,
								       tile->ports[i].name),
						  step.ports[i]);
		aiectr_signals_add(&signals, signal);
	}

	aiectr_builder_step(builder, length, step.pc, &signals);
	follow_with(plain, step.pc);
	for (u32 i = 0; i < length; i++) {
		plain->cycles[plain->length].step = plain->step_count;
		plain->cycles[plain->length++].first = !i;
	}
	plain->steps[plain->step_count++] = step;
}

static void add_random_loop(struct plain *plain, struct aiectr_builder *builder, int nesting)
{
	u32 from = plain->length, repeat = 1 + pick(plain, 3), body;
	size_t depth = builder->depth;

	for (u32 parts = 1 + pick(plain, 5); parts; parts--) {
		if (nesting && pick(plain, 2))
			add_random_loop(plain, builder, nesting - 1);
		else
			add_random_step(plain, builder);
	}
	aiectr_builder_fold(builder, depth, repeat);
	if (repeat > 1)
		follow_with(plain, plain->steps[plain->cycles[from].step].pc);
	for (body = plain->length - from; --repeat; plain->length += body)
		memcpy(&plain->cycles[plain->length], &plain->cycles[from],
		       body * sizeof(*plain->cycles));
}

/* The changes, each made to both models. They are pokes, so ECC's counter is tried too. */

static u32 address_of(const struct plain *plain, u32 offset)
{
	return (plain->tile->row << 20) + offset;
}

static void set_word(struct plain *plain, u32 offset, u32 value)
{
	ck_assert(aiectr_model_poke(plain->model, address_of(plain, offset), value));
}

static void set_bytes(struct plain *plain, u32 offset, u32 mask, u32 value)
{
	u32 word = offset & ~3U, shift = offset % 4 * 8;

	set_word(plain, word,
		 (peek(plain->model, address_of(plain, word)) & ~(mask << shift)) | value << shift);
}

static u8 random_event(struct plain *plain, const struct module *module)
{
	for (;;) {
		u32 kind = pick(plain, 16);
		u8 event = kind < 4 ?
				   module->groups[pick(plain, ARRAY_SIZE(module->groups))].event :
			   kind < 8 ? module->raws[pick(plain, ARRAY_SIZE(module->raws))].event :
				      module->derived[pick(plain, ARRAY_SIZE(module->derived))];

		if (kind == 15)
			return pick(plain, 2);
		if (event)
			return event;
	}
}

static void change_control(struct plain *plain, int m, u32 n)
{
	const struct module *module = &plain->tile->modules[m];
	struct counter *pair = &plain->modules[m].counters[n & ~1U];

	/* The old word acts once more, as an access takes time. */
	for (int i = 0; i < 2; i++)
		pair[i].running &= pair[i].stop != 1;
	pair[n % 2].start = pick(plain, 8) ? random_event(plain, module) : 0;
	pair[n % 2].stop = pick(plain, 2) ? random_event(plain, module) : pair[n % 2].start;
	for (int i = 0; i < 2; i++) {
		if (!pair[i].start && !pair[i].stop &&
		    plain->switches & AIECTR_SWITCH_ZERO_CONTROL_STOPS)
			pair[i].running = false;
	}
	set_bytes(plain, module->control[n / 2] + n % 2 * 2, 0xffff,
		  pair[n % 2].start | pair[n % 2].stop << 8);
}

static void change_counter(struct plain *plain, int m)
{
	const struct module *module = &plain->tile->modules[m];
	u32 n = pick(plain, module->counters), what = pick(plain, 6);
	struct counter *counter = &plain->modules[m].counters[n];

	if (what == 0) {
		counter->value = pick(plain, 1000);
		set_word(plain, module->counter + 4 * n, counter->value);
	} else if (what == 1) {
		counter->reset = pick(plain, 3) ? 0 : random_event(plain, module);
		set_bytes(plain, module->reset[n], 0xff, counter->reset);
	} else {
		change_control(plain, m, n);
	}
}

static void change_mask(struct plain *plain, int m)
{
	u32 g = pick(plain, 5), mask = pick(plain, 1 << 16) << 16;
	const struct group *group = &plain->tile->modules[m].groups[g];

	mask |= pick(plain, 1 << 16);
	/* With many members on, the group of ports would always be high. */
	if (pick(plain, 2))
		mask &= 3U << pick(plain, 31);
	if (group->mask) {
		plain->modules[m].masks[g] = mask;
		set_word(plain, group->mask, mask);
	}
}

static void change_slot(struct plain *plain)
{
	u32 slot = pick(plain, 8);
	u8 value = pick(plain, 5) ? plain->tile->ports[pick(plain, 4)].slot_value : 0x2f;

	plain->modules[0].slots[slot] = value;
	set_bytes(plain, plain->tile->modules[0].slots + slot, 0xff, value);
}

static void change_broadcast(struct plain *plain, int m)
{
	const struct module *module = &plain->tile->modules[m];
	u32 n = channels[pick(plain, ARRAY_SIZE(channels))], side = pick(plain, 4);
	struct module_state *state = &plain->modules[m];
	bool block = !pick(plain, 3);

	if (pick(plain, 2)) {
		state->sources[n] = pick(plain, 3) ? random_event(plain, module) : 0;
		set_word(plain, module->block + 0x10 + 4 * n, state->sources[n]);
		return;
	}
	set_word(plain, module->block + (block ? 0x50 : 0x54) + 0x10 * side, BIT(n));
	if (side == (m ? 1 : 3))
		state->blocked_inward = (state->blocked_inward & ~BIT(n)) | (u32)block << n;
}

static void change_combo(struct plain *plain)
{
	u32 n = pick(plain, 7);
	u8 event = random_event(plain, &plain->tile->modules[0]);

	if (n < 3) {
		plain->operations[n] = pick(plain, 4);
		set_bytes(plain, 0x34404 + n, 0xff, plain->operations[n]);
	} else if (event < 7 || event > 9) {
		plain->combo_inputs[n - 3] = event;
		set_bytes(plain, 0x34400 + n - 3, 0xff, event);
	}
}

static void change_selector(struct plain *plain)
{
	u32 n = pick(plain, 4);

	if (plain->tile->pc_event) {
		plain->pc_event[n] = pick(plain, 6);
		plain->pc_event[n] |= pick(plain, 8) ? BIT(31) : 0;
		set_word(plain, plain->tile->pc_event + 4 * n, plain->pc_event[n]);
	} else if (plain->tile->channel_selection) {
		plain->selected[n] = pick(plain, 8);
		set_bytes(plain, plain->tile->channel_selection + n, 0xff, plain->selected[n]);
	} else {
		change_combo(plain);
	}
}

static void change_clock(struct plain *plain)
{
	u64 now = plain->model->now, cycles = 1 + pick(plain, 50 * plain->length);
	bool disabled = pick(plain, 2);

	if (plain->gated || !pick(plain, 4)) {
		plain->gated = !plain->gated;
		aiectr_model_gate(plain->model, 0, plain->gated);
		return;
	}
	aiectr_model_park(plain->model, disabled ? AIECTR_MODEL_DISABLED : AIECTR_MODEL_LOCK_STALL);
	plain->steps[MAX_STEPS] = (struct step){ .pc = 0x10, .next_pc = 0x10 };
	if (is_core(plain))
		plain->steps[MAX_STEPS].raised[0] = disabled ? BIT(2) : BIT(1);
	aiectr_model_play(plain->model, cycles);
	plain->play_from = now;
	plain->play_until = now + cycles;
}

static void change_something(struct plain *plain)
{
	int m = is_core(plain) && !pick(plain, 3);
	u32 what = pick(plain, 16);

	if (what < 5)
		change_counter(plain, m);
	else if (what < 7)
		change_mask(plain, m);
	else if (what < 9)
		change_slot(plain);
	else if (what < 12 && is_core(plain))
		change_broadcast(plain, m);
	else if (what < 15)
		change_selector(plain);
	else
		change_clock(plain);
	for (u32 step = 0; step <= MAX_STEPS; step++) {
		plain->levels[step][0].known = false;
		plain->levels[step][1].known = false;
	}
}

/* A look brings the model up to date, so most things are left alone most of the time. */
static void compare_something(struct plain *plain, int m)
{
	const struct module *module = &plain->tile->modules[m];
	u32 n = pick(plain, module->counters), word = pick(plain, module->status_words), status = 0;
	bool *fired = &plain->modules[m].status[32UL * word];

	ck_assert_uint_eq(peek(plain->model, address_of(plain, module->counter + 4 * n)),
			  plain->modules[m].counters[n].value);
	if (pick(plain, 2))
		return;
	for (int bit = 0; bit < 32; bit++)
		status |= (u32)fired[bit] << bit;
	ck_assert_uint_eq(peek(plain->model, address_of(plain, module->block + 0x200 + 4 * word)),
			  status);
	set_word(plain, module->block + 0x200 + 4 * word, U32_MAX);
	memset(fired, 0, 32);
}

static void compare_on_random_program(const struct tile *tile, u64 seed)
{
	struct aiectr_builder builder = { .switches = random_below(&seed, 128), .kind = tile->kind };
	static struct plain plain;

	memset(&plain, 0, sizeof(plain));
	plain.tile = tile;
	plain.seed = seed;
	plain.switches = builder.switches;
	plain.play_until = U64_MAX;
	for (int m = 0; m < 2; m++) {
		memset(plain.modules[m].masks, 0xff, sizeof(plain.modules[m].masks));
		plain.modules[m].status[1] = true;
	}
	if (tile->row)
		plain.modules[0].counters[0] = (struct counter){ .start = 1, .stop = 1, .reset = 5 };
	add_random_loop(&plain, &builder, (int)pick(&plain, 3));
	follow_with(&plain, plain.steps[0].pc);
	plain.model = model_on(tile->shape, &builder);

	for (int round = 0; round < ROUNDS; round++) {
		change_something(&plain);
		for (u32 n = pick(&plain, round % 16 ? 10 : 4 * plain.length); n; n--)
			tick(&plain);
		compare_something(&plain, is_core(&plain) && round % 2);
	}
}

START_TEST(agrees_with_a_plain_model)
{
	for (u64 seed = 1; seed <= SEEDS; seed++)
		compare_on_random_program(&tiles[_i], seed);
}
END_TEST

TEST_CASE("model")
{
	tcase_add_loop_test(tests, agrees_with_a_plain_model, 0, ARRAY_SIZE(tiles));
}
