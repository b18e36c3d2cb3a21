// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The calls of regions as slices. A viewer wants those of one track to nest, so a thread whose
 * calls overlap in other ways gets more lanes.
 */

#include <math.h>
#include <stdlib.h>

#include "output/data/trace_regions.h"

/* A lane's slices that are still open make a stack, through @parent. */
struct placing {
	const struct aiectr_slice *slice;
	const struct placing *parent;
};

struct lanes {
	const struct placing **tops;
	size_t count;
	/* The track of the first lane. */
	u32 track;
};

static u64 end_of(const struct aiectr_slice *slice)
{
	return slice->begin_ns + slice->ns;
}

static int by_thread_and_time(const void *left, const void *right)
{
	const struct aiectr_slice *a = ((const struct placing *)left)->slice;
	const struct aiectr_slice *b = ((const struct placing *)right)->slice;

	if (a->thread != b->thread)
		return a->thread < b->thread ? -1 : 1;
	if (a->begin_ns != b->begin_ns)
		return a->begin_ns < b->begin_ns ? -1 : 1;
	if (a->ns != b->ns)
		return a->ns > b->ns ? -1 : 1;
	/* Of two slices with the same times, the outer one was recorded later. */
	return a > b ? -1 : 1;
}

static bool fits(const struct placing **top, const struct aiectr_slice *slice)
{
	while (*top && end_of((*top)->slice) <= slice->begin_ns)
		*top = (*top)->parent;
	return !*top || end_of(slice) <= end_of((*top)->slice);
}

/* Puts the slice in the first lane in which it nests, and returns that lane's track. */
static u32 place(struct aiectr_trace *trace, struct lanes *lanes, struct placing *placing)
{
	size_t lane = 0;

	while (lane < lanes->count && !fits(&lanes->tops[lane], placing->slice))
		lane++;
	if (lane == lanes->count) {
		struct aiectr_word name = { "" };

		aiectr_text_append(name.text, sizeof(name.text), "thread %u",
				   placing->slice->thread);
		if (lane)
			aiectr_text_append(name.text, sizeof(name.text), ", lane %zu", lane + 1);
		aiectr_trace_thread(trace, AIECTR_TRACE_APPLICATION, lanes->track + lane, name.text);
		lanes->tops[lanes->count++] = NULL;
	}
	placing->parent = lanes->tops[lane];
	lanes->tops[lane] = placing;
	return lanes->track + lane;
}

/* A call that straddles a drain began before the report's time. */
static u64 report_ns(const struct aiectr_report *report, u64 ns)
{
	return ns > report->begin_ns ? ns - report->begin_ns : 0;
}

static void write_slice(struct aiectr_trace *trace, const struct aiectr_report *report,
			const struct aiectr_slice *slice, u32 track)
{
	const struct aiectr_region_result *region = report->regions.items[slice->region];
	const char *category = region->is_copy ? "copy" : "region";
	const struct aiectr_trace_detail details[] = {
		{ "frame", NULL, region->is_copy ? NAN : (double)slice->frame },
		{ "bytes", NULL, (double)slice->bytes },
		{ "whole_ns", NULL, slice->begin_ns < report->begin_ns ? (double)slice->ns : NAN },
		{ "region_verdict",
		  slice->is_warmup ? NULL : aiectr_verdict_name(region->scope.diagnosis.verdict),
		  NAN },
		{ 0 },
	};

	aiectr_trace_slice(trace, &(struct aiectr_trace_slice){
					  AIECTR_TRACE_APPLICATION, track,
					  slice->is_warmup ? "warmup" : category, region->title,
					  report_ns(report, slice->begin_ns),
					  report_ns(report, end_of(slice)), details,
					  slice->is_warmup ? NULL : &region->scope });
}

/* Returns the first unused track. */
static u32 write_slices(struct aiectr_trace *trace, const struct aiectr_report *report,
			struct placing *placings, struct lanes lanes)
{
	const struct aiectr_region_results *results = &report->regions;

	for (size_t i = 0; i < results->slice_count; i++)
		placings[i].slice = &results->slices[i];
	qsort(placings, results->slice_count, sizeof(*placings), by_thread_and_time);

	for (size_t i = 0; i < results->slice_count; i++) {
		if (i && placings[i].slice->thread != placings[i - 1].slice->thread) {
			lanes.track += lanes.count;
			lanes.count = 0;
		}
		write_slice(trace, report, placings[i].slice, place(trace, &lanes, &placings[i]));
	}
	return lanes.track + lanes.count;
}

/* An empty stretch must not pass for one in which the application did nothing. */
static void write_missing(struct aiectr_trace *trace, const struct aiectr_report *report,
			  size_t shown, u32 track)
{
	const struct aiectr_region_results *results = &report->regions;
	struct aiectr_trace_slice slice = { AIECTR_TRACE_APPLICATION, track, "missing",
					    .end_ns = report->duration_ns };
	char name[AIECTR_MESSAGE_SIZE];

	if (!results->dropped && results->emitted == shown)
		return;
	aiectr_trace_thread(trace, AIECTR_TRACE_APPLICATION, track, "missing calls");
	slice.name = name;
	snprintf(name, sizeof(name), "%llu dropped", results->dropped);
	if (results->dropped)
		aiectr_trace_slice(trace, &slice);

	snprintf(name, sizeof(name), "%llu more; report a shorter time to see them",
		 results->emitted - shown);
	if (shown)
		slice.begin_ns = report_ns(report, end_of(&results->slices[shown - 1]));
	if (slice.begin_ns > slice.end_ns)
		slice.begin_ns = slice.end_ns;
	if (results->emitted > shown)
		aiectr_trace_slice(trace, &slice);
}

void aiectr_trace_regions(struct aiectr_trace *trace, const struct aiectr_report *report)
{
	size_t count = report->regions.slice_count;
	struct lanes lanes = { .track = 1 };
	struct placing *placings;

	if (!report->regions.attached)
		return;
	aiectr_trace_group(trace, AIECTR_TRACE_APPLICATION, "Application");
	placings = aiectr_calloc(count, sizeof(*placings));
	lanes.tops = aiectr_calloc(count, sizeof(struct placing *));
	if (placings && lanes.tops)
		write_missing(trace, report, count, write_slices(trace, report, placings, lanes));
	else
		write_missing(trace, report, 0, lanes.track);
	free(placings);
	free(lanes.tops);
}
