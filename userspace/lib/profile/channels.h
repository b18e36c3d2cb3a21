/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* How busy the channels that move a design's data are. */
#ifndef AIECTR_PROFILE_CHANNELS_H
#define AIECTR_PROFILE_CHANNELS_H

#include "aiectr_ioctl.h"
#include "base/text.h"
#include "base/tiles.h"

/* The name of a channel of which nothing is known but that no other is busier. */
#define AIECTR_UNPLACED_CHANNEL "the busiest shim channel"

/* A shim task's own wait for DDR. Phoenix was measured to take from 180 to 950 cycles. */
#define AIECTR_FIRST_WAIT_CYCLES 400

/**
 * struct aiectr_channel - a DMA channel that moved data; all shares are of the working time
 * @module: AIECTR_MODULE_SHIM or _MEMTILE; or _CORE for a link into or out of a core's tile
 * @tile: where it is
 * @is_s2mm: it receives from the stream, so in a shim it writes DDR
 * @number: among its tile's channels of that direction
 * @name: for people, where @number does not name it; else NULL. A shim's @tile is then unknown too
 * @running: the share in which data moves
 * @traffic: @running, and in a shim the waits for DDR within a task
 * @latency: each task's first wait for DDR, and a read channel's gaps between tasks
 */
struct aiectr_channel {
	unsigned int module;
	struct aiectr_tile tile;
	bool is_s2mm;
	unsigned int number;
	const char *name;
	double running;
	double traffic;
	double latency;
};

/**
 * struct aiectr_channels - the channels of one scope
 * @items: in any order; the scope owns them
 * @count: the length of @items; zero if nothing is known of the traffic
 * @partial: some channel or cause was not counted, so one may be busier than any of these
 * @ddr_floor: the share of the time that the bytes need at DDR's peak rate. It is zero wherever the
 *	waits for DDR were counted, since those say how fast DDR really was
 */
struct aiectr_channels {
	struct aiectr_channel *items;
	size_t count;
	bool partial;
	double ddr_floor;
};

/* A channel for which memory is lacking is left out. */
void aiectr_channels_add(struct aiectr_channels *channels, struct aiectr_channel channel);
/* Returns a shim's channel of which only @running is known. Ports are numbered read channels first. */
struct aiectr_channel aiectr_shim_channel(unsigned int column, int port, double running);
/* Returns the busiest channel's traffic, or DDR's floor if that is more; NAN for NULL or no channels. */
double aiectr_channels_load(const struct aiectr_channels *channels);

/* Returns the channel with the most traffic. @channels must not be empty. */
const struct aiectr_channel *aiectr_fullest_channel(const struct aiectr_channels *channels);
/* Returns the channel with the most latency. @channels must not be empty. */
const struct aiectr_channel *aiectr_slowest_channel(const struct aiectr_channels *channels);
/* Returns how many of the shims' busier channels spend much of their traffic waiting for DDR. */
size_t aiectr_channels_waiting(const struct aiectr_channels *channels);
/* Whether DDR holds the traffic back, and not any one channel. @channels must not be empty. */
bool aiectr_ddr_limits(const struct aiectr_channels *channels);
/* Such as "read channel 0 of column 0". The result may be in @buffer. */
const char *aiectr_channel_name(const struct aiectr_channel *channel, struct aiectr_word *buffer);

#endif /* AIECTR_PROFILE_CHANNELS_H */
