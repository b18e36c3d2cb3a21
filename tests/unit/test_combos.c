// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A shim's combos and task events, through the engine. Numbers are typed in from the reference. */

#include "rig.h"

#define CONTROL	      0x31000
#define COUNTER	      0x31020
#define COMBO_INPUTS  0x34400
#define COMBO_CONTROL 0x34404
#define PORTS	      0x3ff00

#define SHIM(index)                             \
	{                                       \
		AIECTR_MODULE_SHIM, 0, 0, index \
	}

enum {
	COMBO_0 = 7,
	COMBO_1,
	COMBO_2,
	MM2S_START_TASK = 16,
	S2MM_FINISHED_TASK = 22,
	MM2S_FINISHED_TASK = 24,
	STARVATION = 30,
	MEMORY_STARVATION = 36,
};

/* The event port_idle_1, and the slot value of port s2mm0. */
static u16 idle, s2mm0;

static void add_shim_step(struct aiectr_builder *builder, u64 cycles, u64 events,
			  enum aiectr_model_port_state state)
{
	struct aiectr_signals signals = { { events } };

	aiectr_signals_add(&signals, aiectr_model_port_signal(AIECTR_MODEL_S2MM, state));
	aiectr_builder_step(builder, cycles, 0, &signals);
}

/* In 100 cycles s2mm0 is starved for 20, runs for 30 and is stalled for 5. A read takes 20. */
static void power_on_shim(const struct aiectr_model_shape *shape, u32 switches)
{
	struct aiectr_builder builder = { .kind = AIECTR_MODEL_SHIM, .switches = switches };

	power_on_plainly();
	add_shim_step(&builder, 1, BIT(STARVATION) | BIT(MM2S_START_TASK), AIECTR_MODEL_IDLE);
	add_shim_step(&builder, 18, BIT(STARVATION) | BIT_ULL(MEMORY_STARVATION), AIECTR_MODEL_IDLE);
	add_shim_step(&builder, 1, BIT(STARVATION) | BIT(MM2S_FINISHED_TASK), AIECTR_MODEL_IDLE);
	add_shim_step(&builder, 5, 0, AIECTR_MODEL_STALLED);
	add_shim_step(&builder, 29, 0, AIECTR_MODEL_RUNNING);
	add_shim_step(&builder, 1, BIT(S2MM_FINISHED_TASK), AIECTR_MODEL_RUNNING);
	add_shim_step(&builder, 45, 0, AIECTR_MODEL_IDLE);
	model = model_on(shape, &builder);
	engine.chip = aiectr_chip_find(shape->vendor_generation);
	idle = shape == &aiectr_model_ve2 ? 137 : 81;
	s2mm0 = shape == &aiectr_model_ve2 ? 0x23 : 0x24;
}

static void power_on_ve2(void)
{
	power_on_shim(&aiectr_model_ve2, 0);
}

/* Counter 1 counts from one event to another. Combo 0 joins starvation and port_idle_1. */
static int start_counter(u16 from, u16 to, u16 operation, bool force)
{
	const struct aiectr_ioc_counter counter = { SHIM(1), from, to, .label = "task" };
	const struct aiectr_ioc_route routes[] = {
		{ SHIM(1), AIECTR_RESOURCE_PORT_SLOT, .source = s2mm0 },
		{ SHIM(0), AIECTR_RESOURCE_COMBO, STARVATION, .second = idle,
		  .operation = operation },
	};

	return start(&(struct aiectr_request){ NULL, 0, &counter, 1, routes, 2 }, force);
}

static int start_task_counter(bool force)
{
	return start_counter(COMBO_0, COMBO_0, AIECTR_COMBO_OR_NOT, force);
}

static struct aiectr_ioc_value counted(void)
{
	return aiectr_arming_value(&arming, (struct aiectr_ioc_unit)SHIM(1));
}

static void assert_all_reset(void)
{
	ck_assert_uint_eq(peek(model, CONTROL) | peek(model, COMBO_INPUTS) |
				  peek(model, COMBO_CONTROL) | peek(model, PORTS),
			  0);
}

START_TEST(each_operation_counts_on_each_board)
{
	static const u32 expected[] = { 20, 0, 65, 55 };

	power_on_shim(aiectr_model_shapes[_i / 4], 0);
	ck_assert_int_eq(start_counter(COMBO_0, COMBO_0, AIECTR_COMBO_AND + _i % 4, false), 0);
	ck_assert_uint_eq(peek(model, COMBO_INPUTS), idle << 8 | STARVATION);
	ck_assert_uint_eq(peek(model, COMBO_CONTROL), _i % 4);
	sample_after(100 * MS);
	aiectr_arming_stop(&arming);
	ck_assert_uint_eq(counted().total, expected[_i % 4] * MS);
	assert_all_reset();
}
END_TEST

START_TEST(a_shim_at_rest_has_no_task)
{
	start_task_counter(false);
	aiectr_model_park(model, AIECTR_MODEL_LOCK_STALL);
	sample_after(MS);
	aiectr_model_play(model, 300);
	sample_after(MS);
	ck_assert_uint_eq(counted().total, 165);
}
END_TEST

START_TEST(a_task_is_timed_from_its_start_to_its_finish)
{
	start_counter(MM2S_START_TASK, MM2S_FINISHED_TASK, AIECTR_COMBO_OR, false);
	sample_after(10);
	ck_assert_uint_eq(counted().total, 10);
	ck_assert_uint_eq(counted().flags, AIECTR_VALUE_UNCLOSED);
	sample_after(290);
	ck_assert_uint_eq(counted().total, 60);
	ck_assert_uint_eq(counted().flags | counted().lost_intervals, 0);

	/* The next user of the counter must not inherit an open window. */
	sample_after(10);
	aiectr_arming_stop(&arming);
	start_counter(S2MM_FINISHED_TASK, S2MM_FINISHED_TASK, AIECTR_COMBO_OR, false);
	sample_after(100);
	ck_assert_uint_eq(counted().total, 1);
}
END_TEST

static const struct {
	u32 control, inputs, operations;
	u32 resource;
	u8 index;
} foreign[] = {
	{ 0, 0x1f00, 0, AIECTR_RESOURCE_COMBO, 0 },
	{ 0, 0, 2, AIECTR_RESOURCE_COMBO, 0 },
	{ COMBO_0 * 0x101, 0, 0, AIECTR_RESOURCE_COMBO, 0 },
	{ COMBO_2 * 0x101, 0, 0, AIECTR_RESOURCE_COMBO, 0 },
	/* Its combo 1 watches port_running_1. */
	{ COMBO_1 * 0x101, 0x8a010000, 0, AIECTR_RESOURCE_PORT_SLOT, 1 },
};

START_TEST(another_programs_combo_is_named_and_refused_until_forced)
{
	aiectr_model_poke(model, CONTROL, foreign[_i].control);
	aiectr_model_poke(model, COMBO_INPUTS, foreign[_i].inputs);
	aiectr_model_poke(model, COMBO_CONTROL, foreign[_i].operations);
	ck_assert_int_eq(start_task_counter(false), -EBUSY);
	ck_assert_uint_eq(conflict.holder, AIECTR_HOLDER_FOREIGN);
	ck_assert_uint_eq(conflict.resource, foreign[_i].resource);
	ck_assert_uint_eq(conflict.unit.index, foreign[_i].index);
	ck_assert_uint_eq(model->writes, 0);

	ck_assert_int_eq(start_task_counter(true), 0);
	sample_after(100);
	ck_assert_uint_eq(counted().total, 55);
}
END_TEST

static int start_second_session(struct aiectr_arming *second, u8 combo)
{
	const struct aiectr_ioc_counter counter = { SHIM(0), COMBO_1, COMBO_1, .label = "n" };
	const struct aiectr_ioc_route route = { SHIM(combo), AIECTR_RESOURCE_COMBO, STARVATION,
						.second = MEMORY_STARVATION,
						.operation = AIECTR_COMBO_AND_NOT };
	const struct aiectr_request request = { NULL, 0, &counter, 1, &route, 1 };
	static u64 storage[1024];
	struct aiectr_arming *holder;

	ck_assert_int_eq(aiectr_arming_init(second, &engine, storage, &request), 0);
	return aiectr_arming_start(second, false, &conflict, &holder);
}

START_TEST(two_sessions_have_a_combo_each)
{
	struct aiectr_arming second;

	start_task_counter(false);
	ck_assert_int_eq(start_second_session(&second, 0), -EBUSY);
	ck_assert_uint_eq(conflict.holder, AIECTR_HOLDER_SESSION);
	ck_assert_uint_eq(conflict.resource, AIECTR_RESOURCE_COMBO);
	ck_assert_int_eq(start_second_session(&second, 1), 0);

	sample_after(100);
	aiectr_arming_stop(&arming);
	model->now += 100;
	aiectr_arming_stop(&second);
	ck_assert_uint_eq(counted().total, 55);
	ck_assert_uint_eq(aiectr_arming_value(&second, (struct aiectr_ioc_unit)SHIM(0)).total, 4);
	assert_all_reset();
}
END_TEST

/* The counter is left to the other program, which may count the combo just as we did. */
START_TEST(a_change_behind_our_combo_displaces_us)
{
	static const u32 changes[][2] = { { COMBO_INPUTS, 0x891f },
					  { COMBO_CONTROL, 2 },
					  { PORTS, 0x2500 } };

	start_task_counter(false);
	sample_after(100);
	aiectr_model_poke(model, changes[_i][0], changes[_i][1]);
	sample_after(10 * MS);
	ck_assert_uint_eq(counted().total, 55);
	ck_assert_uint_eq(counted().state, AIECTR_STATE_DISPLACED);
	ck_assert_uint_eq(peek(model, changes[_i][0]), changes[_i][1]);
	ck_assert_uint_eq(peek(model, CONTROL), 0x07070000);
	ck_assert_uint_ne(peek(model, PORTS), 0);
}
END_TEST

START_TEST(a_combo_that_was_reset_is_set_up_again)
{
	start_task_counter(false);
	aiectr_model_poke(model, _i ? COMBO_INPUTS : COMBO_CONTROL, 0);
	sample_after(10 * MS);
	sample_after(100);
	ck_assert_uint_eq(counted().total, 55);
	ck_assert_uint_eq(counted().lost_intervals, 1);
}
END_TEST

START_TEST(a_refusal_at_any_point_leaves_no_half_combo)
{
	u64 before;

	refuse_from = _i;
	ck_assert_int_eq(start_task_counter(false), 0);
	refuse_from = U64_MAX;
	sample_after(10 * MS);
	before = counted().total;
	sample_after(100);
	ck_assert_uint_eq(counted().total - before, 55);
	aiectr_arming_stop(&arming);
	assert_all_reset();
}
END_TEST

/* Each event is counted for one pass, and for as long again at rest. */
START_TEST(a_switch_changes_only_what_it_names)
{
	static const struct {
		u32 switches;
		u32 counts[8];
	} rows[] = {
		{ 0, { 55, 165, 5, 20, 18, 1, 1, 1 } },
		{ AIECTR_SWITCH_COMBOS_SILENT, { 0, 165, 5, 20, 18, 1, 1, 1 } },
		{ AIECTR_SWITCH_PORT_IDLE_SILENT, { 200, 0, 5, 20, 18, 1, 1, 1 } },
		{ AIECTR_SWITCH_PORT_STALLED_SILENT, { 55, 165, 0, 20, 18, 1, 1, 1 } },
		{ AIECTR_SWITCH_STARVES_WITHOUT_TASK, { 200, 165, 5, 165, 18, 1, 1, 1 } },
		{ AIECTR_SWITCH_MEMORY_STARVATION_SILENT, { 55, 165, 5, 20, 0, 1, 1, 1 } },
		{ AIECTR_SWITCH_TASK_EVENTS_SILENT, { 55, 165, 5, 20, 18, 0, 0, 0 } },
	};
	const u16 events[] = { COMBO_0,
			       idle,
			       idle + 2,
			       STARVATION,
			       MEMORY_STARVATION,
			       MM2S_START_TASK,
			       MM2S_FINISHED_TASK,
			       S2MM_FINISHED_TASK };

	ck_assert_int_lt(_i, ARRAY_SIZE(rows));
	power_on_shim(&aiectr_model_ve2, rows[_i].switches);
	aiectr_model_park(model, AIECTR_MODEL_LOCK_STALL);
	for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
		start_counter(events[i], events[i], AIECTR_COMBO_OR_NOT, false);
		aiectr_model_play(model, 100);
		sample_after(200);
		aiectr_arming_stop(&arming);
		ck_assert_msg(counted().total == rows[_i].counts[i], "event %u", events[i]);
	}
}
END_TEST

/* Column 1 has no program. Slot 1 begins on a port that is no DMA's, which no switch silences. */
START_TEST(an_unused_shim_is_idle_on_every_port)
{
	const u32 shim = 1 << 25;

	power_on_shim(&aiectr_model_ve2, _i ? AIECTR_SWITCH_PORT_IDLE_SILENT : 0);
	aiectr_model_write(model, shim + CONTROL, idle * 0x101);
	model->now = 10;
	aiectr_model_write(model, shim + PORTS, s2mm0 << 8);
	model->now = 30;
	ck_assert_uint_eq(aiectr_model_read(model, shim + COUNTER), _i ? 10 : 30);
}
END_TEST

TEST_CASE("combos")
{
	tcase_add_checked_fixture(tests, power_on_ve2, no_violations);
	tcase_add_loop_test(tests, each_operation_counts_on_each_board, 0, 4 * AIECTR_MODEL_SHAPES);
	tcase_add_test(tests, a_shim_at_rest_has_no_task);
	tcase_add_test(tests, a_task_is_timed_from_its_start_to_its_finish);
	tcase_add_loop_test(tests, another_programs_combo_is_named_and_refused_until_forced, 0,
			    ARRAY_SIZE(foreign));
	tcase_add_test(tests, two_sessions_have_a_combo_each);
	tcase_add_loop_test(tests, a_change_behind_our_combo_displaces_us, 0, 3);
	tcase_add_loop_test(tests, a_combo_that_was_reset_is_set_up_again, 0, 2);
	tcase_add_loop_test(tests, a_refusal_at_any_point_leaves_no_half_combo, 0, 30);
	tcase_add_loop_test(tests, a_switch_changes_only_what_it_names, 0, 7);
	tcase_add_loop_test(tests, an_unused_shim_is_idle_on_every_port, 0, 2);
}
