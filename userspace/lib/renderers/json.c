// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reports as JSON. Keys may be added, but never renamed or removed. What is unknown is null. */

#include <json.h>
#include <math.h>

#include "renderers/render.h"

#define SCHEMA 1

/* The output is whole or it is not written, so a lack of memory is remembered until the end. */
struct writer {
	struct json_object *object;
	bool *failed;
};

static void put_null(struct writer to, const char *key)
{
	if (!to.object || json_object_object_add(to.object, key, NULL))
		*to.failed = true;
}

/* With no @key, @to is an array. */
static struct writer put(struct writer to, const char *key, struct json_object *value)
{
	if (!to.object || !value ||
	    (key ? json_object_object_add(to.object, key, value) :
		   json_object_array_add(to.object, value))) {
		json_object_put(value);
		value = NULL;
		*to.failed = true;
	}
	return (struct writer){ value, to.failed };
}

static void put_count(struct writer to, const char *key, u64 count)
{
	put(to, key, json_object_new_uint64(count));
}

static void put_count_if(bool known, struct writer to, const char *key, u64 count)
{
	if (known)
		put_count(to, key, count);
	else
		put_null(to, key);
}

static void put_real(struct writer to, const char *key, double real)
{
	static char format[] = "%.9g";
	struct json_object *value;

	if (isnan(real)) {
		put_null(to, key);
		return;
	}
	value = put(to, key, json_object_new_double(real)).object;
	if (value)
		json_object_set_serializer(value, json_object_double_to_json_string, format, NULL);
}

static void put_text(struct writer to, const char *key, const char *text)
{
	if (text)
		put(to, key, json_object_new_string(text));
	else
		put_null(to, key);
}

static void put_messages(struct writer to, const char *key, const struct aiectr_messages *messages)
{
	struct writer list = put(to, key, json_object_new_array());

	for (size_t i = 0; i < messages->count; i++)
		put_text(list, NULL, messages->texts[i]);
}

static void put_tensor(struct writer to, const struct aiectr_tensor *tensor, bool complete)
{
	put_text(to, "name", tensor->name);
	put_text(to, "role", aiectr_role_names[tensor->role]);
	put_count(to, "bytes", tensor->bytes);
	put_count_if(complete, to, "read_bytes", tensor->moved[AIECTR_READ_DDR]);
	put_count_if(complete, to, "written_bytes", tensor->moved[AIECTR_WRITE_DDR]);
	put_real(to, "factor", complete ? aiectr_tensor_factor(tensor) : NAN);
}

static void put_estimate(struct writer root, const struct aiectr_estimate *estimate,
			 const struct aiectr_memory_time *time)
{
	struct writer to = put(root, "estimate", json_object_new_object()), tensors;
	bool complete = !estimate->incomplete_reason;

	put_text(to, "name", estimate->name);
	put(to, "complete", json_object_new_boolean(complete));
	put_text(to, "reason", estimate->incomplete_reason);
	put_count_if(complete, to, "ddr_transfer_bytes", aiectr_bytes_moved(estimate->moved));
	put_count_if(complete, to, "io_tensor_bytes", estimate->tensor_bytes);
	put_real(to, "mem_effcy", aiectr_estimate_mem_effcy(estimate));
	put_count_if(complete, to, "read_bytes", estimate->moved[AIECTR_READ_DDR]);
	put_count_if(complete, to, "written_bytes", estimate->moved[AIECTR_WRITE_DDR]);
	put_count_if(complete, to, "spills", estimate->scratch_transfers[AIECTR_WRITE_DDR]);
	put_count_if(complete, to, "reloads", estimate->scratch_transfers[AIECTR_READ_DDR]);
	put_count_if(complete && estimate->operations, to, "operations", estimate->operations);
	put_count_if(complete, to, "memory_cycles", complete ? (u64)time->cycles : 0);
	put_text(to, "memory_limit", !complete ? NULL : time->ddr_limits ? "ddr" : "channel");
	put_real(to, "ddr_gb_per_s", time->ddr_gb_per_s);
	put_real(to, "channel_bytes_per_cycle", time->channel_bytes_per_cycle);

	tensors = put(to, "tensors", json_object_new_array());
	for (size_t i = 0; i < estimate->tensor_count; i++)
		put_tensor(put(tensors, NULL, json_object_new_object()), &estimate->tensors[i],
			   complete);
}

static void put_tile(struct writer to, const struct aiectr_report *report,
		     const struct aiectr_tile_result *tile)
{
	const struct aiectr_metric *metric = report->metric;
	struct writer counters;

	put_text(to, "tile", aiectr_tile_word(tile->tile).text);
	put_count(to, "column", report->board.info.start_column + tile->tile.column);
	put_count(to, "row", report->board.info.first_core_row + tile->tile.row);
	put_text(to, "verdict", aiectr_verdict_name(aiectr_tile_verdict(tile)));
	put_real(to, "compute_share", tile->compute_share);
	put_real(to, "idle_share", tile->idle_share);
	put_count(to, "lost_intervals", tile->values->lost_intervals);
	put_count_if(metric->has_window, to, "start_pc", tile->window.start_pc);
	put_count_if(metric->has_window, to, "stop_pc", tile->window.stop_pc);

	counters = put(to, "counters", json_object_new_object());
	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++)
		put_count_if(tile->had_clock, counters, metric->counters[n].label,
			     tile->values[n].total);
}

static void put_timeline(struct writer root, const struct aiectr_report *report)
{
	const struct aiectr_tile_result *lead = report->lead;
	const struct aiectr_timeline_log *log = &lead->activity.timeline;
	struct writer under = put(root, "verdict_ns", json_object_new_object());
	struct writer spans = put(root, "timeline", json_object_new_array());

	for (int verdict = 0; verdict < AIECTR_VERDICTS; verdict++) {
		if (lead->under[verdict].ns)
			put_count(under, aiectr_verdict_name(verdict), lead->under[verdict].ns);
	}
	for (size_t i = 0; i < log->count && !lead->silence; i++) {
		struct writer to = put(spans, NULL, json_object_new_object());
		const struct aiectr_span *span = &log->spans[i];

		put_count(to, "begin_ns", span->begin_ns);
		put_count(to, "end_ns", span->end_ns);
		put_text(to, "verdict", aiectr_span_label(span, report->static_load));
		put_real(to, "compute_share", aiectr_cycles_share(&span->measured));
	}
}

static void put_verdict(struct writer to, const struct aiectr_report *report)
{
	const struct aiectr_tile_result *lead = report->lead;
	const char *load_from = isnan(report->static_load) ? "wait_share" : "static";
	char rule[AIECTR_MESSAGE_SIZE];

	put_text(to, "verdict", aiectr_verdict_name(aiectr_report_verdict(report)));
	put_text(to, "reason", report->reason);
	aiectr_judgement_spell(&lead->judgement, rule, sizeof(rule));
	put_text(to, "rule", lead->silence ? NULL : rule);
	put_text(to, "busiest_tile", lead->silence ? NULL : aiectr_tile_word(lead->tile).text);
	put_real(to, "compute_share", aiectr_report_compute_share(report));
	put_real(to, "memory_load", aiectr_report_memory_load(report));
	put_text(to, "memory_load_from", lead->silence ? NULL : load_from);
	put_count_if(report->runs, to, "runs", report->runs);
	put(to, "runs_assumed", json_object_new_boolean(report->runs_assumed));
}

static void put_report(struct writer to, const struct aiectr_report *report)
{
	const struct aiectr_board *board = &report->board;
	struct writer tiles;

	put_text(to, "source", board->is_model ? "model" : "device");
	put(to, "modelled", json_object_new_boolean(board->modelled));
	put_text(to, "board", board->name);
	put_text(to, "generation", board->info.generation);
	put_count(to, "clock_hz", board->info.clock_hz);
	put_text(to, "metric", report->metric->name);
	put_text(to, "method", report->metric->method);
	put_verdict(to, report);

	put_count(to, "duration_ns", report->duration_ns);
	put_count(to, "interval_ns", report->interval_ns);
	put_count(to, "samples", report->samples);
	put_count(to, "lost_intervals", report->lost_intervals);
	put_count(to, "dropped_samples", report->dropped_samples);
	put_real(to, "idle_share", report->lead->idle_share);
	put_real(to, "coverage", aiectr_report_coverage(report));
	put_count_if(report->command_status != AIECTR_NO_COMMAND, to, "command_status",
		     report->command_status);

	tiles = put(to, "tiles", json_object_new_array());
	for (size_t i = 0; i < report->tile_count; i++)
		put_tile(put(tiles, NULL, json_object_new_object()), report, &report->tiles[i]);
	put_timeline(to, report);
	if (report->estimate)
		put_estimate(to, report->estimate, &report->memory_time);
	else
		put_null(to, "estimate");
	put_messages(to, "advice", &report->advice);
	put_messages(to, "warnings", &report->warnings);
}

static int print(struct writer root, FILE *stream)
{
	const int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
			  JSON_C_TO_STRING_NOSLASHESCAPE;
	const char *text = *root.failed ? NULL : json_object_to_json_string_ext(root.object, style);

	if (text)
		fprintf(stream, "%s\n", text);
	json_object_put(root.object);
	return text ? 0 : aiectr_fail(ENOMEM, "out of memory");
}

int aiectr_json_write_report(const struct aiectr_report *report, FILE *stream)
{
	struct writer root = { json_object_new_object(), &(bool){ false } };

	put_count(root, "schema", SCHEMA);
	put_report(root, report);
	return print(root, stream);
}

int aiectr_json_write_estimate(const struct aiectr_estimate *estimate,
			       const struct aiectr_memory_time *time, FILE *stream)
{
	struct writer root = { json_object_new_object(), &(bool){ false } };

	put_count(root, "schema", SCHEMA);
	put_estimate(root, estimate, time);
	put_messages(root, "warnings", &estimate->warnings);
	return print(root, stream);
}
