// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The verdict over time, in memory that does not grow with the length of the run. */

#include <math.h>
#include <stdlib.h>

#include "aggregate/timeline_log.h"

/* For one tile, and for all together. */
#define MAX_SPANS	 4096
#define MAX_SPANS_IN_ALL (64UL * MAX_SPANS)

static unsigned int load_band_of(const struct aiectr_span *span)
{
	double load;

	if (!span->gauged)
		return 0;
	load = span->loaded / span->gauged;
	return 1 + (load >= aiectr_thresholds.memory_busy) +
	       (load >= aiectr_thresholds.memory_full);
}

static unsigned int band_of(const struct aiectr_span *span)
{
	const struct aiectr_thresholds *at = &aiectr_thresholds;
	double share = aiectr_cycles_share(&span->measured);

	if (isnan(share))
		return AIECTR_SHARE_BANDS * AIECTR_LOAD_BANDS + span->lost;
	/* The second threshold is met where the share of waiting stands in for the load. */
	return load_band_of(span) * AIECTR_SHARE_BANDS + (share >= at->core_busy) +
	       (1 - share < at->memory_busy) + (share >= at->core_full);
}

static void halve(struct aiectr_timeline *timeline)
{
	timeline->count /= 2;
	for (size_t i = 0; i < timeline->count; i++) {
		timeline->spans[i] = timeline->spans[2 * i];
		aiectr_span_absorb(&timeline->spans[i], &timeline->spans[2 * i + 1]);
	}
}

/* The array of spans doubles when it runs out, so it is full at a power of two. */
static bool is_full(const struct aiectr_timeline_log *log)
{
	size_t count = log->timeline.count;

	return count > 1 && !(count & (count - 1)) &&
	       (count == MAX_SPANS || 2 * count * log->peers > MAX_SPANS_IN_ALL);
}

static void append(struct aiectr_timeline_log *log, const struct aiectr_span *span)
{
	struct aiectr_timeline *timeline = &log->timeline;
	struct aiectr_span *spans = NULL;

	if (is_full(log))
		halve(timeline);
	if (!timeline->count || band_of(&timeline->spans[timeline->count - 1]) != band_of(span))
		spans = aiectr_grow(timeline->spans, timeline->count, sizeof(*span));

	if (spans) {
		spans[timeline->count++] = *span;
		timeline->spans = spans;
	} else if (timeline->count) {
		aiectr_span_absorb(&timeline->spans[timeline->count - 1], span);
	}
}

static void gauge_interval(struct aiectr_timeline_log *log)
{
	struct aiectr_span *span = &log->current;
	double total = (double)span->measured.total, load;

	if (!total || !span->measured.ns || span->lost)
		return;
	load = aiectr_gauge_load(log->gauge, span->begin_ns, span->end_ns,
				 (double)(span->end_ns - span->begin_ns) - (double)log->resting_ns,
				 total / (double)span->measured.ns);
	if (!isnan(load)) {
		span->gauged = total;
		span->loaded = total * load;
	}
}

static void add_to_histories(struct aiectr_timeline_log *log)
{
	const struct aiectr_span *span = &log->current;
	struct aiectr_stretch stretch = { span->begin_ns, span->end_ns, log->interval_ns,
					  (double)span->measured.total };

	aiectr_history_add(&log->timeline.share, &stretch, aiectr_cycles_share(&span->measured));
	if (span->gauged)
		aiectr_history_add(&log->timeline.load, &stretch, span->loaded / span->gauged);
}

static void end_interval(struct aiectr_timeline_log *log)
{
	struct aiectr_span *current = &log->current;

	if (current->end_ns == current->begin_ns)
		return;
	gauge_interval(log);
	add_to_histories(log);
	log->resting_ns = 0;
	aiectr_span_absorb(&log->timeline.bands[band_of(current)], current);
	if (log->blank && log->timeline.count)
		aiectr_span_absorb(&log->timeline.spans[log->timeline.count - 1], current);
	else
		append(log, current);
	*current = (struct aiectr_span){ .begin_ns = current->end_ns, .end_ns = current->end_ns };
}

void aiectr_timeline_review(struct aiectr_timeline_log *log)
{
	const struct aiectr_span *current = &log->current;

	if (current->end_ns / log->interval_ns != current->begin_ns / log->interval_ns)
		end_interval(log);
	log->due_ns = (current->begin_ns / log->interval_ns + 1) * log->interval_ns;
}

void aiectr_timeline_add_edge(struct aiectr_timeline_log *log, u64 ns)
{
	log->current.end_ns += ns / 2;
	aiectr_timeline_add(log, ns - ns / 2, NULL, false);
}

void aiectr_timeline_add_gap(struct aiectr_timeline_log *log, u64 ns)
{
	while (ns) {
		u64 part = log->interval_ns - log->current.end_ns % log->interval_ns;

		if (part == log->interval_ns && ns > part)
			part = ns - ns % part;
		part = part < ns ? part : ns;
		aiectr_timeline_add(log, part, NULL, false);
		ns -= part;
	}
}

void aiectr_timeline_skip(struct aiectr_timeline_log *log, u64 ns)
{
	log->blank |= log->current.end_ns == log->current.begin_ns;
	log->current.end_ns += ns;
}

int aiectr_timeline_unshare(struct aiectr_timeline_log *log)
{
	struct aiectr_timeline *timeline = &log->timeline, shared = *timeline;
	int err = aiectr_history_unshare(&timeline->share) |
		  aiectr_history_unshare(&timeline->load);

	timeline->spans = NULL;
	timeline->count = 0;
	for (size_t i = 0; i < shared.count; i++) {
		struct aiectr_span *span = aiectr_append(timeline->spans, timeline->count);

		if (!span)
			return -1;
		*span = shared.spans[i];
	}
	return err;
}

void aiectr_timeline_scale(struct aiectr_timeline_log *log, double ratio)
{
	aiectr_cycles_scale(&log->current.measured, ratio);
	aiectr_history_map(&log->timeline.share, ratio, 0);
	for (size_t i = 0; i < log->timeline.count; i++)
		aiectr_cycles_scale(&log->timeline.spans[i].measured, ratio);
	for (size_t i = 0; i < ARRAY_SIZE(log->timeline.bands); i++)
		aiectr_cycles_scale(&log->timeline.bands[i].measured, ratio);
}

struct aiectr_timeline aiectr_timeline_finish(struct aiectr_timeline_log *log)
{
	struct aiectr_timeline timeline;

	end_interval(log);
	timeline = log->timeline;
	log->timeline = (struct aiectr_timeline){ 0 };
	return timeline;
}
