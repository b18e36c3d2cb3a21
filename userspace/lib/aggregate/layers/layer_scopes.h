/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LAYERS_LAYER_SCOPES_H
#define AIECTR_AGGREGATE_LAYERS_LAYER_SCOPES_H

#include "diagnose/setup.h"
#include "profile/report.h"

void aiectr_layers_fill_scopes(struct aiectr_report *report);
/* The run's scope must have been filled. This gives it the layers as its phases. */
int aiectr_layers_diagnose(struct aiectr_report *report, const struct aiectr_diagnosis_setup *setup);

#endif /* AIECTR_AGGREGATE_LAYERS_LAYER_SCOPES_H */
