// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The closed-form model, against a plain one that goes cycle by cycle. */

#include "fixture.h"

#define MOST_CYCLES 20000

struct cycle {
	u32 pc;
	u32 next_pc;
	u64 events;
	bool first;
};

struct plain {
	struct cycle cycles[MOST_CYCLES];
	u32 length;
	u32 switches;
	u32 pc_event[4];
	u32 mask;
	u8 start, stop, reset;
	u32 value;
	bool running;
	u32 status;
};

static bool pc_event_is_high(const struct plain *plain, const struct cycle *cycle, u32 event)
{
	bool stalled = cycle->events >> 23 & 0xf, disabled = cycle->events >> 29 & 1;
	bool ahead = stalled && plain->switches & AIECTR_SWITCH_PC_RUNS_AHEAD;
	u32 pc = 0x80000000 | (ahead ? cycle->next_pc : cycle->pc), low, high;

	if (disabled && plain->switches & AIECTR_SWITCH_PC_SILENT_WHEN_DISABLED)
		return false;
	if (event < 20 && stalled && !cycle->first &&
	    plain->switches & AIECTR_SWITCH_PC_PULSES_IN_STALL)
		return false;
	if (event < 20)
		return plain->pc_event[event - 16] == pc;

	low = plain->pc_event[event == 20 ? 0 : 2];
	high = plain->pc_event[event == 20 ? 1 : 3];
	if (plain->switches & AIECTR_SWITCH_PC_RANGE_EXCLUSIVE && (pc == low || pc == high))
		return false;
	return low >> 31 && low <= pc && pc <= high;
}

static bool is_high(const struct plain *plain, const struct cycle *cycle, u32 event)
{
	u64 events = cycle->events | BIT(1) | (cycle->events >> 29 & 1 ? 0 : BIT(28));

	for (u32 member = 16; event == 15 && member <= 21; member++)
		events |= (u64)pc_event_is_high(plain, cycle, member) << 15;
	if (event >= 16 && event <= 21)
		return pc_event_is_high(plain, cycle, event);
	if (event == 22)
		return events >> 23 & plain->mask & 0x7f;
	return events >> event & 1;
}

static void tick(struct plain *plain, u64 now)
{
	const struct cycle *cycle = &plain->cycles[now % plain->length];
	bool on = plain->running || is_high(plain, cycle, plain->start);
	bool stop = is_high(plain, cycle, plain->stop);

	if (!stop || plain->start == plain->stop ||
	    !(plain->switches & AIECTR_SWITCH_STOP_CYCLE_UNCOUNTED))
		plain->value += on;
	if (is_high(plain, cycle, plain->reset))
		plain->value = 0;
	plain->running = on && !stop;
	for (u32 event = 0; event < 32; event++)
		plain->status |= (u32)is_high(plain, cycle, event) << event;
}

static void follow_with(struct plain *plain, u32 pc)
{
	for (u32 i = plain->length; i && plain->cycles[i - 1].next_pc == U32_MAX; i--)
		plain->cycles[i - 1].next_pc = pc;
}

static void add_random_step(u64 *seed, struct aiectr_builder *builder, struct plain *plain)
{
	static const u64 choices[] = { 0, 0, BIT(23), BIT(24) | BIT(26), BIT(25), BIT(26), BIT(29) };
	u64 events = choices[random_below(seed, ARRAY_SIZE(choices))];
	u32 length = 1 + random_below(seed, 5), pc = random_below(seed, 6);

	aiectr_builder_step(builder, length, pc, events);
	follow_with(plain, pc);
	for (u32 i = 0; i < length; i++)
		plain->cycles[plain->length++] = (struct cycle){ pc, U32_MAX, events, !i };
}

static void add_random_loop(u64 *seed, struct aiectr_builder *builder, struct plain *plain,
			    int nesting)
{
	u32 from = plain->length, repeat = 1 + random_below(seed, 3), body;
	size_t depth = builder->depth;

	for (u32 parts = 1 + random_below(seed, 5); parts; parts--) {
		if (nesting && random_below(seed, 2))
			add_random_loop(seed, builder, plain, nesting - 1);
		else
			add_random_step(seed, builder, plain);
	}
	aiectr_builder_fold(builder, depth, repeat);
	if (repeat > 1)
		follow_with(plain, plain->cycles[from].pc);
	for (body = plain->length - from; --repeat; plain->length += body)
		memcpy(&plain->cycles[plain->length], &plain->cycles[from],
		       body * sizeof(struct cycle));
}

static void rewire_randomly(u64 *seed, struct aiectr_model *model, struct plain *plain, u32 counter)
{
	static const u8 events[] = { 0, 1, 16, 17, 18, 19, 20, 21, 22, 23, 26, 28, 29 };

	for (u32 n = 0; n < 4; n++) {
		plain->pc_event[n] = random_below(seed, 6) | (random_below(seed, 8) ? BIT(31) : 0);
		aiectr_model_write(model, PC_EVENT0 + 4 * n, plain->pc_event[n]);
	}
	plain->mask = random_below(seed, 0x200);
	plain->start = events[random_below(seed, sizeof(events))];
	plain->stop = random_below(seed, 3) ? events[random_below(seed, sizeof(events))] :
					      plain->start;
	plain->reset = random_below(seed, 4) ? 0 : events[random_below(seed, sizeof(events))];
	if (!plain->start && !plain->stop && plain->switches & AIECTR_SWITCH_ZERO_CONTROL_STOPS)
		plain->running = false;
	plain->status = 0;

	aiectr_model_write(model, STALL_MASK, plain->mask);
	aiectr_model_write(model, CONTROL1, (plain->start | plain->stop << 8) << (16 * counter));
	aiectr_model_write(model, RESET_EVENTS, 5 | plain->reset << (16 + 8 * counter));
	aiectr_model_write(model, EVENT_STATUS0, U32_MAX);
}

static void compare_on_random_program(u64 seed)
{
	static struct plain plain;
	struct aiectr_builder builder = { .switches = random_below(&seed, 128) };
	u32 counter = random_below(&seed, 2);
	struct aiectr_model *model;

	memset(&plain, 0, sizeof(plain));
	plain.switches = builder.switches;
	add_random_loop(&seed, &builder, &plain, 2);
	follow_with(&plain, plain.cycles[0].pc);
	model = model_of(&builder);

	for (int round = 0; round < 40; round++) {
		if (round % 4 == 0)
			rewire_randomly(&seed, model, &plain, counter);
		for (u32 n = 1 + random_below(&seed, round % 2 ? 10 : 4 * plain.length); n; n--)
			tick(&plain, model->now++);
		ck_assert_uint_eq(aiectr_model_read(model, COUNTER2 + 4 * counter), plain.value);
		ck_assert_uint_eq(aiectr_model_read(model, EVENT_STATUS0), plain.status);
	}
	ck_assert_uint_eq(model->violations, 0);
}

START_TEST(agrees_with_a_plain_model)
{
	for (u64 seed = 1; seed <= 500; seed++)
		compare_on_random_program(seed);
}
END_TEST

START_TEST(wraps_or_saturates)
{
	struct aiectr_model *model = model_of_calls(_i ? AIECTR_SWITCH_COUNTERS_SATURATE : 0);

	aiectr_model_write(model, CONTROL1, 0x0101);
	model->now = 3 * BIT_ULL(32) + 7;
	ck_assert_uint_eq(aiectr_model_read(model, COUNTER2), _i ? U32_MAX : 7);
}
END_TEST

START_TEST(a_gated_column_stands_still)
{
	struct aiectr_model *model = model_of_calls(0);

	aiectr_model_write(model, CONTROL1, 0x0101);
	model->now = 10;
	aiectr_model_gate(model, 0, true);
	ck_assert_uint_eq(aiectr_model_read(model, 0x7ff20), 0);
	aiectr_model_read(model, COUNTER2);
	ck_assert_str_eq(model->violation, "access to a gated tile");
	model->now = 100;
	aiectr_model_gate(model, 0, false);
	model->now = 105;
	ck_assert_uint_eq(aiectr_model_read(model, COUNTER2), 15);
}
END_TEST

static const struct {
	u32 address;
	u32 value;
} harmful_writes[] = {
	{ CONTROL0, 0x0101 },	   { COUNTER0, 0 },   { RESET_EVENTS, 0 }, { DEBUG_CONTROL2, 0 },
	{ PC_EVENT0, 0x80000000 }, { 0x7ff20, 1 },    { 0x331504, 0 },	   { 0x237504, 0 },
	{ 0x737504, 0 },	   { 0x48337504, 0 },
};

START_TEST(records_a_harmful_write)
{
	struct aiectr_model *model = model_of_calls(0);

	aiectr_model_poke(model, DEBUG_CONTROL2, 1);
	aiectr_model_write(model, harmful_writes[_i].address, harmful_writes[_i].value);
	ck_assert_uint_eq(model->violations, 1);
	ck_assert_uint_eq(model->violation_address, harmful_writes[_i].address);
}
END_TEST

TEST_CASE("model")
{
	tcase_add_test(tests, agrees_with_a_plain_model);
	tcase_add_loop_test(tests, wraps_or_saturates, 0, 2);
	tcase_add_test(tests, a_gated_column_stands_still);
	tcase_add_loop_test(tests, records_a_harmful_write, 0, ARRAY_SIZE(harmful_writes));
}
