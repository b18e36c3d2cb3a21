// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Runs the engine on a bus that only stores what is written, to list a plan's register writes. */

#include <stdlib.h>

#include "base/set.h"
#include "device/dry.h"
#include "device/hosted.h"

struct dry {
	struct aiectr_hosted hosted;
	struct aiectr_set words;
	bool failed;
	void (*write)(void *data, u32 address, u32 value);
	void *data;
};

struct word {
	u64 address;
	u64 value;
};

static struct word *word_at(struct dry *dry, u32 address)
{
	struct word *word = aiectr_set_add(&dry->words, &(struct word){ .address = address });

	dry->failed |= !word;
	return word;
}

static u32 bus_read(struct aiectr_bus *bus, u32 address)
{
	const struct word *word = word_at(container_of(bus, struct dry, hosted.bus), address);

	return word ? (u32)word->value : 0;
}

static void bus_write(struct aiectr_bus *bus, u32 address, u32 value)
{
	struct dry *dry = container_of(bus, struct dry, hosted.bus);
	u32 events = dry->hosted.engine.chip->modules[AIECTR_MODULE_CORE].events;
	struct word *word;

	/* The south side's broadcast blocks are set in one register and read back from another. */
	if (address % BIT(AIECTR_ROW_SHIFT) == events + AIECTR_BLOCK_SET(AIECTR_SOUTH))
		word = word_at(dry, address - AIECTR_BLOCK_SET(AIECTR_SOUTH) +
					    AIECTR_BLOCK_VALUE(AIECTR_SOUTH));
	else
		word = word_at(dry, address);
	if (word)
		word->value = value;
	if (dry->write)
		dry->write(dry->data, address, value);
}

static u64 bus_now_ns(struct aiectr_bus *bus)
{
	return 0;
}

int aiectr_dry_run(const struct aiectr_ioc_info *info, const struct aiectr_request *requests,
		   size_t count, void (*write)(void *data, u32 address, u32 value), void *data)
{
	static const struct aiectr_device_ops ops = {
		.new_session = aiectr_hosted_new_session,
		.start = aiectr_hosted_start,
		.free_session = aiectr_hosted_free_session,
	};
	struct dry dry = {
		.hosted.device = { .ops = &ops, .name = "the dry run" },
		.hosted.bus = {
			.name = "dry",
			.read = bus_read,
			.write = bus_write,
			.now_ns = bus_now_ns,
			.clock_check = AIECTR_CHECK_CLOCK_NEVER,
		},
		.hosted.engine = {
			.chip = aiectr_chip_named(info->generation),
			.columns = info->columns,
			.first_memtile_row = info->first_memtile_row,
			.memtile_rows = info->memtile_rows,
			.first_core_row = info->first_core_row,
			.core_rows = info->core_rows,
		},
		.words = { .item_size = sizeof(struct word), .key_size = sizeof(u64) },
		.write = write,
		.data = data,
	};
	struct aiectr_session **sessions;

	if (!dry.hosted.engine.chip)
		return aiectr_fail(EOPNOTSUPP, "the registers of %.*s are unknown to this aiectr",
				   AIECTR_NAME_SIZE, info->generation);
	sessions = aiectr_calloc(count, sizeof(struct aiectr_session *));
	dry.failed = !sessions || aiectr_hosted_init(&dry.hosted);
	for (size_t i = 0; i < count && !dry.failed; i++) {
		if (!requests[i].counter_count)
			continue;
		sessions[i] = aiectr_session_start(&dry.hosted.device, &requests[i],
						   AIECTR_START_FORCE);
		dry.failed |= !sessions[i];
	}

	dry.write = NULL;
	for (size_t i = 0; sessions && i < count; i++)
		aiectr_session_close(sessions[i]);
	free(sessions);
	aiectr_hosted_free(&dry.hosted);
	aiectr_set_free(&dry.words);
	return dry.failed ? -1 : 0;
}
