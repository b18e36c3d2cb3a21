/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_WORKLOAD_WORKLOAD_EVENTS_H
#define AIECTR_DEVICE_WORKLOAD_WORKLOAD_EVENTS_H

#include "model/shape.h"

enum aiectr_raising {
	AIECTR_RAISES,
	/* Another generation has the event. It is raised, and nothing can count it. */
	AIECTR_RAISES_ELSEWHERE,
	/* The model derives the event from others, so a workload cannot raise it. */
	AIECTR_IS_DERIVED,
	AIECTR_IS_NO_EVENT,
};

/* Finds the signal that @name, in either case, stands for in a tile of @kind on @board. */
enum aiectr_raising aiectr_workload_signal(const struct aiectr_model_shape *board,
					   enum aiectr_model_tile_kind kind, const char *name,
					   u32 *signal);
/* Returns an enum aiectr_model_port, or -1. */
int aiectr_workload_port(enum aiectr_model_tile_kind kind, const char *name);

/* The commonest of a core's events. Both lists are in the same order. */
extern const char *const aiectr_workload_event_names[];
extern const u8 aiectr_workload_events[];

#endif /* AIECTR_DEVICE_WORKLOAD_WORKLOAD_EVENTS_H */
