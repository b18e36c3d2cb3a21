// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Scopes, figures and findings, through the public functions alone. */

#include <errno.h>
#include <math.h>
#include <string.h>

#include "aiectr.h"
#include "fixture.h"

static struct aiectr_figure_info figure = { .size = sizeof(figure) };
static struct aiectr_finding_info finding = { .size = sizeof(finding) };

/* The example's cores compute for a quarter of their time, and wait for locks in the rest. */
static struct aiectr_report *measure(const struct aiectr_estimate *estimate)
{
	return measure_example(estimate, "shim.port_running:port=mm2s0");
}

START_TEST(the_run_and_its_tiles_have_figures)
{
	struct aiectr_report *report = measure(NULL);
	const struct aiectr_scope *run = aiectr_report_scope(report, AIECTR_SCOPE_RUN, 0);
	const struct aiectr_scope *core = aiectr_report_find_scope(report, AIECTR_SCOPE_CORE, "0_0");
	const struct aiectr_scope *shim = aiectr_report_scope(report, AIECTR_SCOPE_SHIM, 0);
	size_t count = 0;

	ck_assert_ptr_null(aiectr_report_scope(report, AIECTR_SCOPE_RUN, 1));
	ck_assert_int_eq(aiectr_scope_find_figure(run, "compute_share", &figure), 0);
	ck_assert_double_eq_tol(figure.value, 0.25, 1e-3);
	ck_assert_double_eq_tol(figure.max, 0.25, 1e-2);
	ck_assert_str_eq(figure.unit, "share");
	ck_assert_str_eq(figure.better, "higher");
	for (; !aiectr_scope_figure(run, count, &figure); count++) {
		ck_assert_str_eq(figure.name, aiectr_report_figure_name(report, count));
		ck_assert_ptr_nonnull(figure.meaning);
	}
	ck_assert_int_eq(errno, ENOENT);
	ck_assert_ptr_null(aiectr_report_figure_name(report, count));

	ck_assert_ptr_eq(core, aiectr_report_scope(report, AIECTR_SCOPE_CORE, 0));
	ck_assert_int_eq(aiectr_scope_verdict(core), AIECTR_VERDICT_MEMORY_BOUND);
	ck_assert_int_eq(aiectr_scope_find_figure(core, "compute_share", &figure), 0);
	ck_assert_double_eq_tol(figure.value, 0.25, 1e-3);
	ck_assert_double_eq_tol(aiectr_report_figure(report, "tiles[0].window_share"), 0.25, 1e-3);
	ck_assert_double_nan(aiectr_report_figure(report, "verdict"));

	ck_assert_int_eq(aiectr_scope_figure(shim, 0, &figure), 0);
	ck_assert_str_eq(figure.name, "shim.port_running:port=mm2s0");
	ck_assert_int_eq(aiectr_scope_verdict(shim), AIECTR_VERDICT_NONE);
	aiectr_report_free(report);
}
END_TEST

START_TEST(findings_come_by_index_and_by_id)
{
	struct aiectr_estimate *estimate = aiectr_estimate_load(EXAMPLE "aie_kernel.json");
	struct aiectr_report *report = measure(estimate);
	const struct aiectr_scope *run = aiectr_report_scope(report, AIECTR_SCOPE_RUN, 0);

	ck_assert_int_eq(aiectr_scope_finding(run, 0, &finding), 0);
	ck_assert_int_eq(aiectr_scope_find_finding(run, finding.id, &finding), 0);
	ck_assert_int_eq(aiectr_scope_find_finding(run, "reread_tensor", &finding), 0);
	/* A core that computes for a quarter of the time can be at most four times as fast. */
	ck_assert(finding.gain > 1 && finding.gain < 4.01);
	ck_assert_int_eq(aiectr_scope_find_finding(run, "idle_array", &finding), -1);
	ck_assert_int_eq(errno, ENOENT);
	aiectr_report_free(report);
	aiectr_estimate_free(estimate);
}
END_TEST

static void assert_scopes(const char *recording, enum aiectr_scope_kind kind, const char *word,
			  const char *name)
{
	struct aiectr_report *report = aiectr_report_load(recording, NULL);
	const struct aiectr_scope *scope;
	size_t count = 0;
	char full[256];

	for (; (scope = aiectr_report_scope(report, kind, count)); count++) {
		ck_assert_ptr_eq(aiectr_report_find_scope(report, kind, aiectr_scope_id(scope)),
				 scope);
		ck_assert_int_eq(aiectr_scope_find_figure(scope, name, &figure), 0);
		snprintf(full, sizeof(full), "%s.%s.%s", word, aiectr_scope_id(scope), figure.name);
		ck_assert_double_eq(aiectr_report_figure(report, full), figure.value);
	}
	ck_assert_uint_gt(count, 1);
	ck_assert_ptr_null(aiectr_report_find_scope(report, kind, "absent"));
	aiectr_report_free(report);
}

START_TEST(regions_and_layers_are_scopes)
{
	assert_scopes("tests/recordings/v1-regions.rec", AIECTR_SCOPE_REGION, "region", "mean_time");
	assert_scopes("tests/recordings/v1-layers.rec", AIECTR_SCOPE_LAYER, "layer", "cycles");
}
END_TEST

START_TEST(null_is_a_scope_that_has_nothing)
{
	struct aiectr_report *report = measure(NULL);
	const struct aiectr_scope *run = aiectr_report_scope(report, AIECTR_SCOPE_RUN, 0);

	ck_assert_ptr_null(aiectr_report_scope(NULL, AIECTR_SCOPE_LAYER, 0));
	ck_assert_ptr_null(aiectr_report_scope(report, AIECTR_SCOPE_LAYER, 0));
	ck_assert_ptr_null(aiectr_report_find_scope(NULL, AIECTR_SCOPE_RUN, ""));
	ck_assert_ptr_null(aiectr_report_find_scope(report, AIECTR_SCOPE_CORE, NULL));
	ck_assert_ptr_null(aiectr_scope_id(NULL));
	ck_assert_ptr_null(aiectr_scope_name(NULL));
	ck_assert_int_eq(aiectr_scope_verdict(NULL), AIECTR_VERDICT_NONE);
	ck_assert_int_eq(aiectr_scope_figure(NULL, 0, &figure), -1);
	ck_assert_int_eq(aiectr_scope_figure(run, 0, NULL), -1);
	ck_assert_int_eq(aiectr_scope_find_figure(run, NULL, &figure), -1);
	ck_assert_int_eq(aiectr_scope_finding(NULL, 0, &finding), -1);
	ck_assert_int_eq(aiectr_scope_find_finding(NULL, NULL, NULL), -1);
	ck_assert_double_nan(aiectr_report_figure(NULL, NULL));
	aiectr_report_free(report);
}
END_TEST

START_TEST(a_later_release_has_its_further_members_zeroed)
{
	struct aiectr_report *report = measure(NULL);
	const struct aiectr_scope *run = aiectr_report_scope(report, AIECTR_SCOPE_RUN, 0);
	struct {
		struct aiectr_figure_info info;
		uint64_t more;
	} later = { { .size = sizeof(later) }, 7 };

	ck_assert_int_eq(aiectr_scope_figure(run, 0, &later.info), 0);
	ck_assert_uint_eq(later.info.size, sizeof(later));
	ck_assert_uint_eq(later.more, 0);
	later.info.size = 0;
	ck_assert_int_eq(aiectr_scope_figure(run, 0, &later.info), -1);
	ck_assert_int_eq(errno, EINVAL);
	aiectr_report_free(report);
}
END_TEST

/* The recording is of tests/vm/functions.json. */
START_TEST(functions_come_by_their_share)
{
	struct aiectr_report *report = aiectr_report_load("tests/recordings/v2-functions.rec", NULL);
	struct aiectr_function_info info = { .size = sizeof(info) };

	ck_assert_int_eq(aiectr_report_function(report, NULL, 0, &info), 0);
	ck_assert_str_eq(info.name, "dsp::gemm");
	ck_assert_double_eq_tol(info.stalled_share, 0.2, 0.03);
	ck_assert_int_eq(aiectr_report_function(report, "0_0", 2, &info), 0);
	ck_assert_double_eq_tol(info.share, 0.15, 0.03);
	ck_assert_int_eq(aiectr_report_function(report, NULL, 3, &info), -1);
	ck_assert_int_eq(aiectr_report_function(report, "1_0", 0, &info), -1);
	ck_assert_int_eq(errno, ENOENT);
	aiectr_report_free(report);
}
END_TEST

TEST_CASE("queries")
{
	tcase_add_test(tests, functions_come_by_their_share);
	tcase_add_test(tests, the_run_and_its_tiles_have_figures);
	tcase_add_test(tests, findings_come_by_index_and_by_id);
	tcase_add_test(tests, regions_and_layers_are_scopes);
	tcase_add_test(tests, null_is_a_scope_that_has_nothing);
	tcase_add_test(tests, a_later_release_has_its_further_members_zeroed);
}
