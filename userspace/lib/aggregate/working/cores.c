// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "aggregate/choice.h"
#include "aggregate/working/cores.h"
#include "plan/counters.h"

/* Less of a core's enabled time than this may be an error of reading, and no work. */
#define LEAST_WORK 0.05

/* The places are copied from the site, since every step needs them for every core. */
static struct aiectr_core core_of(const struct aiectr_site *site)
{
	const struct aiectr_counter *waits = site->by_role[AIECTR_ROLE_WAITS];
	struct aiectr_core core = { site, .waits = AIECTR_NONE, .judged = site->judged };

	if (waits && waits->group == AIECTR_GROUP_WAITS) {
		core.waits = waits->place;
		core.active = site->by_role[AIECTR_ROLE_ACTIVE]->place;
	}
	return core;
}

int aiectr_cores_init(struct aiectr_cores *cores, const struct aiectr_layout *layout)
{
	*cores = (struct aiectr_cores){ .count = layout->core_count };
	cores->items = aiectr_calloc(layout->site_count, sizeof(*cores->items));
	if (!cores->items)
		return -1;
	aiectr_for_each_site(site, layout) {
		if (site->judged)
			cores->items[site->core] = core_of(site);
		else if (site->by_role[AIECTR_ROLE_WAITS])
			cores->items[cores->count++] = core_of(site);
	}
	return 0;
}

static void keep(struct aiectr_core *core, const struct aiectr_ioc_value *part,
		 const struct aiectr_ioc_value *whole)
{
	core->had_clock |= part->state == AIECTR_STATE_ARMED;
	core->has_run |= whole->total > 0;
	core->displaced |= part->state == AIECTR_STATE_DISPLACED;
	core->values[AIECTR_PART] = *part;
	core->values[AIECTR_WHOLE] = *whole;
}

static void note_sweep(struct aiectr_cores *cores, const struct aiectr_reading *reading)
{
	cores->sweeps_ns[1] = cores->sweeps_ns[0];
	cores->sweeps_ns[0] = (double)(reading->end_ns - reading->begin_ns);
}

void aiectr_cores_begin(struct aiectr_cores *cores, const struct aiectr_layout *layout,
			const struct aiectr_reading *reading)
{
	*cores = (struct aiectr_cores){ cores->items, .count = cores->count };
	note_sweep(cores, reading);
	for (size_t i = 0; i < cores->count; i++) {
		struct aiectr_core *core = &cores->items[i];
		const struct aiectr_ioc_value *values = &reading->values[i * AIECTR_METRIC_COUNTERS];

		*core = (struct aiectr_core){ core->site,
					      core->waits,
					      core->active,
					      .judged = core->judged,
					      .had_clock = core->had_clock,
					      .has_run = core->has_run };
		if (i < layout->core_count)
			keep(core, &values[AIECTR_PART], &values[AIECTR_WHOLE]);
	}
}

bool aiectr_cores_read(struct aiectr_cores *cores, const struct aiectr_layout *layout,
		       const struct aiectr_reading *reading, struct aiectr_step *step)
{
	const struct aiectr_ioc_value *values = reading->values;
	bool by_stalls = layout->metric && !layout->metric->has_window, lost = false;

	cores->waits_age++;
	step->skew = aiectr_step_cycles_in(step, (double)(reading->end_ns - reading->begin_ns));
	if (by_stalls)
		note_sweep(cores, reading);
	for (struct aiectr_core *core = cores->items; core < cores->items + layout->core_count;
	     core++, values += AIECTR_METRIC_COUNTERS) {
		double part = aiectr_gain(&core->values[AIECTR_PART], &values[AIECTR_PART]);
		double whole = aiectr_gain(&core->values[AIECTR_WHOLE], &values[AIECTR_WHOLE]);

		lost |= values->lost_intervals != core->values->lost_intervals;
		/* Work goes on while a tile waits to be armed again. */
		step->lost |= aiectr_has_yielded(core->values, values);
		step->lost |= core->had_clock && core->values->state == AIECTR_STATE_WAITING &&
			      step->in_flight_ns > 0;
		core->step.enabled = whole;
		/* An open window counts on while the core is off, but its last cycles may come late. */
		if (by_stalls)
			core->step.unstalled = whole - part;
		else if (whole || (core->was_enabled && part <= step->skew))
			core->step.window = part;
		core->was_enabled = whole > 0;
		keep(core, &values[AIECTR_PART], &values[AIECTR_WHOLE]);
	}
	step->lost |= lost;
	return lost;
}

/* A ring, and a recording of version 1, have the waits only now and then. */
static bool waits_keep_step(const struct aiectr_cores *cores)
{
	return cores->waits_came && cores->waits_age <= 1;
}

void aiectr_cores_read_waits(struct aiectr_cores *cores, const struct aiectr_ioc_value *before,
			     const struct aiectr_reading *reading, struct aiectr_step *step,
			     bool is_disrupted)
{
	const struct aiectr_ioc_value *after = reading->values;
	const struct aiectr_core *end = cores->items + cores->count;
	bool is_first = !cores->waits_came, keeps_step, lost = false;

	cores->waits_came = true;
	keeps_step = waits_keep_step(cores);
	note_sweep(cores, reading);
	for (struct aiectr_core *core = cores->items; core < end; core++) {
		u32 waits = core->waits, active = core->active;
		double enabled;
		bool whole;

		if (waits == AIECTR_NONE)
			continue;
		enabled = aiectr_gain(&before[active], &after[active]);
		whole = (is_first || core->waits_are_whole) && !is_disrupted &&
			aiectr_gain_is_whole(&before[waits], &after[waits], false);
		lost |= before[waits].lost_intervals != after[waits].lost_intervals;
		core->waits_are_whole = whole;
		core->step.unstalled += enabled - aiectr_gain(&before[waits], &after[waits]);
		/* The total of a PC window may count on while the core is disabled. */
		if (keeps_step && whole)
			core->step.enabled = is_first ? enabled : core->step.enabled + enabled;
		if (!core->judged)
			keep(core, &after[waits], &after[active]);
	}
	step->lost |= lost && keeps_step;
}

/* Tiles are read one after another. Whatever held a reading up may have come within one tile's. */
double aiectr_cores_skew(const struct aiectr_cores *cores, double hz)
{
	const double *ns = cores->sweeps_ns;

	return (fabs(ns[0] - ns[1]) + 2 * fmin(ns[0], ns[1]) / (double)cores->count) * hz / 1e9;
}

/* A core that is mostly disabled does not count on between the reads of its counters. */
static bool is_beyond_skew(const struct aiectr_cores *cores, const struct aiectr_core *core,
			   const struct aiectr_step *step)
{
	double work = core->step.unstalled;

	return work > aiectr_cores_skew(cores, step->hz) ||
	       (2 * core->step.enabled < aiectr_step_cycles_in(step, step->ns) &&
		work > LEAST_WORK * core->step.enabled);
}

void aiectr_cores_sum_step(const struct aiectr_cores *cores, const struct aiectr_layout *layout,
			   struct aiectr_step *step)
{
	bool has_window = layout->metric && layout->metric->has_window;
	bool has_waits = waits_keep_step(cores);

	for (size_t i = 0; i < cores->count; i++) {
		const struct aiectr_core *core = &cores->items[i];
		bool by_stalls = (core->judged && !has_window) ||
				 (has_waits && core->waits_are_whole);
		double work = by_stalls ? core->step.unstalled : core->step.window;

		if (core->step.enabled > step->cycles)
			step->cycles = core->step.enabled;
		if (!work)
			continue;
		step->work += work;
		if (work > 0 && !step->computes)
			step->computes = !by_stalls || is_beyond_skew(cores, core, step);
		if (work > step->most_work)
			step->most_work = work;
	}
}

static void add(struct aiectr_core_cycles *sum, const struct aiectr_core_cycles *more)
{
	sum->window += more->window;
	sum->unstalled += more->unstalled;
	sum->enabled += more->enabled;
}

void aiectr_cores_end_step(struct aiectr_cores *cores, bool lost, double working_cycles)
{
	cores->unchecked += working_cycles;
	for (struct aiectr_core *core = cores->items; core < cores->items + cores->count; core++) {
		bool has_waits = cores->waits_came && core->waits_are_whole;

		if (cores->waits_came && !has_waits && core->site->by_role[AIECTR_ROLE_WINDOW])
			core->step.unstalled = 0;
		/* The reading at which counters stop cannot be taken again if something held it up. */
		if (!working_cycles && core->values->state != AIECTR_STATE_ARMED)
			core->step.unstalled = 0;
		if (!lost && core->values->state != AIECTR_STATE_DISPLACED) {
			add(&core->interval, &core->step);
			core->seen += working_cycles;
			core->checked += has_waits ? cores->unchecked : 0;
		}
		core->step = (struct aiectr_core_cycles){ 0 };
	}
	cores->waits_lag |= !waits_keep_step(cores);
	if (cores->waits_came) {
		cores->unchecked = 0;
		cores->waits_age = 0;
		cores->waits_came = false;
	}
}

struct aiectr_cycles aiectr_cores_end_interval(struct aiectr_cores *cores,
					       const struct aiectr_report *report,
					       double working_cycles)
{
	struct aiectr_cycles busiest = { .total = working_cycles };

	for (struct aiectr_core *core = cores->items; core < cores->items + cores->count; core++) {
		const struct aiectr_core_cycles *cycles = &core->interval;
		bool has_window = core->site->by_role[AIECTR_ROLE_WINDOW];
		double busy = has_window && (cores->waits_lag || !core->waits_are_whole) ?
				      cycles->window :
				      cycles->unstalled;

		if (busy > busiest.busy && aiectr_site_is_shown(report, core->site)) {
			bool agrees = fabs(cycles->window - busy) <=
				      aiectr_thresholds.disagreement * working_cycles;

			busiest.busy = busy;
			busiest.compute = has_window && agrees ? cycles->window : busy;
			busiest.total = fmin(working_cycles, cycles->enabled);
		}
		add(&core->total, &core->interval);
		core->interval = (struct aiectr_core_cycles){ 0 };
	}
	cores->waits_lag = false;
	return busiest;
}
