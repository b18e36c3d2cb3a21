// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The model's register map and event numbers, against the reference tables. */

#include <fnmatch.h>
#include <stdlib.h>

#include "fixture.h"

#define MAX_ROWS 400

/* A row of either table: a register's field, or an event and its number in @value. */
struct row {
	char name[64];
	char field[64];
	u32 value, lsb, width, reset;
};

/* An empty row ends it. */
struct table {
	struct row rows[MAX_ROWS];
	size_t count;
};

static const struct {
	const char *name;
	const struct aiectr_model_shape *shape;
} generations[] = {
	{ "aie2", &aiectr_model_vek280 },
	{ "aie2", &aiectr_model_npu1 },
	{ "aie2p", &aiectr_model_npu4 },
	{ "aie2ps", &aiectr_model_ve2 },
};

static const struct {
	const char *name;
	enum aiectr_model_tile_kind kind;
} modules[] = {
	{ "core", AIECTR_MODEL_CORE_TILE },
	{ "memory", AIECTR_MODEL_CORE_TILE },
	{ "memtile", AIECTR_MODEL_MEMTILE },
	{ "shim", AIECTR_MODEL_SHIM },
};

#define CASES (ARRAY_SIZE(generations) * ARRAY_SIZE(modules))

/* One module of one generation. */
static const struct aiectr_model_shape *shape;
static enum aiectr_model_tile_kind kind;
static const char *module;
static struct table fields, events;
static u32 tile;

static u32 take_number(char **line)
{
	return strtoul(strsep(line, "\t\n"), NULL, 0);
}

static void take_name(char **line, char name[64])
{
	snprintf(name, 64, "%s", strsep(line, "\t\n"));
}

static void read_table(const char *file, const char *generation, struct table *table)
{
	FILE *stream = open_reference(file);
	char line[256], key[32];
	int length = snprintf(key, sizeof(key), "%s\t%s\t", generation, module);

	memset(table, 0, sizeof(*table));
	while (fgets(line, sizeof(line), stream)) {
		struct row *row = &table->rows[table->count];
		char *rest = line + length;

		if (strncmp(line, key, length) != 0)
			continue;
		ck_assert_uint_lt(++table->count, MAX_ROWS);
		if (table == &events) {
			row->value = take_number(&rest);
			take_name(&rest, row->name);
			continue;
		}
		take_name(&rest, row->name);
		row->value = take_number(&rest);
		take_name(&rest, row->field);
		row->lsb = take_number(&rest);
		row->width = take_number(&rest);
		row->reset = take_number(&rest);
	}
	fclose(stream);
	ck_assert_uint_gt(table->count, 50);
}

static void choose(size_t which)
{
	size_t generation = which / ARRAY_SIZE(modules);

	shape = generations[generation].shape;
	module = modules[which % ARRAY_SIZE(modules)].name;
	kind = modules[which % ARRAY_SIZE(modules)].kind;
	tile = (kind == AIECTR_MODEL_CORE_TILE ? shape->first_core_row : kind == AIECTR_MODEL_MEMTILE)
	       << 20;
	read_table("registers.tsv", generations[generation].name, &fields);
	read_table("events.tsv", generations[generation].name, &events);
}

static bool matches(const char *name, const char *pattern)
{
	return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

static const struct row *find(const struct table *table, const char *name, const char *field)
{
	for (const struct row *row = table->rows; *row->name; row++) {
		if (matches(row->name, name) && matches(row->field, field))
			return row;
	}
	ck_abort_msg("the %s has no %s %s", module, name, field);
	return NULL;
}

static void set_field(struct aiectr_model *model, const struct row *row, u32 value)
{
	u32 address = tile + row->value, mask = (u32)(BIT_ULL(row->width) - 1) << row->lsb;

	aiectr_model_poke(model, address, (peek(model, address) & ~mask) | value << row->lsb);
}

static void set_counter(struct aiectr_model *model, u32 n, const char *role, u32 event)
{
	char field[32];

	snprintf(field, sizeof(field), "cnt%u_%s_event", n, role);
	set_field(model, find(&fields, "performance_control?", field), event);
}

/* How often @event is high in the next ten cycles. */
static u32 count_of(struct aiectr_model *model, u32 event)
{
	u32 counter = tile + find(&fields, "performance_counter1", "*")->value;

	set_counter(model, 1, "start", event);
	set_counter(model, 1, "stop", event);
	aiectr_model_poke(model, counter, 0);
	model->now += 10;
	return peek(model, counter);
}

/* A memory tile's selectors are set to channels 0 and 1, so its events are named as the others' are. */
static struct aiectr_model *raising(const char *event)
{
	const char *selector = matches(event, "dma_*_sel*") ? strstr(event, "sel") : NULL;
	struct aiectr_model *model;
	char name[160];

	if (selector)
		snprintf(name, sizeof(name), "%.*s%s", (int)(selector - event), event, selector + 3);
	else
		snprintf(name, sizeof(name), "%s.%s", module, event);
	model = model_raising(shape, kind, name);
	if (selector) {
		set_field(model, find(&fields, "dma_event_channel_selection", "s2mm_sel1*"), 1);
		set_field(model, find(&fields, "dma_event_channel_selection", "mm2s_sel1*"), 1);
	}
	return model;
}

static struct aiectr_model *any_model(void)
{
	return raising("user_event_0");
}

static bool is_modelled(const char *name)
{
	return matches(name,
		       "@(performance_control?|performance_counter?|pc_event?|debug_control2|event_status?|event_group_*|stream_switch_event_port_selection_?|dma_event_channel_selection|column_clock_control|core_pc|core_status)") ||
	       (kind == AIECTR_MODEL_CORE_TILE && matches(name, "event_broadcast*")) ||
	       (kind == AIECTR_MODEL_SHIM && matches(name, "combo_event_*"));
}

/* What ECC scrubbing and the firmware leave in a register that resets to zero. */
static u32 left_by_setup(const char *name)
{
	if (!matches(module, "@(core|memtile)"))
		return matches(name, "column_clock_control");
	return matches(name, "performance_control0") ? 0x0101 :
	       matches(name, "performance_control2") ? 5 :
						       0;
}

static void check_register(struct aiectr_model *model, const char *name)
{
	u32 address = tile + find(&fields, name, "*")->value, bits = 0, reset = left_by_setup(name),
	    value;

	for (const struct row *row = fields.rows; *row->name; row++) {
		if (strcmp(row->name, name) == 0) {
			bits |= (BIT_ULL(row->width) - 1) << row->lsb;
			reset |= row->reset << row->lsb;
		}
	}
	aiectr_model_reset(model);
	ck_assert_msg(aiectr_model_peek(model, address, &value) == is_modelled(name), "%s", name);
	if (!is_modelled(name) || matches(name, "core_@(pc|status)"))
		return;
	ck_assert_msg(value == reset, "%s begins as %#x", name, value);
	if (matches(name, "@(event_status?|*_set|*_clr|column_clock_control)"))
		return;
	aiectr_model_poke(model, address, U32_MAX);
	ck_assert_msg(peek(model, address) == bits, "%s holds %#x", name, peek(model, address));
}

START_TEST(has_the_listed_registers_and_no_others)
{
	struct aiectr_model *model;
	u32 listed = 0, found = 0, value;

	choose(_i);
	model = any_model();
	for (const struct row *row = fields.rows; *row->name; row++) {
		if (row == find(&fields, row->name, "*")) {
			check_register(model, row->name);
			listed += is_modelled(row->name);
		}
	}
	/* The memory module is the part of its tile below the core's registers. */
	for (u32 offset = 0; offset < 1 << 20; offset += 4) {
		if (kind != AIECTR_MODEL_CORE_TILE || (offset < 0x20000) == (module[0] == 'm'))
			found += aiectr_model_peek(model, tile + offset, &value);
	}
	/* The table lacks the DMA channels' status, which test_cores.c has. */
	if (!matches(module, "core"))
		listed += kind == AIECTR_MODEL_MEMTILE ? 12 : 4;
	ck_assert_uint_eq(found, listed);
}
END_TEST

START_TEST(each_counter_obeys_its_own_fields)
{
	choose(_i);
	for (const struct row *row = fields.rows; *row->name; row++) {
		u32 n = row->name[strlen(row->name) - 1] - '0', event;
		struct aiectr_model *model;

		if (!matches(row->name, "performance_counter?"))
			continue;
		model = any_model();
		event = find(&events, "user_event_0", "*")->value;
		set_counter(model, n, "start", event);
		set_counter(model, n, "stop", event);
		model->now = 20;
		ck_assert_uint_eq(peek(model, tile + row->value), 6);
		set_counter(model, n, "stop", 0);
		set_counter(model, n, "reset", event);
		model->now = 40;
		ck_assert_uint_eq(peek(model, tile + row->value), 7);
	}
}
END_TEST

static bool is_derived(const char *name)
{
	return matches(name, "@(none|true|active|*group_*|pc_*|port_*|broadcast_*)");
}

static bool has_fired(struct aiectr_model *model, u32 event)
{
	char name[32];

	snprintf(name, sizeof(name), "event_status%u", event / 32);
	return peek(model, tile + find(&fields, name, "*")->value) >> event % 32 & 1;
}

/* The tables list each group's members straight after it, but for the user events of a shim. */
START_TEST(each_raw_event_is_raised_by_name_and_joins_its_group)
{
	const struct row *group = NULL;

	choose(_i);
	for (const struct row *row = events.rows; *row->name; row++) {
		bool is_member = !(kind == AIECTR_MODEL_SHIM && matches(row->name, "user_event_?"));
		struct aiectr_model *model;
		char name[160];
		u32 signal;

		if (matches(row->name, "*group_*"))
			group = row;
		if (is_derived(row->name)) {
			snprintf(name, sizeof(name), "%s.%.63s", module, row->name);
			ck_assert_int_eq(aiectr_workload_signal(shape, kind, name, &signal),
					 AIECTR_IS_DERIVED);
			continue;
		}
		if (matches(row->name, "conflict_dm_bank_@(8|9|1?)"))
			is_member = shape->generation == AIECTR_MODEL_AIE2;

		model = raising(row->name);
		ck_assert_msg(!has_fired(model, row->value), "%s", row->name);
		ck_assert_msg(count_of(model, row->value) == 3, "%s", row->name);
		ck_assert_msg(has_fired(model, row->value), "%s", row->name);
		/* The stall group has "active" in it, and so is always high. */
		if (group && !matches(group->name, "group_stall"))
			ck_assert_msg(count_of(model, group->value) == 3 * is_member, "%s in %s",
				      row->name, group->name);
	}
}
END_TEST

/* A few fields are not named as their events are. */
static const struct row *member_of(const struct row *field)
{
	char pattern[80];

	if (kind == AIECTR_MODEL_SHIM && matches(field->field, "lock_sel*"))
		snprintf(pattern, sizeof(pattern), "lock_%s", field->field + strlen("lock_sel"));
	else
		snprintf(pattern, sizeof(pattern), "%s?(_halted|d)", field->field);
	return find(&events, pattern, "*");
}

START_TEST(each_mask_bit_lets_its_member_through)
{
	choose(_i);
	for (const struct row *field = fields.rows; *field->name; field++) {
		const struct row *member, *group;
		struct aiectr_model *model;

		if (!matches(field->name, "event_group_*") || is_derived(field->field))
			continue;
		member = member_of(field);
		for (group = member; !matches(group->name, "group_*");)
			group--;
		model = raising(member->name);
		aiectr_model_poke(model, tile + field->value, BIT(field->lsb));
		ck_assert_msg(count_of(model, group->value) == 3, "%s", field->field);
		aiectr_model_poke(model, tile + field->value, BIT(field->lsb ? 0 : 1));
		ck_assert_msg(count_of(model, group->value) == 0, "%s", field->field);
	}
}
END_TEST

TEST_CASE("model reference")
{
	if (!have_reference("model reference"))
		return;
	tcase_add_loop_test(tests, has_the_listed_registers_and_no_others, 0, CASES);
	tcase_add_loop_test(tests, each_counter_obeys_its_own_fields, 0, CASES);
	tcase_add_loop_test(tests, each_raw_event_is_raised_by_name_and_joins_its_group, 0, CASES);
	tcase_add_loop_test(tests, each_mask_bit_lets_its_member_through, 0, CASES);
}
