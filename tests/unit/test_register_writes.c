// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The engine against the accesses that AMD's library makes. Where a row is about something that we
 * program, the engine must make that write. We also read and clear registers that we never program,
 * such as those of ECC's counters; for those, our tables must give the row's address and mask.
 */

#include <stdlib.h>

#include "device/dry.h"
#include "engine/events.h"
#include "fixture.h"

#define ARRAY_BASE 0x20000000000ULL

struct row {
	struct aiectr_ioc_info info;
	const struct aiectr_chip *chip;
	struct aiectr_ioc_unit unit;
	const char *operation;
	const char *arguments;
	bool rejected;
	u32 address;
	u32 offset;
	u32 mask;
	u32 value;
	/* What the engine is asked for, and whether it then made the row's write. */
	struct aiectr_ioc_counter counter;
	struct aiectr_ioc_route routes[2];
	struct aiectr_ioc_pc pcs[AIECTR_PC_EVENTS];
	struct aiectr_request request;
	bool written;
};

/* An event's number follows its name, in brackets. */
static u32 argument(const struct row *row, const char *key)
{
	const char *value = strstr(row->arguments, key);

	ck_assert_msg(value, "no %s in %s", key, row->arguments);
	value += strlen(key);
	return strtoul(*value > '9' ? strchr(value, '(') + 1 : value, NULL, 0);
}

static bool is(const struct row *row, const char *operation)
{
	return !strcmp(row->operation + strlen("XAie_"), operation);
}

static void note_write(void *data, u32 address, u32 value)
{
	struct row *row = data;

	row->written |= address == row->address && (value & row->mask) == row->value;
}

static int play(struct row *row)
{
	return aiectr_dry_run(&row->info, &row->request, 1, note_write, row);
}

static void assert_played(struct row *row)
{
	ck_assert_msg(!play(row) && row->written, "%s %s %s", row->chip->name, row->operation,
		      row->arguments);
}

static void assert_field(const struct row *row, struct aiectr_field field)
{
	ck_assert_uint_eq(field.offset, row->offset);
	ck_assert_uint_eq(field.bits << field.shift, row->mask);
}

static void add_route(struct row *row, u16 resource, u8 index, u16 source)
{
	row->routes[0] = (struct aiectr_ioc_route){ row->unit, resource, .source = source };
	row->routes[0].unit.module = aiectr_tile_kind(row->unit.module);
	row->routes[0].unit.index = index;
	row->request.route_count = 1;
}

static void check_counter(struct row *row)
{
	const struct aiectr_module *module = &row->chip->modules[row->unit.module];
	u32 number = argument(row, "counter="), kind = aiectr_tile_kind(row->unit.module);
	u32 counter = aiectr_counter_resource(row->unit.module, number);
	bool ours = number >= module->first_free_counter && !row->rejected;

	row->counter.unit.index = number;
	if (!ours)
		ck_assert_int_eq(play(row), -1);
	if (row->rejected)
		return;

	if (is(row, "PerfCounterResetControlSet"))
		assert_field(row, aiectr_reset_event_field(row->chip, kind, counter));
	else if (is(row, "PerfCounterControlSet") || is(row, "PerfCounterControlReset"))
		assert_field(row, aiectr_resource_field(row->chip, kind, counter));
	else
		ck_assert_uint_eq(aiectr_count_offset(row->chip, kind, counter), row->offset);

	if (is(row, "PerfCounterControlSet")) {
		row->counter.start_event = argument(row, "start=");
		row->counter.stop_event = argument(row, "stop=");
		row->counter.group_mask = kind == row->unit.module && kind == AIECTR_MODULE_CORE &&
					  row->counter.start_event == AIECTR_EVENT_GROUP_STALL;
		/* We program no counter without a stop event. */
		ours &= row->counter.stop_event != AIECTR_EVENT_NONE;
	}
	if (ours && (is(row, "PerfCounterControlSet") || is(row, "PerfCounterReset")))
		assert_played(row);
}

static void check_broadcast(struct row *row)
{
	static const char *const sides[] = { "SOUTH", "WEST", "NORTH", "EAST" };
	u32 channel = argument(row, "channel="), side = 0;
	u32 block = row->chip->modules[row->unit.module].events;
	bool is_source = is(row, "EventBroadcast"),
	     is_core = row->unit.module == AIECTR_MODULE_CORE;

	while (!is_source && !strstr(row->arguments, sides[side]))
		side++;
	if (is_source)
		ck_assert_uint_eq(block + AIECTR_BROADCAST_SOURCE(channel), row->offset);
	else if (is(row, "EventBroadcastBlockDir"))
		ck_assert_uint_eq(block + AIECTR_BLOCK_SET(side), row->offset);
	else
		ck_assert_uint_eq(block + AIECTR_BLOCK_CLEAR(side), row->offset);

	add_route(row, AIECTR_RESOURCE_BROADCAST, channel, is_source ? argument(row, "event=") : 1);
	if (!channel)
		ck_assert_int_eq(play(row), -1);
	else if (is_source ? is_core : !is_core || side != AIECTR_EAST)
		assert_played(row);
}

/* Returns false for an operation that we do not perform. */
static bool check_row(struct row *row)
{
	if (!strncmp(row->operation, "XAie_PerfCounter", 16) &&
	    !is(row, "PerfCounterEventValueSet")) {
		check_counter(row);
		return true;
	}
	if (!strncmp(row->operation, "XAie_EventBroadcast", 19) &&
	    aiectr_tile_kind(row->unit.module) == AIECTR_MODULE_CORE) {
		check_broadcast(row);
		return true;
	}

	if (is(row, "EventPCEnable")) {
		row->pcs[argument(row, "id=")].pc = argument(row, "pc=");
	} else if (is(row, "EventPCReset")) {
		assert_field(row, aiectr_resource_field(row->chip, AIECTR_MODULE_CORE,
							AIECTR_FIRST_PC + argument(row, "id=")));
		return true;
	} else if (is(row, "EventGroupControl")) {
		row->counter.start_event = argument(row, "group=");
		row->counter.group_mask = argument(row, "mask=");
	} else if (is(row, "EventSelectDmaChannel")) {
		add_route(row, AIECTR_RESOURCE_DMA_SELECTOR,
			  argument(row, "select=") + (strstr(row->arguments, "MM2S") ? 2 : 0),
			  argument(row, "channel="));
	} else if (is(row, "EventSelectStrmPort")) {
		u32 slot = argument(row, "select=");

		assert_field(row, aiectr_resource_field(row->chip, row->unit.module,
							AIECTR_FIRST_PORT + slot));
		/* A slot holds port 0 from the start, so that takes no write. */
		if (!row->value)
			return true;
		add_route(row, AIECTR_RESOURCE_PORT_SLOT, slot, row->value >> slot % 4 * 8);
	} else {
		return false;
	}
	assert_played(row);
	return true;
}

static void read_place(struct row *row, char **cells)
{
	unsigned long physical_row = strtoul(cells[2], NULL, 10);

	row->chip = aiectr_chip_named(cells[0]);
	row->info = (struct aiectr_ioc_info){
		.columns = 38,
		.first_memtile_row = 1,
		.memtile_rows = 2,
		.first_core_row = 3,
		.core_rows = 8,
	};
	snprintf(row->info.generation, sizeof(row->info.generation), "%s", cells[0]);
	row->unit.module = AIECTR_MODULE_CORE;
	while (strcmp(aiectr_module_name(row->unit.module), cells[3]) != 0)
		row->unit.module++;
	row->unit.column = strtoul(cells[1], NULL, 10);
	row->unit.row = physical_row >= 3 ? physical_row - 3 : physical_row / 2;
}

/* Returns whether the row is to be trusted. */
static bool read_row(char *line, struct row *row)
{
	char *cells[13];

	for (size_t i = 0; i < ARRAY_SIZE(cells); i++)
		cells[i] = strsep(&line, "\t\n");
	if (strcmp(cells[12], "ok") != 0)
		return false;

	*row = (struct row){
		.operation = cells[4],
		.arguments = cells[5],
		.rejected = !strcmp(cells[6], "rejected"),
		.address = strtoull(cells[7], NULL, 16) - ARRAY_BASE,
		.mask = strtoul(cells[8], NULL, 16),
		.value = strtoul(cells[9], NULL, 16),
		.offset = strtoul(cells[10], NULL, 16),
		.counter = { .start_event = 1, .stop_event = 1, .label = "any" },
		.request = { row->pcs, 0, &row->counter, 1, row->routes, 0 },
	};
	read_place(row, cells);
	row->counter.unit = row->unit;
	row->counter.unit.index = row->chip->modules[row->unit.module].first_free_counter;
	while (row->unit.module == AIECTR_MODULE_CORE && row->request.pc_count < AIECTR_PC_EVENTS) {
		row->pcs[row->request.pc_count].unit = row->unit;
		row->pcs[row->request.pc_count].unit.index = row->request.pc_count;
		row->request.pc_count++;
	}
	return true;
}

START_TEST(every_trusted_row_agrees)
{
	FILE *table = open_reference("register-writes.tsv");
	unsigned int checked = 0;
	char line[512];
	struct row row;

	while (fgets(line, sizeof(line), table))
		checked += read_row(line, &row) && check_row(&row);
	fclose(table);
	/* All but timers, Event_Value, Event_Generate, PC disabling, and broadcasts outside a core tile. */
	ck_assert_uint_eq(checked, 194);
}
END_TEST

TEST_CASE("register writes")
{
	if (have_reference("register writes"))
		tcase_add_test(tests, every_trusted_row_agrees);
}
