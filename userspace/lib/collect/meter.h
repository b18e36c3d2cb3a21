/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_METER_H
#define AIECTR_COLLECT_METER_H

#include "aggregate/measurement.h"

struct aiectr_meter;

/* Starts to read the hwmon sensor that @wanted names. */
struct aiectr_meter *aiectr_meter_open(const char *wanted);
/* These take a NULL @meter. */
void aiectr_meter_describe(const struct aiectr_meter *meter, struct aiectr_report *report);
/* Feeds the power up to the present time, if an interval has ended or it is the @last. */
void aiectr_meter_feed(struct aiectr_meter *meter, struct aiectr_measurement *measurement,
		       bool last);
void aiectr_meter_close(struct aiectr_meter *meter);

#endif /* AIECTR_COLLECT_METER_H */
