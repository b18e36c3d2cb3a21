// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A hash table with open addressing. A hash's low bits choose a slot, which holds its high half. */

#include <sys/mman.h>

#include "base/tally.h"

/* After free() of so much, glibc would move large arrays about as they grow, and waste as much again. */
int aiectr_tally_init(struct aiectr_tally *tally, size_t most)
{
	void *slots;

	*tally = (struct aiectr_tally){ .slot_count = 1 };
	while (tally->slot_count < most + most / 2)
		tally->slot_count *= 2;
	slots = mmap(NULL, tally->slot_count * sizeof(u32), PROT_READ | PROT_WRITE,
		     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (slots == MAP_FAILED)
		return aiectr_fail(ENOMEM, "out of memory");
	tally->slots = slots;
	return 0;
}

static u32 *slot_at(const struct aiectr_tally *tally, u64 at)
{
	return &tally->slots[at & (tally->slot_count - 1)];
}

void aiectr_tally_settle(struct aiectr_tally *tally)
{
	u32 tag = tally->latest >> 32 | 1;
	u64 at = tally->latest;

	if (!tally->has_latest)
		return;
	while (*slot_at(tally, at) && *slot_at(tally, at) != tag)
		at++;
	tally->count += !*slot_at(tally, at);
	*slot_at(tally, at) = tag;
	tally->has_latest = false;
}

void aiectr_tally_add(struct aiectr_tally *tally, u64 hash)
{
	__builtin_prefetch(slot_at(tally, hash), 1);
	aiectr_tally_settle(tally);
	tally->latest = hash;
	tally->has_latest = true;
}

void aiectr_tally_free(struct aiectr_tally *tally)
{
	if (tally->slots)
		munmap(tally->slots, tally->slot_count * sizeof(u32));
	*tally = (struct aiectr_tally){ .slots = NULL };
}
