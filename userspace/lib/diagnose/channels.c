// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the shims' channels move. */

#include <math.h>

#include "diagnose/channels.h"

/* With more of the traffic than this in idle time, what is left is not all of a run's. */
#define MAX_IDLE_TRAFFIC 0.05

static double running_cycles(const struct aiectr_report *report)
{
	double cycles = 0;

	for (unsigned int column = 0; column < report->board.info.columns; column++) {
		for (int port = 0; port < AIECTR_SHIM_PORTS; port++)
			cycles += (double)report->shims.running[column][port];
	}
	return cycles;
}

bool aiectr_channels_are_measured(const struct aiectr_report *report)
{
	return report->shims.finding == AIECTR_SHIMS_COMPLETE &&
	       report->shims.idle_running <= MAX_IDLE_TRAFFIC * running_cycles(report);
}

/* Unlike the running cycles, DDR's load is scaled to the whole of the working time. */
double aiectr_measured_bytes(const struct aiectr_report *report)
{
	if (!aiectr_channels_are_measured(report))
		return NAN;
	if (aiectr_report_is_import(report))
		return aiectr_layers_measured_bytes(report) / aiectr_report_measured_runs(report);
	return report->shims.ddr_load * report->rates.ddr_gb_per_s * report->busiest->active_ns /
	       aiectr_report_measured_runs(report);
}

double aiectr_estimate_fit(const struct aiectr_report *report)
{
	const struct aiectr_estimate *estimate = report->estimate;

	if (!estimate || estimate->incomplete_reason || !aiectr_bytes_moved(estimate->moved))
		return NAN;
	return aiectr_measured_bytes(report) / (double)aiectr_bytes_moved(estimate->moved);
}

void aiectr_doubt_estimate(const struct aiectr_report *report, struct aiectr_messages *list)
{
	double fit = aiectr_estimate_fit(report);

	if (fmin(fit, 1 / fit) < aiectr_rule_thresholds.estimate_fit)
		aiectr_messages_add(
			list,
			"Check --runs, and that %s is of the design that ran: the shims moved %.3g times its bytes.",
			report->estimate->path, fit);
}

double aiectr_channel_traffic(const struct aiectr_report *report, bool measured,
			      unsigned int column, enum aiectr_direction direction,
			      unsigned int channel)
{
	if (!measured)
		return (double)report->estimate->channel_bytes[column][direction][channel];
	if (column >= report->board.info.columns)
		return 0;
	return (double)report->shims.running[column][direction * AIECTR_SHIM_CHANNELS + channel];
}

size_t aiectr_unplaced_channels(const struct aiectr_estimate *estimate)
{
	size_t count = 0;

	for (size_t i = 0; i < estimate->tensor_count; i++)
		count += !!estimate->tensors[i].unplaced[AIECTR_READ_DDR] +
			 !!estimate->tensors[i].unplaced[AIECTR_WRITE_DDR];
	return count;
}
