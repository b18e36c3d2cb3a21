/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_WORKLOAD_WORKLOAD_H
#define AIECTR_DEVICE_WORKLOAD_WORKLOAD_H

#include "device/workload/program.h"

int aiectr_workload_load(const char *path, struct aiectr_workload_file *file);
/* For an emulated @board, which takes the place of the one that the file names. */
int aiectr_workload_load_for(const char *path, const struct aiectr_model_shape *board,
			     struct aiectr_workload_file *file);
void aiectr_workload_free(struct aiectr_workload_file *file);

#endif /* AIECTR_DEVICE_WORKLOAD_WORKLOAD_H */
