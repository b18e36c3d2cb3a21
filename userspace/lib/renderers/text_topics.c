// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The figures of a report's sets and the counts of its events, as text. The array comes first, with
 * a line for each figure. Columns and tiles follow, where they differ from it: those that read
 * alike share a row, and of many rows only the extremes are shown.
 */

#include <math.h>
#include <stdlib.h>

#include "analysis/figures.h"
#include "renderers/layout.h"
#include "renderers/render.h"

#define MOST_ROWS 8
/* What fits into 80 columns beside the names of the tiles. */
#define ITEMS_ACROSS 5
#define NAMES_WIDTH  17

/* The figures of one kind of tile; or the counts, where a topic has no figures. */
struct sheet {
	struct aiectr_scope array;
	unsigned int kind;
	size_t items[ITEMS_ACROSS];
	size_t item_count;
};

/* Tiles or columns that read alike. */
struct row {
	struct aiectr_word cells[ITEMS_ACROSS];
	double rank;
	struct aiectr_tiles tiles;
	size_t members;
};

struct rows {
	struct row *items;
	size_t count;
};

static size_t count_items(const struct aiectr_metric_set *set)
{
	return set->figure_count ? set->figure_count : set->event_count;
}

static unsigned int kind_of_item(const struct aiectr_metric_set *set, size_t item)
{
	return set->figure_count ? set->figures[item].kind :
				   aiectr_kind_of_module(set->events[item].start.module);
}

static struct aiectr_figure item_in(struct aiectr_scope scope, size_t item, struct aiectr_word *word)
{
	const struct aiectr_metric_set *set = aiectr_scope_set(scope);
	struct aiectr_figure result = set->figure_count ?
					      aiectr_scope_figure(scope, &set->figures[item]) :
					      aiectr_scope_count(scope, item);

	*word = aiectr_value_word(result.value, set->figure_count ? set->figures[item].unit :
								    AIECTR_FIGURE_COUNT);
	return result;
}

static void write_item(struct aiectr_scope array, size_t item, FILE *stream)
{
	const struct aiectr_metric_set *set = aiectr_scope_set(array);
	const char *meaning = set->figure_count ? set->figures[item].meaning : NULL;
	const char *name = set->figure_count ? set->figures[item].name : set->events[item].label;
	char lead[128], doubt[64] = "";
	struct aiectr_word word;
	struct aiectr_figure result = item_in(array, item, &word);

	if (isnan(result.value))
		snprintf(doubt, sizeof(doubt), "(unknown)");
	else if (result.coverage < 0.995)
		snprintf(doubt, sizeof(doubt), "(from %.0f%% of the time)", 100 * result.coverage);
	snprintf(lead, sizeof(lead), "  %2zu %-*s %10s%s", item + 1, 24, name, word.text,
		 meaning || *doubt ? "  " : "");
	aiectr_paragraph(stream, lead, "%s%s%s", meaning ? meaning : "",
			 meaning && *doubt ? " " : "", doubt);
}

static int add_member(struct rows *rows, const struct sheet *sheet, struct aiectr_scope scope,
		      struct aiectr_tile tile)
{
	struct row fresh = { .rank = -INFINITY }, *row = rows->items, *items;

	if (!aiectr_scope_counted(scope, sheet->kind))
		return 0;
	for (size_t i = sheet->item_count; i--;) {
		struct aiectr_word word;
		double value = item_in(scope, sheet->items[i], &word).value;

		snprintf(fresh.cells[i].text, sizeof(word.text), "%s", word.text);
		fresh.rank = isnan(value) ? fresh.rank : value;
	}

	for (size_t i = 0; i < rows->count; i++, row++) {
		if (!memcmp(row->cells, fresh.cells, sizeof(fresh.cells))) {
			row->members++;
			return aiectr_tiles_add(&row->tiles, tile);
		}
	}
	items = aiectr_grow(rows->items, rows->count, sizeof(fresh));
	if (!items)
		return -1;
	rows->items = items;
	fresh.members = 1;
	items[rows->count] = fresh;
	return aiectr_tiles_add(&items[rows->count++].tiles, tile);
}

static void free_rows(struct rows *rows)
{
	for (size_t i = 0; i < rows->count; i++)
		aiectr_tiles_free(&rows->items[i].tiles);
	free(rows->items);
}

/* Columns are kept as the tiles of row 0, and lose that row here. */
static void drop_rows(char *names)
{
	for (char *row; (row = strstr(names, "_0"));)
		memmove(row, row + 2, strlen(row + 2) + 1);
}

static void name_cell(struct aiectr_table *table, const struct row *row, bool columns)
{
	char names[AIECTR_MESSAGE_SIZE];

	aiectr_tiles_spell(&row->tiles, names, sizeof(names));
	if (columns)
		drop_rows(names);
	if (strlen(names) <= NAMES_WIDTH)
		aiectr_table_cell(table, "%s", names);
	else
		aiectr_table_cell(table, "%.*s and %zu more", (int)strcspn(names, ":,"), names,
				  row->members - 1);
}

static int compare_rows(const void *left, const void *right)
{
	const struct row *a = left, *b = right;

	return (a->rank < b->rank) - (a->rank > b->rank);
}

static int write_rows(const struct sheet *sheet, struct rows *rows, const char *heading,
		      bool columns, FILE *stream)
{
	const char *headings[ITEMS_ACROSS + 2] = { heading };
	struct aiectr_word numbers[ITEMS_ACROSS];
	bool cut = rows->count > MOST_ROWS;
	struct aiectr_table table;

	for (size_t i = 0; i < sheet->item_count; i++) {
		snprintf(numbers[i].text, sizeof(numbers[i].text), ">(%zu)", sheet->items[i] + 1);
		headings[i + 1] = numbers[i].text;
	}
	if (cut)
		qsort(rows->items, rows->count, sizeof(*rows->items), compare_rows);

	aiectr_table_begin(&table, headings);
	for (size_t i = 0; i < rows->count; i++) {
		if (cut && i >= MOST_ROWS / 2 && i < rows->count - MOST_ROWS / 2)
			continue;
		name_cell(&table, &rows->items[i], columns);
		for (size_t n = 0; n < sheet->item_count; n++)
			aiectr_table_cell(&table, "%s", rows->items[i].cells[n].text);
	}
	fputc('\n', stream);
	if (aiectr_table_print(&table, stream))
		return -1;
	if (cut)
		fprintf(stream,
			"  The highest and lowest of %zu rows; --format json has them all\n",
			rows->count);
	return 0;
}

static int write_sheet(const struct sheet *sheet, FILE *stream)
{
	struct aiectr_scope array = sheet->array;
	struct rows columns = { 0 }, tiles = { 0 };
	bool shims = sheet->kind == AIECTR_MODULE_SHIM;
	size_t members = 0;
	int err = 0;

	for (unsigned int column = 0; column < array.report->board.info.columns && !err; column++)
		err = add_member(&columns, sheet, aiectr_column_scope(array, column),
				 (struct aiectr_tile){ column, 0 });
	for (const struct aiectr_site *site = array.first; site < array.end && !err; site++)
		err = add_member(&tiles, sheet, aiectr_tile_scope(array, site), site->tile);
	for (size_t i = 0; i < columns.count; i++)
		members += columns.items[i].members;

	/* One column alone would only repeat the array's figures, and so would one tile. */
	if (!err && members > 1)
		err = write_rows(sheet, &columns, "COLUMN", true, stream);
	if (!err && !shims && (tiles.count > 1 || (tiles.count && tiles.items->members > members)))
		err = write_rows(sheet, &tiles,
				 sheet->kind == AIECTR_MODULE_CORE ? "TILE" : "MEMORY TILE", false,
				 stream);
	free_rows(&columns);
	free_rows(&tiles);
	return err;
}

static int write_sheets(struct aiectr_scope array, unsigned int kind, FILE *stream)
{
	const struct aiectr_metric_set *set = aiectr_scope_set(array);
	struct sheet sheet = { .array = array, .kind = kind };

	for (size_t item = 0; item < count_items(set); item++) {
		if (kind_of_item(set, item) == kind)
			sheet.items[sheet.item_count++] = item;
		if (sheet.item_count < ITEMS_ACROSS && item + 1 < count_items(set))
			continue;
		if (sheet.item_count && write_sheet(&sheet, stream))
			return -1;
		sheet.item_count = 0;
	}
	return 0;
}

static void write_where(struct aiectr_scope array, unsigned int kind, bool counted, FILE *stream)
{
	char names[AIECTR_MESSAGE_SIZE];
	struct aiectr_tiles tiles = { 0 };
	size_t count = 0;

	for (const struct aiectr_site *site = array.first; site < array.end; site++) {
		struct aiectr_scope scope = aiectr_tile_scope(array, site);

		if (aiectr_scope_has(scope, kind) && aiectr_scope_counted(scope, kind) == counted &&
		    !aiectr_tiles_add(&tiles, site->tile))
			count++;
	}
	aiectr_tiles_spell(&tiles, names, sizeof(names));
	aiectr_tiles_free(&tiles);
	if (kind == AIECTR_MODULE_SHIM)
		drop_rows(names);
	if (count)
		aiectr_field(stream, counted ? "Counted in" : "Nothing in", "%s%s %s",
			     aiectr_site_kind_noun(kind), aiectr_plural(count), names);
}

static int write_topic(struct aiectr_scope array, FILE *stream)
{
	static const unsigned int kinds[] = { AIECTR_MODULE_CORE, AIECTR_MODULE_MEMTILE,
					      AIECTR_MODULE_SHIM };
	const struct aiectr_topic *topic = array.report->layout->topics[array.topic];
	const struct aiectr_metric_set *set = topic->set;

	fputc('\n', stream);
	aiectr_paragraph(stream, "", "%s%s%s", aiectr_topic_title(topic), set->summary ? ": " : "",
			 set->summary ? set->summary : "");
	for (size_t item = 0; item < count_items(set); item++)
		write_item(array, item, stream);
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		if (write_sheets(array, kinds[i], stream))
			return -1;
	}

	fputc('\n', stream);
	for (size_t i = 0; i < 2 * ARRAY_SIZE(kinds); i++)
		write_where(array, kinds[i % ARRAY_SIZE(kinds)], i < ARRAY_SIZE(kinds), stream);
	for (size_t i = 0; i < set->caveats.count; i++)
		aiectr_field(stream, i ? "" : "Caveats", "%s", set->caveats.texts[i]);
	return 0;
}

int aiectr_text_write_topics(const struct aiectr_report *report, FILE *stream)
{
	if (report->layout->topic_count && report->lead->idle_share >= 0.005)
		fprintf(stream,
			"\nUnlike the verdict, the figures below include the idle %.0f%% of the run.\n",
			100 * report->lead->idle_share);
	for (size_t topic = 0; topic < report->layout->topic_count; topic++) {
		if (write_topic(aiectr_array_scope(report, topic), stream))
			return -1;
	}
	return 0;
}
