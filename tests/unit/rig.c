// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "rig.h"

struct aiectr_model *model;
struct aiectr_engine engine;
struct aiectr_arming arming;
static u64 storage[32768];
static struct aiectr_tile_usage tile_usage[36 * 7];
struct aiectr_ioc_conflict conflict;

u64 accesses, refuse_from;

static bool refuses(struct aiectr_bus *bus)
{
	bus->refused |= accesses++ >= refuse_from;
	return bus->refused;
}

static u32 bus_read(struct aiectr_bus *bus, u32 address)
{
	return refuses(bus) ? 0 : aiectr_model_read(model, address);
}

static void bus_write(struct aiectr_bus *bus, u32 address, u32 value)
{
	if (!refuses(bus))
		aiectr_model_write(model, address, value);
}

static u64 bus_now_ns(struct aiectr_bus *bus)
{
	return model->now;
}

void power_on(u32 switches)
{
	static struct aiectr_bus bus = {
		.name = "test",
		.read = bus_read,
		.write = bus_write,
		.read_batch = aiectr_bus_read_each,
		.now_ns = bus_now_ns,
	};

	accesses = 0;
	refuse_from = U64_MAX;
	model = model_of_calls(switches);
	engine = (struct aiectr_engine){ .bus = &bus,
					 .chip = aiectr_chip_find(5),
					 .clock_hz = 1000 * MS,
					 .columns = 36,
					 .first_memtile_row = 1,
					 .memtile_rows = 2,
					 .first_core_row = 3,
					 .core_rows = 4,
					 .tile_usage = tile_usage };
	memset(tile_usage, 0, sizeof(tile_usage));
}

void power_on_plainly(void)
{
	power_on(0);
}

void no_violations(void)
{
	ck_assert_msg(!model->violations, "%s", model->violation);
}

int start(const struct aiectr_request *request, bool force)
{
	struct aiectr_arming *holder;

	ck_assert_int_eq(aiectr_arming_init(&arming, &engine, storage, request), 0);
	return aiectr_arming_start(&arming, force, &conflict, &holder);
}

void sample_after(u64 ns)
{
	model->now += ns;
	aiectr_arming_sample(&arming);
}
