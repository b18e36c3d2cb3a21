/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_EXTERNAL_BUFFERS_H
#define AIECTR_DESIGN_TRAFFIC_EXTERNAL_BUFFERS_H

#include "base/base.h"

struct aiectr_buffer {
	u64 argument;
	char *name;
	u64 bytes;
	bool holds_control_packets;
};

/* What external_buffer_id.json says of a design's arguments. Sorted by argument. */
struct aiectr_buffers {
	const char *path;
	struct aiectr_buffer *items;
	size_t count;
};

int aiectr_buffers_load(const char *path, struct aiectr_buffers *buffers);
/* NULL if it has none for @argument. */
const struct aiectr_buffer *aiectr_buffers_find(const struct aiectr_buffers *buffers, u64 argument);
void aiectr_buffers_free(struct aiectr_buffers *buffers);

#endif /* AIECTR_DESIGN_TRAFFIC_EXTERNAL_BUFFERS_H */
