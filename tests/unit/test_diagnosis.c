// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Which resource the diagnosis blames, on channels whose waits for DDR were counted; and the run's time. */

#include <stdlib.h>

#include "aggregate/live/conclude.h"
#include "diagnose/diagnosis.h"
#include "profile/verdict.h"
#include "fixture.h"

static struct aiectr_scope scope;

static void start(double busy)
{
	scope = aiectr_scope_of(AIECTR_SCOPE_RUN, "run", "");
	scope.core.cycles = 1e6;
	scope.core.stall_share = busy;
	aiectr_choose_share(&scope.core);
}

static void add_reader(unsigned int column, double running, double traffic, double latency)
{
	struct aiectr_channel channel = aiectr_shim_channel(column, 0, running);

	channel.traffic = traffic;
	channel.latency = latency;
	aiectr_channels_add(&scope.measured.list, channel);
}

static void add_on_chip(unsigned int module, bool is_s2mm, double running)
{
	aiectr_channels_add(&scope.measured.list, (struct aiectr_channel){ module,
									   { 2, 1 },
									   is_s2mm,
									   .number = 3,
									   .running = running,
									   .traffic = running });
}

/* DDR's peak rate is absurd, since nothing may rest on it. */
static void expect(const char *limiter, const char *reason)
{
	aiectr_diagnose(&scope, scope.cores,
			&(struct aiectr_diagnosis_setup){ .ddr_gb_per_s = 0.01, .metric = "" });
	ck_assert_str_eq(scope.diagnosis.limiter.id, limiter);
	ck_assert_str_eq(scope.diagnosis.reason, reason);
}

START_TEST(many_channels_that_wait_show_that_ddr_limits)
{
	start(0.1);
	for (unsigned int column = 0; column < 4; column++)
		add_reader(column, 0.3, 0.9, 0);
	expect("ddr",
	       "read channel 0 of column 0 is busy 90% of the time, and 4 channels wait for DDR");
	ck_assert_double_eq_tol(aiectr_scope_finding_named(&scope, "ddr_saturated")->gain, 1 / 0.55,
				1e-4);
	aiectr_scope_free(&scope);
}
END_TEST

START_TEST(full_channels_or_few_that_wait_do_not)
{
	start(0.1);
	for (unsigned int column = 0; column < (_i ? 3 : 30); column++)
		add_reader(column, _i ? 0.3 : 0.85, 0.9, 0);
	scope.measured.ddr_load = 100;
	expect("shim_channel", "read channel 0 of column 0 is busy 90% of the time");
	ck_assert_ptr_null(aiectr_scope_finding_named(&scope, "ddr_saturated"));
	aiectr_scope_free(&scope);
}
END_TEST

START_TEST(a_memory_tile_can_limit)
{
	start(0.3);
	add_reader(0, 0.2, 0.25, 0);
	add_on_chip(AIECTR_MODULE_MEMTILE, false, 0.95);
	expect("memtile_channel", "MM2S channel 3 of memory tile 2_1 is busy 95% of the time");
	aiectr_scope_free(&scope);
}
END_TEST

START_TEST(the_other_end_of_a_shims_stream_is_not_blamed)
{
	start(0.3);
	add_on_chip(AIECTR_MODULE_MEMTILE, true, 0.96);
	add_reader(2, 0.95, 0.95, 0);
	expect("shim_channel", "read channel 0 of column 2 is busy 96% of the time");
	aiectr_scope_free(&scope);
}
END_TEST

START_TEST(latency_names_its_channel)
{
	start(0.2);
	add_reader(1, 0.1, 0.1, 0.7);
	expect("latency",
	       "read channel 0 of column 1 waits 70% of the time for its next task or its first data");
	ck_assert_double_eq_tol(scope.diagnosis.speedups[AIECTR_LESS_LATENCY], 1 / 0.65, 1e-4);
	aiectr_scope_free(&scope);
}
END_TEST

/* The link is too far from full to decide the verdict, but no kernel can outrun it. */
START_TEST(a_port_caps_the_gain_of_a_scalar_kernel)
{
	start(0.99);
	scope.core.counts[AIECTR_COUNT_VECTOR] = 0;
	add_on_chip(AIECTR_MODULE_CORE, true, 0.25);
	scope.measured.list.partial = true;
	expect("compute", "core 0_0 computes 99% of the time");
	ck_assert_double_eq_tol(aiectr_scope_finding_named(&scope, "scalar_code")->gain, 4, 1e-4);
	aiectr_scope_free(&scope);
}
END_TEST

/* In 100 ms, 20 commands work for 4 ms each, and are in flight for 0.15 ms more. */
static const struct {
	enum aiectr_format format;
	const char *text;
} launches[] = {
	{ AIECTR_FORMAT_TEXT, "working 80%, launching 3% (150 us a command), idle 17%" },
	{ AIECTR_FORMAT_HTML, "working 80%, launching 3% (150 us a command), idle 17%" },
	{ AIECTR_FORMAT_JSON, "\"working_time_from\": \"array\",\n  \"launch_ns\": 150000" },
	{ AIECTR_FORMAT_TRACE,
	  "\"working_time_s\":0.08,\"launch_time_s\":0.00015,\"idle_time_s\":0.02" },
	{ AIECTR_FORMAT_CSV, "run,,launch_time,0,0.1,0.00015,seconds" },
	{ AIECTR_FORMAT_PROMETHEUS, "{figure=\"launch_share\",modelled=\"false\"} 0.03" },
};

START_TEST(launch_time_is_shown_apart_from_idle_time)
{
	struct aiectr_report *report = report_of_one_tile("compute_io_stalls");
	char *text;
	size_t size;
	FILE *stream = open_memstream(&text, &size);

	*report->tiles = (struct aiectr_tile_result){ .compute_share = 0.9,
						      .stall_share = 0.9,
						      .window_share = NAN,
						      .idle_share = 0.2,
						      .coverage = 1,
						      .active_ns = 80e6,
						      .active_cycles = 80e6 };
	report->duration_ns = 100 * NSEC_PER_MSEC;
	report->working_time_from = AIECTR_TIME_FROM_ARRAY;
	report->commands = 20;
	report->launch_ns = 3e6;
	aiectr_report_conclude(report);
	ck_assert_int_eq(aiectr_report_write(report, launches[_i].format, stream), 0);
	fclose(stream);
	ck_assert_msg(strstr(text, launches[_i].text), "no '%s'", launches[_i].text);
	ck_assert_ptr_null(strstr(text, "taken for idle"));
	free(text);
	aiectr_report_free(report);
}
END_TEST

TEST_CASE("diagnosis")
{
	tcase_add_test(tests, many_channels_that_wait_show_that_ddr_limits);
	tcase_add_loop_test(tests, full_channels_or_few_that_wait_do_not, 0, 2);
	tcase_add_test(tests, a_memory_tile_can_limit);
	tcase_add_test(tests, the_other_end_of_a_shims_stream_is_not_blamed);
	tcase_add_test(tests, latency_names_its_channel);
	tcase_add_test(tests, a_port_caps_the_gain_of_a_scalar_kernel);
	tcase_add_loop_test(tests, launch_time_is_shown_apart_from_idle_time, 0,
			    ARRAY_SIZE(launches));
}
