/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_CLAIM_H
#define AIECTR_DEVICE_CLAIM_H

#include "engine/engine.h"

/**
 * struct aiectr_claim - the right of one process's engine to program a partition
 * @fd: a file that all such processes have open for reading and writing
 * @priority: as in AIECTR_START_PRIORITY(); with zero the engine takes no part
 * @column: the partition's first
 * @is_made: the others can see that we want the partition
 * @is_granted: we have it
 */
struct aiectr_claim {
	int fd;
	u32 priority;
	u16 column;
	bool is_made;
	bool is_granted;
};

/*
 * Asks for the partition at @column, and gives a holder of a lower priority a moment to leave.
 * Returns whether @engine may count there; until it may, it yields.
 */
bool aiectr_claim_make(struct aiectr_claim *claim, struct aiectr_engine *engine, u16 column);
/* Hands the partition to a higher priority, or takes it back. Call this before each reading. */
void aiectr_claim_renew(struct aiectr_claim *claim, struct aiectr_engine *engine);
/* The engine must have no armed tile. */
void aiectr_claim_drop(struct aiectr_claim *claim, struct aiectr_engine *engine);

#endif /* AIECTR_DEVICE_CLAIM_H */
