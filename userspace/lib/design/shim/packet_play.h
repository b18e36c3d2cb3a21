/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_SHIM_PACKET_PLAY_H
#define AIECTR_DESIGN_SHIM_PACKET_PLAY_H

#include "design/shim/shim_dma.h"

/* Plays @shims->packet_read, and empties it. */
int aiectr_shims_play_packets(struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_SHIM_PACKET_PLAY_H */
