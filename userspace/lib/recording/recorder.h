/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Writes a run down as it goes. A failure to write stops the recording, never the run. */
#ifndef AIECTR_RECORDING_RECORDER_H
#define AIECTR_RECORDING_RECORDER_H

#include "aggregate/sample.h"

/* Makes @recorder, which may be NULL, that of @report, and waits until the set-up is written. */
int aiectr_recorder_begin(struct aiectr_recorder *recorder, struct aiectr_report *report);
/* The way of every sample into a report that may have a recorder. */
int aiectr_feed(struct aiectr_report *report, const struct aiectr_sample *sample);
/* For the kinds of record that are not samples. These two take a NULL @recorder. */
void aiectr_recorder_put(struct aiectr_recorder *recorder, u8 kind, const void *body, size_t size);
/* Says that the run has begun, so that this recording is to replace an older one. */
void aiectr_recorder_keep(struct aiectr_recorder *recorder);
/* Comes just before the report is concluded. It @began unless it was still waiting for work. */
void aiectr_recorder_end(struct aiectr_report *report, bool began);

#endif /* AIECTR_RECORDING_RECORDER_H */
