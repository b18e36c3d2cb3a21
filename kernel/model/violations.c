// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The accesses that would harm a real board, or its other users. */

#include "violations.h"

/* Interrupts have channels 0, 1 and 2, and ECC scrubbing has 6. */
#define RESERVED_CHANNELS 0x47

const char *aiectr_sim_access_violation(const struct aiectr_sim_tile *tile,
					const struct aiectr_sim_register *reg, u32 offset)
{
	if (!reg && tile && aiectr_sim_read_has_effect(&tile->routing->map, offset))
		return "access to a register whose read has an effect";
	if (!reg)
		return "access to an unknown offset";
	if (tile->stopped)
		return "access to a gated tile";
	if (reg->slot == AIECTR_SIM_COUNTER && aiectr_sim_has_ecc(&tile->routing->map, reg->module))
		return "access to ECC's counter";
	if (reg->slot == AIECTR_SIM_CORE_PC && !tile->has_program)
		return "access to the PC of a core in reset";
	return NULL;
}

/* A core tile's broadcast channels: a bit for each. */
struct channels {
	u32 driven[AIECTR_SIM_MODULES];
	u32 blocked[AIECTR_SIM_MODULES][AIECTR_SIM_SIDES];
};

static struct channels channels_of(const struct aiectr_sim_tile *tile)
{
	struct channels channels = { 0 };

	for (u32 module = 0; module < AIECTR_SIM_MODULES; module++) {
		const u32 *words = tile->registers.of[module];

		for (u32 n = 0; n < AIECTR_SIM_BROADCASTS; n++)
			channels.driven[module] |= (u32) !!words[AIECTR_SIM_SOURCE + n] << n;
		memcpy(channels.blocked[module], &words[AIECTR_SIM_BLOCKED],
		       sizeof(channels.blocked[module]));
	}
	return channels;
}

/* Returns the channels on which a source in the tile leaves through an outer side of @module. */
static u32 leaving(const struct channels *channels, u32 module)
{
	u32 crossing = channels->driven[!module] &
		       ~channels->blocked[!module][aiectr_sim_inner_side(!module)];
	u32 open = 0;

	for (u32 side = 0; side < AIECTR_SIM_SIDES; side++) {
		if (side != aiectr_sim_inner_side(module))
			open |= ~channels->blocked[module][side];
	}
	return (channels->driven[module] | crossing) & open;
}

static u32 leaking(const struct channels *channels)
{
	return leaving(channels, AIECTR_SIM_MAIN) | leaving(channels, AIECTR_SIM_MEMORY);
}

/* A source that somebody else left open is not the driver's doing. */
static bool opens_a_leak(const struct aiectr_sim_tile *tile, const struct aiectr_sim_register *reg,
			 u32 touched)
{
	struct channels channels = channels_of(tile);
	u32 before = leaking(&channels);

	if (reg->slot >= AIECTR_SIM_BLOCK_CLEAR) {
		channels.blocked[reg->module][reg->slot - AIECTR_SIM_BLOCK_CLEAR] &= ~touched;
		return leaking(&channels) & ~before;
	}
	channels.driven[reg->module] = touched;
	channels.driven[!reg->module] = 0;
	return leaking(&channels);
}

static const char *broadcast_violation(const struct aiectr_sim_tile *tile,
				       const struct aiectr_sim_register *reg, u32 value)
{
	bool is_source = reg->slot < AIECTR_SIM_BLOCKED;
	u32 touched = is_source ? BIT(reg->slot - AIECTR_SIM_SOURCE) : value;

	if (!is_source && reg->slot < AIECTR_SIM_BLOCK_SET)
		return "write to a read-only register";
	if (touched & RESERVED_CHANNELS)
		return "use of a reserved broadcast channel";
	if (value && (is_source || reg->slot >= AIECTR_SIM_BLOCK_CLEAR) &&
	    opens_a_leak(tile, reg, touched))
		return "broadcast that leaves its tile";
	return NULL;
}

const char *aiectr_sim_write_violation(const struct aiectr_sim_tile *tile,
				       const struct aiectr_sim_register *reg, u32 value)
{
	bool has_ecc = aiectr_sim_has_ecc(&tile->routing->map, reg->module);
	const u32 *words = tile->registers.of[reg->module];
	u32 slot = reg->slot;

	if (has_ecc && slot == AIECTR_SIM_CONTROL)
		return "write to ECC's control word";
	if (has_ecc && slot == AIECTR_SIM_RESET_EVENTS && (u16)(value ^ words[slot]))
		return "change of ECC's reset event";
	if (slot == AIECTR_SIM_DEBUG_CONTROL2)
		return "write to Debug_Control2";
	if (slot == AIECTR_SIM_COLUMN_CLOCK)
		return "write to a clock register";
	if (slot >= AIECTR_SIM_CORE_PC)
		return "write to a PC or status register";
	if (slot >= AIECTR_SIM_PC_EVENT && slot < AIECTR_SIM_GROUP_MASK && (value & BIT(31)) &&
	    (words[AIECTR_SIM_DEBUG_CONTROL2] & BIT(0)))
		return "PC event that halts the core";
	if (slot >= AIECTR_SIM_SOURCE && slot < AIECTR_SIM_STATUS)
		return broadcast_violation(tile, reg, value & reg->bits);
	return NULL;
}
