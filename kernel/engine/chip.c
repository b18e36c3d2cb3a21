// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Register offsets, from AMD's register references: AM025 for aie2, AM029 for aie2ps.
 * For aie2p the only source is AMD's register database, aie-regdb.
 */

#include "chip.h"

static const struct aiectr_chip chips[] = {
	{
		.name = "aie2",
		.vendor_generation = AIECTR_AIE2,
		.column_clock = 0xfff20,
		.control = { 0x31500, 0x31504 },
		.reset_events = 0x31508,
		.counter = 0x31520,
		.pc_event = 0x32020,
		.debug_control2 = 0x32018,
		.stall_mask = 0x34508,
		.event_status = 0x34200,
	},
	{
		.name = "aie2p",
		.vendor_generation = AIECTR_AIE2P,
		.column_clock = 0xfff20,
		.control = { 0x31500, 0x31504 },
		.reset_events = 0x31508,
		.counter = 0x31520,
		.pc_event = 0x32020,
		.debug_control2 = 0x32018,
		.stall_mask = 0x34508,
		.event_status = 0x34200,
	},
	{
		.name = "aie2ps",
		.vendor_generation = AIECTR_AIE2PS,
		.column_clock = 0x7ff20,
		.control = { 0x37500, 0x37504 },
		.reset_events = 0x37508,
		.counter = 0x37520,
		.pc_event = 0x38020,
		.debug_control2 = 0x38018,
		.stall_mask = 0x34508,
		.event_status = 0x34200,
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
