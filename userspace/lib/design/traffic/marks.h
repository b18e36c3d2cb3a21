/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_MARKS_H
#define AIECTR_DESIGN_TRAFFIC_MARKS_H

#include "base/base.h"

/* A SAVE_TIMESTAMPS of VE2 assembly. */
struct aiectr_mark {
	/* One of the estimate's sources. */
	const char *path;
	/* That file is included by none. */
	bool outermost;
	u32 line;
	u32 id;
	u32 controller;
};

/* Where probes can go. All zeros for what is not assembly. */
struct aiectr_marks {
	bool from_assembly;
	/* The partition's width, if the code gives it. */
	u32 columns;
	/* In the order in which they are played. */
	struct aiectr_mark *items;
	size_t count;
};

#endif /* AIECTR_DESIGN_TRAFFIC_MARKS_H */
