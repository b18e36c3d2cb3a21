// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An mlir-aie trace as a capture: each core is read at its first call, and after its last. */

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>

#include "base/folder.h"
#include "device/workload/trace.h"
#include "import/importer.h"
#include "import/trace_sums.h"
#include "trace/json.h"
#include "trace/raw.h"
#include "trace/slots.h"

/* A double buffer lets this many calls follow each other without a wait. */
#define BUFFERED_CALLS 2

struct core {
	struct aiectr_lane *lane;
	u32 column;
	u32 row;
	u64 values[AIECTR_TRACE_EVENTS + 4];
};

static int add_read(struct core *core, const char *name, u64 value)
{
	struct aiectr_read *read = aiectr_lane_add_read(core->lane, name);

	if (!read)
		return -1;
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
static bool has_too_few_calls(const struct aiectr_trace_core *trace,
			      const struct aiectr_trace_sums *sums)
{
	u64 busy = sums->working - sums->waiting;

	if (!trace->is.lock_stall)
		return trace->call_count == 1;
	return trace->call_count <= BUFFERED_CALLS && sums->waiting < busy &&
	       sums->waiting + sums->outer_waiting > busy;
}

/* Adds the events in order of their numbers, not their slots. Ports and unknown events go last. */
static int add_events(struct core *core, const struct aiectr_trace_core *trace, const u64 *cycles)
{
	u8 ranks[AIECTR_TRACE_EVENTS];

	for (u32 event = 0; event < trace->event_count; event++)
		ranks[event] = aiectr_trace_signal(trace->events[event]) - 1;
	for (u32 rank = 0; rank <= UINT8_MAX; rank++) {
		for (u32 event = 0; event < trace->event_count; event++) {
			if (ranks[event] == rank &&
			    add_read(core, trace->events[event], cycles[event]))
				return -1;
		}
	}
	return 0;
}

static int fill_lane(const struct aiectr_input *input, struct core *core,
		     const struct aiectr_trace_core *trace)
{
	struct aiectr_capture *capture = input->capture;
	struct aiectr_trace_sums sums;

	if (aiectr_trace_sum(trace, input->options->runs, &sums) ||
	    add_read(core, "total_cycles", sums.working) ||
	    add_read(core, "compute_cycles", sums.in_calls) ||
	    (trace->is.lock_stall && add_read(core, "wait_cycles", sums.waiting)) ||
	    add_events(core, trace, sums.high) || add_read(core, "calls", trace->call_count))
		return -1;
	core->lane->trace = (struct aiectr_lane_trace){
		.idle_cycles = sums.idle,
		.is_cut = trace->is_cut || sums.port_left_running,
		.too_few_calls = has_too_few_calls(trace, &sums),
	};
	for (u32 probe = 0; probe < 2; probe++) {
		struct aiectr_firing *firing;

		if (!aiectr_lane_add_probe(capture, core->lane))
			return -1;
		if (!trace->call_count)
			continue;
		firing = aiectr_lane_add_firing(capture, core->lane);
		if (!firing)
			return -1;
		firing->probe = probe;
		firing->time = (int64_t)(trace->calls->begin + probe * sums.working);
		memcpy(firing->values, core->values, probe * core->lane->read_count * sizeof(u64));
	}
	return 0;
}

/* A traced core's name has its row, and then its physical column. */
static int find_tile(const char *name, const struct aiectr_capture *capture, struct core *core)
{
	const char *rest = aiectr_scan_u32(name + strcspn(name, "0123456789"), &core->row);

	if (!rest || !aiectr_scan_u32(rest + strspn(rest, ", "), &core->column) || !core->row ||
	    core->row >= AIECTR_MAX_ROWS || core->column >= AIECTR_MAX_COLUMNS)
		return aiectr_bad_input("a process is named '%.60s'; expected core_trace for tileROW,COLUMN",
					name);
	if (aiectr_capture_lane(capture, core->column * AIECTR_MAX_ROWS + core->row))
		return aiectr_bad_input("two processes are named '%.60s'; expected one", name);
	return 0;
}

static int add_core(const struct aiectr_input *input, const struct aiectr_trace_core *trace)
{
	struct aiectr_capture *capture = input->capture;
	struct core core = { 0 };

	if (find_tile(trace->name, capture, &core))
		return -1;
	if (trace->has_pcs)
		aiectr_messages_add(&capture->warnings, "'%.60s' " AIECTR_TRACE_EVENT_PC,
				    trace->name);
	else if (!trace->call_count)
		aiectr_messages_add(
			&capture->warnings,
			"'%.60s' has no whole kernel call, from INSTR_EVENT_0 to INSTR_EVENT_1, and so no verdict",
			trace->name);
	core.lane = aiectr_capture_add_lane(capture, core.column * AIECTR_MAX_ROWS + core.row);
	return core.lane ? fill_lane(input, &core, trace) : -1;
}

/*
 * A search of all subfolders could come upon a design that has nothing to do with the trace.
 * mlir-aie builds the host's program in _build.
 */
#define DESIGN_NAMES "@(build|build[-_]*|?*[-_]build|*insts*.@(bin|txt))"
#define NO_EVENTS    "%s: a raw trace does not name its events"
#define EVENTS_HINT \
	"Give the design that was run with --design, or the events in slot order with --trace-events"

static int note_design(FTS *walk, FTSENT *entry, void *found)
{
	if (!entry->fts_level)
		return 0;
	fts_set(walk, entry, FTS_SKIP);
	if (entry->fts_info == FTS_DP || fnmatch(DESIGN_NAMES, entry->fts_name, FNM_EXTMATCH))
		return 0;
	return aiectr_paths_add(found, entry->fts_path);
}

static struct aiectr_estimate *load_beside(const char *path)
{
	int length = aiectr_folder_length(path);
	struct aiectr_estimate *design = NULL;
	struct aiectr_paths found = { 0 };
	char folder[PATH_MAX];

	snprintf(folder, sizeof(folder), "%.*s", length ? length : 1, length ? path : ".");
	if (!aiectr_walk(folder, note_design, &found)) {
		if (found.count == 1)
			design = aiectr_estimate_load(*found.items);
		else if (found.count)
			aiectr_bad_input("both %s and %s are beside it", found.items[0],
					 found.items[1]);
		else
			aiectr_bad_input("no build folder is beside it");
	}
	aiectr_paths_free(&found);
	return design;
}

static int take_slots(const char *path, const struct aiectr_estimate *design,
		      struct aiectr_trace_slots *slots)
{
	*slots = design->trace_slots;
	if (slots->vendor_generation)
		return 0;
	return aiectr_bad_input(NO_EVENTS ", and %s traces no core. " EVENTS_HINT, path,
				design->path);
}

/* A raw trace's events come from --trace-events, from --design, or from the design beside it. */
static int find_slots(const struct aiectr_input *input, struct aiectr_trace_slots *slots)
{
	const char *path = input->file.path;
	struct aiectr_estimate *design;
	int err;

	if (input->options->trace_events)
		return aiectr_slots_parse(slots, input->options->trace_events);
	if (input->options->trace_design)
		return take_slots(path, input->options->trace_design, slots);
	if (input->options->estimate && aiectr_has_design(input->options->estimate))
		return take_slots(path, input->options->estimate, slots);
	design = load_beside(path);
	if (!design && !aiectr_error_is_input())
		return -1;
	if (!design)
		return aiectr_bad_input(NO_EVENTS " (%.600s). " EVENTS_HINT, path,
					aiectr_error_message());
	aiectr_messages_add(
		&input->capture->warnings,
		"the trace's events are from %s, which is beside it; give that with --design for its bytes too",
		design->path);
	err = take_slots(path, design, slots);
	aiectr_estimate_free(design);
	return err;
}

static int read_json(struct aiectr_input *input, struct aiectr_event_trace *trace)
{
	/* A trace does not show whether its parser lost a wrap of the timer, so always warn. */
	aiectr_messages_add(&input->capture->warnings, AIECTR_PARSER_NOTE);
	return aiectr_trace_read_json(&input->file, trace);
}

static int read_raw(struct aiectr_input *input, struct aiectr_event_trace *trace)
{
	struct aiectr_trace_slots slots;

	if (find_slots(input, &slots) || aiectr_trace_read_raw(&input->file, &slots, trace))
		return -1;
	if (trace->is_full)
		aiectr_messages_add(
			&input->capture->warnings,
			"the trace buffer is full, so the trace is only a part of the run. If the file was saved without the unused words, add a line of 00000000");
	return 0;
}

static int import_trace(struct aiectr_input *input)
{
	struct aiectr_capture *capture = input->capture;
	struct aiectr_event_trace trace = { 0 };
	int err;

	if (!input->is_alone)
		return aiectr_bad_input(
			"%s begins as an mlir-aie trace does; expected it alone, with no CT file",
			input->file.path);
	capture->is_trace = true;
	capture->foreign = true;
	capture->run_count = 1;
	if (aiectr_trace_is_json(input->file.bytes))
		err = read_json(input, &trace);
	else
		err = read_raw(input, &trace);
	for (size_t i = 0; i < trace.core_count && !err; i++)
		err = add_core(input, &trace.cores[i]) ? aiectr_trace_blame(input->file.path) : 0;
	aiectr_trace_free(&trace);
	return err;
}

static bool is_trace(const char *text)
{
	return aiectr_trace_is_json(text) || aiectr_trace_is_raw(text);
}

const struct aiectr_importer aiectr_mlir_aie_trace_importer = {
	.name = "an mlir-aie trace",
	.max_mib = AIECTR_TRACE_MAX_MIB,
	.streams = true,
	.recognises = is_trace,
	.read = import_trace,
};
