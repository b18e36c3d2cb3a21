// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: bus-reads WORKLOAD INTERVAL_US
 * Prints the reads for each counter and sample that the model sees in 4 s of a ring's samples, with
 * the PC window on every tile. That is long enough for the counters to wrap.
 */

#include <stdlib.h>

#include "../vm/window.h"
#include "device/workload/workload.h"
#include "model/model.h"

static struct aiectr_model *model;
static u64 now_ns;

static u32 bus_read(struct aiectr_bus *bus, u32 address)
{
	return aiectr_model_read(model, address);
}

static void bus_write(struct aiectr_bus *bus, u32 address, u32 value)
{
	aiectr_model_write(model, address, value);
}

static u64 bus_now_ns(struct aiectr_bus *bus)
{
	return now_ns;
}

static int measure(struct aiectr_engine *engine, void *storage, u64 interval_ns)
{
	static struct aiectr_ioc_value values[2 * WINDOW_TILES];
	struct aiectr_request request = window_request(WINDOW_TILES);
	struct aiectr_ioc_conflict conflict;
	struct aiectr_arming arming;
	u64 reads;

	if (aiectr_arming_init(&arming, engine, storage, &request) ||
	    aiectr_arming_acquire(&arming, false, &conflict))
		return 1;
	reads = model->reads;
	while (now_ns < 4 * NSEC_PER_SEC) {
		now_ns += interval_ns;
		model->now = now_ns * 5 / 4;
		aiectr_arming_tick(&arming, AIECTR_TICK_WHOLE, values);
	}
	printf("%.2f\n", (double)(model->reads - reads) / arming.ticks / arming.counter_count);
	return arming.lost_intervals || model->violations || values[1].total != model->now;
}

int main(int argc, char **argv)
{
	static struct aiectr_tile_usage tile_usage[36 * 7];
	struct aiectr_bus bus = {
		.read = bus_read,
		.write = bus_write,
		.read_batch = aiectr_bus_read_each,
		.now_ns = bus_now_ns,
	};
	struct aiectr_engine engine = {
		.bus = &bus,
		.chip = aiectr_chip_find(AIECTR_AIE2PS),
		.clock_hz = 1250000000,
		.columns = 36,
		.first_core_row = 3,
		.core_rows = 4,
		.tile_usage = tile_usage,
	};
	struct aiectr_workload_file file;
	void *storage;
	int status = 1;

	if (argc != 3 || aiectr_workload_load(argv[1], &file)) {
		fprintf(stderr, "usage: bus-reads WORKLOAD INTERVAL_US\n");
		return 2;
	}
	model = malloc(aiectr_model_size(file.workload));
	storage = malloc(aiectr_arming_size(&engine, 2 * WINDOW_TILES));
	if (model && storage) {
		aiectr_model_init(model, file.workload, &aiectr_model_ve2);
		status = measure(&engine, storage, strtoull(argv[2], NULL, 10) * NSEC_PER_USEC);
	}
	free(storage);
	free(model);
	aiectr_workload_free(&file);
	return status;
}
