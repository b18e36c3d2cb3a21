// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aie_kernel.json, as docs/formats.md describes it. */

#include "analysis/estimate.h"
#include "inputs/json_file.h"

#define MOST_MIB       8
#define NEWEST_VERSION 1

struct reader {
	struct aiectr_estimate *estimate;
	/* Maps a tensor's name, as it is written, to its index. */
	struct json_object *names;
};

static char *clean_copy(const char *text)
{
	char *copy = aiectr_strdup(text);

	if (copy)
		aiectr_text_clean(copy);
	return copy;
}

static int read_optional_text(const struct aiectr_json *object, const char *key, char **copy)
{
	struct aiectr_json node = aiectr_json_get(object, key);
	const char *text;

	if (!node.value)
		return 0;
	if (aiectr_json_string(&node, &text))
		return -1;
	*copy = clean_copy(text);
	return *copy ? 0 : -1;
}

static int read_optional_rate(const struct aiectr_json *object, const char *key, double *rate)
{
	struct aiectr_json node = aiectr_json_get(object, key);

	return node.given ? aiectr_json_real(&node, 0.01, 100000, rate) : 0;
}

static int read_count(const struct aiectr_json *object, const char *key, u64 *value)
{
	return aiectr_json_optional_whole(object, key, 1, AIECTR_JSON_MAX, value);
}

static int read_tensor_bytes(const struct aiectr_json *node, u64 *bytes)
{
	u64 partitions = 0, each = 0, product;

	if (read_count(node, "bytes", bytes) || read_count(node, "partitions", &partitions) ||
	    read_count(node, "bytes_per_partition", &each))
		return -1;
	if (__builtin_mul_overflow(partitions, each, &product))
		product = U64_MAX;

	if (!partitions != !each || (!*bytes && !product))
		return aiectr_json_fail(
			node,
			"has no size; expected \"bytes\", or \"partitions\" with \"bytes_per_partition\"");
	if (*bytes && product && *bytes != product)
		return aiectr_json_fail(node,
					"\"bytes\" is %llu, but its partitions add up to %llu",
					*bytes, product);
	if (product)
		*bytes = product;
	return 0;
}

static int read_tensor(struct reader *reader, const struct aiectr_json *node)
{
	struct aiectr_estimate *estimate = reader->estimate;
	struct aiectr_tensor *tensor = &estimate->tensors[estimate->tensor_count];
	struct aiectr_json name_node = aiectr_json_get(node, "name");
	struct aiectr_json role_node = aiectr_json_get(node, "role");
	const char *name;
	int role;

	if (aiectr_json_string(&name_node, &name) ||
	    aiectr_json_choice(&role_node, aiectr_role_names, &role) ||
	    read_tensor_bytes(node, &tensor->bytes))
		return -1;
	if (!*name || json_object_object_get(reader->names, name))
		return aiectr_json_unexpected(&name_node, "a name that no other tensor has");
	if (tensor->bytes > AIECTR_JSON_MAX - estimate->tensor_bytes)
		return aiectr_json_fail(node, "the tensors add up to more than 2^53 bytes");

	tensor->role = role;
	tensor->name = clean_copy(name);
	if (!tensor->name)
		return -1;
	estimate->tensor_bytes += tensor->bytes;
	return json_object_object_add(reader->names, name,
				      json_object_new_uint64(estimate->tensor_count++));
}

static int read_channel(const struct aiectr_json *node, struct aiectr_transfer *transfer)
{
	struct aiectr_json column_node = aiectr_json_get(node, "column");
	struct aiectr_json channel_node = aiectr_json_get(node, "channel");
	u64 column, channel;

	transfer->placed = column_node.given || channel_node.given;
	if (!transfer->placed)
		return 0;
	if (aiectr_json_whole(&column_node, 0, AIECTR_SHIM_COLUMNS - 1, &column) ||
	    aiectr_json_whole(&channel_node, 0, AIECTR_SHIM_CHANNELS - 1, &channel))
		return -1;
	transfer->column = column;
	transfer->channel = channel;
	return 0;
}

static int read_transfer(struct reader *reader, const struct aiectr_json *node)
{
	struct aiectr_json tensor_node = aiectr_json_get(node, "tensor");
	struct aiectr_json direction_node = aiectr_json_get(node, "direction");
	struct aiectr_transfer transfer = { .repeat = 1 };
	struct json_object *index;
	const char *name;
	int direction;

	if (aiectr_json_string(&tensor_node, &name))
		return -1;
	index = json_object_object_get(reader->names, name);
	if (!index)
		return aiectr_json_unexpected(&tensor_node, "the name of one of the \"tensors\"");
	transfer.tensor = &reader->estimate->tensors[json_object_get_uint64(index)];
	transfer.bytes = transfer.tensor->bytes;

	if (aiectr_json_choice(&direction_node, aiectr_direction_names, &direction) ||
	    read_count(node, "bytes", &transfer.bytes) ||
	    read_count(node, "repeat", &transfer.repeat) || read_channel(node, &transfer))
		return -1;
	transfer.direction = direction;
	if (aiectr_estimate_add_transfer(reader->estimate, &transfer))
		return aiectr_json_blame(node);
	return 0;
}

static int read_operation(struct reader *reader, const struct aiectr_json *node)
{
	static const char *const kinds[] = { "mac", "elementwise", "reduce", "move", NULL };
	static const u64 operations_each[] = { 2, 1, 1, 0 };
	struct aiectr_json kind_node = aiectr_json_get(node, "kind");
	struct aiectr_json count_node = aiectr_json_get(node, "count");
	u64 *operations = &reader->estimate->operations, count;
	int kind;

	if (aiectr_json_choice(&kind_node, kinds, &kind) ||
	    aiectr_json_whole(&count_node, 1, AIECTR_JSON_MAX, &count))
		return -1;
	*operations += count * operations_each[kind];
	if (*operations > AIECTR_JSON_MAX)
		return aiectr_json_fail(node, "the operations add up to more than 2^53");
	return 0;
}

static int read_list(struct reader *reader, const struct aiectr_json *list, const char *const *keys,
		     int (*read_item)(struct reader *reader, const struct aiectr_json *node))
{
	size_t count;

	if (aiectr_json_array(list, &count))
		return -1;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_json item = aiectr_json_at(list, i);

		if (aiectr_json_object(&item) || read_item(reader, &item))
			return -1;
		aiectr_json_warn_unknown(&item, keys, &reader->estimate->warnings);
	}
	return 0;
}

static int read_lists(struct reader *reader, const struct aiectr_json *root)
{
	static const char *const tensor_keys[] = {
		"name", "role", "bytes", "partitions", "bytes_per_partition", NULL,
	};
	static const char *const transfer_keys[] = {
		"tensor", "direction", "bytes", "repeat", "column", "channel", NULL,
	};
	static const char *const operation_keys[] = { "name", "kind", "count", NULL };
	struct aiectr_json tensors = aiectr_json_get(root, "tensors");
	struct aiectr_json transfers = aiectr_json_get(root, "transfers");
	struct aiectr_json operations = aiectr_json_get(root, "operations");
	size_t count;

	if (aiectr_json_array(&tensors, &count))
		return -1;
	reader->estimate->tensors = aiectr_calloc(count, sizeof(struct aiectr_tensor));
	if (!reader->estimate->tensors || read_list(reader, &tensors, tensor_keys, read_tensor) ||
	    read_list(reader, &transfers, transfer_keys, read_transfer))
		return -1;
	return operations.value ? read_list(reader, &operations, operation_keys, read_operation) :
				  0;
}

static int read_completeness(const struct aiectr_json *root, struct aiectr_estimate *estimate)
{
	struct aiectr_json node = aiectr_json_get(root, "complete");
	bool complete = true;

	if (node.given && aiectr_json_bool(&node, &complete))
		return -1;
	if (complete)
		return 0;
	if (read_optional_text(root, "reason", &estimate->incomplete_reason))
		return -1;
	if (!estimate->incomplete_reason)
		estimate->incomplete_reason = aiectr_strdup("no reason is given");
	return estimate->incomplete_reason ? 0 : -1;
}

static int read_root(struct reader *reader, const struct aiectr_json *root)
{
	static const char *const keys[] = {
		"version", "name",	   "complete",
		"reason",  "ddr_gb_per_s", "channel_bytes_per_cycle",
		"tensors", "transfers",	   "operations",
		NULL,
	};
	struct aiectr_estimate *estimate = reader->estimate;

	if (aiectr_json_object(root) || aiectr_json_version(root, NEWEST_VERSION))
		return -1;
	aiectr_json_warn_unknown(root, keys, &estimate->warnings);

	estimate->path = clean_copy(root->file);
	if (!estimate->path || read_optional_text(root, "name", &estimate->name) ||
	    read_optional_rate(root, "ddr_gb_per_s", &estimate->ddr_gb_per_s) ||
	    read_optional_rate(root, "channel_bytes_per_cycle",
			       &estimate->channel_bytes_per_cycle) ||
	    read_completeness(root, estimate))
		return -1;
	return read_lists(reader, root);
}

struct aiectr_estimate *aiectr_estimate_load(const char *path)
{
	struct aiectr_json root;
	struct reader reader;

	if (aiectr_json_load(path, MOST_MIB, &root))
		return NULL;

	reader.names = json_object_new_object();
	reader.estimate = aiectr_calloc(1, sizeof(*reader.estimate));
	if (!reader.names)
		aiectr_fail(ENOMEM, "out of memory");
	if (!reader.names || !reader.estimate || read_root(&reader, &root)) {
		aiectr_estimate_free(reader.estimate);
		reader.estimate = NULL;
	}
	json_object_put(reader.names);
	json_object_put(root.value);
	return reader.estimate;
}
