// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A report in Prometheus's text format. Names that users choose are only ever the values of labels,
 * so no set or region can break a metric's name, or take that of another.
 */

#include <math.h>
#include <stdlib.h>

#include "output/data/prometheus_report.h"
#include "output/render.h"
#include "output/setup.h"
#include "profile/resources.h"

static const char *const suffixes[] = {
	[AIECTR_FIGURE_SHARE] = "share",
	[AIECTR_FIGURE_RATIO] = "ratio",
	[AIECTR_FIGURE_COUNT] = "events",
	[AIECTR_FIGURE_CYCLES] = "cycles",
	[AIECTR_FIGURE_SECONDS] = "seconds",
	[AIECTR_FIGURE_BYTES] = "bytes",
	[AIECTR_FIGURE_BYTES_PER_S] = "bytes_per_second",
	[AIECTR_FIGURE_PER_S] = "per_second",
	[AIECTR_FIGURE_OPS_PER_BYTE] = "operations_per_byte",
	[AIECTR_FIGURE_OPS_PER_S] = "operations_per_second",
	[AIECTR_FIGURE_OPS_PER_JOULE] = "operations_per_joule",
	[AIECTR_FIGURE_WATTS] = "watts",
	[AIECTR_FIGURE_JOULES] = "joules",
};

/*
 * @text is the series' name and labels, so sorting by it brings each metric's series together, and
 * duplicates too. @number is the order in which it was added.
 */
struct series {
	char *text;
	const char *help;
	double value;
	size_t number;
};

/* All the series of one output. Each gets the @common labels, if any, after its own. */
struct series_list {
	bool modelled;
	const char *const *common;
	struct series *items;
	size_t count;
	bool failed;
};

/* @labels are keys and values in turn, up to a NULL key. */
static void put_labels(FILE *stream, const char *const *labels)
{
	for (; labels && *labels; labels += 2) {
		fprintf(stream, "%s=", labels[0]);
		aiectr_put_quoted(stream, labels[1]);
		fputc(',', stream);
	}
}

static void add(struct series_list *list, const char *metric, const char *help,
		const char *const *labels, double value)
{
	struct series *series;
	FILE *stream;
	size_t size;

	if (!isfinite(value) || list->failed)
		return;
	series = aiectr_append(list->items, list->count);
	stream = series ? open_memstream(&series->text, &size) : NULL;
	list->failed = !stream;
	if (!stream)
		return;
	series->help = help;
	series->value = value;
	series->number = list->count;

	fprintf(stream, "aiectr_%s{", metric);
	put_labels(stream, labels);
	put_labels(stream, list->common);
	fprintf(stream, "modelled=\"%s\"}", list->modelled ? "true" : "false");
	list->failed = ferror(stream);
	list->failed |= fclose(stream) || !series->text;
}

#define LABELS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static struct aiectr_word metric_of(const char *stem, enum aiectr_figure_unit unit)
{
	bool has_suffix = unit < ARRAY_SIZE(suffixes) && suffixes[unit];

	return aiectr_word_of("%s_%s", stem,
			      has_suffix ? suffixes[unit] : aiectr_figure_unit_name(unit));
}

static void add_setup(struct series_list *list, const struct aiectr_report *report)
{
	struct aiectr_setup_facts setup;
	const char *labels[2 * ARRAY_SIZE(setup.facts)] = { 0 };
	size_t count = 0;

	aiectr_setup_of(report, &setup);
	for (const struct aiectr_fact *fact = setup.facts; fact->key; fact++) {
		/* A label that changed with every run would start a new series each time. */
		if (fact->varies)
			continue;
		labels[count++] = fact->key;
		labels[count++] = fact->text;
	}
	add(list, "info", "The set-up of the measurement.", labels, 1);
	if (report->board.info.clock_hz)
		add(list, "clock_hertz", "The array's clock rate.", NULL,
		    (double)report->board.info.clock_hz);
	if (report->origin.started_s)
		add(list, "start_time_seconds", "When the measurement began, since 1970.", NULL,
		    (double)report->origin.started_s);
	if (report->command_status != AIECTR_NO_COMMAND)
		add(list, "command_status", "The exit status of the command that was measured.",
		    NULL, report->command_status);
	add(list, "warnings", "How many warnings the report has.", NULL,
	    (double)report->warnings.count);
}

/*
 * Adds a series of @scope with the label @key=@text. For a region, "verdict" becomes the metric
 * "region_verdict" with the further label region=NAME; likewise for a layer.
 */
static void add_for_scope(struct series_list *list, const struct aiectr_scope *scope,
			  const char *metric, const char *help, const char *key, const char *text,
			  double value)
{
	const char *kind = aiectr_scope_kind_name(scope->kind);
	char name[64];

	if (scope->kind == AIECTR_SCOPE_RUN) {
		add(list, metric, help, LABELS(key, text), value);
		return;
	}
	snprintf(name, sizeof(name), "%s_%s", kind, metric);
	add(list, name, help, LABELS(kind, scope->name, key, text), value);
}

/* The run lists all resources and their causes. Other scopes are many, and list only the busiest. */
static void add_resources(struct series_list *list, const struct aiectr_scope *scope)
{
	struct aiectr_resources resources = aiectr_resources_of(scope);
	bool is_run = scope->kind == AIECTR_SCOPE_RUN;

	for (size_t i = 0; i < resources.count && (is_run || !i); i++) {
		const struct aiectr_resource *resource = &resources.items[i];

		add_for_scope(list, scope, "resource_busy_share",
			      "Share of the working time in which a core or a channel is busy.",
			      "resource", resource->name, resource->busy_share);
		for (int cause = 0; is_run && cause < AIECTR_CAUSES; cause++) {
			if (resource->parts[cause])
				add(list, "resource_cause_share",
				    "The part of a resource's busy share that has one cause.",
				    LABELS("resource", resource->name, "kind", resource->kind,
					   "cause", aiectr_cause_names[cause]),
				    resource->parts[cause]);
		}
	}
	free(resources.items);
}

static void add_scope(struct series_list *list, const struct aiectr_scope *scope)
{
	const struct aiectr_diagnosis *diagnosis = &scope->diagnosis;
	bool is_run = scope->kind == AIECTR_SCOPE_RUN;

	for (unsigned int verdict = AIECTR_VERDICT_NO_DATA; verdict < AIECTR_VERDICTS; verdict++) {
		if (verdict == diagnosis->verdict || (is_run && diagnosis->verdict))
			add_for_scope(list, scope, "verdict",
				      is_run ? "1 for the run's verdict, and 0 for the others." :
					       "1 for its verdict.",
				      "verdict", aiectr_verdict_name(verdict),
				      verdict == diagnosis->verdict);
	}
	add_resources(list, scope);
	if (diagnosis->limiter.id)
		add_for_scope(list, scope, "limiter", "1 for what holds the work back most.",
			      "limiter", diagnosis->limiter.id, 1);
	for (size_t i = 0; i < diagnosis->findings.count; i++) {
		const struct aiectr_finding *finding = &diagnosis->findings.items[i];

		add_for_scope(list, scope, "finding", "1 for each finding.", "finding", finding->id,
			      1);
		add_for_scope(list, scope, "finding_gain_ratio",
			      "How many times as fast a remedy is predicted to be.", "finding",
			      finding->id, finding->gain);
	}
}

static void add_statistics(struct series_list *list, const struct aiectr_figure *figure)
{
	static const char *const names[] = { "min", "max", "mean", "stddev" };
	struct aiectr_figure_info info = aiectr_figure_info_of(figure);
	const double values[] = { info.min, info.max, info.mean, info.stddev };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		add(list, metric_of("statistic", figure->unit).text,
		    "A statistic of a figure over the intervals, or over a region's calls.",
		    LABELS("figure", figure->name, "statistic", names[i]), values[i]);
}

static void add_figure(struct series_list *list, const struct aiectr_figure *figure)
{
	if (figure->history)
		add_statistics(list, figure);
	if (figure->metric)
		add(list, figure->metric, figure->meaning, NULL, figure->value);
	else
		add(list, metric_of("figure", figure->unit).text, "A figure of the whole run.",
		    LABELS("figure", figure->name), figure->value);
}

static void add_tile_figure(struct series_list *list, const struct aiectr_figure *figure)
{
	add(list, metric_of("tile", figure->unit).text, "A figure of one tile.",
	    LABELS("figure", figure->name, "kind", aiectr_scope_kind_name(figure->scope->kind),
		   "tile", figure->scope->id),
	    figure->value);
}

static int compare_series(const void *left, const void *right)
{
	const struct series *a = left, *b = right;
	int order = strcmp(a->text, b->text);

	return order ? order : aiectr_compare(a->number, b->number);
}

/* Leaves out duplicates, since one would make the collector refuse the whole file. */
static void print(struct series_list *list, FILE *stream)
{
	const char *last = "";

	qsort(list->items, list->count, sizeof(*list->items), compare_series);
	for (const struct series *at = list->items; at < list->items + list->count; at++) {
		int length = (int)strcspn(at->text, "{");

		if (strncmp(at->text, last, length + 1) != 0)
			fprintf(stream, "# HELP %.*s %s\n# TYPE %.*s gauge\n", length, at->text,
				at->help, length, at->text);
		if (strcmp(at->text, last) != 0)
			fprintf(stream, "%s %s\n", at->text, aiectr_number_word(at->value).text);
		last = at->text;
	}
}

static void add_report(struct series_list *list, const struct aiectr_report *report)
{
	add_setup(list, report);
	add_scope(list, &report->run);
	for (size_t i = 0; i < report->scopes.count; i++)
		add_scope(list, report->scopes.items[i]);
	for (size_t i = 0; i < report->figures.count; i++)
		add_figure(list, &report->figures.items[i]);
	for (size_t i = 0; i < report->tile_figures.count; i++)
		add_tile_figure(list, &report->tile_figures.items[i]);
}

static int finish(struct series_list *list, FILE *stream)
{
	if (!list->failed && list->count)
		print(list, stream);
	for (size_t i = 0; i < list->count; i++)
		free(list->items[i].text);
	free(list->items);
	return list->failed ? aiectr_fail(ENOMEM, "out of memory") : aiectr_flush(stream);
}

int aiectr_prometheus_write_report(const struct aiectr_report *report, FILE *stream)
{
	struct series_list list = { .modelled = report->board.modelled };

	add_report(&list, report);
	return finish(&list, stream);
}

static void add_application(struct series_list *list, const struct aiectr_application *application)
{
	const struct aiectr_process *process = application->processes;
	struct aiectr_word partition = aiectr_application_partition(application);
	/* An unknown PID is zero, which "%.0d" prints as nothing. */
	struct aiectr_word pid = aiectr_word_of("%.0d", process->pid);
	double share;
	const char *hottest = aiectr_application_hottest(application, &share);

	list->common = LABELS("partition", partition.text, "pid", pid.text, "name", process->name);
	add(list, "application", "1 for an application's state.",
	    LABELS("state", aiectr_application_state(application)), 1);
	add(list, "hottest_function_share",
	    "The largest share that a function has of the working time.",
	    LABELS("function", hottest), share);
	for (unsigned int i = 0; i < AIECTR_DIRECTIONS * application->columns.count; i++) {
		unsigned int column = i / AIECTR_DIRECTIONS, direction = i % AIECTR_DIRECTIONS;
		struct aiectr_word number = aiectr_word_of("%u",
							   application->columns.first + column);

		add(list, "shim_bytes_per_second", "What a shim reads from DDR or writes to it.",
		    LABELS("column", number.text, "direction",
			   direction == AIECTR_READ_DDR ? "read" : "write"),
		    aiectr_application_traffic(application, column, direction).bytes_per_s);
	}
	if (application->report)
		add_report(list, application->report);
	list->common = NULL;
}

int aiectr_prometheus_write_overview(const struct aiectr_overview *overview, FILE *stream)
{
	struct series_list list = { .modelled = overview->board.modelled };

	add(&list, "array_info", "The array that 'aiectr top' follows.",
	    LABELS("board", overview->board.name, "generation", overview->board.info.generation),
	    1);
	add(&list, "applications", "How many applications were on the array in the interval.", NULL,
	    *overview->problem ? NAN : (double)overview->count);
	for (size_t i = 0; i < overview->count; i++)
		add_application(&list, &overview->applications[i]);
	return finish(&list, stream);
}
