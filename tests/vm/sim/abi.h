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

#define SIM_XDNA_CREATE_HWCTX	  0xc0386440
#define SIM_XDNA_DESTROY_HWCTX	  0xc0086441
#define SIM_XDNA_CONFIG_HWCTX	  0xc0186442
#define SIM_XDNA_CREATE_BO	  0xc0206443
#define SIM_XDNA_GET_BO_INFO	  0xc0306444
#define SIM_XDNA_EXEC_CMD	  0xc0386446
#define SIM_XDNA_GET_INFO	  0xc0106447
#define SIM_XDNA_SET_STATE	  0xc0106448
#define SIM_XDNA_WAIT_CMD	  0x40106449
#define SIM_XDNA_GET_ARRAY	  0xc018644a
#define SIM_GEM_CLOSE		  0x40086409
#define SIM_SYNCOBJ_DESTROY	  0xc00864c0
#define SIM_SYNCOBJ_TIMELINE_WAIT 0xc02864ca
/* Linux 6.8 added a deadline to the end of the argument. */
#define SIM_SYNCOBJ_TIMELINE_WAIT_6_8 0xc03064ca

#define SIM_ANY_COLUMN 0xff

struct sim_xdna_qos {
	__u32 unused[6];
	__u32 first_column;
	__u32 reserved;
};

struct sim_xdna_create {
	__u64 unused_extension[2];
	__u64 qos;
	__u32 unused_buffers[3];
	/* Columns on VE2, and core tiles on PCI. */
	__u32 tiles;
	__u32 unused[2];
	__u32 handle;
	__u32 syncobj;
};

struct sim_xdna_destroy {
	__u32 handle;
	__u32 unused;
};

enum sim_buffer_type {
	SIM_BUFFER_SHARED = 1,
	SIM_BUFFER_HEAP,
	SIM_BUFFER_IN_HEAP,
	SIM_BUFFER_COMMAND,
};

struct sim_xdna_create_bo {
	__u64 unused[2];
	__u64 size;
	__u32 type;
	__u32 handle;
};

#define SIM_NO_ADDRESS (~0ULL)

struct sim_xdna_bo_info {
	__u64 extension[2];
	__u32 handle;
	__u32 unused;
	__u64 map_offset;
	__u64 user_address;
	__u64 device_address;
};

#define SIM_STATE_MASK	     0xfU
#define SIM_STATE_NEW	     1
#define SIM_STATE_COMPLETED  4
#define SIM_WORDS_SHIFT	     12
#define SIM_OPCODE_SHIFT     23
#define SIM_OPCODE_MASK	     0x1f
#define SIM_OPCODE_START_DPU 18
#define SIM_OPCODE_LIST	     19

/* A command buffer with SIM_OPCODE_START_DPU. */
struct sim_run_packet {
	__u32 header;
	__u32 unused[3];
	/* On a board, this is the address of the control code. */
	__u64 length_ns;
	__u32 unused_rest[2];
};

/* A command buffer with SIM_OPCODE_LIST. XRT calls it a chain. */
struct sim_list_packet {
	__u32 header;
	__u32 count;
	__u32 unused[5];
	/* The handles of the runs' command buffers, each in a 64-bit field that is not aligned. */
	struct {
		__u32 handle;
		__u32 zero;
	} runs[];
};

struct sim_xdna_exec {
	__u64 unused_extension[2];
	__u32 handle;
	__u32 type;
	__u64 buffer;
	__u64 unused_arguments;
	__u32 buffer_count;
	__u32 unused_argument_count;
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

#define SIM_XDNA_METADATA 1

struct sim_xdna_tiles {
	__u16 rows;
	__u16 first_row;
	__u16 channels;
	__u16 locks;
	__u16 event_registers;
	__u16 unused[3];
};

struct sim_xdna_metadata {
	__u32 column_size;
	__u16 columns;
	__u16 rows;
	__u32 version[2];
	struct sim_xdna_tiles core, memory, shim;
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

/* What the stand-in takes in place of an xclbin. One with a part for the PL goes into slot 0. */
struct sim_xclbin {
	__u32 first_column;
	__u32 columns;
	__u32 has_pl;
};

struct sim_zocl_load {
	__u64 xclbin;
	__u32 unused;
	__u32 context;
};

struct sim_zocl_fd {
	__u32 context;
	__u32 partition_id;
	__u32 uid;
	__s32 fd;
};

/* On /dev/aie0. */
#define SIM_AIE_FD_LIST 0xc0104103

struct sim_aie_list {
	__u64 entries;
	__u32 capacity;
	__u32 unused;
};

struct sim_aie_fd_entry {
	__u32 first_column;
	__u32 columns;
	__u32 unused;
	__u32 id;
	__u32 uid;
	__s32 fd;
};

/* On a partition's file, in place of the writes that run a graph: takes its length in ns. */
#define SIM_PARTITION_RUN_GRAPH 0x400841ff

#endif /* AIECTR_SIM_ABI_H */
