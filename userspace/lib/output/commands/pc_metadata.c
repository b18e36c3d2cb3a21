// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Writes a design's PCs: as aie_pc_metadata.json, or as a table. */

#include "design/code/design_pcs.h"
#include "output/page/document.h"
#include "output/page/table.h"

/* AMD's unmerged draft of the PC window takes a PC only as a string, and in hex. */
static void put_pc(struct aiectr_writer to, const char *key, u32 pc)
{
	aiectr_put_text(to, key, aiectr_word_of("0x%x", pc).text);
}

static void put_json(struct aiectr_writer root, const void *data)
{
	const struct aiectr_pcs *pcs = data;
	struct aiectr_writer tiles;

	aiectr_put_text(root, "design", pcs->design);
	aiectr_put_text(root, "design_type", pcs->is_reloadable ? "reloadable" : "static");
	tiles = aiectr_put_object(root, "compute_io_bound");
	for (size_t i = 0; i < pcs->count; i++) {
		const struct aiectr_tile_choice *entry = &pcs->tiles[i];
		struct aiectr_writer tile = aiectr_put_object(tiles,
							      aiectr_tile_word(entry->tile).text);

		put_pc(tile, "start_pc", entry->choice.window.start_pc);
		put_pc(tile, "stop_pc", entry->choice.window.stop_pc);
	}
}

static int write_table(struct aiectr_page *page, const void *data)
{
	struct aiectr_table *table = aiectr_table_on(page);
	const struct aiectr_pcs *pcs = data;

	for (size_t i = 0; i < pcs->count; i++) {
		const struct aiectr_choice *choice = &pcs->tiles[i].choice;
		char tiles[AIECTR_MESSAGE_SIZE];

		if (!aiectr_pcs_format_group(pcs, i, tiles, sizeof(tiles)))
			continue;
		aiectr_cell(table, "TILES", "%s", tiles);
		aiectr_cell(table, "START", "0x%x", choice->window.start_pc);
		aiectr_cell(table, "STOP", "0x%x", choice->window.stop_pc);
		aiectr_cell(table, "WINDOW", "%s", choice->subject);
		aiectr_table_end_row(table);
	}
	return 0;
}

int aiectr_pcs_write(const struct aiectr_pcs *pcs, enum aiectr_format format, FILE *stream)
{
	if (aiectr_require(pcs && stream))
		return -1;
	if (!pcs->count)
		return aiectr_bad_input("no PCs have been found");
	return aiectr_document_write(pcs, format, NULL, write_table, put_json, stream);
}
