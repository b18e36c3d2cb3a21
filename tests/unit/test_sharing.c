// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Armings that share a tile, or yield it. Tile 0_0 computes for 30 of each 100 cycles, and waits for 70. */

#include "rig.h"

#define LOW  (AIECTR_START_PRIORITY(1) | AIECTR_START_WAIT)
#define HIGH AIECTR_START_PRIORITY(2)

/* In the memory module of tile 0_0, from the register reference. */
#define MEMORY_CONTROL0 0x311000

enum method {
	WAITS,
	WINDOW,
	BORROWED_WAITS
};

static struct aiectr_arming armings[3], *holder;
static struct aiectr_arming *const first = armings, *const second = armings + 1,
				   *const third = armings + 2;

static struct aiectr_ioc_unit core(u8 index)
{
	return (struct aiectr_ioc_unit){ AIECTR_MODULE_CORE, 0, 0, index };
}

static int start_on(struct aiectr_engine *on, struct aiectr_arming *which, enum method method,
		    u32 flags)
{
	static u64 storage[ARRAY_SIZE(armings)][1024];
	const struct aiectr_ioc_pc pcs[] = { { core(0), .pc = 0x100 }, { core(1), .pc = 0x200 } };
	const struct aiectr_ioc_route route = { core(3), AIECTR_RESOURCE_BROADCAST, 22,
						.group_mask = 0xe };
	const struct aiectr_ioc_counter counters[] = {
		[WAITS] = { core(2), 22, 22, 0xe, .label = "waits" },
		[WINDOW] = { core(2), 16, 17, .label = "compute" },
		[BORROWED_WAITS] = { { AIECTR_MODULE_MEMORY, 0, 0, 0 }, 110, 110, .label = "waits" },
	};
	const struct aiectr_request request = {
		pcs,	method == WINDOW ? 2 : 0, &counters[method], 1,
		&route, method == BORROWED_WAITS
	};

	ck_assert_int_eq(aiectr_arming_init(which, on, storage[which - armings], &request), 0);
	which->flags = flags;
	return aiectr_arming_start(which, false, &conflict, &holder);
}

static void start_as(struct aiectr_arming *which, enum method method, u32 flags)
{
	ck_assert_int_eq(start_on(&engine, which, method, flags), 0);
}

/* Takes a sample first. */
#define assert_has(which, cycles, lost, expected_state)                        \
	do {                                                                   \
		struct aiectr_ioc_value value;                                 \
		aiectr_arming_sample(which);                                   \
		value = aiectr_arming_value(which, (which)->counts->unit);     \
		ck_assert_uint_eq(value.total, cycles);                        \
		ck_assert_uint_eq(value.lost_intervals, lost);                 \
		ck_assert_uint_eq(value.state, AIECTR_STATE_##expected_state); \
	} while (0)

static void assert_clean(void)
{
	ck_assert_uint_eq(peek(model, CONTROL1), 0);
	ck_assert_uint_eq(peek(model, MEMORY_CONTROL0), 0);
	ck_assert_uint_eq(peek(model, PC_EVENT0), 0);
	ck_assert_uint_eq(peek(model, STALL_MASK), 0x1ff);
	/* The core's four Event_Broadcast_Block values. */
	for (u32 side = 0; side < 4; side++)
		ck_assert_uint_eq(peek(model, 0x334058 + 0x10 * side), 0);
}

START_TEST(sharers_have_their_own_totals_and_the_last_clears_up)
{
	enum method method = _i / 2 ? BORROWED_WAITS : WAITS;
	struct aiectr_arming *leaves = _i % 2 ? first : second, *stays = _i % 2 ? second : first;

	start_as(first, method, LOW);
	model->now += 1000;
	start_as(second, method, 0);
	model->now += 2000;
	aiectr_arming_stop(leaves);
	model->now += 4000;
	assert_has(leaves, leaves == first ? 2100 : 1400, 0, IDLE);
	assert_has(stays, stays == first ? 4900 : 4200, 0, ARMED);
	aiectr_arming_stop(stays);
	assert_clean();
}
END_TEST

/* The counter then reads more than it did before the reset, so no reading could show it. */
START_TEST(a_reset_that_one_sharer_has_mended_is_lost_to_the_other_too)
{
	start_as(first, WAITS, LOW);
	if (_i)
		start_as(second, WAITS, HIGH);
	model->now += 1000;
	assert_has(first, 700, 0, ARMED);
	aiectr_model_poke(model, CONTROL1, 0);
	if (_i)
		assert_has(second, 0, 1, ARMED);
	else
		start_as(second, WAITS, HIGH);
	model->now += 2000;
	assert_has(first, 700, 1, ARMED);
	model->now += 4000;
	assert_has(first, 3500, 1, ARMED);
	assert_has(second, 4200, _i, ARMED);
	aiectr_arming_stop(first);
	aiectr_arming_stop(second);
	assert_clean();
}
END_TEST

START_TEST(another_program_displaces_all_sharers)
{
	start_as(first, WAITS, LOW);
	start_as(second, WAITS, HIGH);
	aiectr_model_poke(model, CONTROL1, 0x1c1c);
	assert_has(first, 0, 1, DISPLACED);
	assert_has(second, 0, 1, DISPLACED);
	aiectr_arming_stop(first);
	aiectr_arming_stop(second);
	ck_assert_uint_eq(peek(model, CONTROL1), 0x1c1c);
}
END_TEST

START_TEST(sharers_go_on_after_a_time_without_a_clock)
{
	start_as(first, BORROWED_WAITS, LOW);
	start_as(second, BORROWED_WAITS, HIGH);
	aiectr_model_gate(model, 0, true);
	assert_has(first, 0, 1, WAITING);
	if (_i)
		assert_has(second, 0, 1, WAITING);
	aiectr_model_gate(model, 0, false);
	assert_has(first, 0, 1, ARMED);
	assert_has(second, 0, _i, ARMED);
	aiectr_arming_stop(second);
	model->now += 1000;
	assert_has(first, 700, 1, ARMED);
	aiectr_arming_stop(first);
	assert_clean();
}
END_TEST

START_TEST(the_lower_yields_and_comes_back)
{
	start_as(first, WAITS, LOW);
	model->now += 1000;
	start_as(second, WINDOW, HIGH);
	model->now += 2000;
	assert_has(first, 700, 1, DISPLACED);
	ck_assert_uint_eq(aiectr_arming_value(first, core(2)).flags, AIECTR_VALUE_YIELDED);
	aiectr_arming_stop(second);
	assert_has(second, 600, 0, IDLE);
	model->now += 500;
	assert_has(first, 700, 1, ARMED);
	model->now += 4000;
	assert_has(first, 3500, 1, ARMED);
	ck_assert_uint_eq(first->allocs->yielded_ns, 2500);
	aiectr_arming_stop(first);
	assert_clean();
}
END_TEST

START_TEST(one_that_stops_while_it_yields_leaves_the_other_alone)
{
	start_as(second, WINDOW, HIGH);
	start_as(first, WAITS, LOW);
	model->now += 1000;
	aiectr_arming_stop(first);
	model->now += 1000;
	assert_has(first, 0, 0, IDLE);
	assert_has(second, 600, 0, ARMED);
}
END_TEST

START_TEST(equals_that_wait_are_served_in_order)
{
	start_as(first, WAITS, LOW);
	start_as(second, WINDOW, LOW);
	aiectr_arming_stop(first);
	start_as(third, WAITS, LOW);
	assert_has(third, 0, 0, DISPLACED);
	assert_has(second, 0, 0, ARMED);
	aiectr_arming_stop(second);
	assert_has(third, 0, 0, ARMED);
}
END_TEST

static const struct {
	u32 held;
	enum method method;
	u32 flags;
} refused[] = {
	{ 0, WAITS, 0 },    { 0, WINDOW, HIGH },    { 0, WINDOW, LOW },
	{ LOW, WINDOW, 0 }, { HIGH, WINDOW, HIGH }, { HIGH, WINDOW, AIECTR_START_PRIORITY(1) },
};

START_TEST(a_real_conflict_names_the_holder_and_costs_it_nothing)
{
	start_as(first, WAITS, refused[_i].held);
	model->now += 1000;
	ck_assert_int_eq(start_on(&engine, second, refused[_i].method, refused[_i].flags), -EBUSY);
	ck_assert_ptr_eq(holder, first);
	assert_has(first, 700, 0, ARMED);
}
END_TEST

START_TEST(engines_in_one_partition_share_and_yield)
{
	static struct aiectr_tile_usage own[36 * 7];
	struct aiectr_engine other = engine;

	other.tile_usage = own;
	other.detached = true;
	start_as(first, WAITS, LOW);
	ck_assert_int_eq(start_on(&other, second, _i ? WINDOW : WAITS, HIGH), 0);
	model->now += 1000;
	aiectr_engine_move(&other, 0, engine.tile_usage);
	aiectr_engine_attach(&other, 0, 4);
	model->now += 2000;
	aiectr_engine_detach(&other, false);
	aiectr_engine_move(&other, 0, own);
	assert_has(second, _i ? 600 : 1400, 0, WAITING);
	assert_has(first, _i ? 700 : 2100, _i, ARMED);
	aiectr_arming_stop(first);
	assert_clean();
}
END_TEST

TEST_CASE("sharing")
{
	tcase_add_checked_fixture(tests, power_on_plainly, no_violations);
	tcase_add_loop_test(tests, sharers_have_their_own_totals_and_the_last_clears_up, 0, 4);
	tcase_add_loop_test(tests, a_reset_that_one_sharer_has_mended_is_lost_to_the_other_too, 0,
			    2);
	tcase_add_test(tests, another_program_displaces_all_sharers);
	tcase_add_loop_test(tests, sharers_go_on_after_a_time_without_a_clock, 0, 2);
	tcase_add_test(tests, the_lower_yields_and_comes_back);
	tcase_add_test(tests, one_that_stops_while_it_yields_leaves_the_other_alone);
	tcase_add_test(tests, equals_that_wait_are_served_in_order);
	tcase_add_loop_test(tests, a_real_conflict_names_the_holder_and_costs_it_nothing, 0,
			    ARRAY_SIZE(refused));
	tcase_add_loop_test(tests, engines_in_one_partition_share_and_yield, 0, 2);
}
