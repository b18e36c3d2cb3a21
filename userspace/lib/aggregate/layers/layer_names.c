// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Gives each layer a name of its own, by which two imports can be compared. */

#include <stdlib.h>

#include "aggregate/layers/internal.h"
#include "base/set.h"
#include "design/traffic/layers.h"
#include "profile/report.h"

#define NAME_SIZE (AIECTR_LAYER_NAME_SIZE + 64)
#define FNV_PRIME 0x100000001b3ULL

/* How often the text with this FNV-1a hash has been asked for. */
struct use {
	u64 hash;
	u64 count;
};

enum purpose {
	AS_ID,
	AS_NAME,
	AS_STEM
};

/*
 * IDs are handed out in these rounds. A layer whose name is already a valid ID goes first, so that
 * no other layer can take that ID.
 */
enum round {
	NAMED_AS_ID,
	ID_IS_FREE,
	NUMBERED,
	ROUNDS
};

/* Returns how often @text has been asked for, this time included; zero if memory is lacking. */
static u64 count_use(struct aiectr_set *uses, enum purpose purpose, const char *text)
{
	u64 hash = (0xcbf29ce484222325ULL ^ purpose) * FNV_PRIME;
	struct use *use;

	for (; *text; text++)
		hash = (hash ^ (u8)*text) * FNV_PRIME;
	use = aiectr_set_add(uses, &(struct use){ .hash = hash });
	return use ? ++use->count : 0;
}

static bool is_named_as_id(const struct aiectr_layer_result *layer)
{
	const char *given = layer->lane->probes[layer->probe].name;
	char id[NAME_SIZE];

	if (given)
		aiectr_format_id(id, given);
	return given && !strcmp(id, given);
}

/* Before the last round, a layer whose ID is taken is left without one. */
static int take_id(struct aiectr_set *uses, struct aiectr_layer_result *layer, char *name,
		   enum round round)
{
	char stem[NAME_SIZE], id[NAME_SIZE], number[24] = "";
	u64 count;

	aiectr_format_id(stem, name);
	do {
		if (round == NUMBERED)
			snprintf(number, sizeof(number), "_%llu",
				 count_use(uses, AS_STEM, stem) + 1);
		*id = '\0';
		aiectr_text_append(id, sizeof(id), "%s%s", stem, number);
		count = count_use(uses, AS_ID, id);
	} while (count > 1 && round == NUMBERED);
	if (count != 1)
		return count ? 0 : -1;

	count = count_use(uses, AS_NAME, name);
	if (count > 1)
		aiectr_text_append(name, NAME_SIZE, "%s", number);
	layer->name = aiectr_strdup(name);
	layer->id = aiectr_strdup(id);
	return count && layer->name && layer->id ? 0 : -1;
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
		aiectr_text_append(name, NAME_SIZE, AIECTR_LAYER_NAME,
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

static int name_layers(const struct aiectr_layer_results *results, struct aiectr_set *uses,
		       enum round round)
{
	size_t lanes = 0;

	aiectr_for_each_lane_result(result, results)
		lanes += result->core_count || !results->judges;
	aiectr_for_each_lane_result(result, results) {
		aiectr_for_each_layer(layer, result) {
			char name[NAME_SIZE] = "";

			if (!result->shown || layer->id ||
			    (round == NAMED_AS_ID && !is_named_as_id(layer)))
				continue;
			if (lanes > 1 && !results->capture->is_trace)
				aiectr_text_append(name, sizeof(name), "%s/",
						   aiectr_lane_word(result->lane).text);
			format_name(results->capture, result, layer, name);
			if (take_id(uses, layer, name, round))
				return -1;
		}
	}
	return 0;
}

int aiectr_layers_name(struct aiectr_layer_results *results)
{
	struct aiectr_set uses = { .item_size = sizeof(struct use), .key_size = sizeof(u64) };
	int err = 0;

	for (enum round round = 0; round < ROUNDS && !err; round++)
		err = name_layers(results, &uses, round);
	aiectr_set_free(&uses);
	return err ? -1 : index_ids(results);
}
