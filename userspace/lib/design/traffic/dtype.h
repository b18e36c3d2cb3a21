/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_DTYPE_H
#define AIECTR_DESIGN_TRAFFIC_DTYPE_H

#include "design/traffic/estimate.h"

const struct aiectr_dtype *aiectr_dtype_find(const char *name);
/* @list is "int8", "A=int8,C=int32" or a mixture. */
int aiectr_estimate_set_dtypes(struct aiectr_estimate *estimate, const char *list);

#endif /* AIECTR_DESIGN_TRAFFIC_DTYPE_H */
