// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The static estimate: what a design's transfers say must move, and how long that must take. */

#include <math.h>
#include <stdlib.h>

#include "analysis/estimate.h"

/* Sums stay exact in a double, and so in any reader of our JSON. */
#define MOST_BYTES (1ULL << 53)

const char *const aiectr_role_names[] = { "input", "output", "weight", "scratch", NULL };
const char *const aiectr_direction_names[] = { "read", "write", NULL };

/*
 * Channel widths are from AMD's architecture manuals, AM027 and AM020. The DDR rates are the
 * peaks of the evaluation boards' memory, width times transfer rate, and are not verified.
 */
static const struct board_rates {
	const char *generation;
	const char *board;
	double clock_hz;
	double channel_bytes_per_cycle;
	double ddr_gb_per_s;
} boards[] = {
	{ "aie2ps", "VEK385", 1.25e9, 8, 170 },
	{ "aie2", "VEK280", 1.25e9, 4, 90 },
};

int aiectr_estimate_add_transfer(struct aiectr_estimate *estimate,
				 const struct aiectr_transfer *transfer)
{
	enum aiectr_direction direction = transfer->direction;
	struct aiectr_tensor *tensor = transfer->tensor;
	u64 bytes;

	if (__builtin_mul_overflow(transfer->bytes, transfer->repeat, &bytes) ||
	    bytes > MOST_BYTES - aiectr_bytes_moved(estimate->moved))
		return aiectr_bad_input("the transfers add up to more than 2^53 bytes");

	estimate->moved[direction] += bytes;
	tensor->moved[direction] += bytes;
	if (transfer->placed)
		estimate->channel_bytes[transfer->column][direction][transfer->channel] += bytes;
	else
		tensor->unplaced[direction] += bytes;
	if (tensor->role == AIECTR_ROLE_SCRATCH)
		estimate->scratch_transfers[direction] += transfer->repeat;
	return 0;
}

double aiectr_estimate_mem_effcy(const struct aiectr_estimate *estimate)
{
	if (!estimate->tensor_bytes || estimate->incomplete_reason)
		return NAN;
	return (double)aiectr_bytes_moved(estimate->moved) / (double)estimate->tensor_bytes;
}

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

struct aiectr_memory_time aiectr_estimate_time(const struct aiectr_estimate *estimate,
					       const char *generation, u64 clock_hz)
{
	const struct board_rates *rates = &boards[0];
	struct aiectr_memory_time time = { 0 };
	double channel_cycles, ddr_cycles;

	for (size_t i = 0; generation && i < ARRAY_SIZE(boards); i++) {
		if (!strcmp(generation, boards[i].generation))
			rates = &boards[i];
	}
	time.board = rates->board;
	time.clock_hz = clock_hz ? (double)clock_hz : rates->clock_hz;
	time.ddr_gb_per_s = estimate->ddr_gb_per_s ? estimate->ddr_gb_per_s : rates->ddr_gb_per_s;
	time.channel_bytes_per_cycle = estimate->channel_bytes_per_cycle ?
					       estimate->channel_bytes_per_cycle :
					       rates->channel_bytes_per_cycle;

	find_busiest_channel(estimate, AIECTR_READ_DDR, &time);
	find_busiest_channel(estimate, AIECTR_WRITE_DDR, &time);
	channel_cycles = (double)time.busiest_bytes / time.channel_bytes_per_cycle;
	ddr_cycles = (double)aiectr_bytes_moved(estimate->moved) * time.clock_hz /
		     (time.ddr_gb_per_s * 1e9);

	time.ddr_limits = ddr_cycles > channel_cycles;
	time.cycles = estimate->incomplete_reason ? NAN : ceil(fmax(ddr_cycles, channel_cycles));
	return time;
}

const char *aiectr_estimate_warning(const struct aiectr_estimate *estimate, size_t index)
{
	return aiectr_messages_get(&estimate->warnings, index);
}

void aiectr_estimate_free(struct aiectr_estimate *estimate)
{
	if (!estimate)
		return;
	for (size_t i = 0; i < estimate->tensor_count; i++)
		free(estimate->tensors[i].name);
	free(estimate->tensors);
	free(estimate->path);
	free(estimate->name);
	free(estimate->incomplete_reason);
	aiectr_messages_free(&estimate->warnings);
	free(estimate);
}
