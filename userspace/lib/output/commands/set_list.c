// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Metric sets: a table of all, or one explained; or either as JSON. */

#include "engine/events.h"
#include "metrics/generations.h"
#include "output/commands/listing.h"
#include "output/page/table.h"

static bool is_available(const struct aiectr_listing *listing, const struct aiectr_metric_set *set)
{
	return set->generations & BIT(listing->chip->vendor_generation);
}

static const char *group_of(const struct aiectr_metric_set *set)
{
	static const char *const titles[AIECTR_MODULES] = {
		"Overall",
		[AIECTR_MODULE_CORE] = "Cores",
		[AIECTR_MODULE_MEMORY] = "Memory modules of core tiles",
		[AIECTR_MODULE_MEMTILE] = "Memory tiles",
		[AIECTR_MODULE_SHIM] = "Shims",
	};

	return set->path ? "Your own" : titles[set->method ? 0 : set->module];
}

/* The catalogue is sorted by group. */
static int write_overview(struct aiectr_page *page, const void *data)
{
	const struct aiectr_listing *listing = data;
	struct aiectr_table table = { .title = "" };

	aiectr_page_paragraph(page,
			      "Metric sets of %s. To measure some: aiectr run --metric SET[,SET...]",
			      listing->chip->name);
	for (size_t i = 0; i < listing->catalogue.count; i++) {
		const struct aiectr_metric_set *set = listing->catalogue.sets[i];

		if (strcmp(group_of(set), table.title) != 0)
			table = (struct aiectr_table){ .page = page, .title = group_of(set) };
		aiectr_cell(&table, "SET", "%s%s", set->name, set->channels ? "[:N]" : "");
		if (is_available(listing, set))
			aiectr_cell(&table, "SUMMARY", "%s", set->summary);
		else
			aiectr_cell(&table, "SUMMARY", "(only on %s)",
				    aiectr_generations_word(set->generations).text);
		aiectr_table_end_row(&table);
	}
	aiectr_page_paragraph(
		page, "N is a DMA channel, 0 by default. 'aiectr list metrics SET' explains a set.");
	return 0;
}

static void write_facts(struct aiectr_page *page, const struct aiectr_listing *listing)
{
	const struct aiectr_metric_set *set = listing->set;
	char aliases[2 * AIECTR_MESSAGE_SIZE] = "";

	for (size_t i = 0; i < set->aliases.count; i++)
		aiectr_text_append(aliases, sizeof(aliases), "%s%s", i ? ", " : "",
				   set->aliases.texts[i]);
	if (set->path)
		aiectr_page_field(page, "File", "%s", set->path);
	if (*aliases)
		aiectr_page_field(page, "Also called", "%s", aliases);
	aiectr_page_field(page, "Generations", "%s%s%s",
			  aiectr_generations_word(set->generations).text,
			  is_available(listing, set) ? "" : "; not ",
			  is_available(listing, set) ? "" : listing->chip->name);
	if (set->channels)
		aiectr_page_field(page, "Channel", "%u; %s:N chooses one from 0 to %u",
				  set->channel, set->name, set->channels - 1);
	if (set->method)
		aiectr_page_field(page, "Verdict", "by the method %s",
				  aiectr_set_method_name(set->method));
	if (set->verdict)
		aiectr_page_field(page, "Verdict",
				  "from %s, unless the run names another set for it", set->verdict);
}

static void list_events(struct aiectr_table *table, const struct aiectr_metric_set *set)
{
	for (size_t i = 0; i < set->event_count; i++) {
		const char *start = set->events[i].start.text, *stop = set->events[i].stop.text;
		bool has_stop = strcmp(start, stop) != 0;

		aiectr_cell_text(table, "LABEL", "label", set->events[i].label);
		aiectr_cell(table, "EVENT", has_stop ? "from %s to %s" : "%s", start, stop);
		aiectr_cell_text(table, NULL, "event", start);
		aiectr_cell_text(table, NULL, "stop_event", has_stop ? stop : NULL);
		aiectr_table_end_row(table);
	}
}

static int write_explanation(struct aiectr_page *page, const void *data)
{
	const struct aiectr_listing *listing = data;
	const struct aiectr_metric_set *set = listing->set;

	aiectr_page_paragraph(page, "%s: %s", set->title, set->summary);
	write_facts(page, listing);
	aiectr_page_heading(page, "Events");
	list_events(aiectr_table_on(page), set);
	if (set->figure_count)
		aiectr_page_heading(page, "Figures");
	for (size_t i = 0; i < set->figure_count; i++) {
		const struct aiectr_set_figure *figure = &set->figures[i];

		aiectr_page_note(page, "%s (%s)", figure->name,
				 aiectr_figure_unit_name(figure->unit));
		aiectr_page_hanging(page, "      ", "%s", figure->meaning);
		aiectr_page_hanging(page, "      = ", "%s", figure->formula_text);
	}
	aiectr_page_list(page, "Caveats", &set->caveats);
	return 0;
}

static void put_figure(struct aiectr_writer to, const struct aiectr_set_figure *figure)
{
	aiectr_put_text(to, "name", figure->name);
	aiectr_put_text(to, "formula", figure->formula_text);
	aiectr_put_text(to, "unit", aiectr_figure_unit_name(figure->unit));
	aiectr_put_text(to, "meaning", figure->meaning);
	aiectr_put_text(to, "kind", aiectr_module_name(figure->kind));
}

static void put_set(struct aiectr_writer to, const struct aiectr_listing *listing,
		    const struct aiectr_metric_set *set)
{
	struct aiectr_writer list;

	aiectr_put_text(to, "name", set->name);
	aiectr_put_text(to, "summary", set->summary);
	aiectr_put_text(to, "file", set->path);
	aiectr_put_messages(to, "aliases", &set->aliases);
	aiectr_put_text(to, "module", aiectr_module_name(set->module));
	aiectr_put_bool(to, "available", is_available(listing, set));
	list = aiectr_put_array(to, "generations");
	aiectr_for_each_chip(chip) {
		if (set->generations & BIT(chip->vendor_generation))
			aiectr_put_text(list, NULL, chip->name);
	}
	aiectr_put_count_if(set->channels, to, "channels", set->channels);
	aiectr_put_count_if(set->channels, to, "channel", set->channel);
	aiectr_put_text(to, "method", aiectr_set_method_name(set->method));
	aiectr_put_text(to, "verdict_set", set->verdict);
	list_events(aiectr_table_in(to, "events"), set);
	list = aiectr_put_array(to, "figures");
	for (size_t i = 0; i < set->figure_count; i++)
		put_figure(aiectr_put_object(list, NULL), &set->figures[i]);
	aiectr_put_messages(to, "caveats", &set->caveats);
}

static void put_json(struct aiectr_writer root, const void *data)
{
	struct aiectr_writer list;
	const struct aiectr_listing *listing = data;

	aiectr_put_text(root, "generation", listing->chip->name);
	list = aiectr_put_array(root, "sets");
	if (listing->set)
		put_set(aiectr_put_object(list, NULL), listing, listing->set);
	for (size_t i = 0; i < listing->catalogue.count; i++)
		put_set(aiectr_put_object(list, NULL), listing, listing->catalogue.sets[i]);
	aiectr_put_messages(root, "warnings", &listing->catalogue.warnings);
}

struct aiectr_listing *aiectr_listing_of_metrics(const char *set, const char *generation)
{
	struct aiectr_listing *listing =
		aiectr_listing_new(generation, set ? write_explanation : write_overview, put_json);

	if (!listing)
		return NULL;
	if (set) {
		listing->set = aiectr_catalogue_find(set);
		if (listing->set)
			return listing;
	} else if (!aiectr_catalogue_load(&listing->catalogue)) {
		return listing;
	}
	aiectr_listing_free(listing);
	return NULL;
}
