/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_CLOCK_RATE_H
#define AIECTR_AGGREGATE_CLOCK_RATE_H

#include "profile/report.h"

struct aiectr_clock_sum {
	double cycles;
	double ns;
};

/**
 * struct aiectr_clock_rates - the rates that the array's clock had during a run
 * @min_hz: the lowest rate
 * @max_hz: the highest rate
 * @latest_hz: in the latest step; zero before the first
 * @all: over all steps
 * @computing: over the steps in which some core computed
 */
struct aiectr_clock_rates {
	u64 min_hz;
	u64 max_hz;
	u64 latest_hz;
	struct aiectr_clock_sum all;
	struct aiectr_clock_sum computing;
};

/* Adds a step of @ns at the board's present rate. */
void aiectr_clock_rates_add(struct aiectr_clock_rates *rates, const struct aiectr_report *report,
			    u64 ns, bool computing);
/* Gives the report its mean rates, and a warning if the rate changed. */
void aiectr_clock_rates_conclude(const struct aiectr_clock_rates *rates,
				 struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_CLOCK_RATE_H */
