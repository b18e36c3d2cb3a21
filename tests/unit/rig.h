/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The engine on a modelled VE2, at one cycle a nanosecond. Tile 0_0 plays model_of_calls(). */
#ifndef AIECTR_RIG_H
#define AIECTR_RIG_H

#include "engine/engine.h"
#include "fixture.h"

#define MS 1000000ULL

extern struct aiectr_model *model;
extern struct aiectr_engine engine;
extern struct aiectr_arming arming;
extern struct aiectr_ioc_conflict conflict;
/* The bus refuses each access once @refuse_from have been made. */
extern u64 accesses, refuse_from;

void power_on(u32 switches);
void power_on_plainly(void);
void no_violations(void);
int start(const struct aiectr_request *request, bool force);
void sample_after(u64 ns);

#endif /* AIECTR_RIG_H */
