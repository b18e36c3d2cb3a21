// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The array: finds the tile behind an address, and acts on all of them at once. */

#include "model.h"
#include "tile.h"
#include "violations.h"

#define COLUMN_OF(address) ((address) / 0x2000000)
#define ROW_OF(address)	   ((address) / 0x100000 % 32)
#define OFFSET_OF(address) ((address) % 0x100000)

/* Start-up code, where no workload has its kernel. */
#define PARKED_PC 0x10

static u32 tile_count(const struct aiectr_model *model)
{
	return model->shape.columns * aiectr_model_rows(&model->shape);
}

/* Returns the register and its tile; or NULL. */
static const struct aiectr_sim_register *decode(struct aiectr_model *model, u32 address,
						struct aiectr_sim_tile **tile)
{
	u32 rows = aiectr_model_rows(&model->shape);

	if (COLUMN_OF(address) >= model->shape.columns || ROW_OF(address) >= rows)
		return NULL;
	*tile = &model->tiles[COLUMN_OF(address) * rows + ROW_OF(address)];
	return aiectr_sim_map_find(&(*tile)->routing->map, OFFSET_OF(address));
}

static u32 load(struct aiectr_model *model, struct aiectr_sim_tile *tile,
		const struct aiectr_sim_register *reg, u32 address)
{
	if (reg->slot == AIECTR_SIM_COLUMN_CLOCK)
		return !model->gated[COLUMN_OF(address)];
	return aiectr_sim_tile_load(model, tile, reg);
}

static bool record(struct aiectr_model *model, u32 address, const char *violation)
{
	if (violation) {
		model->violations++;
		model->violation = violation;
		model->violation_address = address;
	}
	return violation;
}

u32 aiectr_model_read(struct aiectr_model *model, u32 address)
{
	struct aiectr_sim_tile *tile = NULL;
	const struct aiectr_sim_register *reg = decode(model, address, &tile);

	model->reads++;
	if (record(model, address, aiectr_sim_access_violation(tile, reg, OFFSET_OF(address))) ||
	    !reg)
		return U32_MAX;
	return load(model, tile, reg, address);
}

void aiectr_model_write(struct aiectr_model *model, u32 address, u32 value)
{
	struct aiectr_sim_tile *tile = NULL;
	const struct aiectr_sim_register *reg = decode(model, address, &tile);

	model->writes++;
	if (!record(model, address, aiectr_sim_access_violation(tile, reg, OFFSET_OF(address))) &&
	    !record(model, address, aiectr_sim_write_violation(tile, reg, value)))
		aiectr_sim_tile_store(model, tile, reg, value);
}

bool aiectr_model_peek(struct aiectr_model *model, u32 address, u32 *value)
{
	struct aiectr_sim_tile *tile;
	const struct aiectr_sim_register *reg = decode(model, address, &tile);

	if (reg)
		*value = load(model, tile, reg, address);
	return reg;
}

bool aiectr_model_poke(struct aiectr_model *model, u32 address, u32 value)
{
	struct aiectr_sim_tile *tile;
	const struct aiectr_sim_register *reg = decode(model, address, &tile);

	if (reg && reg->slot == AIECTR_SIM_COLUMN_CLOCK)
		aiectr_model_gate(model, COLUMN_OF(address), !(value & 1));
	else if (reg)
		aiectr_sim_tile_store(model, tile, reg, value);
	return reg;
}

/* Wipes the registers, as setting up a partition does. The workload goes on. */
void aiectr_model_reset(struct aiectr_model *model)
{
	for (u32 t = 0; t < tile_count(model); t++)
		aiectr_sim_tile_reset(model, &model->tiles[t]);
}

/* The shim keeps its clock. */
void aiectr_model_gate(struct aiectr_model *model, unsigned int column, bool gated)
{
	u32 rows = aiectr_model_rows(&model->shape);

	if (gated == model->gated[column])
		return;
	for (u32 t = column * rows + 1; t < (column + 1) * rows; t++) {
		aiectr_sim_tile_advance(model, &model->tiles[t]);
		model->tiles[t].stopped = gated;
	}
	model->gated[column] = gated;
}

static void advance_programs(struct aiectr_model *model)
{
	for (u32 t = 0; t < tile_count(model); t++) {
		if (model->tiles[t].has_program)
			aiectr_sim_tile_advance(model, &model->tiles[t]);
	}
}

/*
 * Halts the workload. Its cores then raise @event: they wait on a lock, or are disabled. All else
 * is quiet.
 */
void aiectr_model_park(struct aiectr_model *model, enum aiectr_model_event event)
{
	advance_programs(model);
	model->play_until = model->now;
	model->parked = (struct aiectr_node){ .pc = PARKED_PC, .next_pc = PARKED_PC };
	aiectr_signals_add(&model->parked.signals, event);
	aiectr_signals_complete(&model->parked.signals, AIECTR_MODEL_CORE_TILE);
}

/* Lets parked tiles run their programs from the start for @cycles, or running ones that much longer. */
void aiectr_model_play(struct aiectr_model *model, u64 cycles)
{
	if (model->play_until <= model->now) {
		advance_programs(model);
		model->play_from = model->now;
		model->play_until = model->now;
	}
	model->play_until += cycles;
}

bool aiectr_model_is_counting(const struct aiectr_model *model)
{
	for (u32 t = 0; t < tile_count(model); t++) {
		if (aiectr_sim_tile_is_counting(&model->tiles[t]))
			return true;
	}
	return false;
}
