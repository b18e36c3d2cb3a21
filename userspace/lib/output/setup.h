/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What every format says of where a report came from. */
#ifndef AIECTR_OUTPUT_SETUP_H
#define AIECTR_OUTPUT_SETUP_H

#include "profile/report.h"

/* The report has no counters, as when the application itself has drained its regions. */
static inline bool aiectr_report_has_only_regions(const struct aiectr_report *report)
{
	return report->regions.attached && !report->layout->site_count;
}

/* For machines. What is not known is left out, and @facts ends with a NULL key. */
struct aiectr_setup_facts {
	struct aiectr_fact {
		const char *key;
		const char *text;
		/* It differs from run to run of one job. */
		bool passing;
	} facts[16];
	struct aiectr_word started;
};

void aiectr_setup_of(const struct aiectr_report *report, struct aiectr_setup_facts *setup);
/* A sentence; NULL if the figures are of silicon. */
const char *aiectr_modelled_notice(const struct aiectr_report *report);
/* For a report that has counts alone. */
const char *aiectr_no_verdict_notice(const struct aiectr_report *report);
/* In UTC, as ISO 8601 has it; empty for zero. */
struct aiectr_word aiectr_date_word(u64 seconds);

#endif /* AIECTR_OUTPUT_SETUP_H */
