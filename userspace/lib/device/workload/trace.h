/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_WORKLOAD_TRACE_H
#define AIECTR_DEVICE_WORKLOAD_TRACE_H

#include "base/whole_file.h"
#include "device/workload/program.h"

/* Returns 0 for an unknown or derived event: a trace does not say which port a slot watched. */
u8 aiectr_trace_signal(const char *event);
int aiectr_trace_replay(struct aiectr_whole_file *text, struct aiectr_builder *builder,
			struct aiectr_workload_file *file);

#endif /* AIECTR_DEVICE_WORKLOAD_TRACE_H */
