/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Turns the sums of the cores into the tiles of a report. */
#ifndef AIECTR_AGGREGATE_WORKING_TILE_RESULTS_H
#define AIECTR_AGGREGATE_WORKING_TILE_RESULTS_H

#include "aggregate/working/cores.h"

/**
 * struct aiectr_run_time - how a run's time divides
 * @cycles: the working cycles; NAN if they cannot be told from idle time
 * @doubt: how many of them may have been idle after all
 * @lead: those that the first core to be read saw before the shims' first reading; not in @cycles
 * @ns: the working time
 * @known_ns: working and idle time together
 * @lost_ns: the time of which nothing is known, and in which there may have been work
 * @weight: what the @seen of a core that was always counted adds up to
 */
struct aiectr_run_time {
	double cycles;
	double doubt;
	double lead;
	double ns;
	double known_ns;
	double lost_ns;
	double weight;
};

/* Lists every judged core, and those of the others that computed. */
void aiectr_report_list_tiles(struct aiectr_report *report, const struct aiectr_cores *cores,
			      const struct aiectr_run_time *time);

#endif /* AIECTR_AGGREGATE_WORKING_TILE_RESULTS_H */
