// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Each options structure, from callers that were built with an older or a newer header. */

#include "base/base.h"
#include "suites.h"

#define EXAMPLES "docs/examples/"

static bool finds_pcs(const void *options)
{
	struct aiectr_pcs *pcs = aiectr_pcs_new();
	int err = aiectr_pcs_find(pcs, EXAMPLES "gemm/build", options);

	aiectr_pcs_free(pcs);
	return !err;
}

static bool estimates(const void *options)
{
	struct aiectr_estimate *estimate =
		aiectr_estimate_load_with(EXAMPLES "memory-bound/aie_kernel.json", options);
	bool loaded = estimate;

	aiectr_estimate_free(estimate);
	return loaded;
}

static bool is_report(struct aiectr_report *report)
{
	bool is_one = report;

	aiectr_report_free(report);
	return is_one;
}

static bool runs(const void *options)
{
	struct aiectr_device *device = aiectr_device_open("model:tests/unit/late-burst.json");
	struct aiectr_plan *plan = aiectr_plan_new();
	struct aiectr_run *run;
	bool ran;

	ck_assert_int_eq(aiectr_plan_set_metric(plan, "compute_io_stalls"), 0);
	run = aiectr_run_start(device, plan, options);
	ran = run && is_report(aiectr_run_finish(run));
	aiectr_plan_free(plan);
	aiectr_device_close(device);
	return ran;
}

static bool replays(const void *options)
{
	return is_report(aiectr_report_load("tests/recordings/v1-run.rec", options));
}

static bool attaches(const void *options)
{
	struct aiectr_device *device = aiectr_device_open("model:tests/unit/late-burst.json");
	bool attached = !aiectr_regions_attach(device, NULL, options) &&
			is_report(aiectr_regions_detach());

	aiectr_device_close(device);
	return attached;
}

static bool attaches_with_run(const void *run)
{
	return attaches(&(struct aiectr_regions_options){ sizeof(struct aiectr_regions_options),
							  .run = run });
}

static bool imports(const void *options)
{
	return is_report(
		aiectr_report_import((const char *[]){ "tests/unit/two-marks.py", NULL }, options));
}

/* NOLINTBEGIN(bugprone-sizeof-expression): some members are pointers */
#define END_OF(name, member) (offsetof(struct name, member) + sizeof(((struct name *)NULL)->member))
/* @last is the member with which it was first released. */
#define KIND(name, last, call)                                \
	{                                                     \
		sizeof(struct name), END_OF(name, last), call \
	}

static const struct kind {
	size_t size;
	size_t first_size;
	bool (*succeeds)(const void *options);
} kinds[] = {
	KIND(aiectr_pcs_options, stop_at_return, finds_pcs),
	KIND(aiectr_estimate_options, dma_table, estimates),
	KIND(aiectr_run_options, estimate, runs),
	KIND(aiectr_run_options, estimate, attaches_with_run),
	KIND(aiectr_report_options, progress_data, replays),
	KIND(aiectr_regions_options, allow_no_device, attaches),
	KIND(aiectr_import_options, recorder, imports),
};

/* NOLINTEND(bugprone-sizeof-expression) */

static union {
	size_t size;
	u64 aligned;
	u8 bytes[512];
} given;

/* Defaults of that size. What follows them would be refused, or crash, if it were read. */
static const void *defaults(size_t size)
{
	memset(given.bytes, 0xff, sizeof(given));
	memset(given.bytes, 0, size);
	given.size = size;
	return &given;
}

static void assert_refused(const struct kind *kind, const char *message)
{
	ck_assert(!kind->succeeds(&given));
	ck_assert(aiectr_error_is_input());
	ck_assert_str_eq(aiectr_error_message(), message);
}

START_TEST(an_older_caller_gets_the_defaults)
{
	const struct kind *kind = &kinds[_i];

	for (size_t size = kind->first_size; size <= kind->size; size += sizeof(void *))
		ck_assert_msg(kind->succeeds(defaults(size)), "%s", aiectr_error_message());
}
END_TEST

START_TEST(a_newer_caller_must_ask_for_nothing_new)
{
	const struct kind *kind = &kinds[_i];

	ck_assert_msg(kind->succeeds(defaults(kind->size + 16)), "%s", aiectr_error_message());
	for (size_t at = kind->size; at < kind->size + 16; at += 15) {
		defaults(kind->size + 16);
		given.bytes[at] = 1;
		assert_refused(kind, "the options need a newer libaiectr");
	}
}
END_TEST

START_TEST(a_size_that_no_release_had_is_refused)
{
	defaults(kinds[_i].first_size - 1);
	assert_refused(&kinds[_i], "the options do not give their size");
	defaults(0);
	assert_refused(&kinds[_i], "the options do not give their size");
}
END_TEST

TEST_CASE("options")
{
	tcase_add_loop_test(tests, an_older_caller_gets_the_defaults, 0, ARRAY_SIZE(kinds));
	tcase_add_loop_test(tests, a_newer_caller_must_ask_for_nothing_new, 0, ARRAY_SIZE(kinds));
	tcase_add_loop_test(tests, a_size_that_no_release_had_is_refused, 0, ARRAY_SIZE(kinds));
}
