// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The analysis under what a real host does to readings, and the model's virtual time does not. */

#include <math.h>
#include <stdlib.h>

#include "aggregate/live/conclude.h"
#include "profile/report.h"
#include "fixture.h"

#define US 1000ULL

/* One tile at a cycle a nanosecond, which works for @burst_ns of each @frame_ns and else waits. */
struct scene {
	u64 burst_ns;
	u64 frame_ns;
	double share;
	/* The most by which the two counters are read apart. */
	u32 skew_ns;
	/* One reading in twenty is late by up to this. */
	u32 delay_ns;
	/* The first is late by this, as when a command starts on a busy host. */
	u32 first_delay_ns;
};

static u64 waits_until(const struct scene *scene, u64 ns)
{
	u64 rest = ns % scene->frame_ns;
	u64 work = ns / scene->frame_ns * scene->burst_ns +
		   (rest < scene->burst_ns ? rest : scene->burst_ns);

	return ns - (u64)((double)work * scene->share);
}

static struct aiectr_report *measure(const struct scene *scene)
{
	struct aiectr_report *report = report_of_one_tile("compute_io_stalls");
	struct aiectr_measurement *measurement = aiectr_measurement_new(report);
	struct aiectr_ioc_value values[2] = { { .state = AIECTR_STATE_ARMED } };
	struct aiectr_reading reading = { .end_ns = scene->skew_ns, .values = values };
	u64 seed = 1;

	feed(measurement, (struct aiectr_sample){ AIECTR_SAMPLE_BEGIN, .reading = &reading });
	reading.begin_ns = scene->first_delay_ns;
	while (reading.begin_ns < 5 * NSEC_PER_SEC) {
		reading.begin_ns += 400 * US + random_below(&seed, 200 * US);
		if (!random_below(&seed, 20))
			reading.begin_ns += random_below(&seed, scene->delay_ns + 1);
		reading.end_ns = reading.begin_ns + scene->skew_ns;
		values[0].total = waits_until(scene, reading.begin_ns);
		values[1].total = reading.begin_ns + random_below(&seed, scene->skew_ns + 1);
		feed(measurement, (struct aiectr_sample){ AIECTR_SAMPLE_STEP, .reading = &reading });
	}
	aiectr_report_conclude(aiectr_measurement_finish(measurement));
	return report;
}

static const struct scene scenes[] = {
	{ 5000 * US, 33000 * US, 0.9, 5 * US, 0, 0 },
	{ 5000 * US, 33000 * US, 0.9, 0, 8000 * US, 0 },
	{ 5000 * US, 7000 * US, 0.9, 5 * US, 8000 * US, 0 },
	{ 5000 * US, 33000 * US, 0.1, 5 * US, 8000 * US, 0 },
	{ 5000 * US, 33000 * US, 0.9, 5 * US, 0, 1000000 * US },
	{ 1, 1, 0.9, 5 * US, 0, 1000000 * US },
	{ 1, 1, 0.9, 5 * US, 8000 * US, 0 },
	{ 1, 1, 0.05, 5 * US, 8000 * US, 0 },
};

START_TEST(skew_and_delays_change_no_share)
{
	const struct scene *scene = &scenes[_i];
	struct aiectr_report *report = measure(scene);

	ck_assert_double_eq_tol(aiectr_report_compute_share(report), scene->share, 0.01);
	ck_assert_double_eq_tol(report->busiest->idle_share,
				1 - (double)scene->burst_ns / (double)scene->frame_ns, 0.01);
	aiectr_report_free(report);
}
END_TEST

START_TEST(skew_alone_is_no_work)
{
	struct aiectr_report *report = measure(&(struct scene){ 0, 1, 0, 5 * US, 8000 * US, 0 });

	ck_assert_int_eq(report->busiest->no_data, AIECTR_NEVER_COMPUTED);
	aiectr_report_free(report);
}
END_TEST

START_TEST(a_long_timeline_is_coarsened_but_its_sums_are_not)
{
	struct aiectr_timeline timeline = { 0 };
	struct aiectr_span under[AIECTR_VERDICTS];

	for (u64 i = 0; i < 100000; i++) {
		double compute = i % 2 ? 9 : 1;
		struct aiectr_span span = { 10 * i, 10 * i + 10,
					    .measured = { compute, compute, 10, 10 } };

		aiectr_timeline_add(&timeline, &span, &(struct aiectr_channels){ 0 }, 10);
	}
	aiectr_timeline_judge(&timeline, NULL, false, under);

	ck_assert_uint_le(timeline.count, 4096);
	ck_assert_uint_eq(timeline.spans[timeline.count - 1].end_ns, 1000000);
	ck_assert_double_eq(under[AIECTR_VERDICT_COMPUTE_BOUND].measured.ns, 500000);
	ck_assert_double_eq(under[AIECTR_VERDICT_MEMORY_BOUND].measured.ns, 500000);
	aiectr_timeline_free(&timeline);
}
END_TEST

/* The graph runs from 10 to 12 ms, and the total is read 1 ms after the compute. */
static u64 graph_cycles(u64 ns)
{
	return (u64)fmin(fmax((double)ns - 10000 * US, 0), 2000 * US);
}

START_TEST(a_graph_may_begin_or_end_between_two_reads)
{
	struct aiectr_report *report = report_of_one_tile("compute_io_bound");
	struct aiectr_measurement *measurement = aiectr_measurement_new(report);
	struct aiectr_ioc_value values[2] = { { .state = AIECTR_STATE_ARMED } };
	struct aiectr_reading reading = { .values = values };

	feed(measurement,
	     (struct aiectr_sample){ AIECTR_SAMPLE_BEGIN, .reading = &reading, .idle = true });
	for (reading.begin_ns = 250 * US * (_i + 1); reading.begin_ns < 40000 * US;
	     reading.begin_ns += 4000 * US) {
		reading.end_ns = reading.begin_ns + 1000 * US;
		values[0].total = graph_cycles(reading.begin_ns) * 9 / 10;
		values[1].total = graph_cycles(reading.end_ns);
		feed(measurement, (struct aiectr_sample){ AIECTR_SAMPLE_STEP, .reading = &reading });
	}
	aiectr_report_conclude(aiectr_measurement_finish(measurement));
	ck_assert_double_eq_tol(aiectr_report_compute_share(report), 0.9, 0.001);
	aiectr_report_free(report);
}
END_TEST

TEST_CASE("activity")
{
	tcase_add_loop_test(tests, skew_and_delays_change_no_share, 0, ARRAY_SIZE(scenes));
	tcase_add_test(tests, skew_alone_is_no_work);
	tcase_add_test(tests, a_long_timeline_is_coarsened_but_its_sums_are_not);
	tcase_add_loop_test(tests, a_graph_may_begin_or_end_between_two_reads, 0, 16);
}
