/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_FINDINGS_ADVICE_RULES_H
#define AIECTR_DIAGNOSE_FINDINGS_ADVICE_RULES_H

#include "diagnose/findings/draft.h"

#define AIECTR_FEWER_BYTES \
	"Move fewer bytes, with larger blocks of data or a narrower type: DDR itself is the limit, so more channels will not help."

/* These are conditions for rows that have their own words. */
aiectr_rule_fn aiectr_has_findings, aiectr_lacks_load, aiectr_lacks_stall_share,
	aiectr_lacks_layer_roofline;

aiectr_rule_fn aiectr_advise_first_layer, aiectr_advise_cheap_loads, aiectr_advise_on_memory_limit,
	aiectr_advise_more_counters, aiectr_advise_giving_estimate, aiectr_advise_checking_estimate;

/* Adds a line to @list if the shims' bytes are far from those of @estimate. */
void aiectr_doubt_estimate(const struct aiectr_scope *scope, const struct aiectr_estimate *estimate,
			   struct aiectr_messages *list);

#endif /* AIECTR_DIAGNOSE_FINDINGS_ADVICE_RULES_H */
