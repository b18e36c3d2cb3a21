// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The verdict, by prediction and by the thresholds on waiting. */

#include <math.h>

#include "profile/verdict.h"
#include "suites.h"

/*
 * Where share + load is at most 1, the rest is latency, and halving the largest of the three gains
 * most. Where it is more, the larger of the two still decides. Without a load, thresholds do.
 */
static const struct {
	double share;
	double load;
	const char *verdict;
} cases[] = {
	{ NAN, 0.9, "no-data" },	{ 0.85, 0.85, "balanced" },
	{ 0.95, 0.6, "compute-bound" }, { 0.6, 0.95, "memory-bound" },
	{ 0.6, 0.3, "compute-bound" },	{ 0.3, 0.5, "memory-bound" },
	{ 0.3, 0.2, "latency-bound" },	{ 0.45, 0.1, "balanced" },
	{ 0.85, NAN, "compute-bound" }, { 0.849, NAN, "balanced" },
	{ 0.601, NAN, "balanced" },	{ 0.6, NAN, "memory-bound" },
};

START_TEST(follows_the_table)
{
	struct aiectr_judgement judgement = aiectr_judge_load(cases[_i].share, cases[_i].load);

	ck_assert_str_eq(aiectr_verdict_name(judgement.verdict), cases[_i].verdict);
}
END_TEST

START_TEST(rounding_never_contradicts_a_comparison)
{
	struct aiectr_scope scope = { .diagnosis = { AIECTR_VERDICT_BALANCED,
						     .judgement = aiectr_judge(0.84999, NULL) } };
	char text[128];

	aiectr_format_rule(&scope, text, sizeof(text));
	ck_assert_str_eq(text, "compute share 84.9% < 85%, memory load 15.0% < 40%");
}
END_TEST

TEST_CASE("verdict")
{
	tcase_add_loop_test(tests, follows_the_table, 0, ARRAY_SIZE(cases));
	tcase_add_test(tests, rounding_never_contradicts_a_comparison);
}
