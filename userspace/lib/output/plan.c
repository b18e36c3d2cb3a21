// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A dry run, as text and as JSON. Tiles that are set up alike are shown once. */

#include "engine/events.h"
#include "output/render.h"
#include "output/text/terminal.h"
#include "plan/preview.h"

#define WRITES_ACROSS 3

static bool is_first_of_its_like(const struct aiectr_layout *layout, const struct aiectr_site *site)
{
	const struct aiectr_site *first = layout->sites;

	while (!aiectr_sites_alike(first, site))
		first++;
	return first == site;
}

static size_t format_like(const struct aiectr_layout *layout, const struct aiectr_site *first,
			  char *names, size_t size)
{
	struct aiectr_tiles tiles = { 0 };
	size_t count = 0;

	aiectr_for_each_site(site, layout) {
		if (aiectr_sites_alike(first, site) && !aiectr_tiles_add(&tiles, site->tile))
			count++;
	}
	aiectr_tiles_format(&tiles, names, size);
	aiectr_tiles_free(&tiles);
	return count;
}

static void write_assignment(struct aiectr_table *table, const struct aiectr_layout *layout,
			     const struct aiectr_site *site,
			     const struct aiectr_assignment *assignment)
{
	const struct aiectr_event_request *request = &site->requests[assignment->request];
	const char *module = strchr(request->name, '.');

	aiectr_table_cell(table, "%s", aiectr_group_word(layout, assignment->group).text);
	aiectr_table_cell(table, "%s %u", aiectr_module_name(assignment->module),
			  assignment->counter);
	/* The counter's column says the module, unless it is borrowed. */
	aiectr_table_cell(table, "%s", module ? module + 1 : request->name);
	if (assignment->group >= AIECTR_FIRST_TURN)
		aiectr_table_cell(table, "rotated, %.0f%%",
				  100 * aiectr_request_share(layout, site, assignment->request));
	else
		aiectr_table_cell(table, "%s", aiectr_assignment_manner(assignment));
	if (assignment->channel)
		aiectr_table_cell(table, "channel %u", assignment->channel);
	else if (request->event.selects)
		aiectr_table_cell(table, "%s %u",
				  request->event.selects == AIECTR_SELECTS_PORT ? "slot" :
										  "selector",
				  assignment->slot);
	else
		aiectr_table_cell(table, "-");
}

static void write_writes(const struct aiectr_preview *preview, const struct aiectr_site *site,
			 unsigned int group, FILE *stream)
{
	unsigned int row = aiectr_site_physical_row(preview->layout, site);
	size_t count = 0;

	for (size_t i = 0; i < preview->write_count; i++) {
		const struct aiectr_planned_write *write = &preview->writes[i];

		if (write->group != group || write->column != site->tile.column || write->row != row)
			continue;
		if (count % WRITES_ACROSS == 0)
			fprintf(stream, "%s  %-8s", count ? "\n" : "",
				count ? "" : aiectr_group_word(preview->layout, group).text);
		fprintf(stream, "   0x%05x = 0x%08x", write->offset, write->value);
		count++;
	}
	if (count)
		fputc('\n', stream);
}

static int write_group(const struct aiectr_preview *preview, const struct aiectr_site *site,
		       FILE *stream)
{
	static const char *const headings[] = { "SESSION", "COUNTER", "EVENT", "HOW", "VIA", NULL };
	char names[AIECTR_MESSAGE_SIZE];
	size_t count = format_like(preview->layout, site, names, sizeof(names));
	struct aiectr_table table;

	fputc('\n', stream);
	aiectr_paragraph(stream, "", "In %s%s %s", aiectr_site_kind_noun(site->kind),
			 aiectr_plural(count), names);
	aiectr_table_begin(&table, headings);
	for (size_t i = 0; i < site->assignment_count; i++)
		write_assignment(&table, preview->layout, site, &site->assignments[i]);
	if (aiectr_table_print(&table, stream))
		return -1;

	fprintf(stream, "\n  Writes%s, in order: offset = value\n", count > 1 ? " to each" : "");
	for (unsigned int group = 0; group < preview->layout->group_count; group++)
		write_writes(preview, site, group, stream);
	return 0;
}

static int write_text(const void *data, FILE *stream)
{
	const struct aiectr_preview *preview = data;
	const struct aiectr_layout *layout = preview->layout;

	aiectr_paragraph(stream, "Dry run: ",
			 "%zu register writes in %zu tile%s, if no other user holds anything; none was made",
			 preview->write_count, layout->site_count,
			 aiectr_plural(layout->site_count));
	aiectr_paragraph(stream, "Board: ", "%s; %s", preview->board->name, layout->info.generation);
	aiectr_paragraph(stream, "Verdict: ", "%s", layout->metric ? layout->metric->name : "none");
	aiectr_for_each_site(site, layout) {
		if (is_first_of_its_like(layout, site) && write_group(preview, site, stream))
			return -1;
	}
	return 0;
}

static void put_assignment(struct aiectr_writer to, const struct aiectr_layout *layout,
			   const struct aiectr_site *site,
			   const struct aiectr_assignment *assignment)
{
	const struct aiectr_event_request *request = &site->requests[assignment->request];

	aiectr_put_text(to, "session", aiectr_group_word(layout, assignment->group).text);
	aiectr_put_text(to, "module", aiectr_module_name(assignment->module));
	aiectr_put_count(to, "counter", assignment->counter);
	aiectr_put_text(to, "event", request->name);
	aiectr_put_text(to, "label", request->label);
	aiectr_put_text(to, "for", request->asker);
	aiectr_put_text(to, "how", aiectr_assignment_manner(assignment));
	aiectr_put_real(to, "time_share", aiectr_request_share(layout, site, assignment->request));
	aiectr_put_count_if(assignment->channel, to, "broadcast", assignment->channel);
	aiectr_put_count_if(request->event.selects, to, "slot", assignment->slot);
}

static void put_group(struct aiectr_writer to, const struct aiectr_layout *layout,
		      const struct aiectr_site *first)
{
	struct aiectr_writer list;

	aiectr_put_text(to, "kind", aiectr_module_name(first->kind));
	list = aiectr_put_array(to, "tiles");
	aiectr_for_each_site(site, layout) {
		if (aiectr_sites_alike(first, site))
			aiectr_put_text(list, NULL, aiectr_tile_word(site->tile).text);
	}
	list = aiectr_put_array(to, "counters");
	for (size_t i = 0; i < first->assignment_count; i++)
		put_assignment(aiectr_put_object(list, NULL), layout, first, &first->assignments[i]);
}

static void put_write(struct aiectr_writer to, const struct aiectr_layout *layout,
		      const struct aiectr_planned_write *write)
{
	aiectr_put_text(to, "session", aiectr_group_word(layout, write->group).text);
	aiectr_put_count(to, "column", write->column);
	aiectr_put_count(to, "row", write->row);
	aiectr_put_count(to, "offset", write->offset);
	aiectr_put_count(to, "address", write->address);
	aiectr_put_count(to, "value", write->value);
}

static int write_json(const void *data, FILE *stream)
{
	struct aiectr_writer root = aiectr_writer_new(&(bool){ false }), list;
	const struct aiectr_preview *preview = data;
	const struct aiectr_layout *layout = preview->layout;

	aiectr_put_text(root, "board", preview->board->name);
	aiectr_put_text(root, "generation", layout->info.generation);
	aiectr_put_text(root, "metric", layout->metric ? layout->metric->name : NULL);
	aiectr_put_count(root, "turns", aiectr_layout_turns(layout));
	list = aiectr_put_array(root, "groups");
	aiectr_for_each_site(site, layout) {
		if (is_first_of_its_like(layout, site))
			put_group(aiectr_put_object(list, NULL), layout, site);
	}
	list = aiectr_put_array(root, "writes");
	for (size_t i = 0; i < preview->write_count; i++)
		put_write(aiectr_put_object(list, NULL), layout, &preview->writes[i]);
	aiectr_put_messages(root, "warnings", preview->warnings);
	return aiectr_writer_print(root, stream);
}

int aiectr_plan_write(struct aiectr_plan *plan, const struct aiectr_device *device,
		      enum aiectr_purpose purpose, enum aiectr_format format, FILE *stream)
{
	struct aiectr_preview preview;
	int err = aiectr_preview_make(&preview, plan, device, purpose);

	if (!err)
		err = aiectr_render(&preview, format, write_text, write_json, stream);
	aiectr_preview_free(&preview);
	return err;
}
