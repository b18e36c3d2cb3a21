// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* PC and status registers in the model, and their sampling. Addresses are from the reference. */

#include "engine/cores.h"
#include "rig.h"

#define CORE_PC	    0x332d00
#define CORE_STATUS 0x338004
#define COLUMN_1    (1 << 25)
#define BOTH	    (AIECTR_CORE_HAS_STATUS | AIECTR_CORE_HAS_PC)

static struct aiectr_backoff backoff;
static struct aiectr_ioc_core cores[2];

/* Samples core 0_0, which has a program, and then 1_0, which has none. */
static void sample(void)
{
	cores[0].unit = (struct aiectr_ioc_unit){ .module = AIECTR_MODULE_CORE };
	cores[1].unit = (struct aiectr_ioc_unit){ .module = AIECTR_MODULE_CORE, .column = 1 };
	ck_assert_int_eq(aiectr_engine_sample_cores(&engine, &backoff, cores, 2), 0);
	no_violations();
	ck_assert_uint_eq(model->writes, 0);
}

START_TEST(the_pc_follows_steps_and_loops)
{
	static const u32 pass[] = { 0x10, 0x10, 0x20, 0x30, 0x30, 0x20, 0x30, 0x30, 0x40 };
	struct aiectr_builder builder = { 0 };

	add_step(&builder, 2, 0x10, 0);
	add_step(&builder, 1, 0x20, 0);
	add_step(&builder, 2, 0x30, 0);
	aiectr_builder_fold(&builder, 1, 2);
	add_step(&builder, 1, 0x40, 0);
	model = model_of(&builder);
	for (model->now = 9 * BIT_ULL(40); model->now < 9 * BIT_ULL(40) + 20; model->now++)
		ck_assert_uint_eq(aiectr_model_read(model, CORE_PC), pass[model->now % 9]);

	aiectr_model_park(model, AIECTR_MODEL_DISABLED);
	ck_assert_uint_eq(aiectr_model_read(model, CORE_STATUS), 0x100000);
	aiectr_model_play(model, 9);
	model->now += 8;
	ck_assert_uint_eq(aiectr_model_read(model, CORE_PC), 0x40);
}
END_TEST

static const struct {
	const char *event;
	u32 status;
	u32 mask;
} stalls[] = {
	{ "memory_stall", 0x21, AIECTR_CORE_MEMORY_STALL },
	{ "lock_stall", 0x201, AIECTR_CORE_LOCK_STALL },
	{ "stream_stall", 0x401, AIECTR_CORE_STREAM_STALL },
	{ "cascade_stall", 0x4001, AIECTR_CORE_CASCADE_STALL },
};

START_TEST(each_generation_shows_each_stall)
{
	const struct aiectr_model_shape *shape = aiectr_model_shapes[_i];

	for (size_t i = 0; i < ARRAY_SIZE(stalls); i++) {
		model = model_raising(shape, AIECTR_MODEL_CORE_TILE, stalls[i].event);
		engine.chip = aiectr_chip_find(shape->vendor_generation);
		engine.first_core_row = shape->first_core_row;
		sample();
		ck_assert_uint_eq(cores[0].flags, BOTH);
		ck_assert_uint_eq(cores[0].pc, 0x100);
		ck_assert_uint_eq(cores[0].status, stalls[i].status);
		ck_assert(cores[0].status & stalls[i].mask);
		ck_assert_uint_eq(cores[1].flags, AIECTR_CORE_HAS_STATUS);
		ck_assert_uint_eq(cores[1].status, 2);
		model->now = 3;
		sample();
		ck_assert_uint_eq(cores[0].status, 1);
	}
}
END_TEST

START_TEST(unreachable_cores_are_left_alone)
{
	sample();
	aiectr_model_gate(model, 0, true);
	sample();
	ck_assert(!cores[0].flags && !cores[0].status && !cores[0].pc && cores[1].flags);

	engine.partition_columns = 1;
	accesses = 0;
	sample();
	ck_assert(!cores[1].flags);
	engine.detached = true;
	sample();
	ck_assert_uint_eq(accesses, 1);
}
END_TEST

/* The refusal meets the clock, the status or the PC. */
START_TEST(a_refusal_doubles_the_pause)
{
	backoff = (struct aiectr_backoff){ 0 };
	refuse_from = _i;
	sample();
	ck_assert(!cores[0].flags && !cores[0].status && !cores[1].flags);
	/* Tries follow at 1, 3, 7 and 15 ms. */
	for (model->now = 0; model->now < 31 * MS; model->now += MS / 2)
		sample();
	ck_assert_uint_eq(accesses, _i + 1 + 4);
	refuse_from = U64_MAX;
	sample();
	ck_assert_uint_eq(cores[0].flags, BOTH);
}
END_TEST

static const struct {
	const struct aiectr_model_shape *shape;
	enum aiectr_model_tile_kind kind;
	const char *event;
	u32 address;
	u32 status;
} channels[] = {
	{ &aiectr_model_npu1, AIECTR_MODEL_CORE_TILE, "memory.dma_s2mm_1_stalled_lock", 0x21df04,
	  0x80006 },
	{ &aiectr_model_npu1, AIECTR_MODEL_CORE_TILE, "memory.dma_mm2s_0_stream_backpressure",
	  0x21df10, 0x80012 },
	{ &aiectr_model_npu1, AIECTR_MODEL_MEMTILE, "dma_s2mm_5_stream_starvation", 0x1a0674,
	  0x80012 },
	{ &aiectr_model_npu1, AIECTR_MODEL_MEMTILE, "dma_mm2s_3_stalled_lock", 0x1a068c, 0x80006 },
	{ &aiectr_model_npu1, AIECTR_MODEL_SHIM, "dma_s2mm_0_stream_starvation", 0x1d220, 0x80012 },
	{ &aiectr_model_npu4, AIECTR_MODEL_SHIM, "dma_mm2s_1_memory_starvation", 0x1d22c, 0x80002 },
	{ &aiectr_model_ve2, AIECTR_MODEL_SHIM, "dma_s2mm_1_memory_backpressure", 0x9324, 0x80002 },
	{ &aiectr_model_ve2, AIECTR_MODEL_SHIM, "dma_mm2s_0_stream_backpressure", 0x9328, 0x80012 },
};

START_TEST(a_channel_shows_its_task_and_wait)
{
	model = model_raising(channels[_i].shape, channels[_i].kind, channels[_i].event);
	ck_assert_uint_eq(peek(model, channels[_i].address), channels[_i].status);
	ck_assert_uint_eq(peek(model, channels[_i].address ^ 4), 0);
	model->now = 3;
	ck_assert_uint_eq(peek(model, channels[_i].address), 0);
}
END_TEST

static const struct {
	u32 address;
	bool write;
	const char *violation;
} harmful[] = {
	{ CORE_PC, true, "write to a PC" },
	{ CORE_STATUS, true, "write to a PC or status" },
	{ 0x9320, true, "write to a PC or status" },
	{ COLUMN_1 + CORE_PC, false, "core in reset" },
	{ 2 * COLUMN_1 + CORE_STATUS, false, "gated" },
	{ 0x340000, false, "has an effect" },
	{ 0x1dfffc, false, "has an effect" },
	{ 0xc000, false, "has an effect" },
	{ 0x31df20, false, "has an effect" },
	{ 0x1a06dc, false, "has an effect" },
	{ 0x933c, false, "has an effect" },
};

START_TEST(records_a_harmful_access)
{
	aiectr_model_gate(model, 2, true);
	if (harmful[_i].write)
		aiectr_model_write(model, harmful[_i].address, 0);
	else
		aiectr_model_read(model, harmful[_i].address);
	ck_assert_uint_eq(model->violations, 1);
	ck_assert_ptr_nonnull(strstr(model->violation, harmful[_i].violation));
}
END_TEST

TEST_CASE("cores")
{
	tcase_add_checked_fixture(tests, power_on_plainly, NULL);
	tcase_add_test(tests, the_pc_follows_steps_and_loops);
	tcase_add_loop_test(tests, each_generation_shows_each_stall, 0, AIECTR_MODEL_SHAPES);
	tcase_add_test(tests, unreachable_cores_are_left_alone);
	tcase_add_loop_test(tests, a_refusal_doubles_the_pause, 0, 3);
	tcase_add_loop_test(tests, a_channel_shows_its_task_and_wait, 0, ARRAY_SIZE(channels));
	tcase_add_loop_test(tests, records_a_harmful_access, 0, ARRAY_SIZE(harmful));
}
