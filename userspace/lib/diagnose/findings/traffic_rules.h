/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_FINDINGS_TRAFFIC_RULES_H
#define AIECTR_DIAGNOSE_FINDINGS_TRAFFIC_RULES_H

#include "diagnose/findings/draft.h"

aiectr_rule_fn aiectr_find_rereads, aiectr_find_short_bursts, aiectr_find_one_channel,
	aiectr_find_full_ddr;

#endif /* AIECTR_DIAGNOSE_FINDINGS_TRAFFIC_RULES_H */
