// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Our tables against the reference tables, which were made from AMD's own. */

#include <stdlib.h>

#include "engine/engine.h"
#include "engine/events.h"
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

/* The bits of a register that has @part in its name, or of its fields that have. */
static u32 register_bits(const char *generation, const char *module, u32 offset, const char *part)
{
	FILE *table = open_reference("registers.tsv");
	char line[256], key[64];
	int length = snprintf(key, sizeof(key), "%s\t%s\t", generation, module);
	u64 bits = 0;

	while (fgets(line, sizeof(line), table)) {
		char *rest = line + length, *name, *field;
		unsigned long at, lsb, width;

		if (strncmp(line, key, length) != 0)
			continue;
		name = strsep(&rest, "\t");
		at = strtoul(strsep(&rest, "\t"), NULL, 16);
		field = strsep(&rest, "\t");
		lsb = strtoul(rest, &rest, 10);
		width = strtoul(rest, NULL, 10);
		if (at == offset && (strstr(name, part) || strstr(field, part)))
			bits |= (BIT_ULL(width) - 1) << lsb;
	}
	fclose(table);
	return bits;
}

static void assert_counters(const struct aiectr_chip *chip, unsigned int module)
{
	const char *name = aiectr_module_name(module);
	unsigned int kind = aiectr_tile_kind(module), n;
	char part[32];

	for (n = 0; n < chip->modules[module].counters; n++) {
		unsigned int counter = aiectr_counter_resource(module, n);
		struct aiectr_field control = aiectr_resource_field(chip, kind, counter);
		struct aiectr_field reset = aiectr_reset_event_field(chip, kind, counter);

		snprintf(part, sizeof(part), "cnt%u_st", n);
		ck_assert_uint_eq(control.bits << control.shift,
				  register_bits(chip->name, name, control.offset, part));
		snprintf(part, sizeof(part), "cnt%u_reset", n);
		ck_assert_uint_eq(reset.bits << reset.shift,
				  register_bits(chip->name, name, reset.offset, part));
		snprintf(part, sizeof(part), "performance_counter%u", n);
		ck_assert_uint_eq(aiectr_count_offset(chip, kind, counter),
				  register_offset(chip->name, name, part));
	}
	ck_assert(!register_bits(chip->name, name, chip->modules[module].counter + 4 * n, ""));
}

/* A group's event and its register name it alike, in their last word or two. */
static void assert_group(const struct aiectr_chip *chip, unsigned int module,
			 const struct aiectr_group *group)
{
	const char *event = aiectr_event_name(chip->vendor_generation, module, group->event);
	char part[32];

	ck_assert_int_eq(sscanf(event, "group_%31[a-z]", part), 1);
	ck_assert_uint_eq(group->members,
			  register_bits(chip->name, aiectr_module_name(module), group->mask, part));
}

static void assert_combo_field(const struct aiectr_chip *chip, unsigned int resource,
			       const char *low, const char *high)
{
	struct aiectr_field field = aiectr_resource_field(chip, AIECTR_MODULE_SHIM, resource);

	ck_assert_uint_eq(field.bits << field.shift,
			  register_bits(chip->name, "shim", field.offset, low) |
				  register_bits(chip->name, "shim", field.offset, high));
}

static void assert_sources(const struct aiectr_chip *chip, unsigned int module)
{
	const struct aiectr_module *table = &chip->modules[module];
	const char *name = aiectr_module_name(module);

	ck_assert_uint_eq(table->events + AIECTR_BROADCAST_SOURCE(15),
			  register_offset(chip->name, name, "event_broadcast15"));
	ck_assert_uint_eq(table->events + AIECTR_EVENT_STATUS(127),
			  register_offset(chip->name, name, "event_status3"));
	if (module != AIECTR_MODULE_MEMORY)
		ck_assert_uint_eq(table->port_slots + 4,
				  register_offset(chip->name, name,
						  "stream_switch_event_port_selection_1"));
	if (module == AIECTR_MODULE_MEMTILE)
		ck_assert_uint_eq(table->dma_selectors,
				  register_offset(chip->name, name, "dma_event_channel_selection"));
	if (aiectr_tile_kind(module) == AIECTR_MODULE_CORE)
		ck_assert_uint_eq(table->events + AIECTR_BLOCK_VALUE(AIECTR_EAST),
				  register_offset(chip->name, name,
						  "event_broadcast_block_east_value"));
	if (module == AIECTR_MODULE_SHIM) {
		assert_combo_field(chip, AIECTR_FIRST_COMBO, "eventa", "eventb");
		assert_combo_field(chip, AIECTR_FIRST_COMBO + 1, "eventc", "eventd");
		assert_combo_field(chip, AIECTR_FIRST_OPERATION, "combo0", "combo0");
		assert_combo_field(chip, AIECTR_FIRST_OPERATION + 1, "combo1", "combo1");
	}
	for (size_t i = 0; i < ARRAY_SIZE(table->groups) && table->groups[i].mask; i++)
		assert_group(chip, module, &table->groups[i]);
}

/* An event's name says which slot, selector, combo or channel it depends on. */
static void assert_dependence(const struct aiectr_chip *chip, unsigned int module, u32 event)
{
	const char *name = aiectr_event_name(chip->vendor_generation, module, event);
	const char *selector = name ? strstr(name, "_sel") : NULL;
	u64 expected = 0;

	if (!name)
		return;
	if (!strncmp(name, "port_", 5))
		expected = BIT_ULL(AIECTR_FIRST_PORT + strtoul(strrchr(name, '_') + 1, NULL, 10));
	else if (!strncmp(name, "broadcast_", 10))
		expected = BIT_ULL(AIECTR_FIRST_BROADCAST + strtoul(name + 10, NULL, 10));
	else if (module == AIECTR_MODULE_SHIM && !strncmp(name, "combo_event_", 12))
		expected = (name[12] < '2' ? BIT_ULL(name[12] - '0') : 3) *
			   (BIT_ULL(AIECTR_FIRST_COMBO) | BIT_ULL(AIECTR_FIRST_OPERATION));
	else if (selector && !strncmp(name, "dma_", 4))
		expected = BIT_ULL(AIECTR_FIRST_SELECTOR + 2 * (name[4] == 'm') + selector[4] - '0');
	ck_assert_uint_eq(aiectr_event_needs(chip, module, event) &
				  ~(AIECTR_ALL_PCS | AIECTR_ALL_GROUPS),
			  expected);
}

START_TEST(chip_offsets_match)
{
	const struct aiectr_chip *chip = aiectr_chip_find(generations[_i].vendor_number);
	const char *name = generations[_i].name;

	ck_assert_str_eq(chip->name, name);
	ck_assert_uint_eq(chip->column_clock, register_offset(name, "shim", "column_clock_control"));
	ck_assert_uint_eq(chip->pc_event + 12, register_offset(name, "core", "pc_event3"));
	ck_assert_uint_eq(chip->debug_control2, register_offset(name, "core", "debug_control2"));
	for (unsigned int module = AIECTR_MODULE_CORE; module < AIECTR_MODULES; module++) {
		assert_counters(chip, module);
		assert_sources(chip, module);
		for (u32 event = 0; event <= chip->modules[module].event_mask; event++)
			assert_dependence(chip, module, event);
	}
}
END_TEST

START_TEST(engine_events_match)
{
	const char *name = generations[_i].name;

	assert_event(name, AIECTR_EVENT_TRUE, "true");
	assert_event(name, AIECTR_EVENT_GROUP_0, "group_0");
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
