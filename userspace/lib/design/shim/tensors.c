// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Makes tensors of the arguments that control code touches, and completes the estimate. */

#include <stdlib.h>

#include "design/shim/footprint.h"
#include "design/shim/shim.h"
#include "design/traffic/layers.h"

#define MAX_ARGUMENTS 65536
/* Compilers send control packets singly, or in batches of a few KiB. */
#define MAX_PACKET_BYTES 65536

/* One of the kernel's buffer arguments. Its number is its key in the set. */
struct argument {
	u64 number;
	u64 bytes;
	bool used[AIECTR_DIRECTIONS];
};

struct builder {
	struct aiectr_traffic *traffic;
	struct aiectr_estimate *estimate;
	const struct aiectr_packets *packets;
	const struct aiectr_buffers *buffers;
	struct aiectr_set set;
	/* The items of @set, once they are sorted. */
	struct argument *arguments;
	bool has_pure_output;
};

static int by_number(const void *a, const void *b)
{
	return aiectr_compare(((const struct argument *)a)->number,
			      ((const struct argument *)b)->number);
}

static int gather_arguments(struct builder *builder)
{
	const struct aiectr_transfer *transfers = builder->traffic->transfers.items;

	for (size_t i = 0; i < builder->traffic->transfers.count; i++) {
		struct argument *argument =
			aiectr_set_add(&builder->set,
				       &(struct argument){ .number = transfers[i].tensor });

		if (!argument)
			return -1;
		argument->used[transfers[i].direction] = true;
	}
	if (builder->set.count > MAX_ARGUMENTS)
		return aiectr_bad_input("%s: has %zu arguments; expected at most %d",
					builder->estimate->path, builder->set.count, MAX_ARGUMENTS);
	builder->arguments = builder->set.items;
	qsort(builder->arguments, builder->set.count, sizeof(struct argument), by_number);
	for (size_t i = 0; i < builder->set.count; i++)
		builder->has_pure_output |= !builder->arguments[i].used[AIECTR_READ_DDR];
	return 0;
}

static struct argument *find_argument(const struct builder *builder, u64 number)
{
	return bsearch(&(struct argument){ .number = number }, builder->arguments,
		       builder->set.count, sizeof(struct argument), by_number);
}

static bool reads_only_packets(const struct aiectr_traffic *traffic)
{
	const struct aiectr_transfer *transfers = traffic->transfers.items;

	for (size_t i = 0; i < traffic->transfers.count; i++) {
		if (transfers[i].direction == AIECTR_WRITE_DDR ||
		    transfers[i].bytes > MAX_PACKET_BYTES ||
		    transfers[i].run_bytes < transfers[i].bytes)
			return false;
	}
	return true;
}

static int look_for_control_packets(const struct builder *builder)
{
	const struct aiectr_packets *packets = builder->packets;

	for (size_t i = 0; i < builder->set.count; i++) {
		const struct aiectr_buffer *buffer =
			aiectr_buffers_find(builder->buffers, builder->arguments[i].number);

		if (buffer && buffer->holds_control_packets &&
		    (!packets->file.bytes || buffer->argument != packets->argument))
			return aiectr_traffic_incomplete(
				builder->traffic,
				"argument %llu holds control packets, says %s, but no file of them was found, such as ctrl_pkt0.bin",
				buffer->argument, builder->buffers->path);
		if (buffer && buffer->holds_control_packets && !packets->shim_ids)
			return aiectr_traffic_incomplete(
				builder->traffic,
				"%s patches no control packet, so it is not known which of them are for a shim",
				builder->buffers->path);
	}
	if (packets->shim_ids || !reads_only_packets(builder->traffic))
		return 0;
	return aiectr_traffic_incomplete(
		builder->traffic,
		"it has small reads and no writes, as a design has that sends its descriptors as control packets");
}

static int by_argument_and_layer(const void *left, const void *right)
{
	const struct aiectr_box *a = left, *b = right;

	return aiectr_compare((u64)a->argument << 32 | a->layer, (u64)b->argument << 32 | b->layer);
}

/* Sizes the first box's argument. @count comes in as all boxes, and goes out as that argument's. */
static int measure_argument(struct builder *builder, struct aiectr_footprint *footprint,
			    struct aiectr_box *boxes, size_t *count)
{
	struct aiectr_estimate *estimate = builder->estimate;
	struct argument *argument = find_argument(builder, boxes->argument);
	size_t end = 0, layers = 0;
	u64 words = 0;

	while (end < *count && boxes[end].argument == argument->number) {
		size_t first = end;
		u32 layer = boxes[first].layer;

		while (end < *count && !by_argument_and_layer(&boxes[first], &boxes[end]))
			end++;
		if (!estimate->layer_count)
			continue;
		if (aiectr_footprint_count(footprint, boxes + first, end - first, &words))
			return -1;
		estimate->layers[layer].tensor_bytes += words * AIECTR_WORD_BYTES;
		layers++;
	}
	*count = end;
	if (layers != 1 && aiectr_footprint_count(footprint, boxes, end, &words))
		return -1;
	argument->bytes = words * AIECTR_WORD_BYTES;
	return 0;
}

static int measure_arguments(struct builder *builder)
{
	struct aiectr_footprint footprint = { 0 };
	size_t total;
	struct aiectr_box *boxes = aiectr_traffic_take_boxes(builder->traffic, &total);
	int err = 0;

	if (!boxes)
		return -1;
	qsort(boxes, total, sizeof(*boxes), by_argument_and_layer);
	for (size_t i = 0, count; i < total && !err && !footprint.exhausted; i += count) {
		count = total - i;
		err = measure_argument(builder, &footprint, boxes + i, &count);
	}
	free(footprint.sweep.tree);
	free(boxes);
	if (err || !footprint.exhausted)
		return err;
	return aiectr_traffic_incomplete(
		builder->traffic,
		"its descriptors overlap with too many different strides for the distinct bytes to be counted");
}

static bool is_control(const struct builder *builder, const struct argument *argument)
{
	return argument->number == AIECTR_CONTROL_CODE_ARGUMENT ||
	       (builder->packets->file.bytes && argument->number == builder->packets->argument);
}

static enum aiectr_role role_of(const struct builder *builder, const struct argument *argument,
				const char *name)
{
	if (!argument->used[AIECTR_READ_DDR])
		return AIECTR_ROLE_OUTPUT;
	/* What is both read and written is scratch only if another argument takes the result. */
	if (argument->used[AIECTR_WRITE_DDR])
		return builder->has_pure_output ? AIECTR_ROLE_SCRATCH : AIECTR_ROLE_IN_PLACE;
	if (strcasestr(name, "wts") || strcasestr(name, "weight") || is_control(builder, argument))
		return AIECTR_ROLE_WEIGHT;
	return AIECTR_ROLE_INPUT;
}

/* @taken holds the hashes of the names so far, since an aie_kernel.json has no name twice. */
static int add_tensor(struct builder *builder, const struct argument *argument,
		      struct aiectr_set *taken)
{
	const struct aiectr_buffer *buffer = aiectr_buffers_find(builder->buffers, argument->number);
	struct aiectr_estimate *estimate = builder->estimate;
	char name[256] = "";
	size_t before = taken->count;
	u64 hash = 0;

	if (buffer && *buffer->name)
		aiectr_text_append(name, sizeof(name), "%.200s", buffer->name);
	else if (argument->number == AIECTR_ABSOLUTE)
		aiectr_text_append(name, sizeof(name), "absolute");
	else if (argument->number == AIECTR_CONTROL_CODE_ARGUMENT)
		aiectr_text_append(name, sizeof(name), "control-code");
	else
		aiectr_text_append(name, sizeof(name), "arg%llu", argument->number);

	for (const char *letter = name; *letter; letter++)
		hash = hash * 1099511628211ULL + (u8)*letter;
	if (!aiectr_set_add(taken, &hash))
		return -1;
	if (taken->count == before)
		aiectr_text_append(name, sizeof(name), "#%llu", argument->number);

	if (argument->number == AIECTR_ABSOLUTE)
		aiectr_messages_add(
			&estimate->warnings,
			"%s: some descriptors are tied to no argument. They count as one tensor, 'absolute', whose size is right only if their addresses are final",
			estimate->path);
	if (buffer && buffer->bytes && argument->bytes > buffer->bytes && !estimate->warnings.count)
		aiectr_messages_add(
			&estimate->warnings,
			"%s gives %s %llu bytes, but the control code touches %llu: are they from one build?",
			builder->buffers->path, name, buffer->bytes, argument->bytes);
	if (!aiectr_estimate_add_tensor(estimate, name, role_of(builder, argument, name),
					argument->bytes))
		return aiectr_bad_input("%s: %s", estimate->path, aiectr_error_message());
	estimate->tensors[estimate->tensor_count - 1].is_control = is_control(builder, argument);
	return 0;
}

static int add_tensors(struct builder *builder)
{
	struct aiectr_set taken = { .item_size = sizeof(u64), .key_size = sizeof(u64) };
	int err = 0;

	for (size_t i = 0; i < builder->set.count && !err; i++)
		err = add_tensor(builder, &builder->arguments[i], &taken);
	aiectr_set_free(&taken);
	return err;
}

static int add_transfers(struct builder *builder)
{
	struct aiectr_transfer *transfers = builder->traffic->transfers.items;
	struct aiectr_estimate *estimate = builder->estimate;

	for (size_t i = 0; i < builder->traffic->transfers.count; i++) {
		transfers[i].tensor = find_argument(builder, transfers[i].tensor) -
				      builder->arguments;
		if (!estimate->layer_count)
			transfers[i].layer = AIECTR_NONE;
		if (aiectr_estimate_add_transfer(estimate, &transfers[i]))
			return aiectr_bad_input("%s: %s", estimate->path, aiectr_error_message());
	}
	if (!estimate->moved[AIECTR_WRITE_DDR])
		aiectr_messages_add(
			&estimate->warnings,
			"%s writes nothing to DDR. If the design has an output there, then some of its transfers are set up elsewhere, and are missing here",
			estimate->path);
	return 0;
}

static int finish(struct builder *builder)
{
	struct aiectr_estimate *estimate = builder->estimate;

	if (!builder->traffic->transfers.count)
		return aiectr_traffic_incomplete(
			builder->traffic,
			"it starts no shim DMA, so the design's transfers are set up elsewhere, or it has none");
	if (gather_arguments(builder) || look_for_control_packets(builder))
		return -1;
	if (!estimate->incomplete_reason && measure_arguments(builder))
		return -1;
	if (estimate->incomplete_reason)
		return 0;
	if (add_tensors(builder) || add_transfers(builder))
		return -1;
	return aiectr_estimate_name_layers(estimate);
}

int aiectr_traffic_finish(struct aiectr_traffic *traffic, const struct aiectr_packets *packets)
{
	struct builder builder = {
		.traffic = traffic,
		.estimate = traffic->estimate,
		.packets = packets,
		.buffers = &packets->buffers,
		.set = { .item_size = sizeof(struct argument), .key_size = sizeof(u64) },
	};
	int err = 0;

	traffic->place.file = NULL;
	if (!traffic->has_marks || traffic->too_many_layers)
		aiectr_estimate_drop_layers(traffic->estimate);
	if (!traffic->estimate->incomplete_reason)
		err = finish(&builder);
	if (traffic->estimate->incomplete_reason)
		aiectr_estimate_drop_layers(traffic->estimate);
	aiectr_set_free(&builder.set);
	return err;
}
