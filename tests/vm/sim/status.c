// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The status query of the amdxdna stand-in on PCI. Events, locks, SP and LR are filler. */

#include <linux/delay.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "abi.h"
#include "context.h"

/* It is not zero, so that reading at a wrong offset shows. */
#define FILLER 0x01

struct core_tile {
	u32 dma[2][2];
	u32 events[2][4];
	u32 status;
	u32 pc;
	u32 sp;
	u32 lr;
	u8 locks[16];
};

struct column {
	struct core_tile cores[4];
	struct {
		u32 dma[6][2];
		u32 events[6];
		u8 locks[64];
	} memory;
	struct {
		u32 dma[2][2];
		u32 events[4];
		u8 locks[16];
	} shim;
};

struct status_query {
	u64 buffer;
	u32 size;
	u32 filled;
};

#define DESCRIBE(tiles, tile, event_words)                         \
	do {                                                       \
		(tiles).channels = ARRAY_SIZE((tile).dma);         \
		(tiles).locks = sizeof((tile).locks);              \
		(tiles).event_registers = ARRAY_SIZE(event_words); \
	} while (0)

void sim_status_describe(struct sim_xdna_metadata *metadata)
{
	struct column column;

	metadata->column_size = sizeof(column);
	metadata->version[0] = 1;
	metadata->version[1] = 1;
	DESCRIBE(metadata->core, column.cores[0], column.cores[0].events[0]);
	DESCRIBE(metadata->memory, column.memory, column.memory.events);
	DESCRIBE(metadata->shim, column.shim, column.shim.events);
}

static void peek_channels(struct aiectr_model *model, u32 s2mm, u32 mm2s, u32 (*dma)[2], u32 count)
{
	for (u32 i = 0; i < count; i++) {
		aiectr_model_peek(model, s2mm + 4 * i, &dma[i][0]);
		aiectr_model_peek(model, mm2s + 4 * i, &dma[i][1]);
	}
}

static void peek_column(struct aiectr_model *model, u32 base, struct column *column)
{
	u32 pc = sim_board.shape->generation == AIECTR_MODEL_AIE2 ? 0x31100 : 0x30f00;

	peek_channels(model, base + 0x1d220, base + 0x1d228, column->shim.dma, 2);
	base += 1 << 20;
	peek_channels(model, base + 0xa0660, base + 0xa0680, column->memory.dma, 6);
	for (u32 row = 0; row < ARRAY_SIZE(column->cores); row++) {
		struct core_tile *core = &column->cores[row];

		base += 1 << 20;
		peek_channels(model, base + 0x1df00, base + 0x1df10, core->dma, 2);
		aiectr_model_peek(model, base + 0x32004, &core->status);
		aiectr_model_peek(model, base + pc, &core->pc);
	}
}

/* Fills @columns by their physical numbers, and returns a bit for each that has a context. */
static unsigned long peek_partitions(struct column *columns)
{
	unsigned long filled = 0, flags;
	struct sim_queue *queue;

	list_for_each_entry(queue, &sim_queues, node) {
		struct sim_partition *partition = queue->partition;
		struct aiectr_model *model;

		sim_queue_run(queue);
		model = sim_array_lock(partition->array, &flags);
		for (u32 i = 0; i < partition->columns; i++) {
			peek_column(model, i << 25, &columns[partition->first + i]);
			filled |= BIT(partition->first + i);
		}
		sim_array_unlock(partition->array, flags);
	}
	return filled;
}

int sim_status_query(void __user *argument)
{
	u32 size = sim_board.shape->columns * sizeof(struct column), packed = 0;
	struct status_query query;
	struct column *columns;
	int err;

	if (copy_from_user(&query, argument, sizeof(query)))
		return -EFAULT;
	if (sim_is_legacy() ? query.size < size : query.size > size)
		return sim_logged(-EINVAL);
	columns = kmalloc(size, GFP_KERNEL);
	if (!columns)
		return -ENOMEM;

	atomic64_inc(&sim_tally.queries);
	if (sim_board.query_us)
		usleep_range(sim_board.query_us, sim_board.query_us);
	memset(columns, FILLER, size);
	query.filled = peek_partitions(columns) | sim_board.busy_columns;
	for (u32 i = 0; i < sim_board.shape->columns; i++) {
		if (query.filled & BIT(i))
			memmove(&columns[packed++], &columns[i], sizeof(*columns));
	}

	size = packed * sizeof(*columns);
	if (size > query.size)
		err = sim_logged(-EINVAL);
	else if (copy_to_user(u64_to_user_ptr(query.buffer), columns, size))
		err = -EFAULT;
	else
		err = copy_to_user(argument, &query, sizeof(query)) ? -EFAULT : 0;
	kfree(columns);
	return err;
}
