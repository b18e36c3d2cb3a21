// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Sets a plan against a device: finds the tiles, and what each is to count. */

#include <stdlib.h>

#include "plan/counters.h"
#include "plan/planner.h"
#include "plan/requests.h"
#include "plan/stages.h"

/* A selection, with its events as this generation numbers them. */
struct resolved {
	const struct aiectr_entry *entry;
	struct aiectr_event events[AIECTR_MAX_LABELS];
};

struct planner {
	const struct aiectr_plan *plan;
	const struct aiectr_obstacles *obstacles;
	struct aiectr_layout *layout;
	struct resolved *selections;
	bool is_sampled;
};

static bool names_tiles(const struct aiectr_plan *plan)
{
	return plan->tiles.all || plan->tiles.count;
}

static bool is_judged(const struct aiectr_plan *plan, struct aiectr_tile tile)
{
	if (!*plan->verdict.name)
		return false;
	if (names_tiles(plan))
		return aiectr_tiles_contain(&plan->tiles, tile);
	if (!plan->verdict.has_window)
		return true;
	if (plan->pc_file.count)
		return aiectr_pc_file_find(&plan->pc_file, tile);
	return !tile.column && !tile.row;
}

/* The kind of tile that the tile lists of @entry refer to. */
static unsigned int kind_of_set(const struct aiectr_entry *entry)
{
	unsigned int module = entry->selection->set->module;

	return module ? aiectr_kind_of_module(module) : AIECTR_MODULE_CORE;
}

/* Whether @tiles of @kind select @site. If that is of another kind, only its column counts. */
static bool selects(const struct aiectr_tiles *tiles, unsigned int kind,
		    const struct aiectr_site *site)
{
	return site->kind == kind && kind != AIECTR_MODULE_SHIM ?
		       aiectr_tiles_contain(tiles, site->tile) :
		       aiectr_tiles_have_column(tiles, site->tile.column);
}

static bool is_chosen(const struct aiectr_plan *plan, const struct aiectr_entry *entry,
		      const struct aiectr_site *site)
{
	if (names_tiles(plan))
		return selects(&plan->tiles, AIECTR_MODULE_CORE, site);
	for (size_t i = 0; i < entry->region_count; i++) {
		if (selects(&entry->regions[i].tiles, kind_of_set(entry), site) &&
		    !selects(&entry->regions[i].except, kind_of_set(entry), site))
			return true;
	}
	return false;
}

static unsigned int rows_of(const struct aiectr_ioc_info *info, unsigned int kind)
{
	if (kind == AIECTR_MODULE_SHIM)
		return 1;
	return kind == AIECTR_MODULE_MEMTILE ? info->memtile_rows : info->core_rows;
}

/* AMD's draft of the PC window reads tile 0_0 alone, so a file made for it may list no other. */
static int find_window(const struct planner *planner, struct aiectr_site *site)
{
	const struct aiectr_pc_file *file = &planner->plan->pc_file;
	const struct aiectr_window *own = aiectr_pc_file_find(file, site->tile);

	if (own || !file->count) {
		site->window = own ? *own : planner->plan->window;
		return 0;
	}

	site->window = file->tiles[0].window;
	for (size_t i = 1; i < file->count; i++) {
		if (memcmp(&file->tiles[i].window, &site->window, sizeof(site->window)) != 0)
			return aiectr_bad_input(
				"%s has no PCs for tile %s, and its tiles differ; add the tile there, or leave it out of --tiles",
				file->path, aiectr_tile_word(site->tile).text);
	}
	aiectr_messages_add(
		&planner->layout->warnings,
		"%s does not list all the chosen tiles; the others get its PCs, which is right only if they run the same program",
		file->path);
	return 0;
}

static int set_window(const struct planner *planner, struct aiectr_site *site)
{
	for (size_t i = 0; i < site->request_count; i++) {
		const struct aiectr_event_request *request = &site->requests[i];

		if (!aiectr_is_pc_event(&request->event))
			continue;
		if (!aiectr_plan_has_pcs(planner->plan))
			return aiectr_bad_input("%s needs a start PC and a stop PC", request->asker);
		return find_window(planner, site);
	}
	return 0;
}

static int add_requests(const struct planner *planner, struct aiectr_site *site)
{
	struct aiectr_layout *layout = planner->layout;

	for (int n = 0; n < AIECTR_METRIC_COUNTERS && site->judged; n++) {
		if (aiectr_site_request_metric(site, layout->metric, n, layout->metric->name) < 0)
			return -1;
		site->requests[n].role = aiectr_metric_role(layout->metric, n);
	}
	for (size_t selection = 0; selection < layout->selection_count; selection++) {
		const struct resolved *resolved = &planner->selections[selection];

		if (!is_chosen(planner->plan, resolved->entry, site))
			continue;
		for (size_t label = 0; label < layout->selections[selection]->set->event_count;
		     label++) {
			const struct aiectr_event *event = &resolved->events[label];

			if (aiectr_kind_of_module(event->module) == site->kind &&
			    aiectr_site_request_label(layout, site, selection, label, event) < 0)
				return -1;
		}
	}
	return set_window(planner, site);
}

static int add_site(const struct planner *planner, unsigned int kind, struct aiectr_tile tile)
{
	struct aiectr_layout *layout = planner->layout;
	struct aiectr_site *site = &layout->sites[layout->site_count++];

	*site = (struct aiectr_site){
		.kind = kind,
		.tile = tile,
		.judged = kind == AIECTR_MODULE_CORE && is_judged(planner->plan, tile),
	};
	if (add_requests(planner, site) ||
	    (planner->is_sampled ? aiectr_site_sample : aiectr_site_allocate)(layout, site,
									      planner->obstacles))
		return -1;
	if (!site->request_count)
		aiectr_site_free(&layout->sites[--layout->site_count]);
	return 0;
}

static int add_sites(const struct planner *planner)
{
	static const unsigned int kinds_by_row[] = { AIECTR_MODULE_SHIM, AIECTR_MODULE_MEMTILE,
						     AIECTR_MODULE_CORE };
	struct aiectr_layout *layout = planner->layout;
	const struct aiectr_ioc_info *info = &layout->info;

	layout->sites =
		aiectr_calloc((size_t)info->columns * (1 + info->memtile_rows + info->core_rows),
			      sizeof(*layout->sites));
	if (!layout->sites)
		return -1;
	for (unsigned int column = 0; column < info->columns; column++) {
		for (size_t i = 0; i < ARRAY_SIZE(kinds_by_row); i++) {
			for (unsigned int row = 0; row < rows_of(info, kinds_by_row[i]); row++) {
				if (add_site(planner, kinds_by_row[i],
					     (struct aiectr_tile){ column, row }))
					return -1;
			}
		}
	}
	return 0;
}

/* A set's tile list may come from an xrt.ini for a larger array, so this is only a warning. */
static void warn_of_own_tiles(const struct planner *planner, const struct aiectr_entry *entry,
			      const struct aiectr_tiles *tiles)
{
	const struct aiectr_ioc_info *info = &planner->layout->info;
	unsigned int kind = kind_of_set(entry), rows = rows_of(info, kind);

	for (size_t i = 0; i < tiles->count && !names_tiles(planner->plan); i++) {
		struct aiectr_tile last = tiles->ranges[i].last;

		if (last.column >= info->columns || (last.row >= rows && kind != AIECTR_MODULE_SHIM))
			aiectr_messages_add(
				&planner->layout->warnings,
				"%s: %s %s is outside the array, which has 0_0 to %u_%u; the tiles beyond are left out",
				aiectr_selection_title(entry->selection),
				aiectr_site_kind_noun(kind), aiectr_tile_word(last).text,
				info->columns - 1, rows - 1);
	}
}

static int add_selection(const struct planner *planner, const struct aiectr_entry *entry)
{
	struct aiectr_layout *layout = planner->layout;
	struct resolved *resolved = &planner->selections[layout->selection_count];
	const struct aiectr_metric_set *set = entry->selection->set;
	unsigned int generation = layout->chip->vendor_generation;

	resolved->entry = entry;
	layout->selections[layout->selection_count++] = aiectr_selection_hold(entry->selection);
	if (!entry->selection->is_event && aiectr_metric_set_check(set, generation))
		return -1;

	for (size_t label = 0; label < set->event_count; label++) {
		struct aiectr_event *event = &resolved->events[label];

		if (aiectr_event_spec_resolve(&set->events[label].start, generation, event))
			return -1;
		if (event->number == AIECTR_EVENT_NONE)
			return aiectr_bad_input("event %s never fires: it is how a counter is switched off",
						set->events[label].start.text);
		if (!rows_of(&layout->info, aiectr_kind_of_module(event->module)))
			return aiectr_bad_input("%s counts in memory tiles, and this device has none",
						aiectr_selection_title(entry->selection));
		if (event->doubt)
			aiectr_messages_add(&layout->warnings, "%s: %s",
					    set->events[label].start.text, event->doubt);
	}
	for (size_t i = 0; i < entry->region_count; i++)
		warn_of_own_tiles(planner, entry, &entry->regions[i].tiles);
	return 0;
}

static int add_selections(const struct planner *planner, const struct aiectr_entries *entries)
{
	for (size_t i = 0; i < entries->count; i++) {
		if (add_selection(planner, &entries->items[i]))
			return -1;
	}
	return 0;
}

static int check_fit(const struct aiectr_plan *plan, const struct aiectr_device *device)
{
	const struct aiectr_ioc_info *info = &device->board.info;

	if (aiectr_plan_needs_pcs(plan))
		return aiectr_bad_input("%s needs a start PC and a stop PC", plan->verdict.name);
	if (*plan->verdict.name && !plan->verdict.has_window && device->waits_unknown)
		return aiectr_bad_input(
			"%s: the trace did not record LOCK_STALL, so its waits are unknown; use --metric compute_io_bound --start-pc 0x337e --stop-pc 0x33a0",
			device->name);
	if (!aiectr_chip_named(info->generation))
		return aiectr_fail(EOPNOTSUPP, "%s: this libaiectr does not know the generation %s",
				   device->name, info->generation);
	if (aiectr_tiles_check_inside(&plan->tiles, info->columns, info->core_rows))
		return aiectr_bad_input("--tiles: %s", aiectr_error_message());
	return aiectr_pc_file_check_inside(&plan->pc_file, info->columns, info->core_rows);
}

static int fill(struct planner *planner)
{
	const struct aiectr_plan *plan = planner->plan;
	struct aiectr_layout *layout = planner->layout;
	size_t room = plan->sets.count + plan->events.count + 1;

	layout->chip = aiectr_chip_named(layout->info.generation);
	layout->verdict = plan->verdict;
	layout->metric = *plan->verdict.name ? &layout->verdict : NULL;
	layout->minimal = plan->minimal;
	layout->narrowed = plan->tiles.count;
	layout->selections = aiectr_calloc(room, sizeof(struct aiectr_selection *));
	planner->selections = aiectr_calloc(room, sizeof(*planner->selections));
	if (!layout->selections || !planner->selections ||
	    aiectr_metric_named(AIECTR_STALLS_METRIC, &layout->stalls) ||
	    add_selections(planner, &plan->sets) || add_selections(planner, &plan->events) ||
	    add_sites(planner))
		return -1;
	if (!layout->site_count)
		return aiectr_bad_input("no tile is left to count in");
	return aiectr_layout_fill_groups(layout) ? -1 : aiectr_counters_make_table(layout);
}

struct aiectr_layout *aiectr_layout_new(const struct aiectr_plan *plan,
					const struct aiectr_device *device,
					enum aiectr_purpose purpose,
					const struct aiectr_obstacles *obstacles)
{
	struct aiectr_obstacles all = obstacles ? *obstacles : (struct aiectr_obstacles){ 0 };
	bool unchecked = plan->minimal || !*plan->verdict.name;
	struct aiectr_plan usable = *plan;
	struct planner planner = { .plan = &usable,
				   .obstacles = &all,
				   .is_sampled = device->sampler };
	int err;

	/* A sampled PC does not tell whether the core is between a start PC and a stop PC. */
	if (device->sampler && plan->verdict.has_window &&
	    aiectr_metric_named(AIECTR_STALLS_METRIC, &usable.verdict))
		return NULL;
	if (check_fit(&usable, device))
		return NULL;
	all.no_waits_check |= unchecked || purpose == AIECTR_FOR_ARM || device->waits_unknown;
	all.no_other_cores |= plan->read_at_marks;
	all.no_turns |= plan->read_at_marks;
	all.no_shim_check |= unchecked;
	all.no_kernel_rates |= !plan->rates_kernels || plan->read_at_marks;

	planner.layout = aiectr_calloc(1, sizeof(*planner.layout));
	if (!planner.layout)
		return NULL;
	planner.layout->info = device->board.info;
	planner.layout->purpose = purpose;
	if (device->sampler && plan->verdict.has_window && aiectr_plan_has_pcs(plan))
		aiectr_messages_add(&planner.layout->warnings,
				    "%s is sampled and cannot time a PC window, so the PCs are not used and " AIECTR_STALLS_METRIC
				    " is measured",
				    device->name);
	err = fill(&planner);
	free(planner.selections);
	if (!err)
		return planner.layout;
	aiectr_layout_free(planner.layout);
	return NULL;
}
