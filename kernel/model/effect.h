/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_EFFECT_H
#define AIECTR_SIM_EFFECT_H

#include "workload.h"

/**
 * struct aiectr_wiring - all that decides what one counter counts; it has no padding
 * @start: the signals that start it
 * @stop: those that stop it
 * @reset: those that zero it
 * @pc_event: the core's registers; zero if they do not matter, so that more wirings are equal
 * @combo_inputs: the signals behind each input of a shim's combos
 * @combo_control: their operations, as the register has them
 * @has_combos: the combos matter; if not, those two are zero
 * @switches: the workload's enum aiectr_model_switch flags
 * @is_window: it starts and stops at different events
 */
struct aiectr_wiring {
	struct aiectr_signals start;
	struct aiectr_signals stop;
	struct aiectr_signals reset;
	u32 pc_event[4];
	struct aiectr_signals combo_inputs[4];
	u32 combo_control;
	u32 has_combos;
	u32 switches;
	u32 is_window;
};

/*
 * What a stretch of time does to a counter, indexed by whether it was running beforehand. @fired
 * has the PC events and the combos, which are no OR of signals.
 */
struct aiectr_effect {
	u64 gain[2];
	bool running[2];
	bool cleared;
	u32 fired;
};

/**
 * struct aiectr_walk - a way through a program, under one wiring
 * @wiring: the wiring of the counter
 * @nodes: the program
 * @node_count: how many nodes the program has
 * @effects: one for each node; or NULL, if only @seen is wanted
 * @seen: gathers the signals that were high, PC events and combos aside; or NULL
 */
struct aiectr_walk {
	const struct aiectr_wiring *wiring;
	const struct aiectr_node *nodes;
	u32 node_count;
	struct aiectr_effect *effects;
	struct aiectr_signals *seen;
};

#define AIECTR_NO_EFFECT ((struct aiectr_effect){ .running = { false, true } })

/* The step that a program is in, @cycle cycles after its start. */
const struct aiectr_node *aiectr_step_at(const struct aiectr_node *nodes, u32 node_count, u64 cycle);
/* The PC that a core shows in @step, under the workload's @switches. */
u32 aiectr_step_pc(const struct aiectr_node *step, u32 switches);

/* Works out the effect of each node, into @walk->effects. */
void aiectr_walk_prepare(const struct aiectr_walk *walk);
/* Appends to @sum the cycles from @from up to @to, counted from the program's start. */
void aiectr_walk_play(const struct aiectr_walk *walk, u64 from, u64 to, struct aiectr_effect *sum);
/* Appends @cycles in which a tile, whatever its program, stays in @step. */
void aiectr_walk_hold(const struct aiectr_walk *walk, const struct aiectr_node *step, u64 cycles,
		      struct aiectr_effect *sum);

#endif /* AIECTR_SIM_EFFECT_H */
