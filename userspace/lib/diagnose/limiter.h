/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_LIMITER_H
#define AIECTR_DIAGNOSE_LIMITER_H

#include "profile/scope.h"

/* Whether a quicker kernel would make the scope quicker. Otherwise the core would wait longer. */
bool aiectr_core_limits(const struct aiectr_scope *scope);
/* Fills the limiter of a scope that has a verdict and a breakdown. */
void aiectr_find_limiter(struct aiectr_scope *scope, double ddr_gb_per_s);

/* Each appends a clause that names the channel at fault. Channels must have decided the verdict. */
void aiectr_format_traffic(const struct aiectr_scope *scope, double load, double ddr_gb_per_s,
			   char *text, size_t size);
void aiectr_format_latency(const struct aiectr_scope *scope, char *text, size_t size);

#endif /* AIECTR_DIAGNOSE_LIMITER_H */
