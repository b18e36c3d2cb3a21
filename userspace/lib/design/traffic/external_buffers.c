// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads the JSON that names a design's buffers, and lists the patches of its control packets. */

#include <stdlib.h>

#include "base/json_file.h"
#include "design/traffic/estimate.h"
#include "design/traffic/external_buffers.h"

#define MAX_MIB 64

#define DYNAMIC_DISPATCH_PACKET_ARGUMENT 4

static int by_argument(const void *left, const void *right)
{
	const struct aiectr_buffer *a = left, *b = right;

	return aiectr_compare(a->argument, b->argument);
}

static int by_offset(const void *left, const void *right)
{
	const struct aiectr_packet_patch *a = left, *b = right;

	return aiectr_compare(a->offset, b->offset);
}

/* Reads the list @key of @owner, if it has one. @defaults has what the entries do not say. */
static int read_patches(const struct aiectr_json *owner, const char *key,
			struct aiectr_packet_patch defaults, struct aiectr_buffers *buffers)
{
	struct aiectr_json list = aiectr_json_get(owner, key);
	size_t count = 0;

	if (list.value && aiectr_json_array(&list, &count))
		return -1;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_packet_patch patch = defaults;
		struct aiectr_json node = aiectr_json_at(&list, i);
		struct aiectr_json offset = aiectr_json_get(&node, "offset");
		struct aiectr_json argument = aiectr_json_get(&node, "xrt_arg_idx");

		if (aiectr_json_whole(&offset, 0, U32_MAX, &patch.offset) ||
		    aiectr_json_optional_whole(&node, "bo_offset", 0, AIECTR_JSON_MAX,
					       &patch.byte_offset) ||
		    (buffers->from_dynamic_dispatch &&
		     aiectr_json_whole(&argument, 0, U32_MAX, &patch.argument)) ||
		    aiectr_push(buffers->patches, buffers->patch_count, patch))
			return -1;
	}
	return 0;
}

/* @node is a buffer, or one of the parts that were joined into it. */
static int read_locations(const struct aiectr_json *node, u64 argument,
			  struct aiectr_buffers *buffers)
{
	struct aiectr_packet_patch patch = { .argument = argument };

	if (aiectr_json_optional_whole(node, "offset_in_bytes", 0, AIECTR_JSON_MAX,
				       &patch.byte_offset))
		return -1;
	return read_patches(node, "control_packet_patch_locations", patch, buffers);
}

static int add_buffer(struct aiectr_buffers *buffers, struct aiectr_buffer buffer, const char *name,
		      const char *file)
{
	struct aiectr_buffer *added = aiectr_append(buffers->items, buffers->count);

	if (!added)
		return -1;
	*added = buffer;
	added->name = aiectr_clean_copy(name);
	added->file = aiectr_strdup(file);
	return added->name && added->file ? 0 : -1;
}

static int read_buffer(const struct aiectr_json *node, struct aiectr_buffers *buffers)
{
	struct aiectr_json argument = aiectr_json_get(node, "xrt_id");
	struct aiectr_json parts = aiectr_json_get(node, "coalesed_buffers");
	/* The flag comes as true, and as 1. */
	struct aiectr_json flag = aiectr_json_get(node, "ctrl_pkt_buffer");
	struct aiectr_buffer buffer = { .holds_control_packets =
						json_object_get_boolean(flag.value) };
	const char *name = "", *file = "";
	size_t count = 0;

	if (aiectr_json_object(node) ||
	    aiectr_json_whole(&argument, 0, U32_MAX, &buffer.argument) ||
	    aiectr_json_optional_whole(node, "size_in_bytes", 0, AIECTR_JSON_MAX, &buffer.bytes) ||
	    aiectr_json_optional_string(node, "name", &name) ||
	    aiectr_json_optional_string(node, "path", &file) ||
	    read_locations(node, buffer.argument, buffers) ||
	    (parts.value && aiectr_json_array(&parts, &count)))
		return -1;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_json part = aiectr_json_at(&parts, i);

		if (read_locations(&part, buffer.argument, buffers))
			return -1;
	}
	return add_buffer(buffers, buffer, name, file);
}

static int read_dynamic_dispatch(const struct aiectr_json *root, struct aiectr_buffers *buffers)
{
	struct aiectr_buffer packets = { .argument = DYNAMIC_DISPATCH_PACKET_ARGUMENT,
					 .holds_control_packets = true };

	if (read_patches(root, "ctrl_pkt_patch_info", (struct aiectr_packet_patch){ 0 }, buffers))
		return -1;
	return add_buffer(buffers, packets, "control-packets", "");
}

static int read_buffers(const struct aiectr_json *root, struct aiectr_buffers *buffers)
{
	struct aiectr_json list = aiectr_json_get(root, "external_buffers");
	struct json_object_iter member;

	buffers->from_dynamic_dispatch = !list.given &&
					 aiectr_json_get(root, "ctrl_pkt_patch_info").given;
	if (buffers->from_dynamic_dispatch)
		return read_dynamic_dispatch(root, buffers);
	if (aiectr_json_object(&list))
		return -1;
	json_object_object_foreachC(list.value, member) {
		struct aiectr_json node = aiectr_json_get(&list, member.key);

		if (read_buffer(&node, buffers))
			return -1;
	}
	if (buffers->count)
		qsort(buffers->items, buffers->count, sizeof(*buffers->items), by_argument);
	for (size_t i = 1; i < buffers->count; i++) {
		if (!by_argument(&buffers->items[i - 1], &buffers->items[i]))
			return aiectr_json_fail(&list,
						"two buffers have the xrt_id %llu; expected one",
						buffers->items[i].argument);
	}
	return 0;
}

int aiectr_buffers_load(const char *path, struct aiectr_buffers *buffers)
{
	struct aiectr_json root;
	int err = aiectr_json_load(path, MAX_MIB, &root);

	buffers->path = path;
	if (!err)
		err = read_buffers(&root, buffers);
	if (buffers->patch_count)
		qsort(buffers->patches, buffers->patch_count, sizeof(*buffers->patches), by_offset);
	json_object_put(root.value);
	return err;
}

const struct aiectr_buffer *aiectr_buffers_find(const struct aiectr_buffers *buffers, u64 argument)
{
	const struct aiectr_buffer key = { .argument = argument };

	if (!buffers->count)
		return NULL;
	return bsearch(&key, buffers->items, buffers->count, sizeof(key), by_argument);
}

struct aiectr_packet_patch *aiectr_buffers_find_patch(const struct aiectr_buffers *buffers,
						      u64 offset)
{
	const struct aiectr_packet_patch key = { .offset = offset };

	if (!buffers->patch_count)
		return NULL;
	return bsearch(&key, buffers->patches, buffers->patch_count, sizeof(key), by_offset);
}

void aiectr_buffers_free(struct aiectr_buffers *buffers)
{
	for (size_t i = 0; i < buffers->count; i++) {
		free(buffers->items[i].name);
		free(buffers->items[i].file);
	}
	free(buffers->items);
	free(buffers->patches);
}
