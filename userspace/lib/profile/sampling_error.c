// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "device/sampler.h"
#include "plan/counters.h"
#include "profile/sampling_error.h"

static double cycles_in(const struct aiectr_report *report, u64 ns)
{
	return (double)ns * (double)report->board.info.clock_hz / 1e9;
}

/* Unequal weights make samples worth less. This is Kish's effective sample size. */
double aiectr_samples_in(const struct aiectr_report *report, double cycles)
{
	if (!aiectr_report_is_sampled(report))
		return INFINITY;
	aiectr_for_each_counter(counter, report->layout, AIECTR_ROLE_SQUARES) {
		struct aiectr_sum sum = aiectr_counts_sum(&report->counts, counter->site,
							  counter->request, U64_MAX);

		if (sum.count)
			return cycles * cycles_in(report, sum.ns) / (double)sum.count /
			       AIECTR_SQUARES_UNIT;
	}
	return 0;
}

double aiectr_report_status_samples(const struct aiectr_report *report)
{
	double cycles = report->metric ? report->busiest->active_cycles :
					 cycles_in(report, report->duration_ns);

	return aiectr_report_is_sampled(report) ?
		       floor(aiectr_samples_in(report, fmax(cycles, 0))) :
		       NAN;
}

double aiectr_report_sampling_error(const struct aiectr_report *report)
{
	const struct aiectr_tile_result *tile = report->busiest;
	double samples = aiectr_report_status_samples(report), working = 1;
	/* A share of 0 or 1 is not exact either, so two samples of each kind are added. */
	double share = (tile->compute_share * samples + 2) / (samples + 4);

	/* A working time that is not from the same samples does not err along with the compute. */
	if (report->working_time_from == AIECTR_TIME_FROM_COMMANDS)
		working -= tile->idle_share;
	return tile->no_data ? NAN : sqrt(share * (1 - share * working) / samples);
}
