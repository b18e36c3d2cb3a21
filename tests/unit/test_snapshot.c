// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Snapshots of a run that goes on, and its descriptor. */

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>

#include "base/clock.h"
#include "collect/run_state.h"
#include "suites.h"

/* Tile 0_0 computes for 80 of each 320 cycles, and is stalled on a lock for 228, for 100 ms. */
#define WORKLOAD "model:docs/examples/memory-bound/workload.json"
/* A reading is taken every 200 us. */
#define READINGS_IN_10_MS 25

static struct aiectr_device *device;
static struct aiectr_run *run;

static void start(const char *sets, const struct aiectr_run_options *options)
{
	struct aiectr_plan *plan = aiectr_plan_new();

	aiectr_device_close(device);
	device = aiectr_device_open(WORKLOAD);
	ck_assert_int_eq(aiectr_plan_set_metric(plan, sets), 0);
	ck_assert_int_eq(aiectr_plan_set_tiles(plan, "0_0"), 0);
	ck_assert_int_eq(aiectr_plan_set_pcs(plan, 0x337e, 0x33a0), 0);
	run = aiectr_run_start(device, plan, options);
	ck_assert_msg(run, "%s", aiectr_error_message());
	aiectr_plan_free(plan);
}

static bool go_on(int readings)
{
	while (readings && aiectr_run_sample(run) > 0)
		readings--;
	return !readings;
}

/* Frees @report. The caller frees the text. */
static char *json_of(struct aiectr_report *report)
{
	char *text;
	size_t size;
	FILE *stream = open_memstream(&text, &size);

	report->origin.started_s = 0;
	ck_assert_int_eq(aiectr_report_write(report, AIECTR_FORMAT_JSON, stream), 0);
	fclose(stream);
	aiectr_report_free(report);
	return text;
}

START_TEST(a_snapshot_is_of_the_time_so_far_and_outlives_its_run)
{
	struct aiectr_report *snapshot;

	start("compute_io_bound", NULL);
	while (run->report->duration_ns < 30 * NSEC_PER_MSEC)
		ck_assert(go_on(1));
	snapshot = aiectr_run_snapshot(run);
	go_on(INT_MAX);
	aiectr_report_free(aiectr_run_finish(run));

	ck_assert_uint_eq(snapshot->duration_ns, 30 * NSEC_PER_MSEC);
	ck_assert_uint_eq(snapshot->samples, 3);
	ck_assert_int_eq(aiectr_report_verdict(snapshot), AIECTR_VERDICT_MEMORY_BOUND);
	ck_assert_double_eq_tol(aiectr_report_compute_share(snapshot), 80 / 320.0, 1e-4);
	ck_assert_double_eq_tol(snapshot->busiest->stall_share, 92 / 320.0, 1e-4);
	free(json_of(snapshot));
}
END_TEST

START_TEST(a_snapshot_before_any_sample_has_no_data)
{
	struct aiectr_report *snapshot;

	start("compute_io_bound", NULL);
	snapshot = aiectr_run_snapshot(run);
	ck_assert_int_eq(aiectr_report_verdict(snapshot), AIECTR_VERDICT_NO_DATA);
	ck_assert_double_nan(aiectr_report_compute_share(snapshot));
	aiectr_report_free(snapshot);
	aiectr_report_free(aiectr_run_finish(run));
}
END_TEST

START_TEST(a_snapshot_does_not_take_the_given_runs_for_done)
{
	struct aiectr_report *snapshot;

	start("compute_io_bound",
	      &(struct aiectr_run_options){ sizeof(struct aiectr_run_options), .runs = 10 });
	ck_assert(go_on(READINGS_IN_10_MS));
	snapshot = aiectr_run_snapshot(run);
	ck_assert_double_nan(aiectr_report_measured_runs(snapshot));
	aiectr_report_free(snapshot);

	go_on(INT_MAX);
	snapshot = aiectr_run_finish(run);
	ck_assert_double_eq(aiectr_report_measured_runs(snapshot), 10);
	aiectr_report_free(snapshot);
}
END_TEST

/* With the cross-checks, with rotation, and with no verdict. */
static const char *const plans[] = { "compute_io_bound", "compute_io_stalls,speed_of_light,stalls",
				     "stalls" };

START_TEST(snapshots_change_nothing_in_the_final_report)
{
	char *undisturbed, *disturbed;

	start(plans[_i], NULL);
	go_on(INT_MAX);
	undisturbed = json_of(aiectr_run_finish(run));

	start(plans[_i], NULL);
	do
		free(json_of(aiectr_run_snapshot(run)));
	while (go_on(7 + READINGS_IN_10_MS));
	disturbed = json_of(aiectr_run_finish(run));

	ck_assert(!strcmp(disturbed, undisturbed));
	free(undisturbed);
	free(disturbed);
}
END_TEST

static bool is_readable(int fd, int timeout_ms)
{
	return poll(&(struct pollfd){ fd, .events = POLLIN }, 1, timeout_ms) == 1;
}

START_TEST(an_event_loop_can_drive_a_run)
{
	struct aiectr_report *report;
	int fd;

	start("compute_io_bound", NULL);
	fd = aiectr_run_fd(run);
	ck_assert_int_eq(aiectr_run_fd(run), fd);
	do
		ck_assert(is_readable(fd, 1000));
	while (aiectr_run_sample(run) > 0);

	report = aiectr_run_finish(run);
	ck_assert_double_eq(aiectr_report_compute_share(report), 0.25);
	ck_assert_int_eq(fcntl(fd, F_GETFD), -1);
	aiectr_report_free(report);
}
END_TEST

/* The model poses as a board whose time begins in 50 ms. */
START_TEST(on_a_board_the_descriptor_waits_for_the_next_reading)
{
	u64 begin_ns, later_ns = aiectr_clock_ns() + 50 * NSEC_PER_MSEC;

	start("compute_io_bound", NULL);
	begin_ns = run->report->begin_ns;
	run->report->begin_ns = later_ns;
	device->board.is_model = false;
	ck_assert(is_readable(aiectr_run_fd(run), 2000));
	ck_assert_uint_ge(aiectr_clock_ns(), later_ns);

	device->board.is_model = true;
	run->report->begin_ns = begin_ns;
	aiectr_report_free(aiectr_run_finish(run));
}
END_TEST

static void teardown(void)
{
	aiectr_device_close(device);
	device = NULL;
}

TEST_CASE("snapshot")
{
	tcase_add_checked_fixture(tests, NULL, teardown);
	tcase_add_test(tests, a_snapshot_is_of_the_time_so_far_and_outlives_its_run);
	tcase_add_test(tests, a_snapshot_before_any_sample_has_no_data);
	tcase_add_test(tests, a_snapshot_does_not_take_the_given_runs_for_done);
	tcase_add_loop_test(tests, snapshots_change_nothing_in_the_final_report, 0,
			    ARRAY_SIZE(plans));
	tcase_add_test(tests, an_event_loop_can_drive_a_run);
	tcase_add_test(tests, on_a_board_the_descriptor_waits_for_the_next_reading);
}
