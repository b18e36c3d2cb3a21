// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "base/clock.h"
#include "device/amd/claim.h"

#define PATIENCE_NS (2 * NSEC_PER_SEC)
#define POLL_NS	    (5 * NSEC_PER_MSEC)

enum locked_byte {
	CLAIMED,
	BORROWED,
};

static bool set_lock(const struct aiectr_xdna *xdna, enum locked_byte byte, short type)
{
	return !fcntl(xdna->fd, F_OFD_SETLK,
		      &(struct flock){ .l_type = type, .l_start = byte, .l_len = 1 });
}

static bool others_lock(const struct aiectr_xdna *xdna, enum locked_byte byte)
{
	struct flock lock = { .l_type = F_WRLCK, .l_start = byte, .l_len = 1 };

	return !fcntl(xdna->fd, F_OFD_GETLK, &lock) && lock.l_type != F_UNLCK;
}

void aiectr_counters_claim(const struct aiectr_xdna *xdna)
{
	u64 deadline_ns = aiectr_clock_ns() + PATIENCE_NS;

	set_lock(xdna, CLAIMED, F_RDLCK);
	while (others_lock(xdna, BORROWED) && aiectr_clock_ns() < deadline_ns)
		aiectr_sleep_until(aiectr_clock_ns() + POLL_NS);
}

/* Each side sets its lock before it looks for the other's, so they cannot both go ahead. */
bool aiectr_counters_borrow(const struct aiectr_xdna *xdna)
{
	return set_lock(xdna, BORROWED, F_WRLCK) && !others_lock(xdna, CLAIMED);
}

void aiectr_counters_give_back(const struct aiectr_xdna *xdna)
{
	set_lock(xdna, BORROWED, F_UNLCK);
}
