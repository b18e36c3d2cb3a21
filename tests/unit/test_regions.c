// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The call sites of regions: threads, forks and misuse. tests/cli/test-regions.sh has the figures. */

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "profile/report.h"
#include "base/clock.h"
#include "suites.h"

#define WORKLOAD "model:docs/examples/memory-bound/workload.json"
#define THREADS	 4
#define CALLS	 2000

static struct aiectr_device *device;
static struct aiectr_plan *plan;
static bool stop;

static void setup(void)
{
	device = aiectr_device_open(WORKLOAD);
	plan = aiectr_plan_new();
	ck_assert_ptr_nonnull(device);
	ck_assert_int_eq(aiectr_plan_set_pcs(plan, 0x337e, 0x33a0), 0);
	aiectr_plan_set_minimal(plan, true);
	stop = false;
}

static void teardown(void)
{
	aiectr_plan_free(plan);
	aiectr_device_close(device);
}

static void attach(bool to_model, u64 capacity)
{
	struct aiectr_regions_options options = { sizeof(options), capacity, .allow_no_device = 1 };

	ck_assert_int_eq(aiectr_regions_attach(to_model ? device : NULL, plan, &options), 0);
}

static void *mark_calls(void *data)
{
	for (int i = 0; i < CALLS; i++) {
		u64 outer = aiectr_region_begin("outer", NULL, i, 3);
		u64 copy = aiectr_copy_begin("copy", 5);

		if (i % 16 == 0)
			aiectr_regions_sleep(1024);
		aiectr_region_end(outer);
		aiectr_region_end(copy);
	}
	return NULL;
}

static void *mark_until_stopped(void *data)
{
	while (!__atomic_load_n(&stop, __ATOMIC_RELAXED)) {
		aiectr_region_end(aiectr_region_begin("kernel", "stage", 0, 0));
		aiectr_regions_end_warmup();
		aiectr_regions_sleep(1024);
		aiectr_report_free(aiectr_regions_drain());
	}
	return NULL;
}

static void start_threads(pthread_t *threads, void *(*work)(void *))
{
	for (int i = 0; i < THREADS; i++)
		ck_assert_int_eq(pthread_create(&threads[i], NULL, work, NULL), 0);
}

static void join_threads(const pthread_t *threads)
{
	for (int i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
}

static u64 drain_events(void)
{
	struct aiectr_report *report = aiectr_regions_drain();
	u64 events = report->regions.emitted + report->regions.dropped;

	aiectr_report_free(report);
	return events;
}

/* Even runs are on the model, and the last two have a ring that overflows. */
START_TEST(every_call_of_every_thread_is_emitted_or_dropped)
{
	const u64 all = 2ULL * THREADS * CALLS;
	struct aiectr_report *report;
	pthread_t threads[THREADS];
	u64 drained = 0;

	attach(_i % 2 == 0, _i < 2 ? all : 7);
	start_threads(threads, mark_calls);
	for (int i = 0; i < 20; i++) {
		drained += drain_events();
		usleep(100);
	}
	join_threads(threads);
	ck_assert_uint_eq(drained + drain_events(), all);

	report = aiectr_regions_detach();
	ck_assert_uint_eq(report->regions.emitted + report->regions.dropped, all);
	ck_assert_int_eq(report->regions.dropped > 0, _i >= 2);
	for (size_t i = 0; i < 2; i++) {
		const struct aiectr_region_sums *sums = &report->regions.listed[i]->sums;

		ck_assert_uint_eq(sums->count + sums->dropped, all / 2);
		ck_assert_uint_eq(sums->bytes, sums->count * (i ? 5 : 3));
	}
	ck_assert_uint_eq(report->regions.unmatched_ends + report->regions.unfinished, 0);
	aiectr_report_free(report);
}
END_TEST

/* The sanitizers are the judges of most of this. */
START_TEST(detaching_waits_for_calls_in_flight)
{
	pthread_t threads[THREADS];

	start_threads(threads, mark_until_stopped);
	for (int round = 0; round < 20; round++) {
		struct aiectr_report *report;

		attach(round % 4, 0);
		usleep(2000);
		report = aiectr_regions_detach();
		ck_assert_uint_le(report->regions.unfinished, THREADS);
		ck_assert_uint_le(report->regions.unmatched_ends, THREADS);
		aiectr_report_free(report);
	}
	__atomic_store_n(&stop, true, __ATOMIC_RELAXED);
	join_threads(threads);
}
END_TEST

static void *end_call(void *call)
{
	aiectr_region_end(*(u64 *)call);
	return NULL;
}

START_TEST(another_thread_may_end_a_call)
{
	struct aiectr_report *report;
	pthread_t thread;
	u64 call;

	attach(true, 0);
	call = aiectr_region_begin("gemm", NULL, 0, 0);
	/* Four calls of the workload, each with 80 cycles of compute. */
	aiectr_regions_sleep(1024);
	pthread_create(&thread, NULL, end_call, &call);
	pthread_join(thread, NULL);

	report = aiectr_regions_detach();
	ck_assert_str_eq(aiectr_report_region(report, 0), "gemm");
	ck_assert_ptr_null(aiectr_report_region(report, 1));
	ck_assert_double_eq(aiectr_report_figure(report, "region.gemm.counters.compute_cycles"),
			    320);
	ck_assert_double_eq(aiectr_report_figure(report, "region.gemm.mean_time"), 1024e-9);
	ck_assert_int_eq(aiectr_report_region_verdict(report, "gemm"), AIECTR_VERDICT_MEMORY_BOUND);
	ck_assert_int_eq(aiectr_report_region_verdict(report, "other"), AIECTR_VERDICT_NONE);
	aiectr_report_free(report);
}
END_TEST

START_TEST(without_a_device_the_times_are_the_hosts)
{
	u64 before_ns, after_ns, call;
	struct aiectr_report *report;
	double seconds;

	attach(false, 0);
	before_ns = aiectr_clock_ns();
	errno = EDOM;
	call = aiectr_region_begin(NULL, NULL, 0, 0);
	ck_assert_int_eq(errno, EDOM);
	usleep(3000);
	aiectr_region_end(call);
	after_ns = aiectr_clock_ns();

	report = aiectr_regions_detach();
	seconds = aiectr_report_figure(report, "region._unnamed_.total_time");
	ck_assert_double_ge(seconds, 0.003);
	ck_assert_double_le(seconds, (double)(after_ns - before_ns) / 1e9);
	ck_assert(isnan(aiectr_report_figure(report, "region._unnamed_.compute_share")));
	ck_assert_int_eq(aiectr_report_verdict(report), AIECTR_VERDICT_NONE);
	aiectr_report_free(report);
}
END_TEST

START_TEST(misuse_is_refused)
{
	struct aiectr_run_options run = { sizeof(run), .duration_ns = 1 };
	struct aiectr_regions_options options = { sizeof(options), .run = &run };

	ck_assert_uint_eq(aiectr_region_begin("early", NULL, 0, 0), 0);
	ck_assert_ptr_null(aiectr_regions_drain());
	ck_assert_ptr_null(aiectr_regions_detach());
	ck_assert_int_eq(errno, ENOTCONN);
	ck_assert_int_eq(aiectr_regions_attach(NULL, NULL, NULL), -1);
	ck_assert_ptr_nonnull(strstr(aiectr_error_message(), "allow_no_device"));
	ck_assert_int_eq(aiectr_regions_attach(device, plan, &options), -1);
	ck_assert_ptr_nonnull(strstr(aiectr_error_message(), "no duration"));

	attach(true, 0);
	ck_assert_int_eq(aiectr_regions_attach(device, plan, NULL), -1);
	ck_assert_int_eq(errno, EALREADY);
	ck_assert_int_eq(aiectr_regions_sleep(U64_MAX), -1);
	aiectr_report_free(aiectr_regions_detach());
}
END_TEST

START_TEST(the_child_of_a_fork_is_not_attached)
{
	pid_t child;
	int status;

	attach(false, 0);
	child = fork();
	if (!child)
		_exit(aiectr_region_begin("child", NULL, 0, 0) || aiectr_regions_detach());
	ck_assert_int_eq(waitpid(child, &status, 0), child);
	ck_assert_int_eq(status, 0);
	aiectr_region_end(aiectr_copy_begin("parent", 1));
	ck_assert_uint_eq(drain_events(), 1);
	aiectr_report_free(aiectr_regions_detach());
}
END_TEST

TEST_CASE("regions")
{
	tcase_add_checked_fixture(tests, setup, teardown);
	tcase_add_loop_test(tests, every_call_of_every_thread_is_emitted_or_dropped, 0, 4);
	tcase_add_test(tests, detaching_waits_for_calls_in_flight);
	tcase_add_test(tests, another_thread_may_end_a_call);
	tcase_add_test(tests, without_a_device_the_times_are_the_hosts);
	tcase_add_test(tests, misuse_is_refused);
	tcase_add_test(tests, the_child_of_a_fork_is_not_attached);
}
