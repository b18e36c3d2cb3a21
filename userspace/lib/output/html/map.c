// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Heat maps of the array, with the shims at the bottom. Each tile has a number as well as a shade.
 * Rows and columns in which nothing happened are left out.
 */

#include <math.h>
#include <stdlib.h>

#include "output/html/map.h"
#include "output/html/path.h"
#include "output/html/svg.h"
#include "plan/counters.h"
#include "profile/resources.h"

#define MAX_MAPS_OF_A_SELECTION 12
/* No real array has nearly this many tiles. The limit bounds a map whatever a recording claims. */
#define MAX_CELLS      1024
#define MAX_CELL_WIDTH 44
#define CELL_HEIGHT    30
#define MIN_WIDTH      300
#define LEFT	       72
#define BOTTOM	       18

enum state {
	UNMEASURED,
	UNUSED,
	KNOWN,
	UNKNOWN,
	STATES
};

static const char *const state_classes[STATES] = { "off", "never", "on", "unknown" };

/* Rows are counted upwards through the shims, the memory tiles and the cores. */
struct map {
	unsigned int columns, rows, first_core_row;
	/* The columns and the rows that are drawn. */
	struct shown {
		unsigned int items[MAX_CELLS], count;
	} x_axis, y_axis;
	enum aiectr_figure_unit unit;
	/* The value that gets the darkest shade. */
	double max;
	/* What the legend calls a tile in the state UNUSED. */
	const char *unused;
	/* The rows of shims and memory tiles are drawn even if they are empty. */
	bool has_all_kinds;
	const struct cell *limiter;
	struct cell {
		enum state state;
		double value;
		const char *name;
	} cells[MAX_CELLS];
};

/* Returns NULL if the array has too many tiles, or if memory is lacking. */
static struct map *new_map(const struct aiectr_ioc_info *info, enum aiectr_figure_unit unit,
			   const char *unused)
{
	unsigned int rows = 1 + info->memtile_rows + info->core_rows;
	struct map *map;

	if (!info->columns || (u64)rows * info->columns > MAX_CELLS)
		return NULL;
	map = aiectr_calloc(1, sizeof(*map));
	if (!map)
		return NULL;
	map->columns = info->columns;
	map->rows = rows;
	map->first_core_row = 1 + info->memtile_rows;
	map->unit = unit;
	map->unused = unused;
	return map;
}

/* Returns NULL if the tile is outside the array. */
static struct cell *cell_of(struct map *map, unsigned int kind, struct aiectr_tile tile)
{
	u64 row = kind == AIECTR_MODULE_MEMTILE ? 1 : map->first_core_row;

	row = kind == AIECTR_MODULE_SHIM ? 0 : row + tile.row;
	if (tile.column >= map->columns || row >= map->rows)
		return NULL;
	return &map->cells[(u64)tile.column * map->rows + row];
}

static void place(struct map *map, unsigned int kind, struct aiectr_tile tile, struct cell cell)
{
	struct cell *to = cell_of(map, kind, tile);

	if (!to)
		return;
	if (cell.state == KNOWN && !isfinite(cell.value))
		cell.state = UNKNOWN;
	if (cell.state == KNOWN)
		map->max = fmax(map->max, cell.value);
	/* A tile with several channels shows its busiest. */
	if (to->state != KNOWN || (cell.state == KNOWN && cell.value > to->value))
		*to = cell;
}

static const struct cell *cell_at(const struct map *map, unsigned int x, unsigned int y)
{
	return &map->cells[map->x_axis.items[x] * map->rows + map->y_axis.items[y]];
}

static bool any_in_use(const struct cell *cells, size_t count, size_t stride)
{
	for (size_t i = 0; i < count; i++) {
		if (cells[i * stride].state >= KNOWN)
			return true;
	}
	return false;
}

static void crop(struct map *map)
{
	for (size_t column = 0; column < map->columns; column++) {
		if (any_in_use(&map->cells[column * map->rows], map->rows, 1))
			map->x_axis.items[map->x_axis.count++] = column;
	}
	for (unsigned int row = 0; row < map->rows; row++) {
		if (any_in_use(&map->cells[row], map->columns, map->rows) ||
		    (map->has_all_kinds && row < map->first_core_row))
			map->y_axis.items[map->y_axis.count++] = row;
	}
}

static size_t count_tiles(const struct map *map, enum state state)
{
	size_t count = 0;

	for (unsigned int i = 0; i < map->x_axis.count * map->y_axis.count; i++)
		count += cell_at(map, i / map->y_axis.count, i % map->y_axis.count)->state == state;
	return count;
}

/* The row as the names of tiles have it, which count from the first row of their kind. */
static unsigned int row_within_kind(const struct map *map, unsigned int row)
{
	return row - (row >= map->first_core_row ? map->first_core_row : !!row);
}

static double top_of(const struct map *map, unsigned int y)
{
	return 1 + (map->y_axis.count - 1 - y) * CELL_HEIGHT;
}

static void draw_cell(struct aiectr_page *page, const struct map *map, unsigned int i,
		      unsigned int j, double width)
{
	const struct cell *cell = cell_at(map, i, j);
	unsigned int row = map->y_axis.items[j];
	struct aiectr_tile tile = { map->x_axis.items[i], row_within_kind(map, row) };
	double x = LEFT + i * width, y = top_of(map, j);
	int percent = 0;

	aiectr_html_markup(page,
			   "<rect class=\"%s%s%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"",
			   state_classes[cell->state], row < map->first_core_row ? " traffic" : "",
			   cell == map->limiter ? " limiter" : "", aiectr_svg_scale(x + 1.5),
			   aiectr_svg_scale(y + 1.5), aiectr_svg_scale(width - 3),
			   aiectr_svg_scale(CELL_HEIGHT - 3));
	if (cell->state == UNMEASURED) {
		aiectr_html_markup(page, "/>\n");
		return;
	}
	if (cell->state == KNOWN) {
		percent = (int)lround(100 * fmax(cell->value, 0) / map->max);
		aiectr_html_markup(page, " fill-opacity=\"%d%%\"", 10 + percent * 52 / 100);
	}
	aiectr_html_markup(page, "><title>");
	aiectr_html_text(page, "%s: %s", cell->name ? cell->name : aiectr_tile_word(tile).text,
			 cell->state == KNOWN	? aiectr_value_word(cell->value, map->unit).text :
			 cell->state == UNKNOWN ? "unknown" :
						  map->unused);
	aiectr_html_markup(page, "</title></rect>");
	aiectr_svg_label(page, cell->state == KNOWN ? "cell" : "mid", x + width / 2,
			 y + CELL_HEIGHT / 2.0,
			 cell->state == KNOWN	? aiectr_word_of("%d", percent).text :
			 cell->state == UNKNOWN ? "?" :
						  "\u00d7");
}

static void draw_labels(struct aiectr_page *page, const struct map *map, double width)
{
	double below = map->y_axis.count * CELL_HEIGHT + BOTTOM / 2.0 + 1;

	aiectr_svg_label(page, "end", LEFT - 6, below, "column");
	for (unsigned int x = 0; x < map->x_axis.count; x++)
		aiectr_svg_label(page, "column mid", LEFT + (x + 0.5) * width, below,
				 aiectr_word_of("%u", map->x_axis.items[x]).text);
	for (unsigned int y = 0; y < map->y_axis.count; y++) {
		unsigned int row = map->y_axis.items[y];
		struct aiectr_word name =
			aiectr_word_of("%s %u", row < map->first_core_row ? "memory" : "core",
				       row_within_kind(map, row));

		aiectr_svg_label(page, "lane end", LEFT - 6, top_of(map, y) + CELL_HEIGHT / 2.0,
				 row ? name.text : "shim");
	}
}

/* The map must have been cropped. Returns the width that it takes. */
static int draw(struct aiectr_page *page, struct map *map, const char *title)
{
	double size = fmin(MAX_CELL_WIDTH,
			   (double)(AIECTR_PICTURE_WIDTH - LEFT) / map->x_axis.count);
	int width = (int)ceil(LEFT + map->x_axis.count * size);
	int room = width < MIN_WIDTH ? MIN_WIDTH : width;

	if (map->unit == AIECTR_FIGURE_SHARE || !map->max)
		map->max = fmax(map->max, 1);
	if (!aiectr_picture_begin(page, "map", room, title))
		return 0;
	aiectr_html_text(page, "in percent");
	if (map->unit != AIECTR_FIGURE_SHARE || map->max != 1)
		aiectr_html_text(page, " of %s", aiectr_value_word(map->max, map->unit).text);
	aiectr_picture_begin_svg(page, width, (int)map->y_axis.count * CELL_HEIGHT + BOTTOM, title);
	for (unsigned int i = 0; i < map->x_axis.count * map->y_axis.count; i++)
		draw_cell(page, map, i / map->y_axis.count, i % map->y_axis.count, size);
	draw_labels(page, map, size);
	aiectr_picture_end_svg(page);
	if (map->limiter)
		aiectr_picture_key(page, "limiter", "limiter");
	if (count_tiles(map, UNUSED))
		aiectr_picture_key(page, "never", map->unused);
	if (count_tiles(map, UNKNOWN))
		aiectr_picture_key(page, "unknown", "unknown");
	if (count_tiles(map, UNMEASURED))
		aiectr_picture_key(page, "off", "not measured");
	aiectr_picture_end(page);
	return room;
}

static void place_resources(struct map *map, const struct aiectr_resources *list)
{
	for (const struct aiectr_resource *at = list->items; at < list->items + list->count; at++) {
		unsigned int kind = !strcmp(at->kind, "shim")	 ? AIECTR_MODULE_SHIM :
				    !strcmp(at->kind, "memtile") ? AIECTR_MODULE_MEMTILE :
								   AIECTR_MODULE_CORE;
		struct aiectr_tile tile;

		if (strcmp(at->kind, "link") != 0 && aiectr_tile_scan(at->tile.text, &tile))
			place(map, kind, tile, (struct cell){ KNOWN, at->busy_share, at->name });
	}
}

static void place_unused(struct map *map, const struct aiectr_layout *layout,
			 enum aiectr_counter_role role)
{
	aiectr_for_each_counter(counter, layout, role)
		place(map, counter->site->kind, counter->site->tile,
		      (struct cell){ .state = UNUSED });
}

int aiectr_html_share_map(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_scope *run = &report->run;
	const struct aiectr_channel *channel = aiectr_limiting_channel(run);
	struct map *map = new_map(&report->board.info, AIECTR_FIGURE_SHARE, "not used");
	const char *title = run->diagnosis.load_source == AIECTR_LOAD_STATIC ?
				    "Busy share, estimated for shims," :
				    "Busy share of each tile,";
	struct aiectr_resources resources;
	int width;

	if (!map)
		return 0;
	map->has_all_kinds = true;
	for (size_t i = 0; i < report->tile_count; i++)
		place(map, AIECTR_MODULE_CORE, report->tiles[i].tile,
		      (struct cell){ .state = aiectr_tile_never_ran(&report->tiles[i]) ? UNUSED :
											 UNKNOWN });
	if (aiectr_all_channels_listed(run) || aiectr_shims_saw_nothing(&report->shims))
		place_unused(map, report->layout, AIECTR_ROLE_RUNNING);
	if (aiectr_all_channels_listed(run))
		place_unused(map, report->layout, AIECTR_ROLE_MEMTILE_RUNNING);
	resources = aiectr_resources_of(run);
	place_resources(map, &resources);
	if (aiectr_code_limits(run))
		map->limiter = cell_of(map, AIECTR_MODULE_CORE, run->core.tile);
	else if (channel && !channel->name)
		map->limiter = cell_of(map, channel->module, channel->tile);
	crop(map);
	width = map->x_axis.count ? draw(page, map, title) : 0;
	free(resources.items);
	free(map);
	return width;
}

static void place_item(struct map *map, struct aiectr_site_range array, size_t number,
		       unsigned int kind)
{
	for (const struct aiectr_site *site = array.first; site < array.end; site++) {
		struct aiectr_site_range range = aiectr_tile_range(array, site);

		if (aiectr_range_has(range, kind))
			place(map, kind, site->tile,
			      (struct cell){ aiectr_range_counted(range, kind) ? KNOWN : UNUSED,
					     .value = aiectr_item_value(range, number).value });
	}
	crop(map);
}

/* A figure gets no map if it has one tile or only zeros, as that would repeat the array's value. */
void aiectr_html_selection_maps(struct aiectr_page *page, struct aiectr_site_range array)
{
	size_t maps = 0;

	for (size_t number = 0; number < aiectr_item_count(array); number++) {
		struct aiectr_item item = aiectr_item_of(array, number);
		struct map *map = new_map(&array.report->board.info, item.unit, "counted nothing");

		if (map)
			place_item(map, array, number, item.kind);
		if (map && count_tiles(map, KNOWN) > 1 && map->max &&
		    maps++ < MAX_MAPS_OF_A_SELECTION)
			draw(page, map, item.name);
		free(map);
	}
	if (maps > MAX_MAPS_OF_A_SELECTION)
		aiectr_page_note(page,
				 "Left out: the maps of %zu more; --format csv has their values",
				 maps - MAX_MAPS_OF_A_SELECTION);
}
