/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* An application's regions and copy sites. Each is safe on a report that has none. */
#ifndef AIECTR_OUTPUT_REGIONS_H
#define AIECTR_OUTPUT_REGIONS_H

#include "base/json_writer.h"
#include "output/data/trace.h"
#include "output/text/page.h"
#include "profile/report.h"

void aiectr_put_regions(struct aiectr_writer root, const struct aiectr_report *report);
/* With its own heading. */
void aiectr_page_regions(struct aiectr_page *page, const struct aiectr_report *report);
/* All of the group AIECTR_TRACE_APPLICATION. */
void aiectr_trace_regions(struct aiectr_trace *trace, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_REGIONS_H */
