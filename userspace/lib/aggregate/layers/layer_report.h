/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LAYERS_LAYER_REPORT_H
#define AIECTR_AGGREGATE_LAYERS_LAYER_REPORT_H

#include "profile/report.h"

/* Returns a report with an empty capture, for an importer or a recording to fill. */
struct aiectr_report *aiectr_layers_new_report(void);
/* Concludes such a report, as aiectr_report_conclude() does a live run's. */
int aiectr_layers_conclude(struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_LAYERS_LAYER_REPORT_H */
