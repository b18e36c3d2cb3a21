// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An estimate as aie_kernel.json. Each item has one line, so that the file is easy to edit. */

#include <stdlib.h>

#include "base/json_file.h"
#include "design/traffic/dma_table.h"
#include "design/traffic/kernel_json.h"
#include "design/traffic/kernel_json_writer.h"

#define MAX_BYTES (AIECTR_KERNEL_JSON_MAX_MIB << 20)

typedef void item_writer(struct aiectr_writer to, const struct aiectr_estimate *estimate,
			 size_t index);

/* A default is left out, since null would mean "unknown". */
static void put_nonzero(struct aiectr_writer to, const char *key, u64 count)
{
	if (count)
		aiectr_put_count(to, key, count);
}

static void put_given(struct aiectr_writer to, const char *key, const char *text)
{
	if (text)
		aiectr_put_text(to, key, text);
}

void aiectr_put_consumers(struct aiectr_writer to, const struct aiectr_estimate *estimate,
			  const struct aiectr_load *load)
{
	struct aiectr_writer list = aiectr_put_array(to, "consumers");

	for (size_t i = 0; i < load->consumer_count; i++)
		aiectr_put_text(list, NULL, estimate->operation_list[load->consumers[i]].name);
}

static void put_tensor(struct aiectr_writer to, const struct aiectr_estimate *estimate, size_t index)
{
	const struct aiectr_tensor *tensor = &estimate->tensors[index];

	aiectr_put_text(to, "name", tensor->name);
	aiectr_put_text(to, "role", aiectr_role_names[tensor->role]);
	aiectr_put_count(to, "bytes", tensor->bytes);
	put_given(to, "dtype", tensor->dtype ? tensor->dtype->name : NULL);
	if (tensor->is_control)
		aiectr_put_bool(to, "control", true);
}

static void put_operation(struct aiectr_writer to, const struct aiectr_estimate *estimate,
			  size_t index)
{
	const struct aiectr_operation *operation = &estimate->operation_list[index];
	struct aiectr_writer reads;

	put_given(to, "name", operation->name);
	aiectr_put_text(to, "kind", aiectr_operation_kind_names[operation->kind]);
	aiectr_put_count(to, "count", operation->count);
	if (!operation->read_count)
		return;
	reads = aiectr_put_array(to, "reads");
	for (size_t i = 0; i < operation->read_count; i++) {
		struct aiectr_writer operand = aiectr_put_object(reads, NULL);

		aiectr_put_text(operand, "tensor",
				estimate->tensors[operation->reads[i].tensor].name);
		aiectr_put_count(operand, "bytes", operation->reads[i].bytes);
	}
}

static void put_layer(struct aiectr_writer to, const struct aiectr_estimate *estimate, size_t index)
{
	const struct aiectr_layer *layer = &estimate->layers[index];

	aiectr_put_text(to, "name", layer->name);
	if (layer->has_mark)
		aiectr_put_count(to, "mark", layer->mark);
	if (layer->controller != AIECTR_NONE)
		aiectr_put_count(to, "controller", layer->controller);
	put_nonzero(to, "io_tensor_bytes", layer->tensor_bytes);
}

/* Jobs are not shown as layers, but an import of probes at jobs needs them. */
static size_t count_layers(const struct aiectr_estimate *estimate)
{
	return estimate->layer_count ? estimate->layer_count : estimate->job_layer_count;
}

static void put_transfer(struct aiectr_writer to, const struct aiectr_estimate *estimate,
			 size_t index)
{
	const struct aiectr_transfer *transfer = &estimate->transfers[index];

	aiectr_put_text(to, "tensor", estimate->tensors[transfer->tensor].name);
	aiectr_put_text(to, "direction", aiectr_direction_names[transfer->direction]);
	aiectr_put_count(to, "bytes", transfer->bytes);
	aiectr_put_count(to, "repeat", transfer->repeat);
	if (transfer->placed) {
		aiectr_put_count(to, "column", transfer->column);
		aiectr_put_count(to, "channel", transfer->channel);
	}
	put_nonzero(to, "run_bytes", transfer->run_bytes);
	if (transfer->run_bytes)
		aiectr_put_count(to, "burst_bytes", transfer->burst_bytes);
	put_nonzero(to, "inner_elements", transfer->inner_elements);
	if (transfer->type != AIECTR_DMA_COPY)
		aiectr_put_text(to, "type", aiectr_dma_type_names[transfer->type]);
	if (transfer->shape)
		aiectr_put_text(to, "shape", transfer->shape == AIECTR_SHAPE_FAST ? "fast" : "slow");
	if (transfer->dge)
		aiectr_put_bool(to, "dge", true);
	if (transfer->load != AIECTR_NONE)
		aiectr_put_consumers(to, estimate, &estimate->loads[transfer->load]);
	if (transfer->layer < count_layers(estimate))
		aiectr_put_text(to, "layer", estimate->layers[transfer->layer].name);
}

static void put_head(struct aiectr_writer to, const struct aiectr_estimate *estimate)
{
	aiectr_put_count(to, "version", 1);
	put_given(to, "name", estimate->name);
	put_given(to, "board", estimate->board ? estimate->board->name : NULL);
	if (estimate->ddr_gb_per_s)
		aiectr_put_real(to, "ddr_gb_per_s", estimate->ddr_gb_per_s);
	if (estimate->channel_bytes_per_cycle)
		aiectr_put_real(to, "channel_bytes_per_cycle", estimate->channel_bytes_per_cycle);
	aiectr_put_bool(to, "complete", !estimate->incomplete_reason);
	put_given(to, "reason", estimate->incomplete_reason);
	if (estimate->job_layer_count && !estimate->layer_count)
		aiectr_put_bool(to, "layers_are_jobs", true);
}

struct emitter {
	const struct aiectr_estimate *estimate;
	FILE *stream;
	bool failed;
};

static void print_value(struct emitter *emitter, struct json_object *value)
{
	const char *text = json_object_to_json_string_ext(value,
							  JSON_C_TO_STRING_SPACED |
								  JSON_C_TO_STRING_NOSLASHESCAPE);

	if (!text || fputs(text, emitter->stream) < 0)
		emitter->failed = true;
}

static void print_head(struct emitter *emitter)
{
	struct aiectr_writer head = { .object = json_object_new_object(),
				      .failed = &emitter->failed };
	struct json_object_iter member;
	const char *separator = "{";

	put_head(head, emitter->estimate);
	if (!head.object)
		return;
	json_object_object_foreachC(head.object, member) {
		fprintf(emitter->stream, "%s\n  \"%s\": ", separator, member.key);
		print_value(emitter, member.val);
		separator = ",";
	}
	json_object_put(head.object);
}

static void print_list(struct emitter *emitter, const char *key, size_t count, item_writer *put_item)
{
	fprintf(emitter->stream, ",\n  \"%s\": [", key);
	for (size_t i = 0; i < count && ftell(emitter->stream) <= MAX_BYTES; i++) {
		struct aiectr_writer item = { .object = json_object_new_object(),
					      .failed = &emitter->failed };

		put_item(item, emitter->estimate, i);
		fputs(i ? ",\n    " : "\n    ", emitter->stream);
		print_value(emitter, item.object);
		json_object_put(item.object);
	}
	fputs(count ? "\n  ]" : "]", emitter->stream);
}

char *aiectr_estimate_kernel_json(const struct aiectr_estimate *estimate)
{
	char *text = NULL;
	size_t size = 0;
	struct emitter emitter = { .estimate = estimate };

	if (aiectr_require(estimate))
		return NULL;
	emitter.stream = open_memstream(&text, &size);
	if (emitter.stream) {
		print_head(&emitter);
		print_list(&emitter, "tensors", estimate->tensor_count, put_tensor);
		print_list(&emitter, "operations", estimate->operation_count, put_operation);
		print_list(&emitter, "layers", count_layers(estimate), put_layer);
		print_list(&emitter, "transfers", estimate->transfer_count, put_transfer);
		fputs("\n}\n", emitter.stream);
	}
	if (!emitter.stream || fclose(emitter.stream) || emitter.failed)
		aiectr_fail(ENOMEM, "out of memory");
	else if (size > MAX_BYTES)
		aiectr_bad_input("%s: its %zu kinds of transfer do not fit the %d MiB of an aie_kernel.json",
				 estimate->path, estimate->transfer_count,
				 AIECTR_KERNEL_JSON_MAX_MIB);
	else
		return text;
	free(text);
	return NULL;
}
