/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_FIXTURE_H
#define AIECTR_FIXTURE_H

#include "aggregate/measurement.h"
#include "device/workload/program.h"
#include "model/model.h"
#include "suites.h"

/* Registers of tile 0_0, typed in from the register reference. */
#define CONTROL0       0x337500
#define CONTROL1       0x337504
#define RESET_EVENTS   0x337508
#define COUNTER0       0x337520
#define COUNTER2       0x337528
#define COUNTER3       0x33752c
#define PC_EVENT0      0x338020
#define PC_EVENT2      0x338028
#define DEBUG_CONTROL2 0x338018
#define STALL_MASK     0x334508
#define EVENT_STATUS0  0x334200

/* A step with a bit for each of the first 64 signals. */
static inline int add_step(struct aiectr_builder *builder, u64 cycles, u32 pc, u64 events)
{
	return aiectr_builder_step(builder, cycles, pc, &(struct aiectr_signals){ { events } });
}

/* Makes a model of what @builder holds, on tile 0_0. It lasts until the next call. */
struct aiectr_model *model_of(struct aiectr_builder *builder);
/* Likewise on any array, for tile 0_0 of the builder's kind. */
struct aiectr_model *model_on(const struct aiectr_model_shape *shape,
			      struct aiectr_builder *builder);
/* That tile raises @event, named as in a workload, in the first 3 cycles of every 10. */
struct aiectr_model *model_raising(const struct aiectr_model_shape *shape,
				   enum aiectr_model_tile_kind kind, const char *event);
/* Calls of 100 cycles: 30 from PC 0x100 to 0x200, then 70 of lock stall. */
struct aiectr_model *model_of_calls(u32 switches);
u32 peek(struct aiectr_model *model, u32 address);

#define EXAMPLE "docs/examples/memory-bound/"

/* Samples @run until it ends, and returns its report. */
struct aiectr_report *run_to_end(struct aiectr_run *run);
/* Measures the workload of EXAMPLE with its PC window. @estimate and @events may be NULL. */
struct aiectr_report *measure_example(const struct aiectr_estimate *estimate, const char *events);

/* An empty report, of an array at a cycle a nanosecond. */
struct aiectr_report *report_of_one_tile(const char *metric);
void feed(struct aiectr_measurement *measurement, struct aiectr_sample sample);

/* The same sequence for the same @state, on any machine. */
u32 random_below(u64 *state, u32 limit);

#endif /* AIECTR_FIXTURE_H */
