// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Sets a model up in one block of memory: its tiles, then a cache for each distinct program. */

#include "model.h"

/* A tile needs a table for each of its eight counters, and one for its event status. */
#define MIN_TABLES 9
/* Room for counters that take turns, and for a PC window of its own in each tile. */
#define SPARE_TABLES	32
#define TABLES_PER_TILE 3
/* Only a workload of very many steps gets fewer tables than that. */
#define MAX_EFFECTS (1U << 22)

struct tile_program {
	enum aiectr_model_tile_kind kind;
	struct aiectr_program program;
};

static struct tile_program program_of(const struct aiectr_workload *workload,
				      const struct aiectr_model_shape *shape, u32 tile)
{
	u32 column = tile / aiectr_model_rows(shape), row = tile % aiectr_model_rows(shape);
	struct tile_program assigned = { .kind = AIECTR_MODEL_SHIM };

	if (row >= shape->first_core_row) {
		assigned.kind = AIECTR_MODEL_CORE_TILE;
		row -= shape->first_core_row;
	} else if (row) {
		assigned.kind = AIECTR_MODEL_MEMTILE;
		row--;
	}
	assigned.program = workload->programs[aiectr_program_index(assigned.kind, column, row)];
	return assigned;
}

static bool runs_same(struct tile_program a, struct tile_program b)
{
	return a.kind == b.kind && a.program.first_node == b.program.first_node &&
	       a.program.node_count == b.program.node_count;
}

/* The nearest earlier tile that runs the same as @tile; or @tile. */
static u32 earlier_with_same(const struct aiectr_workload *workload,
			     const struct aiectr_model_shape *shape, u32 tile)
{
	struct tile_program assigned = program_of(workload, shape, tile);

	for (u32 other = tile; other--;) {
		if (runs_same(assigned, program_of(workload, shape, other)))
			return other;
	}
	return tile;
}

/* How many tables to cache for the program that @tile is the first to run. */
static u32 capacity_for(const struct aiectr_workload *workload,
			const struct aiectr_model_shape *shape, u32 tile)
{
	u32 wanted = SPARE_TABLES, limit = MAX_EFFECTS / (workload->node_count + 1);
	struct tile_program assigned = program_of(workload, shape, tile);

	for (; tile < shape->columns * aiectr_model_rows(shape); tile++)
		wanted += TABLES_PER_TILE * runs_same(assigned, program_of(workload, shape, tile));
	if (limit < MIN_TABLES)
		limit = MIN_TABLES;
	return wanted < limit ? wanted : limit;
}

static u32 node_count_of(struct tile_program assigned)
{
	return assigned.program.node_count ? assigned.program.node_count : 1;
}

size_t aiectr_model_size_for(const struct aiectr_workload *workload,
			     const struct aiectr_model_shape *shape)
{
	size_t size = sizeof(struct aiectr_model);

	for (u32 tile = 0; tile < shape->columns * aiectr_model_rows(shape); tile++) {
		size += sizeof(struct aiectr_sim_tile);
		if (earlier_with_same(workload, shape, tile) == tile)
			size += aiectr_sim_cache_size(node_count_of(
							      program_of(workload, shape, tile)),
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
	if (kind == AIECTR_MODEL_SHIM)
		aiectr_switch_shim_signals(&off->signals, model->switches);
}

/* Returns how many bytes of @room the tile's cache takes. */
static size_t init_tile(struct aiectr_model *model, const struct aiectr_workload *workload,
			u32 index, void *room)
{
	u32 earlier = earlier_with_same(workload, &model->shape, index);
	struct tile_program assigned = program_of(workload, &model->shape, index);
	struct aiectr_sim_tile *tile = &model->tiles[index];
	const struct aiectr_node *off = &model->off[assigned.kind];

	tile->routing = &model->routings[assigned.kind];
	tile->has_program = assigned.program.node_count;
	tile->parked = tile->has_program && assigned.kind == AIECTR_MODEL_CORE_TILE ?
			       &model->parked :
			       off;
	tile->stopped = false;
	if (earlier != index) {
		tile->cache = model->tiles[earlier].cache;
		return 0;
	}

	tile->cache = room;
	aiectr_sim_cache_init(tile->cache, assigned.kind,
			      tile->has_program ? &workload->nodes[assigned.program.first_node] :
						  off,
			      node_count_of(assigned),
			      capacity_for(workload, &model->shape, index));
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
