// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Lays an arming out in its caller's memory, with all that a sample reads worked out beforehand. */

#include "layout.h"

/* A batch stores its checked words after its counters: half of the control words, and a clock. */
#define MAX_CHECKS (AIECTR_MAX_ROWS * AIECTR_MAX_CONTROLS / 2 + 2)

struct arena {
	char *storage;
	size_t used;
};

static void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
	void *piece = arena->storage ? arena->storage + arena->used : NULL;

	arena->used += (count * size + 7) & ~(size_t)7;
	return piece;
}

/* At worst, each counter has a control word, a tile and a column to itself. */
static struct aiectr_batch_room allocate_arrays(struct aiectr_arming *arming, struct arena *arena,
						const struct aiectr_engine *engine, size_t counters)
{
	size_t tiles = aiectr_engine_tiles(engine);
	size_t columns = counters < engine->columns ? counters : engine->columns;
	struct aiectr_batch_room room;

	arming->allocs = arena_alloc(arena, counters < tiles ? counters : tiles,
				     sizeof(*arming->allocs));
	arming->alloc_of_tile = arena_alloc(arena, tiles, sizeof(*arming->alloc_of_tile));
	arming->columns = arena_alloc(arena, columns, sizeof(*arming->columns));
	arming->counts = arena_alloc(arena, counters, sizeof(*arming->counts));
	arming->values = arena_alloc(arena, counters, sizeof(*arming->values));
	arming->last = arena_alloc(arena, counters + MAX_CHECKS, sizeof(*arming->last));
	arming->earlier = arena_alloc(arena, counters + MAX_CHECKS, sizeof(*arming->earlier));
	arming->fresh = arena_alloc(arena, counters + MAX_CHECKS, sizeof(*arming->fresh));
	room.addresses = arena_alloc(arena, 3 * counters + 2 * columns, sizeof(*room.addresses));
	room.checks = arena_alloc(arena, counters / 2 + 2 * columns + 1, sizeof(*room.checks));
	return room;
}

/* How much storage aiectr_arming_init() needs. */
size_t aiectr_arming_size(const struct aiectr_engine *engine, u32 counter_count)
{
	struct arena arena = { 0 };
	struct aiectr_arming arming;

	allocate_arrays(&arming, &arena, engine, counter_count);
	return arena.used;
}

/* What @arming has in the tile of @unit, or NULL. */
struct aiectr_allocation *aiectr_arming_find_alloc(const struct aiectr_arming *arming,
						   struct aiectr_ioc_unit unit)
{
	int tile = aiectr_engine_tile(arming->engine, unit);

	return tile >= 0 && arming->alloc_of_tile[tile] ?
		       &arming->allocs[arming->alloc_of_tile[tile] - 1] :
		       NULL;
}

/* The index of @counter in @arming, or -1. */
int aiectr_arming_index(const struct aiectr_arming *arming, struct aiectr_ioc_unit counter)
{
	const struct aiectr_allocation *alloc = aiectr_arming_find_alloc(arming, counter);

	if (!alloc)
		return -1;
	aiectr_for_each_count(i, alloc) {
		if (!memcmp(&arming->counts[i].unit, &counter, sizeof(counter)))
			return (int)i;
	}
	return -1;
}

struct aiectr_batch_room aiectr_layout_allocs(struct aiectr_arming *arming, void *storage,
					      const struct aiectr_request *request)
{
	const struct aiectr_engine *engine = arming->engine;
	struct arena arena = { .storage = storage };
	struct aiectr_batch_room room = allocate_arrays(arming, &arena, engine,
							request->counter_count);

	memset(storage, 0, arena.used);
	for (u32 i = 0; i < request->counter_count; i++)
		arming->alloc_of_tile[aiectr_engine_tile(engine, request->counters[i].unit)] = 1;
	for (u32 tile = 0; tile < aiectr_engine_tiles(engine); tile++) {
		if (arming->alloc_of_tile[tile])
			arming->alloc_of_tile[tile] = ++arming->alloc_count;
	}

	for (u32 i = 0; i < request->counter_count; i++) {
		struct aiectr_ioc_unit unit = request->counters[i].unit;
		u32 tile = aiectr_engine_tile(engine, unit);

		*aiectr_arming_find_alloc(arming, unit) = (struct aiectr_allocation){
			.base = (u32)unit.column << AIECTR_COLUMN_SHIFT |
				tile % aiectr_engine_height(engine) << AIECTR_ROW_SHIFT,
			.tile = tile,
			.kind = aiectr_tile_kind(unit.module),
			.column = unit.column,
			.row = unit.row,
			.state = AIECTR_STATE_IDLE,
		};
	}
	return room;
}

static void list_counters(struct aiectr_arming *arming, struct aiectr_allocation *alloc)
{
	const struct aiectr_chip *chip = arming->engine->chip;

	alloc->first = arming->counter_count;
	aiectr_for_each_bit(n, alloc->setup.uses & AIECTR_ALL_COUNTERS) {
		struct aiectr_ioc_unit *unit = &arming->counts[arming->counter_count++].unit;

		*unit = (struct aiectr_ioc_unit){ .column = alloc->column, .row = alloc->row };
		aiectr_resource_name(chip, alloc->kind, n, unit);
		alloc->addresses[alloc->counters++] = alloc->base +
						      aiectr_count_offset(chip, alloc->kind, n);
	}
}

static void expect(struct aiectr_expectation *checks, u32 position, u32 mask, u32 value)
{
	checks[position / 2].mask[position % 2] |= mask;
	checks[position / 2].value[position % 2] |= value;
}

static void list_controls(const struct aiectr_chip *chip, struct aiectr_allocation *alloc)
{
	u32 *addresses = alloc->addresses + alloc->counters;

	aiectr_for_each_bit(n, alloc->setup.uses & AIECTR_ALL_COUNTERS) {
		struct aiectr_field field = aiectr_resource_field(chip, alloc->kind, n);

		if (!alloc->controls || addresses[alloc->controls - 1] != alloc->base + field.offset)
			addresses[alloc->controls++] = alloc->base + field.offset;
		expect(alloc->checks, alloc->controls - 1, field.bits << field.shift,
		       alloc->setup.value[n] << field.shift);
	}
}

static void join_column(struct aiectr_arming *arming, struct aiectr_allocation *alloc)
{
	struct aiectr_column *column;

	if (alloc == arming->allocs || alloc[-1].column != alloc->column)
		arming->columns[arming->column_count++] =
			(struct aiectr_column){ .first = alloc->first, .allocs = alloc };
	column = &arming->columns[arming->column_count - 1];
	column->counters += alloc->counters;
	column->alloc_count++;
}

/* A batch ends with the next column's clock, which saves that column a call of the bus. */
static void list_batch(const struct aiectr_arming *arming, struct aiectr_column *column, u32 parity,
		       struct aiectr_batch_room *room)
{
	struct aiectr_batch *batch = &column->batches[parity];
	u32 seen = 0, checks = 0;

	batch->addresses = room->addresses;
	batch->checks = room->checks;
	aiectr_for_each_alloc(alloc, column) {
		memcpy(room->addresses, alloc->addresses, alloc->counters * sizeof(u32));
		room->addresses += alloc->counters;
	}
	aiectr_for_each_alloc(alloc, column) {
		for (u32 i = 0; i < alloc->controls; i++) {
			if (seen++ % 2 != parity)
				continue;
			*room->addresses++ = alloc->addresses[alloc->counters + i];
			expect(batch->checks, checks++, alloc->checks[i / 2].mask[i % 2],
			       alloc->checks[i / 2].value[i % 2]);
		}
	}
	if (column + 1 < arming->columns + arming->column_count) {
		*room->addresses++ = aiectr_clock_address(arming->engine->chip,
							  column[1].allocs->column);
		expect(batch->checks, checks++, AIECTR_COLUMN_CLOCKED, AIECTR_COLUMN_CLOCKED);
	}
	batch->length = room->addresses - batch->addresses;
	room->checks += checks ? (checks + 1) / 2 : 1;
	batch->checks_end = room->checks;
}

void aiectr_layout_reads(struct aiectr_arming *arming, struct aiectr_batch_room room)
{
	aiectr_for_each_alloc(alloc, arming) {
		list_counters(arming, alloc);
		list_controls(arming->engine->chip, alloc);
		join_column(arming, alloc);
	}
	aiectr_for_each_column(column, arming) {
		list_batch(arming, column, 0, &room);
		list_batch(arming, column, 1, &room);
	}
}
