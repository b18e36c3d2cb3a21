// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Adds up the layers of timer records. They may have gaps between them, or miss some frames. */

#include <math.h>
#include <stdlib.h>

#include "aggregate/layers/internal.h"

static int by_value(const void *left, const void *right)
{
	return aiectr_compare(*(const u64 *)left, *(const u64 *)right);
}

static double median(u64 *values, size_t count)
{
	size_t below = (count - 1) / 2, above = count / 2;

	qsort(values, count, sizeof(*values), by_value);
	return count ? (double)(values[below] + values[above]) / 2 : NAN;
}

/*
 * Returns the number of @frames. Leaves in each layer's @begin the sum of its distances from the
 * starts of its frames, and in @first_frames the first of those frames.
 */
static size_t add_times(struct aiectr_lane_result *result, u64 *frames, u32 *first_frames)
{
	const struct aiectr_lane *lane = result->lane;
	int64_t frame_start = 0;
	size_t count = 0;

	for (size_t i = 1; i < lane->firing_count; i++) {
		const struct aiectr_firing *start = aiectr_lane_firing(lane, i - 1);
		const struct aiectr_firing *end = aiectr_lane_firing(lane, i);
		struct aiectr_layer_result *layer;

		if (start->probe % 2 || end->probe != start->probe + 1 || end->run != start->run ||
		    end->time < start->time)
			continue;
		if (!start->probe) {
			frames[count++] = end->time - start->time;
			frame_start = start->time;
			continue;
		}
		layer = &result->layers[result->places[start->probe]];
		if (!layer->runs++)
			first_frames[layer - result->layers] = start->run;
		layer->begin += fmax((double)(start->time - frame_start), 0);
		layer->all_cycles += (double)(end->time - start->time);
		aiectr_statistic_add(&layer->cycle_history.statistic,
				     (double)(end->time - start->time));
	}
	return count;
}

/* Frames that hold different parts of the model are laid end to end. */
static void lay_out(struct aiectr_lane_result *result, const u32 *first_frames)
{
	double base = 0, end = 0;

	for (size_t i = 0; i < result->layer_count; i++) {
		struct aiectr_layer_result *layer = &result->layers[i];
		double runs = fmax((double)layer->runs, 1);

		if (i && first_frames[i] != first_frames[i - 1])
			base = end;
		layer->begin = base + layer->begin / runs;
		layer->cycles = layer->runs ? layer->all_cycles / runs : NAN;
		end = fmax(end, layer->begin + layer->cycles);
	}
}

int aiectr_layers_add_timer(struct aiectr_layer_results *results)
{
	aiectr_for_each_lane_result(result, results) {
		u64 *frames = aiectr_calloc(result->lane->firing_count, sizeof(*frames));
		u32 *first_frames = frames ? aiectr_calloc(result->layer_count, sizeof(u32)) : NULL;

		if (!first_frames) {
			free(frames);
			return -1;
		}
		results->median_frame = median(frames, add_times(result, frames, first_frames));
		lay_out(result, first_frames);
		free(first_frames);
		free(frames);
	}
	return 0;
}
