/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_TALLY_H
#define AIECTR_BASE_TALLY_H

#include "base/base.h"

/* Counts different hashes, in 4 bytes each. It may miss about one in a billion, but never counts twice. */
struct aiectr_tally {
	u32 *slots;
	size_t slot_count;
	size_t count;
	/* The latest hash is counted only with the next, by when its slot is in the cache. */
	u64 latest;
	bool has_latest;
};

/* The caller must stop adding soon after the count passes @most. */
int aiectr_tally_init(struct aiectr_tally *tally, size_t most);
void aiectr_tally_add(struct aiectr_tally *tally, u64 hash);
/* Counts the latest hash too. */
void aiectr_tally_settle(struct aiectr_tally *tally);
void aiectr_tally_free(struct aiectr_tally *tally);

#endif /* AIECTR_BASE_TALLY_H */
