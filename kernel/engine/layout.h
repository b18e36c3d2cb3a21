/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* An arming's arrays. Private to the engine. */
#ifndef AIECTR_LAYOUT_H
#define AIECTR_LAYOUT_H

#include "engine.h"

/* Where the columns' batches will go. */
struct aiectr_batch_room {
	u32 *addresses;
	struct aiectr_expectation *checks;
};

/* Gives @arming an allocation in each tile that has any of the counters, which must be valid. */
struct aiectr_batch_room aiectr_layout_allocs(struct aiectr_arming *arming, void *storage,
					      const struct aiectr_request *request);
/* Lists the addresses that samples will read, once each allocation has its setup. */
void aiectr_layout_reads(struct aiectr_arming *arming, struct aiectr_batch_room room);

#endif /* AIECTR_LAYOUT_H */
