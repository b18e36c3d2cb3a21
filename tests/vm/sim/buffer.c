// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The buffer objects of the amdxdna stand-in. */

#include <linux/mm.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/uaccess.h>
#include <linux/vmalloc.h>

#include "abi.h"
#include "context.h"

#define HEAP_DEVICE_ADDRESS SZ_64M
/* A buffer's offset for mmap() is its handle, shifted by this. */
#define OFFSET_SHIFT 32

static void free_buffer(struct kref *references)
{
	struct sim_buffer *buffer = container_of(references, struct sim_buffer, references);

	vfree(buffer->memory);
	kfree(buffer);
}

void sim_buffer_put(struct sim_buffer *buffer)
{
	if (buffer)
		kref_put(&buffer->references, free_buffer);
}

struct sim_buffer *sim_buffer_get(struct sim_client *client, u32 handle)
{
	struct sim_buffer *buffer;

	xa_lock(&client->buffers);
	buffer = xa_load(&client->buffers, handle);
	if (buffer)
		kref_get(&buffer->references);
	xa_unlock(&client->buffers);
	return buffer;
}

static int allocate(struct sim_client *client, struct sim_buffer *buffer, u32 type)
{
	const struct sim_buffer *heap = xa_load(&client->buffers, client->heap);

	if (type != SIM_BUFFER_IN_HEAP) {
		buffer->memory = vmalloc_user(buffer->size);
		return buffer->memory ? 0 : -ENOMEM;
	}
	if (!heap || buffer->size > heap->size - client->heap_used)
		return -ENOSPC;
	buffer->heap_offset = client->heap_used;
	client->heap_used += buffer->size;
	return 0;
}

int sim_buffer_create(struct sim_client *client, void __user *argument)
{
	struct sim_xdna_create_bo wanted;
	struct sim_buffer *buffer;
	int err;

	if (copy_from_user(&wanted, argument, sizeof(wanted)))
		return -EFAULT;
	if (!wanted.size || wanted.size > SZ_64M || !wanted.type || wanted.type > SIM_BUFFER_COMMAND)
		return -EINVAL;
	buffer = kzalloc(sizeof(*buffer), GFP_KERNEL);
	if (!buffer)
		return -ENOMEM;
	kref_init(&buffer->references);
	buffer->size = PAGE_ALIGN(wanted.size);
	buffer->user_address = SIM_NO_ADDRESS;

	err = allocate(client, buffer, wanted.type);
	if (!err)
		err = xa_alloc(&client->buffers, &wanted.handle, buffer, xa_limit_31b, GFP_KERNEL);
	if (err) {
		sim_buffer_put(buffer);
		return err;
	}
	if (wanted.type == SIM_BUFFER_HEAP) {
		client->heap = wanted.handle;
		client->heap_used = 0;
	}
	return copy_to_user(argument, &wanted, sizeof(wanted)) ? -EFAULT : 0;
}

/* AMD's drivers log no error for a handle that they do not know here. */
int sim_buffer_describe(struct sim_client *client, void __user *argument)
{
	const struct sim_buffer *buffer, *mapped;
	struct sim_xdna_bo_info info;

	if (copy_from_user(&info, argument, sizeof(info)))
		return -EFAULT;
	if (info.extension[0] || info.extension[1])
		return -EINVAL;
	buffer = xa_load(&client->buffers, info.handle);
	if (!buffer)
		return -ENOENT;

	mapped = buffer->memory ? buffer : xa_load(&client->buffers, client->heap);
	info.map_offset = buffer->memory ? (u64)info.handle << OFFSET_SHIFT : SIM_NO_ADDRESS;
	/* AMD's released VE2 drivers keep no record of where a buffer is mapped. */
	info.user_address = mapped && !sim_is_ve2() ? READ_ONCE(mapped->user_address) :
						      SIM_NO_ADDRESS;
	if (info.user_address != SIM_NO_ADDRESS)
		info.user_address += buffer->heap_offset;
	info.device_address = SIM_NO_ADDRESS;
	if (!buffer->memory || info.handle == client->heap)
		info.device_address = HEAP_DEVICE_ADDRESS + buffer->heap_offset;
	return copy_to_user(argument, &info, sizeof(info)) ? -EFAULT : 0;
}

int sim_buffer_close(struct sim_client *client, u32 __user *argument)
{
	struct sim_buffer *buffer;
	u32 handle;

	if (get_user(handle, argument))
		return -EFAULT;
	buffer = xa_erase(&client->buffers, handle);
	if (!buffer)
		return -EINVAL;
	if (handle == client->heap)
		client->heap = 0;
	sim_buffer_put(buffer);
	return 0;
}

void sim_buffers_close(struct sim_client *client)
{
	struct sim_buffer *buffer;
	unsigned long handle;

	xa_for_each(&client->buffers, handle, buffer) sim_buffer_put(buffer);
	xa_destroy(&client->buffers);
}

static void mapping_open(struct vm_area_struct *vma)
{
	struct sim_buffer *buffer = vma->vm_private_data;

	kref_get(&buffer->references);
}

static void mapping_close(struct vm_area_struct *vma)
{
	struct sim_buffer *buffer = vma->vm_private_data;

	if (vma->vm_mm == buffer->mm && vma->vm_start == buffer->user_address)
		WRITE_ONCE(buffer->user_address, SIM_NO_ADDRESS);
	sim_buffer_put(buffer);
}

static const struct vm_operations_struct mapping_ops = {
	.open = mapping_open,
	.close = mapping_close,
};

int sim_buffer_map(struct file *file, struct vm_area_struct *vma)
{
	u32 handle = vma->vm_pgoff >> (OFFSET_SHIFT - PAGE_SHIFT);
	struct sim_buffer *buffer = sim_buffer_get(file->private_data, handle);
	int err = buffer && buffer->memory ? remap_vmalloc_range(vma, buffer->memory, 0) : -EINVAL;

	if (err) {
		sim_buffer_put(buffer);
		return err;
	}
	vma->vm_private_data = buffer;
	vma->vm_ops = &mapping_ops;
	if (buffer->user_address == SIM_NO_ADDRESS) {
		buffer->mm = vma->vm_mm;
		WRITE_ONCE(buffer->user_address, vma->vm_start);
	}
	return 0;
}
