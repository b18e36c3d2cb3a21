/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The records of a recording that are JSON: all that is known of a run beside its samples. */
#ifndef AIECTR_RECORDING_REPORT_JSON_H
#define AIECTR_RECORDING_REPORT_JSON_H

#include "profile/report.h"
#include "recording/members.h"

/* The set-up's "import", which stands in for its "plan". */
extern const struct aiectr_member aiectr_capture_members[];

void aiectr_setup_put(struct aiectr_writer to, const struct aiectr_report *report, bool estimate);
/* Reads all but the plan, from which @report has been made, and the estimate. */
int aiectr_setup_get(const struct aiectr_json *setup, struct aiectr_report *report);
/* @text is the body of the estimate's record. */
struct aiectr_estimate *aiectr_setup_get_estimate(const struct aiectr_json *setup, char *text,
						  u64 macs, const char *dtypes);

void aiectr_board_put(struct aiectr_writer to, const struct aiectr_report *report);
int aiectr_board_get(const struct aiectr_json *board, struct aiectr_report *report);

/* The outcome is what the run itself has found so far, without the results of the analysis. */
void aiectr_outcome_put(struct aiectr_writer to, const struct aiectr_report *report);
int aiectr_outcome_get(const struct aiectr_json *outcome, struct aiectr_report *report);

#endif /* AIECTR_RECORDING_REPORT_JSON_H */
