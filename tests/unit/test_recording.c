// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* No cut, no damage and no forgery of a recording may give a wrong figure in silence, or a crash. */

#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include "profile/report.h"
#include "fixture.h"
#include "base/bytes.h"

/* As docs/recordings.md has them. */
#define PREAMBLE   12
#define HEAD	   12
#define MAX_BLOCKS 16

/* One core of a small array computes 4 cycles in 10. */
static const char workload[] =
	"{\"board\": \"npu1\", \"programs\": [{\"steps\": [{\"cycles\": 3, \"pc\": \"0x100\"},"
	"{\"cycles\": 1, \"pc\": \"0x200\"}, {\"cycles\": 6, \"pc\": \"0x300\", \"events\": [\"lock_stall\"]}]}]}";

static u8 bytes[1 << 16];
static size_t size, block_ends[MAX_BLOCKS], block_count;
static int scratch;
static char scratch_path[32];

static void store(const void *data, size_t length)
{
	ck_assert(!ftruncate(scratch, 0) && pwrite(scratch, data, length, 0) == (ssize_t)length);
}

static void record(const char *metric, u64 interval_ns, u64 duration_ns)
{
	char name[64], path[] = "/tmp/aiectr-test-XXXXXX";
	struct aiectr_run_options how = { sizeof(how), interval_ns, .duration_ns = duration_ns };
	struct aiectr_plan *plan = aiectr_plan_new();
	struct aiectr_device *device;
	struct aiectr_report *report;
	FILE *file;

	scratch = memfd_create("recording", 0);
	snprintf(scratch_path, sizeof(scratch_path), "/proc/self/fd/%d", scratch);
	store(workload, strlen(workload));
	snprintf(name, sizeof(name), "model:%s", scratch_path);
	device = aiectr_device_open(name);
	close(mkstemp(path));
	how.recorder = aiectr_recorder_open(path);
	ck_assert(device && how.recorder && !aiectr_plan_set_metric(plan, metric) &&
		  !aiectr_plan_set_tiles(plan, "0_0") && !aiectr_plan_set_pcs(plan, 0x100, 0x200));
	report = run_to_end(aiectr_run_start(device, plan, &how));
	ck_assert_int_eq(aiectr_recorder_close(how.recorder, report), 0);
	aiectr_report_free(report);
	aiectr_plan_free(plan);
	aiectr_device_close(device);

	file = fopen(path, "rb");
	size = fread(bytes, 1, sizeof(bytes), file);
	fclose(file);
	unlink(path);
	ck_assert_uint_lt(size, sizeof(bytes));
	for (size_t at = PREAMBLE; at < size; block_ends[block_count++] = at)
		at += HEAD + aiectr_le32(bytes + at);
	ck_assert_uint_eq(block_ends[block_count - 1], size);
}

/* Without a verdict there is a reading every 10 ms, so three blocks of them are small. */
static void record_stalls(void)
{
	record("dma_locks", 10 * NSEC_PER_MSEC, 300 * NSEC_PER_MSEC);
	ck_assert_uint_eq(block_count, 6);
}

static struct aiectr_report *load(const u8 *data, size_t length)
{
	store(data, length);
	return aiectr_report_load(scratch_path, NULL);
}

static void assert_refused(const char *cause)
{
	ck_assert(aiectr_error_is_input());
	ck_assert_msg(strstr(aiectr_error_message(), scratch_path) &&
			      strstr(aiectr_error_message(), cause),
		      "%s", aiectr_error_message());
}

/* Frees @report, and returns its length. */
static u64 assert_cut_short(struct aiectr_report *report)
{
	u64 ns;

	ck_assert_msg(report, "%s", aiectr_error_message());
	ck_assert(report->origin.unfinished);
	ck_assert_ptr_nonnull(strstr(aiectr_report_warning(report, 0), "was cut short"));
	ns = report->duration_ns;
	aiectr_report_free(report);
	return ns;
}

START_TEST(a_cut_at_any_byte_opens_up_to_the_last_whole_block)
{
	/* The set-up is a block, and then each tenth of a second begins one. */
	static const u64 ms_up_to_block[] = { 0, 90, 190, 290, 300 };
	size_t block = 0;

	record_stalls();
	for (size_t length = 0; length < block_ends[0]; length++) {
		ck_assert_ptr_null(load(bytes, length));
		assert_refused(length ? "cut short within its set-up" : "found nothing");
	}
	for (size_t length = block_ends[0]; length < size; length++) {
		u64 ns = assert_cut_short(load(bytes, length));

		block += length == block_ends[block + 1];
		ck_assert_uint_eq(ns, ms_up_to_block[block] * NSEC_PER_MSEC);
	}
}
END_TEST

START_TEST(so_does_that_of_a_run_with_a_verdict)
{
	record("compute_io_bound", NSEC_PER_MSEC, 2 * NSEC_PER_MSEC);
	/* The test above tries every byte, and a verdict takes far longer to load. */
	for (size_t length = block_ends[0]; length < size; length += 37) {
		struct aiectr_report *report = load(bytes, length);

		ck_assert_ptr_nonnull(report);
		if (length < block_ends[1])
			ck_assert_int_eq(aiectr_report_verdict(report), AIECTR_VERDICT_NO_DATA);
		else
			ck_assert_double_eq_tol(aiectr_report_compute_share(report), 0.4, 1e-6);
		assert_cut_short(report);
	}
}
END_TEST

START_TEST(a_wrong_bit_at_any_byte_is_noticed)
{
	record_stalls();
	for (size_t at = 0; at < size; at++) {
		bytes[at] ^= BIT(at % 8);
		if (at >= size - HEAD) {
			assert_cut_short(load(bytes, size));
		} else {
			ck_assert_ptr_null(load(bytes, size));
			assert_refused(at < 8 ? "expected a recording" : "damaged");
		}
		bytes[at] ^= BIT(at % 8);
	}
}
END_TEST

START_TEST(what_a_power_cut_leaves_is_not_analysed)
{
	u64 whole_ns, seed = 1;

	record_stalls();
	whole_ns = assert_cut_short(load(bytes, block_ends[1]));
	memset(bytes + block_ends[1] + 40, 0, size - block_ends[1] - 40);
	ck_assert_uint_eq(assert_cut_short(load(bytes, size)), whole_ns);
	for (size_t at = block_ends[1]; at < size; at++)
		bytes[at] = random_below(&seed, 256);
	ck_assert_uint_eq(assert_cut_short(load(bytes, size)), whole_ns);
}
END_TEST

START_TEST(a_missing_block_and_a_second_file_are_damage)
{
	record_stalls();
	memcpy(bytes + size, bytes, size);
	ck_assert_ptr_null(load(bytes, 2 * size));
	assert_refused("more follows");
	memmove(bytes + block_ends[1], bytes + block_ends[2], size - block_ends[2]);
	ck_assert_ptr_null(load(bytes, size - (block_ends[2] - block_ends[1])));
	assert_refused("damaged");
}
END_TEST

static void seal(u8 *data)
{
	uLong crc = 0;

	for (size_t at = PREAMBLE, block = 0; at < size; at = block_ends[block++]) {
		u32 length = block_ends[block] - at - HEAD;

		crc = crc32(crc, data + at + HEAD, length);
		aiectr_put_le32(aiectr_put_le32(data + at, length), crc);
		aiectr_put_le32(data + at + 8, crc32(0, data + at, 8));
	}
}

START_TEST(a_record_of_a_later_release_is_skipped)
{
	const u8 later[] = { 7, 1, 0, 0, 42 };
	struct aiectr_report *report;
	u8 *first = bytes + PREAMBLE + HEAD;

	record_stalls();
	memmove(first + sizeof(later), first, size - PREAMBLE - HEAD);
	memcpy(first, later, sizeof(later));
	size += sizeof(later);
	for (size_t i = 0; i < block_count; i++)
		block_ends[i] += sizeof(later);
	seal(bytes);
	report = load(bytes, size);
	ck_assert_ptr_nonnull(report);
	ck_assert_uint_eq(report->duration_ns, 300 * NSEC_PER_MSEC);
	ck_assert_ptr_nonnull(strstr(aiectr_report_warning(report, 0), "records of kind 7"));
	aiectr_report_free(report);
}
END_TEST

/* With right checksums, only the readers' own checks stand between a file and the analysis. */
START_TEST(a_forged_recording_is_read_or_refused)
{
	static u8 forged[sizeof(bytes)];
	FILE *sink = fopen("/dev/null", "w");
	int opened = 0, refused = 0;
	u64 seed = 7;

	if (_i)
		record("compute_io_stalls,stalls,execution", NSEC_PER_USEC, 2 * NSEC_PER_USEC);
	else
		record("compute_io_bound", NSEC_PER_MSEC, 4 * NSEC_PER_MSEC);
	for (int trial = 0; trial < 700; trial++) {
		size_t at = PREAMBLE + random_below(&seed, size - PREAMBLE);
		struct aiectr_report *report;

		memcpy(forged, bytes, size);
		while (at < block_ends[0] && (forged[at] < '0' || forged[at] > '9'))
			at++;
		forged[at] = at < block_ends[0] ? '0' + random_below(&seed, 10) :
						  random_below(&seed, 256);
		seal(forged);
		report = load(forged, size);
		if (!report)
			assert_refused("");
		else
			ck_assert(
				!aiectr_report_write(report, AIECTR_FORMAT_TEXT + trial % 2, sink));
		*(report ? &opened : &refused) += 1;
		aiectr_report_free(report);
	}
	fclose(sink);
	ck_assert(opened && refused);
}
END_TEST

TEST_CASE("recording")
{
	tcase_add_test(tests, a_cut_at_any_byte_opens_up_to_the_last_whole_block);
	tcase_add_test(tests, so_does_that_of_a_run_with_a_verdict);
	tcase_add_test(tests, a_wrong_bit_at_any_byte_is_noticed);
	tcase_add_test(tests, what_a_power_cut_leaves_is_not_analysed);
	tcase_add_test(tests, a_missing_block_and_a_second_file_are_damage);
	tcase_add_test(tests, a_record_of_a_later_release_is_skipped);
	tcase_add_loop_test(tests, a_forged_recording_is_read_or_refused, 0, 2);
}
