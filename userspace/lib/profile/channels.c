// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "design/traffic/estimate.h"
#include "profile/channels.h"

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
	for (size_t i = 0; i < channels->count; i++)
		load = fmax(load, channels->items[i].traffic);
	return load;
}
