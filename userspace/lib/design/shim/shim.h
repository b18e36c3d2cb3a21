/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_SHIM_SHIM_H
#define AIECTR_DESIGN_SHIM_SHIM_H

#include "design/shim/shim_dma.h"

/* @board is what the code says it is for. Fails if driver_config says otherwise. */
int aiectr_shims_begin(struct aiectr_shims *shims, const struct aiectr_known_board *board);

/* Whether @address is a descriptor's word or a queue. Writes to others are ignored. */
bool aiectr_shims_has_register(const struct aiectr_shims *shims, u64 address);
int aiectr_shims_write(struct aiectr_shims *shims, u64 address, u32 value, u32 mask);
/* Writes @count words that come from @source, and are known only at run time. */
int aiectr_shims_write_unknown(struct aiectr_shims *shims, u64 address, u32 count,
			       const char *source);

/* The @flags of WRITE_32_D say which operands are immediate. The others come from registers. */
#define AIECTR_IMMEDIATE_ADDRESS 1U
#define AIECTR_IMMEDIATE_VALUE	 2U
int aiectr_shims_write_dynamic(struct aiectr_shims *shims, u32 flags, u32 address, u32 value);

/* If @address is a descriptor's address word, makes it relative to @argument until rewritten. */
int aiectr_shims_bind(struct aiectr_shims *shims, u64 address, u32 argument);
/* Like aiectr_shims_bind(), but @byte_offset replaces the descriptor's own address. */
int aiectr_shims_patch(struct aiectr_shims *shims, u64 address, u32 argument, u64 byte_offset);

/* Notes that the code waits for an S2MM channel. It must have started that channel itself. */
int aiectr_shims_wait(struct aiectr_shims *shims, u32 column, u32 channel);
/* Works like aiectr_shims_wait(), if @address is the status register of such a channel. */
int aiectr_shims_poll(struct aiectr_shims *shims, u64 address);

int aiectr_shims_mark(struct aiectr_shims *shims, u32 mark);
/* Call this after all the code. It adds the last transfers, and warns of what was left out. */
int aiectr_shims_finish(struct aiectr_shims *shims);
/* Gives the estimate its tensors, transfers and layers, after aiectr_shims_finish(). */
int aiectr_traffic_finish(struct aiectr_traffic *traffic, const struct aiectr_packets *packets);

#endif /* AIECTR_DESIGN_SHIM_SHIM_H */
