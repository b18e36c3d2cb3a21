/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_FINDINGS_FINDINGS_H
#define AIECTR_DIAGNOSE_FINDINGS_FINDINGS_H

#include "base/text.h"

struct aiectr_report;

/* Of two with the same gain, the earlier ranks higher. */
enum aiectr_finding_kind {
	AIECTR_FINDING_REREAD,
	AIECTR_FINDING_SCALAR,
	AIECTR_FINDING_CONFLICTS,
	AIECTR_FINDING_SLOW_TILE,
	AIECTR_FINDING_STREAM,
	AIECTR_FINDING_CASCADE,
	AIECTR_FINDING_SHORT_BURSTS,
	AIECTR_FINDING_ONE_CHANNEL,
	AIECTR_FINDING_NO_OVERLAP,
	AIECTR_FINDING_LATENCY,
	AIECTR_FINDING_DDR,
	AIECTR_FINDING_IDLE,
	AIECTR_FINDING_KINDS,
};

/* Those that the verdict's do not give. See findings.c. */
struct aiectr_rule_thresholds {
	double gain;
	double scalar;
	double conflicts;
	double imbalance;
	double stalls;
	double reread;
	double short_runs;
	double estimate_fit;
	double channel_imbalance;
	double explained_waiting;
	double unexplained;
	double idle;
};

extern const struct aiectr_rule_thresholds aiectr_rule_thresholds;

/* Follows the breakdown and the roofline. A finding for which memory is lacking is left out. */
void aiectr_findings_conclude(struct aiectr_report *report);
/* The ID of each rule, in the order of their table; NULL past the last. */
const char *aiectr_finding_id(size_t index);
bool aiectr_report_found(const struct aiectr_report *report, enum aiectr_finding_kind kind);

#endif /* AIECTR_DIAGNOSE_FINDINGS_FINDINGS_H */
