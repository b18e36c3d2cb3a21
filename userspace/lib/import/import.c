// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads dumps, or a trace, and what goes with them, and hands all that to the analysis. */

#include <stdlib.h>
#include <sys/stat.h>

#include "base/whole_file.h"
#include "design/traffic/memory_time.h"
#include "import/readers.h"
#include "recording/capture.h"
#include "recording/format.h"

#define FIRST_OPTIONS_SIZE (offsetof(struct aiectr_import_options, recorder) + sizeof(void *))
#define MAX_TRACE_MIB	   64
#define LEAST_CLOCK_HZ	   1000000ULL
#define MAX_CLOCK_HZ	   10000000000ULL
/* Ryzen AI has one row of memory tiles, and the first generation none. */
#define USUAL_FIRST_CORE_ROW 2

struct import {
	const char *const *paths;
	struct aiectr_import_options options;
	struct aiectr_report *report;
	struct aiectr_capture *capture;
};

static int read_trace(const struct import *import, const struct aiectr_whole_file *file)
{
	struct aiectr_json root = { 0 };
	int err;

	if (import->paths[1] || import->options.ct_file)
		return aiectr_bad_input(
			"%s is a JSON array, as an mlir-aie trace is; expected it alone, with no CT file",
			file->path);
	if (file->size > MAX_TRACE_MIB << 20)
		return aiectr_file_too_large(file->path, MAX_TRACE_MIB);
	err = aiectr_json_parse(file->path, file->bytes, file->size, &root) ||
	      aiectr_trace_capture(&root, import->capture);
	json_object_put(root.value);
	return err ? -1 : 0;
}

static int read_content(const struct import *import, struct aiectr_dump *dump)
{
	struct aiectr_whole_file *file = &dump->file;
	char first;

	if (!strncmp(file->bytes, AIECTR_RECORDING_MAGIC, AIECTR_MAGIC_SIZE))
		return aiectr_bad_input("%s is a recording; 'aiectr report' reads those",
					file->path);
	if (aiectr_whole_file_as_text(file, "a dtrace dump or an mlir-aie trace"))
		return -1;
	first = file->rest[strspn(file->rest, " \t\r\n")];
	if (!first)
		return aiectr_bad_input("%s is empty; expected a dtrace dump or an mlir-aie trace",
					file->path);
	if (first == '[')
		return read_trace(import, file);
	if (first == '{')
		return aiectr_json_dump_read(dump);
	if (strstr(file->rest, "timestamp32()"))
		return aiectr_bad_input("%s is a CT file; give it with --ct, beside the dumps of its runs",
					file->path);
	return aiectr_python_dump_read(dump);
}

struct file_id {
	dev_t device;
	ino_t inode;
	size_t index;
};

static int by_identity(const void *left, const void *right)
{
	const struct file_id *a = left, *b = right;

	if (a->device != b->device)
		return aiectr_compare(a->device, b->device);
	return aiectr_compare(a->inode, b->inode);
}

/*
 * A dump that is given twice would count as more runs, and make the spread look smaller. XRT 2.25
 * writes one for each run, so there may be too many to compare in pairs.
 */
static int check_once(const char *const *paths)
{
	struct file_id *ids = NULL;
	size_t count = 0;
	int err = 0;

	for (size_t i = 0; paths[i] && !err; i++) {
		struct file_id *id;
		struct stat status;

		if (stat(paths[i], &status))
			continue;
		id = aiectr_append(ids, count);
		if (id)
			*id = (struct file_id){ status.st_dev, status.st_ino, i };
		err = id ? 0 : -1;
	}
	if (!ids)
		return err;
	qsort(ids, count, sizeof(*ids), by_identity);
	for (size_t i = 1; i < count && !err; i++) {
		if (!by_identity(&ids[i - 1], &ids[i]))
			err = aiectr_bad_input("%s is given twice; expected each dump once",
					       paths[ids[i].index]);
	}
	free(ids);
	return err;
}

static int read_files(const struct import *import)
{
	struct aiectr_capture *capture = import->capture;
	const char *ct_file = import->options.ct_file;
	size_t count = 0;
	int err = (ct_file && aiectr_ct_read(ct_file, capture)) || check_once(import->paths) ||
		  aiectr_dumps_survey(import->paths);

	for (; !err && import->paths[count]; count++) {
		struct aiectr_dump dump = { .capture = capture, .ct_path = ct_file };
		const char *path = import->paths[count];
		size_t most_mib = aiectr_file_first_sign(path) == '[' ? MAX_TRACE_MIB :
									AIECTR_DUMP_MAX_MIB;

		err = aiectr_whole_file_read(path, AIECTR_FILE_OR_PIPE, most_mib, &dump.file) ||
		      read_content(import, &dump);
		free(dump.file.bytes);
	}
	if (err)
		return -1;
	if (!capture->is_trace)
		aiectr_capture_drop_fillers(capture);
	snprintf(capture->source, sizeof(capture->source), "%.160s", *import->paths);
	if (count > 1)
		aiectr_text_append(capture->source, sizeof(capture->source), " and %zu more",
				   count - 1);
	aiectr_text_clean(capture->source);
	return aiectr_capture_settle(capture);
}

static int name_layers(const struct import *import)
{
	const struct aiectr_estimate *estimate = import->options.estimate;
	const char *names = import->options.layer_names;

	if ((estimate && aiectr_capture_take_marks(import->capture, estimate)) ||
	    (names && aiectr_layer_names_read(names, import->capture)))
		return -1;
	return estimate ? aiectr_capture_take_names(import->capture, estimate) : 0;
}

/* The array is taken to reach as far as its counters do. */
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

static void describe_board(const struct import *import, struct aiectr_board *board)
{
	const struct aiectr_capture *capture = import->capture;
	const struct aiectr_estimate *estimate = import->options.estimate;
	const char *generation = capture->foreign ? "" : "aie2ps";

	if (capture->is_trace && estimate && estimate->board)
		generation = estimate->board->generation;
	snprintf(board->info.generation, sizeof(board->info.generation), "%s", generation);
	snprintf(board->name, sizeof(board->name), "%s%s", capture->modelled ? "model of " : "",
		 capture->foreign ? "an array of unknown kind" : "a VE2");
	find_shape(capture, &board->info);
	/* A dump's columns count from a partition that it does not name. */
	board->info.flags = capture->is_trace ? 0 : AIECTR_INFO_DETACHED;
	board->info.clock_hz = import->options.clock_hz;
	board->clock_source = "given";
	board->is_model = board->modelled = capture->modelled;
}

static int set_up(const struct import *import)
{
	const struct aiectr_import_options *options = &import->options;
	struct aiectr_report *report = import->report;

	if (options->runs && !import->capture->is_trace)
		return aiectr_bad_input("--runs is for a trace; a dump's runs are counted");
	describe_board(import, &report->board);
	report->estimate = options->estimate;
	report->runs = options->runs;
	report->rates = aiectr_rates_of(&report->board.info, options->estimate,
					options->ddr_gb_per_s);
	if (options->estimate)
		aiectr_messages_add_all(&report->warnings, &options->estimate->warnings);
	aiectr_messages_add_all(&report->warnings, &import->capture->warnings);
	return aiectr_origin_begin(&report->origin, NULL);
}

static int check_options(const struct import *import)
{
	u64 hz = import->options.clock_hz;

	if (!import->paths || !*import->paths)
		return aiectr_bad_input("there is no file to import");
	if (hz && (hz < LEAST_CLOCK_HZ || hz > MAX_CLOCK_HZ))
		return aiectr_bad_input("a clock of %g MHz is out of range; expected 1 to 10000",
					(double)hz / 1e6);
	return aiectr_check_ddr_rate(import->options.ddr_gb_per_s);
}

struct aiectr_report *aiectr_report_import(const char *const *paths,
					   const struct aiectr_import_options *options)
{
	struct import import = { .paths = paths };
	int code;

	if (aiectr_copy_options(&import.options, sizeof(import.options), FIRST_OPTIONS_SIZE,
				options) ||
	    check_options(&import))
		return NULL;
	import.report = aiectr_layers_new_report();
	if (!import.report)
		return NULL;
	import.capture = import.report->layers.capture;
	if (!read_files(&import) && !name_layers(&import) && !set_up(&import) &&
	    !aiectr_capture_record(import.options.recorder, import.report) &&
	    !aiectr_layers_conclude(import.report))
		return import.report;
	code = errno;
	aiectr_report_free(import.report);
	errno = code;
	return NULL;
}
