// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Narrows a report to some of its tiles. */

#include "aggregate/no_data.h"
#include "aggregate/choice.h"

/* A tile outside the chosen ones draws a warning if it computes this many times as long. */
#define NOTABLY_BUSIER 1.05

/* Memory tiles and shims go with their columns. */
static bool is_chosen(const struct aiectr_report *report, const struct aiectr_site *site)
{
	return site->kind == AIECTR_MODULE_CORE ?
		       aiectr_tiles_contain(&report->chosen, site->tile) :
		       aiectr_tiles_have_column(&report->chosen, site->tile.column);
}

bool aiectr_site_is_shown(const struct aiectr_report *report, const struct aiectr_site *site)
{
	if (report->origin.tiles)
		return aiectr_tiles_contain(&report->chosen, site->tile);
	return site->judged || !report->layout->narrowed;
}

static bool is_core_with_verdict(const struct aiectr_site *site)
{
	return site->judged || site->by_role[AIECTR_ROLE_WAITS];
}

static int refuse(const struct aiectr_report *report, const char *text)
{
	struct aiectr_tiles tiles = { 0 };
	char names[AIECTR_MESSAGE_SIZE];

	if (!report->metric)
		return aiectr_bad_input("nothing was counted in %s", text);
	aiectr_for_each_site(site, report->layout) {
		if (is_core_with_verdict(site))
			aiectr_tiles_add(&tiles, site->tile);
	}
	aiectr_tiles_format(&tiles, names, sizeof(names));
	aiectr_tiles_free(&tiles);
	return aiectr_bad_input("none of %s was measured; the run has %s", text, names);
}

int aiectr_report_choose_tiles(struct aiectr_report *report, const char *text)
{
	const struct aiectr_ioc_info *info = &report->layout->info;
	bool any = false;

	if (aiectr_tiles_parse(text, &report->chosen) ||
	    aiectr_tiles_check_inside(&report->chosen, info->columns, info->core_rows))
		return -1;
	if (report->chosen.all)
		return 0;

	aiectr_for_each_site(site, report->layout) {
		if (!is_chosen(report, site))
			site->use_count = 0;
		else
			any |= report->metric ? is_core_with_verdict(site) : site->use_count;
	}
	if (!any)
		return refuse(report, text);

	report->origin.tiles = aiectr_clean_copy(text);
	return report->origin.tiles ? 0 : -1;
}

static bool is_outside(const struct aiectr_report *report, size_t index)
{
	return report->tiles[index].tile.column >= report->board.info.columns;
}

/* Tiles were chosen before the partition's width was known. They are in the order of columns. */
void aiectr_report_drop_outside(struct aiectr_report *report)
{
	unsigned int columns = report->board.info.columns;
	size_t first = 0;

	while (first + 1 < report->tile_count && !report->tiles[first].is_shown)
		first++;
	if (report->tiles[first].is_shown && is_outside(report, first)) {
		aiectr_report_absence(
			report,
			"Columns count from the partition's first: check --tiles and the PC file.",
			"the partition has %u columns, and none of the chosen tiles", columns);
		return;
	}
	if (report->tiles_named && is_outside(report, report->tile_count - 1))
		aiectr_messages_add(&report->warnings,
				    "the partition has %u columns, so the tiles beyond them are left out",
				    columns);
	while (is_outside(report, report->tile_count - 1))
		report->tile_count--;
}

void aiectr_report_drop_unchosen(struct aiectr_report *report)
{
	struct aiectr_tile_result busiest[2] = { 0 };
	size_t kept = 0;

	for (size_t i = 0; i < report->tile_count; i++) {
		const struct aiectr_tile_result *tile = &report->tiles[i];

		kept += tile->is_shown;
		if (tile->compute_cycles > busiest[tile->is_shown].compute_cycles)
			busiest[tile->is_shown] = *tile;
	}
	if (!kept) {
		aiectr_messages_add(&report->warnings,
				    "none of the chosen tiles computed in the partition, so all are shown");
		return;
	}

	report->origin.busy_tiles_left_out |= busiest[false].compute_cycles > 0;
	if (busiest[false].compute_cycles > NOTABLY_BUSIER * busiest[true].compute_cycles)
		aiectr_messages_add(
			&report->warnings,
			"the limit may lie outside --tiles: tile %s computes longer than any of them. Leave --tiles out for the verdict of the whole design",
			aiectr_tile_word(busiest[false].tile).text);
	kept = 0;
	for (size_t i = 0; i < report->tile_count; i++) {
		if (report->tiles[i].is_shown)
			report->tiles[kept++] = report->tiles[i];
	}
	report->tile_count = kept;
}
