// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An mlir-aie trace as a capture: each core is read at its first call, and after its last. */

#include <stdlib.h>

#include "engine/chip.h"
#include "import/importer.h"
#include "import/trace_sums.h"
#include "metrics/words.h"

/* A double buffer lets this many calls follow each other without a wait. */
#define BUFFERED_CALLS 2

struct core {
	struct aiectr_lane *lane;
	u32 column;
	u32 row;
	u64 values[AIECTR_TRACE_EVENTS + 3];
};

static int add_read(struct core *core, const char *name, u64 value)
{
	struct aiectr_read *read = aiectr_lane_add_read(core->lane, name);

	if (!read)
		return -1;
	aiectr_to_lower(read->name);
	read->module = AIECTR_MODULE_CORE;
	read->column = core->column;
	read->row = core->row;
	core->values[core->lane->read_count - 1] = value;
	return 0;
}

/*
 * The waits around the calls may be for the host or for data. With so few calls nothing tells
 * which, and that matters if they would outweigh the core's work.
 */
static bool has_too_few_calls(const struct aiectr_trace_events *trace,
			      const struct aiectr_trace_sums *sums)
{
	u64 busy = sums->working - sums->waiting;

	if (!trace->names[AIECTR_MODEL_LOCK_STALL])
		return trace->calls == 1;
	return trace->calls <= BUFFERED_CALLS && sums->waiting < busy &&
	       sums->waiting + sums->outer_waiting > busy;
}

static int fill_lane(const struct aiectr_input *input, struct core *core,
		     const struct aiectr_trace_events *trace)
{
	struct aiectr_capture *capture = input->capture;
	struct aiectr_trace_sums sums;

	if (aiectr_trace_add_up(trace, input->runs, &sums) ||
	    add_read(core, "total_cycles", sums.working) ||
	    add_read(core, "compute_cycles", sums.in_calls) ||
	    (trace->names[AIECTR_MODEL_LOCK_STALL] && add_read(core, "wait_cycles", sums.waiting)))
		return -1;
	core->lane->trace = (struct aiectr_lane_trace){
		.idle_cycles = sums.idle,
		.is_cut = trace->is_cut || sums.port_left_running,
		.too_few_calls = has_too_few_calls(trace, &sums),
	};
	for (int event = 0; event < AIECTR_TRACE_EVENTS; event++) {
		if (trace->names[event] && add_read(core, trace->names[event], sums.high[event]))
			return -1;
	}
	for (u32 probe = 0; probe < 2; probe++) {
		struct aiectr_firing *firing;

		if (!aiectr_lane_add_probe(capture, core->lane))
			return -1;
		if (!trace->calls)
			continue;
		firing = aiectr_lane_add_firing(capture, core->lane);
		if (!firing)
			return -1;
		firing->probe = probe;
		firing->time = (int64_t)(trace->first_cycle + probe * sums.working);
		memcpy(firing->values, core->values, probe * core->lane->read_count * sizeof(u64));
	}
	return 0;
}

/* A traced core's name has its row, and then its physical column. */
static int find_tile(const struct aiectr_json *root, const char *name,
		     const struct aiectr_capture *capture, struct core *core)
{
	const char *rest = aiectr_scan_u32(name + strcspn(name, "0123456789"), &core->row);

	if (!rest || !aiectr_scan_u32(rest + strspn(rest, ", "), &core->column) || !core->row ||
	    core->row >= AIECTR_MAX_ROWS || core->column >= AIECTR_MAX_COLUMNS)
		return aiectr_json_fail(root,
					"a process is named '%.60s'; expected core_trace for tileROW,COLUMN",
					name);
	if (aiectr_capture_lane(capture, core->column * AIECTR_MAX_ROWS + core->row))
		return aiectr_json_fail(root, "two processes are named '%.60s'; expected one", name);
	return 0;
}

/* Sets @untimed to @name if the core was traced in Event-PC mode. */
static int add_core(const struct aiectr_input *input, const struct aiectr_json *root, size_t index,
		    const char *name, const char **untimed)
{
	struct aiectr_capture *capture = input->capture;
	struct aiectr_trace_events trace = { 0 };
	struct core core = { 0 };
	int err = find_tile(root, name, capture, &core) ?
			  -1 :
			  aiectr_trace_events_read(root, index, &trace);

	if (!err) {
		core.lane = aiectr_capture_add_lane(capture,
						    core.column * AIECTR_MAX_ROWS + core.row);
		if (!core.lane || fill_lane(input, &core, &trace))
			err = aiectr_json_blame(root);
	}
	if (trace.has_pcs) {
		*untimed = name;
		aiectr_messages_add(&capture->warnings, "'%.60s' " AIECTR_TRACE_EVENT_PC, name);
	} else if (!trace.calls) {
		aiectr_messages_add(
			&capture->warnings,
			"'%.60s' has no whole kernel call, from INSTR_EVENT_0 to INSTR_EVENT_1, and so no verdict",
			name);
	}
	free(trace.changes);
	return err;
}

static int read_cores(const struct aiectr_input *input, const struct aiectr_json *root)
{
	struct aiectr_capture *capture = input->capture;
	const char *name, *untimed = NULL;

	capture->is_trace = true;
	capture->foreign = true;
	capture->run_count = 1;
	/*
	 * A trace does not say which parser wrote it, nor where that parser lost a wrap of the
	 * timer.
	 */
	aiectr_messages_add(
		&capture->warnings,
		"older mlir-aie parsers shorten any gap of over 2^18 cycles between two events; if this trace had such gaps, parse it again with a current one");
	for (size_t index = 0; (name = aiectr_trace_next_core(root, &index)); index++) {
		if (add_core(input, root, index, name, &untimed))
			return -1;
	}
	if (!capture->lane_count)
		return aiectr_trace_lacks_core(root);
	if (!capture->value_count && untimed)
		return aiectr_json_fail(root, "'%.60s' " AIECTR_TRACE_EVENT_PC, untimed);
	return capture->value_count ? 0 : aiectr_trace_lacks_call(root);
}

static int read_trace(struct aiectr_input *input)
{
	const struct aiectr_whole_file *file = &input->file;
	struct aiectr_json root;
	int err;

	if (!input->is_alone)
		return aiectr_bad_input(
			"%s is a JSON array, as an mlir-aie trace is; expected it alone, with no CT file",
			file->path);
	if (aiectr_json_parse(file->path, file->bytes, file->size, &root))
		return -1;
	err = read_cores(input, &root);
	json_object_put(root.value);
	return err;
}

static bool is_json_array(const char *text)
{
	return *text == '[';
}

const struct aiectr_importer aiectr_mlir_aie_trace_importer = {
	.name = "an mlir-aie trace",
	.max_mib = 64,
	.recognises = is_json_array,
	.read = read_trace,
};
