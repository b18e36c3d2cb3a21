// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Comparisons of runs that no model gives: on silicon, at another clock, or with losses. */

#include <math.h>
#include <stdlib.h>

#include "profile/report.h"
#include "fixture.h"

static struct aiectr_report *a, *b;

static void setup(void)
{
	a = measure_example(NULL, NULL);
	b = measure_example(NULL, NULL);
}

static void teardown(void)
{
	aiectr_report_free(a);
	aiectr_report_free(b);
}

static void assert_diff_says(const char *text)
{
	struct aiectr_diff *diff = aiectr_diff_new(a, b);
	char *page = NULL;
	size_t size;
	FILE *memory = open_memstream(&page, &size);

	ck_assert_int_eq(aiectr_diff_write(diff, AIECTR_FORMAT_TRACE, memory), -1);
	ck_assert_int_eq(aiectr_diff_write(diff, AIECTR_FORMAT_TEXT, memory), 0);
	fclose(memory);
	ck_assert_msg(strstr(page, text), "%s", page);
	free(page);
	aiectr_diff_free(diff);
}

/* Of B, with A as the baseline. With no @failure, it must pass. */
static void assert_gate(const char *condition, const char *failure)
{
	struct aiectr_gate *gate = aiectr_gate_new();

	ck_assert_int_eq(aiectr_gate_check(gate, b, a), -1);
	ck_assert_int_eq(aiectr_gate_require(gate, condition), 0);
	ck_assert_int_eq(aiectr_gate_check(gate, b, a), !!failure);
	if (failure)
		ck_assert_msg(strstr(aiectr_gate_failure(gate, 0), failure), "%s",
			      aiectr_gate_failure(gate, 0));
	aiectr_gate_free(gate);
}

START_TEST(a_model_is_no_baseline_for_silicon)
{
	b->board.modelled = false;
	b->board.is_model = false;
	assert_diff_says("A: its figures come from a model, not from silicon.\nA: a live run");
	assert_diff_says("the sources differ");
	assert_gate("compute_share>=baseline", "the baseline is modelled");
	assert_gate("compute_share>=0.25", NULL);
}
END_TEST

START_TEST(a_diff_warns_of_the_clock_and_the_version)
{
	b->board.info.clock_hz = 0;
	snprintf(b->origin.version, sizeof(b->origin.version), "9.9");
	assert_diff_says("the clocks differ: 1250 MHz in A; unknown in B");
	assert_diff_says("the versions of aiectr differ");
}
END_TEST

START_TEST(a_gate_wants_nine_tenths_of_the_run)
{
	b->tiles->coverage = 0.9;
	assert_gate("verdict==memory-bound", NULL);
	b->tiles->coverage = 0.899;
	assert_gate("verdict==memory-bound", "covers only 89.9%");
}
END_TEST

START_TEST(a_gate_wants_the_whole_run)
{
	b->cut_short = true;
	assert_gate("verdict==memory-bound", "cut short, before the work had ended");
	b->failed = true;
	assert_gate("verdict==memory-bound", "cut short by an error");
}
END_TEST

START_TEST(leaving_out_the_cross_check_does_not_pass_a_gate)
{
	a->tiles->waits_inside = true;
	assert_gate("compute_share>=baseline", NULL);
	b->tiles->stall_share = NAN;
	assert_gate("compute_share>=baseline", "no such cross-check");
}
END_TEST

START_TEST(a_gate_wants_nine_tenths_of_the_turns)
{
	struct aiectr_report *report = aiectr_report_load("tests/recordings/v1-rotation.rec", NULL);
	struct aiectr_gate *gate = aiectr_gate_new();

	ck_assert_int_eq(aiectr_gate_require(gate, "execution.vector_share<=1"), 0);
	ck_assert_int_eq(aiectr_gate_check(gate, report, NULL), 0);
	for (unsigned int group = AIECTR_FIRST_TURN; group < report->layout->group_count; group++) {
		struct aiectr_sum *sums = report->counts.sums[group];

		for (size_t i = 0; i < report->layout->groups[group].counter_count; i++)
			sums[i].missed_ns = sums[i].ns;
	}
	ck_assert_int_eq(aiectr_gate_check(gate, report, NULL), 1);
	ck_assert_ptr_nonnull(strstr(aiectr_gate_failure(gate, 0), "covers only 50%"));
	aiectr_gate_free(gate);
	aiectr_report_free(report);
}
END_TEST

TEST_CASE("compare")
{
	tcase_add_checked_fixture(tests, setup, teardown);
	tcase_add_test(tests, a_model_is_no_baseline_for_silicon);
	tcase_add_test(tests, a_diff_warns_of_the_clock_and_the_version);
	tcase_add_test(tests, a_gate_wants_nine_tenths_of_the_run);
	tcase_add_test(tests, a_gate_wants_nine_tenths_of_the_turns);
	tcase_add_test(tests, a_gate_wants_the_whole_run);
	tcase_add_test(tests, leaving_out_the_cross_check_does_not_pass_a_gate);
}
