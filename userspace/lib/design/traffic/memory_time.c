// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* How long a design's transfers must take. */

#include <math.h>

#include "design/traffic/memory_time.h"

static bool is_busier(struct aiectr_memory_time *time, u64 bytes)
{
	if (bytes <= time->busiest_bytes)
		return false;
	time->busiest_bytes = bytes;
	return true;
}

/* Where no channel is given, a tensor is taken to have one of its own each way. */
static void find_busiest_channel(const struct aiectr_estimate *estimate,
				 enum aiectr_direction direction, struct aiectr_memory_time *time)
{
	const char *way = aiectr_direction_names[direction];

	for (int column = 0; column < AIECTR_SHIM_COLUMNS; column++) {
		for (int channel = 0; channel < AIECTR_SHIM_CHANNELS; channel++) {
			if (is_busier(time, estimate->channel_bytes[column][direction][channel]))
				snprintf(time->busiest_channel, sizeof(time->busiest_channel),
					 "%s channel %d of column %d", way, channel, column);
		}
	}
	for (size_t i = 0; i < estimate->tensor_count; i++) {
		if (is_busier(time, estimate->tensors[i].unplaced[direction]))
			snprintf(time->busiest_channel, sizeof(time->busiest_channel),
				 "the %s channel of %.60s", way, estimate->tensors[i].name);
	}
	aiectr_text_clean(time->busiest_channel);
}

/* The device that runs the design takes precedence over the board that the design names. */
static const struct aiectr_known_board *choose_board(const struct aiectr_estimate *estimate,
						     const struct aiectr_ioc_info *info)
{
	const struct aiectr_known_board *own = estimate->board;

	if (!info)
		return own ? own : aiectr_known_boards;
	return own && !strcmp(info->generation, own->generation) ? own : aiectr_board_like(info);
}

static double channel_cycles(const struct aiectr_memory_time *time, u64 bytes)
{
	return (double)bytes / time->channel_bytes_per_cycle;
}

static double ddr_cycles(const struct aiectr_memory_time *time, const u64 moved[AIECTR_DIRECTIONS])
{
	return (double)aiectr_bytes_moved(moved) * time->clock_hz / (time->ddr_gb_per_s * 1e9);
}

struct aiectr_memory_time aiectr_estimate_time(const struct aiectr_estimate *estimate,
					       const struct aiectr_ioc_info *info)
{
	const struct aiectr_known_board *board = choose_board(estimate, info);
	struct aiectr_memory_time time = { .board = board };
	double on_channel, on_ddr;

	time.clock_hz = info && info->clock_hz ? (double)info->clock_hz : board->clock_hz;
	time.ddr_gb_per_s = estimate->ddr_gb_per_s ?: board->ddr_gb_per_s;
	time.channel_bytes_per_cycle = estimate->channel_bytes_per_cycle ?:
					       board->channel_bytes_per_cycle;

	find_busiest_channel(estimate, AIECTR_READ_DDR, &time);
	find_busiest_channel(estimate, AIECTR_WRITE_DDR, &time);
	on_channel = channel_cycles(&time, time.busiest_bytes);
	on_ddr = ddr_cycles(&time, estimate->moved);

	time.ddr_limits = on_ddr > on_channel;
	time.cycles = estimate->incomplete_reason ? NAN : ceil(fmax(on_ddr, on_channel));
	return time;
}

double aiectr_layer_cycles(const struct aiectr_layer *layer, const struct aiectr_memory_time *time)
{
	return ceil(
		fmax(ddr_cycles(time, layer->moved), channel_cycles(time, layer->busiest_bytes)));
}

int aiectr_check_ddr_rate(double gb_per_s)
{
	if (!gb_per_s || (gb_per_s >= AIECTR_LEAST_RATE && gb_per_s <= AIECTR_MAX_RATE))
		return 0;
	return aiectr_bad_input("a DDR bandwidth of %g GB/s is out of range; expected %g to %d",
				gb_per_s, AIECTR_LEAST_RATE, AIECTR_MAX_RATE);
}
