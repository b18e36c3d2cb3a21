// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Heat maps of the array. Each tile has a number as well as a shade, and row 0 is at the bottom. */

#include <math.h>
#include <stdlib.h>

#include "output/html/map.h"
#include "output/html/svg.h"
#include "profile/set_values.h"

#define MAX_MAPS_OF_A_SELECTION 12
/* No real array has nearly this many tiles. The limit bounds a map whatever a recording claims. */
#define MAX_CELLS    1024
#define LARGEST_CELL 32
#define LEAST_WIDTH  330
#define LEFT	     22
#define BOTTOM	     18

enum state {
	UNMEASURED,
	KNOWN,
	NEVER_RAN,
	UNKNOWN,
	STATES
};

static const char *const state_looks[STATES] = { "off", "on", "never", "unknown" };

struct map {
	unsigned int columns, rows;
	enum aiectr_figure_unit unit;
	/* The value that gets the darkest shade. */
	double most;
	/* What the legend calls a tile in the state NEVER_RAN. */
	const char *never;
	struct cell {
		enum state state;
		double value;
		const char *remark;
		bool busiest;
	} cells[MAX_CELLS];
};

/* Returns NULL if the array has no tiles of @kind or too many, or if memory is lacking. */
static struct map *new_map(const struct aiectr_ioc_info *info, unsigned int kind,
			   enum aiectr_figure_unit unit)
{
	unsigned int rows = kind == AIECTR_MODULE_MEMTILE ? info->memtile_rows : info->core_rows;
	struct map *map;

	rows = kind == AIECTR_MODULE_SHIM ? 1 : rows;
	if (!rows || !info->columns || (u64)rows * info->columns > MAX_CELLS)
		return NULL;
	map = aiectr_calloc(1, sizeof(*map));
	if (!map)
		return NULL;
	map->columns = info->columns;
	map->rows = rows;
	map->unit = unit;
	return map;
}

static void place(struct map *map, struct aiectr_tile tile, struct cell cell)
{
	if (tile.column >= map->columns || tile.row >= map->rows)
		return;
	if (cell.state == KNOWN && !isfinite(cell.value))
		cell.state = UNKNOWN;
	if (cell.state == KNOWN)
		map->most = fmax(map->most, cell.value);
	map->cells[tile.column * map->rows + tile.row] = cell;
}

static size_t count_tiles(const struct map *map, enum state state)
{
	size_t count = 0;

	for (unsigned int i = 0; i < map->columns * map->rows; i++)
		count += map->cells[i].state == state;
	return count;
}

static void draw_cell(struct aiectr_page *page, const struct map *map, struct aiectr_tile tile,
		      double size)
{
	const struct cell *cell = &map->cells[tile.column * map->rows + tile.row];
	double x = LEFT + tile.column * size, y = 1 + (map->rows - 1 - tile.row) * size;
	int percent = 0, side = aiectr_svg_fine(size - 3);

	aiectr_html_markup(page,
			   "<rect class=\"%s%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"",
			   state_looks[cell->state], cell->busiest ? " busiest" : "",
			   aiectr_svg_fine(x + 1.5), aiectr_svg_fine(y + 1.5), side, side);
	if (cell->state == UNMEASURED) {
		aiectr_html_markup(page, "/>\n");
		return;
	}
	if (cell->state == KNOWN) {
		percent = (int)lround(100 * fmax(cell->value, 0) / map->most);
		aiectr_html_markup(page, " fill-opacity=\"%d%%\"", 12 + percent * 88 / 100);
	}
	aiectr_html_markup(page, "><title>%s: ", aiectr_tile_word(tile).text);
	aiectr_html_text(page, "%s%s%s",
			 cell->state == KNOWN	? aiectr_value_word(cell->value, map->unit).text :
			 cell->state == UNKNOWN ? "unknown" :
						  map->never,
			 cell->remark ? ", " : "", cell->remark ? cell->remark : "");
	aiectr_html_markup(page, "</title></rect>");

	aiectr_svg_label(page,
			 cell->state != KNOWN ? "mid" :
			 percent > 68	      ? "cell deep" :
						"cell",
			 x + size / 2, y + size / 2,
			 cell->state == KNOWN	? aiectr_word_of("%d", percent).text :
			 cell->state == UNKNOWN ? "?" :
						  "\u00d7");
}

static void draw_numbers(struct aiectr_page *page, const struct map *map, double size)
{
	for (unsigned int i = 0; i < map->columns || i < map->rows; i++) {
		struct aiectr_word number = aiectr_word_of("%u", i);

		if (i < map->columns)
			aiectr_svg_label(page, "column mid", LEFT + (i + 0.5) * size,
					 map->rows * size + BOTTOM / 2.0 + 1, number.text);
		if (i < map->rows)
			aiectr_svg_label(page, "row end", LEFT - 6,
					 1 + (map->rows - i - 0.5) * size, number.text);
	}
}

static void write_keys(struct aiectr_page *page, const struct map *map, bool has_busiest)
{
	char text[128];

	if (map->unit == AIECTR_FIGURE_SHARE && map->most == 1)
		snprintf(text, sizeof(text), "0 to 100%%");
	else
		snprintf(text, sizeof(text), "0 to 100%% of %s",
			 aiectr_value_word(map->most, map->unit).text);
	if (count_tiles(map, KNOWN))
		aiectr_picture_key(page, "ramp", text);
	if (has_busiest)
		aiectr_picture_key(page, "busiest", "busiest tile");
	if (count_tiles(map, NEVER_RAN))
		aiectr_picture_key(page, "never", map->never);
	if (count_tiles(map, UNKNOWN))
		aiectr_picture_key(page, "unknown", "unknown");
	if (count_tiles(map, UNMEASURED))
		aiectr_picture_key(page, "off", "not measured");
}

static void draw(struct aiectr_page *page, struct map *map, const char *title, unsigned int kind,
		 bool has_busiest)
{
	double size = fmin(LARGEST_CELL, (double)(AIECTR_PICTURE_WIDTH - LEFT) / map->columns);
	int width = (int)ceil(LEFT + map->columns * size);

	if (map->unit == AIECTR_FIGURE_SHARE || !map->most)
		map->most = fmax(map->most, 1);
	if (!aiectr_picture_begin(page, "map", width < LEAST_WIDTH ? LEAST_WIDTH : width, title))
		return;
	aiectr_html_text(page, "by %s%s", aiectr_site_kind_noun(kind),
			 width > 2 * LEAST_WIDTH && map->rows > 1 ?
				 ": columns across, rows upwards" :
				 "");
	aiectr_picture_draw(page, width, (int)(map->rows * size) + BOTTOM, title);
	for (unsigned int i = 0; i < map->columns * map->rows; i++)
		draw_cell(page, map, (struct aiectr_tile){ i / map->rows, i % map->rows }, size);
	draw_numbers(page, map, size);
	aiectr_picture_drawn(page);
	write_keys(page, map, has_busiest);
	aiectr_picture_end(page);
}

void aiectr_html_share_map(struct aiectr_page *page, const struct aiectr_report *report)
{
	struct map *map = new_map(&report->board.info, AIECTR_MODULE_CORE, AIECTR_FIGURE_SHARE);
	bool has_busiest = report->tile_count > 1 && !report->busiest->no_data;

	if (!map)
		return;
	map->never = "never computed";
	for (size_t i = 0; i < report->tile_count; i++) {
		const struct aiectr_tile_result *tile = &report->tiles[i];

		place(map, tile->tile,
		      (struct cell){ aiectr_tile_never_ran(tile) ? NEVER_RAN : KNOWN,
				     tile->no_data ? NAN : tile->compute_share,
				     tile->no_data ? NULL :
						     aiectr_verdict_name(aiectr_tile_verdict(tile)),
				     has_busiest && tile == report->busiest });
	}
	draw(page, map, "Compute share", AIECTR_MODULE_CORE, has_busiest);
	free(map);
}

/* The map ends at the last column that counted anything; the text names the other tiles. */
static void place_item(struct map *map, struct aiectr_site_range array, size_t number,
		       unsigned int kind)
{
	unsigned int columns = 0;

	map->never = "counted nothing";
	for (const struct aiectr_site *site = array.first; site < array.end; site++) {
		struct aiectr_site_range range = aiectr_tile_range(array, site);
		struct cell cell = { .state = KNOWN };

		if (!aiectr_range_has(range, kind))
			continue;
		cell.value = aiectr_item_value(range, number).value;
		if (!aiectr_range_counted(range, kind))
			cell.state = NEVER_RAN;
		else if (site->tile.column >= columns)
			columns = site->tile.column + 1;
		place(map, site->tile, cell);
	}
	if (columns < map->columns)
		map->columns = columns;
}

/* A figure gets no map if it has one tile or only zeros, as that would repeat the array's value. */
void aiectr_html_selection_maps(struct aiectr_page *page, struct aiectr_site_range array)
{
	size_t maps = 0;

	for (size_t number = 0; number < aiectr_item_count(array); number++) {
		struct aiectr_item item = aiectr_item_of(array, number);
		struct map *map = new_map(&array.report->board.info, item.kind, item.unit);

		if (map)
			place_item(map, array, number, item.kind);
		if (map && count_tiles(map, KNOWN) > 1 && map->most &&
		    maps++ < MAX_MAPS_OF_A_SELECTION)
			draw(page, map, item.name, item.kind, false);
		free(map);
	}
	if (maps > MAX_MAPS_OF_A_SELECTION)
		aiectr_page_note(page,
				 "Left out: the maps of %zu more; --format csv has their values",
				 maps - MAX_MAPS_OF_A_SELECTION);
}
