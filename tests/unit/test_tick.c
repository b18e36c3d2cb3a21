// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A ring's samples. Every counter counts cycles, so the clock says what its total must be. */

#include "rig.h"

#define COLUMNS	 5
#define ROWS	 3
#define COUNTERS (COLUMNS * ROWS * 3)
#define TICK	 50000

static struct aiectr_ioc_value values[COUNTERS], before[COUNTERS];

/* Three counters in each tile, so that pairs and fours straddle tiles and columns. */
static void start_all(u16 event)
{
	struct aiectr_ioc_counter counters[COUNTERS];

	for (u32 i = 0; i < COUNTERS; i++) {
		u8 module = i % 3 == 2 ? AIECTR_MODULE_MEMORY : AIECTR_MODULE_CORE;

		counters[COUNTERS - 1 - i] = (struct aiectr_ioc_counter){
			{ module, i / 3 / ROWS, i / 3 % ROWS, 2 + i % 3 % 2 },
			module == AIECTR_MODULE_CORE || event == 1 ? event : 124,
			module == AIECTR_MODULE_CORE || event == 1 ? event : 124,
			.label = "cycles",
		};
	}
	ck_assert_int_eq(start(&(struct aiectr_request){ .counters = counters,
							 .counter_count = COUNTERS },
			       false),
			 0);
	memset(values, 0, sizeof(values));
}

static void tick_after(u64 ns, enum aiectr_tick kind)
{
	memcpy(before, values, sizeof(values));
	model->now += ns;
	if (!aiectr_arming_tick(&arming, kind, values))
		ck_assert(aiectr_arming_tick(&arming, AIECTR_TICK_WHOLE, values));
}

static u32 tile_address(u32 tile)
{
	return (tile / ROWS << 25) + (tile % ROWS << 20);
}

/* The tiles in @hit have lost the interval, and all others have counted it whole. */
static void assert_interval(u64 ns, u32 hit)
{
	for (u32 i = 0; i < COUNTERS; i++) {
		bool lost = hit & BIT(i / 3);

		if (values[i].total != before[i].total + (lost ? 0 : ns) ||
		    values[i].lost_intervals != before[i].lost_intervals + lost ||
		    values[i].state != AIECTR_STATE_ARMED)
			ck_abort_msg("counter %u at %llu ns: %llu after %llu, %u lost", i,
				     model->now, values[i].total, before[i].total,
				     values[i].lost_intervals);
	}
}

/* Does something to the array, and returns the tiles that must lose the next interval. */
static u32 disturb(u64 *seed, u64 *ns)
{
	u32 tile = random_below(seed, COLUMNS * ROWS), counter = tile_address(tile) + COUNTER3;

	switch (random_below(seed, 40)) {
	case 0:
		aiectr_model_reset(model);
		return U32_MAX;
	case 1:
		aiectr_model_poke(model, counter, peek(model, counter) + *ns / 100 + 2000);
		return BIT(tile);
	case 2:
		aiectr_model_poke(model, counter - 4, peek(model, counter - 4) - *ns - 1);
		return BIT(tile);
	case 3:
		*ns = 4300 * MS;
		return U32_MAX;
	case 4:
		/* Up to just short of a wrap, which the next few ticks then cross. */
		*ns = (U32_MAX - peek(model, counter) - random_below(seed, 3 * TICK)) % (4000 * MS);
		return 0;
	case 5:
		aiectr_arming_sample(&arming);
		return 0;
	case 6:
		aiectr_arming_sample_sparse(&arming);
		return 0;
	default:
		return 0;
	}
}

START_TEST(each_interval_is_exact_or_lost)
{
	u64 seed = _i;

	start_all(1);
	engine.wrap_seen = true;
	tick_after(TICK, AIECTR_TICK_BRIEF);
	for (int i = 0; i < 3000; i++) {
		u64 ns = TICK / 2 + random_below(&seed, TICK);
		u32 hit = disturb(&seed, &ns);

		tick_after(ns, AIECTR_TICK_BRIEF);
		assert_interval(ns, hit);
	}
}
END_TEST

START_TEST(a_counter_that_sticks_at_its_top_is_lost_at_once)
{
	power_on(AIECTR_SWITCH_COUNTERS_SATURATE);
	start_all(1);
	tick_after(4000 * MS, AIECTR_TICK_BRIEF);
	tick_after(U32_MAX - 4000 * MS - 5 * TICK / 2, AIECTR_TICK_BRIEF);
	for (int i = 0; i < 5; i++) {
		tick_after(TICK, AIECTR_TICK_BRIEF);
		assert_interval(TICK, i == 2 ? U32_MAX : 0);
	}
}
END_TEST

START_TEST(a_changed_control_word_is_found_within_two_ticks)
{
	u32 tile = _i / 2, first = 3 * tile;

	start_all(1);
	for (int i = 0; i < 2 + _i % 2; i++)
		tick_after(TICK, AIECTR_TICK_BRIEF);
	aiectr_model_poke(model, tile_address(tile) + CONTROL1, 0x01011c1c);
	tick_after(TICK, AIECTR_TICK_BRIEF);
	tick_after(TICK, AIECTR_TICK_BRIEF);
	ck_assert_uint_eq(values[first].state, AIECTR_STATE_DISPLACED);
	ck_assert_uint_eq(values[first].lost_intervals, 1);
	ck_assert_uint_eq(values[(first + 3) % COUNTERS].total, model->now);
}
END_TEST

/* Its counter stands at 0, so nothing steps back when another program clears it. */
START_TEST(another_programs_counts_do_not_stay_in_a_total)
{
	start_all(28);
	for (int i = 0; i < 2 + _i; i++)
		tick_after(TICK, AIECTR_TICK_BRIEF);
	aiectr_model_poke(model, tile_address(4) + CONTROL1, 0x01010101);
	for (int i = 0; i < 3; i++)
		tick_after(TICK, AIECTR_TICK_BRIEF);
	ck_assert_uint_eq(values[12].state, AIECTR_STATE_DISPLACED);
	ck_assert_uint_eq(values[12].total | values[13].total, 0);
}
END_TEST

START_TEST(a_brief_tick_leaves_a_reset_array_to_another)
{
	u64 writes;

	start_all(1);
	tick_after(TICK, AIECTR_TICK_BRIEF);
	aiectr_model_reset(model);
	writes = model->writes;
	ck_assert(!aiectr_arming_tick(&arming, AIECTR_TICK_BRIEF, values));
	ck_assert_uint_eq(model->writes, writes);
}
END_TEST

START_TEST(a_gated_column_is_never_touched)
{
	u32 first = _i * ROWS * 3;

	start_all(1);
	tick_after(TICK, AIECTR_TICK_BRIEF);
	tick_after(TICK, AIECTR_TICK_BRIEF);
	aiectr_model_gate(model, _i, true);
	tick_after(TICK, AIECTR_TICK_BRIEF);
	ck_assert_uint_eq(values[first].state, AIECTR_STATE_WAITING);
	ck_assert_uint_eq(values[first].total, 2ULL * TICK);
	ck_assert_uint_eq(values[(first + ROWS * 3) % COUNTERS].total, 3ULL * TICK);
}
END_TEST

START_TEST(a_batch_that_the_bus_refused_is_not_believed)
{
	start_all(1);
	tick_after(TICK, AIECTR_TICK_BRIEF);
	tick_after(TICK, AIECTR_TICK_BRIEF);
	refuse_from = accesses + _i;
	tick_after(TICK, AIECTR_TICK_BRIEF);
	for (u32 i = 0; i < COUNTERS; i++)
		ck_assert_uint_eq(values[i].total, (values[i].lost_intervals ? 2ULL : 3ULL) * TICK);
}
END_TEST

/* Only tile 0_0 is ever active. */
START_TEST(sparse_ticks_read_little_and_lose_nothing)
{
	u64 reads;

	start_all(28);
	reads = model->reads;
	for (int i = 0; i < 200; i++)
		tick_after(TICK, AIECTR_TICK_SPARSE);
	ck_assert_uint_lt(model->reads - reads, 200 * COUNTERS / 4);
	ck_assert_uint_eq(values[0].total, model->now);
	tick_after(TICK, AIECTR_TICK_BRIEF);
	ck_assert_uint_eq(arming.lost_intervals, 0);
}
END_TEST

TEST_CASE("tick")
{
	tcase_add_checked_fixture(tests, power_on_plainly, no_violations);
	tcase_add_loop_test(tests, each_interval_is_exact_or_lost, 0, 4);
	tcase_add_test(tests, a_counter_that_sticks_at_its_top_is_lost_at_once);
	tcase_add_loop_test(tests, a_changed_control_word_is_found_within_two_ticks, 0,
			    2 * COLUMNS * ROWS);
	tcase_add_loop_test(tests, another_programs_counts_do_not_stay_in_a_total, 0, 2);
	tcase_add_test(tests, a_brief_tick_leaves_a_reset_array_to_another);
	tcase_add_loop_test(tests, a_gated_column_is_never_touched, 0, COLUMNS);
	tcase_add_loop_test(tests, a_batch_that_the_bus_refused_is_not_believed, 0, 30);
	tcase_add_test(tests, sparse_ticks_read_little_and_lose_nothing);
}
