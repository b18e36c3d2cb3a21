/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_GAUGE_H
#define AIECTR_AGGREGATE_GAUGE_H

#include "base/base.h"

#define AIECTR_GAUGE_POINTS 256

/* The traffic of @ns: the busiest channel's cycles, and DDR's time. @blind_ns were not counted. */
struct aiectr_demand {
	u64 ns;
	double channel_cycles;
	double ddr_ns;
	double blind_ns;
};

static inline void aiectr_demand_add(struct aiectr_demand *sum, const struct aiectr_demand *more)
{
	sum->ns += more->ns;
	sum->channel_cycles += more->channel_cycles;
	sum->ddr_ns += more->ddr_ns;
	sum->blind_ns += more->blind_ns;
}

/* Recent running totals of the traffic. Intervals look theirs up, as they end between readings. */
struct aiectr_gauge {
	struct aiectr_demand points[AIECTR_GAUGE_POINTS];
	size_t count;
};

/* Begins at @ns of the report's time, with no demand so far. */
void aiectr_gauge_begin(struct aiectr_gauge *gauge, u64 ns);
void aiectr_gauge_add(struct aiectr_gauge *gauge, const struct aiectr_demand *step);
bool aiectr_gauge_saw_traffic(const struct aiectr_gauge *gauge);
/* The memory load of a span in which a core worked @working_ns; NAN if it is unknown. */
double aiectr_gauge_load(const struct aiectr_gauge *gauge, u64 begin_ns, u64 end_ns,
			 double working_ns, double cycles_per_ns);

#endif /* AIECTR_AGGREGATE_GAUGE_H */
