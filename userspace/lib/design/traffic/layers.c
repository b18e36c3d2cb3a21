// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The estimate's figures, layer by layer. */

#include <math.h>

#include "base/set.h"
#include "design/traffic/layers.h"

/* The bytes that one layer moves on one channel, or to and from one tensor. */
struct sum {
	u32 layer;
	u32 tensor;
	u32 channel;
	u32 direction;
	u64 bytes;
};

/* Returns the new sum, or 0 if memory is lacking. */
static u64 add_to_sum(struct aiectr_set *sums, struct sum key, u64 bytes)
{
	struct sum *item = aiectr_set_add(sums, &key);

	return item ? item->bytes += bytes : 0;
}

static int add_to_layer(struct aiectr_estimate *estimate, struct aiectr_set *sums,
			const struct aiectr_transfer *transfer)
{
	struct aiectr_layer *layer = &estimate->layers[transfer->layer];
	struct sum tensor = { .layer = transfer->layer,
			      .tensor = transfer->tensor,
			      .channel = AIECTR_NONE,
			      .direction = AIECTR_NONE };
	struct sum channel = tensor;
	u64 bytes = transfer->bytes * transfer->repeat, sum;

	channel.direction = transfer->direction;
	if (transfer->placed) {
		channel.tensor = AIECTR_NONE;
		channel.channel = transfer->column * AIECTR_SHIM_CHANNELS + transfer->channel;
	}
	layer->moved[transfer->direction] += bytes;
	sum = add_to_sum(sums, channel, bytes);
	if (sum > layer->busiest_bytes)
		layer->busiest_bytes = sum;
	return sum && (layer->tensor_bytes || add_to_sum(sums, tensor, bytes)) ? 0 : -1;
}

int aiectr_estimate_sum_layers(struct aiectr_estimate *estimate)
{
	struct aiectr_set sums = { .item_size = sizeof(struct sum),
				   .key_size = offsetof(struct sum, bytes) };
	int err = 0;

	for (size_t i = 0; i < estimate->transfer_count && !err; i++) {
		if (estimate->transfers[i].layer != AIECTR_NONE)
			err = add_to_layer(estimate, &sums, &estimate->transfers[i]);
	}

	/* A layer whose footprint is not given is taken to use the whole of each of its tensors. */
	for (size_t i = 0; i < sums.count; i++) {
		const struct sum *item = (const struct sum *)sums.items + i;

		if (item->direction == AIECTR_NONE)
			estimate->layers[item->layer].tensor_bytes +=
				estimate->tensors[item->tensor].bytes;
	}
	aiectr_set_free(&sums);
	if (estimate->marks.at_jobs) {
		estimate->job_layer_count = estimate->layer_count;
		estimate->layer_count = 0;
	}
	return err;
}

static int name_layer(struct aiectr_layer *layer, size_t number, bool several_controllers)
{
	char name[64] = "";

	if (several_controllers)
		aiectr_text_append(name, sizeof(name), "uc%u/", layer->controller);
	if (layer->has_mark)
		aiectr_text_append(name, sizeof(name), AIECTR_LAYER_NAME, number);
	else
		aiectr_text_append(name, sizeof(name), number > 1 ? "start%zu" : "start", number);
	layer->name = aiectr_strdup(name);
	return layer->name ? 0 : -1;
}

int aiectr_estimate_name_layers(struct aiectr_estimate *estimate)
{
	struct count {
		u32 controller;
		u32 has_mark;
		u64 layers;
	};
	struct aiectr_set counts = { .item_size = sizeof(struct count), .key_size = sizeof(u64) };
	bool several = false;
	int err = 0;

	for (size_t i = 0; i < estimate->layer_count; i++)
		several |= estimate->layers[i].controller != estimate->layers->controller;
	for (size_t i = 0; i < estimate->layer_count && !err; i++) {
		struct aiectr_layer *layer = &estimate->layers[i];
		struct count key = { .controller = layer->controller, .has_mark = layer->has_mark };
		struct count *count = aiectr_set_add(&counts, &key);

		err = count ? name_layer(layer, ++count->layers, several) : -1;
	}
	aiectr_set_free(&counts);
	return err;
}

double aiectr_layer_mem_effcy(const struct aiectr_layer *layer)
{
	if (!layer->tensor_bytes)
		return NAN;
	return (double)aiectr_bytes_moved(layer->moved) / (double)layer->tensor_bytes;
}
