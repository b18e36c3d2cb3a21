/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The ioctl interface of /dev/aiectrN.
 *
 * An open descriptor is a session. AIECTR_SET_PCS, AIECTR_SET_ROUTES and AIECTR_PROGRAM describe
 * what it wants and touch no register; AIECTR_START takes all of that or nothing. Closing the
 * descriptor stops the counters and frees them, unless they were started with AIECTR_START_KEEP.
 *
 * On the partition bus a device reaches no register until it is handed an application's partition
 * with AIECTR_ATTACH. Its counters wait until then, and again between partitions.
 *
 * Padding and unknown flags must be zero. A structure may grow at its end: the driver takes the
 * caller's size from the ioctl number, or from @entry_size in a list, and accepts extra bytes
 * that are zero. Times are CLOCK_BOOTTIME. Once the device is gone, every call fails with ENODEV.
 */
#ifndef AIECTR_IOCTL_H
#define AIECTR_IOCTL_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define AIECTR_NAME_SIZE  16
#define AIECTR_LABEL_SIZE 32
#define AIECTR_PC_MAX	  0x3fff

/* Of lists, sessions and rings, on all devices together. A call that needs more fails with ENOSPC. */
#define AIECTR_MODULE_MOST_BYTES (128U << 20)

#define AIECTR_INFO_DETACHED (1U << 0) /* no partition is attached; the columns are the array's */
#define AIECTR_INFO_RUNNING  (1U << 1) /* this descriptor's session has started, and not stopped */

/**
 * struct aiectr_ioc_info - what AIECTR_GET_INFO reports
 * @generation: the kind of array, such as "aie2ps"
 * @bus: how registers are reached, "mmio" or "partition"
 * @clock_hz: the array's full clock rate
 * @start_column: the physical column of column 0
 * @columns: how many columns the device covers
 * @first_core_row: the physical row of core row 0
 * @core_rows: how many rows of core tiles there are
 * @flags: AIECTR_INFO_*
 * @first_memtile_row: the physical row of memory-tile row 0
 * @memtile_rows: how many rows of memory tiles there are
 * @padding: zero
 */
struct aiectr_ioc_info {
	char generation[AIECTR_NAME_SIZE];
	char bus[AIECTR_NAME_SIZE];
	__aligned_u64 clock_hz;
	__u16 start_column;
	__u16 columns;
	__u16 first_core_row;
	__u16 core_rows;
	__u32 flags;
	__u16 first_memtile_row;
	__u16 memtile_rows;
	__u32 padding[2];
};

/* A core and its memory module share a tile. */
enum aiectr_ioc_module {
	AIECTR_MODULE_CORE = 1,
	AIECTR_MODULE_MEMORY,
	AIECTR_MODULE_MEMTILE,
	AIECTR_MODULE_SHIM,
};

/**
 * struct aiectr_ioc_unit - one counter, or something that serves one
 * @module: an enum aiectr_ioc_module
 * @column: counted from the device's first column
 * @row: counted from the first row that has such a module
 * @index: its number within the module
 */
struct aiectr_ioc_unit {
	__u8 module;
	__u8 column;
	__u8 row;
	__u8 index;
};

/**
 * struct aiectr_ioc_pc - an entry of AIECTR_SET_PCS
 * @unit: PC event 0 to 3 of a core
 * @pc: the byte address to match, at most AIECTR_PC_MAX
 * @padding: zero
 */
struct aiectr_ioc_pc {
	struct aiectr_ioc_unit unit;
	__u32 pc;
	__u32 padding[2];
};

/**
 * struct aiectr_ioc_counter - an entry of AIECTR_PROGRAM
 * @unit: a counter; in a core or a memory tile not 0 or 1, whose control word is ECC scrubbing's
 * @start_event: the hardware's number for the event that starts the count
 * @stop_event: the event that stops it; with @start_event here, cycles of that event are counted
 * @group_mask: the members of the group that either event is, or zero to leave its mask alone.
 *	A core's stall group must have one
 * @padding: zero
 * @label: its name in sysfs: at least one of [a-z0-9_], then only NULs
 */
struct aiectr_ioc_counter {
	struct aiectr_ioc_unit unit;
	__u16 start_event;
	__u16 stop_event;
	__u32 group_mask;
	__u32 padding[3];
	char label[AIECTR_LABEL_SIZE];
};

/**
 * struct aiectr_ioc_list - an array in the caller's memory
 * @entries: its address
 * @count: how many entries it has
 * @entry_size: the size of one entry, as the caller knows it
 */
struct aiectr_ioc_list {
	__aligned_u64 entries;
	__u32 count;
	__u32 entry_size;
};

/**
 * struct aiectr_ioc_config - the argument of AIECTR_SET_PCS, AIECTR_SET_ROUTES and AIECTR_PROGRAM
 * @list: the session's PC events, routes or counters; it replaces the list given before
 * @padding: zero
 */
struct aiectr_ioc_config {
	struct aiectr_ioc_list list;
	__u32 padding[4];
};

/**
 * enum aiectr_ioc_resource - what a session can hold, and what a unit's index then means
 * @AIECTR_RESOURCE_COUNTER: its number
 * @AIECTR_RESOURCE_PC_EVENT: 0 to 3
 * @AIECTR_RESOURCE_STALL_MASK: the mask of a core's stall group; 0
 * @AIECTR_RESOURCE_GROUP_MASK: that of any other group; the group's event number
 * @AIECTR_RESOURCE_PORT_SLOT: 0 to 7; slot k chooses the stream port behind the events port_*_k
 * @AIECTR_RESOURCE_DMA_SELECTOR: a memory tile's s2mm_sel0, s2mm_sel1, mm2s_sel0, mm2s_sel1; 0 to 3
 * @AIECTR_RESOURCE_BROADCAST: a channel from a core to its own memory module, where it is the event
 *	broadcast_N; 0 to 15, but none of AIECTR_RESERVED_BROADCASTS
 * @AIECTR_RESOURCE_COMBO: 0 or 1; it joins two events of a shim into the event combo_event_N
 */
enum aiectr_ioc_resource {
	AIECTR_RESOURCE_COUNTER = 1,
	AIECTR_RESOURCE_PC_EVENT,
	AIECTR_RESOURCE_STALL_MASK,
	AIECTR_RESOURCE_GROUP_MASK,
	AIECTR_RESOURCE_PORT_SLOT,
	AIECTR_RESOURCE_DMA_SELECTOR,
	AIECTR_RESOURCE_BROADCAST,
	AIECTR_RESOURCE_COMBO,
};

/* How a combo joins its events. NOT applies to the second. */
enum aiectr_ioc_combo {
	AIECTR_COMBO_AND = 1,
	AIECTR_COMBO_AND_NOT,
	AIECTR_COMBO_OR,
	AIECTR_COMBO_OR_NOT,
};

/* Channels 0 to 2 carry interrupts, and 6 the tick of ECC scrubbing. */
#define AIECTR_RESERVED_BROADCASTS 0x47U
#define AIECTR_PORT_MASTER	   0x20U

/**
 * struct aiectr_ioc_route - an entry of AIECTR_SET_ROUTES
 * @unit: which one; a broadcast belongs to the core. Its tile must have a counter in the session
 * @resource: AIECTR_RESOURCE_PORT_SLOT, _DMA_SELECTOR, _BROADCAST or _COMBO
 * @source: a port's index, perhaps with AIECTR_PORT_MASTER; a DMA channel; a core's event; or a
 *	combo's first event
 * @group_mask: for a broadcast, as for a counter; else zero
 * @second: a combo's second event; else zero. Neither event may be a combo, or group_0
 * @operation: for a combo, an enum aiectr_ioc_combo; else zero
 * @padding: zero
 */
struct aiectr_ioc_route {
	struct aiectr_ioc_unit unit;
	__u16 resource;
	__u16 source;
	__u32 group_mask;
	__u16 second;
	__u16 operation;
	__u32 padding[2];
};

/**
 * enum aiectr_ioc_holder - why a resource cannot be had
 * @AIECTR_HOLDER_SESSION: an open session has it
 * @AIECTR_HOLDER_KEPT: a session that AIECTR_DISARM would stop has it
 * @AIECTR_HOLDER_FOREIGN: its registers show use; AIECTR_START_FORCE overrides this alone
 * @AIECTR_HOLDER_DEBUGGER: the core is set to halt on any PC event
 * @AIECTR_HOLDER_PERF: a perf event has it
 */
enum aiectr_ioc_holder {
	AIECTR_HOLDER_SESSION = 1,
	AIECTR_HOLDER_KEPT,
	AIECTR_HOLDER_FOREIGN,
	AIECTR_HOLDER_DEBUGGER,
	AIECTR_HOLDER_PERF,
};

/**
 * struct aiectr_ioc_conflict - what stood in the way of AIECTR_START
 * @unit: which one
 * @resource: an enum aiectr_ioc_resource
 * @holder: an enum aiectr_ioc_holder
 * @pid: the process that started the holding session; zero if unknown
 */
struct aiectr_ioc_conflict {
	struct aiectr_ioc_unit unit;
	__u32 resource;
	__u32 holder;
	__u32 pid;
};

#define AIECTR_START_FORCE  (1U << 0) /* overwrite what another program left in the registers */
#define AIECTR_START_KEEP   (1U << 1) /* count on after close, until AIECTR_DISARM */
#define AIECTR_START_FOLLOW (1U << 2) /* stop at close, and at AIECTR_DISARM too */

/**
 * struct aiectr_ioc_start - the argument of AIECTR_START
 * @flags: AIECTR_START_*
 * @arming: out: this arming's number, as sysfs shows it
 * @time_ns: out: when the counters had been started
 * @conflict: out, with EBUSY: the reason
 * @padding: zero
 */
struct aiectr_ioc_start {
	__u32 flags;
	__u32 arming;
	__aligned_u64 time_ns;
	struct aiectr_ioc_conflict conflict;
	__u32 padding[4];
};

/**
 * enum aiectr_ioc_state - what a counter is doing
 * @AIECTR_STATE_IDLE: stopped; its total is final
 * @AIECTR_STATE_WAITING: it has no partition or no clock, and starts when it has both
 * @AIECTR_STATE_ARMED: counting
 * @AIECTR_STATE_DISPLACED: another program took its registers; it waits for a new partition
 */
enum aiectr_ioc_state {
	AIECTR_STATE_IDLE = 1,
	AIECTR_STATE_WAITING,
	AIECTR_STATE_ARMED,
	AIECTR_STATE_DISPLACED,
};

#define AIECTR_VALUE_UNCLOSED (1U << 0) /* it has counted, and its stop event has never fired */

/**
 * struct aiectr_ioc_value - an entry of AIECTR_READ
 * @total: the count since AIECTR_START, without the lost intervals
 * @lost_intervals: how many intervals were left out, for all the session's counters in this tile
 * @state: an enum aiectr_ioc_state
 * @flags: AIECTR_VALUE_*
 */
struct aiectr_ioc_value {
	__aligned_u64 total;
	__u32 lost_intervals;
	__u16 state;
	__u16 flags;
};

/* Skip the armed tiles that have counted nothing so far. A later read gets what they count. */
#define AIECTR_READ_SPARSE (1U << 0)

/**
 * struct aiectr_ioc_read - the argument of AIECTR_READ
 * @list: room for a value for each entry of AIECTR_PROGRAM, in that order
 * @begin_ns: out: a time before the first register was read
 * @end_ns: out: a time after the last
 * @flags: AIECTR_READ_*
 * @padding: zero
 */
struct aiectr_ioc_read {
	struct aiectr_ioc_list list;
	__aligned_u64 begin_ns;
	__aligned_u64 end_ns;
	__u32 flags;
	__u32 padding[3];
};

/**
 * struct aiectr_ioc_stop - the argument of AIECTR_STOP, AIECTR_DISARM, AIECTR_DETACH and
 *	AIECTR_RESERVE
 * @padding: zero
 */
struct aiectr_ioc_stop {
	__u32 padding[4];
};

/**
 * struct aiectr_ioc_attach - the argument of AIECTR_ATTACH
 * @fd: a partition's file from AMD's driver; the caller should close it afterwards
 * @padding: zero
 */
struct aiectr_ioc_attach {
	__s32 fd;
	__u32 padding[3];
};

/* When the bus is too slow for the interval, read the tiles that have never counted only now and then. */
#define AIECTR_RING_SPARSE (1U << 0)

/* Of samples, in one ring. */
#define AIECTR_RING_MOST_BYTES (16U << 20)

/**
 * struct aiectr_ioc_ring - the argument of AIECTR_START_RING
 * @interval_ns: the time from one sample to the next; at most a minute, and lengthened to 10 us
 * @size: out: how many bytes to map
 * @capacity: how many samples the ring holds; a power of two
 * @wakeup: how many must be unread for poll() to say so; from 1 to @capacity
 * @flags: AIECTR_RING_*
 * @sample_size: out: the distance from one sample to the next
 * @data_offset: out: where the first lies in the mapping, which begins with the header
 * @padding: zero
 */
struct aiectr_ioc_ring {
	__aligned_u64 interval_ns;
	__aligned_u64 size;
	__u32 capacity;
	__u32 wakeup;
	__u32 flags;
	__u32 sample_size;
	__u32 data_offset;
	__u32 padding[3];
};

/**
 * struct aiectr_ring_header - the start of a mapped ring. The driver reads nothing of it but @tail
 * @head: how many samples have been written, modulo 2^32; load it with acquire
 * @padding: zero
 * @interval_ns: the interval in force; longer than was asked for while the bus cannot sustain that
 * @dropped: how many samples found the ring full
 * @missed: how many were not taken because the timer came late
 * @reserved: zero; it gives @tail a cache line of its own
 * @tail: how many samples the reader is done with, modulo 2^32; store it with release
 * @tail_padding: ignored
 */
struct aiectr_ring_header {
	__u32 head;
	__u32 padding;
	__aligned_u64 interval_ns;
	__aligned_u64 dropped;
	__aligned_u64 missed;
	__u32 reserved[8];
	__u32 tail;
	__u32 tail_padding;
};

#define AIECTR_SAMPLE_SPARSE (1U << 0) /* tiles that have never counted were not read */

/**
 * struct aiectr_ring_sample - a sample; the one written as number n is in place n % capacity
 * @sequence: counts the samples that were due, from 0, so one that was dropped or missed leaves a gap
 * @begin_ns: a time before the first register was read
 * @end_ns: a time after the last
 * @flags: AIECTR_SAMPLE_*
 * @padding: zero
 * @values: totals, so a gap loses no counts. They are in the order of column, physical row, module
 *	and counter, whatever that of AIECTR_PROGRAM was. When another program takes a tile, its totals
 *	may step back to those of the sample before last
 */
struct aiectr_ring_sample {
	__aligned_u64 sequence;
	__aligned_u64 begin_ns;
	__aligned_u64 end_ns;
	__u32 flags;
	__u32 padding;
	struct aiectr_ioc_value values[];
};

#define AIECTR_CORE_HAS_STATUS (1U << 0) /* the core has a partition and a clock, and was read */
#define AIECTR_CORE_HAS_PC     (1U << 1) /* it is also out of reset */

/**
 * struct aiectr_ioc_core - an entry of AIECTR_SAMPLE_CORES
 * @unit: a core, with index 0
 * @flags: out: AIECTR_CORE_HAS_*
 * @status: out: its register Core_Status
 * @pc: out: its program counter, read just after @status
 */
struct aiectr_ioc_core {
	struct aiectr_ioc_unit unit;
	__u32 flags;
	__u32 status;
	__u32 pc;
};

/**
 * struct aiectr_ioc_sample_cores - the argument of AIECTR_SAMPLE_CORES
 * @list: the cores, which are read in this order; no more entries than the array has cores
 * @begin_ns: out: a time before the first register was read
 * @end_ns: out: a time after the last
 * @padding: zero
 */
struct aiectr_ioc_sample_cores {
	struct aiectr_ioc_list list;
	__aligned_u64 begin_ns;
	__aligned_u64 end_ns;
	__u32 padding[4];
};

#define AIECTR_IOCTL_TYPE 0xA1

#define AIECTR_GET_INFO _IOR(AIECTR_IOCTL_TYPE, 0x40, struct aiectr_ioc_info)
#define AIECTR_SET_PCS	_IOW(AIECTR_IOCTL_TYPE, 0x41, struct aiectr_ioc_config)
#define AIECTR_PROGRAM	_IOW(AIECTR_IOCTL_TYPE, 0x42, struct aiectr_ioc_config)
#define AIECTR_START	_IOWR(AIECTR_IOCTL_TYPE, 0x43, struct aiectr_ioc_start)
#define AIECTR_READ	_IOWR(AIECTR_IOCTL_TYPE, 0x44, struct aiectr_ioc_read)
/* Takes a last reading and frees the counters. The totals stay readable. */
#define AIECTR_STOP _IOW(AIECTR_IOCTL_TYPE, 0x45, struct aiectr_ioc_stop)
/* Stops the sessions that have AIECTR_START_KEEP or _FOLLOW, and returns their number. */
#define AIECTR_DISARM _IOW(AIECTR_IOCTL_TYPE, 0x46, struct aiectr_ioc_stop)

/*
 * Follows a partition while its owner has it, and a descriptor is attached or a kept session runs.
 * Kept sessions stop when it goes. Fails with EBUSY if the device follows another partition, with
 * EEXIST if another device follows this one, and with EOPNOTSUPP on another bus.
 *
 * zocl frees a partition's file at its next load of an xclbin, whoever still refers to it. So only
 * the owner may attach such a partition, with no kept session, and it must detach before it closes
 * the file, resets the array or loads another xclbin.
 */
#define AIECTR_ATTACH _IOW(AIECTR_IOCTL_TYPE, 0x47, struct aiectr_ioc_attach)
/* Undoes that, as closing would. The last to leave takes a reading and clears the registers. */
#define AIECTR_DETACH _IOW(AIECTR_IOCTL_TYPE, 0x48, struct aiectr_ioc_stop)
/*
 * Sets a device on the partition bus aside until close, so that two users do not pick the same one.
 * Fails with EBUSY if it is reserved, attached or counting; a next device then exists.
 */
#define AIECTR_RESERVE _IOW(AIECTR_IOCTL_TYPE, 0x49, struct aiectr_ioc_stop)

#define AIECTR_SET_ROUTES _IOW(AIECTR_IOCTL_TYPE, 0x4a, struct aiectr_ioc_config)
/*
 * Samples the running session into a ring until it stops. Map the descriptor, shared, from offset 0.
 * poll() gives POLLIN with enough samples unread, and POLLHUP after the last. Fails with EEXIST if
 * the session has a ring, and with ENOSPC if the device's rings have four times the most that one may.
 */
#define AIECTR_START_RING _IOWR(AIECTR_IOCTL_TYPE, 0x4b, struct aiectr_ioc_ring)
/*
 * Reads where cores are and what they wait for. It needs no counter, writes no register, and works
 * on a read-only descriptor too. A core that cannot be reached just now gets no flag, which is no
 * error. A list that goes column by column takes the fewest reads.
 */
#define AIECTR_SAMPLE_CORES _IOWR(AIECTR_IOCTL_TYPE, 0x4c, struct aiectr_ioc_sample_cores)

#endif /* AIECTR_IOCTL_H */
