// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Our tables against the reference tables, which were made from AMD's own. */

#include <stdlib.h>

#include "engine/engine.h"
#include "fixture.h"

static unsigned long register_offset(const char *generation, const char *module, const char *name)
{
	FILE *table = open_reference("registers.tsv");
	char line[256], key[128];
	int length = snprintf(key, sizeof(key), "%s\t%s\t%s\t", generation, module, name);
	bool found = false;

	while (!found && fgets(line, sizeof(line), table))
		found = !strncmp(line, key, length);
	fclose(table);
	ck_assert_msg(found, "no register %s", key);
	return strtoul(line + length, NULL, 16);
}

static void assert_event(const char *generation, unsigned int number, const char *name)
{
	FILE *table = open_reference("events.tsv");
	char line[256], row[128];
	bool found = false;

	snprintf(row, sizeof(row), "%s\tcore\t%u\t%s\n", generation, number, name);
	while (!found && fgets(line, sizeof(line), table))
		found = !strcmp(line, row);
	fclose(table);
	ck_assert_msg(found, "no event %s", row);
}

static const struct {
	const char *name;
	unsigned int vendor_number;
} generations[] = { { "aie2", 2 }, { "aie2p", 4 }, { "aie2ps", 5 } };

static const char *const module_names[] = { NULL, "core", "memory", "memtile", "shim" };

START_TEST(chip_offsets_match)
{
	const struct aiectr_chip *chip = aiectr_chip_find(generations[_i].vendor_number);
	const char *name = generations[_i].name;

	ck_assert_str_eq(chip->name, name);
	ck_assert_uint_eq(chip->column_clock, register_offset(name, "shim", "column_clock_control"));
	ck_assert_uint_eq(chip->pc_event + 12, register_offset(name, "core", "pc_event3"));
	ck_assert_uint_eq(chip->debug_control2, register_offset(name, "core", "debug_control2"));
	for (int m = AIECTR_MODULE_CORE; m < AIECTR_MODULES; m++)
		ck_assert_uint_eq(chip->modules[m].counter,
				  register_offset(name, module_names[m], "performance_counter0"));
}
END_TEST

START_TEST(engine_events_match)
{
	const char *name = generations[_i].name;

	assert_event(name, AIECTR_EVENT_TRUE, "true");
	assert_event(name, AIECTR_EVENT_GROUP_PC, "group_pc_event");
	assert_event(name, AIECTR_EVENT_PC_0, "pc_0");
	assert_event(name, AIECTR_EVENT_PC_1, "pc_1");
	assert_event(name, AIECTR_EVENT_PC_3, "pc_3");
	assert_event(name, AIECTR_EVENT_PC_RANGE_0_1, "pc_range_0_1");
	assert_event(name, AIECTR_EVENT_PC_RANGE_2_3, "pc_range_2_3");
	assert_event(name, AIECTR_EVENT_GROUP_STALL, "group_stall");
	assert_event(name, AIECTR_EVENT_ACTIVE, "active");
	assert_event(name, AIECTR_EVENT_DISABLED, "disabled");
}
END_TEST

START_TEST(workload_events_match)
{
	for (int i = 0; aiectr_workload_event_names[i]; i++)
		assert_event("aie2ps", aiectr_workload_events[i], aiectr_workload_event_names[i]);
}
END_TEST

TEST_CASE("reference")
{
	if (!have_reference("reference"))
		return;
	tcase_add_loop_test(tests, chip_offsets_match, 0, ARRAY_SIZE(generations));
	tcase_add_loop_test(tests, engine_events_match, 0, ARRAY_SIZE(generations));
	tcase_add_test(tests, workload_events_match);
}
