// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The figure table, for people or as JSON. */

#include "profile/figure_table.h"
#include "output/commands/figure_list.h"
#include "output/page/document.h"

#define FUNCTION_PREFIX "function.NAME."

/* @prefix makes a figure's name the one that check and sweep take. */
static const struct kind {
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

static void write_row(struct aiectr_page *page, const char *prefix,
		      const struct aiectr_figure_row *row)
{
	const char *better = aiectr_better_name(row->better);

	aiectr_page_hanging(page, "  ", "%s%s (%s%s%s%s)", prefix, row->name,
			    aiectr_figure_unit_name(row->unit), better ? "; " : "",
			    better ? better : "", better ? " is better" : "");
	aiectr_page_hanging(page, "      ", "%s", row->meaning);
}

static struct aiectr_figure_row row_of(const struct aiectr_function_figure *figure)
{
	return (struct aiectr_figure_row){ figure->name, AIECTR_FIGURE_SHARE, figure->better,
					   .meaning = figure->meaning };
}

static int write_text(struct aiectr_page *page, const void *data)
{
	aiectr_page_paragraph(
		page,
		"Figures, by the names that check and sweep take. For those of a metric set: aiectr list metrics SET");
	for (const struct kind *kind = kinds; kind < kinds + ARRAY_SIZE(kinds); kind++) {
		aiectr_page_heading(page, "%s", kind->title);
		for (const struct aiectr_figure_row *row = aiectr_figure_table; row->name; row++) {
			if (row->scopes & BIT(kind->kind))
				write_row(page, kind->prefix, row);
		}
	}
	aiectr_page_heading(page, "Each function");
	for (size_t i = 0; aiectr_function_figures[i].name; i++) {
		struct aiectr_figure_row row = row_of(&aiectr_function_figures[i]);

		write_row(page, FUNCTION_PREFIX, &row);
	}
	return 0;
}

static void put_row(struct aiectr_writer list, const char *prefix, const char *scope,
		    const struct aiectr_figure_row *row)
{
	struct aiectr_writer to = aiectr_put_object(list, NULL);
	char name[128];

	snprintf(name, sizeof(name), "%s%s", prefix, row->name);
	aiectr_put_text(to, "name", name);
	aiectr_put_text(to, "scope", scope);
	aiectr_put_text(to, "unit", aiectr_figure_unit_name(row->unit));
	aiectr_put_text(to, "meaning", row->meaning);
	aiectr_put_text(to, "better", aiectr_better_name(row->better));
}

static void put_json(struct aiectr_writer root, const void *data)
{
	struct aiectr_writer list = aiectr_put_array(root, "figures");

	for (const struct kind *kind = kinds; kind < kinds + ARRAY_SIZE(kinds); kind++) {
		for (const struct aiectr_figure_row *row = aiectr_figure_table; row->name; row++) {
			if (row->scopes & BIT(kind->kind))
				put_row(list, kind->prefix, aiectr_scope_kind_name(kind->kind), row);
		}
	}
	for (size_t i = 0; aiectr_function_figures[i].name; i++) {
		struct aiectr_figure_row row = row_of(&aiectr_function_figures[i]);

		put_row(list, FUNCTION_PREFIX, "function", &row);
	}
}

int aiectr_figure_list_write(enum aiectr_format format, FILE *stream)
{
	return aiectr_document_write(NULL, format, NULL, write_text, put_json, stream);
}
