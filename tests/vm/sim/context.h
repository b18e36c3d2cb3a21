/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_CONTEXT_H
#define AIECTR_SIM_CONTEXT_H

#include "buffer.h"
#include "partition.h"

/* A partition, and the commands of the contexts that share it, in the order of submission. */
struct sim_queue {
	struct list_head node;
	struct sim_partition *partition;
	unsigned int users;
	struct list_head commands;
	/* The one that the partition was last set up for. */
	struct sim_context *active;
};

struct sim_context {
	struct list_head node;
	struct file *owner;
	pid_t pid;
	u32 handle;
	struct sim_queue *queue;
	/* These count sequence numbers. A list takes one on PCI, and one for each run on VE2. */
	u64 submitted;
	u64 ended;
	/* VE2 counts a command only once it has been waited for. PCI counts it when it ends. */
	u64 completed;
	/* On VE2, the commands that have ended and have not been waited for. */
	struct list_head unawaited;
};

/* One lock for the whole driver. All of these need it. */
extern struct mutex sim_xdna_lock;
extern struct list_head sim_contexts;
extern struct list_head sim_queues;

static inline bool sim_is_ve2(void)
{
	return sim_board.flavour == SIM_VE2;
}

static inline bool sim_is_legacy(void)
{
	return sim_is_ve2() || sim_board.legacy_pci;
}

/* Returns @err, and counts it as one that AMD's driver writes to the kernel's log. */
static inline int sim_logged(int err)
{
	atomic64_inc(&sim_tally.logged_errors);
	return err;
}

/* context.c */
struct sim_context *sim_context_create(struct file *owner, u32 first_column, u32 columns);
void sim_context_destroy(struct sim_context *context);
struct sim_context *sim_context_find(const struct file *owner, u32 handle);

/* command.c */
int sim_command_submit(struct sim_context *context, u32 buffer_handle);
void sim_command_awaited(struct sim_context *context, u64 sequence);
void sim_commands_discard(struct sim_context *context);
u64 sim_queue_run(struct sim_queue *queue);

/* status.c */
struct sim_xdna_metadata;
void sim_status_describe(struct sim_xdna_metadata *metadata);
int sim_status_query(void __user *argument);

/* queries.c */
int sim_xdna_get_info(void __user *argument);
int sim_xdna_get_array(struct file *file, void __user *argument);
int sim_xdna_set_state(void __user *argument);

#endif /* AIECTR_SIM_CONTEXT_H */
