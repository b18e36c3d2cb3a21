/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_KERNEL_JSON_H
#define AIECTR_DESIGN_TRAFFIC_KERNEL_JSON_H

#include "base/whole_file.h"
#include "design/traffic/estimate.h"

#define AIECTR_KERNEL_JSON_MAX_MIB 8

int aiectr_kernel_json_read(const struct aiectr_whole_file *file, struct aiectr_estimate *estimate);

#endif /* AIECTR_DESIGN_TRAFFIC_KERNEL_JSON_H */
