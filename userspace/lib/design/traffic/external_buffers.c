// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* external_buffer_id.json, in which AMD's compiler names the buffers behind the arguments. */

#include <stdlib.h>

#include "base/json_file.h"
#include "design/traffic/estimate.h"
#include "design/traffic/external_buffers.h"

#define MAX_MIB 64

static int by_argument(const void *left, const void *right)
{
	const struct aiectr_buffer *a = left, *b = right;

	return aiectr_compare(a->argument, b->argument);
}

static int read_buffer(const struct aiectr_json *node, struct aiectr_buffers *buffers)
{
	struct aiectr_buffer *buffer = aiectr_append(buffers->items, buffers->count);
	struct aiectr_json argument = aiectr_json_get(node, "xrt_id");
	const char *name = "";

	if (!buffer || aiectr_json_object(node) ||
	    aiectr_json_whole(&argument, 0, U32_MAX, &buffer->argument) ||
	    aiectr_json_optional_whole(node, "size_in_bytes", 0, AIECTR_JSON_MAX, &buffer->bytes) ||
	    aiectr_json_optional_bool(node, "ctrl_pkt_buffer", &buffer->holds_control_packets) ||
	    aiectr_json_optional_string(node, "name", &name))
		return -1;
	buffer->name = aiectr_clean_copy(name);
	return buffer->name ? 0 : -1;
}

static int read_buffers(const struct aiectr_json *root, struct aiectr_buffers *buffers)
{
	struct aiectr_json list = aiectr_json_get(root, "external_buffers");
	struct json_object_iter member;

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

void aiectr_buffers_free(struct aiectr_buffers *buffers)
{
	for (size_t i = 0; i < buffers->count; i++)
		free(buffers->items[i].name);
	free(buffers->items);
}
