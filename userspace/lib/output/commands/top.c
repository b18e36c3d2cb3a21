// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Writes the latest interval of 'aiectr top' in any of its formats. */

#include "collect/top.h"
#include "output/data/json_report.h"
#include "output/data/prometheus_report.h"
#include "output/page/document.h"
#include "output/render.h"
#include "output/text/overview.h"

#define TEXT_WIDTH 80

void aiectr_top_draw(const struct aiectr_top *top, unsigned int width, aiectr_draw_fn *draw,
		     void *data)
{
	if (top && draw)
		aiectr_overview_draw(aiectr_top_overview(top), width, draw, data);
}

static void print(void *stream, const char *text, enum aiectr_style style)
{
	fputs(text ? text : "\n", stream);
}

static void put_shims(struct aiectr_writer list, const struct aiectr_application *application)
{
	for (unsigned int i = 0; i < application->columns.count; i++) {
		struct aiectr_shim_traffic read = aiectr_application_traffic(application, i,
									     AIECTR_READ_DDR);
		struct aiectr_shim_traffic write = aiectr_application_traffic(application, i,
									      AIECTR_WRITE_DDR);
		struct aiectr_writer to = aiectr_put_object(list, NULL);

		aiectr_put_count(to, "column", application->columns.first + i);
		aiectr_put_real(to, "read_load", read.load);
		aiectr_put_real(to, "write_load", write.load);
		aiectr_put_real(to, "read_bytes_per_s", read.bytes_per_s);
		aiectr_put_real(to, "write_bytes_per_s", write.bytes_per_s);
	}
}

static void put_application(struct aiectr_writer to, const struct aiectr_application *application)
{
	static const char *const figures[] = { "compute_share", "memory_load", "idle_share" };
	const struct aiectr_report *report = application->report;
	bool has_process = application->process_count;
	struct aiectr_writer others;
	double share;

	aiectr_put_count_if(has_process, to, "pid", application->processes->pid);
	aiectr_put_text(to, "name", has_process ? application->processes->name : NULL);
	others = aiectr_put_array(to, "other_pids");
	for (size_t i = 1; i < application->process_count; i++)
		aiectr_put_count(others, NULL, application->processes[i].pid);
	aiectr_put_count(to, "start_column", application->columns.first);
	aiectr_put_count(to, "columns", application->columns.count);
	aiectr_put_text(to, "state", aiectr_application_state(application));
	aiectr_put_text(to, "problem", *application->problem ? application->problem : NULL);
	aiectr_put_text(to, "verdict",
			report ? aiectr_verdict_name(aiectr_report_verdict(report)) : NULL);
	for (size_t i = 0; i < ARRAY_SIZE(figures); i++)
		aiectr_put_real(to, figures[i], aiectr_application_figure(application, figures[i]));
	aiectr_put_text(to, "hottest_function", aiectr_application_hottest(application, &share));
	aiectr_put_real(to, "hottest_function_share", share);
	put_shims(aiectr_put_array(to, "shims"), application);
	if (report)
		aiectr_put_report(aiectr_put_object(to, "report"), report);
	else
		aiectr_put_null(to, "report");
}

static void put_json(struct aiectr_writer root, const void *data)
{
	const struct aiectr_overview *overview = data;
	const struct aiectr_board *board = &overview->board;
	struct aiectr_writer list;

	aiectr_put_bool(root, "modelled", board->modelled);
	aiectr_put_text(root, "device", overview->device);
	aiectr_put_text(root, "board", board->name);
	aiectr_put_text(root, "generation", board->info.generation);
	aiectr_put_count(root, "columns", board->info.columns);
	aiectr_put_count(root, "core_rows", board->info.core_rows);
	aiectr_put_count(root, "interval_ns", overview->interval_ns);
	aiectr_put_text(root, "problem", *overview->problem ? overview->problem : NULL);
	list = aiectr_put_array(root, "applications");
	for (size_t i = 0; i < overview->count; i++)
		put_application(aiectr_put_object(list, NULL), &overview->applications[i]);
}

int aiectr_top_write(const struct aiectr_top *top, enum aiectr_format format, FILE *stream)
{
	const struct aiectr_overview *overview;

	if (aiectr_require(top && stream))
		return -1;
	overview = aiectr_top_overview(top);
	if (format == AIECTR_FORMAT_PROMETHEUS)
		return aiectr_prometheus_write_overview(overview, stream);
	if (format != AIECTR_FORMAT_TEXT)
		return aiectr_document_write(overview, format, NULL, NULL, put_json, stream);
	aiectr_overview_draw(overview, TEXT_WIDTH, print, stream);
	return aiectr_flush(stream);
}
