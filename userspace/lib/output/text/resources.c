// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The run's resources, for people. */

#include <stdlib.h>

#include "output/page/table.h"
#include "output/text/resources.h"
#include "output/text/sections.h"
#include "profile/resources.h"
#include "profile/verdict.h"

#define MAX_BARS      3
#define MAX_TEXT_ROWS 8
#define MAX_ROWS      16
/* Resources of one kind share a row if none of their parts differs by more than this. */
#define ALIKE 0.02
/* Busy shares that differ by no more than this tie, as rotated counts are not exact. */
#define TIE 0.04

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

void aiectr_page_resources(struct aiectr_page *page, const struct aiectr_report *report)
{
	static const char *const headings[AIECTR_CAUSES] = { ">COMPUTE", ">TRAFFIC", ">LATENCY" };
	size_t most = page->format == AIECTR_FORMAT_TEXT ? MAX_TEXT_ROWS : MAX_ROWS;
	struct aiectr_resources list = aiectr_resources_of(&report->run);
	struct aiectr_table *table = aiectr_table_on(page);

	table->title = "What keeps each resource busy";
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

/* Of the channels that tie for the first place, the one that the verdict names gets it. */
static void break_tie(struct aiectr_resources *list, const struct aiectr_scope *run)
{
	const struct aiectr_channels *channels = aiectr_scope_channels(run);
	const double *speedups = run->diagnosis.speedups;
	struct aiectr_word buffer;
	const char *name;

	if (!channels || !strcmp(list->items->kind, "core"))
		return;
	name = aiectr_channel_name(speedups[AIECTR_LESS_LATENCY] > speedups[AIECTR_LESS_TRAFFIC] ?
					   aiectr_slowest_channel(channels) :
					   aiectr_fullest_channel(channels),
				   &buffer);
	for (size_t i = 1; i < list->count; i++) {
		struct aiectr_resource resource = list->items[i];

		if (strcmp(resource.name, name) != 0 ||
		    list->items->busy_share - resource.busy_share > TIE)
			continue;
		memmove(list->items + 1, list->items, i * sizeof(resource));
		*list->items = resource;
		return;
	}
}

/* The last bar is kept for a core, if none is among the busiest. */
void aiectr_page_busiest(struct aiectr_page *page, const struct aiectr_scope *run)
{
	struct aiectr_resources list = aiectr_resources_of(run);
	bool has_core = false;

	aiectr_page_gap(page);
	for (int row = 0; list.count && row < MAX_BARS;) {
		struct aiectr_resource resource;
		size_t others;
		char name[128];

		break_tie(&list, run);
		resource = *list.items;
		others = take_first(&list) - 1;
		has_core |= !strcmp(resource.kind, "core");
		if (row == MAX_BARS - 1 && !has_core)
			continue;
		snprintf(name, sizeof(name), others ? "%s (+%zu alike)" : "%s", resource.name,
			 others);
		aiectr_page_pair(page, row++ ? "" : "Busiest", name, resource.busy_share, "%4s",
				 aiectr_percent_word(resource.busy_share).text);
	}
	free(list.items);
}
