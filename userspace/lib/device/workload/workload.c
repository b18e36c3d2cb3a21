// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Our own workload format, as docs/formats.md describes it. */

#include <sys/param.h>
#include <stdlib.h>

#include "base/whole_file.h"
#include "design/code/pc_file.h"
#include "device/workload/trace.h"
#include "device/workload/workload.h"
#include "trace/json.h"

#define MAX_MIB	       64
#define NEWEST_VERSION 1
#define PROGRAM_DEPTH  3
#define STEP_KEY       "\"cycles\""

/* In the order of enum aiectr_model_switch. */
static const char *const switch_names[] = {
	"stop_cycle_uncounted",	   "counters_saturate",
	"zero_control_stops",	   "pc_range_exclusive",
	"pc_silent_when_disabled", "pc_pulses_in_stall",
	"pc_runs_ahead",	   "memory_starvation_silent",
	"port_idle_silent",	   "port_stalled_silent",
	"combos_silent",	   "task_events_silent",
	"starves_without_task",	   NULL,
};

/* In the order of enum aiectr_model_tile_kind. */
static const char *const module_names[] = { "core", "memtile", "shim", NULL };

/* The examples that error messages give, for each kind of tile. */
static const struct {
	const char *events;
	const char *ports;
} examples[AIECTR_MODEL_TILE_KINDS] = {
	{ "\"lock_stall\" or \"memory.dma_s2mm_0_stalled_lock\"",
	  "mm2s0, mm2s1, s2mm0, s2mm1, trace0 or trace1" },
	{ "\"dma_s2mm_3_stalled_lock\", with a channel from 0 to 5",
	  "mm2s0 to mm2s5, s2mm0 to s2mm5, or trace0" },
	{ "\"dma_mm2s_0_memory_starvation\"", "mm2s0, mm2s1, s2mm0, s2mm1 or trace0" },
};

struct reader {
	struct aiectr_builder builder;
	struct aiectr_messages *warnings;
	/* The board that the file names, and the one that will play it. */
	const struct aiectr_model_shape *named;
	const struct aiectr_model_shape *board;
};

static int read_event(struct reader *reader, const struct aiectr_json *item,
		      struct aiectr_signals *signals)
{
	enum aiectr_model_tile_kind kind = reader->builder.kind;
	const char *name;
	u32 signal;

	if (aiectr_json_string(item, &name))
		return -1;
	switch (aiectr_workload_signal(reader->board, kind, name, &signal)) {
	case AIECTR_IS_NO_EVENT:
		return aiectr_json_fail(item,
					"found \"%.60s\"; expected an event of a %s, such as %s",
					name, module_names[kind], examples[kind].events);
	case AIECTR_IS_DERIVED:
		return aiectr_json_fail(
			item,
			"\"%s\" is derived by the model; expected \"ports\", or an event that causes it, such as %s",
			name, examples[kind].events);
	case AIECTR_RAISES_ELSEWHERE:
		aiectr_messages_add(reader->warnings,
				    "%s: %s has no event %s, so nothing counts it", item->file,
				    reader->board->name, name);
		break;
	default:
		break;
	}
	aiectr_signals_add(signals, signal);
	return 0;
}

static int read_events(struct reader *reader, const struct aiectr_json *step,
		       struct aiectr_signals *signals)
{
	struct aiectr_json list = aiectr_json_get(step, "events");
	size_t count = 0;

	if (list.value && aiectr_json_array(&list, &count))
		return -1;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_json item = aiectr_json_at(&list, i);

		if (read_event(reader, &item, signals))
			return -1;
	}
	return 0;
}

static int read_ports(struct reader *reader, const struct aiectr_json *step,
		      struct aiectr_signals *signals)
{
	/* In the order of enum aiectr_model_port_state. */
	static const char *const states[] = { "idle", "running", "stalled", "tlast", NULL };
	struct aiectr_json ports = aiectr_json_get(step, "ports");
	enum aiectr_model_tile_kind kind = reader->builder.kind;
	struct json_object_iter member;

	if (!ports.value)
		return 0;
	if (aiectr_json_object(&ports))
		return -1;
	json_object_object_foreachC(ports.value, member) {
		struct aiectr_json item = aiectr_json_get(&ports, member.key);
		int port = aiectr_workload_port(kind, member.key), state;

		if (strcmp(member.key, "comment") == 0)
			continue;
		if (port < 0)
			return aiectr_json_fail(&item, "a %s has no such port; expected %s",
						module_names[kind], examples[kind].ports);
		if (aiectr_json_choice(&item, states, &state))
			return -1;
		if (state != AIECTR_MODEL_IDLE)
			aiectr_signals_add(signals, aiectr_model_port_signal(port, state));
	}
	return 0;
}

static int read_step(struct reader *reader, const struct aiectr_json *step)
{
	static const char *const keys[] = { "cycles", "pc", "events", "ports", NULL };
	bool is_core = reader->builder.kind == AIECTR_MODEL_CORE_TILE;
	struct aiectr_json cycles_node = aiectr_json_get(step, "cycles");
	struct aiectr_json pc_node = aiectr_json_get(step, "pc");
	struct aiectr_signals signals = { 0 };
	u64 cycles;
	u32 pc = 0;

	aiectr_json_warn_unknown(step, keys, reader->warnings);
	if (aiectr_json_whole(&cycles_node, 1, AIECTR_MAX_PASS_CYCLES, &cycles) ||
	    (is_core && aiectr_json_pc(&pc_node, &pc)) || read_events(reader, step, &signals) ||
	    read_ports(reader, step, &signals))
		return -1;
	if (aiectr_builder_step(&reader->builder, cycles, pc, &signals))
		return aiectr_json_blame(step);
	return 0;
}

/* Recursion is bounded by the JSON parser's limit on nesting. */
static int read_loop(struct reader *reader, const struct aiectr_json *loop)
{
	static const char *const keys[] = { "repeat", "steps", NULL };
	struct aiectr_json steps = aiectr_json_get(loop, "steps");
	size_t depth = reader->builder.depth, count;
	u64 repeat = 1;

	if (aiectr_json_optional_whole(loop, "repeat", 1, AIECTR_MAX_PASS_CYCLES, &repeat) ||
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

/* An emulated board may be smaller than the one named, and then plays the tiles that it has. */
static int check_inside(const struct reader *reader, const struct aiectr_tiles *tiles)
{
	enum aiectr_model_tile_kind kind = reader->builder.kind;
	u32 columns = MAX(reader->named->columns, reader->board->columns);
	u32 rows = MAX(aiectr_model_rows_of(reader->named, kind),
		       aiectr_model_rows_of(reader->board, kind));

	for (size_t i = 0; i < tiles->count; i++) {
		struct aiectr_tile last = tiles->ranges[i].last;

		if (last.column >= columns || last.row >= rows)
			return aiectr_bad_input(
				"tile %s is outside the array of %s; expected COLUMN_ROW from 0_0 to %u_%u, with rows counted from the first %s row",
				aiectr_tile_word(last).text, reader->board->name, columns - 1,
				rows - 1, module_names[kind]);
	}
	return 0;
}

/* "all" takes in the tiles of every board. */
static int place_program(struct reader *reader, const struct aiectr_tiles *tiles)
{
	struct aiectr_builder *builder = &reader->builder;
	u32 rows = aiectr_model_rows_of(&aiectr_model_largest, builder->kind);
	struct aiectr_program program;

	if (check_inside(reader, tiles) || aiectr_builder_end_program(builder, &program))
		return -1;

	for (u32 i = 0; i < aiectr_model_largest.columns * rows; i++) {
		struct aiectr_tile tile = { i / rows, i % rows };
		u32 index = aiectr_program_index(builder->kind, tile.column, tile.row);

		if (!aiectr_tiles_contain(tiles, tile))
			continue;
		if (builder->programs[index].node_count)
			return aiectr_bad_input("%s tile %s has a program already",
						module_names[builder->kind],
						aiectr_tile_word(tile).text);
		builder->programs[index] = program;
	}
	return 0;
}

static int read_program(struct reader *reader, const struct aiectr_json *program)
{
	static const char *const keys[] = { "module", "tiles", "repeat", "steps", NULL };
	struct aiectr_json tiles_node = aiectr_json_get(program, "tiles");
	struct aiectr_json module = aiectr_json_get(program, "module");
	int kind = AIECTR_MODEL_CORE_TILE;
	const char *selection = "0_0";
	struct aiectr_tiles tiles;
	int err;

	if (aiectr_json_object(program) ||
	    (module.given && aiectr_json_choice(&module, module_names, &kind)))
		return -1;
	reader->builder.kind = kind;
	if (read_loop(reader, program) ||
	    (tiles_node.value && aiectr_json_string(&tiles_node, &selection)))
		return -1;
	aiectr_json_warn_unknown(program, keys, reader->warnings);

	if (aiectr_tiles_parse(selection, &tiles))
		return aiectr_json_blame(&tiles_node);
	err = place_program(reader, &tiles);
	aiectr_tiles_free(&tiles);
	return err ? aiectr_json_blame(&tiles_node) : 0;
}

static int read_switches(struct reader *reader, const struct aiectr_json *root)
{
	struct aiectr_json list = aiectr_json_get(root, "switches");
	size_t count = 0;

	if (list.value && aiectr_json_array(&list, &count))
		return -1;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_json item = aiectr_json_at(&list, i);
		int index;

		if (aiectr_json_choice(&item, switch_names, &index))
			return -1;
		reader->builder.switches |= BIT(index);
	}
	return 0;
}

static int read_board(struct reader *reader, const struct aiectr_json *root)
{
	struct aiectr_json board = aiectr_json_get(root, "board");
	const char *names[AIECTR_MODEL_SHAPES + 1] = { 0 };
	int index = 0;

	for (int i = 0; i < AIECTR_MODEL_SHAPES; i++)
		names[i] = aiectr_model_shapes[i]->name;
	if (board.given && aiectr_json_choice(&board, names, &index))
		return -1;
	reader->named = aiectr_model_shapes[index];
	if (!reader->board)
		reader->board = reader->named;
	return 0;
}

static int read_programs(struct reader *reader, const struct aiectr_json *root)
{
	static const char *const keys[] = { "version", "board", "switches", "programs", NULL };
	struct aiectr_json programs = aiectr_json_get(root, "programs");
	size_t count;

	if (aiectr_json_object(root) || aiectr_json_version(root, NEWEST_VERSION) ||
	    aiectr_json_array(&programs, &count) || read_board(reader, root) ||
	    read_switches(reader, root))
		return -1;
	if (!count)
		return aiectr_json_unexpected(&programs, "at least one program");
	aiectr_json_warn_unknown(root, keys, reader->warnings);

	for (size_t i = 0; i < count; i++) {
		struct aiectr_json program = aiectr_json_at(&programs, i);

		if (read_program(reader, &program))
			return -1;
	}
	return 0;
}

struct step_counts {
	size_t longest;
	size_t all;
};

/*
 * Counts the steps in the text, because parsing too many could take json-c a gigabyte. A program is
 * an object three levels down, and each of its steps has "cycles".
 */
static struct step_counts count_steps(const char *text)
{
	struct step_counts counts = { 0 };
	size_t steps = 0;
	long depth = 0;

	for (; *text; text++) {
		depth += (*text == '{' || *text == '[') - (*text == '}' || *text == ']');
		if (depth < PROGRAM_DEPTH)
			steps = 0;
		if (*text != '"')
			continue;
		if (aiectr_starts_with(text, STEP_KEY)) {
			counts.all++;
			if (++steps > counts.longest)
				counts.longest = steps;
		}
		while (*++text && *text != '"')
			text += *text == '\\' && text[1];
		if (!*text)
			break;
	}
	return counts;
}

/*
 * Equal steps of a program are stored once, so programs that are too long together may yet fit.
 * That is tried, as far as there is memory for it.
 */
static int parse_json(const struct aiectr_whole_file *file, struct aiectr_json *root)
{
	struct step_counts steps = count_steps(file->bytes);

	if (steps.longest <= AIECTR_MAX_STEPS) {
		if (!aiectr_json_parse(file->path, file->bytes, file->size, root))
			return 0;
		if (steps.all <= AIECTR_MAX_STEPS || aiectr_error_is_input())
			return -1;
	}
	aiectr_too_many_steps();
	return aiectr_bad_input("%s: %s", file->path, aiectr_error_message());
}

static int read_file(struct aiectr_whole_file *text, struct reader *reader,
		     struct aiectr_workload_file *file)
{
	struct aiectr_json root;
	int err;

	if (!aiectr_trace_is_json(text->bytes) && aiectr_whole_file_read_rest(text, MAX_MIB))
		return -1;
	if (aiectr_trace_is_json(text->bytes))
		return aiectr_whole_file_as_text(text, "JSON") ?
			       -1 :
			       aiectr_trace_replay(text, &reader->builder, file);
	if (parse_json(text, &root))
		return -1;
	/* Free the text first, since building the programs takes much memory too. */
	aiectr_whole_file_close(text);
	err = read_programs(reader, &root);
	json_object_put(root.value);
	return err;
}

int aiectr_workload_load_for(const char *path, const struct aiectr_model_shape *board,
			     struct aiectr_workload_file *file)
{
	struct reader reader = { .warnings = &file->warnings, .board = board };
	struct aiectr_whole_file text;
	int err;

	*file = (struct aiectr_workload_file){ 0 };
	err = aiectr_whole_file_open(path, MAX_MIB, &text) ? -1 : read_file(&text, &reader, file);
	aiectr_whole_file_close(&text);
	if (!err && aiectr_builder_pack(&reader.builder, file))
		err = aiectr_trace_blame(path);
	file->board = reader.board ? reader.board : &aiectr_model_ve2;

	aiectr_builder_free(&reader.builder);
	if (err)
		aiectr_workload_free(file);
	return err;
}

int aiectr_workload_load(const char *path, struct aiectr_workload_file *file)
{
	return aiectr_workload_load_for(path, NULL, file);
}

void aiectr_workload_free(struct aiectr_workload_file *file)
{
	free(file->workload);
	aiectr_messages_free(&file->warnings);
	*file = (struct aiectr_workload_file){ 0 };
}
