// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The engine's rules for broadcasts, port slots and the modules beside the core. */

#include "rig.h"

/* Registers of column 0, typed in from the register reference. */
#define BROADCAST3	  0x33401c
#define BROADCAST12	  0x334040
#define BLOCKED_SOUTH	  0x334058
#define BLOCK_SOUTH	  0x334050
#define BLOCK_EAST	  0x334080
#define BLOCKED_EAST	  0x334088
#define MEMORY_CONTROL0	  0x311000
#define MEMORY_CONTROL2	  0x31100c
#define MEMORY_BROADCAST3 0x31401c
#define MEMORY_BLOCKED	  0x314078
#define SHIM_CONTROL4	  0x031014
#define SHIM_PORTS	  0x03ff00

static const struct aiectr_ioc_unit borrowed = { AIECTR_MODULE_MEMORY, 0, 0, 3 };
static const struct aiectr_ioc_unit in_shim = { AIECTR_MODULE_SHIM, 0, 0, 5 };

/* The waits, which are 0.7 of the time, over channel 3; and the shim's port slot 1. */
static int start_routed(bool force)
{
	const struct aiectr_ioc_counter counters[] = {
		{ borrowed, 110, 110, .label = "waits" },
		{ { AIECTR_MODULE_MEMORY, 0, 0, 0 }, 1, 1, .label = "cycles" },
		{ in_shim, 137, 137, .label = "idle" },
	};
	const struct aiectr_ioc_route routes[] = {
		{ { AIECTR_MODULE_CORE, 0, 0, 3 }, AIECTR_RESOURCE_BROADCAST, 22, .group_mask = 0xe },
		{ { AIECTR_MODULE_SHIM, 0, 0, 1 }, AIECTR_RESOURCE_PORT_SLOT, .source = 9 },
	};

	return start(&(struct aiectr_request){ NULL, 0, counters, 3, routes, 2 }, force);
}

static void assert_value(struct aiectr_ioc_unit unit, u64 total, u32 lost,
			 enum aiectr_ioc_state state)
{
	struct aiectr_ioc_value value = aiectr_arming_value(&arming, unit);

	ck_assert_uint_eq(value.total, total);
	ck_assert_uint_eq(value.lost_intervals, lost);
	ck_assert_uint_eq(value.state, state);
}

static void assert_all_reset(void)
{
	ck_assert_uint_eq(peek(model, BROADCAST3) | peek(model, MEMORY_CONTROL0) |
				  peek(model, MEMORY_CONTROL2) | peek(model, MEMORY_BLOCKED) |
				  peek(model, SHIM_CONTROL4),
			  0);
	ck_assert_uint_eq(peek(model, STALL_MASK), 0x1ff);
}

START_TEST(a_borrowed_counter_is_exact_and_leaves_all_as_it_was)
{
	u32 blocks = _i ? BIT(3) | BIT(9) : 0, ports = _i ? 0x00250005 : 0;

	aiectr_model_poke(model, BLOCK_SOUTH, blocks);
	aiectr_model_poke(model, BLOCK_EAST, blocks);
	aiectr_model_poke(model, SHIM_PORTS, ports);
	ck_assert_int_eq(start_routed(false), 0);
	ck_assert_uint_eq(peek(model, SHIM_PORTS), ports | 0x0900);
	sample_after(20 * MS);
	aiectr_arming_stop(&arming);

	assert_value(borrowed, 14 * MS, 0, AIECTR_STATE_IDLE);
	assert_value(in_shim, 20 * MS, 0, AIECTR_STATE_IDLE);
	assert_all_reset();
	ck_assert_uint_eq(peek(model, BLOCKED_SOUTH), blocks);
	ck_assert_uint_eq(peek(model, BLOCKED_EAST), blocks);
	ck_assert_uint_eq(peek(model, SHIM_PORTS), ports);
}
END_TEST

static const struct {
	u32 address;
	u32 value;
	u32 resource;
	u8 module;
	u8 index;
} leftovers[] = {
	{ BROADCAST3, 26, AIECTR_RESOURCE_BROADCAST, AIECTR_MODULE_CORE, 3 },
	{ MEMORY_BROADCAST3, 1, AIECTR_RESOURCE_BROADCAST, AIECTR_MODULE_CORE, 3 },
	{ MEMORY_CONTROL0, 0x6e6e0000, AIECTR_RESOURCE_BROADCAST, AIECTR_MODULE_CORE, 3 },
	{ MEMORY_CONTROL2, 0x01010000, AIECTR_RESOURCE_COUNTER, AIECTR_MODULE_MEMORY, 3 },
	{ SHIM_PORTS, 0x0500, AIECTR_RESOURCE_PORT_SLOT, AIECTR_MODULE_SHIM, 1 },
	{ SHIM_CONTROL4, 0x8a8a, AIECTR_RESOURCE_PORT_SLOT, AIECTR_MODULE_SHIM, 1 },
};

START_TEST(a_leftover_is_named_and_refused_until_forced)
{
	aiectr_model_poke(model, leftovers[_i].address, leftovers[_i].value);
	ck_assert_int_eq(start_routed(false), -EBUSY);
	ck_assert_uint_eq(conflict.holder, AIECTR_HOLDER_FOREIGN);
	ck_assert_uint_eq(conflict.resource, leftovers[_i].resource);
	ck_assert_uint_eq(conflict.unit.module, leftovers[_i].module);
	ck_assert_uint_eq(conflict.unit.index, leftovers[_i].index);
	ck_assert_uint_eq(model->writes, 0);

	ck_assert_int_eq(start_routed(true), 0);
	sample_after(MS);
	assert_value(borrowed, MS / 10 * 7, 0, AIECTR_STATE_ARMED);
}
END_TEST

START_TEST(a_mask_that_serves_another_programs_broadcast_is_busy)
{
	aiectr_model_poke(model, STALL_MASK, 0xf);
	aiectr_model_poke(model, BROADCAST12, _i ? 22 : 23);
	ck_assert_int_eq(start_routed(false), _i ? -EBUSY : 0);
	if (_i)
		ck_assert_uint_eq(conflict.resource, AIECTR_RESOURCE_STALL_MASK);
}
END_TEST

START_TEST(another_source_on_our_channel_displaces_us)
{
	start_routed(false);
	sample_after(MS);
	aiectr_model_poke(model, BROADCAST3, 28);
	sample_after(10 * MS);
	assert_value(borrowed, MS / 10 * 7, 1, AIECTR_STATE_DISPLACED);
	ck_assert_uint_eq(peek(model, BROADCAST3), 28);
}
END_TEST

START_TEST(a_channel_that_was_blocked_or_reset_is_set_up_again)
{
	start_routed(false);
	sample_after(MS);
	if (_i)
		aiectr_model_reset(model);
	else
		aiectr_model_poke(model, BLOCK_EAST, BIT(3));
	sample_after(10 * MS);
	sample_after(MS);
	assert_value(borrowed, MS / 10 * 14, 1, AIECTR_STATE_ARMED);
}
END_TEST

START_TEST(a_shim_counts_in_a_gated_column)
{
	start_routed(false);
	aiectr_model_gate(model, 0, true);
	sample_after(MS);
	assert_value(in_shim, MS, 0, AIECTR_STATE_ARMED);
	assert_value(borrowed, 0, 1, AIECTR_STATE_WAITING);

	aiectr_model_gate(model, 0, false);
	sample_after(MS);
	aiectr_arming_stop(&arming);
	assert_all_reset();
	ck_assert_uint_eq(peek(model, BLOCKED_SOUTH), 0);
}
END_TEST

/* A second arming, of one counter in tile 0_0. */
static struct aiectr_arming *start_neighbour(u8 module, u8 number, u16 event)
{
	const struct aiectr_ioc_counter counter = {
		{ module, 0, 0, number }, event, event, .label = "n"
	};
	static struct aiectr_arming neighbour, *holder;
	static u64 storage[1024];

	ck_assert_int_eq(aiectr_arming_init(&neighbour, &engine, storage,
					    &(struct aiectr_request){ .counters = &counter,
								      .counter_count = 1 }),
			 0);
	ck_assert_int_eq(aiectr_arming_start(&neighbour, false, &conflict, &holder), 0);
	return &neighbour;
}

START_TEST(the_last_to_listen_to_a_channel_resets_it)
{
	struct aiectr_arming *listener;

	start_routed(false);
	listener = start_neighbour(AIECTR_MODULE_MEMORY, 1, 110);
	aiectr_arming_stop(&arming);
	ck_assert_uint_eq(peek(model, BROADCAST3), 22);
	aiectr_arming_stop(listener);
	assert_all_reset();
}
END_TEST

START_TEST(one_stranded_arming_does_not_fall_with_another)
{
	struct aiectr_arming *neighbour = start_neighbour(AIECTR_MODULE_CORE, 2, 1);

	start_routed(false);
	aiectr_model_gate(model, 0, true);
	aiectr_arming_stop(neighbour);
	sample_after(MS);
	aiectr_model_gate(model, 0, false);
	aiectr_model_poke(model, CONTROL1, 0x1c1c);
	sample_after(MS);
	sample_after(MS);
	assert_value(borrowed, MS / 10 * 7, 1, AIECTR_STATE_ARMED);
	ck_assert_uint_eq(peek(model, CONTROL1), 0x1c1c);
}
END_TEST

START_TEST(losing_the_pcs_leaves_nothing_else_behind)
{
	const struct aiectr_ioc_unit core = { AIECTR_MODULE_CORE, 0, 0, 3 };
	const struct aiectr_ioc_pc pc = { { AIECTR_MODULE_CORE, 0, 0, 0 }, .pc = 0x100 };
	const struct aiectr_ioc_route route = { core, AIECTR_RESOURCE_BROADCAST, .source = 26 };
	const struct aiectr_ioc_counter counters[] = {
		{ core, 16, 16, .label = "calls" },
		{ borrowed, 110, 110, .label = "waits" },
	};

	ck_assert_int_eq(start(&(struct aiectr_request){ &pc, 1, counters, 2, &route, 1 }, false),
			 0);
	aiectr_model_poke(model, PC_EVENT0, 0x80000300);
	sample_after(MS);
	assert_value(borrowed, 0, 1, AIECTR_STATE_DISPLACED);
	ck_assert_uint_eq(peek(model, CONTROL1), 0x10100000);
	assert_all_reset();
}
END_TEST

/* Whichever access is the first to fail, no half-made set-up counts or is in the way. */
START_TEST(a_refusal_at_any_point_is_recovered_from)
{
	u64 before;

	refuse_from = _i;
	ck_assert_int_eq(start_routed(false), 0);
	refuse_from = U64_MAX;
	sample_after(10 * MS);
	before = aiectr_arming_value(&arming, borrowed).total;
	sample_after(10 * MS);
	assert_value(borrowed, before + 7 * MS, 0, AIECTR_STATE_ARMED);
	aiectr_arming_stop(&arming);
	assert_all_reset();
}
END_TEST

TEST_CASE("routes")
{
	tcase_add_checked_fixture(tests, power_on_plainly, no_violations);
	tcase_add_loop_test(tests, a_borrowed_counter_is_exact_and_leaves_all_as_it_was, 0, 2);
	tcase_add_loop_test(tests, a_leftover_is_named_and_refused_until_forced, 0,
			    ARRAY_SIZE(leftovers));
	tcase_add_loop_test(tests, a_mask_that_serves_another_programs_broadcast_is_busy, 0, 2);
	tcase_add_test(tests, another_source_on_our_channel_displaces_us);
	tcase_add_loop_test(tests, a_channel_that_was_blocked_or_reset_is_set_up_again, 0, 2);
	tcase_add_test(tests, a_shim_counts_in_a_gated_column);
	tcase_add_test(tests, the_last_to_listen_to_a_channel_resets_it);
	tcase_add_test(tests, one_stranded_arming_does_not_fall_with_another);
	tcase_add_test(tests, losing_the_pcs_leaves_nothing_else_behind);
	tcase_add_loop_test(tests, a_refusal_at_any_point_is_recovered_from, 0, 80);
}
