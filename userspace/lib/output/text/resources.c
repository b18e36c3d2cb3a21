// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The run's time, resources and predictions, for people. */

#include <stdlib.h>

#include "output/page/table.h"
#include "output/text/resources.h"
#include "output/words.h"
#include "profile/queries.h"
#include "profile/resources.h"

#define MAX_TEXT_ROWS 4
#define MAX_ROWS      16
/* Resources of one kind share a row if none of their parts differs by more than this. */
#define ALIKE 0.02

static void write_times(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_scope *run = &report->run;
	double idle = report->busiest->idle_share, launch = aiectr_scope_value(run, "launch_share");
	double per_run = aiectr_scope_value(run, "time_per_run");
	char text[AIECTR_MESSAGE_SIZE] = "";

	if (!isnan(launch) && report->commands)
		snprintf(text, sizeof(text), ", launching %.1f%% (%s a command)", 100 * launch,
			 aiectr_time_word(aiectr_report_launch_ns(report)).text);
	if (aiectr_report_time_source(report))
		aiectr_page_field(page, "Time", "working %.1f%%%s, idle %.1f%%", 100 * (1 - idle),
				  text, 100 * fmax(idle - (*text ? launch : 0), 0));
	if (!isnan(per_run))
		aiectr_page_field(page, "A run", "%s of work; there %s %llu",
				  aiectr_time_word(1e9 * per_run).text,
				  report->runs == 1 ? "was" : "were", report->runs);
}

static bool are_alike(const struct aiectr_resource *a, const struct aiectr_resource *b)
{
	for (int cause = 0; cause < AIECTR_CAUSES; cause++) {
		if (fabs(a->parts[cause] - b->parts[cause]) > ALIKE)
			return false;
	}
	return !strcmp(a->kind, b->kind) && a->is_s2mm == b->is_s2mm;
}

/* Takes the first resource and all that are like it off the list, and returns how many that were. */
static size_t take_first(struct aiectr_resources *list)
{
	struct aiectr_resource first = *list->items;
	size_t count = list->count;

	list->count = 0;
	for (size_t i = 0; i < count; i++) {
		if (!are_alike(&first, &list->items[i]))
			list->items[list->count++] = list->items[i];
	}
	return count - list->count;
}

static void write_busiest(struct aiectr_page *page, const struct aiectr_scope *run)
{
	static const char *const headings[AIECTR_CAUSES] = { ">COMPUTE", ">TRAFFIC", ">LATENCY" };
	size_t most = page->format == AIECTR_FORMAT_TEXT ? MAX_TEXT_ROWS : MAX_ROWS;
	struct aiectr_resources list = aiectr_resources_of(run);
	struct aiectr_table *table = aiectr_table_on(page);

	/* A single core is all in the verdict's sentence. */
	if (list.count == 1)
		list.count = 0;
	while (list.count && table->rows < most) {
		struct aiectr_resource resource = *list.items;
		size_t others = take_first(&list) - 1;

		aiectr_cell(table, "RESOURCE (+ OTHERS LIKE IT)", "%s%s", resource.name,
			    others ? aiectr_word_of(" (+%zu)", others).text : "");
		aiectr_cell_value(table, ">BUSY", resource.busy_share, AIECTR_FIGURE_SHARE);
		for (int cause = 0; cause < AIECTR_CAUSES; cause++)
			aiectr_cell_value(table, headings[cause],
					  resource.parts[cause] ? resource.parts[cause] : NAN,
					  AIECTR_FIGURE_SHARE);
		aiectr_table_end_row(table);
	}
	aiectr_page_rest(page, list.count, 0);
	free(list.items);
}

static void write_predictions(struct aiectr_page *page, const struct aiectr_scope *run)
{
	struct aiectr_table *table = aiectr_table_on(page);
	enum aiectr_what_if changes[AIECTR_CHANGES];
	size_t count = aiectr_rank_changes(run, changes);

	for (size_t i = 0; i < count; i++) {
		aiectr_cell(table, "IF YOU", "%s", aiectr_what_if_words(changes[i]));
		aiectr_cell(table, ">SPEED-UP", "%.2f x", run->diagnosis.speedups[changes[i]]);
		aiectr_table_end_row(table);
	}
}

void aiectr_page_resources(struct aiectr_page *page, const struct aiectr_report *report)
{
	struct aiectr_resources list = aiectr_resources_of(&report->run);
	bool is_empty = list.count <= 1 && !aiectr_report_time_source(report) &&
			isnan(aiectr_scope_value(&report->run, "time_per_run"));

	free(list.items);
	if (is_empty || !aiectr_scope_has_verdict(&report->run))
		return;
	aiectr_page_heading(page, "Where the time goes");
	write_times(page, report);
	write_busiest(page, &report->run);
	aiectr_page_end_table(page);
	write_predictions(page, &report->run);
}
