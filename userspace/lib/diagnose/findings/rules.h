/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the rules behind the findings share. */
#ifndef AIECTR_DIAGNOSE_FINDINGS_RULES_H
#define AIECTR_DIAGNOSE_FINDINGS_RULES_H

#include "profile/report.h"

/* Returns whether the rule holds. Then it has bounded the gain, and given symptom and remedy. */
typedef bool aiectr_rule_fn(const struct aiectr_report *report, struct aiectr_finding *finding);

#define aiectr_say(text, ...) aiectr_text_append(text, sizeof(text), __VA_ARGS__)

/* Remedies that the checklist gives where their rule does not hold. */
#define AIECTR_FEWER_BYTES \
	"Move fewer bytes, with larger tiles or a narrower data type: DDR itself is the limit, so more channels will not help."
#define AIECTR_MORE_IN_FLIGHT \
	"Keep more transfers in flight: deepen the buffers, or queue descriptors ahead."

/* findings.c. Each makes a comparison, and spells it out for the finding. NAN fails both. */
bool aiectr_at_least(struct aiectr_finding *finding, const char *figure, double value,
		     double threshold);
bool aiectr_below(struct aiectr_finding *finding, const char *figure, double value,
		  double threshold);
/* Likewise, for a condition on the verdict. */
bool aiectr_verdict_fits(const struct aiectr_report *report, struct aiectr_finding *finding,
			 bool fits);

/* After the remedy, at least the share @left of the time remains, for the reason that is spelt. */
AIECTR_PRINTF(3)
void aiectr_bound_gain(struct aiectr_finding *finding, double left, const char *format, ...);
/* The remedy saves at most this share of the time. */
void aiectr_bound_by_saving(struct aiectr_finding *finding, double saved);
void aiectr_bound_by_compute(const struct aiectr_report *report, struct aiectr_finding *finding);
void aiectr_bound_by_memory(const struct aiectr_report *report, struct aiectr_finding *finding);

/* core_rules.c */
aiectr_rule_fn aiectr_find_scalar_code, aiectr_find_bank_conflicts, aiectr_find_slow_tile,
	aiectr_find_stream_stalls, aiectr_find_cascade_stalls, aiectr_find_idle_array;

/* traffic_rules.c */
aiectr_rule_fn aiectr_find_rereads, aiectr_find_short_bursts, aiectr_find_one_channel,
	aiectr_find_full_ddr;

/* overlap_rules.c */
aiectr_rule_fn aiectr_find_no_overlap, aiectr_find_latency;

/* traffic_advice.c */
/* How many tensors one kind of advice names. The tables have them all. */
#define AIECTR_MAX_NAMED 3

/* Says how many bytes are at stake for a tensor, or 0 if it needs no advice. */
typedef u64 aiectr_stake_fn(const struct aiectr_estimate *estimate,
			    const struct aiectr_tensor *tensor);
aiectr_stake_fn aiectr_avoidable_bytes, aiectr_short_run_bytes;

/* Fills @worst with the tensors that have most at stake, and returns how many. */
size_t aiectr_worst_tensors(const struct aiectr_estimate *estimate, aiectr_stake_fn *stake,
			    const struct aiectr_tensor *worst[AIECTR_MAX_NAMED + 1]);
/* Its traffic, over that of crossing once; or, in place, once each way. */
double aiectr_tensor_excess(const struct aiectr_tensor *tensor);

#endif /* AIECTR_DIAGNOSE_FINDINGS_RULES_H */
