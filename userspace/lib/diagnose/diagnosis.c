// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From a verdict to what could be done about it. */

#include <stdlib.h>

#include "profile/report.h"

void aiectr_insight_conclude(struct aiectr_report *report)
{
	if (!report->lead->silence) {
		aiectr_breakdown_conclude(report);
		aiectr_limiter_conclude(report);
		aiectr_kernels_conclude(report);
		aiectr_roofline_conclude(report);
		aiectr_findings_conclude(report);
	}
	aiectr_roofline_list_quantities(report);
}

void aiectr_insight_free(struct aiectr_insight *insight)
{
	aiectr_kernels_free(&insight->kernels);
	aiectr_messages_free(&insight->roofline.notes);
	free(insight->findings.items);
}
