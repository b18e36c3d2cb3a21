// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A dry run, as text and as JSON. Tiles that are set up alike form a group, shown once. */

#include "engine/events.h"
#include "output/page/document.h"
#include "output/page/table.h"
#include "plan/preview.h"

#define WRITES_ACROSS 3

static bool is_first_of_group(const struct aiectr_layout *layout, const struct aiectr_site *site)
{
	const struct aiectr_site *first = layout->sites;

	while (!aiectr_sites_alike(first, site))
		first++;
	return first == site;
}

static size_t format_group_tiles(const struct aiectr_layout *layout,
				 const struct aiectr_site *first, char *names, size_t size)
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

static void assignment_row(struct aiectr_table *table, const struct aiectr_layout *layout,
			   const struct aiectr_site *site,
			   const struct aiectr_assignment *assignment)
{
	const struct aiectr_event_request *request = &site->requests[assignment->request];
	double share = aiectr_request_share(layout, site, assignment->request);
	const char *module = aiectr_module_name(assignment->module);
	const char *dot = strchr(request->name, '.');

	aiectr_cell_text(table, "SESSION", "session",
			 aiectr_group_word(layout, assignment->group).text);
	aiectr_cell(table, "COUNTER", "%s %u", module, assignment->counter);
	/* COUNTER already names the event's module, unless the counter is borrowed. */
	aiectr_cell(table, "EVENT", "%s", dot ? dot + 1 : request->name);
	if (assignment->group >= AIECTR_FIRST_TURN)
		aiectr_cell(table, "HOW", "rotated, %.0f%%", 100 * share);
	else
		aiectr_cell(table, "HOW", "%s", aiectr_assignment_manner(assignment));
	if (assignment->channel)
		aiectr_cell(table, "VIA", "channel %u", assignment->channel);
	else
		aiectr_cell(table, "VIA", request->event.selects ? "%s %u" : "-",
			    request->event.selects == AIECTR_SELECTS_PORT ? "slot" : "selector",
			    assignment->slot);

	aiectr_cell_text(table, NULL, "module", module);
	aiectr_cell_count(table, NULL, "counter", assignment->counter, true);
	aiectr_cell_text(table, NULL, "event", request->name);
	aiectr_cell_text(table, NULL, "label", request->label);
	aiectr_cell_text(table, NULL, "for", request->asker);
	aiectr_cell_text(table, NULL, "how", aiectr_assignment_manner(assignment));
	aiectr_cell_real(table, NULL, "time_share", share, 0);
	aiectr_cell_count(table, NULL, "broadcast", assignment->channel, assignment->channel);
	aiectr_cell_count(table, NULL, "slot", assignment->slot, request->event.selects);
	aiectr_table_end_row(table);
}

static void list_assignments(struct aiectr_table *table, const struct aiectr_layout *layout,
			     const struct aiectr_site *site)
{
	for (size_t i = 0; i < site->assignment_count; i++)
		assignment_row(table, layout, site, &site->assignments[i]);
}

static void write_writes(struct aiectr_page *page, const struct aiectr_preview *preview,
			 const struct aiectr_site *site, unsigned int group)
{
	unsigned int row = aiectr_site_physical_row(preview->layout, site);
	char line[AIECTR_MESSAGE_SIZE];
	size_t count = 0;

	for (size_t i = 0; i < preview->write_count; i++) {
		const struct aiectr_planned_write *write = &preview->writes[i];

		if (write->group != group || write->column != site->tile.column || write->row != row)
			continue;
		if (count % WRITES_ACROSS == 0)
			snprintf(line, sizeof(line), "  %-8s",
				 count ? "" : aiectr_group_word(preview->layout, group).text);
		aiectr_text_append(line, sizeof(line), "   0x%05x = 0x%08x", write->offset,
				   write->value);
		if (++count % WRITES_ACROSS == 0)
			aiectr_page_line(page, "%s", line);
	}
	if (count % WRITES_ACROSS)
		aiectr_page_line(page, "%s", line);
}

static void write_group(struct aiectr_page *page, const struct aiectr_preview *preview,
			const struct aiectr_site *site)
{
	char names[AIECTR_MESSAGE_SIZE];
	size_t count = format_group_tiles(preview->layout, site, names, sizeof(names));

	aiectr_page_heading(page, "In %s%s %s", aiectr_site_kind_noun(site->kind),
			    aiectr_plural(count), names);
	list_assignments(aiectr_table_on(page), preview->layout, site);
	aiectr_page_subheading(page, "Writes%s, in order: offset = value",
			       count > 1 ? " to each" : "");
	for (unsigned int group = 0; group < preview->layout->group_count; group++)
		write_writes(page, preview, site, group);
}

static int write_text(struct aiectr_page *page, const void *data)
{
	const struct aiectr_preview *preview = data;
	const struct aiectr_layout *layout = preview->layout;

	aiectr_page_lead(page, "Dry run",
			 "%zu register writes in %zu tile%s, if no other user holds anything; none was made",
			 preview->write_count, layout->site_count,
			 aiectr_plural(layout->site_count));
	aiectr_page_lead(page, "Board", "%s; %s", preview->board->name, layout->info.generation);
	aiectr_page_lead(page, "Verdict", "%s", layout->metric ? layout->metric->name : "none");
	aiectr_for_each_site(site, layout) {
		if (is_first_of_group(layout, site))
			write_group(page, preview, site);
	}
	return 0;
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
	list_assignments(aiectr_table_in(to, "counters"), layout, first);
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

static void put_json(struct aiectr_writer root, const void *data)
{
	struct aiectr_writer list;
	const struct aiectr_preview *preview = data;
	const struct aiectr_layout *layout = preview->layout;

	aiectr_put_text(root, "board", preview->board->name);
	aiectr_put_text(root, "generation", layout->info.generation);
	aiectr_put_text(root, "metric", layout->metric ? layout->metric->name : NULL);
	aiectr_put_count(root, "turns", aiectr_layout_turns(layout));
	list = aiectr_put_array(root, "groups");
	aiectr_for_each_site(site, layout) {
		if (is_first_of_group(layout, site))
			put_group(aiectr_put_object(list, NULL), layout, site);
	}
	list = aiectr_put_array(root, "writes");
	for (size_t i = 0; i < preview->write_count; i++)
		put_write(aiectr_put_object(list, NULL), layout, &preview->writes[i]);
	aiectr_put_messages(root, "warnings", preview->warnings);
}

int aiectr_plan_write(struct aiectr_plan *plan, const struct aiectr_device *device,
		      enum aiectr_purpose purpose, enum aiectr_format format, FILE *stream)
{
	struct aiectr_preview preview;
	int err;

	if (aiectr_require(plan && device && stream))
		return -1;
	err = aiectr_preview_make(&preview, plan, device, purpose);
	if (!err)
		err = aiectr_document_write(&preview, format, NULL, write_text, put_json, stream);
	aiectr_preview_free(&preview);
	return err;
}
