/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_IMPORT_LAYER_EVENTS_H
#define AIECTR_IMPORT_LAYER_EVENTS_H

#include "base/json_file.h"

#define AIECTR_LAYER_EVENTS_FILE "dpu_timestamp_info.json"
#define AIECTR_NAMES_MAX_MIB	 16

/* The ids that are recorded at a layer's ends. @end is AIECTR_NONE if the file gives none. */
struct aiectr_layer_event {
	/* The name points into the JSON. */
	const char *name;
	u64 start;
	u64 end;
};

struct aiectr_layer_events {
	struct aiectr_layer_event *items;
	size_t count;
};

/* Gives the layers in the order of the file. The caller frees @layers->items, also after a failure. */
int aiectr_layer_events_read(const struct aiectr_json *root, struct aiectr_layer_events *layers);

#endif /* AIECTR_IMPORT_LAYER_EVENTS_H */
