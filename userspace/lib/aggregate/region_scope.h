/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_REGION_SCOPE_H
#define AIECTR_AGGREGATE_REGION_SCOPE_H

#include "profile/report.h"

/* Whether the readings around the calls were notably further apart than the calls were long. */
bool aiectr_part_has_margin(const struct aiectr_part_sums *part);
/* Fills a region's scope from the sums of its calls. */
void aiectr_region_fill_scope(const struct aiectr_report *report,
			      struct aiectr_region_result *region);

#endif /* AIECTR_AGGREGATE_REGION_SCOPE_H */
