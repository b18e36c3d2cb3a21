// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the user wants counted, before there is a device to count it on. */

#include <stdlib.h>

#include "device/device.h"
#include "plan/plan.h"

static void free_region(struct aiectr_region *region)
{
	aiectr_tiles_free(&region->tiles);
	aiectr_tiles_free(&region->except);
}

static void free_entries(struct aiectr_entries *entries)
{
	for (size_t i = 0; i < entries->count; i++) {
		struct aiectr_entry *entry = &entries->items[i];

		aiectr_selection_drop(entry->selection);
		while (entry->region_count)
			free_region(&entry->regions[--entry->region_count]);
		free(entry->regions);
	}
	free(entries->items);
	*entries = (struct aiectr_entries){ 0 };
}

static struct aiectr_entry *find_entry(const struct aiectr_entries *entries,
				       const struct aiectr_selection *selection)
{
	for (size_t i = 0; i < entries->count; i++) {
		if (!strcmp(aiectr_selection_title(entries->items[i].selection),
			    aiectr_selection_title(selection)))
			return &entries->items[i];
	}
	return NULL;
}

static const char *source_of(const struct aiectr_selection *selection)
{
	return selection->set->path ? selection->set->path : "aiectr";
}

/* Takes @region over, and leaves it empty. */
static int add_entry(struct aiectr_entries *entries, struct aiectr_selection *selection,
		     struct aiectr_region *region)
{
	struct aiectr_entry *entry = find_entry(entries, selection);

	if (entry && strcmp(source_of(entry->selection), source_of(selection)) != 0)
		return aiectr_bad_input("two sets are called %s, from %s and from %s; rename one",
					selection->set->title, source_of(entry->selection),
					source_of(selection));
	if (!entry) {
		entry = aiectr_append(entries->items, entries->count);
		if (!entry)
			return -1;
		entry->selection = aiectr_selection_hold(selection);
	}
	if (!aiectr_append(entry->regions, entry->region_count))
		return -1;
	entry->regions[entry->region_count - 1] = *region;
	*region = (struct aiectr_region){ 0 };
	return 0;
}

/* The items of one --metric or --event list. They enter the plan only if all of them are valid. */
struct parsed_list {
	struct aiectr_entries entries;
	struct aiectr_metric verdict;
};

static int add_to_list(struct parsed_list *parsed, struct aiectr_selection *selection)
{
	const char *chosen = parsed->verdict.name;

	if (!selection->set->method)
		return add_entry(&parsed->entries, selection,
				 &(struct aiectr_region){ .tiles.all = true });
	if (*chosen && strcmp(chosen, selection->set->name) != 0)
		return aiectr_bad_input("%s and %s both need core counters 2 and 3; measure one at a time",
					chosen, selection->set->name);
	return aiectr_metric_of_set(selection->set, &parsed->verdict);
}

static int parse_list(struct parsed_list *parsed, const char *list,
		      struct aiectr_selection *(*make_selection)(const char *item))
{
	char *copy = aiectr_strdup(list), *rest = copy;
	int err = copy ? 0 : -1;

	while (rest && !err) {
		struct aiectr_selection *selection = make_selection(strsep(&rest, ","));

		err = selection ? add_to_list(parsed, selection) : -1;
		aiectr_selection_drop(selection);
	}
	free(copy);
	return err;
}

static int imply_verdict(const struct aiectr_metric_set *set, struct aiectr_metric *verdict)
{
	if (*verdict->name || !set->verdict || !aiectr_metric_named(set->verdict, verdict))
		return 0;
	return aiectr_bad_input("the verdict of %s: %s", set->title, aiectr_error_message());
}

int aiectr_plan_set_metric(struct aiectr_plan *plan, const char *names)
{
	struct parsed_list parsed = { 0 };
	int err;

	if (aiectr_require(plan && names))
		return -1;
	err = parse_list(&parsed, names, aiectr_selection_of_set);
	for (size_t i = 0; i < parsed.entries.count && !err; i++)
		err = imply_verdict(parsed.entries.items[i].selection->set, &parsed.verdict);
	if (err) {
		free_entries(&parsed.entries);
		return -1;
	}
	free_entries(&plan->sets);
	plan->sets = parsed.entries;
	plan->verdict = parsed.verdict;
	return 0;
}

static int add_selection(struct aiectr_plan *plan, struct aiectr_selection *selection,
			 struct aiectr_region *region)
{
	struct aiectr_metric verdict = plan->verdict;

	if (selection->set->method && (!region->tiles.all || region->except.count))
		return aiectr_bad_input("%s takes its tiles from the plan", selection->set->title);
	if (selection->set->method)
		return aiectr_metric_of_set(selection->set, &plan->verdict);
	if (imply_verdict(selection->set, &verdict) || add_entry(&plan->sets, selection, region))
		return -1;
	plan->verdict = verdict;
	return 0;
}

int aiectr_plan_add_metric_except(struct aiectr_plan *plan, const char *name, const char *tiles,
				  const char *except)
{
	struct aiectr_region region = { .tiles.all = true };
	struct aiectr_selection *selection = NULL;
	int err;

	if (!(tiles && aiectr_tiles_parse(tiles, &region.tiles)) &&
	    !(except && aiectr_tiles_parse(except, &region.except)))
		selection = aiectr_selection_of_set(name);
	err = selection ? add_selection(plan, selection, &region) : -1;
	aiectr_selection_drop(selection);
	free_region(&region);
	return err;
}

int aiectr_plan_add_metric(struct aiectr_plan *plan, const char *name, const char *tiles)
{
	if (aiectr_require(plan && name))
		return -1;
	return aiectr_plan_add_metric_except(plan, name, tiles, NULL);
}

int aiectr_plan_add_events(struct aiectr_plan *plan, const char *specs)
{
	struct parsed_list parsed = { 0 };
	int err = 0;

	if (aiectr_require(plan && specs))
		return -1;
	for (size_t i = 0; i < plan->events.count && !err; i++)
		err = add_to_list(&parsed, plan->events.items[i].selection);
	if (err || parse_list(&parsed, specs, aiectr_selection_of_event)) {
		free_entries(&parsed.entries);
		return -1;
	}
	free_entries(&plan->events);
	plan->events = parsed.entries;
	return 0;
}

struct aiectr_plan *aiectr_plan_new(void)
{
	struct aiectr_plan *plan = aiectr_calloc(1, sizeof(*plan));

	if (plan && !aiectr_metric_named(AIECTR_DEFAULT_METRIC, &plan->verdict))
		return plan;
	free(plan);
	return NULL;
}

void aiectr_plan_free(struct aiectr_plan *plan)
{
	if (!plan)
		return;
	free_entries(&plan->sets);
	free_entries(&plan->events);
	aiectr_tiles_free(&plan->tiles);
	aiectr_pc_file_free(&plan->pc_file);
	aiectr_symbols_free(plan->symbols);
	aiectr_messages_free(&plan->warnings);
	free(plan);
}

int aiectr_plan_set_tiles(struct aiectr_plan *plan, const char *tiles)
{
	struct aiectr_tiles parsed;

	if (aiectr_require(plan && tiles) || aiectr_tiles_parse(tiles, &parsed))
		return -1;
	aiectr_tiles_free(&plan->tiles);
	plan->tiles = parsed;
	return 0;
}

void aiectr_plan_set_force(struct aiectr_plan *plan, bool force)
{
	if (plan)
		plan->force = force;
}

void aiectr_plan_set_minimal(struct aiectr_plan *plan, bool minimal)
{
	if (plan)
		plan->minimal = minimal;
}

void aiectr_plan_set_interval(struct aiectr_plan *plan, uint64_t interval_ns)
{
	if (plan)
		plan->interval_ns = interval_ns;
}

bool aiectr_plan_needs_pcs(const struct aiectr_plan *plan)
{
	return plan && plan->verdict.has_window && !aiectr_plan_has_pcs(plan);
}

int aiectr_plan_set_pcs(struct aiectr_plan *plan, uint32_t start_pc, uint32_t stop_pc)
{
	struct aiectr_window window = { start_pc, stop_pc };

	if (aiectr_require(plan) || aiectr_window_check(window))
		return -1;
	aiectr_pc_file_free(&plan->pc_file);
	plan->window = window;
	return 0;
}

int aiectr_plan_load_pcs(struct aiectr_plan *plan, const char *path,
			 const struct aiectr_device *device)
{
	struct aiectr_pc_file file;

	if (aiectr_require(plan && path))
		return -1;
	/* A device that is sampled has no use for a PC window, so it needs no file. */
	if (device && device->sampler && plan->verdict.has_window)
		return aiectr_metric_named(AIECTR_STALLS_METRIC, &plan->verdict);
	if (aiectr_pc_file_load(path, &file))
		return -1;
	if (device && aiectr_pc_file_check_inside(&file, device->board.info.columns,
						  device->board.info.core_rows)) {
		aiectr_pc_file_free(&file);
		return -1;
	}
	aiectr_pc_file_free(&plan->pc_file);
	plan->pc_file = file;
	plan->window = (struct aiectr_window){ 0 };
	return 0;
}

void aiectr_plan_add_warning(struct aiectr_plan *plan, const char *text)
{
	if (plan && text)
		aiectr_messages_add(&plan->warnings, "%s", text);
}

const char *aiectr_plan_warning(const struct aiectr_plan *plan, size_t index)
{
	return plan ? aiectr_messages_get(&plan->warnings, index) : NULL;
}
