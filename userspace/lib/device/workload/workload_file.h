/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_WORKLOAD_WORKLOAD_FILE_H
#define AIECTR_DEVICE_WORKLOAD_WORKLOAD_FILE_H

#include "base/json_file.h"
#include "model/workload.h"

/* A workload for the array model, read from our own JSON or from an mlir-aie trace. */
struct aiectr_workload_file {
	struct aiectr_workload *workload;
	const struct aiectr_model_shape *board;
	/* The length of its longest program. */
	u64 pass_cycles;
	/* The trace did not record lock stalls, so their absence means nothing. */
	bool waits_unknown;
	/* A bit for each core event that the trace did not record. */
	u64 unknown_core_events[2];
	struct aiectr_messages warnings;
};

#endif /* AIECTR_DEVICE_WORKLOAD_WORKLOAD_FILE_H */
