// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Where each resource of a tile is, what the ioctls call it, and which events depend on it. */

#include "resource.h"

static struct aiectr_ioc_unit counter_unit(unsigned int kind, unsigned int counter)
{
	unsigned int number = counter - AIECTR_FIRST_COUNTER;

	if (kind == AIECTR_MODULE_CORE && number >= AIECTR_CORE_COUNTERS)
		return (struct aiectr_ioc_unit){ .module = AIECTR_MODULE_MEMORY,
						 .index = number - AIECTR_CORE_COUNTERS };
	return (struct aiectr_ioc_unit){ .module = kind, .index = number };
}

static unsigned int group_module(unsigned int kind, unsigned int resource)
{
	return resource - AIECTR_FIRST_GROUP < AIECTR_MAX_GROUPS ? kind : AIECTR_MODULE_MEMORY;
}

static const struct aiectr_group *group_of(const struct aiectr_chip *chip, unsigned int kind,
					   unsigned int resource)
{
	return &chip->modules[group_module(kind, resource)]
			.groups[(resource - AIECTR_FIRST_GROUP) % AIECTR_MAX_GROUPS];
}

u32 aiectr_resource_name(const struct aiectr_chip *chip, unsigned int kind, unsigned int resource,
			 struct aiectr_ioc_unit *unit)
{
	static const struct {
		u8 first;
		u8 name;
	} runs[] = {
		{ AIECTR_FIRST_BROADCAST, AIECTR_RESOURCE_BROADCAST },
		{ AIECTR_FIRST_OPERATION, AIECTR_RESOURCE_COMBO },
		{ AIECTR_FIRST_COMBO, AIECTR_RESOURCE_COMBO },
		{ AIECTR_FIRST_SELECTOR, AIECTR_RESOURCE_DMA_SELECTOR },
		{ AIECTR_FIRST_PORT, AIECTR_RESOURCE_PORT_SLOT },
		{ AIECTR_FIRST_GROUP, AIECTR_RESOURCE_GROUP_MASK },
		{ AIECTR_FIRST_PC, AIECTR_RESOURCE_PC_EVENT },
		{ AIECTR_FIRST_COUNTER, AIECTR_RESOURCE_COUNTER },
	};
	size_t run = 0;

	while (resource < runs[run].first)
		run++;
	unit->module = kind;
	unit->index = resource - runs[run].first;

	if (runs[run].name == AIECTR_RESOURCE_COUNTER) {
		unit->module = counter_unit(kind, resource).module;
		unit->index = counter_unit(kind, resource).index;
	} else if (runs[run].name == AIECTR_RESOURCE_GROUP_MASK) {
		u8 event = group_of(chip, kind, resource)->event;

		unit->module = group_module(kind, resource);
		if (unit->module == AIECTR_MODULE_CORE && event == AIECTR_EVENT_GROUP_STALL)
			return AIECTR_RESOURCE_STALL_MASK;
		unit->index = event;
	}
	return runs[run].name;
}

static struct aiectr_field field_at_byte(u32 address, u32 bits)
{
	return (struct aiectr_field){ address & ~3U, bits, address % 4 * 8, 0 };
}

static struct aiectr_field control_field(const struct aiectr_chip *chip, struct aiectr_ioc_unit unit)
{
	const struct aiectr_module *module = &chip->modules[unit.module];

	return field_at_byte(module->control[unit.index / 2] + unit.index % 2 * 2,
			     aiectr_counter_value(module->event_mask, module->event_mask));
}

struct aiectr_field aiectr_resource_field(const struct aiectr_chip *chip, unsigned int kind,
					  unsigned int resource)
{
	const struct aiectr_module *module = &chip->modules[kind];
	const struct aiectr_group *group;

	if (resource < AIECTR_FIRST_PC)
		return control_field(chip, counter_unit(kind, resource));
	if (resource < AIECTR_FIRST_GROUP)
		return field_at_byte(chip->pc_event + 4 * (resource - AIECTR_FIRST_PC), U32_MAX);
	if (resource < AIECTR_FIRST_PORT) {
		group = group_of(chip, kind, resource);
		return (struct aiectr_field){ group->mask, U32_MAX, 0, group->members };
	}
	if (resource < AIECTR_FIRST_SELECTOR)
		return field_at_byte(module->port_slots + resource - AIECTR_FIRST_PORT,
				     AIECTR_PORT_BITS);
	if (resource < AIECTR_FIRST_COMBO)
		return field_at_byte(module->dma_selectors + resource - AIECTR_FIRST_SELECTOR,
				     AIECTR_SELECTOR_BITS);
	if (resource < AIECTR_FIRST_OPERATION)
		return field_at_byte(module->events +
					     AIECTR_COMBO_INPUTS(resource - AIECTR_FIRST_COMBO),
				     aiectr_counter_value(module->event_mask, module->event_mask));
	if (resource < AIECTR_FIRST_BROADCAST)
		return field_at_byte(module->events + AIECTR_COMBO_OPERATION(
							      resource - AIECTR_FIRST_OPERATION),
				     AIECTR_OPERATION_BITS);
	return field_at_byte(module->events +
				     AIECTR_BROADCAST_SOURCE(resource - AIECTR_FIRST_BROADCAST),
			     U32_MAX);
}

struct aiectr_field aiectr_reset_event_field(const struct aiectr_chip *chip, unsigned int kind,
					     unsigned int counter)
{
	struct aiectr_ioc_unit unit = counter_unit(kind, counter);
	const struct aiectr_module *module = &chip->modules[unit.module];

	return field_at_byte(module->reset_events[unit.index / 2] + unit.index % 2,
			     module->event_mask);
}

u32 aiectr_count_offset(const struct aiectr_chip *chip, unsigned int kind, unsigned int counter)
{
	struct aiectr_ioc_unit unit = counter_unit(kind, counter);

	return chip->modules[unit.module].counter + 4 * unit.index;
}

static u64 pc_events_behind(unsigned int event)
{
	switch (event) {
	case AIECTR_EVENT_GROUP_PC:
		return BIT(AIECTR_PC_EVENTS) - 1;
	case AIECTR_EVENT_PC_RANGE_0_1:
		return BIT(0) | BIT(1);
	case AIECTR_EVENT_PC_RANGE_2_3:
		return BIT(2) | BIT(3);
	default:
		return event - AIECTR_EVENT_PC_0 < AIECTR_PC_EVENTS ?
			       BIT(event - AIECTR_EVENT_PC_0) :
			       0;
	}
}

static u64 combos_behind(const struct aiectr_module *module, unsigned int event)
{
	unsigned int combo = event - module->first_combo_event;

	if (!module->first_combo_event || combo >= AIECTR_COMBO_EVENTS)
		return 0;
	return combo < AIECTR_COMBOS ? BIT(combo) : BIT(AIECTR_COMBOS) - 1;
}

u64 aiectr_event_needs(const struct aiectr_chip *chip, unsigned int module, unsigned int event)
{
	const struct aiectr_module *table = &chip->modules[module];
	const struct aiectr_group *group = aiectr_group_find(table, event);
	unsigned int channel = event - table->first_broadcast_event;
	int selector = aiectr_event_dma_selector(table, event);
	int slot = aiectr_event_port_slot(table, event);
	u64 combos = combos_behind(table, event);
	u64 needs = combos << AIECTR_FIRST_COMBO | combos << AIECTR_FIRST_OPERATION;

	if (module == AIECTR_MODULE_CORE)
		needs |= pc_events_behind(event) << AIECTR_FIRST_PC;
	if (group)
		needs |= BIT_ULL(AIECTR_FIRST_GROUP + (group - table->groups) +
				 (module == AIECTR_MODULE_MEMORY ? AIECTR_MAX_GROUPS : 0));
	if (slot >= 0)
		needs |= BIT_ULL(AIECTR_FIRST_PORT + slot);
	if (selector >= 0)
		needs |= BIT_ULL(AIECTR_FIRST_SELECTOR + selector);
	if (channel < AIECTR_BROADCASTS)
		needs |= BIT_ULL(AIECTR_FIRST_BROADCAST + channel);
	return needs;
}
