// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The model's clocks and violations. Addresses are typed in from the register reference. */

#include "fixture.h"

#define SHIM_CONTROL0	 0x031000
#define SHIM_COUNTER0	 0x031020
#define MEMTILE_CONTROL0 0x191000
#define MEMTILE_CONTROL1 0x191004
#define MEMTILE_RESETS	 0x191008
#define MEMTILE_COUNTER0 0x191020
#define MEMTILE_COUNTER2 0x191028
#define MEMORY_CONTROL0	 0x311000
#define MEMORY_COUNTER0	 0x311020

#define CORE_EVENTS	      0x334000
#define MEMORY_EVENTS	      0x314000
#define SOURCE(events, n)     ((events) + 0x10 + 4 * (n))
#define BLOCK(events, side)   ((events) + 0x50 + 0x10 * (side))
#define UNBLOCK(events, side) (BLOCK(events, side) + 4)

enum {
	SOUTH,
	WEST,
	NORTH,
	EAST
};

START_TEST(wraps_or_saturates)
{
	struct aiectr_model *model = model_of_calls(_i ? AIECTR_SWITCH_COUNTERS_SATURATE : 0);

	aiectr_model_write(model, CONTROL1, 0x0101);
	model->now = 3 * BIT_ULL(32) + 7;
	ck_assert_uint_eq(aiectr_model_read(model, COUNTER2), _i ? U32_MAX : 7);
}
END_TEST

START_TEST(a_gated_column_stands_still)
{
	struct aiectr_model *model = model_of_calls(0);

	aiectr_model_write(model, CONTROL1, 0x0101);
	model->now = 10;
	aiectr_model_gate(model, 0, true);
	ck_assert_uint_eq(aiectr_model_read(model, 0x7ff20), 0);
	aiectr_model_read(model, COUNTER2);
	ck_assert_str_eq(model->violation, "access to a gated tile");
	model->now = 100;
	aiectr_model_gate(model, 0, false);
	model->now = 105;
	ck_assert_uint_eq(aiectr_model_read(model, COUNTER2), 15);
}
END_TEST

START_TEST(gating_stops_a_memtile_but_not_the_shim)
{
	struct aiectr_model *model = model_of_calls(0);

	aiectr_model_write(model, SHIM_CONTROL0, 0x0101);
	aiectr_model_write(model, MEMTILE_CONTROL1, 0x0101);
	model->now = 10;
	aiectr_model_gate(model, 0, true);
	model->now = 100;
	ck_assert_uint_eq(aiectr_model_read(model, SHIM_COUNTER0), 100);
	ck_assert_uint_eq(model->violations, 0);
	ck_assert_uint_eq(peek(model, MEMTILE_COUNTER2), 10);
	aiectr_model_read(model, MEMTILE_COUNTER2);
	ck_assert_str_eq(model->violation, "access to a gated tile");
	ck_assert_uint_eq(model->reads, 2);
}
END_TEST

static const struct {
	u32 address;
	u32 value;
	const char *violation;
} harmful_writes[] = {
	{ CONTROL0, 0x0101, "ECC's control" },
	{ COUNTER0, 0, "ECC's counter" },
	{ RESET_EVENTS, 0, "ECC's reset" },
	{ MEMTILE_CONTROL0, 0x0101, "ECC's control" },
	{ MEMTILE_COUNTER0, 0, "ECC's counter" },
	{ MEMTILE_RESETS, 0, "ECC's reset" },
	{ DEBUG_CONTROL2, 0, "Debug_Control2" },
	{ PC_EVENT0, 0x80000000, "halts" },
	{ 0x7ff20, 1, "clock" },
	{ 0x331504, 0, "unknown" },
	{ 0x237504, 0, "unknown" },
	{ 0x737504, 0, "unknown" },
	{ 0x48337504, 0, "unknown" },
	{ SOURCE(CORE_EVENTS, 0), 0, "reserved" },
	{ SOURCE(MEMORY_EVENTS, 6), 26, "reserved" },
	{ BLOCK(CORE_EVENTS, SOUTH), 0x2, "reserved" },
	{ UNBLOCK(MEMORY_EVENTS, EAST), 0x4, "reserved" },
	{ BLOCK(CORE_EVENTS, SOUTH) + 8, 0x8, "read-only" },
};

START_TEST(records_a_harmful_write)
{
	struct aiectr_model *model = model_of_calls(0);

	aiectr_model_poke(model, DEBUG_CONTROL2, 1);
	aiectr_model_write(model, harmful_writes[_i].address, harmful_writes[_i].value);
	ck_assert_uint_eq(model->violations, 1);
	ck_assert_uint_eq(model->violation_address, harmful_writes[_i].address);
	ck_assert_ptr_nonnull(strstr(model->violation, harmful_writes[_i].violation));
}
END_TEST

static const u32 outer_sides[] = {
	BLOCK(CORE_EVENTS, SOUTH),   BLOCK(CORE_EVENTS, WEST),	  BLOCK(CORE_EVENTS, NORTH),
	BLOCK(MEMORY_EVENTS, SOUTH), BLOCK(MEMORY_EVENTS, NORTH), BLOCK(MEMORY_EVENTS, EAST),
};

static struct aiectr_model *model_with_channel_3_fenced(void)
{
	struct aiectr_model *model = model_of_calls(0);

	for (size_t side = 0; side < ARRAY_SIZE(outer_sides); side++)
		aiectr_model_write(model, outer_sides[side], BIT(3));
	return model;
}

START_TEST(a_source_must_not_get_out_by_any_side)
{
	u32 source = SOURCE(_i % 2 ? MEMORY_EVENTS : CORE_EVENTS, 3),
	    open = outer_sides[_i / 2] + 4;
	struct aiectr_model *model = model_with_channel_3_fenced();

	aiectr_model_write(model, source, 26);
	ck_assert_uint_eq(model->violations, 0);
	aiectr_model_write(model, open, BIT(3));
	ck_assert_uint_eq(model->violations, 1);

	aiectr_model_write(model, source, 0);
	aiectr_model_write(model, open, BIT(3));
	ck_assert_uint_eq(model->violations, 1);
	aiectr_model_write(model, source, 26);
	ck_assert_uint_eq(model->violations, 2);
	ck_assert_str_eq(model->violation, "broadcast that leaves its tile");
}
END_TEST

START_TEST(a_leak_of_another_program_is_not_the_drivers)
{
	struct aiectr_model *model = model_with_channel_3_fenced();

	aiectr_model_poke(model, SOURCE(CORE_EVENTS, 15), 1);
	aiectr_model_write(model, SOURCE(CORE_EVENTS, 3), 26);
	aiectr_model_write(model, UNBLOCK(CORE_EVENTS, EAST), BIT(3));
	aiectr_model_write(model, SOURCE(CORE_EVENTS, 15), 0);
	ck_assert_uint_eq(model->violations, 0);
}
END_TEST

START_TEST(a_stall_reaches_the_memory_module_while_east_is_open)
{
	struct aiectr_model *model = model_with_channel_3_fenced();

	aiectr_model_write(model, SOURCE(CORE_EVENTS, 3), 26);
	aiectr_model_write(model, MEMORY_CONTROL0, 110 | 110 << 8);
	model->now = 200;
	aiectr_model_write(model, BLOCK(CORE_EVENTS, EAST), BIT(3));
	model->now = 500;
	ck_assert_uint_eq(aiectr_model_read(model, MEMORY_COUNTER0), 140);
}
END_TEST

START_TEST(any_counter_but_eccs_is_counting)
{
	static const u32 controls[] = { CONTROL1, MEMORY_CONTROL0, MEMTILE_CONTROL1,
					(35U << 25) + SHIM_CONTROL0 };
	struct aiectr_model *model = model_of_calls(0);

	ck_assert(!aiectr_model_is_counting(model));
	aiectr_model_write(model, controls[_i], 0x0101);
	ck_assert(aiectr_model_is_counting(model));
}
END_TEST

/* Tiles that share a program share its tables, and these have more wirings than there is room for. */
START_TEST(tiles_keep_their_own_wiring)
{
	struct aiectr_builder builder = { 0 };
	struct aiectr_model *model;

	for (u32 pc = 0; pc < 200; pc++)
		add_step(&builder, pc + 1, pc, 0);
	/* Tile 1_0 gets the same nodes: 200 steps, and the 199 pairs that join them. */
	builder.programs[aiectr_program_index(AIECTR_MODEL_CORE_TILE, 1, 0)].node_count = 399;
	model = model_of(&builder);

	aiectr_model_write(model, (1 << 25) + PC_EVENT0, BIT(31) | 6);
	aiectr_model_write(model, (1 << 25) + CONTROL1, 0x1010);
	aiectr_model_write(model, CONTROL1, 0x1010);
	for (u64 pc = 0; pc < 200; pc++) {
		aiectr_model_write(model, PC_EVENT0, BIT(31) | pc);
		aiectr_model_write(model, COUNTER2, 0);
		model->now += 200 * 201 / 2;
		ck_assert_uint_eq(aiectr_model_read(model, COUNTER2), pc + 1);
		ck_assert_uint_eq(aiectr_model_read(model, (1 << 25) + COUNTER2), 7 * (pc + 1));
	}
}
END_TEST

TEST_CASE("model rules")
{
	tcase_add_loop_test(tests, wraps_or_saturates, 0, 2);
	tcase_add_test(tests, a_gated_column_stands_still);
	tcase_add_test(tests, gating_stops_a_memtile_but_not_the_shim);
	tcase_add_loop_test(tests, records_a_harmful_write, 0, ARRAY_SIZE(harmful_writes));
	tcase_add_loop_test(tests, a_source_must_not_get_out_by_any_side, 0,
			    2 * ARRAY_SIZE(outer_sides));
	tcase_add_test(tests, a_leak_of_another_program_is_not_the_drivers);
	tcase_add_test(tests, a_stall_reaches_the_memory_module_while_east_is_open);
	tcase_add_loop_test(tests, any_counter_but_eccs_is_counting, 0, 4);
	tcase_add_test(tests, tiles_keep_their_own_wiring);
}
