// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Register offsets, from AMD's register references: AM025 for aie2, AM029 for aie2ps.
 * For aie2p the only source is AMD's register database, aie-regdb.
 */

#include "chip.h"

/* What all generations have in common. */
#define CORE                                                                                \
	.counters = 4, .first_free_counter = AIECTR_FIRST_FREE_COUNTER, .event_mask = 0x7f, \
	.first_port_event = 74, .first_broadcast_event = 107, .events = 0x34000,            \
	.status_words = 4, .port_slots = 0x3ff00,                                           \
	.groups = {                                                                         \
		{ AIECTR_EVENT_GROUP_STALL, 0x34508, AIECTR_STALL_MASK_RESET },             \
		{ AIECTR_EVENT_GROUP_PC, 0x34504, 0x3f },                                   \
		{ 32, 0x3450c, 0x1fff },                                                    \
		{ 73, 0x34518, 0xffffffff },                                                \
	}

#define MEMORY                                                                                   \
	.event_mask = 0x7f, .status_words = 4, .first_broadcast_event = 107, .counter = 0x11020, \
	.events = 0x14000,                                                                       \
	.groups = {                                                                              \
		{ 18, 0x14508, 0xffffff },                                                       \
		{ 43, 0x1450c, 0xffffffff },                                                     \
		{ 76, 0x14510, 0xff },                                                           \
	}

#define MEMTILE(banks)                                                                          \
	.first_free_counter = AIECTR_FIRST_FREE_COUNTER, .event_mask = 0xff, .status_words = 6, \
	.first_port_event = 79, .first_selector_event = 21, .first_broadcast_event = 142,       \
	.counter = 0x91020, .events = 0x94000, .port_slots = 0xb0f00, .dma_selectors = 0xa06a0, \
	.groups = {                                                                             \
		{ 20, 0x94508, 0xffffff },                                                      \
		{ 45, 0x9450c, 0xffffffff },                                                    \
		{ 78, 0x94510, 0xffffffff },                                                    \
		{ 111, 0x94514, (banks) },                                                      \
	}

#define SHIM .first_combo_event = 7, .counter = 0x31020, .events = 0x34000, .port_slots = 0x3ff00

/* Only Core_PC and the number of a memory tile's banks tell aie2p from aie2. */
#define AIE2(banks) \
	.column_clock = 0xfff20, .pc_event = 0x32020, .debug_control2 = 0x32018, \
	.core_status = 0x32004,                                                  \
	.modules = {                                                             \
		[AIECTR_MODULE_CORE] = {                                         \
			CORE,                                                    \
			.control = { 0x31500, 0x31504 },                         \
			.reset_events = { 0x31508, 0x3150a },                    \
			.counter = 0x31520,                                      \
		},                                                               \
		[AIECTR_MODULE_MEMORY] = {                                       \
			MEMORY,                                                  \
			.counters = 2,                                           \
			.control = { 0x11000 },                                  \
			.reset_events = { 0x11008 },                             \
		},                                                               \
		[AIECTR_MODULE_MEMTILE] = {                                      \
			MEMTILE(banks),                                          \
			.counters = 4,                                           \
			.control = { 0x91000, 0x91004 },                         \
			.reset_events = { 0x91008, 0x9100a },                    \
		},                                                               \
		[AIECTR_MODULE_SHIM] = {                                         \
			SHIM,                                                    \
			.counters = 2,                                           \
			.event_mask = 0x7f,                                      \
			.status_words = 4,                                       \
			.first_port_event = 77,                                  \
			.first_broadcast_event = 110,                            \
			.control = { 0x31000 },                                  \
			.reset_events = { 0x31008 },                             \
			.groups = {                                              \
				{ 13, 0x34504, 0xffffff },                       \
				{ 38, 0x34508, 0xffffff },                       \
				{ 76, 0x34510, 0xffffffff },                     \
			},                                                       \
		},                                                               \
	}

static const struct aiectr_chip chips[] = {
	{ .name = "aie2", .vendor_generation = AIECTR_AIE2, .core_pc = 0x31100, AIE2(0xffff) },
	/* AMD's older headers have this PC at 0x30e00; its debugger and newer headers do not. */
	{ .name = "aie2p", .vendor_generation = AIECTR_AIE2P, .core_pc = 0x30f00, AIE2(0xff) },
	{
		.name = "aie2ps",
		.vendor_generation = AIECTR_AIE2PS,
		.column_clock = 0x7ff20,
		.pc_event = 0x38020,
		.debug_control2 = 0x38018,
		.core_status = 0x38004,
		.core_pc = 0x32d00,
		.modules[AIECTR_MODULE_CORE] = {
			CORE,
			.control = { 0x37500, 0x37504 },
			.reset_events = { 0x37508, 0x3750a },
			.counter = 0x37520,
		},
		.modules[AIECTR_MODULE_MEMORY] = {
			MEMORY,
			.counters = 4,
			.control = { 0x11000, 0x1100c },
			.reset_events = { 0x11008, 0x11010 },
		},
		.modules[AIECTR_MODULE_MEMTILE] = {
			MEMTILE(0xff),
			.counters = 6,
			.control = { 0x91000, 0x91004, 0x9100c },
			.reset_events = { 0x91008, 0x9100a, 0x91010 },
		},
		.modules[AIECTR_MODULE_SHIM] = {
			SHIM,
			.counters = 6,
			.event_mask = 0xff,
			.status_words = 8,
			.first_port_event = 133,
			.first_broadcast_event = 166,
			.control = { 0x31000, 0x3100c, 0x31014 },
			.reset_events = { 0x31008, 0x31010, 0x31018 },
			.groups = {
				{ 13, 0x34504, 0xffffff },
				{ 63, 0x3450c, 0xffffff },
				{ 132, 0x34518, 0xffffffff },
			},
		},
	},
};

const struct aiectr_chip *aiectr_chip_find(unsigned int vendor_generation)
{
	for (size_t i = 0; i < ARRAY_SIZE(chips); i++) {
		if (chips[i].vendor_generation == vendor_generation)
			return &chips[i];
	}
	return NULL;
}

const struct aiectr_chip *aiectr_chip_named(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(chips); i++) {
		if (!strcmp(chips[i].name, name))
			return &chips[i];
	}
	return NULL;
}

const struct aiectr_group *aiectr_group_find(const struct aiectr_module *module, unsigned int event)
{
	for (size_t i = 0; i < ARRAY_SIZE(module->groups); i++) {
		if (module->groups[i].mask && module->groups[i].event == event)
			return &module->groups[i];
	}
	return NULL;
}

int aiectr_event_port_slot(const struct aiectr_module *module, unsigned int event)
{
	unsigned int slot = (event - module->first_port_event) / AIECTR_EVENTS_PER_PORT;

	return module->port_slots && slot < AIECTR_PORT_SLOTS ? (int)slot : -1;
}

/* There are six kinds of DMA event, each with one event for each selector. */
int aiectr_event_dma_selector(const struct aiectr_module *module, unsigned int event)
{
	unsigned int position = event - module->first_selector_event;

	return module->dma_selectors && position < 6 * AIECTR_DMA_SELECTORS ?
		       (int)(position % AIECTR_DMA_SELECTORS) :
		       -1;
}
