// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Gives each layer a name of its own, by which two imports can be compared. */

#include <stdlib.h>

#include "aggregate/layers/layer_names.h"
#include "base/set.h"
#include "profile/report.h"

#define NAME_SIZE (AIECTR_LAYER_NAME_SIZE + 64)

/* How many layers have asked for the ID with this hash. */
struct use {
	u64 hash;
	u64 count;
};

/* Makes the ID of @name, and returns its FNV-1a hash. */
static u64 format_id(char *id, const char *name)
{
	u64 hash = 0xcbf29ce484222325ULL;

	for (aiectr_format_id(id, name); *id; id++)
		hash = (hash ^ (u8)*id) * 0x100000001b3ULL;
	return hash;
}

static int keep_name(struct aiectr_set *uses, struct aiectr_layer_result *layer, char *name)
{
	size_t length = strlen(name);
	char id[NAME_SIZE];

	for (;;) {
		struct use *use = aiectr_set_add(uses, &(struct use){ .hash = format_id(id, name) });

		if (!use)
			return -1;
		if (!use->count++)
			break;
		length = strlen(name) + 24 < NAME_SIZE ? strlen(name) : length;
		snprintf(name + length, NAME_SIZE - length, "_%llu", use->count);
	}
	layer->name = aiectr_strdup(name);
	layer->id = aiectr_strdup(id);
	return layer->name && layer->id ? 0 : -1;
}

/* A layer without a name goes by its position, which changes less often than marks and lines. */
static void format_name(const struct aiectr_capture *capture,
			const struct aiectr_lane_result *result,
			const struct aiectr_layer_result *layer, char *name)
{
	const char *given = result->lane->probes[layer->probe].name;

	if (given)
		aiectr_text_append(name, NAME_SIZE, "%s", given);
	else if (capture->is_trace && result->core_count)
		aiectr_text_append(name, NAME_SIZE, "%s",
				   aiectr_tile_word(result->cores->tile).text);
	else
		aiectr_text_append(name, NAME_SIZE, "layer%zu",
				   (size_t)(layer - result->layers) + 1);
}

static int by_id(const void *left, const void *right)
{
	const struct aiectr_layer_result *a = *(void *const *)left, *b = *(void *const *)right;

	return strcmp(a->id, b->id);
}

static int index_ids(struct aiectr_layer_results *results)
{
	size_t size = sizeof(struct aiectr_layer_result *);

	results->by_id = aiectr_calloc(results->count, size);
	if (!results->by_id)
		return -1;
	qsort(memcpy(results->by_id, results->items, results->count * size), results->count, size,
	      by_id);
	return 0;
}

int aiectr_layers_name(struct aiectr_layer_results *results)
{
	struct aiectr_set uses = { .item_size = sizeof(struct use), .key_size = sizeof(u64) };
	size_t lanes = 0;
	int err = 0;

	aiectr_for_each_lane_result(result, results)
		lanes += result->core_count || !results->judges;
	aiectr_for_each_lane_result(result, results) {
		aiectr_for_each_layer(layer, result) {
			char name[NAME_SIZE] = "";

			if (!result->shown || err)
				break;
			if (lanes > 1 && !results->capture->is_trace)
				aiectr_text_append(name, sizeof(name), "%s/",
						   aiectr_lane_word(result->lane).text);
			format_name(results->capture, result, layer, name);
			err = keep_name(&uses, layer, name);
		}
	}
	aiectr_set_free(&uses);
	return err ? -1 : index_ids(results);
}
