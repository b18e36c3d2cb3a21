// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A recording of an import holds the raw samples, so that a later release can analyse them anew. */

#include <stdlib.h>

#include "aggregate/layers/layer_report.h"
#include "recording/capture.h"
#include "recording/format.h"
#include "recording/recorder.h"

/* A firing's lane, run, probe and time. */
#define FIRING_HEAD_SIZE (3 * sizeof(u32) + sizeof(u64))

#define READ(key, type, member, ...) \
	AIECTR_MEMBER(key, type, struct aiectr_read, member, __VA_ARGS__)
#define PROBE(key, type, member, ...) \
	AIECTR_MEMBER(key, type, struct aiectr_jprobe, member, __VA_ARGS__)

static const struct aiectr_member lane_members[] = {
	AIECTR_MEMBER("group", WHOLE, struct aiectr_lane, group),
	AIECTR_MEMBER("controller", WHOLE, struct aiectr_lane, controller),
	{ 0 },
};

static const struct aiectr_member trace_members[] = {
	AIECTR_MEMBER("idle_cycles", WHOLE, struct aiectr_lane_trace, idle_cycles,
		      .max = AIECTR_MAX_SUM),
	AIECTR_MEMBER("is_cut", BOOL, struct aiectr_lane_trace, is_cut),
	AIECTR_MEMBER("too_few_calls", BOOL, struct aiectr_lane_trace, too_few_calls),
	{ 0 },
};

static const struct aiectr_member read_members[] = {
	READ("name", CHARS, name),
	READ("module", WHOLE, module, .max = AIECTR_MODULE_SHIM),
	READ("column", WHOLE, column, .max = AIECTR_MAX_COLUMNS - 1),
	READ("row", WHOLE, row, .max = AIECTR_MAX_ROWS - 1),
	READ("counter", WHOLE, number),
	READ("port", WHOLE, port),
	READ("start_pc", WHOLE, window.start_pc),
	READ("stop_pc", WHOLE, window.stop_pc),
	{ 0 },
};

static const struct aiectr_member probe_members[] = {
	PROBE("line", WHOLE, line),
	PROBE("mark", WHOLE, id),
	PROBE("optional", BOOL, optional),
	PROBE("name", TEXT, name),
	PROBE("macs", WHOLE, macs, .max = AIECTR_MAX_SUM),
	{ 0 },
};

static size_t value_size(const struct aiectr_capture *capture)
{
	return capture->is_trace ? sizeof(u64) : sizeof(u32);
}

static int put_lane(struct aiectr_recorder *recorder, const struct aiectr_capture *capture,
		    const struct aiectr_lane *lane)
{
	struct aiectr_writer root = { .object = json_object_new_object(),
				      .failed = &(bool){ false } };
	struct aiectr_writer reads;

	aiectr_members_put(root, lane_members, lane);
	if (capture->is_trace)
		aiectr_members_put(aiectr_put_object(root, "trace"), trace_members, &lane->trace);
	if (capture->is_timer)
		aiectr_put_bool(root, "timer", true);
	reads = aiectr_put_array(root, "counters");
	for (size_t i = 0; i < lane->read_count; i++)
		aiectr_members_put(aiectr_put_object(reads, NULL), read_members, &lane->reads[i]);
	aiectr_recorder_put_json(recorder, AIECTR_RECORD_LANE, root);

	for (size_t i = 0; i < lane->probe_count; i++) {
		root.object = json_object_new_object();
		aiectr_members_put(root, probe_members, &lane->probes[i]);
		aiectr_recorder_put_json(recorder, AIECTR_RECORD_PROBE, root);
	}
	return *root.failed ? aiectr_fail(ENOMEM, "out of memory") : 0;
}

static void put_firing(struct aiectr_recorder *recorder, const struct aiectr_capture *capture,
		       const struct aiectr_lane *lane, const struct aiectr_firing *firing)
{
	u8 body[FIRING_HEAD_SIZE + AIECTR_MAX_LANE_COUNTERS * sizeof(u64)], *next = body;

	next = aiectr_put_le32(next, lane - capture->lanes);
	next = aiectr_put_le32(next, firing->run);
	next = aiectr_put_le32(next, firing->probe);
	next = aiectr_put_le64(next, aiectr_capture_gain(capture, 0, firing->time));
	for (size_t i = 0; i < lane->read_count; i++)
		next = capture->is_trace ? aiectr_put_le64(next, firing->values[i]) :
					   aiectr_put_le32(next, firing->values[i]);
	aiectr_recorder_put(recorder, AIECTR_RECORD_FIRING, body, next - body);
}

int aiectr_capture_record(struct aiectr_recorder *recorder, struct aiectr_report *report)
{
	const struct aiectr_capture *capture = report->layers.capture;

	if (!recorder)
		return 0;
	if (aiectr_recorder_begin(recorder, report))
		return -1;
	aiectr_for_each_lane(lane, capture) {
		if (put_lane(recorder, capture, lane))
			return -1;
	}
	aiectr_for_each_lane(lane, capture) {
		for (size_t i = 0; i < lane->firing_count; i++)
			put_firing(recorder, capture, lane, aiectr_lane_firing(lane, i));
	}
	aiectr_recorder_end(recorder, report, true);
	return 0;
}

int aiectr_capture_take_lane(struct aiectr_capture *capture, const struct aiectr_json *root)
{
	struct aiectr_json reads = aiectr_json_get(root, "counters");
	struct aiectr_json trace = aiectr_json_get(root, "trace");
	struct aiectr_lane *lane = aiectr_capture_add_lane(capture, 0);
	size_t count;

	if (!lane || aiectr_members_get(root, lane_members, lane) ||
	    (trace.given && aiectr_members_get(&trace, trace_members, &lane->trace)) ||
	    aiectr_json_optional_bool(root, "timer", &capture->is_timer) ||
	    aiectr_json_array(&reads, &count))
		return -1;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_json entry = aiectr_json_at(&reads, i);
		struct aiectr_read *read = aiectr_lane_add_read(lane, "");

		if (!read || aiectr_members_get(&entry, read_members, read))
			return -1;
		if (read->port >= AIECTR_SHIM_PORTS)
			read->port = AIECTR_NONE;
	}
	return 0;
}

int aiectr_capture_take_probe(struct aiectr_capture *capture, const struct aiectr_json *root)
{
	struct aiectr_jprobe *probe;

	if (!capture->lane_count)
		return aiectr_bad_input("a probe comes before its controller");
	probe = aiectr_lane_add_probe(capture, &capture->lanes[capture->lane_count - 1]);
	if (!probe || aiectr_members_get(root, probe_members, probe))
		return -1;
	return probe->name ? aiectr_jprobe_set_name(probe, probe->name) : 0;
}

int aiectr_capture_take_firing(struct aiectr_capture *capture, const u8 *body, size_t size)
{
	const u8 *next = body;
	u32 index = size < FIRING_HEAD_SIZE ? AIECTR_NONE : aiectr_le32(next);
	struct aiectr_lane *lane = index < capture->lane_count ? &capture->lanes[index] : NULL;
	struct aiectr_firing *firing;

	if (!lane || size != FIRING_HEAD_SIZE + lane->read_count * value_size(capture) ||
	    aiectr_le32(next + 4) >= capture->run_count ||
	    aiectr_le32(next + 8) >= lane->probe_count || aiectr_le64(next + 12) > AIECTR_MAX_SUM)
		return aiectr_bad_input("a sample of %zu bytes fits none of its probes", size);
	firing = aiectr_lane_add_firing(capture, lane);
	if (!firing)
		return -1;
	firing->run = aiectr_le32(next + 4);
	firing->probe = aiectr_le32(next + 8);
	firing->time = (int64_t)aiectr_le64(next + 12);
	next += FIRING_HEAD_SIZE;
	for (size_t i = 0; i < lane->read_count; i++, next += value_size(capture))
		firing->values[i] = capture->is_trace ? aiectr_le64(next) : aiectr_le32(next);
	return 0;
}

static int apply_options(struct aiectr_report *report, const struct aiectr_report_options *options)
{
	if (options->runs && !report->layers.capture->is_trace)
		return aiectr_bad_input("--runs is for a trace; a dump's runs are counted");
	if (options->runs)
		report->runs = options->runs;
	report->layers.from_ns = options->from_ns;
	report->layers.to_ns = options->to_ns;
	if (!options->tiles)
		return 0;
	if (aiectr_tiles_parse(options->tiles, &report->chosen))
		return aiectr_bad_input("--tiles: %s", aiectr_error_message());
	if (report->chosen.all)
		return 0;
	report->origin.tiles = aiectr_clean_copy(options->tiles);
	return report->origin.tiles ? 0 : -1;
}

int aiectr_capture_conclude(struct aiectr_report *report,
			    const struct aiectr_report_options *options, bool unfinished)
{
	report->origin.unfinished = unfinished;
	if (unfinished)
		aiectr_messages_add(&report->warnings,
				    "%s was cut short, so samples may be missing",
				    report->origin.recording);
	if (apply_options(report, options) || aiectr_layers_conclude(report))
		return aiectr_failure(aiectr_set_error(aiectr_error_is_input(), errno, "%s: %s",
						       report->origin.recording,
						       aiectr_error_message()));
	return 0;
}
