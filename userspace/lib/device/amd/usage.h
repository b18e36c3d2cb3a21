/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_AMD_USAGE_H
#define AIECTR_DEVICE_AMD_USAGE_H

#include "device/amd/xdna.h"

#define AIECTR_AIE_CLASS      "/sys/class/aie"
#define AIECTR_MAX_PARTITIONS 64
#define AIECTR_MAX_PROCESSES  16

struct aiectr_partition {
	struct aiectr_columns columns;
	/* The inode of its sysfs folder, to tell it from an earlier one in the same columns. */
	u64 inode;
};

/* The partitions and contexts that exist now. Reading them accesses no partition, so it is safe. */
struct aiectr_usage {
	struct aiectr_partition partitions[AIECTR_MAX_PARTITIONS];
	size_t partition_count;
	struct aiectr_context contexts[AIECTR_MAX_CONTEXTS];
	size_t context_count;
	/* amdxdna listed its contexts, so a partition that has none belongs to another driver. */
	bool knows_contexts;
};

/* @xdna may be closed. */
void aiectr_usage_read(struct aiectr_usage *usage, const struct aiectr_xdna *xdna);
bool aiectr_usage_equal(const struct aiectr_usage *a, const struct aiectr_usage *b);
/* The entry of the same context as @context, or NULL. */
const struct aiectr_context *aiectr_usage_find(const struct aiectr_usage *usage,
					       const struct aiectr_context *context);
size_t aiectr_usage_contexts_in(const struct aiectr_usage *usage, struct aiectr_columns columns);
bool aiectr_usage_has_process(const struct aiectr_usage *usage, struct aiectr_columns columns,
			      pid_t pid);

struct aiectr_process {
	pid_t pid;
	char name[32];
};

/* Lists the processes that have a context in the partition, or its file. Returns how many. */
size_t aiectr_usage_processes(const struct aiectr_usage *usage, struct aiectr_columns columns,
			      struct aiectr_process processes[AIECTR_MAX_PROCESSES]);
/* Appends the processes to @buffer, as "123 (name), 456 (name)". */
void aiectr_processes_format(const struct aiectr_process *processes, size_t count, char *buffer,
			     size_t size);

#endif
