// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Limits the memory that all descriptors hold together. It cannot be swapped, and the OOM killer
 * does not see whose it is. A limit for each descriptor or device would not do, because a user can
 * create more of both.
 */

#include <linux/atomic.h>
#include <linux/err.h>
#include <linux/log2.h>
#include <linux/slab.h>

#include "aiectr_ioctl.h"
#include "budget.h"

struct block {
	u64 charge;
	u64 memory[];
};

static atomic_long_t taken;

int aiectr_budget_charge(size_t size)
{
	long before = atomic_long_read(&taken);

	do {
		if (size > AIECTR_MODULE_MOST_BYTES - before)
			return -ENOSPC;
	} while (!atomic_long_try_cmpxchg(&taken, &before, before + size));
	return 0;
}

void aiectr_budget_uncharge(size_t size)
{
	atomic_long_sub(size, &taken);
}

/* Returns zeroed memory, or an ERR_PTR(). */
void *aiectr_budget_alloc(size_t size)
{
	/* The allocator may round the size up to a power of two. */
	size_t charge = roundup_pow_of_two(sizeof(struct block) + size);
	int err = aiectr_budget_charge(charge);
	struct block *block;

	if (err)
		return ERR_PTR(err);
	block = kvzalloc(sizeof(*block) + size, GFP_KERNEL_ACCOUNT);
	if (!block) {
		aiectr_budget_uncharge(charge);
		return ERR_PTR(-ENOMEM);
	}
	block->charge = charge;
	return block->memory;
}

void aiectr_budget_free(const void *memory)
{
	const struct block *block;

	if (!memory)
		return;
	block = memory - offsetof(struct block, memory);
	aiectr_budget_uncharge(block->charge);
	kvfree(block);
}
