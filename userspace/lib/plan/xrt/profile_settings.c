// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * As for AMD's profiler, a module of a tile has one set: that of the narrowest item that covers it,
 * and among equals the last. So each item is applied to a grid of the largest array, and each set then
 * gets the tiles that are left with it.
 */

#include <stdlib.h>
#include <strings.h>

#include "engine/chip.h"
#include "engine/events.h"
#include "metrics/catalogue.h"
#include "metrics/words.h"
#include "plan/plan.h"
#include "plan/xrt/profile_settings.h"

#define SECTION	     "AIE_profile_settings."
#define OLD	     "Debug.aie_profile_"
#define INTERVAL     SECTION "interval_us"
#define OLD_INTERVAL OLD "interval_us"
#define MAX_CHOICES  64

/* A later key overrides an earlier one. */
static const struct key {
	const char *name;
	unsigned int module;
} keys[] = {
	{ OLD "core_metrics", AIECTR_MODULE_CORE },
	{ OLD "memory_metrics", AIECTR_MODULE_MEMORY },
	{ OLD "shim_metrics", AIECTR_MODULE_SHIM },
	{ OLD "interface_metrics", AIECTR_MODULE_SHIM },
	{ SECTION "graph_based_aie_metrics", AIECTR_MODULE_CORE },
	{ SECTION "graph_based_aie_memory_metrics", AIECTR_MODULE_MEMORY },
	{ SECTION "graph_based_memory_tile_metrics", AIECTR_MODULE_MEMTILE },
	{ SECTION "graph_based_interface_tile_metrics", AIECTR_MODULE_SHIM },
	{ SECTION "tile_based_aie_metrics", AIECTR_MODULE_CORE },
	{ SECTION "tile_based_aie_memory_metrics", AIECTR_MODULE_MEMORY },
	{ SECTION "tile_based_memory_tile_metrics", AIECTR_MODULE_MEMTILE },
	{ SECTION "tile_based_interface_tile_metrics", AIECTR_MODULE_SHIM },
};

/* Where several items cover a tile, the one whose scope comes later here wins. */
enum item_scope {
	ITEM_ALL,
	ITEM_RANGE,
	ITEM_TILE,
	ITEM_SCOPES,
};

/* One item of a setting, such as "{1,0}:{2,3}:stalls" or "4:7:input_stalls:1". */
struct item {
	enum item_scope scope;
	struct aiectr_tile_range tiles;
	/* A name in lower case, or "off". It points into the item's text. */
	const char *set;
	/* Both channels are the same, unless the item gives two. */
	unsigned int channels[2];
};

/* A set with a channel, as some item asks for it. */
struct choice {
	char asked[AIECTR_XRT_ITEM_SIZE + 16];
	/* The set's title; or, if there is no such set, empty, and @why says so. */
	char request[AIECTR_SET_NAME_SIZE + 16];
	char why[AIECTR_MESSAGE_SIZE];
};

struct cell {
	/* Bit n stands for choice n. */
	u64 choices;
	unsigned int priority;
};

/* One module's settings. */
struct grid {
	struct aiectr_xrt_settings *settings;
	unsigned int module;
	struct choice choices[MAX_CHOICES];
	size_t choice_count;
	/* The sets of the tiles that no item names. */
	struct cell elsewhere;
	struct cell cells[AIECTR_MAX_COLUMNS][AIECTR_MAX_ROWS];
};

static bool skip(char **rest, const char *prefix)
{
	if (!aiectr_starts_with(*rest, prefix))
		return false;
	*rest += strlen(prefix);
	return true;
}

/* A shim is named by its column, and any other tile as {COLUMN,ROW}. A ':' follows either. */
static bool take_tile(char **rest, unsigned int module, struct aiectr_tile *tile)
{
	char column[12] = "", row[12] = "0";
	int length = 0;

	if (module == AIECTR_MODULE_SHIM)
		sscanf(*rest, "%11[0-9]:%n", column, &length);
	else
		sscanf(*rest, "{%11[0-9],%11[0-9]}:%n", column, row, &length);
	*rest += length;
	return length && aiectr_is_decimal(column, &tile->column) &&
	       aiectr_is_decimal(row, &tile->row);
}

static int take_tiles(char **rest, unsigned int module, struct item *item)
{
	struct aiectr_tile_range *tiles = &item->tiles;

	if (skip(rest, "all:") || !take_tile(rest, module, &tiles->first))
		return 0;
	tiles->last = tiles->first;
	item->scope = take_tile(rest, module, &tiles->last) ? ITEM_RANGE : ITEM_TILE;
	if (tiles->first.column > tiles->last.column || tiles->first.row > tiles->last.row)
		return aiectr_bad_input("expected the range's lowest column and row first");
	if (tiles->last.column >= AIECTR_MAX_COLUMNS || tiles->last.row >= AIECTR_MAX_ROWS)
		return aiectr_bad_input("no array has more than %d columns or %d rows",
					AIECTR_MAX_COLUMNS, AIECTR_MAX_ROWS);
	return 0;
}

static bool take_set(char *rest, struct item *item)
{
	const char *name = strsep(&rest, ":");

	item->set = name;
	if (rest && !aiectr_is_decimal(strsep(&rest, ":"), &item->channels[0]))
		return false;
	item->channels[1] = item->channels[0];
	if (rest && !aiectr_is_decimal(rest, &item->channels[1]))
		return false;
	return *name && !strspn(name, AIECTR_DIGITS) &&
	       !name[strspn(name, "abcdefghijklmnopqrstuvwxyz_-" AIECTR_DIGITS)];
}

/* @module is the one that the setting is for. @text has no blanks, and is cut up. */
static int parse_item(char *text, unsigned int module, bool by_graph, struct item *item)
{
	*item = (struct item){
		.scope = ITEM_ALL,
		.tiles.last = { AIECTR_MAX_COLUMNS - 1, AIECTR_MAX_ROWS - 1 },
	};
	aiectr_to_lower(text);
	if (by_graph && !skip(&text, "all:all:"))
		return aiectr_bad_input(
			"aiectr does not know which tiles a graph, kernel or port has; expected all:all:SET, or a tile_based setting");
	if (!by_graph && take_tiles(&text, module, item))
		return -1;
	if (take_set(text, item))
		return 0;
	return aiectr_bad_input("expected all:SET, %s, then perhaps :CHANNEL",
				module == AIECTR_MODULE_SHIM ?
					"COLUMN:SET or COLUMN:COLUMN:SET" :
					"{COLUMN,ROW}:SET or {COLUMN,ROW}:{COLUMN,ROW}:SET");
}

/* A set of several modules, such as speed_of_light, may stand among those of the cores. */
static struct aiectr_metric_set *find_set(const char *name, unsigned int module)
{
	char qualified[AIECTR_XRT_ITEM_SIZE + 16];
	struct aiectr_metric_set *set;

	snprintf(qualified, sizeof(qualified), "%s.%s", aiectr_module_name(module), name);
	set = aiectr_catalogue_find(qualified);
	if (!set)
		set = aiectr_catalogue_find(name);
	if (!set)
		return NULL;
	if (set->method)
		aiectr_bad_input("%s gives the verdict; expected it under [AIE_dtrace_settings]",
				 set->name);
	else if ((set->module ? set->module : AIECTR_MODULE_CORE) != module)
		aiectr_bad_input("this setting is for the %s module, and %s is not one of its sets",
				 aiectr_module_name(module), set->name);
	else
		return set;
	aiectr_metric_set_free(set);
	return NULL;
}

static void look_up_choice(struct choice *choice, const char *name, unsigned int channel,
			   unsigned int module)
{
	struct aiectr_metric_set *set = find_set(name, module);

	if (set && channel) {
		char request[sizeof(choice->request)];

		snprintf(request, sizeof(request), "%s:%u", set->name, channel);
		aiectr_metric_set_free(set);
		set = aiectr_catalogue_find(request);
	}
	if (set)
		snprintf(choice->request, sizeof(choice->request), "%s", set->title);
	else
		snprintf(choice->why, sizeof(choice->why), "%s", aiectr_error_message());
	aiectr_metric_set_free(set);
}

/* A list may name one set for hundreds of tiles, so each name is looked up once. */
static int choose(struct grid *grid, const char *name, unsigned int channel, u64 *chosen)
{
	char asked[sizeof(grid->choices->asked)];
	struct choice *choice = grid->choices, *end = choice + grid->choice_count;

	snprintf(asked, sizeof(asked), "%s:%u", name, channel);
	while (choice < end && strcmp(choice->asked, asked) != 0)
		choice++;
	if (choice == grid->choices + MAX_CHOICES)
		return aiectr_bad_input("more than the limit of %d different sets", MAX_CHOICES);
	if (choice == end) {
		grid->choice_count++;
		memcpy(choice->asked, asked, sizeof(asked));
		look_up_choice(choice, name, channel, grid->module);
	}
	if (!*choice->request)
		return aiectr_bad_input("%s", choice->why);

	/* An alias counts as the first choice that has the same set. */
	for (size_t i = 0;; i++) {
		if (!strcmp(grid->choices[i].request, choice->request)) {
			*chosen |= BIT_ULL(i);
			return 0;
		}
	}
}

static void apply_to_cell(struct cell *cell, struct cell given)
{
	if (given.priority >= cell->priority)
		*cell = given;
}

static int apply_item(struct grid *grid, const struct key *key, const char *text)
{
	struct item item;
	struct cell given = { 0 };
	char copy[AIECTR_XRT_ITEM_SIZE];

	snprintf(copy, sizeof(copy), "%s", text);
	if (parse_item(copy, key->module, strstr(key->name, "graph_based"), &item))
		return -1;
	if (strcmp(item.set, "off") != 0 &&
	    (choose(grid, item.set, item.channels[0], &given.choices) ||
	     choose(grid, item.set, item.channels[1], &given.choices)))
		return -1;

	given.priority = (key - keys) * ITEM_SCOPES + item.scope;
	if (item.scope == ITEM_ALL)
		apply_to_cell(&grid->elsewhere, given);
	for (unsigned int column = item.tiles.first.column; column <= item.tiles.last.column;
	     column++) {
		for (unsigned int row = item.tiles.first.row; row <= item.tiles.last.row; row++)
			apply_to_cell(&grid->cells[column][row], given);
	}
	return 0;
}

static void apply_setting(struct grid *grid, const struct key *key)
{
	struct aiectr_xrt_value value = aiectr_xrt_look_up(grid->settings, key->name);
	char item[AIECTR_XRT_ITEM_SIZE];

	if (!strcasecmp(value.text, "off"))
		value.text = strstr(key->name, "graph_based") ? "all:all:off" : "all:off";
	for (const char *rest = value.text; aiectr_xrt_next_item(&rest, item);) {
		if (apply_item(grid, key, item))
			aiectr_xrt_not_honoured(grid->settings, value.place, item,
						aiectr_error_message());
	}
}

static int find_tiles(const struct grid *grid, u64 choice, struct aiectr_profile_set *set)
{
	set->everywhere = grid->elsewhere.choices & choice;
	for (unsigned int column = 0; column < AIECTR_MAX_COLUMNS; column++) {
		for (unsigned int row = 0; row < AIECTR_MAX_ROWS; row++) {
			bool has_it = grid->cells[column][row].choices & choice;

			if (has_it != set->everywhere &&
			    aiectr_tiles_add(&set->tiles, (struct aiectr_tile){ column, row }))
				return -1;
		}
	}
	return 0;
}

static int add_choice(const struct grid *grid, size_t index, struct aiectr_xrt_profile *profile)
{
	struct aiectr_profile_set set = { 0 }, *added = NULL;
	int err = find_tiles(grid, BIT_ULL(index), &set);

	if (!err && !set.everywhere && !set.tiles.count)
		return 0;
	if (!err)
		added = aiectr_append(profile->sets, profile->count);
	if (!added) {
		aiectr_tiles_free(&set.tiles);
		return -1;
	}
	memcpy(set.request, grid->choices[index].request, sizeof(set.request));
	*added = set;
	return 0;
}

static int read_module(struct aiectr_xrt_settings *settings, unsigned int module,
		       struct aiectr_xrt_profile *profile)
{
	struct grid *grid = aiectr_calloc(1, sizeof(*grid));
	int err = 0;

	if (!grid)
		return -1;
	grid->settings = settings;
	grid->module = module;
	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		if (keys[i].module == module)
			apply_setting(grid, &keys[i]);
	}
	for (size_t i = 0; i < grid->choice_count && !err; i++)
		err = add_choice(grid, i, profile);
	free(grid);
	return err;
}

static void read_interval(struct aiectr_xrt_settings *settings, const char *name,
			  struct aiectr_xrt_profile *profile)
{
	struct aiectr_xrt_value value = aiectr_xrt_look_up(settings, name);
	unsigned int microseconds;

	if (aiectr_is_decimal(value.text, &microseconds) && microseconds && microseconds < UINT_MAX)
		profile->interval_ns = microseconds * NSEC_PER_USEC;
	else if (*value.text)
		aiectr_xrt_not_honoured(settings, value.place, value.text,
					"expected a whole number of microseconds, from 1 to 4294967294");
}

static bool is_read(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		if (!strcasecmp(keys[i].name, name))
			return true;
	}
	return !strcasecmp(name, INTERVAL) || !strcasecmp(name, OLD_INTERVAL);
}

int aiectr_xrt_profile_read(struct aiectr_xrt_settings *settings, struct aiectr_xrt_profile *profile)
{
	static const char why[] =
		"of aie_profile's settings, only the metrics and the interval are read";

	*profile = (struct aiectr_xrt_profile){ 0 };
	for (unsigned int module = AIECTR_MODULE_CORE; module < AIECTR_MODULES; module++) {
		if (read_module(settings, module, profile))
			return -1;
	}
	read_interval(settings, OLD_INTERVAL, profile);
	read_interval(settings, INTERVAL, profile);
	aiectr_xrt_warn_of_unread(settings, SECTION, is_read, why);
	aiectr_xrt_warn_of_unread(settings, OLD, is_read, why);
	return 0;
}

static int add_set(const struct aiectr_profile_set *set, struct aiectr_plan *plan)
{
	size_t size = (set->tiles.count + 1) * sizeof("127_31:127_31, ");
	char *tiles = aiectr_calloc(size, 1);
	int err;

	if (!tiles)
		return -1;
	aiectr_tiles_format(&set->tiles, tiles, size);
	if (set->everywhere)
		err = aiectr_plan_add_metric_except(plan, set->request, NULL, *tiles ? tiles : NULL);
	else
		err = aiectr_plan_add_metric(plan, set->request, tiles);
	free(tiles);
	return err;
}

int aiectr_xrt_profile_add_sets(const struct aiectr_xrt_profile *profile, struct aiectr_plan *plan)
{
	for (size_t i = 0; i < profile->count; i++) {
		if (add_set(&profile->sets[i], plan))
			return -1;
	}
	return 0;
}

void aiectr_xrt_profile_free(struct aiectr_xrt_profile *profile)
{
	for (size_t i = 0; i < profile->count; i++)
		aiectr_tiles_free(&profile->sets[i].tiles);
	free(profile->sets);
}
