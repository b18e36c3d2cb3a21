/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DOCTOR_INVENTORY_H
#define AIECTR_DOCTOR_INVENTORY_H

#include "device/amd/usage.h"

#define AIECTR_MAX_LISTED 64

struct aiectr_listed_device {
	char name[32];
	char bus[16];
	char generation[16];
	char state[16];
	unsigned int columns;
	unsigned int core_rows;
	/* Why it cannot be used; else empty. */
	char problem[AIECTR_MESSAGE_SIZE / 2];
};

struct aiectr_listed_partition {
	struct aiectr_columns columns;
	size_t contexts;
	struct aiectr_process processes[AIECTR_MAX_PROCESSES];
	size_t process_count;
};

struct aiectr_listed_npu {
	char address[32];
	char name[256];
	const struct aiectr_npu *kind;
	/* What aiectr can do on it. */
	char support[AIECTR_MESSAGE_SIZE / 2];
};

struct aiectr_inventory {
	struct aiectr_listed_device devices[AIECTR_MAX_LISTED];
	size_t device_count;
	struct aiectr_listed_partition partitions[AIECTR_MAX_PARTITIONS];
	size_t partition_count;
	/* amdxdna answered, so a partition with no contexts has none. */
	bool knows_contexts;
	struct aiectr_listed_npu npus[AIECTR_MAX_LISTED];
	size_t npu_count;
};

#endif
