// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From a verdict to what could be done about it. */

#include "profile/report.h"

void aiectr_diagnosis_conclude(struct aiectr_report *report)
{
	const struct aiectr_tile_result *tile = report->busiest;
	struct aiectr_scope *run = &report->run;

	run->core = (struct aiectr_scope_core){ tile->tile, tile->compute_share, tile->window_share,
						tile->stall_share, tile->waits_inside };
	run->count = aiectr_report_measured_runs(report);
	run->ns = tile->active_ns / run->count;
	run->coverage = aiectr_report_coverage(report);
	run->diagnosis.verdict = aiectr_report_verdict(report);
	run->diagnosis.judgement = tile->judgement;
	if (!report->busiest->no_data) {
		aiectr_breakdown_conclude(report);
		aiectr_limiter_conclude(report);
		aiectr_kernels_conclude(report);
		aiectr_roofline_conclude(report);
		aiectr_findings_conclude(report);
	}
}
