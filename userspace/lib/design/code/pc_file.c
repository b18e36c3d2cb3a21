// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Program counters as users and AMD's tools write them, and aie_pc_metadata.json. */

#include <stdlib.h>
#include <strings.h>

#include "design/code/pc_file.h"
#include "engine/engine.h"

#define MAX_MIB	   1
#define METRIC_KEY "compute_io_bound"
#define HEX_DIGITS "0123456789abcdefABCDEF"
#define HEX_FORMAT "0x and hex digits, such as 0x337e"

static int too_high(const char *text)
{
	return aiectr_bad_input("%.40s is past the end of program memory; expected 0x0 to %#x",
				text, AIECTR_PC_MAX);
}

int aiectr_pc_parse(const char *text, uint32_t *pc)
{
	unsigned long long value;

	if (aiectr_require(text && pc))
		return -1;
	if (*text && !text[strspn(text, "0123456789")])
		return aiectr_bad_input("\"%.40s\" could be decimal or hex; expected " HEX_FORMAT,
					text);
	if (strncasecmp(text, "0x", 2) != 0 || !text[2] || text[2 + strspn(text + 2, HEX_DIGITS)])
		return aiectr_bad_input("\"%.40s\" is not a PC; expected only " HEX_FORMAT, text);

	value = strtoull(text, NULL, 16);
	if (value > AIECTR_PC_MAX)
		return too_high(text);
	*pc = value;
	return 0;
}

int aiectr_window_check(struct aiectr_window window)
{
	u32 highest = window.start_pc > window.stop_pc ? window.start_pc : window.stop_pc;

	if (highest > AIECTR_PC_MAX)
		return too_high(aiectr_word_of("%#x", highest).text);
	if (window.start_pc == window.stop_pc)
		return aiectr_bad_input(
			"start_pc and stop_pc are both 0x%x; expected two different PCs, such as 0x337e and 0x33a0",
			highest);
	return 0;
}

int aiectr_json_pc(const struct aiectr_json *node, u32 *pc)
{
	const char *text;
	u64 number;

	if (json_object_is_type(node->value, json_type_string)) {
		if (aiectr_json_string(node, &text))
			return -1;
		if (aiectr_pc_parse(text, pc))
			return aiectr_json_blame(node);
		return 0;
	}
	if (aiectr_json_whole(node, 0, AIECTR_PC_MAX, &number))
		return aiectr_json_unexpected(
			node,
			"a PC up to 0x3fff: a string such as \"0x337e\", or a number such as 13182");
	*pc = number;
	return 0;
}

const struct aiectr_window *aiectr_pc_file_find(const struct aiectr_pc_file *file,
						struct aiectr_tile tile)
{
	for (size_t i = 0; i < file->count; i++) {
		if (aiectr_tile_equal(file->tiles[i].tile, tile))
			return &file->tiles[i].window;
	}
	return NULL;
}

static int read_tile(const struct aiectr_json *set, const char *key, struct aiectr_pc_file *file)
{
	struct aiectr_json node = aiectr_json_get(set, key);
	struct aiectr_json start = aiectr_json_get(&node, "start_pc");
	struct aiectr_json stop = aiectr_json_get(&node, "stop_pc");
	struct aiectr_tile_window *entry = &file->tiles[file->count];
	const char *rest = aiectr_tile_scan(key, &entry->tile);

	if (!rest || *rest) {
		/* An unknown key is fine, but not a misspelt tile. */
		if (!start.value && !stop.value)
			return 0;
		return aiectr_json_fail(&node, "not a tile; expected COLUMN_ROW, such as \"0_0\"");
	}
	if (aiectr_pc_file_find(file, entry->tile))
		return aiectr_json_fail(&node, "a second entry for tile %s; expected one",
					aiectr_tile_word(entry->tile).text);

	if (aiectr_json_object(&node) || aiectr_json_pc(&start, &entry->window.start_pc) ||
	    aiectr_json_pc(&stop, &entry->window.stop_pc))
		return -1;
	if (aiectr_window_check(entry->window))
		return aiectr_json_blame(&node);
	file->count++;
	return 0;
}

static int read_tiles(const struct aiectr_json *root, struct aiectr_pc_file *file)
{
	static const char expected[] =
		"tiles, such as {\"0_0\": {\"start_pc\": \"0x337e\", \"stop_pc\": \"0x33a0\"}}";
	struct aiectr_json set = aiectr_json_get(root, METRIC_KEY);
	struct json_object_iter member;

	if (aiectr_json_object(root))
		return -1;
	if (!json_object_is_type(set.value, json_type_object))
		return aiectr_json_unexpected(&set, expected);

	file->path = aiectr_strdup(root->file);
	file->tiles = aiectr_calloc(json_object_object_length(set.value), sizeof(*file->tiles));
	if (!file->path || !file->tiles)
		return -1;

	json_object_object_foreachC(set.value, member) {
		if (read_tile(&set, member.key, file))
			return -1;
	}
	return file->count ? 0 : aiectr_json_unexpected(&set, expected);
}

int aiectr_pc_file_load(const char *path, struct aiectr_pc_file *file)
{
	struct aiectr_json root;
	int err;

	*file = (struct aiectr_pc_file){ 0 };
	if (aiectr_json_load(path, MAX_MIB, &root))
		return -1;
	err = read_tiles(&root, file);
	json_object_put(root.value);
	if (err)
		aiectr_pc_file_free(file);
	return err;
}

int aiectr_pc_file_check_inside(const struct aiectr_pc_file *file, unsigned int columns,
				unsigned int rows)
{
	for (size_t i = 0; i < file->count; i++) {
		struct aiectr_tile tile = file->tiles[i].tile;

		if (aiectr_tile_check_inside(tile, columns, rows))
			return aiectr_bad_input("%s: " METRIC_KEY ".%s: %s", file->path,
						aiectr_tile_word(tile).text,
						aiectr_error_message());
	}
	return 0;
}

void aiectr_pc_file_free(struct aiectr_pc_file *file)
{
	free(file->path);
	free(file->tiles);
	*file = (struct aiectr_pc_file){ 0 };
}
