/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_PLAN_H
#define AIECTR_PLAN_PLAN_H

#include "design/code/pc_file.h"
#include "design/code/symbols.h"
#include "plan/metric.h"
#include "plan/selection.h"

struct aiectr_region {
	struct aiectr_tiles tiles;
	struct aiectr_tiles except;
};

/* A selection, and the tiles to count it in. The plan's own @tiles override these. */
struct aiectr_entry {
	struct aiectr_selection *selection;
	struct aiectr_region *regions;
	size_t region_count;
};

struct aiectr_entries {
	struct aiectr_entry *items;
	size_t count;
};

struct aiectr_plan {
	/* Its name is empty in a plan that gives no verdict. */
	struct aiectr_metric verdict;
	struct aiectr_entries sets;
	struct aiectr_entries events;
	/* Empty until the user chooses. */
	struct aiectr_tiles tiles;
	/* At most one of these two is set. */
	struct aiectr_pc_file pc_file;
	struct aiectr_window window;
	/* The symbols of the design's programs; or NULL. */
	struct aiectr_symbols *symbols;
	u64 interval_ns;
	bool force;
	bool minimal;
	/* Counters are read at the ends of regions or layers, so the verdict takes no turns. */
	bool read_at_marks;
	/* The user named the design, so spare counters count its kernels' calls and vector instructions. */
	bool rates_kernels;
	struct aiectr_messages warnings;
};

static inline bool aiectr_plan_has_pcs(const struct aiectr_plan *plan)
{
	return plan->pc_file.count || plan->window.start_pc != plan->window.stop_pc;
}

/* As aiectr_plan_add_metric(), but not on the tiles @except, which may be NULL. */
int aiectr_plan_add_metric_except(struct aiectr_plan *plan, const char *name, const char *tiles,
				  const char *except);

#endif /* AIECTR_PLAN_PLAN_H */
