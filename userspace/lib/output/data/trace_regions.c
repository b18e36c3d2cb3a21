// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The calls of regions as slices. A viewer needs the slices of one track to nest, so a thread whose
 * calls overlap without nesting gets further tracks, which are called its lanes.
 */

#include <math.h>
#include <stdlib.h>

#include "output/data/trace_regions.h"

/* The slices that are still open in a lane form a stack, linked by @parent. */
struct node {
	const struct aiectr_slice *slice;
	const struct node *parent;
};

/* The lanes of one thread. @tops has the innermost open slice of each. */
struct lanes {
	const struct node **tops;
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
	const struct aiectr_slice *a = ((const struct node *)left)->slice;
	const struct aiectr_slice *b = ((const struct node *)right)->slice;

	if (a->thread != b->thread)
		return a->thread < b->thread ? -1 : 1;
	if (a->begin_ns != b->begin_ns)
		return a->begin_ns < b->begin_ns ? -1 : 1;
	if (a->ns != b->ns)
		return a->ns > b->ns ? -1 : 1;
	/* Of two slices with the same times, the outer one was recorded later. */
	return a > b ? -1 : 1;
}

static bool fits(const struct node **top, const struct aiectr_slice *slice)
{
	while (*top && end_of((*top)->slice) <= slice->begin_ns)
		*top = (*top)->parent;
	return !*top || end_of(slice) <= end_of((*top)->slice);
}

/* Puts the slice in the first lane in which it nests, and returns that lane's track. */
static u32 assign_lane(struct aiectr_trace *trace, struct lanes *lanes, struct node *node)
{
	size_t lane = 0;

	while (lane < lanes->count && !fits(&lanes->tops[lane], node->slice))
		lane++;
	if (lane == lanes->count) {
		struct aiectr_word name = aiectr_word_of(lane ? "thread %u, lane %zu" : "thread %u",
							 node->slice->thread, lane + 1);

		aiectr_trace_thread(trace, AIECTR_TRACE_APPLICATION, lanes->track + lane, name.text);
		lanes->tops[lanes->count++] = NULL;
	}
	node->parent = lanes->tops[lane];
	lanes->tops[lane] = node;
	return lanes->track + lane;
}

/* Converts to the report's time. A call that began before the report did is clipped to its start. */
static u64 report_ns(const struct aiectr_report *report, u64 ns)
{
	return ns > report->begin_ns ? ns - report->begin_ns : 0;
}

static void write_slice(struct aiectr_trace *trace, const struct aiectr_report *report,
			const struct aiectr_slice *slice, u32 track)
{
	const struct aiectr_region_result *region = report->regions.items[slice->region];
	const char *category = region->is_copy ? "copy" : "region";
	const char *verdict = aiectr_verdict_name(region->scope.diagnosis.verdict);
	const struct aiectr_trace_detail details[] = {
		{ "frame", .number = region->is_copy ? NAN : (double)slice->frame },
		{ "bytes", .number = (double)slice->bytes },
		{ "whole_ns",
		  .number = slice->begin_ns < report->begin_ns ? (double)slice->ns : NAN },
		{ "region_verdict", .text = slice->is_warmup ? NULL : verdict, .number = NAN },
		{ 0 },
	};
	const struct aiectr_trace_slice event = {
		.group = AIECTR_TRACE_APPLICATION,
		.thread = track,
		.category = slice->is_warmup ? "warmup" : category,
		.name = region->title,
		.begin_ns = report_ns(report, slice->begin_ns),
		.end_ns = report_ns(report, end_of(slice)),
		.details = details,
		.scope = slice->is_warmup ? NULL : &region->scope,
	};

	aiectr_trace_slice(trace, &event);
}

/* Returns the first unused track. */
static u32 write_slices(struct aiectr_trace *trace, const struct aiectr_report *report,
			struct node *nodes, struct lanes lanes)
{
	const struct aiectr_region_results *results = &report->regions;

	for (size_t i = 0; i < results->slice_count; i++)
		nodes[i].slice = &results->slices[i];
	qsort(nodes, results->slice_count, sizeof(*nodes), by_thread_and_time);

	for (size_t i = 0; i < results->slice_count; i++) {
		if (i && nodes[i].slice->thread != nodes[i - 1].slice->thread) {
			lanes.track += lanes.count;
			lanes.count = 0;
		}
		write_slice(trace, report, nodes[i].slice, assign_lane(trace, &lanes, &nodes[i]));
	}
	return lanes.track + lanes.count;
}

/* Marks dropped and omitted calls, so that their time does not look idle. */
static void write_missing(struct aiectr_trace *trace, const struct aiectr_report *report,
			  size_t shown, u32 track)
{
	const struct aiectr_region_results *results = &report->regions;
	char name[AIECTR_MESSAGE_SIZE];
	struct aiectr_trace_slice slice = {
		.group = AIECTR_TRACE_APPLICATION,
		.thread = track,
		.category = "missing",
		.name = name,
		.end_ns = report->duration_ns,
	};

	if (!results->dropped && results->emitted == shown)
		return;
	aiectr_trace_thread(trace, AIECTR_TRACE_APPLICATION, track, "missing calls");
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
	struct node *nodes;

	if (!report->regions.attached)
		return;
	aiectr_trace_group(trace, AIECTR_TRACE_APPLICATION, "Application");
	nodes = aiectr_calloc(count, sizeof(*nodes));
	lanes.tops = aiectr_calloc(count, sizeof(struct node *));
	if (nodes && lanes.tops)
		write_missing(trace, report, count, write_slices(trace, report, nodes, lanes));
	else
		write_missing(trace, report, 0, lanes.track);
	free(nodes);
	free(lanes.tops);
}
