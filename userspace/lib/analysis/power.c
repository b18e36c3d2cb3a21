// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Energy, from a sensor's readings. */

#include <math.h>

#include "analysis/report.h"

void aiectr_power_add(struct aiectr_report *report, u64 ns, u64 microwatts)
{
	struct aiectr_power *power = &report->power;
	u64 from_ns = power->last_ns > report->begin_ns ? power->last_ns : report->begin_ns;
	struct aiectr_stretch stretch = { from_ns - report->begin_ns, ns - report->begin_ns,
					  report->interval_ns, (double)(ns - from_ns) };
	double watts = (double)microwatts / 1e6;

	if (ns <= from_ns)
		return;
	power->joules += watts * stretch.weight / 1e9;
	power->ns += ns - from_ns;
	power->last_ns = ns;
	aiectr_history_add(&power->history, &stretch, watts);
}

double aiectr_power_watts(const struct aiectr_power *power)
{
	return power->ns ? power->joules / ((double)power->ns / 1e9) : NAN;
}
