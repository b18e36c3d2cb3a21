/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_SHIM_TRAFFIC_H
#define AIECTR_DESIGN_SHIM_TRAFFIC_H

#include "base/set.h"
#include "design/shim/descriptor.h"
#include "design/traffic/estimate.h"

/* The size limit for one file of control code, and for the files of an assembly together. */
#define AIECTR_CONTROL_MAX_MIB 256

/* The argument of a descriptor whose address is relative to no argument. */
#define AIECTR_ABSOLUTE AIECTR_NONE
/* The argument by which assembly refers to the control code's own image. */
#define AIECTR_CONTROL_CODE_ARGUMENT 0xffff

/* Most boxes differ only in their base, so this takes a quarter of the memory of a whole box. */
struct aiectr_placed_shape {
	u64 base;
	u64 shape;
};

/* The transfers that control code has started so far. Equal ones are kept once, with a count. */
struct aiectr_traffic {
	struct aiectr_estimate *estimate;
	struct aiectr_place place;
	/* Until aiectr_traffic_finish(), a transfer's @tensor is its argument's number. */
	struct aiectr_set transfers;
	/* The distinct boxes. Each is a base and one of @shapes, which are boxes with a base of 0. */
	struct aiectr_set boxes;
	struct aiectr_set shapes;
	/* New boxes wait here while their hash slots are prefetched, which halves the time. */
	struct aiectr_placed_shape waiting[32];
	size_t waiting_count;
	/*
	 * The last mark begins no layer, so a layer is added only once something follows its mark.
	 */
	struct aiectr_layer open_layer;
	u32 layer;
	bool has_marks;
	bool too_many_layers;
};

/* The runs of one descriptor, since it was last changed. */
struct aiectr_descriptor_runs {
	u32 *words;
	u32 argument;
	u64 byte_offset;
	u32 column;
	u64 runs[AIECTR_DIRECTIONS][AIECTR_SHIM_CHANNELS];
};

void aiectr_traffic_init(struct aiectr_traffic *traffic, struct aiectr_estimate *estimate);
void aiectr_traffic_free(struct aiectr_traffic *traffic);

/* Marks the estimate as incomplete, for a reason that names the place. Reading goes on. */
AIECTR_PRINTF(2)
int aiectr_traffic_incomplete(struct aiectr_traffic *traffic, const char *format, ...);

int aiectr_traffic_add(struct aiectr_traffic *traffic, const struct aiectr_descriptor_runs *bd);
int aiectr_traffic_mark(struct aiectr_traffic *traffic, u32 mark);
void aiectr_traffic_set_controller(struct aiectr_traffic *traffic, u32 controller);

/* Moves the distinct boxes into an array, which the caller frees. */
struct aiectr_box *aiectr_traffic_take_boxes(struct aiectr_traffic *traffic, size_t *count);

#endif /* AIECTR_DESIGN_SHIM_TRAFFIC_H */
