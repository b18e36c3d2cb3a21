/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_SIM_H
#define AIECTR_SIM_SIM_H

#include <linux/device.h>
#include <linux/fs.h>
#include <linux/spinlock.h>

#include "model/model.h"

enum sim_flavour {
	SIM_MMIO,
	SIM_VE2,
	SIM_PCI,
};

/**
 * struct sim_board - what the guest's hardware is, and what a test has changed about it
 * @name: as tests/vm/run has it
 * @flavour: how the array is reached
 * @shape: the whole array
 * @pci_device: for an NPU, its PCI device id
 * @tile_access: the driver and firmware can read and write registers
 * @get_array: the driver is new enough to have that ioctl
 * @partition_fd: the VE2 driver is new enough to hand out a context's partition
 * @always_active: the driver lists every context as active, as mainline's does
 * @flush_any: on PCI, any process's close destroys the file's contexts, as in mainline
 * @legacy_pci: the PCI driver is the older of AMD's two, as VE2's is
 * @busy_columns: a bit for each column that the status query shows as another user's
 * @query_us: how long firmware takes to answer that query
 * @command_ns: the length of a run whose command buffer gives none
 */
struct sim_board {
	const char *name;
	enum sim_flavour flavour;
	const struct aiectr_model_shape *shape;
	u16 pci_device;
	bool tile_access;
	bool get_array;
	bool partition_fd;
	bool always_active;
	bool flush_any;
	bool legacy_pci;
	unsigned long busy_columns;
	unsigned long query_us;
	unsigned long command_ns;
};

/**
 * struct sim_tally - what tests ask about afterwards
 * @reads: register reads from outside
 * @writes: register writes from outside
 * @refusals: accesses that AMD's drivers would have refused and logged
 * @logged_errors: calls for which amdxdna would have logged an error
 * @queries: status queries
 * @list_calls: requests for the list of all partitions' files
 * @armed_at_teardown: partitions that were torn down with a counter running
 * @outstayed: partitions that somebody held on to after their owner had let go
 * @longest_outstay_ns: and for how long at most
 */
struct sim_tally {
	atomic64_t reads;
	atomic64_t writes;
	atomic64_t refusals;
	atomic64_t logged_errors;
	atomic64_t queries;
	atomic64_t list_calls;
	atomic64_t armed_at_teardown;
	atomic64_t outstayed;
	atomic64_t longest_outstay_ns;
};

/* Some columns, running the workload from their first one, in real time. */
struct sim_array {
	struct list_head node;
	u32 first_column;
	u64 power_on_cycle;
	raw_spinlock_t lock; /* protects @model */
	struct aiectr_model model;
};

/* module.c */
extern struct sim_board sim_board;
extern struct sim_tally sim_tally;
extern struct device *sim_device;
extern const struct aiectr_workload *sim_workload;
extern u32 sim_access_ns;
int sim_restart(unsigned int workload_number);

/* array.c */
struct sim_array *sim_array_new(u32 first_column, u32 columns);
void sim_array_free(struct sim_array *array);
struct aiectr_model *sim_array_lock(struct sim_array *array, unsigned long *flags);
void sim_array_unlock(struct sim_array *array, unsigned long flags);
u32 sim_array_access(struct sim_array *array, u32 address, const u32 *written);
u64 sim_array_play(struct sim_array *array, u64 least_ns);
void sim_arrays_visit(void (*visit)(struct sim_array *array, void *data), void *data);

/* clock.c */
u64 sim_clock_hz(void);
u64 sim_clock_cycle(void);
u64 sim_clock_time_of(u64 cycle);
u32 sim_clock_divider(void);
void sim_clock_set_divider(u32 divider);
int sim_clock_sleep(u64 cycle, u64 deadline_ns);

/* command.c */
void sim_commands_reschedule(void);

/* zocl.c */
int sim_zocl_unload(void);

/* mishap.c */
extern struct device_attribute sim_mishap_attr;
bool sim_mishap_strikes(struct sim_array *array);

/* node.c */
struct sim_node {
	struct class class;
	const char *name;
	const char *folder;
	const struct file_operations *fops;
	int major;
};

int sim_node_add(struct sim_node *node);

/* Each of these adds a part of the board, which goes with sim_device. */
int sim_mmio_add(void);
int sim_aie_add(void);
int sim_amdxdna_add(void);
int sim_zocl_add(void);

/* stimuli.c */
extern const struct attribute_group sim_stimuli;

#endif /* AIECTR_SIM_SIM_H */
