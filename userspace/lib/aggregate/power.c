// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Energy, from a sensor's readings. */

#include <math.h>

#include "profile/report.h"

void aiectr_power_clear(struct aiectr_power *power)
{
	power->joules = 0;
	power->ns = 0;
	power->until_ns = 0;
	aiectr_history_free(&power->history);
}

void aiectr_power_add(struct aiectr_report *report, u64 ns, u64 microwatts)
{
	struct aiectr_power *power = &report->power;
	u64 until_ns = ns - report->begin_ns, step_ns = until_ns - power->until_ns;
	struct aiectr_stretch stretch = { power->until_ns, until_ns,
					  aiectr_report_counts_interval_ns(report),
					  (double)step_ns };
	double watts = (double)microwatts / 1e6;

	if (ns <= report->begin_ns + power->until_ns)
		return;
	power->until_ns = until_ns;
	if (microwatts == AIECTR_NO_POWER)
		return;
	power->joules += watts * (double)step_ns / 1e9;
	power->ns += step_ns;
	aiectr_history_add(&power->history, &stretch, watts);
}

double aiectr_power_watts(const struct aiectr_power *power)
{
	return power->ns ? power->joules / ((double)power->ns / 1e9) : NAN;
}
