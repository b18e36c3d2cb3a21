/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_EFFECT_H
#define AIECTR_SIM_EFFECT_H

#include "workload.h"

/* Counters 2 and 3. The model leaves 0 and 1 to ECC scrubbing. */
#define AIECTR_MODEL_COUNTERS 2

/* The register fields that decide what a core's counters count. */
struct aiectr_wiring {
	u32 switches;
	u32 pc_event[4];
	u32 stall_mask;
	struct {
		u8 start;
		u8 stop;
		u8 reset;
	} counter[AIECTR_MODEL_COUNTERS];
};

/* What a stretch of time does to a counter, indexed by whether it was running beforehand. */
struct aiectr_counter_effect {
	u64 gain[2];
	bool running[2];
	bool cleared;
};

struct aiectr_effect {
	struct aiectr_counter_effect counter[AIECTR_MODEL_COUNTERS];
	u64 fired;
};

/* A core's program under one wiring. @effects has an entry for each node. */
struct aiectr_timeline {
	struct aiectr_wiring wiring;
	const struct aiectr_node *nodes;
	struct aiectr_effect *effects;
	u32 node_count;
};

void aiectr_timeline_prepare(struct aiectr_timeline *timeline);
void aiectr_timeline_effect(const struct aiectr_timeline *timeline, u64 from, u64 to,
			    struct aiectr_effect *effect);
void aiectr_timeline_hold(const struct aiectr_timeline *timeline, const struct aiectr_node *step,
			  u64 cycles, struct aiectr_effect *effect);

#endif /* AIECTR_SIM_EFFECT_H */
