/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LAYERS_LAYER_WARNINGS_H
#define AIECTR_AGGREGATE_LAYERS_LAYER_WARNINGS_H

#include "profile/report.h"

/* Adds the warnings of an import, and the reason if it has no verdict. */
void aiectr_layers_warn(struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_LAYERS_LAYER_WARNINGS_H */
