/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_AMD_STATUS_DUMP_H
#define AIECTR_DEVICE_AMD_STATUS_DUMP_H

#include "device/amd/xdna.h"

/* The DMA channels that a shim has in each direction. */
#define AIECTR_SHIM_DMA_CHANNELS 2

/* @bytes has the columns whose bits are set in @filled, from the lowest up and without gaps. */
struct aiectr_status_dump {
	u32 filled;
	u8 bytes[32 << 10];
};

/* Whether the dump has the layout that the functions below read. Nothing else may be called if not. */
bool aiectr_dump_is_known(const struct aiectr_xdna *xdna, const struct xdna_metadata *metadata);
/* Sets only errno. After a failure the dump has no columns. */
int aiectr_dump_query(const struct aiectr_xdna *xdna, const struct xdna_metadata *metadata,
		      struct aiectr_status_dump *dump);
/* The bytes of a physical @column, or NULL if no context has it. */
const u8 *aiectr_dump_column(const struct xdna_metadata *metadata,
			     const struct aiectr_status_dump *dump, unsigned int column);
/* These take a physical @row. The second gives @count MM2S channels, then as many S2MM ones. */
void aiectr_dump_core(const struct xdna_metadata *metadata, const u8 *column, unsigned int row,
		      u32 *status, u32 *pc);
void aiectr_dump_channels(const struct xdna_metadata *metadata, const u8 *column, unsigned int row,
			  u32 *channels, unsigned int count);

#endif /* AIECTR_DEVICE_AMD_STATUS_DUMP_H */
