// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Sets a model up in one block of memory: its tiles, then a cache for each distinct program. */

#include "model.h"

/* A tile needs a table for each of its eight counters, and one for its event status. */
#define LEAST_TABLES 9
/* Room for counters that take turns, and for a PC window of its own in each tile. */
#define SPARE_TABLES	32
#define TABLES_PER_TILE 3
/* Only a workload of very many steps gets fewer tables than that. */
#define MAX_EFFECTS (1U << 22)

struct place {
	enum aiectr_model_tile_kind kind;
	struct aiectr_program program;
};

static struct place place_of(const struct aiectr_workload *workload,
			     const struct aiectr_model_shape *shape, u32 tile)
{
	u32 column = tile / aiectr_model_rows(shape), row = tile % aiectr_model_rows(shape);
	struct place place = { .kind = AIECTR_MODEL_SHIM };

	if (row >= shape->first_core_row) {
		place.kind = AIECTR_MODEL_CORE_TILE;
		row -= shape->first_core_row;
	} else if (row) {
		place.kind = AIECTR_MODEL_MEMTILE;
		row--;
	}
	place.program = workload->programs[aiectr_program_index(place.kind, column, row)];
	return place;
}

static bool is_alike(struct place a, struct place b)
{
	return a.kind == b.kind && a.program.first_node == b.program.first_node &&
	       a.program.node_count == b.program.node_count;
}

/* The nearest earlier tile that runs the same as @tile; or @tile. */
static u32 earlier_alike(const struct aiectr_workload *workload,
			 const struct aiectr_model_shape *shape, u32 tile)
{
	struct place place = place_of(workload, shape, tile);

	for (u32 other = tile; other--;) {
		if (is_alike(place, place_of(workload, shape, other)))
			return other;
	}
	return tile;
}

/* For the program that @tile is the first to run. */
static u32 capacity_for(const struct aiectr_workload *workload,
			const struct aiectr_model_shape *shape, u32 tile)
{
	u32 wanted = SPARE_TABLES, most = MAX_EFFECTS / (workload->node_count + 1);
	struct place place = place_of(workload, shape, tile);

	for (; tile < shape->columns * aiectr_model_rows(shape); tile++)
		wanted += TABLES_PER_TILE * is_alike(place, place_of(workload, shape, tile));
	if (most < LEAST_TABLES)
		most = LEAST_TABLES;
	return wanted < most ? wanted : most;
}

static u32 node_count_of(struct place place)
{
	return place.program.node_count ? place.program.node_count : 1;
}

size_t aiectr_model_size_for(const struct aiectr_workload *workload,
			     const struct aiectr_model_shape *shape)
{
	size_t size = sizeof(struct aiectr_model);

	for (u32 tile = 0; tile < shape->columns * aiectr_model_rows(shape); tile++) {
		size += sizeof(struct aiectr_sim_tile);
		if (earlier_alike(workload, shape, tile) == tile)
			size += aiectr_sim_cache_size(node_count_of(place_of(workload, shape, tile)),
						      capacity_for(workload, shape, tile));
	}
	return size;
}

size_t aiectr_model_size(const struct aiectr_workload *workload)
{
	return aiectr_model_size_for(workload, &aiectr_model_largest);
}

/* A core without a program is held in reset. */
static void init_kind(struct aiectr_model *model, enum aiectr_model_tile_kind kind)
{
	struct aiectr_node *off = &model->off[kind];

	aiectr_sim_routing_init(&model->routings[kind], kind, model->shape.generation);
	off->cycles = 1;
	if (kind == AIECTR_MODEL_CORE_TILE)
		aiectr_signals_add(&off->signals, AIECTR_MODEL_DISABLED);
	aiectr_signals_complete(&off->signals, kind);
}

/* Returns how much of @room it took. */
static size_t init_tile(struct aiectr_model *model, const struct aiectr_workload *workload,
			u32 index, void *room)
{
	u32 alike = earlier_alike(workload, &model->shape, index);
	struct place place = place_of(workload, &model->shape, index);
	struct aiectr_sim_tile *tile = &model->tiles[index];
	const struct aiectr_node *off = &model->off[place.kind];

	tile->routing = &model->routings[place.kind];
	tile->has_program = place.program.node_count;
	tile->parked = tile->has_program && place.kind == AIECTR_MODEL_CORE_TILE ? &model->parked :
										   off;
	tile->stopped = false;
	if (alike != index) {
		tile->cache = model->tiles[alike].cache;
		return 0;
	}

	tile->cache = room;
	aiectr_sim_cache_init(tile->cache, place.kind,
			      tile->has_program ? &workload->nodes[place.program.first_node] : off,
			      node_count_of(place), capacity_for(workload, &model->shape, index));
	return aiectr_sim_cache_size(tile->cache->node_count, tile->cache->capacity);
}

void aiectr_model_init(struct aiectr_model *model, const struct aiectr_workload *workload,
		       const struct aiectr_model_shape *shape)
{
	u32 tiles = shape->columns * aiectr_model_rows(shape);
	char *room = (char *)&model->tiles[tiles];

	memset(model, 0, sizeof(*model));
	model->shape = *shape;
	model->switches = workload->switches;
	model->play_until = U64_MAX;
	for (int kind = 0; kind < AIECTR_MODEL_TILE_KINDS; kind++)
		init_kind(model, kind);
	/* Even a counter that never looks at the program sees "true" in this. */
	model->parked = model->off[AIECTR_MODEL_CORE_TILE];

	for (u32 tile = 0; tile < tiles; tile++)
		room += init_tile(model, workload, tile, room);
	aiectr_model_reset(model);
}
