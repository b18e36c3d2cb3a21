/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The figures of an import that need its array's shape or clock. */
#ifndef AIECTR_PROFILE_LAYER_FIGURES_H
#define AIECTR_PROFILE_LAYER_FIGURES_H

#include "profile/report.h"

/* Returns the count of a core's event over all runs; NAN if it was not read. */
double aiectr_layers_core_count(const struct aiectr_report *report, struct aiectr_tile tile,
				const char *event);
/* Returns what the shims moved in the busiest lane's layers in all runs; NAN if it is unknown. */
double aiectr_layers_measured_bytes(const struct aiectr_report *report);
/* Converts cycles to a time. The clock must be known. */
u64 aiectr_cycles_ns(const struct aiectr_report *report, double cycles);

#endif /* AIECTR_PROFILE_LAYER_FIGURES_H */
