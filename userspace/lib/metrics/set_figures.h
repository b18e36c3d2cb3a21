/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_METRICS_SET_FIGURES_H
#define AIECTR_METRICS_SET_FIGURES_H

#include "metrics/metric_set.h"

/* @key is such as "NAME.formula". The set must have all its events by now. */
int aiectr_set_take_figure(struct aiectr_metric_set *set, const char *key, const char *value);

#endif /* AIECTR_METRICS_SET_FIGURES_H */
