// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Time by kernel, as far as the tiles' PC windows tell kernels apart. */

#include <stdlib.h>

#include "diagnose/kernels.h"

static struct aiectr_kernel *kernel_of(struct aiectr_report *report,
				       const struct aiectr_tile_result *tile)
{
	struct aiectr_kernels *kernels = &report->kernels;
	struct aiectr_kernel *kernel;

	for (size_t i = 0; i < kernels->count; i++) {
		const struct aiectr_window *window = &kernels->items[i].busiest->window;

		if (!report->metric->has_window || (window->start_pc == tile->window.start_pc &&
						    window->stop_pc == tile->window.stop_pc))
			return &kernels->items[i];
	}
	kernel = aiectr_append(kernels->items, kernels->count);
	if (kernel)
		kernel->busiest = tile;
	return kernel;
}

static int compare_kernels(const void *left, const void *right)
{
	const struct aiectr_tile_result *a = ((const struct aiectr_kernel *)left)->busiest;
	const struct aiectr_tile_result *b = ((const struct aiectr_kernel *)right)->busiest;

	if (aiectr_tile_work(a) != aiectr_tile_work(b))
		return aiectr_tile_work(a) > aiectr_tile_work(b) ? -1 : 1;
	return (a > b) - (a < b);
}

void aiectr_kernels_conclude(struct aiectr_report *report)
{
	struct aiectr_kernels *kernels = &report->kernels;
	double all = 0;

	for (size_t i = 0; i < report->tile_count; i++) {
		const struct aiectr_tile_result *tile = &report->tiles[i];
		struct aiectr_kernel *kernel = tile->no_data ? NULL : kernel_of(report, tile);

		if (!kernel || aiectr_tiles_add(&kernel->tiles, tile->tile))
			continue;
		if (tile == report->busiest ||
		    (kernel->busiest != report->busiest &&
		     aiectr_tile_work(tile) > aiectr_tile_work(kernel->busiest)))
			kernel->busiest = tile;
		kernel->tile_count++;
		kernel->compute_cycles += tile->compute_share * tile->active_cycles;
		all += tile->compute_share * tile->active_cycles;
	}
	for (size_t i = 0; i < kernels->count; i++)
		kernels->items[i].part = kernels->items[i].compute_cycles / all;
	if (kernels->count)
		qsort(kernels->items, kernels->count, sizeof(*kernels->items), compare_kernels);
}
