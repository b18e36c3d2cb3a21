// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A generation's events, as a table for each module or as JSON. */

#include "engine/events.h"
#include "metrics/event_meanings.h"
#include "metrics/ports.h"
#include "output/event_list.h"
#include "output/render.h"
#include "output/text/terminal.h"

/* The key that the event takes after its name, or NULL. */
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

static int write_module(const struct aiectr_listing *listing, unsigned int module, FILE *stream)
{
	static const char *const headings[] = { ">NO", "EVENT", "MEANING", NULL };
	struct aiectr_messages notes = { 0 };
	struct aiectr_table table;
	int err;

	fprintf(stream, "\n%s\n", aiectr_module_name(module));
	aiectr_table_begin(&table, headings);
	for (unsigned int number = 0; number < AIECTR_EVENT_NUMBERS; number++) {
		const char *name = aiectr_listed_event(listing, module, number);

		if (!name)
			continue;
		aiectr_table_cell(&table, "%u", number);
		aiectr_table_cell(&table, "%s", name);
		aiectr_table_cell(&table, "%s%s", aiectr_event_meaning(name),
				  aiectr_event_doubt(listing->chip, module, name) ? " (?)" : "");
		add_notes(&notes, listing->chip, module, number);
	}
	err = aiectr_table_print(&table, stream);
	for (size_t i = 0; i < notes.count; i++)
		aiectr_paragraph(stream, "  - ", "%s", notes.texts[i]);
	aiectr_messages_free(&notes);
	return err;
}

static int write_text(const void *data, FILE *stream)
{
	const struct aiectr_listing *listing = data;

	fprintf(stream, "Events of %s. To count one: aiectr run --event MODULE.EVENT\n",
		listing->chip->name);
	for (unsigned int module = AIECTR_MODULE_CORE; module < AIECTR_MODULES; module++) {
		if (aiectr_lists_module(listing, module) && write_module(listing, module, stream))
			return -1;
	}
	return 0;
}

static void put_event(struct aiectr_writer to, const struct aiectr_chip *chip, unsigned int module,
		      unsigned int number)
{
	const struct aiectr_group *group = aiectr_group_find(&chip->modules[module], number);
	const char *name = aiectr_event_name(chip->vendor_generation, module, number);

	aiectr_put_text(to, "module", aiectr_module_name(module));
	aiectr_put_text(to, "name", name);
	aiectr_put_count(to, "number", number);
	aiectr_put_text(to, "meaning", aiectr_event_meaning(name));
	aiectr_put_text(to, "takes", key_of(&chip->modules[module], number));
	aiectr_put_count_if(group, to, "mask_bits", group ? group->members : 0);
	aiectr_put_text(to, "doubt", aiectr_event_doubt(chip, module, name));
}

static int write_json(const void *data, FILE *stream)
{
	struct aiectr_writer root = aiectr_writer_new(&(bool){ false }), list;
	const struct aiectr_listing *listing = data;

	aiectr_put_text(root, "generation", listing->chip->name);
	list = aiectr_put_array(root, "events");
	for (unsigned int module = AIECTR_MODULE_CORE; module < AIECTR_MODULES; module++) {
		for (unsigned int number = 0; number < AIECTR_EVENT_NUMBERS; number++) {
			if (aiectr_listed_event(listing, module, number))
				put_event(aiectr_put_object(list, NULL), listing->chip, module,
					  number);
		}
	}
	return aiectr_writer_print(root, stream);
}

int aiectr_event_list_write(const struct aiectr_listing *listing, enum aiectr_format format,
			    FILE *stream)
{
	return aiectr_render(listing, format, write_text, write_json, stream);
}
