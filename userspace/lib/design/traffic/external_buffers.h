/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_EXTERNAL_BUFFERS_H
#define AIECTR_DESIGN_TRAFFIC_EXTERNAL_BUFFERS_H

#include "base/base.h"

struct aiectr_buffer {
	u64 argument;
	char *name;
	u64 bytes;
	bool holds_control_packets;
	/* The name of the file that holds its contents; empty if none is given. */
	char *file;
};

/* A word of the control packets that gets the address of @argument, plus @byte_offset. */
struct aiectr_packet_patch {
	u64 offset;
	u64 argument;
	u64 byte_offset;
	bool played;
};

/* What a compiler says of a design's arguments. Sorted by argument, and the patches by offset. */
struct aiectr_buffers {
	const char *path;
	struct aiectr_buffer *items;
	size_t count;
	struct aiectr_packet_patch *patches;
	size_t patch_count;
	/*
	 * In DynamicDispatch's form, a patch replaces its word and packets stay in the column that
	 * reads them. In the AIE compiler's, a patch adds to its word and packets go to any column.
	 */
	bool from_dynamic_dispatch;
};

/* Reads external_buffer_id.json, or X_ctrl_meta.json. Either may have either form. */
int aiectr_buffers_load(const char *path, struct aiectr_buffers *buffers);
/* Both look-ups give NULL if there is none. */
const struct aiectr_buffer *aiectr_buffers_find(const struct aiectr_buffers *buffers, u64 argument);
struct aiectr_packet_patch *aiectr_buffers_find_patch(const struct aiectr_buffers *buffers,
						      u64 offset);
void aiectr_buffers_free(struct aiectr_buffers *buffers);

#endif /* AIECTR_DESIGN_TRAFFIC_EXTERNAL_BUFFERS_H */
