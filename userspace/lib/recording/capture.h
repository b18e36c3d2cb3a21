/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The records of an import. */
#ifndef AIECTR_RECORDING_CAPTURE_H
#define AIECTR_RECORDING_CAPTURE_H

#include "profile/report.h"
#include "recording/members.h"

/* Writes the whole recording of a report that is yet to be concluded. @recorder may be NULL. */
int aiectr_capture_record(struct aiectr_recorder *recorder, struct aiectr_report *report);

/* Each takes the body of one record. */
int aiectr_capture_take_lane(struct aiectr_capture *capture, const struct aiectr_json *root);
int aiectr_capture_take_probe(struct aiectr_capture *capture, const struct aiectr_json *root);
int aiectr_capture_take_firing(struct aiectr_capture *capture, const u8 *body, size_t size);
/* Finishes the report after the last record. */
int aiectr_capture_conclude(struct aiectr_report *report,
			    const struct aiectr_report_options *options, bool unfinished);

#endif /* AIECTR_RECORDING_CAPTURE_H */
