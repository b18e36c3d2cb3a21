/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BUDGET_H
#define AIECTR_BUDGET_H

#include <linux/types.h>

/* Both fail with -ENOSPC if there is not that much left. */
int aiectr_budget_take(size_t size);
void *aiectr_budget_alloc(size_t size);

void aiectr_budget_give_back(size_t size);
void aiectr_budget_free(const void *memory);

#endif /* AIECTR_BUDGET_H */
