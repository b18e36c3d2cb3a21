// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The figure table, for people or as JSON. */

#include "output/commands/listing.h"
#include "output/page/table.h"
#include "profile/figure_table.h"

/* @prefix makes a figure's name the one that check and sweep take. */
static const struct {
	enum aiectr_scope_kind kind;
	const char *title;
	const char *prefix;
} kinds[] = {
	{ AIECTR_SCOPE_RUN, "The whole run", "" },
	{ AIECTR_SCOPE_CORE, "Each core", "tiles.TILE." },
	{ AIECTR_SCOPE_REGION, "Each region", "region.ID." },
	{ AIECTR_SCOPE_COPY, "Each copy site", "copy.ID." },
	{ AIECTR_SCOPE_LAYER, "Each layer", "layer.ID." },
};

static void list_figure(struct aiectr_table *table, const char *prefix, const char *scope,
			const struct aiectr_figure_row *row)
{
	const char *better = aiectr_better_name(row->better),
		   *unit = aiectr_figure_unit_name(row->unit);
	char name[128];

	snprintf(name, sizeof(name), "%s%s", prefix, row->name);
	if (table->page) {
		aiectr_page_hanging(table->page, "  ", better ? "%s (%s; %s is better)" : "%s (%s)",
				    name, unit, better);
		aiectr_page_hanging(table->page, "      ", "%s", row->meaning);
		return;
	}
	aiectr_cell_text(table, NULL, "name", name);
	aiectr_cell_text(table, NULL, "scope", scope);
	aiectr_cell_text(table, NULL, "unit", unit);
	aiectr_cell_text(table, NULL, "meaning", row->meaning);
	aiectr_cell_text(table, NULL, "better", better);
	aiectr_table_end_row(table);
}

static void list_figures(struct aiectr_table *table)
{
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		if (table->page)
			aiectr_page_heading(table->page, "%s", kinds[i].title);
		for (const struct aiectr_figure_row *row = aiectr_figure_table; row->name; row++) {
			if (row->scopes & BIT(kinds[i].kind))
				list_figure(table, kinds[i].prefix,
					    aiectr_scope_kind_name(kinds[i].kind), row);
		}
	}
	if (table->page)
		aiectr_page_heading(table->page, "Each function");
	for (const struct aiectr_function_figure *figure = aiectr_function_figures; figure->name;
	     figure++) {
		const struct aiectr_figure_row row = {
			.name = figure->name,
			.unit = AIECTR_FIGURE_SHARE,
			.better = figure->better,
			.meaning = figure->meaning,
		};

		list_figure(table, "function.NAME.", "function", &row);
	}
}

static int write_text(struct aiectr_page *page, const void *data)
{
	aiectr_page_paragraph(
		page,
		"Figures, by the names that check and sweep take. For those of a metric set: aiectr list metrics SET");
	list_figures(aiectr_table_on(page));
	return 0;
}

static void put_json(struct aiectr_writer root, const void *data)
{
	list_figures(aiectr_table_in(root, "figures"));
}

struct aiectr_listing *aiectr_listing_of_figures(void)
{
	struct aiectr_listing *listing = aiectr_calloc(1, sizeof(*listing));

	if (listing)
		*listing = (struct aiectr_listing){ .write = write_text, .put = put_json };
	return listing;
}
