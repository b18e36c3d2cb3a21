// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Lays an arming out in its caller's memory, with all that a sample reads worked out beforehand. */

#include "layout.h"

/* A batch's checks land after its counters: half of its column's control words, and a clock. */
#define MAX_CHECKS (AIECTR_MAX_ROWS * AIECTR_MAX_CONTROLS / 2 + 2)

struct carving {
	char *storage;
	size_t used;
};

static void *carve(struct carving *carving, size_t count, size_t size)
{
	void *piece = carving->storage ? carving->storage + carving->used : NULL;

	carving->used += (count * size + 7) & ~(size_t)7;
	return piece;
}

/* At worst, each counter has a control word, a tile and a column to itself. */
static struct aiectr_batch_room carve_all(struct aiectr_arming *arming, struct carving *carving,
					  const struct aiectr_engine *engine, size_t counters)
{
	size_t tiles = aiectr_engine_tiles(engine);
	size_t columns = counters < engine->columns ? counters : engine->columns;
	struct aiectr_batch_room room;

	arming->claims = carve(carving, counters < tiles ? counters : tiles,
			       sizeof(*arming->claims));
	arming->places = carve(carving, tiles, sizeof(*arming->places));
	arming->columns = carve(carving, columns, sizeof(*arming->columns));
	arming->counts = carve(carving, counters, sizeof(*arming->counts));
	arming->values = carve(carving, counters, sizeof(*arming->values));
	arming->last = carve(carving, counters + MAX_CHECKS, sizeof(*arming->last));
	arming->earlier = carve(carving, counters + MAX_CHECKS, sizeof(*arming->earlier));
	arming->fresh = carve(carving, counters + MAX_CHECKS, sizeof(*arming->fresh));
	room.addresses = carve(carving, 3 * counters + 2 * columns, sizeof(*room.addresses));
	room.checks = carve(carving, counters / 2 + 2 * columns + 1, sizeof(*room.checks));
	return room;
}

/* How much storage aiectr_arming_init() needs. */
size_t aiectr_arming_size(const struct aiectr_engine *engine, u32 counter_count)
{
	struct carving carving = { 0 };
	struct aiectr_arming arming;

	carve_all(&arming, &carving, engine, counter_count);
	return carving.used;
}

/* What @arming has in the tile of @unit, or NULL. */
struct aiectr_claim *aiectr_arming_claim(const struct aiectr_arming *arming,
					 struct aiectr_ioc_unit unit)
{
	int tile = aiectr_engine_tile(arming->engine, unit);

	return tile >= 0 && arming->places[tile] ? &arming->claims[arming->places[tile] - 1] : NULL;
}

/* The place of @counter among those of @arming, or -1. */
int aiectr_arming_place(const struct aiectr_arming *arming, struct aiectr_ioc_unit counter)
{
	const struct aiectr_claim *claim = aiectr_arming_claim(arming, counter);

	if (!claim)
		return -1;
	aiectr_for_each_count(i, claim) {
		if (!memcmp(&arming->counts[i].unit, &counter, sizeof(counter)))
			return (int)i;
	}
	return -1;
}

struct aiectr_batch_room aiectr_layout_claims(struct aiectr_arming *arming, void *storage,
					      const struct aiectr_request *request)
{
	const struct aiectr_engine *engine = arming->engine;
	struct carving carving = { .storage = storage };
	struct aiectr_batch_room room = carve_all(arming, &carving, engine, request->counter_count);

	memset(storage, 0, carving.used);
	for (u32 i = 0; i < request->counter_count; i++)
		arming->places[aiectr_engine_tile(engine, request->counters[i].unit)] = 1;
	for (u32 tile = 0; tile < aiectr_engine_tiles(engine); tile++) {
		if (arming->places[tile])
			arming->places[tile] = ++arming->claim_count;
	}

	for (u32 i = 0; i < request->counter_count; i++) {
		struct aiectr_ioc_unit unit = request->counters[i].unit;
		u32 tile = aiectr_engine_tile(engine, unit);

		*aiectr_arming_claim(arming, unit) = (struct aiectr_claim){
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

static void list_counters(struct aiectr_arming *arming, struct aiectr_claim *claim)
{
	const struct aiectr_chip *chip = arming->engine->chip;

	claim->first = arming->counter_count;
	aiectr_for_each_bit(n, claim->setup.uses & AIECTR_ALL_COUNTERS) {
		struct aiectr_ioc_unit *unit = &arming->counts[arming->counter_count++].unit;

		*unit = (struct aiectr_ioc_unit){ .column = claim->column, .row = claim->row };
		aiectr_resource_name(chip, claim->kind, n, unit);
		claim->addresses[claim->counters++] = claim->base +
						      aiectr_count_offset(chip, claim->kind, n);
	}
}

static void expect(struct aiectr_expectation *checks, u32 place, u32 mask, u32 value)
{
	checks[place / 2].mask[place % 2] |= mask;
	checks[place / 2].value[place % 2] |= value;
}

static void list_controls(const struct aiectr_chip *chip, struct aiectr_claim *claim)
{
	u32 *addresses = claim->addresses + claim->counters;

	aiectr_for_each_bit(n, claim->setup.uses & AIECTR_ALL_COUNTERS) {
		struct aiectr_field field = aiectr_resource_field(chip, claim->kind, n);

		if (!claim->controls || addresses[claim->controls - 1] != claim->base + field.offset)
			addresses[claim->controls++] = claim->base + field.offset;
		expect(claim->checks, claim->controls - 1, field.bits << field.shift,
		       claim->setup.value[n] << field.shift);
	}
}

static void join_column(struct aiectr_arming *arming, struct aiectr_claim *claim)
{
	struct aiectr_column *column;

	if (claim == arming->claims || claim[-1].column != claim->column)
		arming->columns[arming->column_count++] =
			(struct aiectr_column){ .first = claim->first, .claims = claim };
	column = &arming->columns[arming->column_count - 1];
	column->counters += claim->counters;
	column->claim_count++;
}

/* A batch ends with the next column's clock, which saves that column a call of the bus. */
static void list_batch(const struct aiectr_arming *arming, struct aiectr_column *column, u32 parity,
		       struct aiectr_batch_room *room)
{
	struct aiectr_batch *batch = &column->batches[parity];
	u32 seen = 0, checks = 0;

	batch->addresses = room->addresses;
	batch->checks = room->checks;
	aiectr_for_each_claim(claim, column) {
		memcpy(room->addresses, claim->addresses, claim->counters * sizeof(u32));
		room->addresses += claim->counters;
	}
	aiectr_for_each_claim(claim, column) {
		for (u32 i = 0; i < claim->controls; i++) {
			if (seen++ % 2 != parity)
				continue;
			*room->addresses++ = claim->addresses[claim->counters + i];
			expect(batch->checks, checks++, claim->checks[i / 2].mask[i % 2],
			       claim->checks[i / 2].value[i % 2]);
		}
	}
	if (column + 1 < arming->columns + arming->column_count) {
		*room->addresses++ = aiectr_clock_address(arming->engine->chip,
							  column[1].claims->column);
		expect(batch->checks, checks++, AIECTR_COLUMN_CLOCKED, AIECTR_COLUMN_CLOCKED);
	}
	batch->length = room->addresses - batch->addresses;
	room->checks += checks ? (checks + 1) / 2 : 1;
	batch->checks_end = room->checks;
}

void aiectr_layout_reads(struct aiectr_arming *arming, struct aiectr_batch_room room)
{
	aiectr_for_each_claim(claim, arming) {
		list_counters(arming, claim);
		list_controls(arming->engine->chip, claim);
		join_column(arming, claim);
	}
	aiectr_for_each_column(column, arming) {
		list_batch(arming, column, 0, &room);
		list_batch(arming, column, 1, &room);
	}
}
