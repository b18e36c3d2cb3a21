/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_BUFFER_H
#define AIECTR_SIM_BUFFER_H

#include <linux/fs.h>
#include <linux/kref.h>
#include <linux/xarray.h>

/**
 * struct sim_buffer - a buffer object of amdxdna
 * @references: one for its handle, and one for each mapping and each command
 * @memory: NULL for one that is part of the heap
 * @size: in bytes, of whole pages
 * @heap_offset: where it is in the heap, if it is
 * @user_address: where it is mapped, or SIM_NO_ADDRESS
 * @mm: in which address space; it is only compared
 */
struct sim_buffer {
	struct kref references;
	void *memory;
	size_t size;
	size_t heap_offset;
	u64 user_address;
	const struct mm_struct *mm;
};

/**
 * struct sim_client - an open file of amdxdna
 * @pid: the process that opened it
 * @buffers: by their handles. mmap() looks here without sim_xdna_lock, since it holds mmap_lock.
 * @heap: the handle of its heap, or zero
 * @heap_used: how much of that was given out; none is taken back
 */
struct sim_client {
	pid_t pid;
	struct xarray buffers;
	u32 heap;
	size_t heap_used;
};

int sim_buffer_create(struct sim_client *client, void __user *argument);
int sim_buffer_describe(struct sim_client *client, void __user *argument);
int sim_buffer_close(struct sim_client *client, u32 __user *argument);
void sim_buffers_close(struct sim_client *client);
int sim_buffer_map(struct file *file, struct vm_area_struct *vma);
struct sim_buffer *sim_buffer_get(struct sim_client *client, u32 handle);
void sim_buffer_put(struct sim_buffer *buffer);

#endif /* AIECTR_SIM_BUFFER_H */
