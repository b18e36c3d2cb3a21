// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Metric sets: a table of all, or one explained; or either as JSON. */

#include "engine/events.h"
#include "metrics/generations.h"
#include "output/event_list.h"
#include "output/render.h"
#include "output/text/terminal.h"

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

/* The sets come group by group. Returns how many this one has, or 0 after a failure. */
static size_t write_group(const struct aiectr_listing *listing, size_t first, FILE *stream)
{
	static const char *const headings[] = { "SET", "SUMMARY", NULL };
	const struct aiectr_catalogue *catalogue = &listing->catalogue;
	const char *group = group_of(catalogue->sets[first]);
	struct aiectr_table table;
	size_t i;

	fprintf(stream, "\n%s\n", group);
	aiectr_table_begin(&table, headings);
	for (i = first; i < catalogue->count && !strcmp(group_of(catalogue->sets[i]), group); i++) {
		const struct aiectr_metric_set *set = catalogue->sets[i];

		aiectr_table_cell(&table, "%s%s", set->name, set->channels ? "[:N]" : "");
		if (is_available(listing, set))
			aiectr_table_cell(&table, "%s", set->summary);
		else
			aiectr_table_cell(&table, "(only on %s)",
					  aiectr_generations_word(set->generations).text);
	}
	return aiectr_table_print(&table, stream) ? 0 : i - first;
}

static int write_overview(const void *data, FILE *stream)
{
	const struct aiectr_listing *listing = data;

	fprintf(stream, "Metric sets of %s. To measure some: aiectr run --metric SET[,SET...]\n",
		listing->chip->name);
	for (size_t first = 0, count; first < listing->catalogue.count; first += count) {
		count = write_group(listing, first, stream);
		if (!count)
			return -1;
	}
	fputs("\nN is a DMA channel, 0 by default. 'aiectr list metrics SET' explains a set.\n",
	      stream);
	return 0;
}

static void write_facts(const struct aiectr_listing *listing, FILE *stream)
{
	const struct aiectr_metric_set *set = listing->set;
	char aliases[2 * AIECTR_MESSAGE_SIZE] = "";

	for (size_t i = 0; i < set->aliases.count; i++)
		aiectr_text_append(aliases, sizeof(aliases), "%s%s", i ? ", " : "",
				   set->aliases.texts[i]);
	if (set->path)
		aiectr_field(stream, "File", "%s", set->path);
	if (*aliases)
		aiectr_field(stream, "Also called", "%s", aliases);
	aiectr_field(stream, "Generations", "%s%s%s",
		     aiectr_generations_word(set->generations).text,
		     is_available(listing, set) ? "" : "; not ",
		     is_available(listing, set) ? "" : listing->chip->name);
	if (set->channels)
		aiectr_field(stream, "Channel", "%u; %s:N chooses one from 0 to %u", set->channel,
			     set->name, set->channels - 1);
	if (set->method)
		aiectr_field(stream, "Verdict", "by the method %s",
			     aiectr_set_method_name(set->method));
	if (set->verdict)
		aiectr_field(stream, "Verdict", "from %s, unless the run names another set for it",
			     set->verdict);
}

static int write_events(const struct aiectr_metric_set *set, FILE *stream)
{
	static const char *const headings[] = { "LABEL", "EVENT", NULL };
	struct aiectr_table table;

	fputs("\nEvents\n", stream);
	aiectr_table_begin(&table, headings);
	for (size_t i = 0; i < set->event_count; i++) {
		const struct aiectr_set_event *event = &set->events[i];

		aiectr_table_cell(&table, "%s", event->label);
		if (!strcmp(event->start.text, event->stop.text))
			aiectr_table_cell(&table, "%s", event->start.text);
		else
			aiectr_table_cell(&table, "from %s to %s", event->start.text,
					  event->stop.text);
	}
	return aiectr_table_print(&table, stream);
}

static int write_explanation(const void *data, FILE *stream)
{
	const struct aiectr_listing *listing = data;
	const struct aiectr_metric_set *set = listing->set;

	aiectr_paragraph(stream, "", "%s: %s", set->title, set->summary);
	write_facts(listing, stream);
	if (write_events(set, stream))
		return -1;
	if (set->figure_count)
		fputs("\nFigures\n", stream);
	for (size_t i = 0; i < set->figure_count; i++) {
		const struct aiectr_set_figure *figure = &set->figures[i];

		fprintf(stream, "  %s (%s)\n", figure->name, aiectr_figure_unit_name(figure->unit));
		aiectr_paragraph(stream, "      ", "%s", figure->meaning);
		aiectr_paragraph(stream, "      = ", "%s", figure->formula_text);
	}
	if (set->caveats.count)
		fputs("\nCaveats\n", stream);
	for (size_t i = 0; i < set->caveats.count; i++)
		aiectr_paragraph(stream, "  - ", "%s", set->caveats.texts[i]);
	return 0;
}

static void put_event(struct aiectr_writer to, const struct aiectr_set_event *event)
{
	aiectr_put_text(to, "label", event->label);
	aiectr_put_text(to, "event", event->start.text);
	aiectr_put_text(to, "stop_event",
			strcmp(event->start.text, event->stop.text) ? event->stop.text : NULL);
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
	list = aiectr_put_array(to, "events");
	for (size_t i = 0; i < set->event_count; i++)
		put_event(aiectr_put_object(list, NULL), &set->events[i]);
	list = aiectr_put_array(to, "figures");
	for (size_t i = 0; i < set->figure_count; i++)
		put_figure(aiectr_put_object(list, NULL), &set->figures[i]);
	aiectr_put_messages(to, "caveats", &set->caveats);
}

static int write_json(const void *data, FILE *stream)
{
	struct aiectr_writer root = aiectr_writer_new(&(bool){ false }), list;
	const struct aiectr_listing *listing = data;

	aiectr_put_text(root, "generation", listing->chip->name);
	list = aiectr_put_array(root, "sets");
	if (listing->set)
		put_set(aiectr_put_object(list, NULL), listing, listing->set);
	for (size_t i = 0; i < listing->catalogue.count; i++)
		put_set(aiectr_put_object(list, NULL), listing, listing->catalogue.sets[i]);
	aiectr_put_messages(root, "warnings", &listing->catalogue.warnings);
	return aiectr_writer_print(root, stream);
}

int aiectr_listing_write(const struct aiectr_listing *listing, enum aiectr_format format,
			 FILE *stream)
{
	if (listing->lists_events)
		return aiectr_event_list_write(listing, format, stream);
	return aiectr_render(listing, format, listing->set ? write_explanation : write_overview,
			     write_json, stream);
}
