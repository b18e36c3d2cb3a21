// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aie_kernel.json, as docs/formats.md describes it. */

#include "base/json_file.h"
#include "design/traffic/dma_table.h"
#include "design/traffic/estimate.h"
#include "design/traffic/intensity.h"
#include "design/traffic/kernel_json.h"

#define NEWEST_VERSION 1
#define MAX_CONSUMERS  256
#define MAX_WARNINGS   20

enum list {
	TENSORS,
	OPERATIONS,
	LAYERS,
	LOADS,
	LISTS,
};

struct reader {
	struct aiectr_estimate *estimate;
	/* Each JSON object maps a name, as it is written, to its index in that list. */
	struct json_object *names[LISTS];
};

typedef int item_reader(struct reader *reader, const struct aiectr_json *node);

/*
 * Turns an input error into a warning, for keys that no byte total depends on. Release 0.1 ignored
 * unknown keys, so older files may use these with another meaning.
 */
static int warn_only(struct reader *reader, int err)
{
	if (!err || !aiectr_error_is_input())
		return err;
	if (reader->estimate->warnings.count < MAX_WARNINGS)
		aiectr_messages_add(&reader->estimate->warnings, "%s. It is ignored",
				    aiectr_error_message());
	return 0;
}

static u32 index_of(const struct reader *reader, enum list list, const char *name)
{
	struct json_object *index = json_object_object_get(reader->names[list], name);

	return index ? json_object_get_uint64(index) : AIECTR_NONE;
}

static bool has_name(const struct reader *reader, enum list list, const char *name)
{
	return json_object_object_get(reader->names[list], name);
}

static int add_name(struct reader *reader, enum list list, const char *name, u32 index)
{
	struct json_object *value = json_object_new_uint64(index);

	if (!reader->names[list])
		reader->names[list] = json_object_new_object();
	if (value && reader->names[list] &&
	    !json_object_object_add(reader->names[list], name, value))
		return 0;
	json_object_put(value);
	return aiectr_fail(ENOMEM, "out of memory");
}

static int find_name(const struct reader *reader, enum list list, const struct aiectr_json *name,
		     u32 *index)
{
	static const char *const expected[] = {
		[TENSORS] = "the name of one of the \"tensors\"",
		[OPERATIONS] = "the name of just one of the \"operations\"",
		[LAYERS] = "the name of one of the \"layers\"",
	};
	const char *text;

	if (aiectr_json_string(name, &text))
		return -1;
	*index = index_of(reader, list, text);
	return *index == AIECTR_NONE ? aiectr_json_unexpected(name, expected[list]) : 0;
}

static int read_operands(struct reader *reader, const struct aiectr_json *list,
			 struct aiectr_operation *operation)
{
	static const char *const keys[] = { "tensor", "bytes", NULL };
	size_t count;

	if (aiectr_json_array(list, &count))
		return -1;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_operand *operand = aiectr_append(operation->reads,
							       operation->read_count);
		struct aiectr_json item = aiectr_json_at(list, i);
		struct aiectr_json tensor = aiectr_json_get(&item, "tensor");

		if (!operand || aiectr_json_object(&item) ||
		    find_name(reader, TENSORS, &tensor, &operand->tensor))
			return -1;
		operand->bytes = reader->estimate->tensors[operand->tensor].bytes;
		if (aiectr_json_optional_whole(&item, "bytes", 1, AIECTR_JSON_MAX, &operand->bytes))
			return -1;
		aiectr_json_warn_unknown(&item, keys, &reader->estimate->warnings);
	}
	if (count)
		qsort(operation->reads, count, sizeof(*operation->reads), aiectr_operand_compare);
	return 0;
}

static int read_operation(struct reader *reader, const struct aiectr_json *node)
{
	struct aiectr_json kind_node = aiectr_json_get(node, "kind");
	struct aiectr_json count_node = aiectr_json_get(node, "count");
	struct aiectr_json reads = aiectr_json_get(node, "reads");
	const char *name = json_object_get_string(aiectr_json_get(node, "name").value);
	u32 index = reader->estimate->operation_count;
	struct aiectr_operation *operation;
	u64 count;
	int kind;

	if (aiectr_json_choice(&kind_node, aiectr_operation_kind_names, &kind) ||
	    aiectr_json_whole(&count_node, 1, AIECTR_JSON_MAX, &count))
		return -1;
	operation = aiectr_estimate_add_operation(reader->estimate, kind, count);
	if (!operation)
		return aiectr_json_blame(node);
	if (reads.value && read_operands(reader, &reads, operation)) {
		operation->read_count = 0;
		if (warn_only(reader, -1))
			return -1;
	}
	if (!name)
		return 0;

	/* Two operations may share a name, as long as no transfer refers to it. */
	if (has_name(reader, OPERATIONS, name))
		index = AIECTR_NONE;
	operation->name = aiectr_clean_copy(name);
	return operation->name ? add_name(reader, OPERATIONS, name, index) : -1;
}

static int by_number(const void *left, const void *right)
{
	const u32 *a = left, *b = right;

	return aiectr_compare(*a, *b);
}

/* @consumers is sorted. */
static int join_load(struct reader *reader, struct aiectr_transfer *transfer, const u32 *consumers,
		     size_t count)
{
	struct aiectr_estimate *estimate = reader->estimate;
	char key[(MAX_CONSUMERS + 1) * sizeof(" ffffffff")] = "";
	struct aiectr_load *load;

	aiectr_text_append(key, sizeof(key), "%x", transfer->tensor);
	for (size_t i = 0; i < count; i++)
		aiectr_text_append(key, sizeof(key), " %x", consumers[i]);
	transfer->load = index_of(reader, LOADS, key);
	if (transfer->load != AIECTR_NONE)
		return 0;

	transfer->load = estimate->load_count;
	load = aiectr_append(estimate->loads, estimate->load_count);
	if (!load)
		return -1;
	*load = (struct aiectr_load){ .tensor = transfer->tensor,
				      .consumers = aiectr_calloc(count, sizeof(u32)),
				      .consumer_count = count };
	if (!load->consumers)
		return -1;
	memcpy(load->consumers, consumers, count * sizeof(u32));
	return add_name(reader, LOADS, key, transfer->load);
}

static int read_consumers(struct reader *reader, const struct aiectr_json *node,
			  struct aiectr_transfer *transfer)
{
	struct aiectr_json list = aiectr_json_get(node, "consumers");
	u32 consumers[MAX_CONSUMERS];
	size_t count = 0;

	if (list.value && aiectr_json_array(&list, &count))
		return -1;
	if (!count)
		return 0;
	if (transfer->direction != AIECTR_READ_DDR)
		return aiectr_json_fail(&list, "stands in a write; expected it only in a read");
	if (count > MAX_CONSUMERS)
		return aiectr_json_fail(&list, "has %zu names; expected at most %d", count,
					MAX_CONSUMERS);

	for (size_t i = 0; i < count; i++) {
		struct aiectr_json name = aiectr_json_at(&list, i);

		if (find_name(reader, OPERATIONS, &name, &consumers[i]))
			return -1;
	}
	qsort(consumers, count, sizeof(*consumers), by_number);
	for (size_t i = 1; i < count; i++) {
		if (consumers[i] == consumers[i - 1])
			return aiectr_json_unexpected(&list, "each name once");
	}
	return join_load(reader, transfer, consumers, count);
}

static int read_optional_text(const struct aiectr_json *object, const char *key, char **copy)
{
	const char *text = NULL;

	if (aiectr_json_optional_string(object, key, &text))
		return -1;
	*copy = text ? aiectr_clean_copy(text) : NULL;
	return text && !*copy ? -1 : 0;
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

static int read_tensor(struct reader *reader, const struct aiectr_json *node)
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
	if (!*name || has_name(reader, TENSORS, name))
		return aiectr_json_unexpected(&name_node, "a name that no other tensor has");

	tensor = aiectr_estimate_add_tensor(reader->estimate, name, role, bytes);
	if (!tensor)
		return aiectr_json_blame(node);
	if (warn_only(reader, read_dtype(node, tensor)) ||
	    warn_only(reader, aiectr_json_optional_bool(node, "control", &tensor->is_control)))
		return -1;
	return add_name(reader, TENSORS, name, reader->estimate->tensor_count - 1);
}

static int read_layer(struct reader *reader, const struct aiectr_json *node)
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
	if (has_name(reader, LAYERS, name))
		return aiectr_json_unexpected(&name_node, "a name that no other layer has");
	layer->has_mark = mark != U64_MAX;
	layer->mark = mark;
	layer->controller = controller;
	layer->name = aiectr_clean_copy(name);
	if (!layer->name)
		return -1;
	return add_name(reader, LAYERS, name, estimate->layer_count - 1);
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

/* Reads the keys of a transfer that only the advice on short runs and the DMA table use. */
static int read_pattern(const struct aiectr_json *node, struct aiectr_transfer *transfer)
{
	static const char *const shapes[] = { "fast", "slow", "good", "bad", NULL };
	struct aiectr_json type_node = aiectr_json_get(node, "type");
	struct aiectr_json shape_node = aiectr_json_get(node, "shape");
	u64 burst = AIECTR_MIN_BURST_BYTES;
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

static int read_transfer(struct reader *reader, const struct aiectr_json *node)
{
	struct aiectr_transfer transfer = { .repeat = 1, .layer = AIECTR_NONE, .load = AIECTR_NONE };
	struct aiectr_json tensor_node = aiectr_json_get(node, "tensor");
	struct aiectr_json direction_node = aiectr_json_get(node, "direction");
	struct aiectr_json layer_node = aiectr_json_get(node, "layer");
	int direction;

	if (find_name(reader, TENSORS, &tensor_node, &transfer.tensor) ||
	    aiectr_json_choice(&direction_node, aiectr_direction_names, &direction))
		return -1;
	transfer.bytes = reader->estimate->tensors[transfer.tensor].bytes;
	transfer.direction = direction;

	if (read_count(node, "bytes", &transfer.bytes) ||
	    read_count(node, "repeat", &transfer.repeat) || read_channel(node, &transfer) ||
	    warn_only(reader, read_pattern(node, &transfer)) ||
	    warn_only(reader, read_consumers(reader, node, &transfer)) ||
	    (layer_node.given &&
	     warn_only(reader, find_name(reader, LAYERS, &layer_node, &transfer.layer))))
		return -1;
	if (aiectr_estimate_add_transfer(reader->estimate, &transfer))
		return aiectr_json_blame(node);
	return 0;
}

static int read_list(struct reader *reader, const struct aiectr_json *list, const char *const *keys,
		     item_reader *read_item)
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

static int read_layers(struct reader *reader, const struct aiectr_json *root)
{
	static const char *const keys[] = { "name", "mark", "controller", "io_tensor_bytes", NULL };
	struct aiectr_json layers = aiectr_json_get(root, "layers");

	if (!layers.value || !read_list(reader, &layers, keys, read_layer))
		return 0;
	aiectr_estimate_drop_layers(reader->estimate);
	json_object_put(reader->names[LAYERS]);
	reader->names[LAYERS] = NULL;
	return -1;
}

static int read_lists(struct reader *reader, const struct aiectr_json *root)
{
	static const char *const tensor_keys[] = {
		"name",	 "role",    "bytes", "partitions", "bytes_per_partition",
		"dtype", "control", NULL,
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
	    warn_only(reader, read_layers(reader, root)) ||
	    (operations.value && read_list(reader, &operations, operation_keys, read_operation)))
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

static int read_root(struct reader *reader, const struct aiectr_json *root)
{
	static const char *const keys[] = {
		"version", "name",	   "complete",
		"reason",  "ddr_gb_per_s", "channel_bytes_per_cycle",
		"tensors", "transfers",	   "operations",
		"layers",  "board",	   "layers_are_jobs",
		NULL,
	};
	struct aiectr_estimate *estimate = reader->estimate;

	if (aiectr_json_object(root) || aiectr_json_version(root, NEWEST_VERSION))
		return -1;
	aiectr_json_warn_unknown(root, keys, &estimate->warnings);

	if (read_optional_text(root, "name", &estimate->name) ||
	    warn_only(reader, read_board(root, estimate)) ||
	    read_optional_rate(root, "ddr_gb_per_s", &estimate->ddr_gb_per_s) ||
	    read_optional_rate(root, "channel_bytes_per_cycle",
			       &estimate->channel_bytes_per_cycle) ||
	    aiectr_json_optional_bool(root, "layers_are_jobs", &estimate->marks.at_jobs) ||
	    read_completeness(root, estimate))
		return -1;
	return read_lists(reader, root);
}

int aiectr_kernel_json_read(const struct aiectr_whole_file *file, struct aiectr_estimate *estimate)
{
	struct reader reader = { .estimate = estimate };
	struct aiectr_json root;
	int err;

	if (file->size > AIECTR_KERNEL_JSON_MAX_MIB << 20)
		return aiectr_file_too_large(file->path, AIECTR_KERNEL_JSON_MAX_MIB);
	if (aiectr_json_parse(file->path, file->bytes, file->size, &root))
		return -1;
	err = read_root(&reader, &root);
	for (size_t i = 0; i < LISTS; i++)
		json_object_put(reader.names[i]);
	json_object_put(root.value);
	return err;
}
