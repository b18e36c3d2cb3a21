/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_WORKLOAD_TRACE_H
#define AIECTR_DEVICE_WORKLOAD_TRACE_H

#include "device/workload/program.h"

int aiectr_trace_read(const struct aiectr_json *root, struct aiectr_builder *builder,
		      struct aiectr_workload_file *file);

#endif /* AIECTR_DEVICE_WORKLOAD_TRACE_H */
