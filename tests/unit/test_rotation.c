// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The schedule of a rotation, and the scaling of its counts under what only a real host does. */

#include <math.h>

#include "aggregate/groups.h"
#include "fixture.h"
#include "collect/budget.h"
#include "collect/schedule.h"

#define MS 1000000ULL

START_TEST(each_round_has_each_turn_and_any_may_lead)
{
	struct aiectr_schedule schedule;
	unsigned int leads[5] = { 0 };

	aiectr_schedule_init(&schedule, 5);
	for (int round = 0; round < 5000; round++) {
		unsigned int first = aiectr_schedule_next_turn(&schedule), seen = BIT(first);

		for (int i = 1; i < 5; i++)
			seen |= BIT(aiectr_schedule_next_turn(&schedule));
		ck_assert_uint_eq(seen, 0x1f);
		leads[first]++;
	}
	for (int turn = 0; turn < 5; turn++)
		ck_assert_double_eq_tol(leads[turn], 1000, 120);
}
END_TEST

/* A workload whose period is that of a round has its first half met as often as its second. */
START_TEST(no_turn_keeps_to_one_phase)
{
	struct aiectr_schedule schedule;
	u64 now_ns = 0, period_ns = (_i + 1) * MS;
	unsigned int early = 0;

	aiectr_schedule_init(&schedule, 2);
	for (int slice = 0; slice < 10000; slice++) {
		early += !aiectr_schedule_next_turn(&schedule) &&
			 now_ns % period_ns < period_ns / 2;
		now_ns += aiectr_schedule_slice_ns(&schedule, MS);
	}
	ck_assert_double_eq_tol(early, 2500, 150);
	ck_assert_double_eq_tol((double)now_ns / MS, 10000, 100);
}
END_TEST

START_TEST(a_slow_job_rests_but_one_preemption_is_forgiven)
{
	struct aiectr_budget budget = { 0 };

	ck_assert_uint_eq(aiectr_budget_period_ns(&budget, MS, 0.125), 8 * MS);
	ck_assert_uint_eq(aiectr_budget_period_ns(&budget, 500 * MS, 0.125), 16 * MS);
	ck_assert_uint_eq(aiectr_budget_period_ns(&budget, MS, 0.125), 8 * MS);
	aiectr_budget_period_ns(&budget, 50 * MS, 0.125);
	ck_assert_uint_eq(aiectr_budget_period_ns(&budget, 50 * MS, 0.125), 400 * MS);
}
END_TEST

/* One counter, in the first of two turns. It counts half of the work. */
static struct aiectr_assignment assignment = { .group = AIECTR_FIRST_TURN };
static const struct aiectr_site site = { .assignments = &assignment, .assignment_count = 1 };
static const struct aiectr_layout layout = {
	.groups[AIECTR_FIRST_TURN].counter_count = 1,
	.group_count = AIECTR_FIRST_TURN + 2,
};
static struct aiectr_counts counts;
static struct aiectr_groups groups;
static struct aiectr_progress progress;

static void setup(void)
{
	ck_assert_int_eq(aiectr_counts_init(&counts, &layout), 0);
	ck_assert_int_eq(aiectr_groups_init(&groups, &layout), 0);
}

static void teardown(void)
{
	aiectr_counts_free(&counts);
	aiectr_groups_free(&groups);
}

/* A millisecond of counting, after @pause_ns of switching, with work in @busy of both. */
static void slice(unsigned int turn, u64 pause_ns, double busy, bool lost)
{
	struct aiectr_ioc_value value = { .state = AIECTR_STATE_ARMED };
	struct aiectr_reading reading = { .begin_ns = progress.ns + pause_ns, .values = &value };

	aiectr_groups_mark(&groups, AIECTR_FIRST_TURN + turn, &reading, &progress);
	progress.ns += pause_ns + MS;
	progress.work += busy * (double)(pause_ns + MS);
	reading.begin_ns = progress.ns;
	value.total = lost ? 0 : (u64)(busy * MS / 2);
	value.lost_intervals = lost;
	aiectr_groups_add(&groups, &counts, AIECTR_FIRST_TURN + turn, &reading, &progress);
}

static struct aiectr_figure estimate(void)
{
	return aiectr_counts_estimate(&counts, &site, 0, 1);
}

START_TEST(a_turn_that_got_few_of_the_bursts_is_corrected)
{
	for (int round = 0; round < 100; round++) {
		slice(0, round ? MS / 4 : 0, round % 10 == 5, false);
		slice(1, MS / 4, round % 2, false);
	}
	ck_assert_double_eq_tol(estimate().value, 60 * 1.25 * MS / 2, 0.01 * MS);
	ck_assert_double_eq_tol(estimate().coverage, 10 / (60 * 1.25), 1e-6);
}
END_TEST

START_TEST(a_turn_that_got_none_is_unknown)
{
	for (int round = 0; round < 100; round++) {
		slice(0, 0, 0, false);
		slice(1, 0, round == 50, false);
	}
	ck_assert_double_nan(estimate().value);
}
END_TEST

START_TEST(lost_slices_are_left_out)
{
	for (int round = 0; round < 100; round++) {
		slice(0, 0, 1, round % 4 == 0);
		slice(1, 0, 1, round % 4 == 0);
	}
	ck_assert_double_eq_tol(estimate().ns, 150 * MS, 1);
	ck_assert_double_eq_tol(estimate().value, 75 * MS, 1);
	ck_assert_double_eq_tol(estimate().coverage, 0.375, 1e-9);
}
END_TEST

TEST_CASE("rotation")
{
	tcase_add_checked_fixture(tests, setup, teardown);
	tcase_add_test(tests, each_round_has_each_turn_and_any_may_lead);
	tcase_add_loop_test(tests, no_turn_keeps_to_one_phase, 0, 4);
	tcase_add_test(tests, a_slow_job_rests_but_one_preemption_is_forgiven);
	tcase_add_test(tests, a_turn_that_got_few_of_the_bursts_is_corrected);
	tcase_add_test(tests, a_turn_that_got_none_is_unknown);
	tcase_add_test(tests, lost_slices_are_left_out);
}
