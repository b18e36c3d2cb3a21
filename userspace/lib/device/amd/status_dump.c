// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The answer to amdxdna's status query. A column has its core tiles, its memory tiles and then its
 * shim. A tile has two status words for each DMA channel, its event registers, and a byte for each
 * lock. Before the locks, a core tile has its memory module's events, then status, PC, SP and LR.
 */

#include <limits.h>

#include "device/amd/status_dump.h"
#include "engine/chip.h"

#define CHANNEL_SIZE	    (2 * sizeof(u32))
#define CORE_REGISTERS_SIZE (4 * sizeof(u32))

static size_t tile_size(const struct xdna_tiles *tiles)
{
	return tiles->channels * CHANNEL_SIZE + tiles->event_registers * sizeof(u32) + tiles->locks;
}

static size_t core_size(const struct xdna_metadata *metadata)
{
	return tile_size(&metadata->core) + metadata->core.event_registers * sizeof(u32) +
	       CORE_REGISTERS_SIZE;
}

static size_t offset_of_row(const struct xdna_metadata *metadata, unsigned int row)
{
	if (row >= metadata->core.first_row)
		return (row - metadata->core.first_row) * core_size(metadata);
	return metadata->core.rows * core_size(metadata) +
	       (row ? row - 1 : metadata->memory.rows) * tile_size(&metadata->memory);
}

static bool is_version_1_1(const u32 version[2])
{
	return version[0] == 1 && version[1] == 1;
}

bool aiectr_dump_is_known(const struct aiectr_xdna *xdna, const struct xdna_metadata *metadata)
{
	struct aiectr_status_dump dump;
	u32 version[2] = { 0 };

	return !aiectr_xdna_info(xdna, XDNA_INFO_VERSION, version, sizeof(version)) &&
	       is_version_1_1(version) && is_version_1_1(metadata->version) && metadata->columns &&
	       metadata->columns <= CHAR_BIT * sizeof(dump.filled) &&
	       (u64)metadata->columns * metadata->column_size <= sizeof(dump.bytes) &&
	       metadata->core.rows && metadata->memory.first_row == 1 &&
	       metadata->core.first_row == 1 + metadata->memory.rows &&
	       metadata->core.first_row + metadata->core.rows <= AIECTR_MAX_ROWS &&
	       metadata->memory.channels == AIECTR_MEMTILE_CHANNELS &&
	       metadata->shim.channels == AIECTR_SHIM_DMA_CHANNELS &&
	       offset_of_row(metadata, 0) + tile_size(&metadata->shim) == metadata->column_size;
}

int aiectr_dump_query(const struct aiectr_xdna *xdna, const struct xdna_metadata *metadata,
		      struct aiectr_status_dump *dump)
{
	/* The mainline driver refuses a larger size, and AMD's legacy driver a smaller one. */
	struct xdna_status status = { .buffer = (uintptr_t)dump->bytes,
				      .size = metadata->columns * metadata->column_size };
	int err = aiectr_xdna_info(xdna, XDNA_INFO_STATUS, &status, sizeof(status));

	dump->filled = err ? 0 : status.filled;
	return err;
}

const u8 *aiectr_dump_column(const struct xdna_metadata *metadata,
			     const struct aiectr_status_dump *dump, unsigned int column)
{
	if (column >= metadata->columns || !(dump->filled & BIT(column)))
		return NULL;
	return dump->bytes + (size_t)__builtin_popcountl(dump->filled & (BIT(column) - 1)) *
				     metadata->column_size;
}

void aiectr_dump_core(const struct xdna_metadata *metadata, const u8 *column, unsigned int row,
		      u32 *status, u32 *pc)
{
	const u8 *registers = column + offset_of_row(metadata, row) + core_size(metadata) -
			      metadata->core.locks - CORE_REGISTERS_SIZE;

	memcpy(status, registers, sizeof(*status));
	memcpy(pc, registers + sizeof(*status), sizeof(*pc));
	*pc &= AIECTR_CORE_PC_BITS;
}

void aiectr_dump_channels(const struct xdna_metadata *metadata, const u8 *column, unsigned int row,
			  u32 *channels, unsigned int count)
{
	const u8 *pair = column + offset_of_row(metadata, row);

	for (unsigned int i = 0; i < count; i++, pair += CHANNEL_SIZE) {
		memcpy(&channels[count + i], pair, sizeof(u32));
		memcpy(&channels[i], pair + sizeof(u32), sizeof(u32));
	}
}
