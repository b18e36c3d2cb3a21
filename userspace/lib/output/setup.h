/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What every format says of where a report came from. */
#ifndef AIECTR_OUTPUT_SETUP_H
#define AIECTR_OUTPUT_SETUP_H

#include "profile/report.h"

/* The set-up, for programs. What is not known is left out, and @facts ends with a NULL key. */
struct aiectr_setup_facts {
	struct aiectr_fact {
		const char *key;
		const char *text;
		/* The value differs between two runs of the same job. */
		bool varies;
	} facts[16];
	struct aiectr_word started;
};

void aiectr_setup_of(const struct aiectr_report *report, struct aiectr_setup_facts *setup);
/* Returns a sentence that says the figures are modelled; NULL if they are from silicon. */
const char *aiectr_modelled_notice(const struct aiectr_report *report);
/* Formats seconds since 1970 in ISO 8601 and UTC. Zero gives an empty word. */
struct aiectr_word aiectr_date_word(u64 seconds);

#endif /* AIECTR_OUTPUT_SETUP_H */
