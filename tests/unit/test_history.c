// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "profile/history.h"
#include "suites.h"

/* A textbook's example: the mean is 5, and the squared distances add up to 32. */
START_TEST(a_small_spread_survives_a_large_mean)
{
	static const double values[] = { 2, 4, 4, 4, 5, 5, 7, 9 };
	struct aiectr_statistic statistic = { 0 };
	double offset = _i ? 1e9 : 0;

	for (size_t i = 0; i < ARRAY_SIZE(values); i++)
		aiectr_statistic_add(&statistic, offset + values[i]);
	ck_assert_double_eq(statistic.min, offset + 2);
	ck_assert_double_eq(statistic.max, offset + 9);
	ck_assert_double_eq_tol(statistic.mean, offset + 5, 1e-6);
	ck_assert_double_eq_tol(aiectr_statistic_deviation(&statistic), sqrt(32.0 / 7), 1e-6);
}
END_TEST

/* Interval n has the value n, and ends a little late. */
START_TEST(points_are_averaged_to_fit)
{
	struct aiectr_history history = { 0 };

	for (u64 n = 0; n < 3000; n++)
		aiectr_history_add(&history,
				   &(struct aiectr_stretch){ n * 100 + 7, n * 100 + 107, 100, 1 },
				   n / 4 == 10 ? NAN : (double)n);
	ck_assert_uint_eq(history.width_ns, 400);
	ck_assert_uint_eq(history.count, 750);
	ck_assert_uint_eq(history.statistic.count, 2996);
	ck_assert_double_eq(aiectr_history_point(&history, 0), 1.5);
	ck_assert_double_eq(aiectr_history_point(&history, 749), 2997.5);
	ck_assert_double_nan(aiectr_history_point(&history, 10));

	aiectr_history_map(&history, -2, 1);
	ck_assert_double_eq(aiectr_history_point(&history, 0), -2);
	ck_assert_double_eq(history.statistic.min, -5997);
	ck_assert_double_eq(history.statistic.max, 1);
	aiectr_history_free(&history);
}
END_TEST

START_TEST(a_late_reading_fills_the_intervals_that_it_spans)
{
	struct aiectr_history history = { 0 };

	aiectr_history_add(&history, &(struct aiectr_stretch){ 100, 405, 100, 1 }, 8);
	ck_assert_uint_eq(history.count, 4);
	ck_assert_double_nan(aiectr_history_point(&history, 0));
	for (size_t i = 1; i < 4; i++)
		ck_assert_double_eq(aiectr_history_point(&history, i), 8);
	aiectr_history_free(&history);
}
END_TEST

TEST_CASE("history")
{
	tcase_add_loop_test(tests, a_small_spread_survives_a_large_mean, 0, 2);
	tcase_add_test(tests, points_are_averaged_to_fit);
	tcase_add_test(tests, a_late_reading_fills_the_intervals_that_it_spans);
}
