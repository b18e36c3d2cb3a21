// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Builds the model's programs: trees of pairs and loops, whose leaves are steps. */

#include <search.h>
#include <stdlib.h>

#include "device/workload/program.h"

/* A step takes two nodes, and the model stores several effects for each. */
#define MAX_NODES ((size_t)2 * AIECTR_MAX_STEPS)

int aiectr_too_many_steps(void)
{
	return aiectr_bad_input("too large: the limit is about %d steps, summed over the programs",
				AIECTR_MAX_STEPS);
}

static int too_long(void)
{
	return aiectr_bad_input("too long: the limit for a pass is %llu cycles",
				AIECTR_MAX_PASS_CYCLES);
}

static const struct aiectr_node *node_at(const struct aiectr_builder *builder, u32 index)
{
	return &builder->nodes[builder->first_node + index];
}

static int add_node(struct aiectr_builder *builder, struct aiectr_node node, u32 *index)
{
	struct aiectr_node *added;

	if (builder->node_count == MAX_NODES)
		return aiectr_too_many_steps();
	if (node.cycles > AIECTR_MAX_PASS_CYCLES)
		return too_long();
	*index = builder->node_count - builder->first_node;
	added = aiectr_append(builder->nodes, builder->node_count);
	if (added)
		*added = node;
	return added ? 0 : -1;
}

static void close_step(struct aiectr_builder *builder, u16 next_pc)
{
	if (builder->has_open_step)
		builder->nodes[builder->open_step].next_pc = next_pc;
	builder->has_open_step = false;
}

/* A loop's last step is followed by its first. */
static void close_loop(struct aiectr_builder *builder, u32 body)
{
	const struct aiectr_node *nodes = builder->nodes + builder->first_node;

	while (nodes[body].kind != AIECTR_NODE_STEP)
		body = nodes[body].first;
	close_step(builder, nodes[body].pc);
}

int aiectr_builder_step(struct aiectr_builder *builder, u64 cycles, u32 pc,
			const struct aiectr_signals *signals)
{
	struct aiectr_node step = {
		.kind = AIECTR_NODE_STEP, .cycles = cycles, .signals = *signals, .pc = pc
	};
	u32 *top = aiectr_append(builder->stack, builder->depth);

	if (!top)
		return -1;
	aiectr_signals_complete(&step.signals, builder->kind);
	if (builder->kind == AIECTR_MODEL_SHIM)
		aiectr_switch_shim_signals(&step.signals, builder->switches);
	close_step(builder, pc);
	if (add_node(builder, step, top))
		return -1;
	builder->open_step = builder->node_count - 1;
	builder->has_open_step = true;
	return 0;
}

/* Pairs neighbours, level by level, so that the tree is balanced and a look-up is short. */
int aiectr_builder_fold(struct aiectr_builder *builder, size_t from_depth, u64 repeat)
{
	struct aiectr_node loop = { .kind = AIECTR_NODE_REPEAT };
	size_t count = builder->depth - from_depth;
	u32 *parts = builder->stack + from_depth;

	for (; count > 1; count = (count + 1) / 2) {
		for (size_t i = 0; i + 1 < count; i += 2) {
			struct aiectr_node pair = { .kind = AIECTR_NODE_PAIR,
						    .first = parts[i],
						    .second = parts[i + 1] };

			pair.cycles = node_at(builder, pair.first)->cycles +
				      node_at(builder, pair.second)->cycles;
			pair.signals = node_at(builder, pair.first)->signals;
			aiectr_signals_merge(&pair.signals, &node_at(builder, pair.second)->signals);
			if (add_node(builder, pair, &parts[i / 2]))
				return -1;
		}
		if (count % 2)
			parts[count / 2] = parts[count - 1];
	}
	builder->depth = from_depth + 1;
	if (repeat == 1)
		return 0;

	loop.first = parts[0];
	loop.signals = node_at(builder, loop.first)->signals;
	close_loop(builder, loop.first);
	if (__builtin_mul_overflow(node_at(builder, loop.first)->cycles, repeat, &loop.cycles))
		return too_long();
	return add_node(builder, loop, &parts[0]);
}

static int compare_nodes(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(struct aiectr_node));
}

/*
 * Stores equal nodes once. The model visits every node whenever a counter is set up, which on an
 * emulated board would take longer than a command, and a trace has many repeats.
 */
static int share_equal_nodes(struct aiectr_builder *builder)
{
	struct aiectr_node *nodes = builder->nodes + builder->first_node;
	size_t count = builder->node_count - builder->first_node, kept = 0, i = 0;
	u32 *places = aiectr_calloc(count, sizeof(*places));
	void *seen = NULL;

	for (; places && i < count; i++) {
		struct aiectr_node **equal;

		nodes[kept] = nodes[i];
		nodes[kept].first = places[nodes[kept].first];
		nodes[kept].second = places[nodes[kept].second];
		equal = tsearch(&nodes[kept], &seen, compare_nodes);
		if (!equal)
			break;
		places[i] = *equal - nodes;
		kept += *equal == &nodes[kept];
	}
	tdestroy(seen, aiectr_keep);
	free(places);
	builder->node_count = builder->first_node + kept;
	return i == count ? 0 : aiectr_fail(ENOMEM, "out of memory");
}

int aiectr_builder_end_program(struct aiectr_builder *builder, struct aiectr_program *program)
{
	if (aiectr_builder_fold(builder, 0, 1))
		return -1;
	close_loop(builder, builder->stack[0]);
	if (share_equal_nodes(builder))
		return -1;
	program->first_node = builder->first_node;
	program->node_count = builder->node_count - builder->first_node;
	builder->first_node = builder->node_count;
	builder->depth = 0;
	return 0;
}

int aiectr_builder_pack(const struct aiectr_builder *builder, struct aiectr_workload_file *file)
{
	struct aiectr_workload *workload;

	for (int tile = 0; tile < AIECTR_MODEL_PROGRAMS; tile++) {
		const struct aiectr_program *program = &builder->programs[tile];
		size_t end = program->first_node + program->node_count;

		if (program->node_count && builder->nodes[end - 1].cycles > file->pass_cycles)
			file->pass_cycles = builder->nodes[end - 1].cycles;
	}

	workload = aiectr_calloc(1, aiectr_workload_size(builder->node_count));
	if (!workload)
		return -1;
	workload->switches = builder->switches;
	workload->pass_cycles = file->pass_cycles;
	workload->node_count = builder->node_count;
	memcpy(workload->programs, builder->programs, sizeof(workload->programs));
	memcpy(workload->nodes, builder->nodes, builder->node_count * sizeof(*builder->nodes));
	file->workload = workload;
	return 0;
}

void aiectr_builder_free(struct aiectr_builder *builder)
{
	free(builder->nodes);
	free(builder->stack);
}
