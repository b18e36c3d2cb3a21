// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Looks for contention. The counters cannot see another job, only that the same work waits longer. */

#include <math.h>

#include "compare/contention.h"
#include "profile/layer_figures.h"

#define SAME_WORK    0.02
#define MIN_SLOWDOWN 1.05
/* A kind of stall is named if it accounts for this much of the time that was added. */
#define MIN_EXPLAINED 0.5

/* One side's totals: of the whole measurement, or after divide() of one unit of work. */
struct work {
	struct aiectr_compared side;
	double amount;
	double cycles;
	double compute;
	double all_compute;
	/* The bytes that cross the shims; NAN if those were not counted. */
	double bytes;
};

static struct work work_of(struct aiectr_compared side)
{
	const struct aiectr_report *report = side.report;
	const struct aiectr_tile_result *busiest = report->busiest;
	struct work work = {
		.side = side,
		.amount = 1,
		.cycles = busiest->active_cycles,
		.compute = busiest->active_cycles * busiest->compute_share,
		.bytes = report->shims.ddr_load * report->rates.ddr_gb_per_s * busiest->active_ns,
	};

	for (size_t i = 0; i < report->tile_count; i++) {
		if (!report->tiles[i].no_data)
			work.all_compute += report->tiles[i].active_cycles *
					    report->tiles[i].compute_share;
	}
	/* Layers have their bytes even without a clock rate. */
	if (report->layers.count)
		work.bytes = aiectr_layers_measured_bytes(report);
	return work;
}

static void divide(struct work *work, double amount)
{
	work->amount = amount;
	work->cycles /= amount;
	work->compute /= amount;
	work->all_compute /= amount;
	work->bytes /= amount;
}

/* Two values do not differ if either is NAN. */
static bool differ(double a, double b)
{
	return fabs(a - b) > SAME_WORK * fmax(a, b);
}

static double estimated_bytes(const struct aiectr_report *report)
{
	return aiectr_figures_value(&report->figures, "estimate.ddr_transfer_bytes");
}

static bool are_comparable(const struct aiectr_report *a, const struct aiectr_report *b)
{
	char why[AIECTR_MESSAGE_SIZE];

	return !a->busiest->no_data && !b->busiest->no_data &&
	       !aiectr_run_is_flawed(a, why, sizeof(why)) &&
	       !aiectr_run_is_flawed(b, why, sizeof(why)) &&
	       !strcmp(aiectr_method_of(a), aiectr_method_of(b)) &&
	       !strcmp(a->board.info.generation, b->board.info.generation) &&
	       a->board.info.clock_hz == b->board.info.clock_hz &&
	       a->board.modelled == b->board.modelled &&
	       !differ(estimated_bytes(a), estimated_bytes(b));
}

/* Scales both sides to a common unit of work. Returns its name, or NULL if there is none. */
static const char *find_unit(struct work *a, struct work *b)
{
	const struct aiectr_report *of_a = a->side.report, *of_b = b->side.report;
	double runs_a = aiectr_report_measured_runs(of_a),
	       runs_b = aiectr_report_measured_runs(of_b);

	if (!isnan(runs_a + runs_b)) {
		divide(a, runs_a);
		divide(b, runs_b);
		return "in each run";
	}
	if (!differ(a->compute, b->compute))
		return "in all";
	/* In equally long parts of an endless job, the bytes tell how much work each holds. */
	if (a->bytes > 0 && b->bytes > 0 &&
	    !differ((double)of_a->duration_ns, (double)of_b->duration_ns)) {
		divide(a, a->bytes / 1e6);
		divide(b, b->bytes / 1e6);
		return "for each MB";
	}
	return NULL;
}

static double stalls_of(const struct work *work, enum aiectr_core_count count)
{
	return work->side.report->run.core.counts[count] / work->amount;
}

#define explain(contention, ...) \
	aiectr_text_append((contention)->evidence, sizeof((contention)->evidence), __VA_ARGS__)

static void name_waits(const struct work *fast, const struct work *slow,
		       struct aiectr_contention *contention)
{
	static const struct {
		enum aiectr_core_count count;
		const char *name;
		const char *meaning;
	} kinds[] = {
		{ AIECTR_COUNT_LOCK_STALL, "lock", "locks: for buffers to be filled or drained" },
		{ AIECTR_COUNT_STREAM_STALL, "stream", "streams" },
		{ AIECTR_COUNT_CASCADE_STALL, "cascade", "the cascade" },
	};
	bool counted = false;

	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		double part = (stalls_of(slow, kinds[i].count) - stalls_of(fast, kinds[i].count)) /
			      (slow->cycles - fast->cycles);

		counted |= !isnan(part);
		if (part > MIN_EXPLAINED) {
			contention->waits_for = kinds[i].name;
			explain(contention, " Of the added time, %.0f%% is waits for %s.",
				100 * fmin(part, 1), kinds[i].meaning);
			return;
		}
	}
	if (counted)
		explain(contention, " No one kind of stall accounts for half of the added time.");
	else if (slow->side.report->interval_ns)
		explain(contention,
			" To see what it waits for, record both with speed_of_light in --metric.");
}

static void give_evidence(const struct work *fast, const struct work *slow, const char *unit,
			  struct aiectr_contention *contention)
{
	double clock_hz = (double)fast->side.report->board.info.clock_hz;

	explain(contention, "The busiest core computes for %s %s in %s, and %s in %s",
		aiectr_value_word(fast->compute, AIECTR_FIGURE_CYCLES).text, unit, fast->side.label,
		aiectr_value_word(slow->compute, AIECTR_FIGURE_CYCLES).text, slow->side.label);
	explain(contention, "; but it waits for %s in %s, and %s in %s.",
		aiectr_value_word(fast->cycles - fast->compute, AIECTR_FIGURE_CYCLES).text,
		fast->side.label,
		aiectr_value_word(slow->cycles - slow->compute, AIECTR_FIGURE_CYCLES).text,
		slow->side.label);
	name_waits(fast, slow, contention);
	if (fast->bytes > 0 && slow->bytes > 0 && clock_hz)
		explain(contention, " The same bytes cross the shims, at %s in %s and %s in %s.",
			aiectr_value_word(fast->bytes / fast->cycles * clock_hz,
					  AIECTR_FIGURE_BYTES_PER_S)
				.text,
			fast->side.label,
			aiectr_value_word(slow->bytes / slow->cycles * clock_hz,
					  AIECTR_FIGURE_BYTES_PER_S)
				.text,
			slow->side.label);
}

void aiectr_contention_find(struct aiectr_compared a, struct aiectr_compared b,
			    struct aiectr_contention *contention)
{
	struct work of_a, of_b;
	const struct work *fast, *slow;
	const char *unit;

	*contention = (struct aiectr_contention){ 0 };
	if (!are_comparable(a.report, b.report))
		return;
	of_a = work_of(a);
	of_b = work_of(b);
	unit = find_unit(&of_a, &of_b);
	if (!unit || differ(of_a.compute, of_b.compute) ||
	    differ(of_a.all_compute, of_b.all_compute) || differ(of_a.bytes, of_b.bytes))
		return;

	contention->b_is_slower = of_b.cycles > of_a.cycles;
	fast = contention->b_is_slower ? &of_a : &of_b;
	slow = contention->b_is_slower ? &of_b : &of_a;
	contention->same_in_all = of_a.amount == of_b.amount;
	contention->slowdown = slow->cycles / fast->cycles;
	contention->found = contention->slowdown >= MIN_SLOWDOWN;
	if (contention->found)
		give_evidence(fast, slow, unit, contention);
}
