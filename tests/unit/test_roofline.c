// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The cores' peak rates, and the rooflines that the model cannot give. */

#include <math.h>
#include <stdlib.h>

#include "aggregate/live/load.h"
#include "aggregate/run_scope.h"
#include "design/traffic/estimate.h"
#include "diagnose/peaks.h"
#include "fixture.h"
#include "output/page/document.h"
#include "output/text/diagnosis.h"

/* Typed in from the hardware reference. */
static const struct {
	const char *generation;
	const char *left;
	const char *right;
	unsigned int macs;
	bool unverified;
} peaks[] = {
	{ "aie2", "i8", "i8", 256, false },	  { "aie2", "i4", "i8", 512, true },
	{ "aie2", "i8", "i16", 128, false },	  { "aie2", "i16", "i16", 64, false },
	{ "aie2", "i32", "i16", 32, false },	  { "aie2", "bf16", "bf16", 128, false },
	{ "aie2", "fp16", "fp16", 0, false },	  { "aie2p", "i8", "i8", 512, false },
	{ "aie2p", "i16", "i16", 128, true },	  { "aie2p", "bf16", "bf16", 64, true },
	{ "aie2ps", "i8", "i8", 512, false },	  { "aie2ps", "i16", "i16", 128, false },
	{ "aie2ps", "i16", "i32", 64, false },	  { "aie2ps", "bf16", "bf16", 256, false },
	{ "aie2ps", "fp16", "fp16", 256, false }, { "aie2ps", "fp8", "fp8", 512, false },
	{ "aie2ps", "i8", "i4", 0, false },	  { "aie2ps", "bf16", "fp16", 0, false },
	{ "aie2ps", "u8", "i8", 512, true },	  { "aie2ps", "u32", "u32", 0, false },
};

START_TEST(peaks_are_the_manuals)
{
	struct aiectr_peak peak = aiectr_core_peak(peaks[_i].generation,
						   aiectr_dtype_find(peaks[_i].left),
						   aiectr_dtype_find(peaks[_i].right));

	ck_assert_uint_eq(peak.macs, peaks[_i].macs);
	ck_assert(peak.unverified == peaks[_i].unverified);
}
END_TEST

/* Ten runs of 1e9 operations and 1e6 bytes, in 1e7 cycles that are all compute. */
static struct aiectr_report *report_of_runs(unsigned int columns, u64 clock_hz)
{
	static struct aiectr_tensor input = { .name = "x",
					      .bytes = 1000000,
					      .unplaced = { 1000000 } };
	static struct aiectr_operation product = { .kind = AIECTR_OPERATION_MAC,
						   .count = 500000000 };
	static const struct aiectr_estimate estimate = {
		.path = "aie_kernel.json",
		.tensors = &input,
		.tensor_count = 1,
		.operation_list = &product,
		.operation_count = 1,
		.operations = 1000000000,
		.moved = { 1000000 },
	};
	struct aiectr_report *report = report_of_one_tile("compute_io_stalls");

	input.dtype = aiectr_dtype_find("int8");
	report->board.info = (struct aiectr_ioc_info){
		.generation = "aie2ps", .clock_hz = clock_hz, .columns = columns, .core_rows = 4
	};
	report->estimate = &estimate;
	report->rates = aiectr_rates_of(&report->board.info, &estimate, 0);
	report->runs = 10;
	report->duration_ns = 8 * NSEC_PER_MSEC;
	free(report->tiles);
	report->tile_count = 4 * (size_t)columns;
	report->tiles = calloc(report->tile_count, sizeof(*report->tiles));
	for (size_t i = 0; i < report->tile_count; i++)
		report->tiles[i] = (struct aiectr_tile_result){
			.tile = { i / 4, i % 4 },
			.compute_share = 1,
			.stall_share = 1,
			.coverage = 1,
			.active_cycles = 1e7,
			.active_ns = 8e6,
			.judgement = aiectr_judge(1, NULL),
		};
	report->busiest = report->tiles;
	return report;
}

static double count_nothing(const struct aiectr_report *report, struct aiectr_tile tile,
			    enum aiectr_core_count count)
{
	return NAN;
}

static const struct aiectr_roofline *conclude(struct aiectr_report *report)
{
	aiectr_report_find_load(report);
	aiectr_run_scope_conclude(report, aiectr_report_setup(report), count_nothing);
	return &report->roofline;
}

static int write_page(struct aiectr_page *page, const void *report)
{
	aiectr_page_kernels(page, report);
	aiectr_page_roofline(page, report);
	return 0;
}

static void assert_text_has(const struct aiectr_report *report, const char *wanted, bool has)
{
	char text[4096] = "";
	FILE *stream = fmemopen(text, sizeof(text), "w");

	ck_assert_int_eq(aiectr_page_write(report, AIECTR_FORMAT_TEXT, "", write_page, stream), 0);
	fclose(stream);
	ck_assert_msg(!!strstr(text, wanted) == has, "'%s' in: %s", wanted, text);
}

START_TEST(a_vek385_has_184_tops)
{
	struct aiectr_report *report = report_of_runs(36, 1250000000);

	ck_assert_double_eq_tol(conclude(report)->compute.rate, 184e12, 0.5e12);
	ck_assert_double_eq_tol(aiectr_report_figure(report, "roofline.ops_per_s"), 1e10 / 0.008, 1);
	ck_assert_double_eq(aiectr_report_figure(report, "roofline.ceiling"), 1000 * 10e9);
	ck_assert_double_eq_tol(aiectr_report_figure(report, "roofline.share"), 0.125, 1e-9);
	ck_assert_ptr_null(aiectr_figures_find(&report->figures, "ops_per_joule"));
	aiectr_report_free(report);
}
END_TEST

START_TEST(without_a_clock_rates_are_of_a_cycle)
{
	struct aiectr_report *report = report_of_runs(1, 0);
	const struct aiectr_roofline *roofline = conclude(report);

	ck_assert_double_eq(roofline->compute.rate, 4 * 1024);
	ck_assert_double_eq(roofline->bandwidth.rate, 8);
	ck_assert_double_eq(roofline->share, 1000.0 / 4096);
	ck_assert_double_eq(aiectr_report_figure(report, "roofline.ops_per_cycle"), 1000);
	ck_assert_double_nan(aiectr_report_figure(report, "roofline.ops_per_s"));
	assert_text_has(report, "1000 op/cycle", true);
	assert_text_has(report, "10000000 cycles", true);
	assert_text_has(report, "/s", false);
	assert_text_has(report, " ms", false);
	aiectr_report_free(report);
}
END_TEST

/* Half of the work fell in lost intervals, but the sensor saw it all: 25 W for 40 ms are 1 J. */
START_TEST(the_energy_is_of_all_runs_and_the_rate_of_those_measured)
{
	struct aiectr_report *report = report_of_runs(1, 1250000000);

	for (size_t i = 0; i < report->tile_count; i++)
		report->tiles[i].coverage = 0.5;
	report->duration_ns = 40 * NSEC_PER_MSEC;
	strcpy(report->power.sensor, "rail");
	report->power.ns = report->duration_ns;
	report->power.joules = 25 * 0.040;
	ck_assert_double_eq_tol(conclude(report)->achieved, 5e9 / 0.008, 1);
	ck_assert_double_eq_tol(aiectr_report_figure(report, "ops_per_joule"), 1e10, 1);
	assert_text_has(report, "10 Gop/J, with idle time", true);
	aiectr_report_free(report);
}
END_TEST

TEST_CASE("roofline")
{
	tcase_add_loop_test(tests, peaks_are_the_manuals, 0, ARRAY_SIZE(peaks));
	tcase_add_test(tests, a_vek385_has_184_tops);
	tcase_add_test(tests, without_a_clock_rates_are_of_a_cycle);
	tcase_add_test(tests, the_energy_is_of_all_runs_and_the_rate_of_those_measured);
}
