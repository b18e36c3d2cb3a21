// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the sets say of the busiest tile's compute, where that is plain. */

#include <math.h>

#include "analysis/figures.h"

/* Of the compute cycles, which idle time adds nothing to. */
#define SCALAR_BELOW   0.05
#define CONFLICTS_FROM 0.05

void aiectr_report_advise_on_breakdown(struct aiectr_report *report)
{
	const struct aiectr_tile_result *lead = report->lead;
	double compute = (double)(lead->activity.measured.compute + lead->activity.edges.compute);
	enum aiectr_verdict verdict = aiectr_tile_verdict(lead);
	double vector, conflicts;

	/* Under any other verdict, a quicker kernel would only wait longer. */
	if (!report->layout ||
	    (verdict != AIECTR_VERDICT_COMPUTE_BOUND && verdict != AIECTR_VERDICT_BALANCED))
		return;
	vector = aiectr_report_core_count(report, lead->tile, "instr_vector", 0) / compute;
	conflicts = aiectr_report_core_count(report, lead->tile, "memory_stall", 0) / compute;

	if (vector < SCALAR_BELOW)
		aiectr_messages_add(
			&report->advice,
			"Vectorise the kernel: it is scalar code, with a vector instruction in %.1f%% of tile %s's compute cycles.",
			100 * vector, aiectr_tile_word(lead->tile).text);
	if (conflicts >= CONFLICTS_FROM)
		aiectr_messages_add(
			&report->advice,
			"Put the buffers that are used together in different memory banks: bank conflicts take %.0f%% of tile %s's compute cycles.",
			100 * fmin(conflicts, 1), aiectr_tile_word(lead->tile).text);
}
