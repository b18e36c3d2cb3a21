// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aie_kernel.json, as docs/formats.md describes it. */

#include "design/traffic/kernel_json.h"

#define NEWEST_VERSION 1

typedef int item_reader(struct aiectr_kernel_reader *reader, const struct aiectr_json *node);

static int read_optional_text(const struct aiectr_json *object, const char *key, char **copy)
{
	struct aiectr_json node = aiectr_json_get(object, key);
	const char *text;

	if (!node.value)
		return 0;
	if (aiectr_json_string(&node, &text))
		return -1;
	*copy = aiectr_clean_copy(text);
	return *copy ? 0 : -1;
}

static int read_optional_rate(const struct aiectr_json *object, const char *key, double *rate)
{
	struct aiectr_json node = aiectr_json_get(object, key);

	return node.given ? aiectr_json_real(&node, AIECTR_LEAST_RATE, AIECTR_MAX_RATE, rate) : 0;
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

static int read_dtype(const struct aiectr_json *object, struct aiectr_tensor *tensor)
{
	struct aiectr_json node = aiectr_json_get(object, "dtype");
	const char *name;

	if (!node.value)
		return 0;
	if (aiectr_json_string(&node, &name))
		return -1;
	tensor->dtype = aiectr_dtype_find(name);
	return tensor->dtype ? 0 : aiectr_json_blame(&node);
}

static int read_tensor(struct aiectr_kernel_reader *reader, const struct aiectr_json *node)
{
	struct aiectr_json name_node = aiectr_json_get(node, "name");
	struct aiectr_json role_node = aiectr_json_get(node, "role");
	struct aiectr_tensor *tensor;
	const char *name;
	u64 bytes = 0;
	int role;

	if (aiectr_json_string(&name_node, &name) ||
	    aiectr_json_choice(&role_node, aiectr_role_names, &role) ||
	    read_tensor_bytes(node, &bytes))
		return -1;
	if (!*name || aiectr_kernel_has(reader, AIECTR_KERNEL_TENSORS, name))
		return aiectr_json_unexpected(&name_node, "a name that no other tensor has");

	tensor = aiectr_estimate_add_tensor(reader->estimate, name, role, bytes);
	if (!tensor)
		return aiectr_json_blame(node);
	if (aiectr_kernel_forgive(reader, read_dtype(node, tensor)))
		return -1;
	return aiectr_kernel_name(reader, AIECTR_KERNEL_TENSORS, name,
				  reader->estimate->tensor_count - 1);
}

static int read_layer(struct aiectr_kernel_reader *reader, const struct aiectr_json *node)
{
	struct aiectr_estimate *estimate = reader->estimate;
	struct aiectr_layer *layer = aiectr_append(estimate->layers, estimate->layer_count);
	struct aiectr_json name_node = aiectr_json_get(node, "name");
	u64 mark = U64_MAX, controller = AIECTR_NONE;
	const char *name;

	if (!layer || aiectr_json_string(&name_node, &name) ||
	    aiectr_json_optional_whole(node, "mark", 0, U32_MAX, &mark) ||
	    aiectr_json_optional_whole(node, "controller", 0, AIECTR_NONE - 1, &controller) ||
	    read_count(node, "io_tensor_bytes", &layer->tensor_bytes))
		return -1;
	if (aiectr_kernel_has(reader, AIECTR_KERNEL_LAYERS, name))
		return aiectr_json_unexpected(&name_node, "a name that no other layer has");
	layer->has_mark = mark != U64_MAX;
	layer->mark = mark;
	layer->controller = controller;
	layer->name = aiectr_clean_copy(name);
	if (!layer->name)
		return -1;
	return aiectr_kernel_name(reader, AIECTR_KERNEL_LAYERS, name, estimate->layer_count - 1);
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

/* What the advice on runs and the DMA table ask of a transfer. */
static int read_pattern(const struct aiectr_json *node, struct aiectr_transfer *transfer)
{
	static const char *const shapes[] = { "fast", "slow", "good", "bad", NULL };
	struct aiectr_json type_node = aiectr_json_get(node, "type");
	struct aiectr_json shape_node = aiectr_json_get(node, "shape");
	u64 burst = AIECTR_LEAST_BURST_BYTES;
	int type = AIECTR_DMA_COPY, shape = -1;
	struct aiectr_transfer read = *transfer;

	if (aiectr_json_optional_whole(node, "run_bytes", 1, transfer->bytes, &read.run_bytes) ||
	    aiectr_json_optional_whole(node, "burst_bytes", 1, U32_MAX, &burst) ||
	    read_count(node, "inner_elements", &read.inner_elements) ||
	    aiectr_json_optional_bool(node, "dge", &read.dge) ||
	    (type_node.given && aiectr_json_choice(&type_node, aiectr_dma_type_names, &type)) ||
	    (shape_node.given && aiectr_json_choice(&shape_node, shapes, &shape)))
		return -1;
	*transfer = read;
	transfer->burst_bytes = burst;
	transfer->type = type;
	if (shape >= 0)
		transfer->shape = shape % 2 ? AIECTR_SHAPE_SLOW : AIECTR_SHAPE_FAST;
	return 0;
}

static int read_transfer(struct aiectr_kernel_reader *reader, const struct aiectr_json *node)
{
	struct aiectr_transfer transfer = { .repeat = 1, .layer = AIECTR_NONE, .load = AIECTR_NONE };
	struct aiectr_json tensor_node = aiectr_json_get(node, "tensor");
	struct aiectr_json direction_node = aiectr_json_get(node, "direction");
	struct aiectr_json layer_node = aiectr_json_get(node, "layer");
	int direction;

	if (aiectr_kernel_find(reader, AIECTR_KERNEL_TENSORS, &tensor_node, &transfer.tensor) ||
	    aiectr_json_choice(&direction_node, aiectr_direction_names, &direction))
		return -1;
	transfer.bytes = reader->estimate->tensors[transfer.tensor].bytes;
	transfer.direction = direction;

	if (read_count(node, "bytes", &transfer.bytes) ||
	    read_count(node, "repeat", &transfer.repeat) || read_channel(node, &transfer) ||
	    aiectr_kernel_forgive(reader, read_pattern(node, &transfer)) ||
	    aiectr_kernel_forgive(reader, aiectr_kernel_read_consumers(reader, node, &transfer)) ||
	    (layer_node.given &&
	     aiectr_kernel_forgive(reader, aiectr_kernel_find(reader, AIECTR_KERNEL_LAYERS,
							      &layer_node, &transfer.layer))))
		return -1;
	if (aiectr_estimate_add_transfer(reader->estimate, &transfer))
		return aiectr_json_blame(node);
	return 0;
}

static int read_list(struct aiectr_kernel_reader *reader, const struct aiectr_json *list,
		     const char *const *keys, item_reader *read_item)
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

static int read_layers(struct aiectr_kernel_reader *reader, const struct aiectr_json *root)
{
	static const char *const keys[] = { "name", "mark", "controller", "io_tensor_bytes", NULL };
	struct aiectr_json layers = aiectr_json_get(root, "layers");

	if (!layers.value || !read_list(reader, &layers, keys, read_layer))
		return 0;
	aiectr_estimate_drop_layers(reader->estimate);
	json_object_put(reader->names[AIECTR_KERNEL_LAYERS]);
	reader->names[AIECTR_KERNEL_LAYERS] = NULL;
	return -1;
}

static int read_lists(struct aiectr_kernel_reader *reader, const struct aiectr_json *root)
{
	static const char *const tensor_keys[] = {
		"name", "role", "bytes", "partitions", "bytes_per_partition", "dtype", NULL,
	};
	static const char *const transfer_keys[] = {
		"tensor",  "direction", "bytes",       "repeat",	 "column",
		"channel", "run_bytes", "burst_bytes", "inner_elements", "type",
		"shape",   "dge",	"consumers",   "layer",		 NULL,
	};
	static const char *const operation_keys[] = { "name", "kind", "count", "reads", NULL };
	struct aiectr_json tensors = aiectr_json_get(root, "tensors");
	struct aiectr_json transfers = aiectr_json_get(root, "transfers");
	struct aiectr_json operations = aiectr_json_get(root, "operations");

	if (read_list(reader, &tensors, tensor_keys, read_tensor) ||
	    aiectr_kernel_forgive(reader, read_layers(reader, root)) ||
	    (operations.value &&
	     read_list(reader, &operations, operation_keys, aiectr_kernel_read_operation)))
		return -1;
	return read_list(reader, &transfers, transfer_keys, read_transfer);
}

static int read_board(const struct aiectr_json *root, struct aiectr_estimate *estimate)
{
	struct aiectr_json node = aiectr_json_get(root, "board");
	const char *name;

	if (!node.value)
		return 0;
	if (aiectr_json_string(&node, &name))
		return -1;
	estimate->board = aiectr_board_named(name);
	return estimate->board ? 0 : aiectr_json_blame(&node);
}

static int read_completeness(const struct aiectr_json *root, struct aiectr_estimate *estimate)
{
	bool complete = true;

	if (aiectr_json_optional_bool(root, "complete", &complete))
		return -1;
	if (complete)
		return 0;
	if (read_optional_text(root, "reason", &estimate->incomplete_reason))
		return -1;
	if (!estimate->incomplete_reason)
		estimate->incomplete_reason = aiectr_strdup("no reason is given");
	return estimate->incomplete_reason ? 0 : -1;
}

static int read_root(struct aiectr_kernel_reader *reader, const struct aiectr_json *root)
{
	static const char *const keys[] = {
		"version", "name",	   "complete",
		"reason",  "ddr_gb_per_s", "channel_bytes_per_cycle",
		"tensors", "transfers",	   "operations",
		"layers",  "board",	   NULL,
	};
	struct aiectr_estimate *estimate = reader->estimate;

	if (aiectr_json_object(root) || aiectr_json_version(root, NEWEST_VERSION))
		return -1;
	aiectr_json_warn_unknown(root, keys, &estimate->warnings);

	if (read_optional_text(root, "name", &estimate->name) ||
	    aiectr_kernel_forgive(reader, read_board(root, estimate)) ||
	    read_optional_rate(root, "ddr_gb_per_s", &estimate->ddr_gb_per_s) ||
	    read_optional_rate(root, "channel_bytes_per_cycle",
			       &estimate->channel_bytes_per_cycle) ||
	    read_completeness(root, estimate))
		return -1;
	return read_lists(reader, root);
}

int aiectr_kernel_json_read(const struct aiectr_whole_file *file, struct aiectr_estimate *estimate)
{
	struct aiectr_kernel_reader reader = { .estimate = estimate };
	struct aiectr_json root;
	int err;

	if (file->size > AIECTR_KERNEL_JSON_MAX_MIB << 20)
		return aiectr_bad_input("%s: larger than the limit of %d MiB", file->path,
					AIECTR_KERNEL_JSON_MAX_MIB);
	if (aiectr_json_parse(file->path, file->bytes, file->size, &root))
		return -1;
	err = read_root(&reader, &root);
	for (size_t i = 0; i < AIECTR_KERNEL_LISTS; i++)
		json_object_put(reader.names[i]);
	json_object_put(root.value);
	return err;
}
