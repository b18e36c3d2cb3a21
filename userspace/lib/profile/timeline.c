// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Merges a run's intervals into spans of one verdict. */

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "profile/timeline.h"

#define MAX_SPANS 4096

static double share_of(double cycles, const struct aiectr_span *span)
{
	return span->measured.total ? fmin(fmax(cycles / span->measured.total, 0), 1) : NAN;
}

double aiectr_span_share(const struct aiectr_span *span)
{
	return share_of(span->measured.compute, span);
}

double aiectr_span_load(const struct aiectr_span *span)
{
	return share_of(span->loaded, span);
}

const char *aiectr_span_label(const struct aiectr_span *span)
{
	if (!span->measured.total)
		return span->lost ? "lost" : "idle";
	return aiectr_verdict_name(span->verdict);
}

static void judge(struct aiectr_span *span, const struct aiectr_channels *channels)
{
	struct aiectr_judgement judgement = aiectr_judge(share_of(span->measured.busy, span),
							 channels);

	span->verdict = judgement.verdict;
	span->loaded = span->measured.total ? judgement.memory_load * span->measured.total : 0;
}

/* A band includes its lower bound, except where that bound is the threshold for memory-bound. */
static int band_of(const struct aiectr_span *span)
{
	double share = share_of(span->measured.busy, span);
	int band = (int)MIN(share * AIECTR_SHARE_BANDS + 1e-9, AIECTR_SHARE_BANDS - 1);

	return band - (1 - share == aiectr_thresholds.memory_busy);
}

static bool agree(const struct aiectr_span *a, const struct aiectr_span *b)
{
	if (!a->measured.total || !b->measured.total)
		return a->measured.total == b->measured.total && a->lost == b->lost;
	return a->verdict == b->verdict && (a->verdict || band_of(a) == band_of(b));
}

/* Lengthens @span by @next. */
static void absorb(struct aiectr_span *span, const struct aiectr_span *next)
{
	if (span->verdict != next->verdict && next->measured.total)
		span->verdict = span->measured.total ? AIECTR_VERDICT_NONE : next->verdict;
	span->end_ns = next->end_ns;
	span->lost |= next->lost;
	span->loaded += next->loaded;
	span->measured.compute += next->measured.compute;
	span->measured.busy += next->measured.busy;
	span->measured.total += next->measured.total;
	span->measured.ns += next->measured.ns;
}

static void append(struct aiectr_timeline *timeline, const struct aiectr_span *span)
{
	struct aiectr_span *spans = timeline->spans;

	if (timeline->count == MAX_SPANS) {
		timeline->count /= 2;
		for (size_t i = 0; i < timeline->count; i++) {
			spans[i] = spans[2 * i];
			absorb(&spans[i], &spans[2 * i + 1]);
		}
	}
	if (timeline->count && agree(&spans[timeline->count - 1], span))
		absorb(&spans[timeline->count - 1], span);
	else if (aiectr_append(timeline->spans, timeline->count))
		timeline->spans[timeline->count - 1] = *span;
}

void aiectr_timeline_add(struct aiectr_timeline *timeline, struct aiectr_span *span,
			 const struct aiectr_channels *channels, u64 interval_ns)
{
	struct aiectr_stretch stretch = {
		.begin_ns = span->begin_ns,
		.end_ns = span->end_ns,
		.interval_ns = interval_ns,
		.weight = span->measured.total,
	};

	if (span->end_ns == span->begin_ns)
		return;
	if (span->measured.total && channels->count && !channels->partial) {
		judge(span, channels);
		aiectr_history_add(&timeline->load, &stretch, aiectr_span_load(span));
	}
	if (span->measured.total) {
		aiectr_history_add(&timeline->share, &stretch, aiectr_span_share(span));
		aiectr_history_add(&timeline->waiting, &stretch,
				   1 - share_of(span->measured.busy, span));
		absorb(&timeline->bands[span->verdict][band_of(span)], span);
	}
	append(timeline, span);
}

static void scale(struct aiectr_span *spans, size_t count, double ratio)
{
	for (size_t i = 0; i < count; i++) {
		spans[i].measured.compute *= ratio;
		spans[i].measured.busy *= ratio;
		spans[i].verdict = AIECTR_VERDICT_NONE;
	}
}

void aiectr_timeline_scale(struct aiectr_timeline *timeline, double ratio)
{
	aiectr_history_map(&timeline->share, ratio, 0);
	aiectr_history_map(&timeline->waiting, ratio, 1 - ratio);
	scale(timeline->spans, timeline->count, ratio);
	for (int verdict = 0; verdict < AIECTR_VERDICTS; verdict++)
		scale(timeline->bands[verdict], AIECTR_SHARE_BANDS, ratio);
}

void aiectr_timeline_judge(struct aiectr_timeline *timeline, const struct aiectr_channels *channels,
			   bool keeps_verdicts, struct aiectr_span under[AIECTR_VERDICTS])
{
	size_t kept = 0;

	memset(under, 0, AIECTR_VERDICTS * sizeof(*under));
	for (int i = 0; i < AIECTR_VERDICTS * AIECTR_SHARE_BANDS; i++) {
		struct aiectr_span *band =
			&timeline->bands[i / AIECTR_SHARE_BANDS][i % AIECTR_SHARE_BANDS];

		if (!band->verdict || !keeps_verdicts)
			judge(band, channels);
		absorb(&under[band->verdict], band);
	}
	for (size_t i = 0; i < timeline->count; i++) {
		struct aiectr_span *span = &timeline->spans[i];

		if (!span->verdict || !keeps_verdicts)
			judge(span, channels);
		if (kept && agree(&timeline->spans[kept - 1], span))
			absorb(&timeline->spans[kept - 1], span);
		else
			timeline->spans[kept++] = *span;
	}
	timeline->count = kept;
}

int aiectr_timeline_unshare(struct aiectr_timeline *timeline)
{
	const struct aiectr_span *spans = timeline->spans;
	size_t count = timeline->count;

	timeline->spans = NULL;
	timeline->count = 0;
	while (timeline->count < count && aiectr_append(timeline->spans, timeline->count))
		timeline->spans[timeline->count - 1] = spans[timeline->count - 1];
	return aiectr_history_unshare(&timeline->share) | aiectr_history_unshare(&timeline->load) |
	       aiectr_history_unshare(&timeline->waiting) | -(timeline->count < count);
}

void aiectr_timeline_free(struct aiectr_timeline *timeline)
{
	free(timeline->spans);
	aiectr_history_free(&timeline->share);
	aiectr_history_free(&timeline->load);
	aiectr_history_free(&timeline->waiting);
	*timeline = (struct aiectr_timeline){ 0 };
}
