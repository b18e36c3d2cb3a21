/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_TRAFFIC_H
#define AIECTR_DESIGN_CONTROL_TRAFFIC_H

#include "base/set.h"
#include "base/tally.h"
#include "design/control/descriptor.h"
#include "design/traffic/estimate.h"
#include "design/traffic/external_buffers.h"

/* Stands for the argument of a descriptor that nothing ties to one. */
#define AIECTR_ABSOLUTE AIECTR_NONE
/* What assembly calls its own image. */
#define AIECTR_CONTROL_CODE_ARGUMENT 0xffff

/* Most code is played once. What has many different descriptors is played three times. */
enum aiectr_pass {
	AIECTR_PASS_FIRST,
	/* The first pass has stopped, with no error recorded, for them to be counted. */
	AIECTR_PASS_STOPPED,
	AIECTR_PASS_COUNTING,
	AIECTR_PASS_LAST,
};

/* The transfers that control code has started so far. Like ones are kept once, with their number. */
struct aiectr_traffic {
	struct aiectr_estimate *estimate;
	struct aiectr_place place;
	/* Until the end, a transfer's @tensor is its argument. */
	struct aiectr_set transfers;
	struct aiectr_set boxes;
	enum aiectr_pass pass;
	/* These stand in for the sets while it is only counting. */
	struct aiectr_tally transfer_tally;
	struct aiectr_tally box_tally;
	/* A layer is added once something follows its mark, since the last mark only ends one. */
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

/* traffic.c */
void aiectr_traffic_init(struct aiectr_traffic *traffic, struct aiectr_estimate *estimate);
void aiectr_traffic_free(struct aiectr_traffic *traffic);
/* Forgets what was played, and begins the next pass. Fails if the count is past a limit. */
int aiectr_traffic_rewind(struct aiectr_traffic *traffic);

/* Marks the estimate as incomplete, for a reason that names the place. Reading goes on. */
AIECTR_PRINTF(2)
int aiectr_traffic_give_up(struct aiectr_traffic *traffic, const char *format, ...);

int aiectr_traffic_add(struct aiectr_traffic *traffic, const struct aiectr_descriptor_runs *bd);
int aiectr_traffic_mark(struct aiectr_traffic *traffic, u32 mark);
void aiectr_traffic_set_controller(struct aiectr_traffic *traffic, u32 controller);

/* tensors.c: fills the estimate. */
int aiectr_traffic_finish(struct aiectr_traffic *traffic, const struct aiectr_buffers *buffers);

#endif /* AIECTR_DESIGN_CONTROL_TRAFFIC_H */
