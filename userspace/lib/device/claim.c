// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Engines in different processes cannot share registers: neither would know that the other had
 * cleared them. So one has a partition at a time. They agree through record locks, which end with
 * their process. Each partition has a byte that its holder locks for writing, and after that a byte
 * for each priority, which all who want the partition lock for reading.
 */

#include <fcntl.h>

#include "base/clock.h"
#include "device/claim.h"

#define HOLDER_BYTE	    0
#define BYTES_PER_PARTITION (AIECTR_START_PRIORITY_MASK / AIECTR_START_PRIORITY(1) + 1)
/*
 * How long to wait for the holder, which yields at its next reading. The interposer lets an
 * application wait 1 s at most.
 */
#define TIMEOUT_NS (900 * NSEC_PER_MSEC)

static struct flock lock_range(const struct aiectr_claim *claim, short type, u32 first, u32 count)
{
	return (struct flock){ .l_type = type,
			       .l_start = (off_t)claim->column * BYTES_PER_PARTITION + first,
			       .l_len = count };
}

static bool set_lock(const struct aiectr_claim *claim, short type, u32 first, u32 count)
{
	struct flock lock = lock_range(claim, type, first, count);

	return !fcntl(claim->fd, F_OFD_SETLK, &lock);
}

static u32 own_byte(const struct aiectr_claim *claim)
{
	return claim->priority / AIECTR_START_PRIORITY(1);
}

/* Whether another process wants the partition, with the priority of byte @first or a higher one. */
static bool is_wanted(const struct aiectr_claim *claim, u32 first)
{
	struct flock lock = lock_range(claim, F_WRLCK, first, BYTES_PER_PARTITION - first);

	return first < BYTES_PER_PARTITION && !fcntl(claim->fd, F_OFD_GETLK, &lock) &&
	       lock.l_type != F_UNLCK;
}

void aiectr_claim_renew(struct aiectr_claim *claim, struct aiectr_engine *engine)
{
	bool is_outranked;

	if (!claim->is_made)
		return;
	is_outranked = is_wanted(claim, own_byte(claim) + 1);
	if (claim->is_granted && is_outranked) {
		aiectr_engine_yield(engine);
		set_lock(claim, F_UNLCK, HOLDER_BYTE, 1);
		claim->is_granted = false;
	} else if (!claim->is_granted && !is_outranked) {
		claim->is_granted = set_lock(claim, F_WRLCK, HOLDER_BYTE, 1);
	}
	engine->yields = !claim->is_granted;
}

bool aiectr_claim_make(struct aiectr_claim *claim, struct aiectr_engine *engine, u16 column)
{
	u64 deadline_ns = aiectr_clock_ns() + TIMEOUT_NS;

	aiectr_claim_drop(claim, engine);
	claim->column = column;
	claim->is_made = claim->priority && set_lock(claim, F_RDLCK, own_byte(claim), 1);
	for (;;) {
		aiectr_claim_renew(claim, engine);
		if (!engine->yields || is_wanted(claim, own_byte(claim)) ||
		    aiectr_clock_ns() >= deadline_ns)
			return !engine->yields;
		aiectr_sleep_until(aiectr_clock_ns() + NSEC_PER_MSEC);
	}
}

void aiectr_claim_drop(struct aiectr_claim *claim, struct aiectr_engine *engine)
{
	if (claim->is_made)
		set_lock(claim, F_UNLCK, HOLDER_BYTE, BYTES_PER_PARTITION);
	claim->is_made = false;
	claim->is_granted = false;
	engine->yields = false;
}
