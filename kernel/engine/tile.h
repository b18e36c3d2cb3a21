/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Register sequences on one core tile. Private to the engine. */
#ifndef AIECTR_TILE_H
#define AIECTR_TILE_H

#include "engine.h"

/* A control word has 16 bits for each of two counters: the start event, then the stop event. */
static inline u32 aiectr_control_field(unsigned int counter, u32 start_event, u32 stop_event)
{
	return (start_event | stop_event << 8) << (counter % 2 * 16);
}

void aiectr_event_needs(u32 event, struct aiectr_resources *needs);
bool aiectr_find_overlap(const struct aiectr_claim *claim, const struct aiectr_resources *held,
			 struct aiectr_ioc_conflict *conflict);

bool aiectr_tile_reachable(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
			   const struct aiectr_claim *previous);
bool aiectr_tile_refused(const struct aiectr_engine *engine, struct aiectr_claim *claim);
int aiectr_tile_check(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
		      struct aiectr_ioc_conflict *conflict);
void aiectr_tile_arm(const struct aiectr_engine *engine, struct aiectr_claim *claim);
void aiectr_tile_release(const struct aiectr_engine *engine, const struct aiectr_claim *claim);
void aiectr_tile_strand(const struct aiectr_engine *engine, const struct aiectr_claim *claim);

/* What has become of a claim's PC events and stall mask, from best to worst. */
enum aiectr_audit {
	AIECTR_AUDIT_INTACT,
	AIECTR_AUDIT_BROKEN,
	AIECTR_AUDIT_MASK_TAKEN,
	AIECTR_AUDIT_PCS_TAKEN,
};

enum aiectr_audit aiectr_tile_audit(const struct aiectr_engine *engine,
				    const struct aiectr_claim *claim);
bool aiectr_tile_event_seen(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
			    u32 event);

#endif /* AIECTR_TILE_H */
