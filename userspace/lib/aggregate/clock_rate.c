// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Follows the array's clock rate through a run. While samples come in, the report's board has the
 * present rate; afterwards it has the mean, so that the run's time converts to the right cycles.
 */

#include <math.h>

#include "aggregate/clock_rate.h"

static void add(struct aiectr_clock_sum *sum, u64 ns, u64 hz)
{
	sum->cycles += (double)ns * (double)hz / 1e9;
	sum->ns += (double)ns;
}

static u64 mean_hz(const struct aiectr_clock_sum *sum)
{
	return aiectr_whole(round(sum->cycles / sum->ns * 1e9));
}

void aiectr_clock_rates_add(struct aiectr_clock_rates *rates, const struct aiectr_report *report,
			    u64 ns, bool computing)
{
	u64 hz = report->board.info.clock_hz;

	/* Before the first partition, the rate is only the device tree's or unknown. */
	if (!aiectr_report_knows_columns(report))
		return;
	if (!rates->latest_hz || hz < rates->min_hz)
		rates->min_hz = hz;
	if (hz > rates->max_hz)
		rates->max_hz = hz;
	rates->latest_hz = hz;
	add(&rates->all, ns, hz);
	if (computing)
		add(&rates->computing, ns, hz);
}

void aiectr_clock_rates_conclude(const struct aiectr_clock_rates *rates,
				 struct aiectr_report *report)
{
	if (rates->computing.ns)
		report->working_hz = mean_hz(&rates->computing);
	if (rates->min_hz == rates->max_hz)
		return;
	report->board.info.clock_hz = mean_hz(&rates->all);
	aiectr_messages_add(
		&report->warnings,
		"the clock changed during the run, between %g and %g MHz; the rate shown is the mean, and times and rates per second mix those speeds",
		(double)rates->min_hz / 1e6, (double)rates->max_hz / 1e6);
}
