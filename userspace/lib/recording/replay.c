// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From a recording to its report, in one pass, and in memory that does not grow with its length. */

#include <stdlib.h>

#include "aggregate/choice.h"
#include "aggregate/layers/layer_report.h"
#include "aggregate/live/conclude.h"
#include "aggregate/no_data.h"
#include "design/folder/build_folder.h"
#include "design/traffic/memory_time.h"
#include "recording/block_reader.h"
#include "recording/capture.h"
#include "recording/excerpt.h"
#include "recording/plan_json.h"
#include "recording/regions.h"
#include "recording/report_json.h"
#include "recording/samples.h"
#include "recording/symbols_json.h"

#define FIRST_OPTIONS_SIZE (offsetof(struct aiectr_report_options, progress_data) + sizeof(void *))
#define PROGRESS_BYTES	   (4U << 20)

/**
 * struct replay - a recording that is being read
 * @options: a copy of the caller's options
 * @has_design_symbols: the design in @options has symbols, which replace the recording's
 * @blocks: the file
 * @estimate: the text of the estimate's record, until the set-up comes
 * @report: NULL until the set-up has been read
 * @measurement: makes the report, and owns it until the end; NULL for an import
 * @latest: the latest readings
 * @excerpt: passes on the samples between --from and --to
 * @are_options_bad: the set-up was refused for @options, and is not damaged
 * @has_outcome: the run's end has been read
 * @skipped: a warning for each kind of record that is not known
 * @shown: how many bytes had been read when progress was last shown
 */
struct replay {
	struct aiectr_report_options options;
	bool has_design_symbols;
	struct aiectr_block_reader blocks;
	char *estimate;
	struct aiectr_report *report;
	struct aiectr_measurement *measurement;
	struct aiectr_last_readings latest;
	struct aiectr_excerpt excerpt;
	bool are_options_bad;
	bool has_outcome;
	struct aiectr_messages skipped;
	u64 shown;
};

static char *text_of(const struct aiectr_record *record)
{
	char *text = aiectr_calloc(1, record->size + 1);

	return text ? memcpy(text, record->body, record->size) : NULL;
}

/* The estimate is parsed without the caller's options first, to tell damage from a bad option. */
static int take_own_estimate(struct replay *replay, const struct aiectr_json *setup)
{
	struct aiectr_report_options *options = &replay->options;
	struct aiectr_estimate **own = &replay->report->own_estimate;
	u64 macs = options->estimate ? options->estimate->operations / 2 : 0;

	options->estimate = NULL;
	*own = aiectr_setup_get_estimate(setup, replay->estimate, 0, NULL);
	if (*own && (macs || options->dtypes)) {
		aiectr_estimate_free(*own);
		*own = aiectr_setup_get_estimate(setup, replay->estimate, macs, options->dtypes);
		replay->are_options_bad = !*own;
	}
	return *own ? 0 : -1;
}

static int choose_estimate(struct replay *replay, const struct aiectr_json *setup)
{
	const struct aiectr_report_options *options = &replay->options;
	struct aiectr_report *report = replay->report;

	if (options->dtypes && !options->estimate && !replay->estimate) {
		replay->are_options_bad = true;
		return aiectr_bad_input("%s has no estimate, so --dtype needs --macs or --static",
					replay->blocks.path);
	}
	if (replay->estimate && (!options->estimate || !aiectr_has_design(options->estimate))) {
		if (take_own_estimate(replay, setup))
			return -1;
		if (options->ddr_gb_per_s) {
			report->own_estimate->ddr_gb_per_s = options->ddr_gb_per_s;
			report->own_estimate->ddr_rate_from_caller = true;
		}
	}
	report->estimate = options->estimate ? options->estimate : report->own_estimate;
	if (options->estimate) {
		aiectr_messages_add_all(&report->warnings, &options->estimate->warnings);
		report->rates = aiectr_rates_of(&report->board.info, options->estimate, 0);
	}
	if (options->ddr_gb_per_s)
		report->rates.ddr_gb_per_s = options->ddr_gb_per_s;
	return 0;
}

static int make_report(struct replay *replay, const struct aiectr_json *setup)
{
	struct aiectr_json plan = aiectr_json_get(setup, "plan");
	struct aiectr_json import = aiectr_json_get(setup, "import");
	struct aiectr_layout *layout = import.given ? NULL : aiectr_plan_json_get(&plan);

	if (import.given)
		replay->report = aiectr_layers_new_report();
	else if (layout)
		replay->report = aiectr_report_new(layout);
	if (!replay->report)
		return -1;
	return layout ? 0 :
			aiectr_members_get(&import, aiectr_capture_members,
					   replay->report->layers.capture);
}

static bool is_excerpt(const struct replay *replay)
{
	return replay->excerpt.from_ns || replay->excerpt.phase == AIECTR_AFTER_EXCERPT;
}

static int take_outcome(struct replay *replay, const struct aiectr_json *root)
{
	struct aiectr_report *report = replay->report;
	u64 samples = report->samples, dropped_samples = report->dropped_samples;
	int err = aiectr_outcome_get(root, report);

	replay->has_outcome = true;
	/* The recorded counts are of the whole run, so an excerpt keeps its own. */
	if (is_excerpt(replay)) {
		report->samples = samples;
		report->dropped_samples = dropped_samples;
	}
	return err;
}

static int take_document(struct replay *replay, u8 kind, const struct aiectr_json *root)
{
	switch (kind) {
	case AIECTR_RECORD_SETUP:
		if (make_report(replay, root) || aiectr_setup_get(root, replay->report))
			return -1;
		return choose_estimate(replay, root);
	case AIECTR_RECORD_BOARD:
		return aiectr_board_get(root, replay->report);
	case AIECTR_RECORD_OUTCOME:
		return take_outcome(replay, root);
	case AIECTR_RECORD_SYMBOLS:
		return aiectr_symbols_get(root, &replay->report->symbols);
	case AIECTR_RECORD_LANE:
		return aiectr_capture_take_lane(replay->report->layers.capture, root);
	default:
		return aiectr_capture_take_probe(replay->report->layers.capture, root);
	}
}

/* Takes a record whose body is JSON. Errors call it @name. */
static int take_json(struct replay *replay, const struct aiectr_record *record, const char *name)
{
	struct aiectr_json root = { 0 };
	char *text = text_of(record);
	int err = text ? aiectr_json_parse(name, text, record->size, &root) : -1;

	free(text);
	if (!err)
		err = take_document(replay, record->kind, &root);
	json_object_put(root.value);
	return err;
}

static int take_status(struct aiectr_report *report, const struct aiectr_record *record)
{
	if (record->size != sizeof(u32))
		return aiectr_bad_input("the command's status has %zu bytes", record->size);
	report->command_status = (int)aiectr_le32(record->body);
	return 0;
}

static int take_region(struct replay *replay, const struct aiectr_record *record)
{
	const struct aiectr_excerpt *excerpt = &replay->excerpt;
	u64 from_ns = excerpt->from_ns ? excerpt->origin_ns + excerpt->from_ns : 0;
	u64 to_ns = excerpt->to_ns == U64_MAX ? U64_MAX : excerpt->origin_ns + excerpt->to_ns;

	return aiectr_replay_region_record(replay->report, record->kind, record->body, record->size,
					   from_ns, to_ns);
}

static int skip(struct replay *replay, const struct aiectr_record *record)
{
	aiectr_messages_add(&replay->skipped,
			    "records of kind %u are from a later aiectr, and are left out",
			    record->kind);
	return 0;
}

static int take(struct replay *replay, const struct aiectr_record *record)
{
	struct aiectr_sample sample;

	/* An import has only lanes, probes and firings, and a run only samples and regions. */
	if (record->kind >= AIECTR_SAMPLE_BEGIN && record->kind <= AIECTR_RECORD_FIRING &&
	    aiectr_report_is_import(replay->report) != (record->kind >= AIECTR_RECORD_LANE))
		return aiectr_bad_input("a record of kind %u does not go with its set-up",
					record->kind);
	if (record->kind >= AIECTR_SAMPLE_BEGIN && record->kind <= AIECTR_SAMPLE_PCS) {
		if (aiectr_sample_read(record, &replay->latest, &sample))
			return -1;
		replay->report->sees_commands |= !!sample.commands;
		return aiectr_excerpt_take(&replay->excerpt, &sample);
	}
	if (record->kind >= AIECTR_FIRST_REGION_RECORD && record->kind <= AIECTR_LAST_REGION_RECORD)
		return take_region(replay, record);

	switch (record->kind) {
	case AIECTR_RECORD_PACE:
		return 0;
	case AIECTR_RECORD_BOARD:
		return take_json(replay, record, "board");
	case AIECTR_RECORD_OUTCOME:
		return take_json(replay, record, "outcome");
	case AIECTR_RECORD_LANE:
	case AIECTR_RECORD_PROBE:
		return take_json(replay, record, "import");
	case AIECTR_RECORD_FIRING:
		return aiectr_capture_take_firing(replay->report->layers.capture, record->body,
						  record->size);
	case AIECTR_RECORD_STATUS:
		return take_status(replay->report, record);
	case AIECTR_RECORD_SYMBOLS:
		return replay->has_design_symbols ? 0 : take_json(replay, record, "symbols");
	case AIECTR_RECORD_ESTIMATE:
	case AIECTR_RECORD_SETUP:
		return aiectr_bad_input("it has a second set-up");
	default:
		return skip(replay, record);
	}
}

static int take_header(struct replay *replay, const struct aiectr_record *record)
{
	if (record->kind == AIECTR_RECORD_SETUP)
		return take_json(replay, record, "set-up");
	if (record->kind > AIECTR_RECORD_STATUS && record->kind < AIECTR_SAMPLE_BEGIN)
		return skip(replay, record);
	if (record->kind != AIECTR_RECORD_ESTIMATE || replay->estimate)
		return aiectr_bad_input("it does not begin with its set-up");
	replay->estimate = text_of(record);
	return replay->estimate ? 0 : -1;
}

static int begin_measurement(struct replay *replay)
{
	if (replay->options.tiles &&
	    aiectr_report_choose_tiles(replay->report, replay->options.tiles))
		return aiectr_bad_input("%s: --tiles: %s", replay->blocks.path,
					aiectr_error_message());
	replay->measurement = aiectr_measurement_new(replay->report);
	if (!replay->measurement) {
		replay->report = NULL;
		return -1;
	}
	if (aiectr_last_readings_init(&replay->latest, replay->report->layout))
		return -1;
	return aiectr_excerpt_init(&replay->excerpt, replay->measurement);
}

static int read_design(struct replay *replay)
{
	struct aiectr_report *report = replay->report;

	if (!replay->options.design)
		return 0;
	report->symbols = aiectr_design_symbols(replay->options.design,
						1 + report->board.info.memtile_rows,
						&report->warnings);
	replay->has_design_symbols = report->symbols;
	if (!report->symbols && !replay->options.estimate)
		return -1;
	return 0;
}

static int read_header(struct replay *replay)
{
	struct aiectr_record record;

	while (!replay->report) {
		int more = aiectr_block_reader_next(&replay->blocks, &record);

		if (!more)
			return aiectr_bad_input("%s: it was cut short within its set-up, before any sample",
						replay->blocks.path);
		if (more < 0)
			return -1;
		if (take_header(replay, &record))
			return replay->are_options_bad ? -1 :
							 aiectr_block_reader_blame(&replay->blocks);
	}
	return aiectr_report_is_import(replay->report) ? 0 : begin_measurement(replay);
}

static void show_progress(struct replay *replay)
{
	const struct aiectr_block_reader *blocks = &replay->blocks;

	replay->shown = blocks->consumed;
	if (replay->options.progress && blocks->consumed <= blocks->file_size)
		replay->options.progress(replay->options.progress_data,
					 (double)blocks->consumed / (double)blocks->file_size);
}

static int read_rest(struct replay *replay)
{
	struct aiectr_record record;

	for (;;) {
		int more = aiectr_block_reader_next(&replay->blocks, &record);

		if (more <= 0)
			return more;
		if (take(replay, &record))
			return aiectr_block_reader_blame(&replay->blocks);
		if (replay->blocks.consumed - replay->shown >= PROGRESS_BYTES)
			show_progress(replay);
	}
}

/* How much of the run the samples so far cover. */
static u64 elapsed_ns(const struct replay *replay)
{
	return replay->excerpt.latest_ns - replay->excerpt.origin_ns;
}

static void note_cut(const struct replay *replay)
{
	const struct aiectr_block_reader *blocks = &replay->blocks;
	struct aiectr_report *report = replay->report;

	report->origin.unfinished = true;
	aiectr_messages_add(
		&report->warnings,
		"%s was cut short: it is whole up to byte %llu of %llu, which is %s into the run%s",
		blocks->path, blocks->offset, blocks->consumed,
		aiectr_time_word((double)elapsed_ns(replay)).text,
		replay->has_outcome ? " and past its last sample" : "");
	if (replay->has_outcome)
		return;
	report->cut_short = true;
	if (!report->readings)
		aiectr_report_absence(report, "Record the run again.",
				      "the recording was cut short before anything was counted");
}

static void note_early_end(const struct replay *replay)
{
	const struct aiectr_excerpt *excerpt = &replay->excerpt;
	struct aiectr_report *report = replay->report;
	u64 ns = elapsed_ns(replay);

	report->origin.ends_early = excerpt->to_ns != U64_MAX &&
				    excerpt->to_ns > ns + AIECTR_IDLE_NS;
	if (report->origin.ends_early)
		aiectr_messages_add(&report->warnings, "%s ends at %s, before --to %s",
				    replay->blocks.path, aiectr_time_word((double)ns).text,
				    aiectr_time_word((double)excerpt->to_ns).text);
}

/* Only the user knows how many runs of the design an excerpt holds. */
static void choose_runs(const struct replay *replay)
{
	struct aiectr_report *report = replay->report;

	if (replay->options.runs || replay->excerpt.phase == AIECTR_AFTER_EXCERPT)
		report->cut_short = false;
	if (replay->options.runs || report->origin.excerpt) {
		report->runs = replay->options.runs;
		report->runs_assumed = false;
	} else if (replay->options.estimate && !report->runs && !report->sees_commands) {
		report->runs = 1;
		report->runs_assumed = true;
	}
}

static int replay_file(struct replay *replay, const char *path)
{
	u64 from_ns = replay->excerpt.from_ns;
	struct aiectr_report *report;
	bool is_cut;

	if (aiectr_block_reader_open(&replay->blocks, path) || read_header(replay) ||
	    read_design(replay) || read_rest(replay))
		return -1;
	report = replay->report;
	report->origin.recording = aiectr_clean_copy(path);
	if (!report->origin.recording)
		return -1;
	is_cut = replay->blocks.unfinished || !replay->has_outcome;
	if (aiectr_report_is_import(report)) {
		aiectr_messages_add_all(&report->warnings, &replay->skipped);
		return aiectr_capture_conclude(report, &replay->options, is_cut);
	}
	if (from_ns && from_ns >= elapsed_ns(replay))
		return aiectr_bad_input("%s: --from %s is past its end, at %s", path,
					aiectr_time_word((double)from_ns).text,
					aiectr_time_word((double)elapsed_ns(replay)).text);
	report->origin.excerpt = is_excerpt(replay);
	if (is_cut)
		note_cut(replay);
	note_early_end(replay);
	choose_runs(replay);
	if (report->origin.excerpt || !replay->has_outcome)
		report->counts.span_ns = report->duration_ns;
	aiectr_messages_add_all(&report->warnings, &replay->skipped);
	aiectr_report_conclude(aiectr_measurement_finish(replay->measurement));
	return 0;
}

static int copy_options(const struct aiectr_report_options *given, struct replay *replay)
{
	struct aiectr_report_options *options = &replay->options;

	if (aiectr_copy_options(options, sizeof(*options), FIRST_OPTIONS_SIZE, given) ||
	    aiectr_check_ddr_rate(options->ddr_gb_per_s))
		return -1;
	replay->excerpt.from_ns = options->from_ns;
	replay->excerpt.to_ns = options->to_ns && options->to_ns <= AIECTR_LONGEST_NS ?
					options->to_ns :
					U64_MAX;
	if (options->to_ns && options->from_ns >= options->to_ns)
		return aiectr_bad_input("--from %s is not before --to %s",
					aiectr_time_word((double)options->from_ns).text,
					aiectr_time_word((double)options->to_ns).text);
	return 0;
}

struct aiectr_report *aiectr_report_load(const char *path,
					 const struct aiectr_report_options *options)
{
	struct replay replay = { 0 };
	int err, code;

	if (aiectr_require(path))
		return NULL;
	err = copy_options(options, &replay) || replay_file(&replay, path);
	code = errno;
	aiectr_block_reader_close(&replay.blocks);
	aiectr_excerpt_free(&replay.excerpt);
	aiectr_last_readings_free(&replay.latest);
	aiectr_messages_free(&replay.skipped);
	free(replay.estimate);
	if (!err)
		return replay.report;
	if (replay.measurement)
		aiectr_measurement_free(replay.measurement);
	else
		aiectr_report_free(replay.report);
	errno = code;
	return NULL;
}
