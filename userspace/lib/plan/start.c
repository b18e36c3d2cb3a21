// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Turns a plan into a request for one device, and starts it. */

#include <stdlib.h>

#include "devices/device.h"
#include "plan/plan.h"

static bool is_selected(const struct aiectr_plan *plan, struct aiectr_tile tile)
{
	if (plan->tiles.all || plan->tiles.count)
		return aiectr_tiles_contain(&plan->tiles, tile);
	if (!plan->metric->has_window)
		return true;
	if (plan->pc_file.count)
		return aiectr_pc_file_find(&plan->pc_file, tile);
	return !tile.column && !tile.row;
}

/* AMD's profiler reads tile 0_0 alone, so a file made for it may list no other. */
static int find_window(struct aiectr_plan *plan, struct aiectr_tile_window *entry)
{
	const struct aiectr_pc_file *file = &plan->pc_file;
	const struct aiectr_window *own = aiectr_pc_file_find(file, entry->tile);

	if (own || !file->count) {
		entry->window = own ? *own : plan->window;
		return 0;
	}

	entry->window = file->tiles[0].window;
	for (size_t i = 1; i < file->count; i++) {
		if (memcmp(&file->tiles[i].window, &entry->window, sizeof(entry->window)) != 0)
			return aiectr_bad_input(
				"%s has no PCs for tile %s, and its tiles differ; add the tile there, or leave it out of --tiles",
				file->path, aiectr_tile_word(entry->tile).text);
	}
	aiectr_messages_add(
		&plan->warnings,
		"%s does not list all the chosen tiles; the others get its PCs, which is right only if they run the same program",
		file->path);
	return 0;
}

static int check_fit(const struct aiectr_plan *plan, const struct aiectr_device *device)
{
	const struct aiectr_ioc_info *info = &device->board.info;

	if (aiectr_plan_needs_pcs(plan))
		return aiectr_bad_input("%s needs a start PC and a stop PC", plan->metric->name);
	if (!plan->metric->has_window && device->waits_unknown)
		return aiectr_bad_input(
			"%s: the trace did not record LOCK_STALL, so its waits are unknown; use --metric compute_io_bound --start-pc 0x337e --stop-pc 0x33a0",
			device->name);
	if (aiectr_tiles_check_inside(&plan->tiles, info->columns, info->core_rows))
		return aiectr_bad_input("--tiles: %s", aiectr_error_message());
	return aiectr_pc_file_check_inside(&plan->pc_file, info->columns, info->core_rows);
}

static int select_tiles(struct aiectr_plan *plan, const struct aiectr_ioc_info *info,
			struct aiectr_tile_window *tiles, size_t *count)
{
	*count = 0;
	for (unsigned int column = 0; column < info->columns; column++) {
		for (unsigned int row = 0; row < info->core_rows; row++) {
			struct aiectr_tile_window entry = { .tile = { column, row } };

			if (!is_selected(plan, entry.tile))
				continue;
			if (plan->metric->has_window && find_window(plan, &entry))
				return -1;
			tiles[(*count)++] = entry;
		}
	}
	return 0;
}

static struct aiectr_ioc_unit core_unit(struct aiectr_tile tile, unsigned int index)
{
	return (struct aiectr_ioc_unit){ AIECTR_MODULE_CORE, tile.column, tile.row, index };
}

/* PC events 0 and 1 are the window; 2 and 3 span all of program memory, for the total. */
static void fill_pcs(const struct aiectr_tile_window *entry, struct aiectr_ioc_pc *pcs)
{
	const u32 values[] = { entry->window.start_pc, entry->window.stop_pc, 0, AIECTR_PC_MAX };

	for (unsigned int n = 0; n < AIECTR_PC_EVENTS; n++) {
		pcs[n].unit = core_unit(entry->tile, n);
		pcs[n].pc = values[n];
	}
}

static void fill_counters(const struct aiectr_metric *metric, struct aiectr_tile tile,
			  struct aiectr_ioc_counter *counters)
{
	for (unsigned int n = 0; n < AIECTR_METRIC_COUNTERS; n++) {
		counters[n].unit = core_unit(tile, AIECTR_FIRST_FREE_COUNTER + n);
		counters[n].start_event = metric->counters[n].start_event;
		counters[n].stop_event = metric->counters[n].stop_event;
		counters[n].group_mask = metric->counters[n].group_mask;
		snprintf(counters[n].label, sizeof(counters[n].label), "%s",
			 metric->counters[n].label);
	}
}

int aiectr_start_tiles(const struct aiectr_metric *metric, struct aiectr_device *device, u32 flags,
		       const struct aiectr_tile_window *tiles, size_t count,
		       struct aiectr_session **session)
{
	struct aiectr_ioc_pc *pcs = aiectr_calloc(count * AIECTR_PC_EVENTS, sizeof(*pcs));
	struct aiectr_ioc_counter *counters = aiectr_calloc(count * AIECTR_METRIC_COUNTERS,
							    sizeof(*counters));
	const struct aiectr_request request = {
		.pcs = pcs,
		.pc_count = metric->has_window ? count * AIECTR_PC_EVENTS : 0,
		.counters = counters,
		.counter_count = count * AIECTR_METRIC_COUNTERS,
	};
	int err = -1;

	if (pcs && counters) {
		for (size_t i = 0; i < count; i++) {
			fill_pcs(&tiles[i], &pcs[i * AIECTR_PC_EVENTS]);
			fill_counters(metric, tiles[i].tile, &counters[i * AIECTR_METRIC_COUNTERS]);
		}
		if (*session) {
			err = aiectr_session_restart(*session, &request, flags);
		} else {
			*session = aiectr_session_start(device, &request, flags);
			err = *session ? 0 : -1;
		}
	}
	free(pcs);
	free(counters);
	return err;
}

struct aiectr_tile_window *aiectr_plan_start(struct aiectr_plan *plan, struct aiectr_device *device,
					     u32 flags, size_t *count,
					     struct aiectr_session **session)
{
	const struct aiectr_ioc_info *info = &device->board.info;
	struct aiectr_tile_window *tiles;

	if (check_fit(plan, device))
		return NULL;
	tiles = aiectr_calloc((size_t)info->columns * info->core_rows, sizeof(*tiles));
	if (!tiles || select_tiles(plan, info, tiles, count) ||
	    aiectr_start_tiles(plan->metric, device, flags | (plan->force ? AIECTR_START_FORCE : 0),
			       tiles, *count, session)) {
		free(tiles);
		return NULL;
	}
	return tiles;
}
