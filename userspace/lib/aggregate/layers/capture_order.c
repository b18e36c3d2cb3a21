// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Puts a capture's samples in the order of time. A dump has them in the order of the control code,
 * whose jobs may run in another, and its 32-bit timestamps can wrap several times in a run.
 */

#include <stdlib.h>

#include "aggregate/layers/capture_order.h"

/* Allowance for the time between the reads of one probe. It is far below a 32-bit wrap. */
#define SKEW_CYCLES (1U << 24)

static int by_run_and_probe(const void *left, const void *right)
{
	const struct aiectr_firing *a = left, *b = right;

	return aiectr_compare((u64)a->run << 32 | a->probe, (u64)b->run << 32 | b->probe);
}

static int by_run_and_time(const void *left, const void *right)
{
	const struct aiectr_firing *a = left, *b = right;

	if (a->run != b->run || a->time == b->time)
		return by_run_and_probe(a, b);
	return a->time < b->time ? -1 : 1;
}

static void sort(struct aiectr_lane *lane, int (*compare)(const void *, const void *))
{
	if (lane->firing_count)
		qsort(lane->firings, lane->firing_count, aiectr_firing_size(lane), compare);
}

/* Whether @after can be the later sample: no counter gains more than the elapsed cycles. */
static bool can_follow(const struct aiectr_lane *lane, const struct aiectr_firing *before,
		       const struct aiectr_firing *after)
{
	u64 whole = (u32)(after->time - before->time), part = 0;

	for (size_t i = 0; i < lane->read_count; i++) {
		u64 *most = lane->reads[i].meaning == AIECTR_MEANS_TOTAL ? &whole : &part;
		u32 gain = after->values[i] - before->values[i];

		if (gain > *most)
			*most = gain;
	}
	return part <= whole + SKEW_CYCLES;
}

/*
 * Extends the timestamps to 64 bits. A difference is taken as signed, unless the counters show that
 * a negative one is really a long step forward.
 */
static void unwrap(const struct aiectr_lane *lane)
{
	for (size_t i = 0; i < lane->firing_count; i++) {
		struct aiectr_firing *firing = aiectr_lane_firing(lane, i);
		const struct aiectr_firing *before = i ? aiectr_lane_firing(lane, i - 1) : NULL;
		int64_t step;

		firing->time = (u32)firing->time;
		if (!before || before->run != firing->run)
			continue;
		step = (int32_t)(u32)(firing->time - before->time);
		if (step < 0 && can_follow(lane, before, firing) &&
		    !can_follow(lane, firing, before))
			step = (u32)step;
		firing->time = before->time + step;
	}
}

size_t aiectr_lane_run_end(const struct aiectr_lane *lane, size_t first)
{
	size_t end = first;

	while (end < lane->firing_count &&
	       aiectr_lane_firing(lane, end)->run == aiectr_lane_firing(lane, first)->run)
		end++;
	return end;
}

static size_t longest_run(const struct aiectr_lane *lane)
{
	size_t best = 0, most = 0;

	for (size_t first = 0, end; first < lane->firing_count; first = end) {
		end = aiectr_lane_run_end(lane, first);
		if (end - first > most) {
			most = end - first;
			best = first;
		}
	}
	return best;
}

/* Adds the probes from @probe on, up to the next that has @fired. */
static void add_unfired(struct aiectr_lane *lane, const bool *fired, u32 probe)
{
	for (; probe < lane->probe_count && !fired[probe]; probe++) {
		if (!lane->probes[probe].optional)
			lane->order[lane->order_count++] = probe;
	}
}

/*
 * The run with the most samples gives the order. A probe that did not fire in that run is put after
 * the probe that precedes it in the control code.
 */
static int find_order(struct aiectr_lane *lane)
{
	size_t first = longest_run(lane), end = aiectr_lane_run_end(lane, first);
	bool *fired = aiectr_calloc(lane->probe_count, sizeof(*fired));

	free(lane->order);
	lane->order_count = 0;
	lane->order = fired ? aiectr_calloc(lane->probe_count, sizeof(*lane->order)) : NULL;
	if (!lane->order) {
		free(fired);
		return -1;
	}
	for (size_t i = first; i < end; i++)
		fired[aiectr_lane_firing(lane, i)->probe] = true;
	add_unfired(lane, fired, 0);
	for (size_t i = first; i < end; i++) {
		u32 probe = aiectr_lane_firing(lane, i)->probe;

		lane->order[lane->order_count++] = probe;
		add_unfired(lane, fired, probe + 1);
	}
	free(fired);
	return 0;
}

/* Even probes are starts. Probe 0 starts the frame and no layer, so it goes last in the order. */
static int order_timer_layers(struct aiectr_lane *lane)
{
	size_t count = lane->probe_count / 2;

	free(lane->order);
	lane->order = aiectr_calloc(count, sizeof(*lane->order));
	lane->order_count = lane->order ? count : 0;
	for (size_t i = 0; i < lane->order_count; i++)
		lane->order[i] = 2 * ((i + 1) % count);
	return lane->order ? 0 : -1;
}

static int check_once_a_run(const struct aiectr_lane *lane)
{
	for (size_t i = 1; i < lane->firing_count; i++) {
		const struct aiectr_firing *firing = aiectr_lane_firing(lane, i);

		if (!by_run_and_probe(aiectr_lane_firing(lane, i - 1), firing))
			return aiectr_bad_input("run %u has two samples of %s of %s; expected one",
						firing->run + 1,
						aiectr_jprobe_word(lane, firing->probe).text,
						aiectr_lane_word(lane).text);
	}
	return 0;
}

int aiectr_capture_settle(struct aiectr_capture *capture)
{
	aiectr_for_each_lane(lane, capture) {
		aiectr_lane_find_meanings(lane);
		sort(lane, by_run_and_probe);
		if (check_once_a_run(lane))
			return -1;
		if (capture->is_timer && (capture->lane_count > 1 || lane->read_count))
			return aiectr_bad_input(
				"timer records have counters, or several controllers");
		if (capture->is_timer)
			return order_timer_layers(lane);
		if (!capture->is_trace)
			unwrap(lane);
		sort(lane, by_run_and_time);
		if (find_order(lane))
			return -1;
	}
	return 0;
}
