/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_ROUTING_H
#define AIECTR_SIM_ROUTING_H

#include "map.h"

struct aiectr_sim_rule;

/**
 * struct aiectr_sim_routing - how one kind of tile derives events from others
 * @map: its registers
 * @rules: each gives a run of derived events
 * @rule_of: for each signal, 1 + the index of its rule in @rules; or 0
 * @port_of: for each value of a selection slot, the port; or AIECTR_MODEL_PORTS
 */
struct aiectr_sim_routing {
	struct aiectr_sim_map map;
	const struct aiectr_sim_rule *rules;
	u8 rule_of[AIECTR_MODEL_SIGNALS];
	u8 port_of[64];
};

void aiectr_sim_routing_init(struct aiectr_sim_routing *routing, enum aiectr_model_tile_kind kind,
			     enum aiectr_model_generation generation);

/* Whether the meaning of @signal depends on a register. */
bool aiectr_sim_is_routed(const struct aiectr_sim_routing *routing, u32 signal);
/* Adds to @sources @signal, and every signal that raises it. */
void aiectr_sim_trace_back(const struct aiectr_sim_routing *routing,
			   const struct aiectr_sim_registers *registers, u32 signal,
			   struct aiectr_signals *sources);
/* Adds to @high every signal that its members raise. */
void aiectr_sim_propagate(const struct aiectr_sim_routing *routing,
			  const struct aiectr_sim_registers *registers,
			  struct aiectr_signals *high);

/* The side of @module that faces the other one of its core tile. */
static inline enum aiectr_sim_side aiectr_sim_inner_side(u32 module)
{
	return module == AIECTR_SIM_MAIN ? AIECTR_SIM_EAST : AIECTR_SIM_WEST;
}

#endif /* AIECTR_SIM_ROUTING_H */
