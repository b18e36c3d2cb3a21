// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The figures of a report's sets and the counts of its events, for people. The array comes first, with
 * a line for each figure. Columns and tiles follow, where they differ from it: those with the
 * same values share a row, and of many rows only the extremes are shown.
 */

#include <math.h>
#include <stdlib.h>

#include "output/html/map.h"
#include "output/page/table.h"
#include "output/text/sections.h"
#include "output/text/sets.h"
#include "profile/set_values.h"

#define MAX_ROWS 8
/* This many figures fit into 80 columns, beside the names of the tiles. */
#define MAX_ITEMS   5
#define NAMES_WIDTH 17

/* One table: some items of a selection, all counted in the same kind of tile. */
struct table {
	struct aiectr_site_range array;
	unsigned int kind;
	size_t items[MAX_ITEMS];
	size_t item_count;
};

/* Tiles or columns whose values print the same. Rows are sorted by @rank, the first known value. */
struct row {
	struct aiectr_word cells[MAX_ITEMS];
	double rank;
	struct aiectr_tiles tiles;
	size_t members;
};

struct rows {
	struct row *items;
	size_t count;
};

static void item_row(struct aiectr_table *table, struct aiectr_site_range array, size_t number)
{
	struct aiectr_item item = aiectr_item_of(array, number);
	struct aiectr_figure figure = aiectr_item_value(array, number);
	char remark[2 * AIECTR_MESSAGE_SIZE], label[128];
	const char *meaning = item.meaning && !table->page->is_summary ? item.meaning : "";
	const char *space = *meaning ? " " : "";

	snprintf(remark, sizeof(remark), "%s", meaning);
	if (isnan(figure.value))
		aiectr_text_append(remark, sizeof(remark), "%s(unknown)", space);
	else if (figure.coverage < 0.995)
		aiectr_text_append(remark, sizeof(remark), "%s(from %.0f%% of the time)", space,
				   100 * figure.coverage);

	if (table->page->is_summary) {
		aiectr_page_line(table->page, "  %-28s %10s%s%s", item.name,
				 aiectr_value_word(figure.value, item.unit).text,
				 *remark ? " " : "", remark);
		return;
	}
	/* Text uses a field, since its tables do not wrap their cells. */
	if (table->page->format == AIECTR_FORMAT_TEXT) {
		snprintf(label, sizeof(label), "%2zu %-24s %10s%s", number + 1, item.name,
			 aiectr_value_word(figure.value, item.unit).text, *remark ? " " : "");
		aiectr_page_field(table->page, label, "%s", remark);
		return;
	}
	aiectr_cell(table, ">NO.", "%zu", number + 1);
	aiectr_cell(table, "FIGURE", "%s", item.name);
	aiectr_cell_value(table, ">VALUE", figure.value, item.unit);
	aiectr_cell(table, "MEANING", "%s", remark);
	aiectr_table_end_row(table);
}

static int add_member(struct rows *rows, const struct table *table, struct aiectr_site_range range,
		      struct aiectr_tile tile)
{
	struct row new_row = { .rank = -INFINITY, .members = 1 }, *row = rows->items;

	if (!aiectr_range_counted(range, table->kind))
		return 0;
	for (size_t i = table->item_count; i--;) {
		double value = aiectr_item_value(range, table->items[i]).value;
		enum aiectr_figure_unit unit = aiectr_item_of(range, table->items[i]).unit;

		/* Rows are compared with memcmp(), so the bytes after the text must stay zero. */
		snprintf(new_row.cells[i].text, sizeof(new_row.cells[i].text), "%s",
			 aiectr_value_word(value, unit).text);
		new_row.rank = isnan(value) ? new_row.rank : value;
	}

	for (size_t i = 0; i < rows->count; i++, row++) {
		if (!memcmp(row->cells, new_row.cells, sizeof(new_row.cells))) {
			row->members++;
			return aiectr_tiles_add(&row->tiles, tile);
		}
	}
	row = aiectr_append(rows->items, rows->count);
	if (!row)
		return -1;
	*row = new_row;
	return aiectr_tiles_add(&row->tiles, tile);
}

static void free_rows(struct rows *rows)
{
	for (size_t i = 0; i < rows->count; i++)
		aiectr_tiles_free(&rows->items[i].tiles);
	free(rows->items);
}

/* A column is stored as its tile in row 0. This removes the "_0" from such names. */
static void strip_row_numbers(char *names)
{
	for (char *row; (row = strstr(names, "_0"));)
		memmove(row, row + 2, strlen(row + 2) + 1);
}

static void name_cell(struct aiectr_page *page, const struct row *row, bool columns)
{
	char names[AIECTR_MESSAGE_SIZE];

	aiectr_tiles_format(&row->tiles, names, sizeof(names));
	if (columns)
		strip_row_numbers(names);
	if (strlen(names) <= NAMES_WIDTH)
		aiectr_page_cell(page, "%s", names);
	else
		aiectr_page_cell(page, "%.*s and %zu more", (int)strcspn(names, ":,"), names,
				 row->members - 1);
}

static int compare_rows(const void *left, const void *right)
{
	const struct row *a = left, *b = right;

	return (a->rank < b->rank) - (a->rank > b->rank);
}

static void write_rows(struct aiectr_page *page, const struct table *table, struct rows *rows,
		       const char *heading, bool columns)
{
	const char *headings[MAX_ITEMS + 2] = { heading };
	struct aiectr_word numbers[MAX_ITEMS];
	bool cut = rows->count > MAX_ROWS;

	for (size_t i = 0; i < table->item_count; i++) {
		numbers[i] = aiectr_word_of(">(%zu)", table->items[i] + 1);
		headings[i + 1] = numbers[i].text;
	}
	if (cut)
		qsort(rows->items, rows->count, sizeof(*rows->items), compare_rows);

	aiectr_page_table(page, headings);
	for (size_t i = 0; i < rows->count; i++) {
		if (cut && i >= MAX_ROWS / 2 && i < rows->count - MAX_ROWS / 2)
			continue;
		name_cell(page, &rows->items[i], columns);
		for (size_t n = 0; n < table->item_count; n++)
			aiectr_page_cell(page, "%s", rows->items[i].cells[n].text);
	}
	if (cut)
		aiectr_page_note(page,
				 "The highest and lowest of %zu rows; --format json has them all",
				 rows->count);
}

static int write_item_table(struct aiectr_page *page, const struct table *table)
{
	struct aiectr_site_range array = table->array;
	struct rows columns = { 0 }, tiles = { 0 };
	bool shims = table->kind == AIECTR_MODULE_SHIM;
	size_t members = 0;
	int err = 0;

	for (unsigned int column = 0; column < array.report->board.info.columns && !err; column++)
		err = add_member(&columns, table, aiectr_column_range(array, column),
				 (struct aiectr_tile){ column, 0 });
	for (const struct aiectr_site *site = array.first; site < array.end && !err; site++)
		err = add_member(&tiles, table, aiectr_tile_range(array, site), site->tile);
	for (size_t i = 0; i < columns.count; i++)
		members += columns.items[i].members;

	/* One column alone would only repeat the array's figures, and so would one tile. */
	if (!err && members > 1)
		write_rows(page, table, &columns, "COLUMN", true);
	if (!err && !shims && (tiles.count > 1 || (tiles.count && tiles.items->members > members)))
		write_rows(page, table, &tiles,
			   table->kind == AIECTR_MODULE_CORE ? "TILE" : "MEMORY TILE", false);
	free_rows(&columns);
	free_rows(&tiles);
	return err;
}

static int write_item_tables(struct aiectr_page *page, struct aiectr_site_range array,
			     unsigned int kind)
{
	struct table table = { .array = array, .kind = kind };

	for (size_t item = 0; item < aiectr_item_count(array); item++) {
		if (aiectr_item_of(array, item).kind == kind)
			table.items[table.item_count++] = item;
		if (table.item_count < MAX_ITEMS && item + 1 < aiectr_item_count(array))
			continue;
		if (table.item_count && write_item_table(page, &table))
			return -1;
		table.item_count = 0;
	}
	return 0;
}

static void write_where(struct aiectr_page *page, struct aiectr_site_range array, unsigned int kind,
			bool counted)
{
	char names[AIECTR_MESSAGE_SIZE];
	struct aiectr_tiles tiles = { 0 };
	size_t count = 0;

	for (const struct aiectr_site *site = array.first; site < array.end; site++) {
		struct aiectr_site_range range = aiectr_tile_range(array, site);

		if (aiectr_range_has(range, kind) && aiectr_range_counted(range, kind) == counted &&
		    !aiectr_tiles_add(&tiles, site->tile))
			count++;
	}
	aiectr_tiles_format(&tiles, names, sizeof(names));
	aiectr_tiles_free(&tiles);
	if (kind == AIECTR_MODULE_SHIM)
		strip_row_numbers(names);
	if (count)
		aiectr_page_field(page, counted ? "Counted in" : "Nothing in", "%s%s %s",
				  aiectr_site_kind_noun(kind), aiectr_plural(count), names);
}

static int write_selection(struct aiectr_page *page, struct aiectr_site_range array)
{
	static const unsigned int kinds[] = { AIECTR_MODULE_CORE, AIECTR_MODULE_MEMTILE,
					      AIECTR_MODULE_SHIM };
	const struct aiectr_selection *selection = array.report->layout->selections[array.selection];
	const struct aiectr_metric_set *set = selection->set;
	struct aiectr_table *table = aiectr_table_on(page);

	aiectr_page_heading(page, "%s%s%s", aiectr_selection_title(selection),
			    set->summary ? ": " : "", set->summary ? set->summary : "");
	for (size_t item = 0; item < aiectr_item_count(array); item++)
		item_row(table, array, item);
	if (page->is_summary)
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		if (write_item_tables(page, array, kinds[i]))
			return -1;
	}

	if (page->format == AIECTR_FORMAT_HTML)
		aiectr_html_selection_maps(page, array);

	aiectr_page_gap(page);
	for (size_t i = 0; i < 2 * ARRAY_SIZE(kinds); i++)
		write_where(page, array, kinds[i % ARRAY_SIZE(kinds)], i < ARRAY_SIZE(kinds));
	for (size_t i = 0; i < set->caveats.count; i++)
		aiectr_page_field(page, i ? "" : "Caveats", "%s", set->caveats.texts[i]);
	return 0;
}

int aiectr_page_selections(struct aiectr_page *page, const struct aiectr_report *report)
{
	if (report->layout->selection_count && report->busiest->idle_share >= 0.005) {
		aiectr_page_gap(page);
		aiectr_page_paragraph(
			page,
			"Unlike the verdict, the figures below include the idle %.0f%% of the run.",
			100 * report->busiest->idle_share);
	}
	for (size_t selection = 0; selection < report->layout->selection_count; selection++) {
		if (write_selection(page, aiectr_array_range(report, selection)))
			return -1;
	}
	return 0;
}
