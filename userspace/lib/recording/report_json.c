// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Writes and reads the set-up, board and outcome records. */

#include <float.h>

#include "design/control/estimate_file.h"
#include "recording/plan_json.h"
#include "recording/report_json.h"

#define REPORT(key, type, member, ...) \
	AIECTR_MEMBER(key, type, struct aiectr_report, member, __VA_ARGS__)
#define RATE(key, member) \
	REPORT(key, REAL, member, .min = AIECTR_LEAST_RATE, .max = AIECTR_MAX_RATE)

/* The year 9999. */
#define LATEST_START_S 2.5e11

static const struct aiectr_member setup_members[] = {
	REPORT("version", CHARS, origin.version),
	REPORT("command", TEXT, origin.command),
	REPORT("started_s", WHOLE, origin.started_s, .max = LATEST_START_S),
	REPORT("interval_ns", WHOLE, interval_ns, .min = 1, .max = AIECTR_LONGEST_NS),
	RATE("port_bytes", rates.port_bytes),
	RATE("ddr_gb_per_s", rates.ddr_gb_per_s),
	REPORT("tiles_named", BOOL, tiles_named),
	REPORT("untraced_low", WHOLE, unknown_core_events[0]),
	REPORT("untraced_high", WHOLE, unknown_core_events[1]),
	REPORT("power_sensor", CHARS, power.sensor),
	{ 0 },
};

static const struct aiectr_member board_members[] = {
	REPORT("name", CHARS, board.name),
	REPORT("is_model", BOOL, board.is_model),
	REPORT("modelled", BOOL, board.modelled),
	{ 0 },
};

/*
 * The report has only pointers to these two texts. They are read into buffers in its origin, and
 * written from the pointers.
 */
static const struct aiectr_member clock_members[] = {
	REPORT("clock_source", CHARS, origin.clock_source),
	{ 0 },
};

static const struct aiectr_member advice_members[] = {
	REPORT("absence_advice", CHARS, origin.absence_advice),
	{ 0 },
};

static const struct aiectr_member outcome_members[] = {
	REPORT("runs", WHOLE, runs),
	REPORT("runs_assumed", BOOL, runs_assumed),
	REPORT("contexts", WHOLE, contexts),
	REPORT("commands", WHOLE, commands),
	REPORT("warmup_commands", WHOLE, warmup_commands),
	REPORT("submit_ns", WHOLE, submit_ns, .is_optional = true),
	REPORT("samples", WHOLE, samples),
	REPORT("dropped_samples", WHOLE, dropped_samples),
	REPORT("stretched_ns", WHOLE, stretched_ns),
	REPORT("waited_ns", WHOLE, waited_ns),
	REPORT("cut_short", BOOL, cut_short),
	REPORT("failed", BOOL, failed),
	REPORT("absence", CHARS, absence),
	{ 0 },
};

#define CAPTURE(type, member, ...) \
	AIECTR_MEMBER(#member, type, struct aiectr_capture, member, __VA_ARGS__)

const struct aiectr_member aiectr_capture_members[] = {
	CAPTURE(BOOL, is_trace), CAPTURE(BOOL, foreign),
	CAPTURE(CHARS, source),	 CAPTURE(WHOLE, run_count, .max = AIECTR_MAX_VALUES),
	CAPTURE(WHOLE, fillers), { 0 },
};

/* The estimate's options, which the aie_kernel.json in its record does not hold. */
struct estimate_options {
	char path[4096];
	bool ddr_rate_given;
	bool dma_table;
	double cheap_intensity;
};

static const struct aiectr_member estimate_members[] = {
	AIECTR_MEMBER("path", CHARS, struct estimate_options, path),
	AIECTR_MEMBER("ddr_rate_given", BOOL, struct estimate_options, ddr_rate_given),
	AIECTR_MEMBER("dma_table", BOOL, struct estimate_options, dma_table),
	AIECTR_MEMBER("cheap_intensity", REAL, struct estimate_options, cheap_intensity,
		      .max = DBL_MAX),
	{ 0 },
};

void aiectr_board_put(struct aiectr_writer to, const struct aiectr_report *report)
{
	const char *source = report->board.clock_source;

	aiectr_members_put(to, board_members, report);
	aiectr_members_put(to, aiectr_info_members, &report->board.info);
	aiectr_put_text(to, clock_members->key, source ? source : "");
}

int aiectr_board_get(const struct aiectr_json *board, struct aiectr_report *report)
{
	report->board.clock_source = report->origin.clock_source;
	if (aiectr_members_get(board, board_members, report) ||
	    aiectr_members_get(board, clock_members, report))
		return -1;
	return aiectr_members_get(board, aiectr_info_members, &report->board.info);
}

void aiectr_outcome_put(struct aiectr_writer to, const struct aiectr_report *report)
{
	aiectr_members_put(to, outcome_members, report);
	aiectr_put_text(to, advice_members->key,
			report->absence_advice ? report->absence_advice : "");
	aiectr_put_messages(to, "warnings", &report->warnings);
}

int aiectr_outcome_get(const struct aiectr_json *outcome, struct aiectr_report *report)
{
	struct aiectr_json warnings = aiectr_json_get(outcome, "warnings");
	size_t count;

	if (aiectr_members_get(outcome, outcome_members, report) ||
	    aiectr_members_get(outcome, advice_members, report) ||
	    aiectr_json_array(&warnings, &count))
		return -1;
	report->absence_advice = *report->origin.absence_advice ? report->origin.absence_advice :
								  NULL;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_json warning = aiectr_json_at(&warnings, i);
		const char *text;

		if (aiectr_json_string(&warning, &text))
			return -1;
		aiectr_messages_add(&report->warnings, "%s", text);
	}
	return 0;
}

static void put_estimate(struct aiectr_writer to, const struct aiectr_estimate *estimate)
{
	struct estimate_options saved = {
		.ddr_rate_given = estimate->ddr_rate_from_caller,
		.dma_table = estimate->dma_table,
		.cheap_intensity = estimate->cheap_intensity,
	};

	snprintf(saved.path, sizeof(saved.path), "%s", estimate->path);
	aiectr_members_put(to, estimate_members, &saved);
	if (estimate->is_guess)
		aiectr_put_bool(to, "is_guess", true);
}

struct aiectr_estimate *aiectr_setup_get_estimate(const struct aiectr_json *setup, char *text,
						  u64 macs, const char *dtypes)
{
	struct aiectr_json node = aiectr_json_get(setup, "estimate");
	struct aiectr_estimate_options options = { .macs = macs, .dtypes = dtypes };
	struct aiectr_estimate *estimate;
	struct estimate_options saved;
	bool is_guess = false;

	if (aiectr_members_get(&node, estimate_members, &saved) ||
	    aiectr_json_optional_bool(&node, "is_guess", &is_guess))
		return NULL;
	options.dma_table = saved.dma_table;
	options.cheap_intensity = saved.cheap_intensity;
	estimate = aiectr_estimate_parse(saved.path, text, &options);
	if (!estimate)
		return NULL;
	estimate->ddr_rate_from_caller = saved.ddr_rate_given;
	estimate->is_guess = is_guess;
	return estimate;
}

void aiectr_setup_put(struct aiectr_writer to, const struct aiectr_report *report, bool estimate)
{
	aiectr_members_put(to, setup_members, report);
	aiectr_board_put(aiectr_put_object(to, "board"), report);
	aiectr_outcome_put(aiectr_put_object(to, "outcome"), report);
	if (estimate)
		put_estimate(aiectr_put_object(to, "estimate"), report->estimate);
	if (aiectr_report_is_import(report))
		aiectr_members_put(aiectr_put_object(to, "import"), aiectr_capture_members,
				   report->layers.capture);
	else
		aiectr_plan_json_put(aiectr_put_object(to, "plan"), report->layout);
}

int aiectr_setup_get(const struct aiectr_json *setup, struct aiectr_report *report)
{
	struct aiectr_json board = aiectr_json_get(setup, "board");
	struct aiectr_json outcome = aiectr_json_get(setup, "outcome");

	if (aiectr_members_get(setup, setup_members, report) || aiectr_board_get(&board, report))
		return -1;
	return aiectr_outcome_get(&outcome, report);
}
