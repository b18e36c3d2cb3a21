/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_FINDINGS_TABLE_H
#define AIECTR_DIAGNOSE_FINDINGS_TABLE_H

#include "diagnose/setup.h"
#include "profile/scope.h"

/* The ID of each finding, in the order of the table; NULL past the last. */
const char *aiectr_finding_id(size_t index);
/* 1 if the scope has the finding, 0 if its counts rule that out, and NAN if they do neither. */
double aiectr_finding_state(const struct aiectr_scope *scope, const char *id);
/* Gives a scope with a breakdown its findings and advice, as far as memory lasts. */
void aiectr_apply_rules(struct aiectr_scope *scope, struct aiectr_scope_cores cores,
			const struct aiectr_diagnosis_setup *setup);

#endif /* AIECTR_DIAGNOSE_FINDINGS_TABLE_H */
