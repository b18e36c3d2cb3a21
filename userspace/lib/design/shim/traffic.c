// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Collects the transfers that control code starts, layer by layer. */

#include <stdarg.h>
#include <stdlib.h>

#include "design/shim/traffic.h"

/* These limits bound the memory. */
#define MAX_TRANSFERS 1000000
#define MAX_BOXES     2500000
#define MAX_LAYERS    65536

void aiectr_traffic_init(struct aiectr_traffic *traffic, struct aiectr_estimate *estimate)
{
	*traffic = (struct aiectr_traffic){
		.estimate = estimate,
		.transfers = { .item_size = sizeof(struct aiectr_transfer),
			       .key_size = offsetof(struct aiectr_transfer, repeat) },
		.shapes = { .item_size = sizeof(struct aiectr_box),
			    .key_size = sizeof(struct aiectr_box) },
		.boxes = { .item_size = sizeof(struct aiectr_placed_shape),
			   .key_size = sizeof(struct aiectr_placed_shape) },
		.open_layer.controller = AIECTR_NONE,
		.layer = AIECTR_NONE,
	};
}

void aiectr_traffic_free(struct aiectr_traffic *traffic)
{
	aiectr_set_free(&traffic->transfers);
	aiectr_set_free(&traffic->boxes);
	aiectr_set_free(&traffic->shapes);
}

int aiectr_traffic_incomplete(struct aiectr_traffic *traffic, const char *format, ...)
{
	char text[AIECTR_MESSAGE_SIZE];
	va_list arguments;

	if (traffic->estimate->incomplete_reason)
		return 0;
	va_start(arguments, format);
	aiectr_place_format(&traffic->place, text, format, arguments);
	va_end(arguments);
	traffic->estimate->incomplete_reason = aiectr_clean_copy(text);
	return traffic->estimate->incomplete_reason ? 0 : -1;
}

static int add_open_layer(struct aiectr_traffic *traffic)
{
	struct aiectr_estimate *estimate = traffic->estimate;

	if (traffic->layer != AIECTR_NONE)
		return 0;
	traffic->too_many_layers = estimate->layer_count == MAX_LAYERS;
	if (traffic->too_many_layers) {
		aiectr_messages_add(&estimate->warnings,
				    "%s has more than %d layers, so the estimate is not split by layer",
				    estimate->path, MAX_LAYERS);
		traffic->layer = 0;
		return 0;
	}
	traffic->layer = estimate->layer_count;
	return aiectr_push(estimate->layers, estimate->layer_count, traffic->open_layer);
}

int aiectr_traffic_mark(struct aiectr_traffic *traffic, u32 mark)
{
	if (traffic->open_layer.has_mark && add_open_layer(traffic))
		return -1;
	if (traffic->too_many_layers)
		return 0;
	traffic->has_marks = true;
	traffic->open_layer.has_mark = true;
	traffic->open_layer.mark = mark;
	traffic->layer = AIECTR_NONE;
	return 0;
}

void aiectr_traffic_set_controller(struct aiectr_traffic *traffic, u32 controller)
{
	if (controller == traffic->open_layer.controller || traffic->too_many_layers)
		return;
	traffic->open_layer = (struct aiectr_layer){ .controller = controller };
	traffic->layer = AIECTR_NONE;
}

static int add_transfers(struct aiectr_traffic *traffic, const struct aiectr_descriptor_runs *bd,
			 u64 *all_runs)
{
	u32 burst = AIECTR_MIN_BURST_BYTES
		    << FIELD_GET(AIECTR_BD_BURST, bd->words[AIECTR_BD_DIMENSION1]);
	u32 longest = traffic->estimate->board->longest_burst;
	struct aiectr_transfer key = {
		.bytes = (u64)bd->words[AIECTR_BD_LENGTH] * AIECTR_WORD_BYTES,
		.run_bytes = aiectr_bd_contiguous_words(bd->words) * AIECTR_WORD_BYTES,
		.burst_bytes = burst < longest ? burst : longest,
		.tensor = bd->argument,
		.layer = traffic->layer,
		.load = AIECTR_NONE,
		.column = bd->column,
		.placed = true,
	};

	for (key.direction = 0; key.direction < AIECTR_DIRECTIONS; key.direction++) {
		for (key.channel = 0; key.channel < AIECTR_SHIM_CHANNELS; key.channel++) {
			u64 runs = bd->runs[key.direction][key.channel];
			struct aiectr_transfer *transfer;

			if (!runs)
				continue;
			transfer = aiectr_set_add(&traffic->transfers, &key);
			if (!transfer)
				return -1;
			transfer->repeat += runs;
			*all_runs += runs;
		}
	}
	return 0;
}

static int add_waiting_boxes(struct aiectr_traffic *traffic)
{
	for (size_t i = 0; i < traffic->waiting_count; i++) {
		if (!aiectr_set_add(&traffic->boxes, &traffic->waiting[i]))
			return -1;
	}
	traffic->waiting_count = 0;
	return 0;
}

static int add_box(struct aiectr_traffic *traffic, struct aiectr_box box)
{
	struct aiectr_placed_shape placed = { .base = box.base };
	const struct aiectr_box *shape;

	box.base = 0;
	shape = aiectr_set_add(&traffic->shapes, &box);
	if (!shape)
		return -1;
	placed.shape = shape - (const struct aiectr_box *)traffic->shapes.items;
	aiectr_set_prefetch(&traffic->boxes, &placed);
	traffic->waiting[traffic->waiting_count++] = placed;
	if (traffic->waiting_count < ARRAY_SIZE(traffic->waiting) &&
	    traffic->boxes.count + traffic->waiting_count <= MAX_BOXES)
		return 0;
	return add_waiting_boxes(traffic);
}

struct aiectr_box *aiectr_traffic_take_boxes(struct aiectr_traffic *traffic, size_t *count)
{
	const struct aiectr_box *shapes = traffic->shapes.items;
	const struct aiectr_placed_shape *placed;
	struct aiectr_box *boxes;

	if (add_waiting_boxes(traffic))
		return NULL;
	placed = traffic->boxes.items;
	*count = traffic->boxes.count;
	boxes = aiectr_calloc(*count, sizeof(*boxes));
	for (size_t i = 0; boxes && i < *count; i++) {
		boxes[i] = shapes[placed[i].shape];
		boxes[i].base = placed[i].base;
	}
	aiectr_set_free(&traffic->boxes);
	aiectr_set_free(&traffic->shapes);
	return boxes;
}

int aiectr_traffic_add(struct aiectr_traffic *traffic, const struct aiectr_descriptor_runs *bd)
{
	struct aiectr_box origin = { .base = bd->byte_offset / AIECTR_WORD_BYTES,
				     .argument = bd->argument };
	struct aiectr_box boxes[AIECTR_BD_MAX_BOXES];
	u64 runs = 0;
	size_t count;

	if (traffic->estimate->incomplete_reason || !bd->words[AIECTR_BD_LENGTH])
		return 0;
	if (add_open_layer(traffic) || add_transfers(traffic, bd, &runs))
		return -1;

	origin.layer = traffic->layer;
	count = aiectr_bd_run(bd->words, runs, &origin, boxes);
	for (size_t i = 0; i < count; i++) {
		if (add_box(traffic, boxes[i]))
			return -1;
	}
	if (traffic->transfers.count <= MAX_TRANSFERS && traffic->boxes.count <= MAX_BOXES)
		return 0;
	return aiectr_place_fail(
		&traffic->place,
		"too many different descriptors; expected at most %d kinds of transfer and %d address patterns",
		MAX_TRANSFERS, MAX_BOXES);
}
