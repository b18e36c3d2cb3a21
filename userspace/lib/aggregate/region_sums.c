// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Adds the calls of regions up, one by one. */

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>
#include <zlib.h>

#include "aggregate/region_sums.h"

static bool is_taken(const struct aiectr_region_results *results,
		     const struct aiectr_region_result *region)
{
	for (size_t i = 0; i < results->count; i++) {
		const struct aiectr_region_result *other = results->items[i];

		if (other && other->is_copy == region->is_copy && !strcmp(other->id, region->id))
			return true;
	}
	return false;
}

static void format_id(char *to, const struct aiectr_region_result *region)
{
	aiectr_format_id(to, region->kernel);
	if (*region->stage) {
		to += strlen(to);
		*to++ = '.';
		aiectr_format_id(to, region->stage);
	}
}

/* A baseline's regions are found by their IDs, so those must not depend on which ran first. */
static void tell_apart(struct aiectr_region_result *region)
{
	uLong crc = crc32(0, (const u8 *)region->kernel, strlen(region->kernel) + 1);

	format_id(region->id, region);
	crc = crc32(crc, (const u8 *)region->stage, strlen(region->stage));
	aiectr_text_append(region->id, sizeof(region->id), "_%08lx", crc);
}

static void choose_id(const struct aiectr_region_results *results,
		      struct aiectr_region_result *region)
{
	char plain[sizeof(region->id)], others[sizeof(region->id)], *end;

	format_id(plain, region);
	format_id(region->id, region);
	for (size_t i = 0; i < results->count; i++) {
		struct aiectr_region_result *other = results->items[i];

		if (!other || other->is_copy != region->is_copy)
			continue;
		format_id(others, other);
		if (strcmp(plain, others) != 0 || !strcmp(other->title, region->title))
			continue;
		tell_apart(other);
		tell_apart(region);
	}

	end = region->id + strlen(region->id);
	for (unsigned int number = 2; is_taken(results, region); number++)
		snprintf(end, region->id + sizeof(region->id) - end, "_%u", number);
}

int aiectr_regions_name(struct aiectr_region_results *results, size_t number, bool is_copy,
			const char *kernel, const char *stage)
{
	struct aiectr_region_result *region;

	if (!results->items)
		results->items = aiectr_calloc(AIECTR_MAX_REGIONS,
					       sizeof(struct aiectr_region_result *));
	region = results->items ? aiectr_calloc(1, sizeof(*region)) : NULL;
	if (!region)
		return -1;
	region->is_copy = is_copy;
	snprintf(region->kernel, sizeof(region->kernel), "%s", kernel);
	snprintf(region->stage, sizeof(region->stage), "%s", stage);
	aiectr_text_clean(region->kernel);
	aiectr_text_clean(region->stage);
	aiectr_text_append(region->title, sizeof(region->title), "%s%s%s", region->kernel,
			   *stage ? "/" : "", region->stage);
	choose_id(results, region);

	results->items[number] = region;
	if (number >= results->count)
		results->count = number + 1;
	return 0;
}

/* Sums saturate: the application chooses some terms, and a wrapped sum would look plausible. */
static void add_to(u64 *sum, u64 more)
{
	if (__builtin_add_overflow(*sum, more, sum))
		*sum = U64_MAX;
}

static void add_time(struct aiectr_region_results *results, struct aiectr_region_sums *sums,
		     const struct aiectr_call *call)
{
	if (!sums->count || call->ns < sums->min_ns)
		sums->min_ns = call->ns;
	if (!sums->count || call->ns > sums->max_ns) {
		sums->max_ns = call->ns;
		sums->slowest_frame = call->frame;
	}
	sums->count++;
	add_to(&sums->total_ns, call->ns);
	add_to(&sums->bytes, call->bytes);
	aiectr_histogram_add(&sums->histogram, call->ns, &results->octaves);
	aiectr_statistic_add(&sums->times.statistic, (double)call->ns / 1e9);
}

static void add_part(struct aiectr_region_sums *sums, const struct aiectr_call *call, int number)
{
	struct aiectr_part_sums *part = &sums->parts[number];

	part->calls++;
	part->ns += (double)call->ns;
	part->margin_ns += call->parts[number].margin_ns;
	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++)
		add_to(&part->gains[n], call->parts[number].gains[n]);
}

static void add_verdict(const struct aiectr_region_results *results,
			struct aiectr_region_sums *sums, const struct aiectr_call *call)
{
	const struct aiectr_call_gains *waits = &call->parts[AIECTR_CALL_WAITS];
	const u64 *gains = call->parts[AIECTR_CALL_VERDICT].gains;
	double whole = (double)gains[AIECTR_WHOLE], compute = (double)gains[AIECTR_PART];

	if (results->method == AIECTR_REGIONS_BY_STALLS)
		compute = whole - compute;
	if (whole > 0)
		aiectr_statistic_add(&sums->shares.statistic, fmax(fmin(compute / whole, 1), 0));
	/* The PC window may miss the code that keeps a tile busy. */
	if (waits->known)
		compute = (double)waits->gains[AIECTR_WHOLE] - (double)waits->gains[AIECTR_PART];
	sums->compute += compute;
	if (compute > sums->most_compute) {
		sums->most_compute = compute;
		sums->tile = call->tile;
	}
	if (call->parts[AIECTR_CALL_SHIMS].known &&
	    (!sums->parts[AIECTR_CALL_SHIMS].calls || call->channels < sums->least_channels))
		sums->least_channels = call->channels;
	sums->skew_ns += call->skew_ns;
	if (call->knows_tasks) {
		sums->task_cycles += (double)call->task_cycles;
		sums->task_calls_ns += (double)call->ns;
	}
	for (int part = 0; part < AIECTR_CALL_PARTS; part++) {
		if (call->parts[part].known)
			add_part(sums, call, part);
	}
}

static void add_slice(struct aiectr_region_results *results, const struct aiectr_call *call,
		      bool is_warmup)
{
	if (!results->slices)
		results->slices = calloc(AIECTR_MAX_SLICES, sizeof(*results->slices));
	if (results->slices && results->slice_count < AIECTR_MAX_SLICES)
		results->slices[results->slice_count++] = (struct aiectr_slice){
			call->begin_ns, call->ns,     call->frame, call->bytes,
			call->thread,	call->region, is_warmup,
		};
}

void aiectr_regions_add(struct aiectr_region_results *results, const struct aiectr_call *call)
{
	struct aiectr_region_result *region = results->items[call->region];
	bool is_warmup = results->warmed && !call->after_warmup;
	struct aiectr_region_sums *sums = &region->sums;

	results->emitted++;
	add_slice(results, call, is_warmup);
	if (is_warmup) {
		add_to(&region->warmup_calls, 1);
		return;
	}

	add_time(results, sums, call);
	if (!region->is_copy) {
		sums->overlaps |= call->begin_ns < results->last_end_ns;
		results->last_end_ns = MAX(results->last_end_ns, call->begin_ns + call->ns);
	}
	if (results->method && call->parts[AIECTR_CALL_VERDICT].known)
		add_verdict(results, sums, call);
	for (size_t i = 0; i < results->counter_count; i++) {
		if (call->known_counters & BIT(i)) {
			sums->counters[i].calls++;
			add_to(&sums->counters[i].gain, call->counters[i]);
		}
	}
}

void aiectr_regions_drop(struct aiectr_region_results *results, size_t number, bool after_warmup,
			 u64 calls)
{
	struct aiectr_region_result *region = results->items[number];

	add_to(&results->dropped, calls);
	add_to(results->warmed && !after_warmup ? &region->warmup_calls : &region->sums.dropped,
	       calls);
}

void aiectr_regions_warm(struct aiectr_region_results *results, u64 time_ns)
{
	results->warmed = true;
	results->warmup_end_ns = time_ns;
	for (size_t i = 0; i < results->slice_count; i++)
		results->slices[i].is_warmup = true;

	for (size_t i = 0; i < results->count; i++) {
		struct aiectr_region_result *region = results->items[i];

		if (!region)
			continue;
		add_to(&region->warmup_calls, region->sums.count);
		add_to(&region->warmup_calls, region->sums.dropped);
		aiectr_histogram_free(&region->sums.histogram, &results->octaves);
		region->sums = (struct aiectr_region_sums){ 0 };
	}
}
