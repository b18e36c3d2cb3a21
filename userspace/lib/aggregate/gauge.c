// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The measured memory load, interval by interval. */

#include <math.h>

#include "aggregate/gauge.h"

/* A span has a load of its own if at least this share of it was seen. */
#define LEAST_SEEN 0.75

static const struct aiectr_demand *point(const struct aiectr_gauge *gauge, size_t age)
{
	return &gauge->points[(gauge->count - 1 - age) % AIECTR_GAUGE_POINTS];
}

static size_t points_kept(const struct aiectr_gauge *gauge)
{
	return gauge->count < AIECTR_GAUGE_POINTS ? gauge->count : AIECTR_GAUGE_POINTS;
}

void aiectr_gauge_begin(struct aiectr_gauge *gauge, u64 ns)
{
	gauge->points[0] = (struct aiectr_demand){ .ns = ns };
	gauge->count = 1;
}

static bool same_totals(const struct aiectr_demand *a, const struct aiectr_demand *b)
{
	return a->channel_cycles == b->channel_cycles && a->blind_ns == b->blind_ns;
}

void aiectr_gauge_add(struct aiectr_gauge *gauge, const struct aiectr_demand *step)
{
	struct aiectr_demand next = *point(gauge, 0);

	aiectr_demand_add(&next, step);
	/* The work before a long gap is judged only after it, so a gap takes one point. */
	if (gauge->count > 1 && same_totals(&next, point(gauge, 1)))
		gauge->count--;
	gauge->points[gauge->count++ % AIECTR_GAUGE_POINTS] = next;
}

bool aiectr_gauge_saw_traffic(const struct aiectr_gauge *gauge)
{
	return point(gauge, 0)->channel_cycles > 0;
}

/* The totals at @ns, or at the nearest time that is known. */
static struct aiectr_demand totals_at(const struct aiectr_gauge *gauge, u64 ns)
{
	const struct aiectr_demand *before, *after;
	size_t age = 0;
	double part;

	while (age + 1 < points_kept(gauge) && point(gauge, age)->ns > ns)
		age++;
	before = point(gauge, age);
	if (!age || before->ns >= ns)
		return *before;

	after = point(gauge, age - 1);
	part = (double)(ns - before->ns) / (double)(after->ns - before->ns);
	return (struct aiectr_demand){
		ns,
		before->channel_cycles + part * (after->channel_cycles - before->channel_cycles),
		before->ddr_ns + part * (after->ddr_ns - before->ddr_ns),
		before->blind_ns + part * (after->blind_ns - before->blind_ns),
	};
}

double aiectr_gauge_load(const struct aiectr_gauge *gauge, u64 begin_ns, u64 end_ns,
			 double working_ns, double cycles_per_ns)
{
	struct aiectr_demand from, to;
	double seen, busy_ns;

	if (!gauge || !gauge->count || working_ns <= 0)
		return NAN;
	from = totals_at(gauge, begin_ns);
	to = totals_at(gauge, end_ns);
	seen = ((double)(to.ns - from.ns) - (to.blind_ns - from.blind_ns)) /
	       (double)(end_ns - begin_ns);
	if (seen < LEAST_SEEN)
		return NAN;
	busy_ns = fmax((to.channel_cycles - from.channel_cycles) / cycles_per_ns,
		       to.ddr_ns - from.ddr_ns);
	return fmin(busy_ns / seen / working_ns, 1);
}
