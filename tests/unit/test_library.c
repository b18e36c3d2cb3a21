// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What callers of the library see and the command does not show. */

#include <stdlib.h>

#include "base/text.h"
#include "fixture.h"

#define WORKLOAD "model:docs/examples/memory-bound/workload.json"
#define WAITING	 (228.0 / 320)

static struct aiectr_device *device;
static struct aiectr_plan *plan;

static void setup(void)
{
	device = aiectr_device_open(WORKLOAD);
	plan = aiectr_plan_new();
	ck_assert_ptr_nonnull(device);
	ck_assert_int_eq(aiectr_plan_set_pcs(plan, 0x337e, 0x33a0), 0);
}

static void teardown(void)
{
	aiectr_plan_free(plan);
	aiectr_device_close(device);
}

static void assert_measures_a_quarter(const struct aiectr_run_options *options, double waiting)
{
	struct aiectr_report *report = run_to_end(aiectr_run_start(device, plan, options));

	ck_assert_double_eq(aiectr_report_compute_share(report), 0.25);
	ck_assert_double_eq_tol(aiectr_report_memory_load(report), waiting, 1e-9);
	aiectr_report_free(report);
}

START_TEST(a_device_serves_one_run_after_another)
{
	assert_measures_a_quarter(NULL, WAITING);
	assert_measures_a_quarter(NULL, WAITING);
}
END_TEST

START_TEST(a_setter_that_fails_changes_nothing)
{
	ck_assert_int_eq(aiectr_plan_set_pcs(plan, 0x4000, 0), -1);
	ck_assert_int_eq(aiectr_plan_set_tiles(plan, "1_0,"), -1);
	ck_assert_int_eq(aiectr_plan_set_metric(plan, "compute_io_stalls,"), -1);
	ck_assert_int_eq(errno, EINVAL);
	ck_assert_int_eq(aiectr_plan_load_pcs(plan, "absent", NULL), -1);
	ck_assert_int_eq(errno, ENOENT);
	ck_assert(aiectr_error_is_input());
	assert_measures_a_quarter(NULL, WAITING);
}
END_TEST

START_TEST(a_run_without_readings_has_no_figures)
{
	struct aiectr_report *report = aiectr_run_finish(aiectr_run_start(device, plan, NULL));

	ck_assert_int_eq(aiectr_report_verdict(report), AIECTR_VERDICT_NO_DATA);
	ck_assert_double_nan(aiectr_report_compute_share(report));
	aiectr_report_free(report);
}
END_TEST

START_TEST(the_idle_time_that_a_run_waits_out_is_no_part_of_its_share)
{
	struct aiectr_run_options options = { .size = sizeof(options),
					      .wait_ns = NSEC_PER_SEC,
					      .duration_ns = 10 * NSEC_PER_MSEC };

	aiectr_device_close(device);
	device = aiectr_device_open("model:tests/unit/late-burst.json");
	assert_measures_a_quarter(&options, 0.75);
}
END_TEST

START_TEST(only_printable_utf8_is_kept)
{
	char text[] = "a\tb \xc3\xa9 \xf0\x9f\x98\x80 \xc2\x9b \xc0\xaf \xed\xa0\x80 \xff \xe2\x82";

	aiectr_text_clean(text);
	ck_assert_str_eq(text, "a?b \xc3\xa9 \xf0\x9f\x98\x80 ?? ?? ??? ? ??");
}
END_TEST

TEST_CASE("library")
{
	tcase_add_checked_fixture(tests, setup, teardown);
	tcase_add_test(tests, a_device_serves_one_run_after_another);
	tcase_add_test(tests, a_setter_that_fails_changes_nothing);
	tcase_add_test(tests, a_run_without_readings_has_no_figures);
	tcase_add_test(tests, the_idle_time_that_a_run_waits_out_is_no_part_of_its_share);
	tcase_add_test(tests, only_printable_utf8_is_kept);
}
