// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Checks a request and turns it into claims on tiles. No register is touched here. */

#include "tile.h"

void aiectr_engine_describe(const struct aiectr_engine *engine, struct aiectr_ioc_info *info)
{
	memset(info, 0, sizeof(*info));
	memcpy(info->generation, engine->chip->name,
	       strnlen(engine->chip->name, sizeof(info->generation) - 1));
	memcpy(info->bus, engine->bus->name, strnlen(engine->bus->name, sizeof(info->bus) - 1));
	info->clock_hz = engine->clock_hz;
	info->start_column = engine->start_column;
	info->columns = engine->detached ? engine->columns : aiectr_engine_width(engine);
	info->flags = engine->detached ? AIECTR_INFO_DETACHED : 0;
	info->first_core_row = engine->first_core_row;
	info->core_rows = engine->core_rows;
}

static bool all_zero(const void *data, size_t size)
{
	const u8 *bytes = data;

	while (size && !bytes[size - 1])
		size--;
	return !size;
}

static bool unit_valid(const struct aiectr_engine *engine, struct aiectr_ioc_unit unit)
{
	return unit.module == AIECTR_MODULE_CORE && unit.column < engine->columns &&
	       unit.row < engine->core_rows;
}

/* Scripts split a snapshot at blanks and equals signs, and may hand the pieces to a shell. */
static bool label_valid(const char *label)
{
	size_t length = strnlen(label, AIECTR_LABEL_SIZE);

	return length && length < AIECTR_LABEL_SIZE &&
	       strspn(label, "abcdefghijklmnopqrstuvwxyz0123456789_") == length &&
	       all_zero(label + length, AIECTR_LABEL_SIZE - length);
}

bool aiectr_pc_valid(const struct aiectr_engine *engine, const struct aiectr_ioc_pc *pc)
{
	return unit_valid(engine, pc->unit) && pc->unit.index < AIECTR_PC_EVENTS &&
	       pc->pc <= AIECTR_PC_MAX && all_zero(pc->padding, sizeof(pc->padding));
}

static struct aiectr_resources counter_needs(const struct aiectr_ioc_counter *counter)
{
	struct aiectr_resources needs = { 0 };

	aiectr_event_needs(counter->start_event, &needs);
	aiectr_event_needs(counter->stop_event, &needs);
	return needs;
}

static bool event_valid(u32 event)
{
	return event != AIECTR_EVENT_NONE && event <= AIECTR_EVENT_MASK;
}

bool aiectr_counter_valid(const struct aiectr_engine *engine,
			  const struct aiectr_ioc_counter *counter)
{
	return unit_valid(engine, counter->unit) &&
	       counter->unit.index >= AIECTR_FIRST_FREE_COUNTER &&
	       counter->unit.index < AIECTR_CORE_COUNTERS && event_valid(counter->start_event) &&
	       event_valid(counter->stop_event) && counter->group_mask <= AIECTR_STALL_MASK_RESET &&
	       counter_needs(counter).stall_mask == !!counter->group_mask &&
	       label_valid(counter->label) && all_zero(counter->padding, sizeof(counter->padding));
}

static int add_pc(struct aiectr_arming *arming, const struct aiectr_ioc_pc *pc)
{
	struct aiectr_claim *claim;

	if (!aiectr_pc_valid(arming->engine, pc))
		return -EINVAL;
	claim = aiectr_arming_tile(arming, pc->unit.column, pc->unit.row);
	if (claim->setup.uses.pc_events & BIT(pc->unit.index))
		return -EINVAL;

	claim->setup.uses.pc_events |= BIT(pc->unit.index);
	claim->setup.pc_event[pc->unit.index] = AIECTR_PC_EVENT_VALID | pc->pc;
	return 0;
}

static int add_counter(struct aiectr_arming *arming, const struct aiectr_ioc_counter *counter)
{
	struct aiectr_resources needs = counter_needs(counter);
	unsigned int n = counter->unit.index;
	struct aiectr_claim *claim;
	struct aiectr_count *count;

	if (!aiectr_counter_valid(arming->engine, counter))
		return -EINVAL;
	claim = aiectr_arming_tile(arming, counter->unit.column, counter->unit.row);
	if ((claim->setup.uses.counters & BIT(n)) ||
	    (needs.pc_events & ~claim->setup.uses.pc_events))
		return -EINVAL;

	if (needs.stall_mask) {
		if (claim->setup.uses.stall_mask && claim->setup.stall_mask != counter->group_mask)
			return -EINVAL;
		claim->setup.uses.stall_mask = 1;
		claim->setup.stall_mask = counter->group_mask;
	}
	claim->setup.uses.counters |= BIT(n);
	claim->setup.control |= aiectr_control_field(n, counter->start_event, counter->stop_event);
	claim->setup.control_mask |= aiectr_control_field(n, AIECTR_EVENT_MASK, AIECTR_EVENT_MASK);

	count = &claim->count[n];
	count->start_event = counter->start_event;
	count->stop_event = counter->stop_event;
	count->stop_seen = counter->start_event == counter->stop_event;
	memcpy(count->label, counter->label, sizeof(count->label));
	return 0;
}

static void place_claim(const struct aiectr_engine *engine, struct aiectr_claim *claim,
			unsigned int tile)
{
	claim->column = tile / engine->core_rows;
	claim->row = tile % engine->core_rows;
	claim->base = ((u32)claim->column << AIECTR_COLUMN_SHIFT) +
		      ((u32)(engine->first_core_row + claim->row) << AIECTR_ROW_SHIFT);
	claim->state = AIECTR_STATE_IDLE;

	aiectr_for_each_bit(n, claim->setup.uses.counters)
		claim->sweep[claim->sweep_length++] = claim->base + engine->chip->counter + 4 * n;
	claim->sweep[claim->sweep_length++] = claim->base + engine->chip->control[1];
}

/**
 * aiectr_arming_init() - prepare counters for aiectr_arming_start()
 * @arming: what to fill in
 * @engine: the array
 * @tiles: room for aiectr_engine_tiles() claims, which must outlive @arming
 * @request: the counters, and the PC events that they need
 *
 * Return: 0, or -EINVAL if an entry is bad or given twice, a counter lacks its PC events, or a
 * tile has PC events and no counter.
 */
int aiectr_arming_init(struct aiectr_arming *arming, struct aiectr_engine *engine,
		       struct aiectr_claim *tiles, const struct aiectr_request *request)
{
	struct aiectr_claim **tail = &arming->claims;
	int err = 0;

	*arming = (struct aiectr_arming){ .engine = engine, .tiles = tiles };
	memset(tiles, 0, aiectr_engine_tiles(engine) * sizeof(*tiles));

	for (u32 i = 0; i < request->pc_count && !err; i++)
		err = add_pc(arming, &request->pcs[i]);
	for (u32 i = 0; i < request->counter_count && !err; i++)
		err = add_counter(arming, &request->counters[i]);
	if (err)
		return err;

	for (u32 tile = 0; tile < aiectr_engine_tiles(engine); tile++) {
		struct aiectr_claim *claim = &tiles[tile];

		if (claim->setup.uses.counters) {
			place_claim(engine, claim, tile);
			*tail = claim;
			tail = &claim->next;
		} else if (claim->setup.uses.pc_events) {
			return -EINVAL;
		}
	}
	return arming->claims ? 0 : -EINVAL;
}
