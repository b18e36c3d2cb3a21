// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The figures of sets and events in each interval. Sessions are read at their own moments, and a
 * rotated event only in its turns, so each counter gives a rate, which stands for the interval.
 *
 * This runs all through a long recording, so the way from counters to labels is worked out once.
 */

#include <math.h>
#include <stdlib.h>

#include "aggregate/trends.h"
#include "profile/set_values.h"

/* One of the counters that take turns at an event, and its sum when the interval began. */
struct source {
	const struct aiectr_sum *sum;
	u64 count;
	u64 ns;
	size_t label;
	/* A label is nearly always one event, but may be the sum of several. */
	bool ends_event;
	bool ends_label;
};

/* A tile in which the selection is counted. Its sources follow those of the tile before it. */
struct member {
	const struct aiectr_site *site;
	size_t source_count;
	/* A core's active cycles show that it runs, even if it counts nothing else. Or NULL. */
	const struct aiectr_sum *active;
};

struct aiectr_trend {
	const struct aiectr_selection *selection;
	struct member *members;
	size_t member_count;
	struct source *sources;
	size_t source_count;
	struct aiectr_history *histories;
};

/* Over the tiles that have counted anything so far; or, while there are none, over all. */
struct totals {
	double rates[AIECTR_MAX_LABELS];
	size_t known[AIECTR_MAX_LABELS];
	size_t tiles[AIECTR_MODULE_SHIM + 1];
};

static const struct aiectr_sum *sum_of(const struct aiectr_report *report,
				       const struct aiectr_assignment *assignment)
{
	return &report->counts.sums[assignment->group][assignment->place];
}

static int add_sources(struct aiectr_trend *trend, const struct aiectr_report *report,
		       const struct aiectr_site *site, const struct aiectr_use *use)
{
	struct source *source = NULL;

	for (size_t term = 0; term < use->term_count; term++) {
		for (size_t i = 0; i < site->assignment_count; i++) {
			if (site->assignments[i].request != use->terms[term])
				continue;
			source = aiectr_append(trend->sources, trend->source_count);
			if (!source)
				return -1;
			source->sum = sum_of(report, &site->assignments[i]);
			source->label = use->label;
		}
		if (source)
			source->ends_event = true;
	}
	if (source)
		source->ends_label = true;
	return 0;
}

static const struct aiectr_sum *find_active(const struct aiectr_report *report,
					    const struct aiectr_site *site)
{
	for (size_t i = 0; i < site->assignment_count; i++) {
		const struct aiectr_event *event =
			&site->requests[site->assignments[i].request].event;

		if (event->module == AIECTR_MODULE_CORE && event->number == AIECTR_EVENT_ACTIVE)
			return sum_of(report, &site->assignments[i]);
	}
	return NULL;
}

static int add_members(struct aiectr_trend *trend, const struct aiectr_report *report,
		       size_t selection)
{
	aiectr_for_each_site(site, report->layout) {
		size_t first = trend->source_count;
		struct member *member;

		for (size_t i = 0; i < site->use_count; i++) {
			if (site->uses[i].selection == selection &&
			    add_sources(trend, report, site, &site->uses[i]))
				return -1;
		}
		if (trend->source_count == first)
			continue;
		member = aiectr_append(trend->members, trend->member_count);
		if (!member)
			return -1;
		*member = (struct member){ site, trend->source_count - first,
					   find_active(report, site) };
	}
	return 0;
}

int aiectr_trends_init(struct aiectr_trends *trends, struct aiectr_report *report)
{
	trends->selections = aiectr_calloc(report->layout->selection_count,
					   sizeof(*trends->selections));
	if (!trends->selections)
		return -1;
	while (trends->count < report->layout->selection_count) {
		struct aiectr_trend *trend = &trends->selections[trends->count];

		trend->selection = report->layout->selections[trends->count];
		trend->histories = report->trends[trends->count];
		if (add_members(trend, report, trends->count++))
			return -1;
	}
	return 0;
}

void aiectr_trends_clear(struct aiectr_trends *trends)
{
	for (struct aiectr_trend *trend = trends->selections;
	     trend < trends->selections + trends->count; trend++) {
		for (size_t i = 0; i < aiectr_selection_item_count(trend->selection); i++)
			aiectr_history_free(&trend->histories[i]);
		for (size_t i = 0; i < trend->source_count; i++) {
			trend->sources[i].count = trend->sources[i].sum->count;
			trend->sources[i].ns = trend->sources[i].sum->ns;
		}
	}
	trends->begin_ns = 0;
	trends->due_ns = 0;
}

void aiectr_trends_copy(struct aiectr_trends *trends, const struct aiectr_trends *from)
{
	for (size_t number = 0; number < trends->count; number++) {
		struct aiectr_trend *trend = &trends->selections[number];

		for (size_t i = 0; i < trend->source_count; i++) {
			trend->sources[i].count = from->selections[number].sources[i].count;
			trend->sources[i].ns = from->selections[number].sources[i].ns;
		}
	}
	trends->begin_ns = from->begin_ns;
	trends->due_ns = from->due_ns;
}

void aiectr_trends_free(struct aiectr_trends *trends)
{
	for (size_t i = 0; i < trends->count; i++) {
		free(trends->selections[i].members);
		free(trends->selections[i].sources);
	}
	free(trends->selections);
}

static bool has_counted(const struct aiectr_run_log *log, const struct member *member,
			const struct source *sources)
{
	for (size_t i = 0; i < member->source_count; i++) {
		if (sources[i].sum->count)
			return true;
	}
	return (member->site->judged && aiectr_run_log_has_computed(log, member->site->core)) ||
	       (member->active && member->active->count);
}

static void add_member(struct totals *totals, const struct member *member, struct source *sources)
{
	u64 count = 0, ns = 0;
	double rate = 0;

	totals->tiles[member->site->kind]++;
	for (struct source *source = sources; source < sources + member->source_count; source++) {
		count += source->sum->count - source->count;
		ns += source->sum->had_clock ? source->sum->ns - source->ns : 0;
		source->count = source->sum->count;
		source->ns = source->sum->ns;
		if (!source->ends_event)
			continue;
		rate += ns ? (double)count / (double)ns : NAN;
		count = 0;
		ns = 0;
		if (!source->ends_label)
			continue;
		if (!isnan(rate)) {
			totals->rates[source->label] += rate;
			totals->known[source->label]++;
		}
		rate = 0;
	}
}

static void end_selection(const struct aiectr_report *report, const struct aiectr_run_log *log,
			  struct aiectr_trend *trend, const struct aiectr_stretch *stretch)
{
	const struct aiectr_metric_set *set = trend->selection->set;
	double counts[AIECTR_MAX_LABELS], ns = (double)stretch->interval_ns;
	struct totals counting = { 0 }, silent = { 0 };
	struct source *sources = trend->sources;

	for (size_t i = 0; i < trend->member_count; sources += trend->members[i++].source_count)
		add_member(has_counted(log, &trend->members[i], sources) ? &counting : &silent,
			   &trend->members[i], sources);

	for (size_t label = 0; label < set->event_count; label++) {
		unsigned int kind = aiectr_kind_of_module(set->events[label].start.module);
		const struct totals *totals = counting.tiles[kind] ? &counting : &silent;

		counts[label] = totals->known[label] ?
					totals->rates[label] * ns * (double)totals->tiles[kind] /
						(double)totals->known[label] :
					NAN;
		if (!set->figure_count)
			aiectr_history_add(&trend->histories[label], stretch, counts[label]);
	}
	for (size_t i = 0; i < set->figure_count; i++) {
		unsigned int kind = set->figures[i].kind;
		size_t tiles = counting.tiles[kind] ? counting.tiles[kind] : silent.tiles[kind];

		aiectr_history_add(&trend->histories[i], stretch,
				   aiectr_figure_evaluate(report, &set->figures[i], counts,
							  ns * (double)tiles, tiles));
	}
}

void aiectr_trends_end_interval(struct aiectr_trends *trends, const struct aiectr_report *report,
				const struct aiectr_run_log *log)
{
	u64 interval_ns = aiectr_report_counts_interval_ns(report), now_ns = report->duration_ns;
	struct aiectr_stretch stretch = { trends->begin_ns, now_ns, interval_ns,
					  (double)(now_ns - trends->begin_ns) };

	for (size_t i = 0; i < trends->count && now_ns > trends->begin_ns; i++)
		end_selection(report, log, &trends->selections[i], &stretch);
	trends->begin_ns = now_ns;
	trends->due_ns = now_ns - now_ns % interval_ns + interval_ns;
}
