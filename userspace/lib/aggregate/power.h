/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_POWER_H
#define AIECTR_AGGREGATE_POWER_H

#include "profile/history.h"

/**
 * struct aiectr_power - what a sensor read over the report's time, idle time included
 * @sensor: its name; empty if there is none
 * @joules: in the time that it covers
 * @ns: that time
 * @until_ns: when it was last read, in the report's time
 * @history: in watts
 */
struct aiectr_power {
	char sensor[128];
	double joules;
	u64 ns;
	u64 until_ns;
	struct aiectr_history history;
};

struct aiectr_report;

/* The sensor could not be read. */
#define AIECTR_NO_POWER U64_MAX

void aiectr_power_clear(struct aiectr_power *power);
/* The sensor gave @microwatts for the time from its last reading to @ns. */
void aiectr_power_add(struct aiectr_report *report, u64 ns, u64 microwatts);
/* NAN if it is unknown. */
double aiectr_power_watts(const struct aiectr_power *power);

#endif /* AIECTR_AGGREGATE_POWER_H */
