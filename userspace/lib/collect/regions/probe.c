// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>

#include "collect/regions/probe.h"

/* Whether a counter's gain over a call can be used. Of several counters, the highest value holds. */
enum gain_state {
	/* Its tile has no clock, or is outside the partition. */
	ABSENT,
	WHOLE,
	/* It counts a PC window that has never closed. */
	UNCLOSED,
	BROKEN,
};

/* From the outside in: the verdict's counters are read next to the call. */
static const unsigned int order[AIECTR_FIRST_TURN] = {
	AIECTR_GROUP_FIXED,
	AIECTR_GROUP_SHIMS,
	AIECTR_GROUP_WAITS,
	AIECTR_GROUP_VERDICT,
};

struct aiectr_snapshots *aiectr_snapshots_new(const struct aiectr_probe *probe)
{
	struct aiectr_snapshots *snapshots;
	struct aiectr_ioc_value *values;

	if (!probe->value_count)
		return NULL;
	snapshots = calloc(1, sizeof(*snapshots) + 2 * probe->value_count * sizeof(*values));
	if (!snapshots)
		return NULL;

	values = snapshots->values;
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN; group++) {
		snapshots->before[group].values = values;
		snapshots->after[group].values = values + probe->value_count;
		values += probe->sessions[group] ? probe->sessions[group]->counter_count : 0;
	}
	return snapshots;
}

/* After a failure, the counters are in no state at all. */
static void peek(struct aiectr_session *session, struct aiectr_reading *reading)
{
	if (session && session->device->ops->peek(session, reading))
		memset(reading->values, 0, session->counter_count * sizeof(*reading->values));
}

void aiectr_probe_begin(const struct aiectr_probe *probe, struct aiectr_snapshots *snapshots)
{
	for (size_t i = 0; i < ARRAY_SIZE(order); i++)
		peek(probe->sessions[order[i]], &snapshots->before[order[i]]);
}

static enum gain_state gain_of(const struct aiectr_snapshots *snapshots,
			       const struct aiectr_counter *counter, u64 *gain)
{
	const struct aiectr_ioc_value *before, *after;

	*gain = 0;
	if (!counter)
		return ABSENT;
	before = &snapshots->before[counter->group].values[counter->place];
	after = &snapshots->after[counter->group].values[counter->place];
	if (before->state != after->state || before->lost_intervals != after->lost_intervals ||
	    after->total < before->total)
		return BROKEN;

	*gain = after->total - before->total;
	if (after->state == AIECTR_STATE_WAITING && !*gain)
		return ABSENT;
	if (after->state != AIECTR_STATE_ARMED)
		return BROKEN;
	return after->flags & AIECTR_VALUE_UNCLOSED ? UNCLOSED : WHOLE;
}

static enum gain_state highest(enum gain_state a, enum gain_state b)
{
	return a > b ? a : b;
}

static enum gain_state gains_of(const struct aiectr_snapshots *snapshots,
				const struct aiectr_site *site, const struct aiectr_metric *metric,
				u64 *gains)
{
	const struct aiectr_counter *part = site->by_role[aiectr_metric_role(metric, AIECTR_PART)];
	const struct aiectr_counter *whole = site->by_role[aiectr_metric_role(metric, AIECTR_WHOLE)];

	return highest(gain_of(snapshots, part, &gains[AIECTR_PART]),
		       gain_of(snapshots, whole, &gains[AIECTR_WHOLE]));
}

static u32 narrow(u64 ns)
{
	return ns < UINT32_MAX ? (u32)ns : UINT32_MAX;
}

static u64 sweep_ns(const struct aiectr_reading *reading)
{
	return reading->end_ns - reading->begin_ns;
}

static u32 margin_of(const struct aiectr_snapshots *snapshots, unsigned int group,
		     const struct aiectr_call *call)
{
	const struct aiectr_reading *before = &snapshots->before[group];
	const struct aiectr_reading *after = &snapshots->after[group];
	u64 ns = after->begin_ns + sweep_ns(after) / 2 - before->begin_ns - sweep_ns(before) / 2;

	return ns > call->ns ? narrow(ns - call->ns) : 0;
}

static u64 less(u64 whole, u64 part)
{
	return whole > part ? whole - part : 0;
}

/* Returns the unstalled cycles in @call; or, where the waits are not known, the PC window's. */
static u64 compute_of(const struct aiectr_probe *probe, const struct aiectr_call *call)
{
	const u64 *verdict = call->parts[AIECTR_CALL_VERDICT].gains;
	const u64 *waits = call->parts[AIECTR_CALL_WAITS].gains;

	if (probe->setup.method == AIECTR_REGIONS_BY_STALLS)
		return less(verdict[AIECTR_WHOLE], verdict[AIECTR_PART]);
	return call->parts[AIECTR_CALL_WAITS].known ?
		       less(waits[AIECTR_WHOLE], waits[AIECTR_PART]) :
		       verdict[AIECTR_PART];
}

static bool is_busier(const struct aiectr_probe *probe, const struct aiectr_call *a,
		      const struct aiectr_call *b)
{
	if (compute_of(probe, a) != compute_of(probe, b))
		return compute_of(probe, a) > compute_of(probe, b);
	return a->parts[AIECTR_CALL_VERDICT].gains[AIECTR_WHOLE] >
	       b->parts[AIECTR_CALL_VERDICT].gains[AIECTR_WHOLE];
}

/* Tiles are read one after another, so one tile's reads take about its part of the sweep. */
static u32 skew_of(const struct aiectr_snapshots *snapshots, unsigned int group, size_t tiles)
{
	u64 before_ns = sweep_ns(&snapshots->before[group]);
	u64 after_ns = sweep_ns(&snapshots->after[group]);

	return narrow((before_ns > after_ns ? before_ns : after_ns) / tiles);
}

/* A tile of which nothing is known may have been the busiest, so the others cannot stand in. */
static void find_busiest(const struct aiectr_probe *probe, const struct aiectr_snapshots *snapshots,
			 struct aiectr_call *call)
{
	const struct aiectr_layout *layout = probe->layout;
	enum aiectr_counter_role role = aiectr_metric_role(layout->metric, AIECTR_PART);
	struct aiectr_call tile = { 0 }, busiest = { 0 };
	size_t armed = 0;

	aiectr_for_each_counter(core, layout, role) {
		enum gain_state state = gains_of(snapshots, core->site, layout->metric,
						 tile.parts[AIECTR_CALL_VERDICT].gains);

		if (state == BROKEN)
			return;
		if (state == ABSENT)
			continue;
		tile.tile = core->site->tile;
		tile.parts[AIECTR_CALL_WAITS].known =
			layout->metric->has_window &&
			gains_of(snapshots, core->site, &layout->stalls,
				 tile.parts[AIECTR_CALL_WAITS].gains) == WHOLE;
		if (state == UNCLOSED && !tile.parts[AIECTR_CALL_WAITS].known)
			return;
		if (!armed++ || is_busier(probe, &tile, &busiest))
			busiest = tile;
	}
	if (!armed)
		return;

	call->tile = busiest.tile;
	call->parts[AIECTR_CALL_VERDICT] = busiest.parts[AIECTR_CALL_VERDICT];
	call->parts[AIECTR_CALL_VERDICT].known = true;
	call->parts[AIECTR_CALL_VERDICT].margin_ns = margin_of(snapshots, AIECTR_GROUP_VERDICT,
							       call);
	call->skew_ns = skew_of(snapshots, AIECTR_GROUP_VERDICT, armed);
	if (!busiest.parts[AIECTR_CALL_WAITS].known)
		return;
	call->parts[AIECTR_CALL_WAITS] = busiest.parts[AIECTR_CALL_WAITS];
	call->parts[AIECTR_CALL_WAITS].margin_ns = margin_of(snapshots, AIECTR_GROUP_WAITS, call);
	call->skew_ns = skew_of(snapshots, AIECTR_GROUP_WAITS, armed);
}

static void find_tasks(const struct aiectr_probe *probe, const struct aiectr_snapshots *snapshots,
		       struct aiectr_call *call)
{
	enum gain_state state = ABSENT;

	aiectr_for_each_counter(channel, probe->layout, AIECTR_ROLE_HAS_TASK) {
		u64 gain;

		state = highest(state, gain_of(snapshots, channel, &gain));
		if (gain > call->task_cycles)
			call->task_cycles = gain;
	}
	call->knows_tasks = state == WHOLE;
}

static void add_channel(struct aiectr_call *call, u64 gain, u32 margin_ns)
{
	u64 *gains = call->parts[AIECTR_CALL_SHIMS].gains;

	call->channels++;
	gains[AIECTR_WHOLE] += gain;
	if (gain > gains[AIECTR_PART])
		gains[AIECTR_PART] = gain;
	if (margin_ns > call->parts[AIECTR_CALL_SHIMS].margin_ns)
		call->parts[AIECTR_CALL_SHIMS].margin_ns = margin_ns;
}

static void add_terms(const struct aiectr_probe *probe, const struct aiectr_snapshots *snapshots,
		      struct aiectr_call *call)
{
	enum gain_state states[AIECTR_SHIM_TERM + 1] = { ABSENT };

	for (size_t i = 0; i < probe->term_count; i++) {
		const struct aiectr_probe_term *term = &probe->terms[i];
		u64 gain;
		enum gain_state state = gain_of(snapshots, &term->source, &gain);

		states[term->counter] = highest(states[term->counter], state);
		if (term->counter != AIECTR_SHIM_TERM)
			call->counters[term->counter] += gain;
		else if (state == WHOLE)
			add_channel(call, gain, margin_of(snapshots, term->source.group, call));
	}

	call->parts[AIECTR_CALL_SHIMS].known = states[AIECTR_SHIM_TERM] == WHOLE;
	for (size_t i = 0; i < probe->setup.counter_count; i++)
		call->known_counters |= states[i] == WHOLE ? BIT(i) & ~probe->unknowable : 0;
}

void aiectr_probe_end(const struct aiectr_probe *probe, struct aiectr_snapshots *snapshots,
		      struct aiectr_call *call)
{
	for (size_t i = ARRAY_SIZE(order); i--;)
		peek(probe->sessions[order[i]], &snapshots->after[order[i]]);
	if (probe->layout->metric) {
		find_busiest(probe, snapshots, call);
		find_tasks(probe, snapshots, call);
	}
	add_terms(probe, snapshots, call);
}
