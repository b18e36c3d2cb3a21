/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Writes a run down as it goes. A failure to write stops the recording, never the run. */
#ifndef AIECTR_RECORDING_RECORDER_H
#define AIECTR_RECORDING_RECORDER_H

#include "base/json_writer.h"
#include "aggregate/measurement.h"

/* Writes the set-up of @report, and waits until that is done. @recorder may be NULL. */
int aiectr_recorder_begin(struct aiectr_recorder *recorder, struct aiectr_report *report);
/* Gives a live sample to the measurement, and to its recorder if it has one. */
void aiectr_feed(struct aiectr_measurement *measurement, const struct aiectr_sample *sample);
/* Empties a recording that is not yet kept, so that it can begin again. A failure leaves it as it was. */
int aiectr_recorder_restart(struct aiectr_recorder *recorder);
/* For the kinds of record that are not samples. @recorder may be NULL. */
void aiectr_recorder_put(struct aiectr_recorder *recorder, u8 kind, const void *body, size_t size);
/* Writes @root as a record, and frees it. */
void aiectr_recorder_put_json(struct aiectr_recorder *recorder, u8 kind, struct aiectr_writer root);
/* Says that the run has begun, so that this recording is to replace an older one. */
void aiectr_recorder_keep(struct aiectr_recorder *recorder);
/* Writes the outcome, just before the report is finished. The run @began unless it only waited. */
void aiectr_recorder_end(struct aiectr_recorder *recorder, struct aiectr_report *report, bool began);

#endif /* AIECTR_RECORDING_RECORDER_H */
