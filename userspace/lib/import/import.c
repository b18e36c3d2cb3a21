// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Makes a report of imported files: reads them, names the layers, and describes the board. */

#include <stdlib.h>

#include "aggregate/layers/layer_plans.h"
#include "aggregate/layers/layer_report.h"
#include "design/traffic/memory_time.h"
#include "import/importer.h"
#include "recording/capture.h"

#define FIRST_OPTIONS_SIZE (offsetof(struct aiectr_import_options, recorder) + sizeof(void *))
#define MIN_CLOCK_HZ	   1000000ULL
#define MAX_CLOCK_HZ	   10000000000ULL
/* Assumed for an unknown array. Ryzen AI has one row of memory tiles, and AIE1 has none. */
#define USUAL_FIRST_CORE_ROW 2

static int name_layers(struct aiectr_capture *capture, const struct aiectr_estimate *estimate)
{
	const char *names = capture->names_path;

	if (estimate && capture->is_timer)
		return aiectr_bad_input(
			"--static is for dumps and traces; timer records give only times");
	if ((estimate && aiectr_capture_take_marks(capture, estimate)) ||
	    (names && aiectr_layer_names_read(names, capture)))
		return -1;
	return estimate ? aiectr_capture_take_names(capture, estimate) : 0;
}

/* Imported files do not give the array's size, so infer it from the tiles that have counters. */
static void find_shape(const struct aiectr_capture *capture, struct aiectr_ioc_info *info)
{
	u32 last_row = 0;

	info->first_core_row = capture->foreign ? USUAL_FIRST_CORE_ROW : AIECTR_VE2_FIRST_CORE_ROW;
	aiectr_for_each_lane(lane, capture) {
		for (size_t i = 0; i < lane->read_count; i++) {
			const struct aiectr_read *read = &lane->reads[i];

			if (read->column >= info->columns)
				info->columns = read->column + 1;
			if (read->meaning == AIECTR_MEANS_TOTAL && read->row < info->first_core_row)
				info->first_core_row = read->row;
			if (read->row > last_row)
				last_row = read->row;
		}
	}
	info->core_rows = AIECTR_VE2_CORE_ROWS;
	if (last_row >= (u32)info->first_core_row + info->core_rows)
		info->core_rows = last_row + 1 - info->first_core_row;
	info->first_memtile_row = 1;
	info->memtile_rows = info->first_core_row - 1;
}

static void describe_board(const struct aiectr_capture *capture,
			   const struct aiectr_import_options *options, struct aiectr_board *board)
{
	const struct aiectr_estimate *estimate = options->estimate;
	const char *generation = capture->foreign ? "" : "aie2ps";

	if (capture->is_trace && estimate && estimate->board)
		generation = estimate->board->generation;
	snprintf(board->info.generation, sizeof(board->info.generation), "%s", generation);
	snprintf(board->name, sizeof(board->name), "%s%s", capture->modelled ? "model of " : "",
		 capture->foreign ? "an array of unknown kind" : "a VE2");
	find_shape(capture, &board->info);
	/* A dump's columns count from a partition that it does not name. */
	board->info.flags = capture->is_trace ? 0 : AIECTR_INFO_DETACHED;
	board->info.clock_hz = options->clock_hz ?: capture->clock_hz;
	board->clock_source = options->clock_hz || !capture->clock_hz ? "given" : "assumed";
	board->is_model = board->modelled = capture->modelled;
}

static int fill_report(struct aiectr_report *report, const struct aiectr_import_options *options)
{
	const struct aiectr_capture *capture = report->layers.capture;

	if (options->runs && !capture->is_trace)
		return aiectr_bad_input("--runs is for a trace; a dump's runs are counted");
	describe_board(capture, options, &report->board);
	report->estimate = options->estimate;
	if (options->estimate && options->estimate->job_layer_count && capture->at_jobs) {
		report->layers.by_jobs = *options->estimate;
		report->layers.by_jobs.layer_count = options->estimate->job_layer_count;
		report->estimate = &report->layers.by_jobs;
	}
	if (capture->at_jobs)
		aiectr_messages_add(
			&report->warnings,
			"the control code has no timestamp marks, so each layer here is one of its jobs, which may hold a part of one of the network's layers, or several");
	report->runs = options->runs;
	report->rates = aiectr_rates_of(&report->board.info, options->estimate,
					options->ddr_gb_per_s);
	if (options->estimate)
		aiectr_messages_add_all(&report->warnings, &options->estimate->warnings);
	aiectr_messages_add_all(&report->warnings, &capture->warnings);
	return aiectr_origin_begin(&report->origin, NULL);
}

static int check_options(const char *const *paths, const struct aiectr_import_options *options)
{
	u64 hz = options->clock_hz;

	if (!paths || !*paths)
		return aiectr_bad_input("there is no file to import");
	if (hz && (hz < MIN_CLOCK_HZ || hz > MAX_CLOCK_HZ))
		return aiectr_bad_input("a clock of %g MHz is out of range; expected 1 to 10000",
					(double)hz / 1e6);
	return aiectr_check_ddr_rate(options->ddr_gb_per_s);
}

struct aiectr_report *aiectr_report_import(const char *const *paths,
					   const struct aiectr_import_options *options)
{
	struct aiectr_import_options copy;
	struct aiectr_capture *capture;
	struct aiectr_report *report;
	int code;

	if (aiectr_copy_options(&copy, sizeof(copy), FIRST_OPTIONS_SIZE, options) ||
	    check_options(paths, &copy))
		return NULL;
	report = aiectr_layers_new_report();
	if (!report)
		return NULL;
	capture = report->layers.capture;
	capture->names_path = copy.layer_names;
	if (!aiectr_import_files(paths, &copy, capture) && !name_layers(capture, copy.estimate) &&
	    !fill_report(report, &copy) && !aiectr_capture_record(copy.recorder, report) &&
	    !aiectr_layers_conclude(report))
		return report;
	code = errno;
	aiectr_report_free(report);
	errno = code;
	return NULL;
}
