/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_WORKLOAD_PROGRAM_H
#define AIECTR_DEVICE_WORKLOAD_PROGRAM_H

#include "base/json_file.h"
#include "device/workload/workload_events.h"
#include "model/workload.h"

/* This is about 31 hours at 1.25 GHz. */
#define AIECTR_MAX_PASS_CYCLES (1ULL << 47)
#define AIECTR_MAX_STEPS       (1 << 20)

/* A workload for the array model, read from our own JSON or from an mlir-aie trace. */
struct aiectr_workload_file {
	struct aiectr_workload *workload;
	const struct aiectr_model_shape *board;
	/* The length of its longest program. */
	u64 pass_cycles;
	/* The trace did not record lock stalls, so their absence means nothing. */
	bool waits_unknown;
	/* A bit for each core event that the trace did not record. */
	u64 unknown_core_events[2];
	struct aiectr_messages warnings;
};

/*
 * Builds tiles' programs as trees. Parts are pushed on a stack in the order that they run, and
 * aiectr_builder_fold() makes one part of the topmost.
 */
struct aiectr_builder {
	struct aiectr_program programs[AIECTR_MODEL_PROGRAMS];
	u32 switches;
	/* The kind of the tiles that the program being built is for. */
	enum aiectr_model_tile_kind kind;
	struct aiectr_node *nodes;
	size_t node_count;
	size_t first_node;
	u32 *stack;
	size_t depth;
	/* The index of the latest step, whose next PC is not known yet. */
	size_t open_step;
	bool has_open_step;
};

/* Fails, naming the limit. */
int aiectr_too_many_steps(void);
int aiectr_builder_step(struct aiectr_builder *builder, u64 cycles, u32 pc,
			const struct aiectr_signals *signals);
int aiectr_builder_fold(struct aiectr_builder *builder, size_t from_depth, u64 repeat);
int aiectr_builder_end_program(struct aiectr_builder *builder, struct aiectr_program *program);
int aiectr_builder_pack(const struct aiectr_builder *builder, struct aiectr_workload_file *file);
void aiectr_builder_free(struct aiectr_builder *builder);

#endif /* AIECTR_DEVICE_WORKLOAD_PROGRAM_H */
