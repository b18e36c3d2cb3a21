// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "output/data/json_functions.h"

static void put_time(struct aiectr_writer to, const struct aiectr_function_time *time)
{
	struct aiectr_writer stalls;

	aiectr_put_count(to, "samples", aiectr_whole(time->samples));
	aiectr_put_real(to, "share", time->share);
	aiectr_put_real(to, "share_error", time->error);
	aiectr_put_real(to, "stalled_share", aiectr_stalled_share(time));
	stalls = aiectr_put_object(to, "stalls");
	for (int kind = 0; kind < AIECTR_STALL_KINDS; kind++)
		aiectr_put_real(stalls, aiectr_stall_name(kind), time->stalls[kind]);
}

static void put_spots(struct aiectr_writer list, const struct aiectr_hot_spots *spots)
{
	for (size_t i = 0; i < spots->count; i++) {
		const struct aiectr_hot_spot *spot = &spots->items[i];
		struct aiectr_writer to = aiectr_put_object(list, NULL);

		if (spot->bytes) {
			aiectr_put_count(to, "start_pc", spot->pc);
			aiectr_put_count(to, "bytes", spot->bytes);
		}
		aiectr_put_text(to, "file", spot->file);
		aiectr_put_count_if(spot->file, to, "line", spot->line);
		aiectr_put_real(to, "share", spot->share);
	}
}

static void put_function(struct aiectr_writer to, const struct aiectr_function_result *function)
{
	struct aiectr_writer list;

	aiectr_put_text(to, "name", function->name);
	list = aiectr_put_array(to, "tiles");
	for (size_t i = 0; i < function->program->count; i++)
		aiectr_put_text(list, NULL, aiectr_tile_word(function->program->tiles[i]).text);
	put_time(to, &function->time);
	put_spots(aiectr_put_array(to, "loops"), &function->loops);
	put_spots(aiectr_put_array(to, "lines"), &function->lines);
	list = aiectr_put_array(to, "by_tile");
	for (size_t i = 0; i < function->tile_count; i++) {
		struct aiectr_writer item = aiectr_put_object(list, NULL);

		aiectr_put_text(item, "tile", aiectr_tile_word(function->by_tile[i].tile).text);
		put_time(item, &function->by_tile[i].time);
	}
}

void aiectr_put_functions(struct aiectr_writer root, const struct aiectr_report *report)
{
	struct aiectr_writer list = aiectr_put_array(root, "functions");

	for (size_t i = 0; i < report->functions.seen; i++)
		put_function(aiectr_put_object(list, NULL), &report->functions.items[i]);
}
