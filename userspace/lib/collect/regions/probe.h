/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Reads a run's counters at the two ends of a call, in the caller's thread. The run's own readings
 * are too far apart, and could not tell one short call from the next.
 */
#ifndef AIECTR_COLLECT_REGIONS_PROBE_H
#define AIECTR_COLLECT_REGIONS_PROBE_H

#include "plan/counters.h"
#include "plan/session_set.h"
#include "profile/report.h"

/* One of the hardware's counters that add up to a call's @counter, or to the shims' part. */
struct aiectr_probe_term {
	struct aiectr_counter source;
	unsigned int counter;
};

/**
 * struct aiectr_probe - where a call's figures are among the counters; it never changes
 * @sessions: of the groups that are counted all the time; NULL for one that is empty
 * @value_count: how many counters those have
 * @setup: the method, the size of a call and the names of its counters
 * @layout: the run's, whose counter table gives the cores' counters
 * @terms: of the counters and the shims
 * @term_count: how many
 * @unknowable: a bit for each counter that is rotated, or that a replayed trace lacks
 */
struct aiectr_probe {
	struct aiectr_session *sessions[AIECTR_FIRST_TURN];
	size_t value_count;
	struct aiectr_region_results setup;
	const struct aiectr_layout *layout;
	struct aiectr_probe_term *terms;
	size_t term_count;
	u32 unknowable;
};

#define AIECTR_SHIM_TERM AIECTR_MAX_REGION_COUNTERS

/* The readings before a call, and after it. */
struct aiectr_snapshots {
	struct aiectr_reading before[AIECTR_FIRST_TURN];
	struct aiectr_reading after[AIECTR_FIRST_TURN];
	struct aiectr_ioc_value values[];
};

/* The caller frees the result; NULL if there is nothing to read, or no memory. */
struct aiectr_snapshots *aiectr_snapshots_new(const struct aiectr_probe *probe);
void aiectr_probe_begin(const struct aiectr_probe *probe, struct aiectr_snapshots *snapshots);
/* Gives @call, which has its times, what the counters have gained. */
void aiectr_probe_end(const struct aiectr_probe *probe, struct aiectr_snapshots *snapshots,
		      struct aiectr_call *call);

#endif /* AIECTR_COLLECT_REGIONS_PROBE_H */
