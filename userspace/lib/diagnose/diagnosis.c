// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From a verdict to what could be done about it. */

#include <stdlib.h>

#include "profile/report.h"

void aiectr_diagnosis_conclude(struct aiectr_report *report)
{
	if (!report->busiest->no_data) {
		aiectr_breakdown_conclude(report);
		aiectr_limiter_conclude(report);
		aiectr_kernels_conclude(report);
		aiectr_roofline_conclude(report);
		aiectr_findings_conclude(report);
	}
	aiectr_roofline_list_quantities(report);
}

void aiectr_diagnosis_free(struct aiectr_diagnosis *diagnosis)
{
	aiectr_kernels_free(&diagnosis->kernels);
	aiectr_messages_free(&diagnosis->roofline.notes);
	free(diagnosis->findings.items);
}
