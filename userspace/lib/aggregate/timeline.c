// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The verdict over time, in memory that does not grow with the length of the run. */

#include <math.h>
#include <stdlib.h>

#include "aggregate/timeline.h"

/* For one tile, and for all together. */
#define MAX_SPANS	 4096
#define MAX_SPANS_IN_ALL (64UL * MAX_SPANS)

double aiectr_cycles_share(const struct aiectr_cycles *cycles)
{
	if (!cycles->total)
		return NAN;
	return fmin(fmax((double)cycles->compute / (double)cycles->total, 0), 1);
}

struct aiectr_judgement aiectr_span_judge(const struct aiectr_span *span,
					  struct aiectr_run_load load)
{
	double total = (double)span->measured.total;

	if (load.by_interval && total)
		load.whole = (span->loaded + (total - span->gauged) * load.whole) / total;
	return aiectr_judge(aiectr_cycles_share(&span->measured), load.whole);
}

const char *aiectr_span_label(const struct aiectr_span *span, struct aiectr_run_load load)
{
	if (!span->measured.total)
		return span->lost ? "lost" : "idle";
	return aiectr_verdict_name(aiectr_rule_verdict(aiectr_span_judge(span, load).rule));
}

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

static void absorb(struct aiectr_span *span, const struct aiectr_span *next)
{
	span->end_ns = next->end_ns;
	span->lost |= next->lost;
	span->gauged += next->gauged;
	span->loaded += next->loaded;
	aiectr_cycles_add(&span->measured, &next->measured);
}

static void halve(struct aiectr_timeline_log *log)
{
	log->count /= 2;
	for (size_t i = 0; i < log->count; i++) {
		log->spans[i] = log->spans[2 * i];
		absorb(&log->spans[i], &log->spans[2 * i + 1]);
	}
}

/* Room for the spans is doubled each time that it runs out. */
static bool is_full(const struct aiectr_timeline_log *log)
{
	return log->count > 1 && !(log->count & (log->count - 1)) &&
	       (log->count == MAX_SPANS || 2 * log->count * log->peers > MAX_SPANS_IN_ALL);
}

static void append(struct aiectr_timeline_log *log, const struct aiectr_span *span)
{
	struct aiectr_span *spans = NULL;

	if (is_full(log))
		halve(log);
	if (!log->count || band_of(&log->spans[log->count - 1]) != band_of(span))
		spans = aiectr_grow(log->spans, log->count, sizeof(*span));

	if (spans) {
		spans[log->count++] = *span;
		log->spans = spans;
	} else if (log->count) {
		absorb(&log->spans[log->count - 1], span);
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

	aiectr_history_add(&log->share, &stretch, aiectr_cycles_share(&span->measured));
	if (span->gauged)
		aiectr_history_add(&log->load, &stretch, span->loaded / span->gauged);
}

static void end_interval(struct aiectr_timeline_log *log)
{
	struct aiectr_span *current = &log->current;

	if (current->end_ns == current->begin_ns)
		return;
	gauge_interval(log);
	add_to_histories(log);
	log->resting_ns = 0;
	absorb(&log->bands[band_of(current)], current);
	if (log->blank && log->count)
		absorb(&log->spans[log->count - 1], current);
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
	const struct aiectr_span *shared = log->spans;
	int err = aiectr_history_unshare(&log->share) | aiectr_history_unshare(&log->load);
	size_t count = log->count;

	log->spans = NULL;
	for (log->count = 0; log->count < count; log->count++) {
		struct aiectr_span *spans = aiectr_grow(log->spans, log->count, sizeof(*spans));

		if (!spans)
			return -1;
		spans[log->count] = shared[log->count];
		log->spans = spans;
	}
	return err;
}

void aiectr_timeline_scale(struct aiectr_timeline_log *log, double ratio)
{
	aiectr_cycles_scale(&log->current.measured, ratio);
	aiectr_history_map(&log->share, ratio, 0);
	for (size_t i = 0; i < log->count; i++)
		aiectr_cycles_scale(&log->spans[i].measured, ratio);
	for (size_t i = 0; i < ARRAY_SIZE(log->bands); i++)
		aiectr_cycles_scale(&log->bands[i].measured, ratio);
}

/* Two rules give "balanced", and the mean of one of each may be neither. */
static bool agree(const struct aiectr_span *a, const struct aiectr_span *b,
		  struct aiectr_run_load load)
{
	return aiectr_span_judge(a, load).rule == aiectr_span_judge(b, load).rule &&
	       (a->measured.total || a->lost == b->lost);
}

void aiectr_timeline_finish(struct aiectr_timeline_log *log, struct aiectr_run_load load)
{
	size_t kept = 0;

	end_interval(log);
	for (size_t i = 0; i < log->count; i++) {
		if (kept && agree(&log->spans[kept - 1], &log->spans[i], load))
			absorb(&log->spans[kept - 1], &log->spans[i]);
		else
			log->spans[kept++] = log->spans[i];
	}
	log->count = kept;
}

void aiectr_timeline_by_rule(const struct aiectr_timeline_log *log, struct aiectr_run_load load,
			     struct aiectr_span under[AIECTR_RULES])
{
	memset(under, 0, AIECTR_RULES * sizeof(*under));
	for (size_t i = 0; i < ARRAY_SIZE(log->bands); i++) {
		if (log->bands[i].measured.total)
			absorb(&under[aiectr_span_judge(&log->bands[i], load).rule], &log->bands[i]);
	}
}

void aiectr_timeline_free(struct aiectr_timeline_log *log)
{
	free(log->spans);
	aiectr_history_free(&log->share);
	aiectr_history_free(&log->load);
}
