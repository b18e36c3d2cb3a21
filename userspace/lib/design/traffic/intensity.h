/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_INTENSITY_H
#define AIECTR_DESIGN_TRAFFIC_INTENSITY_H

#include "design/traffic/estimate.h"

int aiectr_estimate_set_macs(struct aiectr_estimate *estimate, u64 macs);
void aiectr_estimate_rate_loads(struct aiectr_estimate *estimate);
double aiectr_estimate_cheap_intensity(const struct aiectr_estimate *estimate);
int aiectr_operand_compare(const void *left, const void *right);
void aiectr_load_format_consumers(const struct aiectr_estimate *estimate,
				  const struct aiectr_load *load, char *buffer, size_t size);

#endif /* AIECTR_DESIGN_TRAFFIC_INTENSITY_H */
