// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A generation's events, as a table for each module or as JSON. */

#include "engine/events.h"
#include "metrics/event_meanings.h"
#include "metrics/ports.h"
#include "metrics/words.h"
#include "output/commands/listing.h"
#include "output/page/table.h"

/* Returns the event's name if @listing includes the event; else NULL. */
static const char *listed_event(const struct aiectr_listing *listing, unsigned int module,
				unsigned int number)
{
	const char *name = aiectr_event_name(listing->chip->vendor_generation, module, number);
	char full[sizeof(listing->match)];

	if (!name)
		return NULL;
	if (listing->module)
		return listing->module == module ? name : NULL;
	snprintf(full, sizeof(full), "%s.%s", aiectr_module_name(module), name);
	return strstr(full, listing->match) ? name : NULL;
}

static bool lists_module(const struct aiectr_listing *listing, unsigned int module)
{
	for (unsigned int number = 0; number < AIECTR_EVENT_NUMBERS; number++) {
		if (listed_event(listing, module, number))
			return true;
	}
	return false;
}

/* Returns the option that the event takes after its name, as in ":port=", or NULL. */
static const char *key_of(const struct aiectr_module *module, unsigned int number)
{
	if (aiectr_event_port_slot(module, number) >= 0)
		return "port";
	if (aiectr_event_dma_selector(module, number) >= 0)
		return "channel";
	return aiectr_group_find(module, number) ? "mask" : NULL;
}

static void add_notes(struct aiectr_messages *notes, const struct aiectr_chip *chip,
		      unsigned int module, unsigned int number)
{
	const struct aiectr_module *table = &chip->modules[module];
	const struct aiectr_group *group = aiectr_group_find(table, number);
	const char *name = aiectr_event_name(chip->vendor_generation, module, number);
	const char *doubt = aiectr_event_doubt(chip, module, name);
	char ports[AIECTR_PORTS_TEXT_SIZE];

	if (group)
		aiectr_messages_add(notes, "%s takes :mask=BITS, within %#x. The bits: %s.", name,
				    group->members, aiectr_group_bits(name));
	if (aiectr_event_port_slot(table, number) >= 0) {
		aiectr_ports_format(module, ports, sizeof(ports));
		aiectr_messages_add(
			notes,
			"A port event needs :port=PORT, one of %s. Without the slot's number, as in port_running, it takes a free slot.",
			ports);
	}
	if (aiectr_event_dma_selector(table, number) >= 0)
		aiectr_messages_add(
			notes,
			"A DMA event takes :channel=N, from 0 to %d. Without selN, as in dma_s2mm_stalled_lock, it takes a free selector.",
			AIECTR_MEMTILE_CHANNELS - 1);
	if (doubt)
		aiectr_messages_add(notes, "(?): %s.", doubt);
}

/* Adds to @notes what the listed events need explained, unless @notes is NULL. */
static void list_events(struct aiectr_table *table, const struct aiectr_listing *listing,
			unsigned int module, struct aiectr_messages *notes)
{
	const struct aiectr_module *registers = &listing->chip->modules[module];

	for (unsigned int number = 0; number < AIECTR_EVENT_NUMBERS; number++) {
		const struct aiectr_group *group = aiectr_group_find(registers, number);
		const char *name = listed_event(listing, module, number), *doubt;

		if (!name)
			continue;
		doubt = aiectr_event_doubt(listing->chip, module, name);
		aiectr_cell_text(table, NULL, "module", aiectr_module_name(module));
		aiectr_cell(table, ">NO", "%u", number);
		aiectr_cell_text(table, "EVENT", "name", name);
		aiectr_cell_count(table, NULL, "number", number, true);
		aiectr_cell(table, "MEANING", "%s%s", aiectr_event_meaning(name),
			    doubt ? " (?)" : "");
		aiectr_cell_text(table, NULL, "meaning", aiectr_event_meaning(name));
		aiectr_cell_text(table, NULL, "takes", key_of(registers, number));
		aiectr_cell_count(table, NULL, "mask_bits", group ? group->members : 0, group);
		aiectr_cell_text(table, NULL, "doubt", doubt);
		aiectr_table_end_row(table);
		if (notes)
			add_notes(notes, listing->chip, module, number);
	}
}

static int write_text(struct aiectr_page *page, const void *data)
{
	const struct aiectr_listing *listing = data;

	aiectr_page_paragraph(page, "Events of %s. To count one: aiectr run --event MODULE.EVENT",
			      listing->chip->name);
	for (unsigned int module = AIECTR_MODULE_CORE; module < AIECTR_MODULES; module++) {
		struct aiectr_table table = { .page = page, .title = aiectr_module_name(module) };
		struct aiectr_messages notes = { 0 };

		list_events(&table, listing, module, &notes);
		aiectr_page_list(page, NULL, &notes);
		aiectr_messages_free(&notes);
	}
	return 0;
}

static void put_json(struct aiectr_writer root, const void *data)
{
	const struct aiectr_listing *listing = data;
	struct aiectr_table *table;

	aiectr_put_text(root, "generation", listing->chip->name);
	table = aiectr_table_in(root, "events");
	for (unsigned int module = AIECTR_MODULE_CORE; module < AIECTR_MODULES; module++)
		list_events(table, listing, module, NULL);
}

struct aiectr_listing *aiectr_listing_of_events(const char *match, const char *generation)
{
	struct aiectr_listing *listing = aiectr_listing_new(generation, write_text, put_json);

	if (!listing || !match)
		return listing;
	snprintf(listing->match, sizeof(listing->match), "%s", match);
	aiectr_to_lower(listing->match);
	listing->module = aiectr_module_named(listing->match);
	for (unsigned int module = AIECTR_MODULE_CORE; module < AIECTR_MODULES; module++) {
		if (lists_module(listing, module))
			return listing;
	}
	aiectr_bad_input("%s has no event with '%s' in its name; expected a part of one, or core, memory, memtile or shim",
			 listing->chip->name, match);
	aiectr_listing_free(listing);
	return NULL;
}
