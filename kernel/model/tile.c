// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What a tile's registers do. An access runs only the counters that it reads or rewires. */

#include "tile.h"

#define CORE_IN_RESET BIT(1)

#define CHANNEL_RUNS_A_TASK	 (2 | BIT(19))
#define CHANNEL_WAITS_FOR_LOCK	 BIT(2)
#define CHANNEL_WAITS_FOR_STREAM BIT(4)

#define CORE_TILE_FIRST_DMA (AIECTR_MODEL_MEMORY_SIGNALS + 19)

/* In the order of a module's events. Each has two for S2MM channels, then two for MM2S. */
enum dma_event {
	DMA_START_TASK,
	DMA_FINISHED_BD,
	DMA_FINISHED_TASK,
	DMA_STALLED_LOCK,
	DMA_STALLED_STREAM,
	DMA_STALLED_MEMORY,
	DMA_EVENTS
};

/* A counter's event numbers. */
struct events {
	u8 start;
	u8 stop;
	u8 reset;
};

static struct events events_of(const struct aiectr_sim_tile *tile, u32 module, u32 n)
{
	u32 in_word = tile->routing->map.resets_in_word[module];
	const u32 *words = tile->registers.of[module];
	u32 control = words[AIECTR_SIM_CONTROL + n / 2] >> n % 2 * 16;

	return (struct events){ control, control >> 8,
				words[AIECTR_SIM_RESET_EVENTS + n / in_word] >> n % in_word * 8 };
}

static bool is_wired(const struct aiectr_sim_progress *progress)
{
	return progress->table && progress->table->serial == progress->serial;
}

static void trace_back(const struct aiectr_sim_tile *tile, u32 module, u32 event,
		       struct aiectr_signals *sources)
{
	aiectr_sim_trace_back(tile->routing, &tile->registers,
			      aiectr_sim_map_signal(&tile->routing->map, module, event), sources);
}

/* @watched has those of the first 64 signals that matter to @progress. */
static void wire(struct aiectr_sim_tile *tile, struct aiectr_sim_progress *progress,
		 struct aiectr_wiring *wiring, u64 watched)
{
	const u32 *words = tile->registers.of[AIECTR_SIM_MAIN];

	/* Only a core has PC events, and only a shim has combos; elsewhere the registers stay zero. */
	if (watched & AIECTR_MODEL_PC_EVENTS)
		memcpy(wiring->pc_event, &words[AIECTR_SIM_PC_EVENT], sizeof(wiring->pc_event));
	if ((watched & AIECTR_MODEL_COMBOS) && !(wiring->switches & AIECTR_SWITCH_COMBOS_SILENT) &&
	    (words[AIECTR_SIM_COMBO_INPUTS] || words[AIECTR_SIM_COMBO_CONTROL])) {
		wiring->has_combos = true;
		wiring->combo_control = words[AIECTR_SIM_COMBO_CONTROL];
		for (u32 n = 0; n < ARRAY_SIZE(wiring->combo_inputs); n++)
			trace_back(tile, AIECTR_SIM_MAIN,
				   (u8)(words[AIECTR_SIM_COMBO_INPUTS] >> 8 * n),
				   &wiring->combo_inputs[n]);
	}
	progress->table = aiectr_sim_cache_get(tile->cache, wiring);
	progress->serial = progress->table->serial;
}

static void wire_counter(const struct aiectr_model *model, struct aiectr_sim_tile *tile, u32 module,
			 u32 n)
{
	struct events events = events_of(tile, module, n);
	struct aiectr_wiring wiring = { .switches = model->switches,
					.is_window = events.start != events.stop };

	trace_back(tile, module, events.start, &wiring.start);
	trace_back(tile, module, events.stop, &wiring.stop);
	trace_back(tile, module, events.reset, &wiring.reset);
	wire(tile, &tile->counters[module][n], &wiring,
	     wiring.start.words[0] | wiring.stop.words[0] | wiring.reset.words[0]);
}

/* The effect of the time since @from. */
static struct aiectr_effect run(const struct aiectr_model *model,
				const struct aiectr_sim_tile *tile,
				const struct aiectr_sim_table *table, u64 from,
				struct aiectr_signals *seen)
{
	const struct aiectr_walk walk = { &table->wiring, tile->cache->nodes,
					  tile->cache->node_count, table->effects, seen };
	u64 end = model->now < model->play_until ? model->now : model->play_until;
	struct aiectr_effect effect = AIECTR_NO_EFFECT;

	if (from < end && tile->has_program && (table->effects || seen)) {
		aiectr_walk_play(&walk, from - model->play_from, end - model->play_from, &effect);
		from = end;
	}
	if (from < model->now)
		aiectr_walk_hold(&walk, tile->parked, model->now - from, &effect);
	return effect;
}

static void advance_counter(const struct aiectr_model *model, struct aiectr_sim_tile *tile,
			    u32 module, u32 n)
{
	struct aiectr_sim_progress *counter = &tile->counters[module][n];
	u32 *value = &tile->registers.of[module][AIECTR_SIM_COUNTER + n];
	bool *running = &tile->running[module][n];
	u64 from = counter->cycle, sum;
	struct aiectr_effect effect;

	counter->cycle = model->now;
	if (from == model->now || tile->stopped)
		return;
	if (!is_wired(counter)) {
		struct events events = events_of(tile, module, n);

		if (!events.start && !events.reset && !*running)
			return;
		wire_counter(model, tile, module, n);
	}

	effect = run(model, tile, counter->table, from, NULL);
	sum = (effect.cleared ? 0 : *value) + effect.gain[*running];
	*value = (model->switches & AIECTR_SWITCH_COUNTERS_SATURATE) && sum > U32_MAX ? U32_MAX :
											(u32)sum;
	*running = effect.running[*running];
}

/* The events of a stretch of time follow from the signals, PC events and combos seen in it. */
static void advance_status(const struct aiectr_model *model, struct aiectr_sim_tile *tile)
{
	struct aiectr_signals seen = { 0 };
	u64 from = tile->status.cycle;
	u32 fired;

	tile->status.cycle = model->now;
	if (from == model->now || tile->stopped)
		return;
	if (!is_wired(&tile->status))
		wire(tile, &tile->status, &(struct aiectr_wiring){ .switches = model->switches },
		     U64_MAX);

	fired = run(model, tile, tile->status.table, from, &seen).fired;
	seen.words[0] |= fired;
	if (memcmp(&seen, &tile->last_seen, sizeof(seen)) != 0) {
		tile->last_seen = seen;
		tile->last_raised = seen;
		aiectr_sim_propagate(tile->routing, &tile->registers, &tile->last_raised);
	}
	aiectr_signals_merge(&tile->fired, &tile->last_raised);
}

void aiectr_sim_tile_advance(const struct aiectr_model *model, struct aiectr_sim_tile *tile)
{
	for (u32 module = 0; module < AIECTR_SIM_MODULES; module++) {
		for (u32 n = 0; n < tile->routing->map.counters[module]; n++)
			advance_counter(model, tile, module, n);
	}
	advance_status(model, tile);
}

void aiectr_sim_tile_reset(const struct aiectr_model *model, struct aiectr_sim_tile *tile)
{
	const struct aiectr_sim_progress fresh = { .cycle = model->now };

	tile->registers = tile->routing->map.initial;
	memset(tile->running, 0, sizeof(tile->running));
	for (u32 module = 0; module < AIECTR_SIM_MODULES; module++) {
		for (u32 n = 0; n < AIECTR_SIM_COUNTERS; n++)
			tile->counters[module][n] = fresh;
	}
	tile->status = fresh;
	tile->last_seen = (struct aiectr_signals){ 0 };
	tile->fired = (struct aiectr_signals){ { BIT_ULL(AIECTR_MODEL_TRUE) } };
	if (tile->routing->map.kind == AIECTR_MODEL_CORE_TILE)
		aiectr_signals_add(&tile->fired, AIECTR_MODEL_MEMORY_SIGNALS + AIECTR_MODEL_TRUE);
}

static u32 status_signal(const struct aiectr_sim_tile *tile, const struct aiectr_sim_register *reg,
			 u32 bit)
{
	return aiectr_sim_map_signal(&tile->routing->map, reg->module,
				     (reg->slot - AIECTR_SIM_STATUS) * 32 + bit);
}

static u32 load_status(const struct aiectr_model *model, struct aiectr_sim_tile *tile,
		       const struct aiectr_sim_register *reg)
{
	u32 word = 0;

	advance_status(model, tile);
	for (u32 bit = 0; bit < 32; bit++)
		word |= (u32)aiectr_signals_have(&tile->fired, status_signal(tile, reg, bit))
			<< bit;
	return word;
}

static void clear_status(const struct aiectr_model *model, struct aiectr_sim_tile *tile,
			 const struct aiectr_sim_register *reg, u32 value)
{
	advance_status(model, tile);
	for (u32 bit = 0; value; bit++, value >>= 1) {
		if (value & 1)
			aiectr_signals_remove(&tile->fired, status_signal(tile, reg, bit));
	}
}

/* A core without a program is in reset. A workload's stalls have no side: they show as east or in. */
static u32 core_status(const struct aiectr_sim_tile *tile, const struct aiectr_signals *high)
{
	static const u8 bits[][2] = {
		{ AIECTR_MODEL_ACTIVE, 0 },	      { AIECTR_MODEL_MEMORY_STALL, 5 },
		{ AIECTR_MODEL_LOCK_STALL, 9 },	      { AIECTR_MODEL_STREAM_STALL, 10 },
		{ AIECTR_MODEL_CASCADE_STALL, 14 },   { AIECTR_MODEL_DEBUG_HALTED, 16 },
		{ AIECTR_MODEL_ECC_ERROR_STALL, 17 }, { AIECTR_MODEL_ECC_SCRUBBING_STALL, 18 },
		{ AIECTR_MODEL_DISABLED, 20 },
	};
	u32 word = 0;

	if (!tile->has_program)
		return CORE_IN_RESET;
	for (size_t i = 0; i < ARRAY_SIZE(bits); i++)
		word |= (u32)aiectr_signals_have(high, bits[i][0]) << bits[i][1];
	return word;
}

static u32 dma_signal(enum aiectr_model_tile_kind kind, enum dma_event event, bool mm2s, u32 channel)
{
	u32 place = 4 * event + 2 * mm2s;

	if (kind == AIECTR_MODEL_MEMTILE)
		return aiectr_model_channel_signal(AIECTR_MODEL_FIRST_SELECTED_DMA + place, channel);
	return (kind == AIECTR_MODEL_SHIM ? AIECTR_MODEL_S2MM_START_TASK : CORE_TILE_FIRST_DMA) +
	       place + channel;
}

/* A channel has a task while it raises any event, or its port is not idle. */
static u32 channel_status(enum aiectr_model_tile_kind kind, const struct aiectr_signals *high,
			  bool mm2s, u32 channel)
{
	u32 port = (mm2s ? AIECTR_MODEL_MM2S : AIECTR_MODEL_S2MM) + channel, events = 0;
	bool stalled = aiectr_signals_have(high,
					   aiectr_model_port_signal(port, AIECTR_MODEL_STALLED));
	u32 word = CHANNEL_RUNS_A_TASK;

	for (u32 event = 0; event < DMA_EVENTS; event++)
		events |= (u32)aiectr_signals_have(high, dma_signal(kind, event, mm2s, channel))
			  << event;
	if (!events && !stalled &&
	    !aiectr_signals_have(high, aiectr_model_port_signal(port, AIECTR_MODEL_RUNNING)))
		return 0;
	if (events & BIT(DMA_STALLED_LOCK))
		word |= CHANNEL_WAITS_FOR_LOCK;
	if ((events & BIT(DMA_STALLED_STREAM)) || (mm2s && stalled))
		word |= CHANNEL_WAITS_FOR_STREAM;
	return word;
}

static u32 load_from_step(const struct aiectr_model *model, const struct aiectr_sim_tile *tile,
			  u32 slot)
{
	const struct aiectr_node *step = tile->parked;
	u32 channel = slot - AIECTR_SIM_S2MM_STATUS;

	if (tile->has_program && model->now < model->play_until)
		step = aiectr_step_at(tile->cache->nodes, tile->cache->node_count,
				      model->now - model->play_from);
	if (slot == AIECTR_SIM_CORE_PC)
		return aiectr_step_pc(step, model->switches);
	if (slot == AIECTR_SIM_CORE_STATUS)
		return core_status(tile, &step->signals);
	return channel_status(tile->routing->map.kind, &step->signals,
			      slot >= AIECTR_SIM_MM2S_STATUS, channel % AIECTR_MODEL_CHANNELS);
}

u32 aiectr_sim_tile_load(const struct aiectr_model *model, struct aiectr_sim_tile *tile,
			 const struct aiectr_sim_register *reg)
{
	if (reg->slot >= AIECTR_SIM_CORE_PC)
		return load_from_step(model, tile, reg->slot);
	if (reg->slot >= AIECTR_SIM_STATUS)
		return load_status(model, tile, reg);
	if (reg->slot >= AIECTR_SIM_STORED)
		return 0;
	if (reg->slot >= AIECTR_SIM_COUNTER && reg->slot < AIECTR_SIM_DEBUG_CONTROL2)
		advance_counter(model, tile, reg->module, reg->slot - AIECTR_SIM_COUNTER);
	return tile->registers.of[reg->module][reg->slot];
}

/* Call before a change of what the counter counts. */
static void unwire(const struct aiectr_model *model, struct aiectr_sim_tile *tile, u32 module, u32 n)
{
	advance_counter(model, tile, module, n);
	tile->counters[module][n].table = NULL;
}

static void change_control(const struct aiectr_model *model, struct aiectr_sim_tile *tile,
			   u32 module, u32 word, u32 value)
{
	for (u32 n = 2 * word; n < 2 * word + 2; n++, value >>= 16) {
		unwire(model, tile, module, n);
		/* A real access outlasts a cycle, so the old word has acted even if time stood still. */
		if (events_of(tile, module, n).stop == AIECTR_MODEL_TRUE ||
		    (!(u16)value && (model->switches & AIECTR_SWITCH_ZERO_CONTROL_STOPS)))
			tile->running[module][n] = false;
	}
}

static void change_resets(const struct aiectr_model *model, struct aiectr_sim_tile *tile,
			  u32 module, u32 word)
{
	const struct aiectr_sim_map *map = &tile->routing->map;

	for (u32 n = 0; n < map->counters[module]; n++) {
		if (n / map->resets_in_word[module] == word)
			unwire(model, tile, module, n);
	}
}

static bool is_routed(const struct aiectr_sim_tile *tile, u32 module, u32 event)
{
	return event &&
	       aiectr_sim_is_routed(tile->routing,
				    aiectr_sim_map_signal(&tile->routing->map, module, event));
}

static void change_routing(const struct aiectr_model *model, struct aiectr_sim_tile *tile, u32 slot)
{
	for (u32 module = 0; module < AIECTR_SIM_MODULES; module++) {
		for (u32 n = 0; n < tile->routing->map.counters[module]; n++) {
			struct events events = events_of(tile, module, n);

			if (is_routed(tile, module, events.start) ||
			    is_routed(tile, module, events.stop) ||
			    is_routed(tile, module, events.reset))
				unwire(model, tile, module, n);
		}
	}
	advance_status(model, tile);
	/* Any of a shim's routes may lead to a combo. */
	if (slot < AIECTR_SIM_GROUP_MASK || tile->routing->map.kind == AIECTR_MODEL_SHIM)
		tile->status.table = NULL;
	if (slot >= AIECTR_SIM_GROUP_MASK)
		tile->last_seen = (struct aiectr_signals){ 0 };
}

/* Without a program all of a tile's ports and channels are alike. Most tiles have none. */
static bool changes_nothing(const struct aiectr_model *model, const struct aiectr_sim_tile *tile,
			    u32 slot)
{
	return !tile->has_program && slot >= AIECTR_SIM_PORT_SELECTION &&
	       slot <= AIECTR_SIM_CHANNEL_SELECTION &&
	       !(model->switches & AIECTR_SWITCH_PORT_IDLE_SILENT);
}

static void store_word(const struct aiectr_model *model, struct aiectr_sim_tile *tile, u32 module,
		       u32 slot, u32 value)
{
	u32 *word = &tile->registers.of[module][slot];

	if (slot < AIECTR_SIM_RESET_EVENTS)
		change_control(model, tile, module, slot - AIECTR_SIM_CONTROL, value);
	else if (slot < AIECTR_SIM_COUNTER)
		change_resets(model, tile, module, slot - AIECTR_SIM_RESET_EVENTS);
	else if (slot < AIECTR_SIM_DEBUG_CONTROL2)
		advance_counter(model, tile, module, slot - AIECTR_SIM_COUNTER);
	else if (slot >= AIECTR_SIM_PC_EVENT && value != *word &&
		 !changes_nothing(model, tile, slot))
		change_routing(model, tile, slot);
	*word = value;
}

void aiectr_sim_tile_store(const struct aiectr_model *model, struct aiectr_sim_tile *tile,
			   const struct aiectr_sim_register *reg, u32 value)
{
	const u32 *words = tile->registers.of[reg->module];
	u32 slot = reg->slot;

	value &= reg->bits;
	if (slot >= AIECTR_SIM_CORE_PC)
		return;
	if (slot >= AIECTR_SIM_STATUS) {
		clear_status(model, tile, reg, value);
		return;
	}
	if (slot >= AIECTR_SIM_BLOCK_CLEAR) {
		slot = AIECTR_SIM_BLOCKED + slot - AIECTR_SIM_BLOCK_CLEAR;
		value = words[slot] & ~value;
	} else if (slot >= AIECTR_SIM_BLOCK_SET) {
		slot = AIECTR_SIM_BLOCKED + slot - AIECTR_SIM_BLOCK_SET;
		value |= words[slot];
	}
	store_word(model, tile, reg->module, slot, value);
}

bool aiectr_sim_tile_is_counting(const struct aiectr_sim_tile *tile)
{
	const struct aiectr_sim_map *map = &tile->routing->map;

	for (u32 module = 0; module < AIECTR_SIM_MODULES; module++) {
		for (u32 n = aiectr_sim_has_ecc(map, module); n < map->counters[module]; n++) {
			if (events_of(tile, module, n).start)
				return true;
		}
	}
	return false;
}
