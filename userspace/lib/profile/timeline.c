// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>
#include <stdlib.h>

#include "profile/timeline.h"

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
	return aiectr_judge_load(aiectr_cycles_share(&span->measured), load.whole);
}

const char *aiectr_span_label(const struct aiectr_span *span, struct aiectr_run_load load)
{
	if (!span->measured.total)
		return span->lost ? "lost" : "idle";
	return aiectr_verdict_name(aiectr_span_judge(span, load).verdict);
}

void aiectr_span_absorb(struct aiectr_span *span, const struct aiectr_span *next)
{
	span->end_ns = next->end_ns;
	span->lost |= next->lost;
	span->gauged += next->gauged;
	span->loaded += next->loaded;
	aiectr_cycles_add(&span->measured, &next->measured);
}

static bool agree(const struct aiectr_span *a, const struct aiectr_span *b,
		  struct aiectr_run_load load)
{
	return aiectr_span_judge(a, load).verdict == aiectr_span_judge(b, load).verdict &&
	       (a->measured.total || a->lost == b->lost);
}

void aiectr_timeline_join(struct aiectr_timeline *timeline, struct aiectr_run_load load)
{
	size_t kept = 0;

	for (size_t i = 0; i < timeline->count; i++) {
		if (kept && agree(&timeline->spans[kept - 1], &timeline->spans[i], load))
			aiectr_span_absorb(&timeline->spans[kept - 1], &timeline->spans[i]);
		else
			timeline->spans[kept++] = timeline->spans[i];
	}
	timeline->count = kept;
}

void aiectr_timeline_by_verdict(const struct aiectr_timeline *timeline, struct aiectr_run_load load,
				struct aiectr_span under[AIECTR_VERDICTS])
{
	memset(under, 0, AIECTR_VERDICTS * sizeof(*under));
	for (size_t i = 0; i < ARRAY_SIZE(timeline->bands); i++) {
		if (timeline->bands[i].measured.total)
			aiectr_span_absorb(&under[aiectr_span_judge(&timeline->bands[i], load)
							  .verdict],
					   &timeline->bands[i]);
	}
}

void aiectr_timeline_free(struct aiectr_timeline *timeline)
{
	free(timeline->spans);
	aiectr_history_free(&timeline->share);
	aiectr_history_free(&timeline->load);
}
