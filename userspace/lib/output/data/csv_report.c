// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A report as one table, with a row for each value (RFC 4180). */

#include <math.h>
#include <stdlib.h>

#include "output/data/csv.h"
#include "output/data/formats.h"
#include "output/history.h"
#include "output/render.h"
#include "output/setup.h"
#include "profile/layer_figures.h"
#include "profile/resources.h"

#define HEADER \
	"scope,tile,figure,begin_s,end_s,value,unit,min,max,mean,stddev,intervals,coverage,text,modelled"

struct table {
	const struct aiectr_report *report;
	FILE *stream;
};

/* A member that is NULL or zero gives an empty cell. @figure is written only with a @unit. */
struct row {
	const char *scope;
	const char *tile;
	const char *name;
	u64 begin_ns;
	u64 end_ns;
	const char *unit;
	struct aiectr_figure figure;
	const char *text;
};

static void put_row(const struct table *table, struct row row)
{
	struct aiectr_figure_info figure = aiectr_figure_info_of(&row.figure);
	u64 from_ns = table->report->origin.from_ns;
	FILE *stream = table->stream;

	aiectr_csv_text(stream, row.scope);
	aiectr_csv_text(stream, row.tile);
	aiectr_csv_text(stream, row.name);
	aiectr_csv_number(stream, row.end_ns, (double)(from_ns + row.begin_ns) / 1e9);
	aiectr_csv_number(stream, row.end_ns, (double)(from_ns + row.end_ns) / 1e9);
	aiectr_csv_number(stream, row.unit, figure.value);
	aiectr_csv_text(stream, row.unit);
	aiectr_csv_number(stream, true, figure.min);
	aiectr_csv_number(stream, true, figure.max);
	aiectr_csv_number(stream, true, figure.mean);
	aiectr_csv_number(stream, true, figure.stddev);
	aiectr_csv_number(stream, figure.intervals, (double)figure.intervals);
	aiectr_csv_number(stream, row.unit, figure.coverage);
	aiectr_csv_text(stream, row.text);
	fputs(table->report->board.modelled ? "true\r\n" : "false\r\n", stream);
}

static void put_figure(const struct table *table, struct row row, const struct aiectr_figure *figure)
{
	row.name = figure->name;
	row.unit = aiectr_figure_unit_name(figure->unit);
	row.figure = *figure;
	put_row(table, row);
}

static void put_setting(const struct table *table, const char *name, const char *unit, double value)
{
	put_row(table, (struct row){ .scope = "setup",
				     .name = name,
				     .unit = unit,
				     .figure = { .value = value ? value : NAN, .coverage = NAN } });
}

static void put_setup(const struct table *table)
{
	struct aiectr_setup_facts setup;

	aiectr_setup_of(table->report, &setup);
	for (const struct aiectr_fact *fact = setup.facts; fact->key; fact++)
		put_row(table,
			(struct row){ .scope = "setup", .name = fact->key, .text = fact->text });
	put_setting(table, "clock", "hertz", (double)table->report->board.info.clock_hz);
	if (!table->report->interval_ns)
		return;
	put_setting(table, "interval", "seconds", (double)table->report->interval_ns / 1e9);
	put_setting(table, "interval_of_sets", "seconds",
		    (double)aiectr_report_counts_interval_ns(table->report) / 1e9);
}

static void put_run(const struct table *table)
{
	const struct aiectr_report *report = table->report;
	struct row row = { .scope = "run", .name = "verdict", .end_ns = report->duration_ns };

	row.text = aiectr_verdict_name(aiectr_report_verdict(report));
	put_row(table, row);
	row.name = "limiter";
	row.text = report->run.diagnosis.limiter.id;
	put_row(table, row);

	for (size_t i = 0; i < report->figures.count; i++)
		put_figure(table, (struct row){ .scope = "run", .end_ns = report->duration_ns },
			   &report->figures.items[i]);
}

static void put_findings(const struct table *table, const struct aiectr_scope *scope)
{
	const struct aiectr_findings *findings = &scope->diagnosis.findings;

	for (size_t i = 0; i < findings->count; i++) {
		char name[AIECTR_MESSAGE_SIZE] = "";

		if (scope->kind != AIECTR_SCOPE_RUN)
			snprintf(name, sizeof(name), "%s.%s.finding.",
				 aiectr_scope_kind_name(scope->kind), scope->id);
		aiectr_text_append(name, sizeof(name), "%s", findings->items[i].id);
		put_figure(table,
			   (struct row){ .scope = "finding", .text = findings->items[i].remedy },
			   &(struct aiectr_figure){ .value = findings->items[i].gain,
						    .coverage = NAN,
						    .name = name,
						    .unit = AIECTR_FIGURE_RATIO });
	}
}

/* The run lists all resources and their causes. Other scopes are many, and list only the busiest. */
static void put_resources(const struct table *table, const struct aiectr_scope *scope)
{
	struct aiectr_resources resources = aiectr_resources_of(scope);
	char name[AIECTR_MESSAGE_SIZE] = "";
	bool is_run = scope->kind == AIECTR_SCOPE_RUN;

	if (!is_run)
		snprintf(name, sizeof(name), "%s.%s.", aiectr_scope_kind_name(scope->kind),
			 scope->id);
	aiectr_text_append(name, sizeof(name), "busy_share");
	for (size_t i = 0; i < resources.count && (is_run || !i); i++) {
		const struct aiectr_resource *resource = &resources.items[i];
		struct row row = { .scope = "resource",
				   .tile = resource->tile.text,
				   .text = resource->name };
		struct aiectr_figure figure = { .value = resource->busy_share,
						.coverage = scope->coverage,
						.name = name,
						.unit = AIECTR_FIGURE_SHARE };

		put_figure(table, row, &figure);
		for (int cause = 0; is_run && cause < AIECTR_CAUSES; cause++) {
			figure.name = aiectr_cause_names[cause];
			figure.value = resource->parts[cause];
			if (figure.value)
				put_figure(table, row, &figure);
		}
	}
	free(resources.items);
}

static void put_messages(const struct table *table, const char *scope,
			 const struct aiectr_messages *messages)
{
	for (size_t i = 0; i < messages->count; i++)
		put_row(table, (struct row){ .scope = scope, .text = messages->texts[i] });
}

static void put_tile_figures(const struct table *table)
{
	const struct aiectr_figures *list = &table->report->tile_figures;

	for (size_t i = 0; i < list->count; i++) {
		const struct aiectr_scope *scope = list->items[i].scope;

		put_figure(table,
			   (struct row){ .scope = aiectr_scope_kind_name(scope->kind),
					 .tile = scope->id },
			   &list->items[i]);
	}
}

/* Writes the verdict and findings of a region or a layer. Its figures are among the run's rows. */
static void put_scope(const struct table *table, const struct aiectr_scope *scope)
{
	const struct aiectr_report *report = table->report;
	struct aiectr_word tile = aiectr_tile_word(scope->core.tile);
	struct row row = {
		.scope = aiectr_scope_kind_name(scope->kind),
		.tile = aiectr_scope_has_verdict(scope) ? tile.text : NULL,
		.name = scope->name,
		.text = aiectr_verdict_name(scope->diagnosis.verdict),
	};

	if (scope->kind == AIECTR_SCOPE_LAYER && aiectr_report_has_times(report) && scope->count) {
		const struct aiectr_layer_result *layer = aiectr_layer_of(scope);

		row.begin_ns = aiectr_cycles_ns(report, layer->begin) - report->origin.from_ns;
		row.end_ns = row.begin_ns + aiectr_cycles_ns(report, layer->cycles);
	}
	if (scope->kind != AIECTR_SCOPE_COPY)
		put_row(table, row);
	put_resources(table, scope);
	put_findings(table, scope);
}

static void put_verdicts(const struct table *table)
{
	const struct aiectr_report *report = table->report;
	const struct aiectr_timeline *timeline = &report->timeline;
	struct aiectr_word busiest = aiectr_tile_word(report->busiest->tile);
	struct row row = { .scope = "core", .name = "verdict" };

	for (size_t i = 0; report->metric && i < report->tile_count; i++) {
		struct aiectr_word tile = aiectr_tile_word(report->tiles[i].tile);

		row.tile = tile.text;
		row.text = aiectr_verdict_name(aiectr_tile_verdict(&report->tiles[i]));
		put_row(table, row);
	}

	row.scope = "span";
	row.tile = busiest.text;
	for (size_t i = 0; !report->busiest->no_data && i < timeline->count; i++) {
		row.begin_ns = timeline->spans[i].begin_ns;
		row.end_ns = timeline->spans[i].end_ns;
		row.text = aiectr_span_label(&timeline->spans[i]);
		put_row(table, row);
	}
}

static void put_history(const struct table *table, const struct aiectr_figure *figure)
{
	struct row row = { .scope = "interval",
			   .name = figure->name,
			   .unit = aiectr_figure_unit_name(figure->unit) };
	struct aiectr_interval interval = { 0 };

	while (aiectr_next_interval(table->report, figure->history, &interval)) {
		row.begin_ns = interval.begin_ns;
		row.end_ns = interval.end_ns;
		row.figure = (struct aiectr_figure){ .value = interval.value, .coverage = NAN };
		put_row(table, row);
	}
}

int aiectr_csv_write_report(const struct aiectr_report *report, FILE *stream)
{
	struct table table = { report, stream };

	fputs(HEADER "\r\n", stream);
	put_setup(&table);
	put_run(&table);
	put_resources(&table, &report->run);
	put_findings(&table, &report->run);
	put_messages(&table, "advice", &report->run.diagnosis.advice);
	put_messages(&table, "warning", &report->warnings);
	put_tile_figures(&table);
	put_verdicts(&table);
	for (size_t i = 0; i < report->scopes.count; i++)
		put_scope(&table, report->scopes.items[i]);
	for (size_t i = 0; i < report->figures.count; i++)
		put_history(&table, &report->figures.items[i]);
	return aiectr_flush(stream);
}
