/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_AMD_ABI_H
#define AIECTR_DEVICE_AMD_ABI_H

/* The ioctls of AMD's drivers that we make or watch. Fields that we have no use for are unnamed. */

#include <linux/ioctl.h>
#include <linux/types.h>

#define XDNA_DRIVER_PREFIX "amdxdna"
#define ZOCL_DRIVER_PREFIX "zocl"

/* A partition's device in sysfs and its file have the same name. */
#define AIE_PARTITION_PREFIX "aiepart_"

/* Sizes and directions vary between AMD's branches; the low 16 bits do not. */
#define REQUEST_CODE(request) ((request)&0xffff)

struct xdna_create {
	__u32 unused[12];
	__u32 handle;
	__u32 syncobj;
};

struct xdna_exec {
	__u32 unused[4];
	__u32 handle;
	__u32 type;
	__u64 buffer;
	__u32 unused_arguments[4];
	__u64 sequence;
};

/* The other types of submission only wait for a fence or signal one. */
#define XDNA_EXEC_COMMAND 0

struct xdna_buffer_info {
	__u32 unused[4];
	__u32 handle;
	__u32 unused_offset[3];
	/* Where the application has mapped the buffer. */
	__u64 address;
	__u64 unused_device_address;
};

/* How a command's buffer begins. @chain_length is valid only in a chain, which is XRT's runlist. */
struct xdna_command {
	__u32 header;
	__u32 chain_length;
};

#define XDNA_COMMAND_STATE     0xfU
#define XDNA_COMMAND_COMPLETED 4U
#define XDNA_COMMAND_OPCODE    (0x1fU << 23)
#define XDNA_COMMAND_CHAIN     (19U << 23)

struct xdna_wait {
	__u32 handle;
	__u32 timeout_ms;
	__u64 sequence;
};

struct xdna_info {
	__u32 param;
	__u32 size;
	__u64 buffer;
};

struct xdna_array {
	__u32 param;
	__u32 element_size;
	__u32 count;
	__u32 zero;
	__u64 buffer;
};

#define XDNA_CREATE_HWCTX  _IOWR('d', 0x40, struct xdna_create)
#define XDNA_DESTROY_HWCTX _IOWR('d', 0x41, __u64)
#define XDNA_GET_BO_INFO   _IOWR('d', 0x44, struct xdna_buffer_info)
#define XDNA_EXEC_CMD	   _IOWR('d', 0x46, struct xdna_exec)
#define XDNA_GET_INFO	   _IOWR('d', 0x47, struct xdna_info)
#define XDNA_SET_STATE	   _IOWR('d', 0x48, struct xdna_info)
#define XDNA_WAIT_CMD	   _IOWR('d', 0x49, struct xdna_wait)
#define XDNA_GET_ARRAY	   _IOWR('d', 0x4a, struct xdna_array)

enum xdna_param {
	XDNA_INFO_STATUS = 0,
	XDNA_INFO_METADATA = 1,
	XDNA_INFO_VERSION = 2,
	XDNA_INFO_CLOCKS = 3,
	XDNA_INFO_CONTEXTS = 5,
	XDNA_ARRAY_CONTEXTS = 0,
	XDNA_ARRAY_TILE_READ = 9,
	XDNA_ARRAY_PARTITION_FD = 10,
	XDNA_STATE_TILE_WRITE = 7,
};

/* Asks for the file of the partition that context @handle has. @count carries the handle. */
static inline struct xdna_array xdna_partition_request(__u32 handle, int *fd)
{
	return (struct xdna_array){
		.param = XDNA_ARRAY_PARTITION_FD,
		.element_size = sizeof(*fd),
		.count = handle,
		.buffer = (unsigned long)fd,
	};
}

/* One kind of tile. @channels counts those of one direction. */
struct xdna_tiles {
	__u16 rows;
	__u16 first_row;
	__u16 channels;
	__u16 locks;
	__u16 event_registers;
	__u16 unused[3];
};

struct xdna_metadata {
	__u32 column_size;
	__u16 columns;
	__u16 rows;
	__u32 version[2];
	struct xdna_tiles core, memory, shim;
};

struct xdna_status {
	__u64 buffer;
	__u32 size;
	/* A bit for each column that has a context. */
	__u32 filled;
};

struct xdna_clock {
	char name[16];
	__u32 mhz;
	__u32 unused;
};

/* An entry of the list of contexts. Later drivers append the process's name. */
struct xdna_context {
	__u32 handle;
	__u32 first_column;
	__u32 columns;
	__u32 unused_id;
	__s64 pid;
	__u64 submitted;
	__u64 completed;
	__u32 unused[12];
	__u32 active;
	__u32 unused_rest[13];
};

/* XDNA_INFO_CONTEXTS gives only this much of each. */
#define XDNA_SHORT_CONTEXT_SIZE 64
#define XDNA_NAMED_CONTEXT_SIZE (sizeof(struct xdna_context) + 16)

struct xdna_tile {
	__u64 pid;
	__u32 handle;
	__u32 column;
	__u32 row;
	__u32 offset;
	__u32 size;
	__u8 type;
	__u8 padding[3];
};

struct zocl_partition {
	__u32 unused[3];
	__s32 fd;
};

/* XRT renumbered zocl's AIE ioctls in 2025, so their sizes tell the old from the new. */
#define ZOCL_READ_AXLF		   _IO('d', 0x4b)
#define ZOCL_CREATE_HW_CTX	   _IO('d', 0x4c)
#define ZOCL_DESTROY_HW_CTX	   _IO('d', 0x4d)
#define ZOCL_AIE_FD_BEFORE_2025	   _IOWR('d', 0x58, struct zocl_partition)
#define ZOCL_AIE_FD		   _IOWR('d', 0x59, struct zocl_partition)
#define ZOCL_AIE_RESET_BEFORE_2025 _IOWR('d', 0x59, __u64)
#define ZOCL_AIE_RESET		   _IOWR('d', 0x5a, __u64)

#endif
