/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_ABI_H
#define AIECTR_SIM_ABI_H

/*
 * The ioctls of AMD's drivers, as the stand-ins and aie-app see them. This is written apart from
 * the library's header, so that a mistake there cannot cancel out.
 */

#include <linux/types.h>

#define SIM_DRM_VERSION 0xc0406400

struct sim_drm_version {
	__s32 numbers[4];
	__u64 name_length;
	__u64 name;
	__u64 date_length;
	__u64 date;
	__u64 description_length;
	__u64 description;
};

/* A stand-in has no buffers or xclbins, so fields that would name them say what to model. */
#define SIM_ANY_COLUMN 0xffffffffU

#define SIM_XDNA_CREATE_HWCTX	  0xc0386440
#define SIM_XDNA_DESTROY_HWCTX	  0xc0086441
#define SIM_XDNA_EXEC_CMD	  0xc0386446
#define SIM_XDNA_GET_INFO	  0xc0106447
#define SIM_XDNA_SET_STATE	  0xc0106448
#define SIM_XDNA_WAIT_CMD	  0x40106449
#define SIM_XDNA_GET_ARRAY	  0xc018644a
#define SIM_SYNCOBJ_TIMELINE_WAIT 0xc02864ca

struct sim_xdna_create {
	__u32 first_column;
	__u32 columns;
	__u32 unused[10];
	__u32 handle;
	__u32 syncobj;
};

struct sim_xdna_destroy {
	__u32 handle;
	__u32 unused;
};

struct sim_xdna_exec {
	__u64 length_ns;
	__u64 unused_flags;
	__u32 handle;
	__u32 unused[7];
	__u64 sequence;
};

struct sim_xdna_wait {
	__u32 handle;
	__u32 timeout_ms;
	__u64 sequence;
};

struct sim_syncobj_wait {
	__u64 handles;
	__u64 points;
	__s64 timeout_ns;
	__u32 count;
	__u32 unused[3];
};

struct sim_xdna_info {
	__u32 param;
	__u32 size;
	__u64 buffer;
};

struct sim_xdna_array {
	__u32 param;
	__u32 element_size;
	__u32 count;
	__u32 zero;
	__u64 buffer;
};

#define SIM_XDNA_PARTITION_FD 10

/* As XRT has had them since August 2025. */
#define SIM_ZOCL_READ_AXLF	0xc038644b
#define SIM_ZOCL_CREATE_HW_CTX	0xc010644c
#define SIM_ZOCL_DESTROY_HW_CTX 0xc004644d
#define SIM_ZOCL_AIE_FD		0xc0106459
#define SIM_ZOCL_AIE_RESET	0xc008645a

struct sim_zocl_load {
	__u32 first_column;
	__u32 columns;
	__u32 unused;
	__u32 context;
};

struct sim_zocl_fd {
	__u32 context;
	__u32 partition_id;
	__u32 uid;
	__s32 fd;
};

/* On a partition's file, in place of the writes that run a graph: takes its length in ns. */
#define SIM_PARTITION_RUN_GRAPH 0x400841ff

#endif /* AIECTR_SIM_ABI_H */
