// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Our own workload format, as docs/formats.md describes it. An array is taken for a trace. */

#include <stdlib.h>

#include "inputs/pcs.h"
#include "inputs/trace.h"

#define MOST_MIB       64
#define NEWEST_VERSION 1

/* In the order of enum aiectr_model_switch. */
static const char *const switch_names[] = {
	"stop_cycle_uncounted",	   "counters_saturate",	 "zero_control_stops", "pc_range_exclusive",
	"pc_silent_when_disabled", "pc_pulses_in_stall", "pc_runs_ahead",      NULL,
};

struct reader {
	struct aiectr_builder builder;
	struct aiectr_messages *warnings;
};

/* Sets a bit for each name in an optional list: that of its index, or of its entry in @bits. */
static int read_flags(const struct aiectr_json *object, const char *key, const char *const *names,
		      const u8 *bits, u64 *flags)
{
	struct aiectr_json list = aiectr_json_get(object, key);
	size_t count = 0;

	*flags = 0;
	if (list.value && aiectr_json_array(&list, &count))
		return -1;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_json item = aiectr_json_at(&list, i);
		int index;

		if (aiectr_json_choice(&item, names, &index))
			return -1;
		*flags |= BIT_ULL(bits ? bits[index] : index);
	}
	return 0;
}

static int read_step(struct reader *reader, const struct aiectr_json *step)
{
	static const char *const keys[] = { "cycles", "pc", "events", NULL };
	struct aiectr_json cycles_node = aiectr_json_get(step, "cycles");
	struct aiectr_json pc_node = aiectr_json_get(step, "pc");
	u64 cycles, events;
	u32 pc;

	aiectr_json_warn_unknown(step, keys, reader->warnings);
	if (aiectr_json_whole(&cycles_node, 1, AIECTR_MOST_PASS_CYCLES, &cycles) ||
	    aiectr_json_pc(&pc_node, &pc) ||
	    read_flags(step, "events", aiectr_workload_event_names, aiectr_workload_events, &events))
		return -1;
	return aiectr_builder_step(&reader->builder, cycles, pc, events) ? aiectr_json_blame(step) :
									   0;
}

/* Recursion is bounded by the JSON parser's limit on nesting. */
static int read_loop(struct reader *reader, const struct aiectr_json *loop)
{
	static const char *const keys[] = { "repeat", "steps", NULL };
	struct aiectr_json steps = aiectr_json_get(loop, "steps");
	size_t depth = reader->builder.depth, count;
	u64 repeat = 1;

	if (aiectr_json_optional_whole(loop, "repeat", 1, AIECTR_MOST_PASS_CYCLES, &repeat) ||
	    aiectr_json_array(&steps, &count))
		return -1;
	if (!count)
		return aiectr_json_unexpected(&steps, "at least one step");

	for (size_t i = 0; i < count; i++) {
		struct aiectr_json step = aiectr_json_at(&steps, i);
		bool is_loop = json_object_object_get(step.value, "steps");

		if (aiectr_json_object(&step))
			return -1;
		if (is_loop)
			aiectr_json_warn_unknown(&step, keys, reader->warnings);
		if (is_loop ? read_loop(reader, &step) : read_step(reader, &step))
			return -1;
	}
	return aiectr_builder_fold(&reader->builder, depth, repeat) ? aiectr_json_blame(loop) : 0;
}

static int place_program(struct aiectr_builder *builder, const struct aiectr_tiles *tiles)
{
	struct aiectr_program program;

	if (aiectr_tiles_check_inside(tiles, AIECTR_MODEL_COLUMNS, AIECTR_MODEL_CORE_ROWS) ||
	    aiectr_builder_end_program(builder, &program))
		return -1;

	for (unsigned int i = 0; i < AIECTR_MODEL_TILES; i++) {
		struct aiectr_tile tile = { i / AIECTR_MODEL_CORE_ROWS, i % AIECTR_MODEL_CORE_ROWS };

		if (!aiectr_tiles_contain(tiles, tile))
			continue;
		if (builder->programs[i].node_count)
			return aiectr_bad_input("tile %s has a program already",
						aiectr_tile_word(tile).text);
		builder->programs[i] = program;
	}
	return 0;
}

static int read_program(struct reader *reader, const struct aiectr_json *program)
{
	static const char *const keys[] = { "tiles", "repeat", "steps", NULL };
	struct aiectr_json tiles_node = aiectr_json_get(program, "tiles");
	const char *selection = "0_0";
	struct aiectr_tiles tiles;
	int err;

	if (aiectr_json_object(program) || read_loop(reader, program) ||
	    (tiles_node.value && aiectr_json_string(&tiles_node, &selection)))
		return -1;
	aiectr_json_warn_unknown(program, keys, reader->warnings);

	if (aiectr_tiles_parse(selection, &tiles))
		return aiectr_json_blame(&tiles_node);
	err = place_program(&reader->builder, &tiles);
	aiectr_tiles_free(&tiles);
	return err ? aiectr_json_blame(&tiles_node) : 0;
}

static int read_programs(struct reader *reader, const struct aiectr_json *root)
{
	static const char *const keys[] = { "version", "switches", "programs", NULL };
	struct aiectr_json programs = aiectr_json_get(root, "programs");
	size_t count;
	u64 switches;

	if (aiectr_json_object(root) || aiectr_json_version(root, NEWEST_VERSION) ||
	    aiectr_json_array(&programs, &count) ||
	    read_flags(root, "switches", switch_names, NULL, &switches))
		return -1;
	if (!count)
		return aiectr_json_unexpected(&programs, "at least one program");
	aiectr_json_warn_unknown(root, keys, reader->warnings);
	reader->builder.switches = switches;

	for (size_t i = 0; i < count; i++) {
		struct aiectr_json program = aiectr_json_at(&programs, i);

		if (read_program(reader, &program))
			return -1;
	}
	return 0;
}

int aiectr_workload_load(const char *path, struct aiectr_workload_file *file)
{
	struct reader reader = { .warnings = &file->warnings };
	struct aiectr_json root;
	int err;

	*file = (struct aiectr_workload_file){ 0 };
	if (aiectr_json_load(path, MOST_MIB, &root))
		return -1;

	if (json_object_is_type(root.value, json_type_array))
		err = aiectr_trace_read(&root, &reader.builder, &file->waits_unknown);
	else
		err = read_programs(&reader, &root);
	if (!err && aiectr_builder_pack(&reader.builder, file))
		err = aiectr_json_blame(&root);

	aiectr_builder_free(&reader.builder);
	json_object_put(root.value);
	if (err)
		aiectr_workload_free(file);
	return err;
}

void aiectr_workload_free(struct aiectr_workload_file *file)
{
	free(file->workload);
	aiectr_messages_free(&file->warnings);
	*file = (struct aiectr_workload_file){ 0 };
}
