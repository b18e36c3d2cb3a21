// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The analysis of regions, on records that are typed in from docs/recordings.md or made up. */

#include <math.h>
#include <stdlib.h>

#include "fixture.h"
#include "aggregate/live/conclude.h"
#include "aggregate/region_sums.h"
#include "collect/regions/source.h"
#include "recording/regions.h"

#define U16(n) (u8)(n), (u8)((n) >> 8)
#define U32(n) U16((n)&0xffff), U16((n) >> 16)
#define U64(n) U32(n), U32(0)

static const u8 setup_body[] = { U64(8), U16(120), 1, 1, 'e', 0 };
static const u8 name_body[] = { U16(3), 0, 'k', 0, 's', 0 };
static const u8 warmup_body[] = { U64(50) };
/* clang-format off */
static const u8 call_body[] = {
	U16(3), U16(15), U32(1), U64(100), U64(1000), U64(7), U64(64),
	2, 1, U16(4), U32(0),
	U32(0), U64(300), U64(1000),
	U32(0), U64(650), U64(1000),
	U32(0), U64(100), U64(150),
	U32(1), U64(42),
};
/* clang-format on */
static const u8 loss_body[] = { U16(3), 1, U64(3), U64(200), U64(900) };

static const struct {
	u8 kind;
	const u8 *body;
	size_t size;
} records[] = {
	{ 32, setup_body, sizeof(setup_body) },	  { 33, name_body, sizeof(name_body) },
	{ 35, warmup_body, sizeof(warmup_body) }, { 34, call_body, sizeof(call_body) },
	{ 36, loss_body, sizeof(loss_body) },
};

static struct aiectr_report *report;

/* One column, at a cycle a nanosecond. */
static void setup(void)
{
	report = aiectr_bare_report_new(0);
	report->board.info = (struct aiectr_ioc_info){ "aie2ps", .clock_hz = 1000000000,
						       .columns = 1 };
	report->rates = (struct aiectr_rates){ 8, 100 };
}

static void teardown(void)
{
	aiectr_report_free(report);
}

/* The body is a copy that has no byte to spare, for the sanitizers' sake. */
static int replay(size_t index, size_t size, size_t changed, u8 byte)
{
	u8 *body = memcpy(malloc(size + !size), records[index].body, size);
	int err;

	if (changed < size)
		body[changed] = byte;
	err = aiectr_replay_region_record(report, records[index].kind, body, size, 0, U64_MAX);
	free(body);
	return err;
}

static void replay_first(size_t count)
{
	for (size_t i = 0; i < count; i++)
		ck_assert_int_eq(replay(i, records[i].size, SIZE_MAX, 0), 0);
}

static void assert_figure(const char *name, double expected)
{
	ck_assert_double_eq_tol(aiectr_report_figure(report, name), expected, 1e-9 * expected);
}

START_TEST(records_are_as_documented)
{
	replay_first(ARRAY_SIZE(records));
	aiectr_report_conclude(report);
	assert_figure("region.k.s.total_time", 1e-6);
	assert_figure("region.k.s.bytes", 64);
	assert_figure("region.k.s.compute_share", 0.3);
	assert_figure("region.k.s.memory_load", 0.1);
	assert_figure("region.k.s.counters.wait_cycles", 650);
	assert_figure("region.k.s.counters.shim_cycles", 150);
	assert_figure("region.k.s.counters.e", 42);
	assert_figure("dropped_events", 3);
	ck_assert_int_eq(aiectr_report_region_verdict(report, "k.s"), AIECTR_VERDICT_LATENCY_BOUND);
	ck_assert_double_eq(report->regions.listed[0]->coverage, 0.25);
	ck_assert_uint_eq(report->regions.listed[0]->sums.slowest_frame, 7);
	ck_assert_uint_eq(report->regions.listed[0]->sums.tile.column, 2);
}
END_TEST

START_TEST(a_record_that_is_short_or_out_of_place_is_refused)
{
	for (size_t size = 1; size < records[_i].size; size++) {
		replay_first(_i);
		ck_assert_int_eq(replay(_i, size, SIZE_MAX, 0), -1);
		ck_assert(aiectr_error_is_input());
		teardown();
		setup();
	}
	/* Before the set-up; and, for those that come once, for a second time. */
	ck_assert_int_eq(replay(_i, records[_i].size, SIZE_MAX, 0), _i ? -1 : 0);
	if (_i)
		replay_first(_i + 1);
	ck_assert_int_eq(replay(_i, records[_i].size, SIZE_MAX, 0), _i < 3 ? -1 : 0);
}
END_TEST

START_TEST(any_byte_gives_a_report_or_a_refusal)
{
	static const u8 bytes[] = { 0, 2, 0xff };
	FILE *sink = fopen("/dev/null", "w");

	for (size_t at = 0; at < records[_i].size * sizeof(bytes); at++) {
		int err = 0;

		for (size_t i = 0; i < ARRAY_SIZE(records) && !err; i++)
			err = replay(i, records[i].size,
				     i == (size_t)_i ? at / sizeof(bytes) : SIZE_MAX,
				     bytes[at % sizeof(bytes)]);
		ck_assert(!err || aiectr_error_is_input());
		aiectr_report_conclude(report);
		for (int format = AIECTR_FORMAT_TEXT; format <= AIECTR_FORMAT_PROMETHEUS && !err;
		     format++)
			ck_assert_int_eq(aiectr_report_write(report, format, sink), 0);
		teardown();
		setup();
	}
	fclose(sink);
}
END_TEST

/* A call of 1000 ns, whose counters were read over @margin_ns more. */
static const struct {
	u32 margin_ns;
	u64 compute;
	u64 running;
	u16 channels;
	enum aiectr_verdict verdict;
	const char *source;
} margins[] = {
	{ 0, 900, 100, 4, AIECTR_VERDICT_COMPUTE_BOUND, "measured" },
	/* The core may have computed for 45% of the call, or for 90%. */
	{ 1000, 900, 0, 4, AIECTR_VERDICT_NO_DATA, NULL },
	/* For 10% or 20%, and the shims for 55% or 100%: traffic is the largest part either way. */
	{ 1000, 200, 1100, 4, AIECTR_VERDICT_MEMORY_BOUND, "measured" },
	/* For 25% or 50%, which would be latency-bound or memory-bound. */
	{ 1000, 200, 500, 4, AIECTR_VERDICT_MEMORY_BOUND, "wait_share" },
	{ 0, 200, 100, 4, AIECTR_VERDICT_LATENCY_BOUND, "measured" },
	/* The channels that were not counted may have been busy. */
	{ 0, 200, 100, 2, AIECTR_VERDICT_MEMORY_BOUND, "wait_share" },
	{ 0, 200, 840, 2, AIECTR_VERDICT_MEMORY_BOUND, "wait_share" },
	{ 0, 200, 860, 2, AIECTR_VERDICT_MEMORY_BOUND, "measured" },
};

START_TEST(a_verdict_must_hold_whatever_was_not_seen)
{
	u64 span = 1000 + margins[_i].margin_ns, running = margins[_i].running;
	struct aiectr_call call = { .region = 3, .ns = 1000, .channels = margins[_i].channels };

	call.parts[AIECTR_CALL_VERDICT] = (struct aiectr_call_gains){
		true, margins[_i].margin_ns, { margins[_i].compute, span }
	};
	call.parts[AIECTR_CALL_SHIMS] =
		(struct aiectr_call_gains){ true, margins[_i].margin_ns, { running, running } };
	replay_first(2);
	aiectr_regions_add(&report->regions, &call);
	aiectr_report_conclude(report);
	ck_assert_int_eq(aiectr_report_region_verdict(report, "k.s"), margins[_i].verdict);
	ck_assert_pstr_eq(aiectr_scope_load_source(report->scopes.items[0]), margins[_i].source);
}
END_TEST

static int by_size(const void *a, const void *b)
{
	return (*(const u64 *)a > *(const u64 *)b) - (*(const u64 *)a < *(const u64 *)b);
}

START_TEST(percentiles_are_within_their_error_of_a_sorted_list)
{
	struct aiectr_histogram histogram = { 0 };
	size_t count = 1 + 997 * (size_t)_i, octaves = 0;
	u64 *values = calloc(count, sizeof(*values)), state = 1;

	for (size_t i = 0; i < count; i++) {
		values[i] = ((u64)random_below(&state, 1U << 31) << 33) >> random_below(&state, 64);
		aiectr_histogram_add(&histogram, values[i], &octaves);
	}
	qsort(values, count, sizeof(*values), by_size);
	for (unsigned int percent = 1; percent <= 100; percent++) {
		double exact = (double)values[(size_t)ceil((double)(count * percent) / 100) - 1];

		ck_assert_double_le(fabs(aiectr_histogram_percentile(&histogram, percent) - exact),
				    exact < 128 ? 0 : exact / 128);
	}
	aiectr_histogram_free(&histogram, &octaves);
	ck_assert_uint_eq(octaves, 0);
	free(values);
}
END_TEST

START_TEST(percentiles_that_find_no_room_are_unknown)
{
	replay_first(1);
	for (u16 number = 0; number < AIECTR_MAX_REGIONS; number++) {
		ck_assert_int_eq(aiectr_regions_name(&report->regions, number, false,
						     aiectr_tile_word(
							     (struct aiectr_tile){ number, 0 })
							     .text,
						     ""),
				 0);
		for (int shift = 0; shift < 60; shift++)
			aiectr_regions_add(&report->regions,
					   &(struct aiectr_call){ number, .ns = 1ULL << shift });
	}
	aiectr_report_conclude(report);
	ck_assert_uint_le(report->regions.octaves * 64 * sizeof(u64), 3 << 20);
	ck_assert_uint_eq(report->regions.slice_count, 20000);
	ck_assert_double_eq_tol(aiectr_report_figure(report, "region.0_0.p50_time"), 0.537, 0.005);
	ck_assert(isnan(aiectr_report_figure(report, "region.511_0.p50_time")));
	ck_assert_ptr_nonnull(
		strstr(aiectr_report_warning(report, 0), "no room left for percentiles"));
}
END_TEST

TEST_CASE("region_records")
{
	tcase_add_checked_fixture(tests, setup, teardown);
	tcase_add_test(tests, records_are_as_documented);
	tcase_add_loop_test(tests, a_record_that_is_short_or_out_of_place_is_refused, 0,
			    ARRAY_SIZE(records));
	tcase_add_loop_test(tests, any_byte_gives_a_report_or_a_refusal, 0, ARRAY_SIZE(records));
	tcase_add_loop_test(tests, a_verdict_must_hold_whatever_was_not_seen, 0,
			    ARRAY_SIZE(margins));
	tcase_add_loop_test(tests, percentiles_are_within_their_error_of_a_sorted_list, 0, 4);
	tcase_add_test(tests, percentiles_that_find_no_room_are_unknown);
}
