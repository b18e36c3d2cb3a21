// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The figure table, for people or as JSON. */

#include "profile/figure_table.h"
#include "output/commands/figure_list.h"
#include "output/page/document.h"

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

static int write_text(struct aiectr_page *page, const void *data)
{
	aiectr_page_paragraph(
		page,
		"Figures, by the names that check and sweep take. For those of a metric set: aiectr list metrics SET");
	for (const struct kind *kind = kinds; kind < kinds + ARRAY_SIZE(kinds); kind++) {
		aiectr_page_heading(page, "%s", kind->title);
		for (const struct aiectr_figure_row *row = aiectr_figure_table; row->name; row++) {
			const char *better = aiectr_better_name(row->better);

			if (!(row->scopes & BIT(kind->kind)))
				continue;
			aiectr_page_hanging(page, "  ", "%s%s (%s%s%s%s)", kind->prefix, row->name,
					    aiectr_figure_unit_name(row->unit), better ? "; " : "",
					    better ? better : "", better ? " is better" : "");
			aiectr_page_hanging(page, "      ", "%s", row->meaning);
		}
	}
	return 0;
}

static void put_json(struct aiectr_writer root, const void *data)
{
	struct aiectr_writer list = aiectr_put_array(root, "figures");

	for (const struct kind *kind = kinds; kind < kinds + ARRAY_SIZE(kinds); kind++) {
		for (const struct aiectr_figure_row *row = aiectr_figure_table; row->name; row++) {
			struct aiectr_writer to;
			char name[128];

			if (!(row->scopes & BIT(kind->kind)))
				continue;
			to = aiectr_put_object(list, NULL);
			snprintf(name, sizeof(name), "%s%s", kind->prefix, row->name);
			aiectr_put_text(to, "name", name);
			aiectr_put_text(to, "scope", aiectr_scope_kind_name(kind->kind));
			aiectr_put_text(to, "unit", aiectr_figure_unit_name(row->unit));
			aiectr_put_text(to, "meaning", row->meaning);
			aiectr_put_text(to, "better", aiectr_better_name(row->better));
		}
	}
}

int aiectr_figure_list_write(enum aiectr_format format, FILE *stream)
{
	return aiectr_document_write(NULL, format, NULL, write_text, put_json, stream);
}
