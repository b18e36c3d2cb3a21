// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds the busiest of the DMA channels, and whether DDR holds them back. */

#include <math.h>

#include "design/traffic/estimate.h"
#include "profile/channels.h"

/* Both ends of a stream run equally long, so a channel on chip must exceed a shim's by this share. */
#define ROTATION_NOISE 0.03
/* Of channels that differ by less than this share, the first is named. */
#define SAME_LOAD 0.01
/* DDR holds a channel back if waits make up more than this share of its traffic. */
#define NOTABLE_WAIT 0.2
/* Fewer channels than this cannot use DDR up, so their waits have another cause. */
#define MANY_CHANNELS 4

#define aiectr_for_each_channel(channel, channels)                     \
	for (const struct aiectr_channel *channel = (channels)->items; \
	     channel < (channels)->items + (channels)->count; channel++)

void aiectr_channels_add(struct aiectr_channels *channels, struct aiectr_channel channel)
{
	if (aiectr_append(channels->items, channels->count))
		channels->items[channels->count - 1] = channel;
}

struct aiectr_channel aiectr_shim_channel(unsigned int column, int port, double running)
{
	return (struct aiectr_channel){
		.module = AIECTR_MODULE_SHIM,
		.tile = { .column = column },
		.is_s2mm = port / AIECTR_SHIM_CHANNELS == AIECTR_WRITE_DDR,
		.number = port % AIECTR_SHIM_CHANNELS,
		.running = running,
		.traffic = running,
	};
}

double aiectr_channels_load(const struct aiectr_channels *channels)
{
	double load;

	if (!channels || !channels->count)
		return NAN;
	load = channels->ddr_floor;
	aiectr_for_each_channel(channel, channels)
		load = fmax(load, channel->traffic);
	return load;
}

static double rank_by_traffic(const struct aiectr_channel *channel)
{
	return channel->traffic * (channel->module == AIECTR_MODULE_SHIM ? 1 : 1 - ROTATION_NOISE);
}

const struct aiectr_channel *aiectr_fullest_channel(const struct aiectr_channels *channels)
{
	const struct aiectr_channel *fullest = channels->items;

	aiectr_for_each_channel(channel, channels) {
		if (rank_by_traffic(channel) > (1 + SAME_LOAD) * rank_by_traffic(fullest))
			fullest = channel;
	}
	return fullest;
}

const struct aiectr_channel *aiectr_slowest_channel(const struct aiectr_channels *channels)
{
	const struct aiectr_channel *slowest = channels->items;

	aiectr_for_each_channel(channel, channels) {
		if (channel->latency > (1 + SAME_LOAD) * slowest->latency)
			slowest = channel;
	}
	return slowest;
}

static bool waits_for_ddr(const struct aiectr_channel *channel)
{
	return channel->running < (1 - NOTABLE_WAIT) * channel->traffic;
}

size_t aiectr_channels_waiting(const struct aiectr_channels *channels)
{
	double load = aiectr_channels_load(channels);
	size_t count = 0;

	aiectr_for_each_channel(channel, channels)
		count += channel->traffic >= load / 2 && waits_for_ddr(channel);
	return count;
}

bool aiectr_ddr_limits(const struct aiectr_channels *channels)
{
	const struct aiectr_channel *fullest = aiectr_fullest_channel(channels);

	if (channels->ddr_floor)
		return channels->ddr_floor > fullest->traffic;
	return waits_for_ddr(fullest) && aiectr_channels_waiting(channels) >= MANY_CHANNELS;
}

const char *aiectr_channel_name(const struct aiectr_channel *channel, struct aiectr_word *buffer)
{
	if (channel->name)
		return channel->name;
	if (channel->module == AIECTR_MODULE_SHIM)
		*buffer = aiectr_word_of("%s channel %u of column %u",
					 aiectr_direction_names[channel->is_s2mm], channel->number,
					 channel->tile.column);
	else
		*buffer = aiectr_word_of("%s channel %u of %s %s",
					 channel->is_s2mm ? "S2MM" : "MM2S", channel->number,
					 channel->module == AIECTR_MODULE_CORE ? "core" :
										 "memory tile",
					 aiectr_tile_word(channel->tile).text);
	return buffer->text;
}
