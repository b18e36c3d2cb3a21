/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Tells working time from idle time by the host's clock: by gaps in the cores' compute, or by when
 * commands were in flight. Nothing outside this folder includes another of its headers.
 */
#ifndef AIECTR_AGGREGATE_IDLE_IDLE_H
#define AIECTR_AGGREGATE_IDLE_IDLE_H

#include "aggregate/groups.h"
#include "aggregate/pace.h"
#include "aggregate/sample.h"
#include "profile/report.h"

/**
 * struct aiectr_idle_context - the parts of a measurement that the inference works with
 * @report: gives the set-up, and gets the cores' results and the shims' traffic
 * @pace: gives the skew between reads, and is told when the waits must be read closely
 * @progress: is advanced at each of the verdict's readings
 * @groups: gives the other groups' latest readings
 */
struct aiectr_idle_context {
	struct aiectr_report *report;
	struct aiectr_pace *pace;
	struct aiectr_progress *progress;
	const struct aiectr_groups *groups;
};

struct aiectr_idle;

/* Starts afresh, or as a copy of @from unless that is NULL. */
struct aiectr_idle *aiectr_idle_new(struct aiectr_idle_context context,
				    const struct aiectr_idle *from);
void aiectr_idle_free(struct aiectr_idle *idle);

/* Takes any sample, before the context's groups do. It fails only for lack of memory. */
int aiectr_idle_take(struct aiectr_idle *idle, const struct aiectr_sample *sample);
/* Fills in the report's tiles and shims. No sample may follow. */
void aiectr_idle_finish(struct aiectr_idle *idle);

/* Whether some core computed in the latest step. */
bool aiectr_idle_array_computes(const struct aiectr_idle *idle);
/* Whether the core with the index @core has had any working time with compute. */
bool aiectr_idle_has_computed(const struct aiectr_idle *idle, size_t core);
/* Whether the totals in a reading of the verdict's counters show that some core has computed. */
bool aiectr_idle_shows_compute(const struct aiectr_idle *idle, const struct aiectr_reading *reading);
/* Whether there is both shim traffic and idle time, which only frequent readings can tell apart. */
bool aiectr_idle_is_bursty(const struct aiectr_idle *idle);
/* Returns the least time that a sweep of the waits has taken since they were read closely. */
u64 aiectr_idle_waits_sweep_ns(const struct aiectr_idle *idle);

#endif /* AIECTR_AGGREGATE_IDLE_IDLE_H */
