/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BUDGET_H
#define AIECTR_BUDGET_H

#include <linux/types.h>

/* These two fail with -ENOSPC if the module's budget has less than @size left. */
int aiectr_budget_charge(size_t size);
void *aiectr_budget_alloc(size_t size);

void aiectr_budget_uncharge(size_t size);
void aiectr_budget_free(const void *memory);

#endif /* AIECTR_BUDGET_H */
