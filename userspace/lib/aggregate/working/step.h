/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the array did between two readings. This header has types only. */
#ifndef AIECTR_AGGREGATE_WORKING_STEP_H
#define AIECTR_AGGREGATE_WORKING_STEP_H

#include <stdbool.h>

/**
 * struct aiectr_step - the whole array over one step
 * @ns: its length
 * @hz: the clock rate, as the driver gave it
 * @skew: the most cycles by which two counters of a core were read apart
 * @cycles: the most cycles for which any core was enabled
 * @work: the compute cycles of all cores together
 * @most_work: those of the busiest core
 * @computes: some core surely computed
 * @task_cycles: the working time by the shims' write channels
 * @in_flight_ns: the time with a command in flight. Messages come late, so this corrects earlier
 *	steps too, and may be negative or longer than the step
 * @lost: its counts cannot be trusted
 */
struct aiectr_step {
	double ns;
	double hz;
	double skew;
	double cycles;
	double work;
	double most_work;
	bool computes;
	double task_cycles;
	double in_flight_ns;
	bool lost;
};

static inline double aiectr_step_cycles_in(const struct aiectr_step *step, double ns)
{
	return ns * step->hz / 1e9;
}

#endif /* AIECTR_AGGREGATE_WORKING_STEP_H */
