// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The model's register file. Its map is written apart from the engine's tables on purpose. */

#include "model.h"

#define COLUMN_OF(address) ((address) / 0x2000000)
#define ROW_OF(address)	   ((address) / 0x100000 % 32)
#define OFFSET_OF(address) ((address) % 0x100000)

/* Start-up code, where no workload has its kernel. */
#define PARKED_PC 0x10

const struct aiectr_model_shape aiectr_model_ve2 = {
	.is_aie2ps = true,
	.columns = AIECTR_MODEL_COLUMNS,
	.first_core_row = AIECTR_MODEL_FIRST_CORE_ROW,
};

/* Each pair of offsets is for aie2 and aie2p, then for aie2ps. */
static const u32 shim_column_clock_control[] = { 0xfff20, 0x7ff20 };

enum {
	PERFORMANCE_CONTROL0,
	PERFORMANCE_CONTROL1,
	PERFORMANCE_CONTROL2,
	PERFORMANCE_COUNTER0,
	PERFORMANCE_COUNTER2,
	PERFORMANCE_COUNTER3,
	PC_EVENT0,
	PC_EVENT1,
	PC_EVENT2,
	PC_EVENT3,
	DEBUG_CONTROL2,
	CORE_STALL_ENABLE,
	EVENT_STATUS0,
	EVENT_STATUS1,
};

/* @initial is the value after a partition is set up, which turns ECC scrubbing on. */
static const struct {
	u32 offset[2];
	u32 bits;
	u32 initial;
} map[AIECTR_MODEL_REGISTERS] = {
	[PERFORMANCE_CONTROL0] = { { 0x31500, 0x37500 }, 0x7f7f7f7f, 0x0101 },
	[PERFORMANCE_CONTROL1] = { { 0x31504, 0x37504 }, 0x7f7f7f7f, 0 },
	[PERFORMANCE_CONTROL2] = { { 0x31508, 0x37508 }, 0x7f7f7f7f, 0x05 },
	[PERFORMANCE_COUNTER0] = { { 0x31520, 0x37520 }, 0xffffffff, 0 },
	[PERFORMANCE_COUNTER2] = { { 0x31528, 0x37528 }, 0xffffffff, 0 },
	[PERFORMANCE_COUNTER3] = { { 0x3152c, 0x3752c }, 0xffffffff, 0 },
	[PC_EVENT0] = { { 0x32020, 0x38020 }, 0x80003fff, 0 },
	[PC_EVENT1] = { { 0x32024, 0x38024 }, 0x80003fff, 0 },
	[PC_EVENT2] = { { 0x32028, 0x38028 }, 0x80003fff, 0 },
	[PC_EVENT3] = { { 0x3202c, 0x3802c }, 0x80003fff, 0 },
	[DEBUG_CONTROL2] = { { 0x32018, 0x38018 }, 0x0000000f, 0 },
	[CORE_STALL_ENABLE] = { { 0x34508, 0x34508 }, 0x000001ff, 0x1ff },
	[EVENT_STATUS0] = { { 0x34200, 0x34200 }, 0xffffffff, 0 },
	[EVENT_STATUS1] = { { 0x34204, 0x34204 }, 0xffffffff, 0 },
};

/* The program of a tile that has none: held in reset. */
static const struct aiectr_node core_off = {
	.cycles = 1,
	.events = BIT_ULL(AIECTR_MODEL_DISABLED),
};

static int tile_count(const struct aiectr_model *model)
{
	return (int)model->shape.columns * AIECTR_MODEL_CORE_ROWS;
}

static void rewire(struct aiectr_model_tile *tile)
{
	struct aiectr_wiring *wiring = &tile->timeline.wiring;
	const u32 *registers = tile->registers;

	memcpy(wiring->pc_event, &registers[PC_EVENT0], sizeof(wiring->pc_event));
	wiring->stall_mask = registers[CORE_STALL_ENABLE];
	for (int n = 0; n < AIECTR_MODEL_COUNTERS; n++) {
		wiring->counter[n].start = registers[PERFORMANCE_CONTROL1] >> (16 * n);
		wiring->counter[n].stop = registers[PERFORMANCE_CONTROL1] >> (16 * n + 8);
		wiring->counter[n].reset = registers[PERFORMANCE_CONTROL2] >> (16 + 8 * n);
	}
	aiectr_timeline_prepare(&tile->timeline);
}

static void apply(struct aiectr_model_tile *tile, const struct aiectr_effect *effect)
{
	bool saturates = tile->timeline.wiring.switches & AIECTR_SWITCH_COUNTERS_SATURATE;

	for (int n = 0; n < AIECTR_MODEL_COUNTERS; n++) {
		const struct aiectr_counter_effect *counter = &effect->counter[n];
		u32 *value = &tile->registers[PERFORMANCE_COUNTER2 + n];
		u64 sum = (counter->cleared ? 0 : *value) + counter->gain[tile->running[n]];

		*value = saturates && sum > U32_MAX ? U32_MAX : (u32)sum;
		tile->running[n] = counter->running[tile->running[n]];
	}
	tile->registers[EVENT_STATUS0] |= (u32)effect->fired;
	tile->registers[EVENT_STATUS1] |= effect->fired >> 32;
}

/* Runs a tile up to the present. */
static void advance(struct aiectr_model *model, struct aiectr_model_tile *tile)
{
	u64 from = tile->cycle,
	    end = model->now < model->play_until ? model->now : model->play_until;
	const struct aiectr_timeline *timeline = &tile->timeline;
	struct aiectr_effect effect;

	tile->cycle = model->now;
	if (model->gated[(tile - model->tiles) / AIECTR_MODEL_CORE_ROWS])
		return;

	if (from < end) {
		aiectr_timeline_effect(timeline, from - model->play_from, end - model->play_from,
				       &effect);
		apply(tile, &effect);
		from = end;
	}
	if (from < model->now) {
		aiectr_timeline_hold(timeline,
				     timeline->nodes == &core_off ? &core_off : &model->parked,
				     model->now - from, &effect);
		apply(tile, &effect);
	}
}

/* Returns the register's place in the map and its tile, run up to the present; or -1. */
static int decode(struct aiectr_model *model, u32 address, struct aiectr_model_tile **tile)
{
	u32 row = ROW_OF(address) - model->shape.first_core_row;

	if (COLUMN_OF(address) >= model->shape.columns || row >= AIECTR_MODEL_CORE_ROWS)
		return -1;
	for (int i = 0; i < AIECTR_MODEL_REGISTERS; i++) {
		if (map[i].offset[model->shape.is_aie2ps] == OFFSET_OF(address)) {
			*tile = &model->tiles[COLUMN_OF(address) * AIECTR_MODEL_CORE_ROWS + row];
			advance(model, *tile);
			return i;
		}
	}
	return -1;
}

static void change_control(struct aiectr_model_tile *tile, u32 value)
{
	const struct aiectr_wiring *old = &tile->timeline.wiring;

	for (int n = 0; n < AIECTR_MODEL_COUNTERS; n++) {
		/* A real access outlasts a cycle, so the old word has acted even if @now stood still. */
		if (old->counter[n].stop == AIECTR_MODEL_TRUE)
			tile->running[n] = false;
		if (!(u16)(value >> (16 * n)) && (old->switches & AIECTR_SWITCH_ZERO_CONTROL_STOPS))
			tile->running[n] = false;
	}
}

static void store(struct aiectr_model_tile *tile, int index, u32 value)
{
	if (index == EVENT_STATUS0 || index == EVENT_STATUS1) {
		tile->registers[index] &= ~value;
		return;
	}

	tile->registers[index] = value & map[index].bits;
	if (index == PERFORMANCE_CONTROL1)
		change_control(tile, value);
	if (index != PERFORMANCE_COUNTER2 && index != PERFORMANCE_COUNTER3)
		rewire(tile);
}

static const char *access_violation(const struct aiectr_model *model, u32 address, int index)
{
	if (index < 0)
		return "access to an unknown offset";
	if (model->gated[COLUMN_OF(address)])
		return "access to a gated tile";
	if (index == PERFORMANCE_COUNTER0)
		return "access to ECC's counter";
	return NULL;
}

static const char *write_violation(const struct aiectr_model_tile *tile, int index, u32 value)
{
	if (index == PERFORMANCE_CONTROL0)
		return "write to ECC's control word";
	if (index == PERFORMANCE_CONTROL2 && (u16)(value ^ tile->registers[index]))
		return "change of ECC's reset event";
	if (index == DEBUG_CONTROL2)
		return "write to Debug_Control2";
	if (index >= PC_EVENT0 && index <= PC_EVENT3 && (value & BIT(31)) &&
	    (tile->registers[DEBUG_CONTROL2] & BIT(0)))
		return "PC event that halts the core";
	return NULL;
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
	struct aiectr_model_tile *tile = NULL;
	int index;

	if (COLUMN_OF(address) < model->shape.columns && !ROW_OF(address) &&
	    OFFSET_OF(address) == shim_column_clock_control[model->shape.is_aie2ps])
		return !model->gated[COLUMN_OF(address)];

	index = decode(model, address, &tile);
	if (record(model, address, access_violation(model, address, index)))
		return U32_MAX;
	return tile->registers[index];
}

void aiectr_model_write(struct aiectr_model *model, u32 address, u32 value)
{
	struct aiectr_model_tile *tile = NULL;
	int index = decode(model, address, &tile);

	model->writes++;
	if (!record(model, address, access_violation(model, address, index)) &&
	    !record(model, address, write_violation(tile, index, value)))
		store(tile, index, value);
}

bool aiectr_model_peek(struct aiectr_model *model, u32 address, u32 *value)
{
	struct aiectr_model_tile *tile;
	int index = decode(model, address, &tile);

	if (index >= 0)
		*value = tile->registers[index];
	return index >= 0;
}

bool aiectr_model_poke(struct aiectr_model *model, u32 address, u32 value)
{
	struct aiectr_model_tile *tile;
	int index = decode(model, address, &tile);

	if (index >= 0)
		store(tile, index, value);
	return index >= 0;
}

/* Wipes the registers, as setting up a partition does. The workload goes on. */
void aiectr_model_reset(struct aiectr_model *model)
{
	for (int t = 0; t < tile_count(model); t++) {
		struct aiectr_model_tile *tile = &model->tiles[t];

		for (int i = 0; i < AIECTR_MODEL_REGISTERS; i++)
			tile->registers[i] = map[i].initial;
		memset(tile->running, 0, sizeof(tile->running));
		tile->cycle = model->now;
		rewire(tile);
	}
}

void aiectr_model_gate(struct aiectr_model *model, unsigned int column, bool gated)
{
	for (int row = 0; row < AIECTR_MODEL_CORE_ROWS; row++)
		advance(model, &model->tiles[column * AIECTR_MODEL_CORE_ROWS + row]);
	model->gated[column] = gated;
}

static void advance_all(struct aiectr_model *model)
{
	for (int t = 0; t < tile_count(model); t++)
		advance(model, &model->tiles[t]);
}

/* Halts the workload. Its cores then raise @event: they wait on a lock, or are disabled. */
void aiectr_model_park(struct aiectr_model *model, enum aiectr_model_event event)
{
	advance_all(model);
	model->play_until = model->now;
	model->parked = (struct aiectr_node){
		.events = BIT_ULL(event),
		.pc = PARKED_PC,
		.next_pc = PARKED_PC,
	};
}

/* Lets parked cores run their programs from the start for @cycles, or running ones that much longer. */
void aiectr_model_play(struct aiectr_model *model, u64 cycles)
{
	if (model->play_until <= model->now) {
		advance_all(model);
		model->play_from = model->now;
		model->play_until = model->now;
	}
	model->play_until += cycles;
}

/* How much memory aiectr_model_init() needs. */
size_t aiectr_model_size(const struct aiectr_workload *workload)
{
	size_t effects = 0;

	for (int t = 0; t < AIECTR_MODEL_TILES; t++)
		effects += workload->programs[t].node_count ? workload->programs[t].node_count : 1;
	return sizeof(struct aiectr_model) + effects * sizeof(struct aiectr_effect);
}

/* @workload must outlive @model. */
void aiectr_model_init(struct aiectr_model *model, const struct aiectr_workload *workload,
		       const struct aiectr_model_shape *shape)
{
	struct aiectr_effect *effects = model->effects;

	memset(model, 0, sizeof(*model));
	model->shape = *shape;
	model->play_until = U64_MAX;
	for (int t = 0; t < tile_count(model); t++) {
		const struct aiectr_program *program = &workload->programs[t];
		struct aiectr_timeline *timeline = &model->tiles[t].timeline;

		timeline->wiring.switches = workload->switches;
		timeline->nodes = program->node_count ? &workload->nodes[program->first_node] :
							&core_off;
		timeline->node_count = program->node_count ? program->node_count : 1;
		timeline->effects = effects;
		effects += timeline->node_count;
	}
	aiectr_model_reset(model);
}
