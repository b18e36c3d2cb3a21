// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the user wants counted, before there is a device to count it on. */

#include <stdlib.h>

#include "device/device.h"
#include "plan/plan.h"

struct aiectr_plan *aiectr_plan_new(void)
{
	struct aiectr_plan *plan = aiectr_calloc(1, sizeof(*plan));

	if (plan && !aiectr_metric_named(AIECTR_DEFAULT_METRIC, &plan->verdict))
		return plan;
	free(plan);
	return NULL;
}

void aiectr_plan_free(struct aiectr_plan *plan)
{
	if (!plan)
		return;
	aiectr_entries_free(&plan->sets);
	aiectr_entries_free(&plan->events);
	aiectr_tiles_free(&plan->tiles);
	aiectr_pc_file_free(&plan->pc_file);
	aiectr_messages_free(&plan->warnings);
	free(plan);
}

int aiectr_plan_set_tiles(struct aiectr_plan *plan, const char *tiles)
{
	struct aiectr_tiles parsed;

	if (aiectr_tiles_parse(tiles, &parsed))
		return -1;
	aiectr_tiles_free(&plan->tiles);
	plan->tiles = parsed;
	return 0;
}

void aiectr_plan_set_force(struct aiectr_plan *plan, bool force)
{
	plan->force = force;
}

void aiectr_plan_set_minimal(struct aiectr_plan *plan, bool minimal)
{
	plan->minimal = minimal;
}

void aiectr_plan_set_interval(struct aiectr_plan *plan, uint64_t interval_ns)
{
	plan->interval_ns = interval_ns;
}

bool aiectr_plan_needs_pcs(const struct aiectr_plan *plan)
{
	return plan->verdict.has_window && !aiectr_plan_has_pcs(plan);
}

int aiectr_plan_set_pcs(struct aiectr_plan *plan, uint32_t start_pc, uint32_t stop_pc)
{
	struct aiectr_window window = { start_pc, stop_pc };

	if (aiectr_window_check(window))
		return -1;
	aiectr_pc_file_free(&plan->pc_file);
	plan->window = window;
	return 0;
}

int aiectr_plan_load_pcs(struct aiectr_plan *plan, const char *path,
			 const struct aiectr_device *device)
{
	struct aiectr_pc_file file;

	if (aiectr_pc_file_load(path, &file))
		return -1;
	if (device && aiectr_pc_file_check_inside(&file, device->board.info.columns,
						  device->board.info.core_rows)) {
		aiectr_pc_file_free(&file);
		return -1;
	}
	aiectr_pc_file_free(&plan->pc_file);
	plan->pc_file = file;
	plan->window = (struct aiectr_window){ 0 };
	return 0;
}

void aiectr_plan_add_warning(struct aiectr_plan *plan, const char *text)
{
	aiectr_messages_add(&plan->warnings, "%s", text);
}

const char *aiectr_plan_warning(const struct aiectr_plan *plan, size_t index)
{
	return aiectr_messages_get(&plan->warnings, index);
}
