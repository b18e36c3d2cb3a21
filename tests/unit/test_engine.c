// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The engine's rules, on one core. */

#include "rig.h"

static struct aiectr_ioc_unit unit(u8 index)
{
	return (struct aiectr_ioc_unit){ AIECTR_MODULE_CORE, 0, 0, index };
}

static int start_window(u32 stop_pc, bool force)
{
	const struct aiectr_ioc_pc pcs[] = {
		{ .unit = unit(0), .pc = 0x100 },
		{ .unit = unit(1), .pc = stop_pc },
		{ .unit = unit(2), .pc = 0 },
		{ .unit = unit(3), .pc = 0x3fff },
	};
	const struct aiectr_ioc_counter counters[] = {
		{ .unit = unit(2), .start_event = 16, .stop_event = 17, .label = "compute" },
		{ .unit = unit(3), .start_event = 21, .stop_event = 21, .label = "total" },
	};

	return start(&(struct aiectr_request){ pcs, 4, counters, 2, NULL, 0 }, force);
}

static int start_waits(void)
{
	const struct aiectr_ioc_counter waits = {
		.unit = unit(2), .start_event = 22, .stop_event = 22, .group_mask = 0xe, .label = "w"
	};

	return start(&(struct aiectr_request){ .counters = &waits, .counter_count = 1 }, false);
}

/* The totals are those of @ns of the workload, whose share is 0.3. */
static void assert_counted(u64 ns, u32 lost, enum aiectr_ioc_state state)
{
	struct aiectr_ioc_value total = aiectr_arming_value(&arming, unit(3));

	ck_assert_uint_eq(total.total, ns);
	ck_assert_uint_eq(aiectr_arming_value(&arming, unit(2)).total, ns / 10 * 3);
	ck_assert_uint_eq(total.lost_intervals, lost);
	ck_assert_uint_eq(total.state, state);
}

START_TEST(totals_are_exact_across_wraps)
{
	ck_assert_int_eq(start_window(0x200, false), 0);
	for (int i = 0; i < 100; i++)
		sample_after(4200 * MS);
	assert_counted(420000 * MS, 0, AIECTR_STATE_ARMED);
}
END_TEST

START_TEST(a_read_too_late_to_rule_out_a_wrap_is_lost)
{
	start_window(0x200, false);
	sample_after(MS);
	sample_after(4300 * MS);
	sample_after(MS);
	sample_after(1000000000 * MS);
	assert_counted(2 * MS, 2, AIECTR_STATE_ARMED);
}
END_TEST

/* The clocks may drift apart by 0.2%, and a microsecond is allowed for their resolution. */
START_TEST(a_gain_may_pass_the_clock_only_by_its_drift)
{
	start_window(0x200, false);
	sample_after(MS);
	aiectr_model_poke(model, COUNTER3, MS + (_i ? MS / 4 : MS / 6));
	sample_after(100 * MS);
	ck_assert_uint_eq(aiectr_arming_value(&arming, unit(3)).lost_intervals, _i);
}
END_TEST

START_TEST(a_jump_faster_than_the_clock_is_lost_for_the_whole_tile)
{
	start_window(0x200, false);
	sample_after(MS);
	aiectr_model_poke(model, COUNTER3, _i ? 0 : MS + MS / 100);
	sample_after(MS / 2);
	sample_after(MS);
	assert_counted(2 * MS, 1, AIECTR_STATE_ARMED);
}
END_TEST

START_TEST(what_a_sparse_sample_skips_is_not_lost)
{
	start_window(0x200, false);
	for (int round = 0; round < 2; round++) {
		model->now += 5 * MS;
		aiectr_arming_sample_sparse(&arming);
		assert_counted(round ? 11 * MS : 0, 0, AIECTR_STATE_ARMED);
		sample_after(MS);
	}
	assert_counted(12 * MS, 0, AIECTR_STATE_ARMED);
}
END_TEST

START_TEST(a_reset_loses_one_interval_and_rearms)
{
	start_window(0x200, false);
	sample_after(MS);
	if (_i)
		aiectr_model_reset(model);
	else
		aiectr_model_poke(model, CONTROL1, 0);
	sample_after(MS);
	sample_after(MS);
	assert_counted(2 * MS, 1, AIECTR_STATE_ARMED);
}
END_TEST

START_TEST(a_stuck_counter_is_lost_and_cleared)
{
	power_on(AIECTR_SWITCH_COUNTERS_SATURATE);
	start_window(0x200, false);
	for (int i = 0; i < 6; i++)
		sample_after(1000 * MS);
	assert_counted(5000 * MS, 1, AIECTR_STATE_ARMED);
}
END_TEST

START_TEST(all_ones_is_a_value_once_a_wrap_was_seen)
{
	start_window(0x200, false);
	sample_after(3000 * MS);
	sample_after(3000 * MS);
	sample_after(2 * BIT_ULL(32) - 1 - 6000 * MS);
	ck_assert_uint_eq(peek(model, COUNTER3), U32_MAX);
	ck_assert_uint_eq(arming.lost_intervals, 0);
}
END_TEST

START_TEST(another_programs_settings_are_left_alone)
{
	start_window(0x200, false);
	sample_after(MS);
	aiectr_model_poke(model, CONTROL1, 0x16161515);
	sample_after(MS);
	sample_after(MS);
	aiectr_arming_stop(&arming);
	assert_counted(MS, 1, AIECTR_STATE_DISPLACED);
	ck_assert_uint_eq(peek(model, CONTROL1), 0x16161515);
	ck_assert_uint_eq(peek(model, PC_EVENT2), 0x80000000);
	ck_assert_uint_eq(peek(model, PC_EVENT0), 0);
}
END_TEST

START_TEST(a_gated_column_is_waited_for)
{
	aiectr_model_gate(model, 0, true);
	ck_assert_int_eq(start_window(0x200, false), 0);
	sample_after(MS);
	assert_counted(0, 0, AIECTR_STATE_WAITING);
	for (int round = 1; round <= 2; round++) {
		aiectr_model_gate(model, 0, false);
		sample_after(MS);
		sample_after(MS);
		aiectr_model_gate(model, 0, true);
		sample_after(MS);
		assert_counted(round * MS, round, AIECTR_STATE_WAITING);
	}
	aiectr_arming_stop(&arming);
}
END_TEST

static void strand_a_window(void)
{
	start_window(0x200, false);
	aiectr_model_gate(model, 0, true);
	aiectr_arming_stop(&arming);
	aiectr_model_gate(model, 0, false);
}

START_TEST(what_gating_stranded_is_no_leftover)
{
	strand_a_window();
	ck_assert_int_eq(start_waits(), 0);
	ck_assert_uint_eq(peek(model, CONTROL1), 0x1616);
	ck_assert_uint_eq(peek(model, PC_EVENT0) | peek(model, PC_EVENT2), 0);
}
END_TEST

START_TEST(but_it_is_once_another_program_has_changed_it)
{
	strand_a_window();
	aiectr_model_poke(model, PC_EVENT0, 0x80000010);
	ck_assert_int_eq(start_window(0x200, false), -EBUSY);
}
END_TEST

START_TEST(force_holds_until_the_clock_comes)
{
	aiectr_model_poke(model, CONTROL1, 0x0101);
	aiectr_model_gate(model, 0, true);
	start_window(0x200, _i);
	aiectr_model_gate(model, 0, false);
	sample_after(MS);
	sample_after(MS);
	assert_counted(_i ? MS : 0, 0, _i ? AIECTR_STATE_ARMED : AIECTR_STATE_DISPLACED);
}
END_TEST

START_TEST(other_pcs_under_the_same_control_word_displace_us)
{
	start_window(0x200, false);
	sample_after(MS);
	aiectr_model_poke(model, PC_EVENT0, 0x80000300);
	if (_i)
		sample_after(10 * MS);
	else
		model->now += MS;
	aiectr_arming_stop(&arming);
	assert_counted(MS, 1, AIECTR_STATE_DISPLACED);
	ck_assert_uint_eq(peek(model, CONTROL1), 0x15151110);
}
END_TEST

START_TEST(a_debugger_that_comes_later_is_rid_of_our_pc_events)
{
	start_window(0x200, false);
	aiectr_model_poke(model, DEBUG_CONTROL2, 1);
	sample_after(MS);
	assert_counted(0, 1, AIECTR_STATE_DISPLACED);
	ck_assert_uint_eq(peek(model, PC_EVENT0) | peek(model, PC_EVENT2), 0);
}
END_TEST

static const struct {
	u32 address;
	u32 value;
	u32 resource;
	u8 index;
} leftovers[] = {
	{ CONTROL1, 0x00000001, AIECTR_RESOURCE_COUNTER, 2 },
	{ CONTROL1, 0x1a000000, AIECTR_RESOURCE_COUNTER, 3 },
	{ RESET_EVENTS, 0x1a000005, AIECTR_RESOURCE_COUNTER, 3 },
	{ PC_EVENT0 + 4, 0x80000010, AIECTR_RESOURCE_PC_EVENT, 1 },
	{ CONTROL0, 0x15150101, AIECTR_RESOURCE_PC_EVENT, 2 },
};

START_TEST(a_leftover_is_refused_until_forced)
{
	aiectr_model_poke(model, leftovers[_i].address, leftovers[_i].value);
	model->now = 1000;
	ck_assert_int_eq(start_window(0x200, false), -EBUSY);
	ck_assert_uint_eq(conflict.holder, AIECTR_HOLDER_FOREIGN);
	ck_assert_uint_eq(conflict.resource, leftovers[_i].resource);
	ck_assert_uint_eq(conflict.unit.index, leftovers[_i].index);
	ck_assert_uint_eq(model->writes, 0);

	ck_assert_int_eq(start_window(0x200, true), 0);
	sample_after(MS);
	assert_counted(MS, 0, AIECTR_STATE_ARMED);
}
END_TEST

START_TEST(a_stall_mask_that_serves_another_counter_is_busy)
{
	aiectr_model_poke(model, CONTROL0, 0x16160101);
	ck_assert_int_eq(start_waits(), -EBUSY);
	ck_assert_uint_eq(conflict.resource, AIECTR_RESOURCE_STALL_MASK);
}
END_TEST

START_TEST(a_window_left_open_leaks_no_counts)
{
	power_on(_i ? AIECTR_SWITCH_ZERO_CONTROL_STOPS : 0);
	aiectr_model_poke(model, CONTROL1, 0x0001);
	model->now = 50;
	aiectr_model_poke(model, CONTROL1, 0);

	ck_assert_int_eq(start_window(0x200, false), 0);
	sample_after(100);
	assert_counted(100, 0, AIECTR_STATE_ARMED);
}
END_TEST

START_TEST(force_never_halts_a_core)
{
	aiectr_model_poke(model, DEBUG_CONTROL2, 1);
	ck_assert_int_eq(start_window(0x200, true), -EBUSY);
	ck_assert_uint_eq(conflict.holder, AIECTR_HOLDER_DEBUGGER);
	ck_assert_uint_eq(model->writes, 0);
}
END_TEST

START_TEST(stopping_resets_only_what_is_still_ours)
{
	start_waits();
	if (_i)
		aiectr_model_poke(model, STALL_MASK, 0xf);
	model->now = 100;
	aiectr_arming_stop(&arming);
	ck_assert_uint_eq(aiectr_arming_value(&arming, unit(2)).total, _i ? 0 : 70);
	ck_assert_uint_eq(arming.lost_intervals, _i);
	ck_assert_uint_eq(peek(model, CONTROL1) | peek(model, COUNTER2), 0);
	ck_assert_uint_eq(peek(model, STALL_MASK), _i ? 0xf : 0x1ff);
}
END_TEST

START_TEST(an_earlier_run_does_not_vouch_for_an_open_window)
{
	start_window(0x200, false);
	sample_after(MS);
	ck_assert_uint_eq(aiectr_arming_value(&arming, unit(2)).flags, 0);
	aiectr_arming_stop(&arming);

	start_window(0x222, false);
	sample_after(MS);
	ck_assert_uint_eq(aiectr_arming_value(&arming, unit(2)).flags, AIECTR_VALUE_UNCLOSED);
}
END_TEST

/* Whichever access of the arming is the first to fail, no half-made set-up counts or is in the way. */
START_TEST(a_refusal_at_any_point_is_recovered_from)
{
	refuse_from = _i;
	ck_assert_int_eq(start_window(0x200, false), 0);
	refuse_from = U64_MAX;
	if (aiectr_arming_waits(&arming))
		sample_after(10 * MS);
	sample_after(10 * MS);
	assert_counted(10 * MS, 0, AIECTR_STATE_ARMED);
}
END_TEST

START_TEST(refusals_are_retried_ever_more_rarely)
{
	refuse_from = 0;
	ck_assert_int_eq(start_window(0x200, false), 0);
	for (int i = 0; i < 1000; i++)
		sample_after(MS);
	/* At 0, 1, 3, 7 and so on up to 511 ms. */
	ck_assert_uint_eq(accesses, 10);
}
END_TEST

START_TEST(totals_go_on_from_partition_to_partition)
{
	u64 made;

	engine.detached = true;
	ck_assert_int_eq(start_window(0x200, false), 0);
	sample_after(10 * MS);
	ck_assert_uint_eq(accesses, 0);

	for (u16 column = 4; column <= 8; column += 4) {
		aiectr_engine_attach(&engine, column, 4);
		model->now += 10 * MS;
		aiectr_engine_detach(&engine, false);
		ck_assert_uint_eq(peek(model, CONTROL1), 0);
		made = accesses;
		sample_after(10 * MS);
		ck_assert_uint_eq(accesses, made);
	}
	assert_counted(20 * MS, 0, AIECTR_STATE_WAITING);
}
END_TEST

TEST_CASE("engine")
{
	tcase_add_checked_fixture(tests, power_on_plainly, no_violations);
	tcase_add_test(tests, totals_are_exact_across_wraps);
	tcase_add_test(tests, a_read_too_late_to_rule_out_a_wrap_is_lost);
	tcase_add_loop_test(tests, a_gain_may_pass_the_clock_only_by_its_drift, 0, 2);
	tcase_add_loop_test(tests, a_jump_faster_than_the_clock_is_lost_for_the_whole_tile, 0, 2);
	tcase_add_loop_test(tests, a_reset_loses_one_interval_and_rearms, 0, 2);
	tcase_add_test(tests, what_a_sparse_sample_skips_is_not_lost);
	tcase_add_test(tests, a_stuck_counter_is_lost_and_cleared);
	tcase_add_test(tests, all_ones_is_a_value_once_a_wrap_was_seen);
	tcase_add_test(tests, another_programs_settings_are_left_alone);
	tcase_add_test(tests, a_gated_column_is_waited_for);
	tcase_add_test(tests, what_gating_stranded_is_no_leftover);
	tcase_add_test(tests, but_it_is_once_another_program_has_changed_it);
	tcase_add_loop_test(tests, force_holds_until_the_clock_comes, 0, 2);
	tcase_add_loop_test(tests, other_pcs_under_the_same_control_word_displace_us, 0, 2);
	tcase_add_test(tests, a_debugger_that_comes_later_is_rid_of_our_pc_events);
	tcase_add_loop_test(tests, a_leftover_is_refused_until_forced, 0, ARRAY_SIZE(leftovers));
	tcase_add_test(tests, a_stall_mask_that_serves_another_counter_is_busy);
	tcase_add_loop_test(tests, a_window_left_open_leaks_no_counts, 0, 2);
	tcase_add_test(tests, force_never_halts_a_core);
	tcase_add_loop_test(tests, stopping_resets_only_what_is_still_ours, 0, 2);
	tcase_add_test(tests, an_earlier_run_does_not_vouch_for_an_open_window);
	tcase_add_loop_test(tests, a_refusal_at_any_point_is_recovered_from, 0, 32);
	tcase_add_test(tests, refusals_are_retried_ever_more_rarely);
	tcase_add_test(tests, totals_go_on_from_partition_to_partition);
}
