// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "aggregate/working/gaps.h"
#include "profile/report.h"

/* A gap's length is an estimate, and one of just a millisecond must not fall short by its error. */
#define LEAST_GAP_NS (0.98 * AIECTR_IDLE_NS)
/* With less of the work than this in inner steps, their rate says nothing of the rest. */
#define LEAST_INNER_WORK 0.1

static void add(struct aiectr_steps *sum, const struct aiectr_steps *more)
{
	sum->ns += more->ns;
	sum->cycles += more->cycles;
	sum->work += more->work;
}

static void move(struct aiectr_steps *sum, struct aiectr_steps *from)
{
	add(sum, from);
	*from = (struct aiectr_steps){ 0 };
}

void aiectr_gap_sums_add(struct aiectr_gap_sums *sums, const struct aiectr_gap_sums *more)
{
	add(&sums->inner, &more->inner);
	add(&sums->edges, &more->edges);
	add(&sums->idle, &more->idle);
}

static struct aiectr_steps steps_of(const struct aiectr_step *step)
{
	return (struct aiectr_steps){ step->ns, step->cycles, step->work };
}

static double rate_of(const struct aiectr_steps *steps)
{
	return steps->work > 0 ? steps->work / steps->ns : 0;
}

/* The quiet steps, and what the steps on either side did not need for their work. */
static double gap_ns(const struct aiectr_gaps *gaps, const struct aiectr_steps *next)
{
	double rate = fmax(rate_of(&gaps->inner), fmax(rate_of(&gaps->held), rate_of(next)));

	return gaps->quiet.ns + gaps->held.ns + next->ns - (gaps->held.work + next->work) / rate;
}

static void end_work(struct aiectr_gaps *gaps, double idle_cycles, struct aiectr_gap_sums *sums)
{
	gaps->is_idle = true;
	gaps->idle_counts |= idle_cycles > 0;
	move(&sums->edges, &gaps->held);
	move(&sums->idle, &gaps->quiet);
}

bool aiectr_gaps_sort(struct aiectr_gaps *gaps, const struct aiectr_step *next,
		      struct aiectr_gap_sums *sums)
{
	struct aiectr_steps steps = steps_of(next);

	if (!next->computes && !next->lost) {
		if (gaps->is_idle || gaps->quiet.ns + next->ns >= LEAST_GAP_NS)
			end_work(gaps, next->cycles - next->skew, sums);
		return gaps->is_idle;
	}
	if (gaps->quiet.ns && !next->lost && gap_ns(gaps, &steps) >= LEAST_GAP_NS) {
		end_work(gaps, gaps->quiet.cycles - next->skew, sums);
		return true;
	}

	/* Before the first compute, a quiet stretch is of unknown length. */
	if (!gaps->held.ns)
		move(&sums->edges, &gaps->quiet);
	else if (!gaps->held_is_inner)
		move(&sums->edges, &gaps->held);
	add(&gaps->held, &gaps->quiet);
	add(&gaps->inner, &gaps->held);
	move(&sums->inner, &gaps->held);
	gaps->quiet = (struct aiectr_steps){ 0 };
	return true;
}

void aiectr_gaps_add(struct aiectr_gaps *gaps, const struct aiectr_step *step,
		     struct aiectr_gap_sums *sums)
{
	struct aiectr_steps steps = steps_of(step);
	/* A reading that came later than this could hide a gap. */
	double late_ns = 2 * gaps->last_ns + AIECTR_IDLE_NS;

	if (step->lost)
		return;
	gaps->last_ns = fmin(step->ns, late_ns);
	if (!step->computes) {
		add(gaps->is_idle ? &sums->idle : &gaps->quiet, &steps);
		return;
	}
	gaps->held = steps;
	gaps->held_is_inner = gaps->has_computed && !gaps->is_idle && step->ns <= late_ns;
	gaps->has_computed = true;
	gaps->is_idle = false;
}

/* What would have followed is unknown, so the last steps are edges. */
void aiectr_gaps_finish(struct aiectr_gaps *gaps, struct aiectr_gap_sums *sums)
{
	move(&sums->edges, &gaps->held);
	move(&sums->edges, &gaps->quiet);
}

/* An edge's work is taken to have gone at the rate of the inner steps. */
double aiectr_gaps_working_cycles(const struct aiectr_gaps *gaps, const struct aiectr_gap_sums *sums)
{
	const struct aiectr_steps *inner = sums->inner.work > 0 ? &sums->inner : &gaps->inner;

	if (!gaps->idle_counts)
		return sums->inner.cycles + sums->edges.cycles + sums->idle.cycles;
	if (sums->edges.work <= 0)
		return sums->inner.cycles;
	if (gaps->inner.work < LEAST_INNER_WORK * sums->edges.work)
		return NAN;
	return sums->inner.cycles +
	       fmin(sums->edges.cycles, sums->edges.work * inner->cycles / inner->work);
}
