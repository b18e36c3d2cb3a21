// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From a workload's text to counts. Addresses and events are typed in from the hardware reference. */

#include <stdlib.h>
#include <unistd.h>

#include "device/model.h"
#include "device/workload/workload.h"
#include "fixture.h"

#define TILE(column, row) (((u32)(column) << 25) + ((row) << 20))

static struct aiectr_workload_file file;
static struct aiectr_model *model;
/* As a device tells them. */
static u64 unknown_events[2];

/* In @text, an apostrophe stands for a quotation mark. */
static void load(const struct aiectr_model_shape *board, const char *text)
{
	char path[] = "/tmp/aiectr-workload-XXXXXX";
	FILE *stream = fdopen(mkstemp(path), "w");
	struct aiectr_device *device;
	int err;

	for (; *text; text++)
		fputc(*text == '\'' ? '"' : *text, stream);
	fclose(stream);
	aiectr_workload_free(&file);
	err = aiectr_workload_load_for(path, board, &file);
	device = board ? NULL : aiectr_model_device_open(path);
	if (device)
		memcpy(unknown_events, device->unknown_core_events, sizeof(unknown_events));
	aiectr_device_close(device);
	unlink(path);
	ck_assert_msg(!err, "%s", aiectr_error_message());

	free(model);
	model = malloc(aiectr_model_size(file.workload));
	aiectr_model_init(model, file.workload, file.board);
}

/* How often @event is high in the next 100 cycles. */
static u32 count_of(u32 control, u32 counter, u32 event)
{
	aiectr_model_write(model, control, event * 0x101);
	aiectr_model_write(model, counter, 0);
	model->now += 100;
	ck_assert_uint_eq(model->violations, 0);
	return aiectr_model_read(model, counter);
}

static u32 shim_count(u32 column, u32 event)
{
	return count_of(TILE(column, 0) + 0x31000, TILE(column, 0) + 0x31020, event);
}

static u32 memtile_count(u32 tile, u32 event)
{
	return count_of(tile + 0x91004, tile + 0x91028, event);
}

static const char shims[] =
	"{'programs': [{'module': 'shim', 'tiles': '2_0', 'steps': ["
	"{'cycles': 30, 'ports': {'s2mm0': 'running'}, 'events': ['lock_1_rel']},"
	"{'cycles': 1, 'ports': {'s2mm0': 'tlast'}},"
	"{'cycles': 9, 'ports': {'s2mm0': 'stalled', 'mm2s0': 'running'}},"
	"{'cycles': 60, 'ports': {'s2mm0': 'idle'}}]}]}";

START_TEST(a_name_means_the_same_on_every_board)
{
	bool newest = _i == 0;
	u32 idle = newest ? 133 : 77;

	load(aiectr_model_shapes[_i], shims);
	aiectr_model_write(model, TILE(2, 0) + 0x3ff00, newest ? 0x2423 : 0x2324);
	ck_assert_uint_eq(shim_count(2, idle), 60);
	ck_assert_uint_eq(shim_count(2, idle + 1), 31);
	ck_assert_uint_eq(shim_count(2, idle + 2), 9);
	ck_assert_uint_eq(shim_count(2, idle + 3), 1);
	/* Slot 1 watches the port that is S2MM0 on the other generations. */
	ck_assert_uint_eq(shim_count(2, idle + 4), 100);
	ck_assert_uint_eq(shim_count(2, newest ? 70 : 45), 30);
	ck_assert_uint_eq(shim_count(1, newest ? 70 : 45), 0);
}
END_TEST

START_TEST(a_parked_shim_is_quiet)
{
	load(NULL, shims);
	ck_assert_uint_eq(file.workload->pass_cycles, 100);
	aiectr_model_write(model, TILE(2, 0) + 0x3ff00, 0x23);
	aiectr_model_park(model, AIECTR_MODEL_LOCK_STALL);
	ck_assert_uint_eq(shim_count(2, 133), 100);
	/* A core's lock stall has the number of this DMA event. */
	ck_assert_uint_eq(shim_count(2, 26), 0);
	aiectr_model_play(model, 20);
	ck_assert_uint_eq(shim_count(2, 134), 20);
}
END_TEST

START_TEST(a_memtile_channel_shows_once_it_is_selected)
{
	load(NULL, "{'programs': [{'module': 'memtile', 'tiles': '1_1', 'steps': ["
		   "{'cycles': 3, 'events': ['dma_s2mm_3_stalled_lock']}, {'cycles': 7}]}]}");
	ck_assert_uint_eq(memtile_count(TILE(1, 2), 34), 0);
	for (u32 row = 1; row <= 2; row++)
		aiectr_model_write(model, TILE(1, row) + 0xa06a0, 0x03030300);
	ck_assert_uint_eq(memtile_count(TILE(1, 2), 34), 30);
	ck_assert_uint_eq(memtile_count(TILE(1, 2), 33), 0);
	ck_assert_uint_eq(memtile_count(TILE(1, 2), 35), 0);
	ck_assert_uint_eq(memtile_count(TILE(1, 1), 34), 0);
}
END_TEST

START_TEST(an_emulated_board_decides_which_tiles_there_are)
{
	load(&aiectr_model_vek280,
	     _i ? "{'programs': [{'tiles': 'all', 'steps': [{'cycles': 1, 'pc': 0}]}]}" :
		  "{'programs': [{'tiles': '37_7', 'steps': [{'cycles': 1, 'pc': 0}]}]}");
	ck_assert_uint_eq(count_of(TILE(37, 10) + 0x31504, TILE(37, 10) + 0x31528, 28), 100);
}
END_TEST

START_TEST(two_events_that_share_a_number_stay_apart)
{
	load(_i ? &aiectr_model_vek280 : &aiectr_model_npu4,
	     "{'programs': [{'steps': [{'cycles': 1, 'pc': 0, 'events': ['sparsity_overflow']},"
	     "{'cycles': 3, 'pc': 0, 'events': ['decompression_underflow']}]}]}");
	ck_assert_uint_eq(count_of(TILE(0, 2 + _i) + 0x31504, TILE(0, 2 + _i) + 0x31528, 70),
			  _i ? 75 : 25);
	ck_assert_uint_eq(count_of(TILE(0, 2 + _i) + 0x31504, TILE(0, 2 + _i) + 0x31528, 46),
			  _i ? 75 : 25);
	ck_assert_uint_eq(file.warnings.count, 1);
}
END_TEST

static bool is_unknown(u32 event)
{
	return unknown_events[event / 64] >> event % 64 & 1;
}

START_TEST(a_trace_replays_what_it_recorded_and_says_what_it_did_not)
{
	static const u8 known[] = { 0,	1,  15, 16, 17, 18, 19, 20, 21,
				    22, 28, 29, 33, 34, 38, 44, 125 };

	load(NULL, "[{'name': 'process_name', 'pid': 0, 'args': {'name': 'core_trace'}},"
		   "{'name': 'thread_name', 'pid': 0, 'args': {'name': 'INSTR_LOAD'}},"
		   "{'name': 'INSTR_EVENT_0', 'pid': 0, 'ph': 'B', 'ts': 0},"
		   "{'name': 'INSTR_LOCK_ACQUIRE_REQ', 'pid': 0, 'ph': 'B', 'ts': 10},"
		   "{'name': 'INSTR_LOCK_ACQUIRE_REQ', 'pid': 0, 'ph': 'E', 'ts': 14},"
		   "{'name': 'PORT_RUNNING_0', 'pid': 0, 'ph': 'B', 'ts': 20},"
		   "{'name': 'USER_EVENT_1', 'pid': 0, 'ph': 'B', 'ts': 93},"
		   "{'name': 'INSTR_EVENT_1', 'pid': 0, 'ph': 'B', 'ts': 100}]");
	ck_assert_uint_eq(count_of(CONTROL1, COUNTER2, 44), 4);
	ck_assert_uint_eq(count_of(CONTROL1, COUNTER2, 125), 7);
	for (u32 event = 0; event < 128; event++)
		ck_assert_msg(is_unknown(event) == !memchr(known, (int)event, sizeof(known)), "%u",
			      event);

	load(NULL, shims);
	ck_assert(!is_unknown(23) && !is_unknown(75));
}
END_TEST

TEST_CASE("model workloads")
{
	tcase_add_loop_test(tests, a_name_means_the_same_on_every_board, 0, AIECTR_MODEL_SHAPES);
	tcase_add_test(tests, a_parked_shim_is_quiet);
	tcase_add_test(tests, a_memtile_channel_shows_once_it_is_selected);
	tcase_add_loop_test(tests, an_emulated_board_decides_which_tiles_there_are, 0, 2);
	tcase_add_loop_test(tests, two_events_that_share_a_number_stay_apart, 0, 2);
	tcase_add_test(tests, a_trace_replays_what_it_recorded_and_says_what_it_did_not);
}
