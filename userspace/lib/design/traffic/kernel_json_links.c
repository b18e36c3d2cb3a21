// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What refers to what in aie_kernel.json: names, operations, and the loads that feed them. */

#include <stdlib.h>

#include "design/traffic/kernel_json.h"

#define MAX_CONSUMERS 256
#define MAX_WARNINGS  20

int aiectr_kernel_forgive(struct aiectr_kernel_reader *reader, int err)
{
	if (!err || !aiectr_error_is_input())
		return err;
	if (reader->estimate->warnings.count < MAX_WARNINGS)
		aiectr_messages_add(&reader->estimate->warnings, "%s. It is ignored",
				    aiectr_error_message());
	return 0;
}

static u32 index_of(const struct aiectr_kernel_reader *reader, enum aiectr_kernel_list list,
		    const char *name)
{
	struct json_object *index = json_object_object_get(reader->names[list], name);

	return index ? json_object_get_uint64(index) : AIECTR_NONE;
}

bool aiectr_kernel_has(const struct aiectr_kernel_reader *reader, enum aiectr_kernel_list list,
		       const char *name)
{
	return json_object_object_get(reader->names[list], name);
}

int aiectr_kernel_name(struct aiectr_kernel_reader *reader, enum aiectr_kernel_list list,
		       const char *name, u32 index)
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

int aiectr_kernel_find(const struct aiectr_kernel_reader *reader, enum aiectr_kernel_list list,
		       const struct aiectr_json *name, u32 *index)
{
	static const char *const expected[] = {
		[AIECTR_KERNEL_TENSORS] = "the name of one of the \"tensors\"",
		[AIECTR_KERNEL_OPERATIONS] = "the name of just one of the \"operations\"",
		[AIECTR_KERNEL_LAYERS] = "the name of one of the \"layers\"",
	};
	const char *text;

	if (aiectr_json_string(name, &text))
		return -1;
	*index = index_of(reader, list, text);
	return *index == AIECTR_NONE ? aiectr_json_unexpected(name, expected[list]) : 0;
}

static int read_operands(struct aiectr_kernel_reader *reader, const struct aiectr_json *list,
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
		    aiectr_kernel_find(reader, AIECTR_KERNEL_TENSORS, &tensor, &operand->tensor))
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

int aiectr_kernel_read_operation(struct aiectr_kernel_reader *reader, const struct aiectr_json *node)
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
		if (aiectr_kernel_forgive(reader, -1))
			return -1;
	}
	if (!name)
		return 0;

	/* Two may share a name, as long as no transfer needs to tell them apart. */
	if (aiectr_kernel_has(reader, AIECTR_KERNEL_OPERATIONS, name))
		index = AIECTR_NONE;
	operation->name = aiectr_clean_copy(name);
	return operation->name ? aiectr_kernel_name(reader, AIECTR_KERNEL_OPERATIONS, name, index) :
				 -1;
}

static int by_number(const void *left, const void *right)
{
	const u32 *a = left, *b = right;

	return aiectr_compare(*a, *b);
}

/* @consumers is sorted. */
static int join_load(struct aiectr_kernel_reader *reader, struct aiectr_transfer *transfer,
		     const u32 *consumers, size_t count)
{
	struct aiectr_estimate *estimate = reader->estimate;
	char key[(MAX_CONSUMERS + 1) * sizeof(" ffffffff")] = "";
	struct aiectr_load *load;

	aiectr_text_append(key, sizeof(key), "%x", transfer->tensor);
	for (size_t i = 0; i < count; i++)
		aiectr_text_append(key, sizeof(key), " %x", consumers[i]);
	transfer->load = index_of(reader, AIECTR_KERNEL_LOADS, key);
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
	return aiectr_kernel_name(reader, AIECTR_KERNEL_LOADS, key, transfer->load);
}

int aiectr_kernel_read_consumers(struct aiectr_kernel_reader *reader,
				 const struct aiectr_json *node, struct aiectr_transfer *transfer)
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

		if (aiectr_kernel_find(reader, AIECTR_KERNEL_OPERATIONS, &name, &consumers[i]))
			return -1;
	}
	qsort(consumers, count, sizeof(*consumers), by_number);
	for (size_t i = 1; i < count; i++) {
		if (consumers[i] == consumers[i - 1])
			return aiectr_json_unexpected(&list, "each name once");
	}
	return join_load(reader, transfer, consumers, count);
}
