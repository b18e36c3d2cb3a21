/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The one diagnosis, for runs, regions and layers alike. */
#ifndef AIECTR_DIAGNOSE_DIAGNOSIS_H
#define AIECTR_DIAGNOSE_DIAGNOSIS_H

#include "diagnose/setup.h"
#include "profile/scope.h"

#define AIECTR_TOO_SHORT "it is too short beside the time that reading the counters takes"

/* Fills the scope's diagnosis. @cores may be empty if only the scope's busiest core is known. */
void aiectr_diagnose(struct aiectr_scope *scope, struct aiectr_scope_cores cores,
		     const struct aiectr_diagnosis_setup *setup);

#endif /* AIECTR_DIAGNOSE_DIAGNOSIS_H */
