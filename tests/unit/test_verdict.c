// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The verdict table, on both sides of each threshold. */

#include <math.h>

#include "profile/verdict.h"
#include "suites.h"

static const struct {
	double share;
	double load;
	const char *verdict;
} cases[] = {
	{ NAN, 0.9, "no-data" },	  { 0.85, 0.85, "balanced" },
	{ 0.85, 0.849, "compute-bound" }, { 0.849, 0.85, "memory-bound" },
	{ 0.849, 0.4, "memory-bound" },	  { 0.849, 0.399, "balanced" },
	{ 0.5, 0.399, "balanced" },	  { 0.499, 0.399, "latency-bound" },
	{ 0, 0.4, "memory-bound" },	  { 1, NAN, "compute-bound" },
	{ 0.601, NAN, "balanced" },	  { 0.6, NAN, "memory-bound" },
};

START_TEST(follows_the_table)
{
	struct aiectr_judgement judgement = aiectr_judge(cases[_i].share, cases[_i].load);

	ck_assert_str_eq(aiectr_verdict_name(aiectr_rule_verdict(judgement.rule)),
			 cases[_i].verdict);
}
END_TEST

START_TEST(rounding_never_contradicts_a_comparison)
{
	struct aiectr_judgement judgement = aiectr_judge(0.84999, 0.5);
	char text[128];

	aiectr_judgement_format(&judgement, text, sizeof(text));
	ck_assert_str_eq(text, "compute share 0.849 < 0.85, memory load 0.500 >= 0.40");
}
END_TEST

TEST_CASE("verdict")
{
	tcase_add_loop_test(tests, follows_the_table, 0, ARRAY_SIZE(cases));
	tcase_add_test(tests, rounding_never_contradicts_a_comparison);
}
