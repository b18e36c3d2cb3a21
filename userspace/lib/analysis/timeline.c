// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The verdict over time, in memory that does not grow with the length of the run. */

#include <math.h>
#include <stdlib.h>

#include "analysis/timeline.h"

#define MOST_SPANS 4096

double aiectr_cycles_share(const struct aiectr_cycles *cycles)
{
	if (!cycles->total)
		return NAN;
	return fmin(fmax((double)cycles->compute / (double)cycles->total, 0), 1);
}

static enum aiectr_verdict verdict_of(const struct aiectr_cycles *cycles, double memory_load)
{
	return aiectr_rule_verdict(aiectr_judge(aiectr_cycles_share(cycles), memory_load).rule);
}

const char *aiectr_span_label(const struct aiectr_span *span, double memory_load)
{
	if (!span->measured.total)
		return span->lost ? "lost" : "idle";
	return aiectr_verdict_name(verdict_of(&span->measured, memory_load));
}

/* These two loads between them meet each threshold of the compute share. */
static unsigned int band_of(const struct aiectr_span *span)
{
	double share = aiectr_cycles_share(&span->measured);

	if (isnan(share))
		return span->lost;
	return aiectr_judge(share, NAN).rule * AIECTR_RULES + aiectr_judge(share, 0).rule;
}

static void absorb(struct aiectr_span *span, const struct aiectr_span *next)
{
	span->end_ns = next->end_ns;
	span->lost |= next->lost;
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

static void append(struct aiectr_timeline_log *log, const struct aiectr_span *span)
{
	struct aiectr_span *spans = NULL;

	if (log->count == MOST_SPANS)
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

static void end_interval(struct aiectr_timeline_log *log)
{
	struct aiectr_span *current = &log->current;

	if (current->end_ns == current->begin_ns)
		return;
	aiectr_cycles_add(&log->bands[band_of(current)], &current->measured);
	if (log->blank && log->count)
		absorb(&log->spans[log->count - 1], current);
	else
		append(log, current);
	*current = (struct aiectr_span){ .begin_ns = current->end_ns, .end_ns = current->end_ns };
}

void aiectr_timeline_add(struct aiectr_timeline_log *log, u64 ns,
			 const struct aiectr_cycles *measured, bool lost)
{
	struct aiectr_span *current = &log->current;

	log->blank = false;
	current->end_ns += ns;
	current->lost |= lost;
	if (measured)
		aiectr_cycles_add(&current->measured, measured);
	if (current->end_ns / log->interval_ns != current->begin_ns / log->interval_ns)
		end_interval(log);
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

void aiectr_timeline_finish(struct aiectr_timeline_log *log, double memory_load)
{
	size_t kept = 0;

	end_interval(log);
	for (size_t i = 0; i < log->count; i++) {
		if (kept && !strcmp(aiectr_span_label(&log->spans[kept - 1], memory_load),
				    aiectr_span_label(&log->spans[i], memory_load)))
			absorb(&log->spans[kept - 1], &log->spans[i]);
		else
			log->spans[kept++] = log->spans[i];
	}
	log->count = kept;
}

void aiectr_timeline_by_verdict(const struct aiectr_timeline_log *log, double memory_load,
				struct aiectr_cycles under[AIECTR_VERDICTS])
{
	memset(under, 0, AIECTR_VERDICTS * sizeof(*under));
	for (size_t i = 0; i < ARRAY_SIZE(log->bands); i++) {
		if (log->bands[i].total)
			aiectr_cycles_add(&under[verdict_of(&log->bands[i], memory_load)],
					  &log->bands[i]);
	}
}

void aiectr_timeline_free(struct aiectr_timeline_log *log)
{
	free(log->spans);
}
