// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A refusal or a reset at each access of a session's whole life, and each event, in turn. */

#include "rig.h"

/* Registers of tile 0_0, typed in from the register reference. */
#define BROADCAST3	0x33401c
#define BLOCKED_SOUTH	0x334058
#define BLOCKED_WEST	0x334068
#define BLOCKED_NORTH	0x334078
#define MEMORY_CONTROL0 0x311000

#define CORE(n)                             \
	{                                   \
		AIECTR_MODULE_CORE, 0, 0, n \
	}
#define MEMORY(n)                             \
	{                                     \
		AIECTR_MODULE_MEMORY, 0, 0, n \
	}

/* The window is 0.3 of the time, and the waits, which go over channel 3, are the rest. */
static const struct aiectr_ioc_pc pcs[] = {
	{ CORE(0), .pc = 0x100 },
	{ CORE(1), .pc = 0x200 },
	{ CORE(2), .pc = 0 },
	{ CORE(3), .pc = AIECTR_PC_MAX },
};
static const struct aiectr_ioc_counter counters[] = {
	{ CORE(2), 16, 17, .label = "window" },
	{ CORE(3), 21, 21, .label = "all" },
	{ MEMORY(0), 110, 110, .label = "waits" },
};
static const struct aiectr_ioc_route routes[] = {
	{ CORE(3), AIECTR_RESOURCE_BROADCAST, 22, .group_mask = 0xe },
};
static const struct aiectr_request request = { pcs, 4, counters, 3, routes, 1 };

static struct aiectr_bus *sound_bus;
static u64 reset_at;

static u32 read_after_reset(struct aiectr_bus *bus, u32 address)
{
	if (accesses == reset_at)
		aiectr_model_reset(model);
	return sound_bus->read(bus, address);
}

static void write_after_reset(struct aiectr_bus *bus, u32 address, u32 value)
{
	if (accesses == reset_at)
		aiectr_model_reset(model);
	sound_bus->write(bus, address, value);
}

static void plan_reset(u64 access)
{
	static struct aiectr_bus bus;

	sound_bus = engine.bus;
	bus = *sound_bus;
	bus.read = read_after_reset;
	bus.write = write_after_reset;
	engine.bus = &bus;
	reset_at = access;
}

static struct aiectr_ioc_value value(unsigned int counter)
{
	return aiectr_arming_value(&arming, counters[counter].unit);
}

static void assert_next_interval_is_exact(void)
{
	u64 window = value(0).total, all = value(1).total, waits = value(2).total;

	sample_after(20 * MS);
	ck_assert_uint_eq(value(0).total - window, 6 * MS);
	ck_assert_uint_eq(value(1).total - all, 20 * MS);
	ck_assert_uint_eq(value(2).total - waits, 14 * MS);
}

START_TEST(a_refusal_leaves_nothing_in_the_way_of_the_next_session)
{
	for (u64 access = 0;; access++) {
		power_on_plainly();
		refuse_from = access;
		ck_assert_int_eq(start(&request, false), 0);
		sample_after(20 * MS);
		aiectr_arming_stop(&arming);
		if (accesses <= access)
			break;

		refuse_from = U64_MAX;
		ck_assert_msg(!start(&request, false), "busy after a refusal of access %llu",
			      access);
		assert_next_interval_is_exact();
		aiectr_arming_stop(&arming);
		ck_assert_uint_eq(peek(model, CONTROL1) | peek(model, PC_EVENT0) |
					  peek(model, PC_EVENT2) | peek(model, MEMORY_CONTROL0) |
					  peek(model, BROADCAST3),
				  0);
		no_violations();
	}
	ck_assert_uint_gt(accesses, 100);
}
END_TEST

/* A source that is set just after a reset has no fence. The model objects; the fence must come back. */
START_TEST(a_reset_while_arming_leaves_no_channel_open)
{
	for (u64 access = 0;; access++) {
		power_on_plainly();
		plan_reset(access);
		ck_assert_int_eq(start(&request, false), 0);
		if (accesses <= access)
			break;

		ck_assert_msg(!model->violations ||
				      (peek(model, BLOCKED_SOUTH) & peek(model, BLOCKED_WEST) &
				       peek(model, BLOCKED_NORTH) & BIT(3)),
			      "open after a reset at access %llu", access);
		ck_assert_uint_le(model->violations, 1);
		sample_after(20 * MS);
		ck_assert_uint_eq(value(2).total, value(2).lost_intervals ? 0 : 14 * MS);
		assert_next_interval_is_exact();
	}
	ck_assert_uint_gt(accesses, 50);
}
END_TEST

/* A memory tile has numbers for more events than it has sticky bits. */
START_TEST(no_stop_event_leads_outside_the_tables)
{
	struct aiectr_ioc_counter counter = { { _i, 0, 0, 2 }, 1, .label = "open" };
	struct aiectr_request open = { pcs, _i == AIECTR_MODULE_CORE ? 4 : 0, &counter, 1, NULL, 0 };
	u32 taken = 0;

	power_on_plainly();
	for (counter.stop_event = 1; counter.stop_event <= 0xff; counter.stop_event++) {
		if (!aiectr_counter_valid(&engine, &counter))
			continue;
		ck_assert_int_eq(start(&open, false), 0);
		sample_after(MS);
		aiectr_arming_stop(&arming);
		no_violations();
		taken++;
	}
	ck_assert_uint_ge(taken, 126);
}
END_TEST

TEST_CASE("mishaps")
{
	tcase_add_test(tests, a_refusal_leaves_nothing_in_the_way_of_the_next_session);
	tcase_add_test(tests, a_reset_while_arming_leaves_no_channel_open);
	tcase_add_loop_test(tests, no_stop_event_leads_outside_the_tables, AIECTR_MODULE_CORE,
			    AIECTR_MODULES);
}
