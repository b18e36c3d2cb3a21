/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COMPARE_CONTENTION_H
#define AIECTR_COMPARE_CONTENTION_H

#include "compare/setups.h"

/**
 * struct aiectr_contention - the same work, which took longer in one run because the core waited
 * @found: there is such a slowdown; if not, the other members mean nothing
 * @b_is_slower: B is the slower side
 * @same_in_all: both sides hold the same total work, and not only the same work per run
 * @slowdown: how many times as long it took
 * @waits_for: "lock", "stream" or "cascade"; NULL if that is not known
 * @evidence: why the work is taken to be the same, and what the waits were
 */
struct aiectr_contention {
	bool found;
	bool b_is_slower;
	bool same_in_all;
	double slowdown;
	const char *waits_for;
	char evidence[AIECTR_MESSAGE_SIZE];
};

void aiectr_contention_find(struct aiectr_compared a, struct aiectr_compared b,
			    struct aiectr_contention *contention);

#endif /* AIECTR_COMPARE_CONTENTION_H */
