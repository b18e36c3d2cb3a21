/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_AMD_XDNA_H
#define AIECTR_DEVICE_AMD_XDNA_H

#include "base/base.h"
#include "device/amd/partition_name.h"

#define AIECTR_ACCEL_CLASS  "/sys/class/accel"
#define AIECTR_MAX_ACCELS   64
#define AIECTR_MAX_CONTEXTS 256

#define AIECTR_NO_PARTITION_FD \
	"this amdxdna does not hand out its partitions, and the application has none open. That takes xdna-driver 1.8 or vai_6.1, or later"

/* An open node of amdxdna. @pci_device is zero on VE2, whose array is not on PCI. */
struct aiectr_xdna {
	int fd;
	unsigned int pci_device;
	/* The driver is the older of xdna-driver's two, in src/driver. */
	bool is_legacy;
};

/* A hardware context, through which an application uses a partition, perhaps with others. */
struct aiectr_context {
	pid_t pid;
	u32 handle;
	struct aiectr_columns columns;
	/* Its meaning varies with the driver, and is only a hint that the context is on the array. */
	bool active;
	/* VE2 counts each command of a runlist, and a completion only when it is waited for. */
	u64 submitted;
	u64 completed;
};

static inline bool aiectr_is_same_context(const struct aiectr_context *a,
					  const struct aiectr_context *b)
{
	return a->pid == b->pid && a->handle == b->handle && a->columns.first == b->columns.first;
}

/* The PCI device id of /dev/accel/accel@number, or zero if it is not on PCI. */
unsigned int aiectr_accel_pci_device(unsigned int number);

/* On failure @xdna->fd is -1. */
int aiectr_xdna_open(unsigned int number, struct aiectr_xdna *xdna);
int aiectr_xdna_open_first(struct aiectr_xdna *xdna);
void aiectr_xdna_close(struct aiectr_xdna *xdna);

/* These set only errno, and the driver logs each failure. */
int aiectr_xdna_info(const struct aiectr_xdna *xdna, u32 param, void *buffer, u32 size);
int aiectr_xdna_metadata(const struct aiectr_xdna *xdna, struct xdna_metadata *metadata);
/* Lists the contexts of all processes, and returns how many there are. */
int aiectr_xdna_contexts(const struct aiectr_xdna *xdna,
			 struct aiectr_context contexts[AIECTR_MAX_CONTEXTS]);
/*
 * The clock rate, or zero. On VE2, ask only while a context exists, or the driver allocates a
 * partition to answer.
 */
u64 aiectr_xdna_clock_hz(const struct aiectr_xdna *xdna);
/* Whether the driver is known to have no tile access. Asking puts no error into its log if it has. */
bool aiectr_xdna_lacks_tile_access(const struct aiectr_xdna *xdna);
/* @address is as on a bus: it counts from the first column of the context's partition. */
int aiectr_xdna_read(const struct aiectr_xdna *xdna, const struct aiectr_context *context,
		     u32 address, u32 *value);
int aiectr_xdna_write(const struct aiectr_xdna *xdna, const struct aiectr_context *context,
		      u32 address, u32 value);

#endif
