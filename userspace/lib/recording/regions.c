// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Encodes and replays the records of regions. */

#include "aggregate/region_sums.h"
#include "profile/report.h"
#include "recording/regions.h"

#define TIMES_SIZE   40
#define COUNTED_SIZE 112
#define TASKS_SIZE   8
#define SETUP_SIZE   12
#define NAME_SIZE    3
#define LOSS_SIZE    27

/* A call's flags: this, then one for each part that is known. */
#define AFTER_WARMUP 1U
#define KNOWS(part)  (2U << (part))
#define KNOWS_TASKS  KNOWS(AIECTR_CALL_PARTS)

static void put(u8 **to, u64 value, size_t size)
{
	value = htole64(value);
	memcpy(*to, &value, size);
	*to += size;
}

static u64 take(const u8 **from, size_t size)
{
	u64 value = 0;

	memcpy(&value, *from, size);
	*from += size;
	return le64toh(value);
}

static void put_text(u8 **to, const char *text)
{
	*to = (u8 *)stpcpy((char *)*to, text) + 1;
}

/* Returns NULL unless a string that fits a name ends before @end. */
static const char *take_text(const u8 **from, const u8 *end)
{
	const u8 *text = *from, *zero = memchr(text, 0, end - text);

	if (!zero || zero - text >= AIECTR_REGION_NAME_SIZE)
		return NULL;
	*from = zero + 1;
	return (const char *)text;
}

/* A stored call may end before its task cycles. */
static size_t least_call_size(bool counted, size_t counter_count)
{
	return counted ? COUNTED_SIZE + counter_count * sizeof(u64) : TIMES_SIZE;
}

size_t aiectr_call_size(bool counted, size_t counter_count)
{
	return least_call_size(counted, counter_count) + (counted ? TASKS_SIZE : 0);
}

void aiectr_encode_call(u8 *to, const struct aiectr_region_results *setup,
			const struct aiectr_call *call)
{
	unsigned int flags = (call->after_warmup ? AFTER_WARMUP : 0) |
			     (call->knows_tasks ? KNOWS_TASKS : 0);

	for (int part = 0; part < AIECTR_CALL_PARTS; part++)
		flags |= call->parts[part].known ? KNOWS(part) : 0;
	put(&to, call->region, 2);
	put(&to, flags, 2);
	put(&to, call->thread, 4);
	put(&to, call->begin_ns, 8);
	put(&to, call->ns, 8);
	put(&to, call->frame, 8);
	put(&to, call->bytes, 8);
	if (setup->call_size < COUNTED_SIZE)
		return;

	put(&to, call->tile.column, 1);
	put(&to, call->tile.row, 1);
	put(&to, call->channels, 2);
	put(&to, call->skew_ns, 4);
	for (int part = 0; part < AIECTR_CALL_PARTS; part++) {
		put(&to, call->parts[part].margin_ns, 4);
		put(&to, call->parts[part].gains[AIECTR_PART], 8);
		put(&to, call->parts[part].gains[AIECTR_WHOLE], 8);
	}
	put(&to, call->known_counters, 4);
	for (size_t i = 0; i < setup->counter_count; i++)
		put(&to, call->counters[i], 8);
	put(&to, call->task_cycles, TASKS_SIZE);
}

static void decode_call(const struct aiectr_region_results *results, const u8 *from,
			struct aiectr_call *call)
{
	unsigned int flags;

	call->region = take(&from, 2);
	flags = take(&from, 2);
	call->after_warmup = flags & AFTER_WARMUP;
	call->thread = take(&from, 4);
	call->begin_ns = take(&from, 8);
	call->ns = take(&from, 8);
	call->frame = take(&from, 8);
	call->bytes = take(&from, 8);
	if (results->call_size < COUNTED_SIZE)
		return;

	call->tile.column = take(&from, 1);
	call->tile.row = take(&from, 1);
	call->channels = take(&from, 2);
	call->skew_ns = take(&from, 4);
	for (int part = 0; part < AIECTR_CALL_PARTS; part++) {
		call->parts[part].known = flags & KNOWS(part);
		call->parts[part].margin_ns = take(&from, 4);
		call->parts[part].gains[AIECTR_PART] = take(&from, 8);
		call->parts[part].gains[AIECTR_WHOLE] = take(&from, 8);
	}
	call->known_counters = take(&from, 4);
	for (size_t i = 0; i < results->counter_count; i++)
		call->counters[i] = take(&from, 8);
	if (results->call_size < aiectr_call_size(true, results->counter_count))
		return;

	call->knows_tasks = flags & KNOWS_TASKS;
	call->task_cycles = take(&from, TASKS_SIZE);
}

size_t aiectr_encode_region_setup(u8 *body, const struct aiectr_region_results *setup)
{
	u8 *to = body;

	put(&to, setup->capacity, 8);
	put(&to, setup->call_size, 2);
	put(&to, setup->method, 1);
	put(&to, setup->counter_count, 1);
	for (size_t i = 0; i < setup->counter_count; i++)
		put_text(&to, setup->counter_names[i]);
	return to - body;
}

size_t aiectr_encode_region_name(u8 *body, size_t number, bool is_copy, const char *kernel,
				 const char *stage)
{
	u8 *to = body;

	put(&to, number, 2);
	put(&to, is_copy, 1);
	put_text(&to, kernel);
	put_text(&to, stage);
	return to - body;
}

size_t aiectr_encode_region_warmup(u8 *body, u64 time_ns)
{
	put(&body, time_ns, 8);
	return sizeof(time_ns);
}

size_t aiectr_encode_region_loss(u8 *body, enum aiectr_loss_kind kind, size_t number,
				 const struct aiectr_loss *loss)
{
	put(&body, number, 2);
	put(&body, kind, 1);
	put(&body, loss->count, 8);
	put(&body, loss->first_ns, 8);
	put(&body, loss->last_ns, 8);
	return LOSS_SIZE;
}

static int malformed(const char *what)
{
	return aiectr_bad_input("a record of the regions' %s is malformed", what);
}

static int replay_setup(struct aiectr_region_results *results, const u8 *body, size_t size)
{
	const u8 *end = body + size;
	size_t method, count;

	if (results->attached || size < SETUP_SIZE)
		return malformed("set-up");
	results->capacity = take(&body, 8);
	results->call_size = take(&body, 2);
	method = take(&body, 1);
	count = take(&body, 1);
	if (method > AIECTR_REGIONS_BY_STALLS || count > AIECTR_MAX_REGION_COUNTERS ||
	    results->call_size < least_call_size(method || count, count))
		return malformed("set-up");

	results->attached = true;
	results->method = method;
	while (results->counter_count < count) {
		const char *name = take_text(&body, end);
		char *copy = name ? aiectr_clean_copy(name) : NULL;

		if (!copy)
			return name ? -1 : malformed("set-up");
		results->counter_names[results->counter_count++] = copy;
	}
	return 0;
}

static bool is_named(const struct aiectr_region_results *results, size_t number)
{
	return number < results->count && results->items[number];
}

static int replay_name(struct aiectr_region_results *results, const u8 *body, size_t size)
{
	const char *kernel, *stage;
	const u8 *end = body + size;
	size_t number, kind;

	if (size < NAME_SIZE)
		return malformed("names");
	number = take(&body, 2);
	kind = take(&body, 1);
	kernel = take_text(&body, end);
	stage = take_text(&body, end);
	if (number >= AIECTR_MAX_REGIONS || is_named(results, number) || kind > 1 || !kernel ||
	    !*kernel || !stage)
		return malformed("names");
	return aiectr_regions_name(results, number, kind, kernel, stage);
}

static int replay_calls(struct aiectr_region_results *results, const u8 *body, size_t size,
			u64 from_ns, u64 to_ns)
{
	struct aiectr_call call = { 0 };

	if (size % results->call_size)
		return malformed("calls");
	for (size_t at = 0; at < size; at += results->call_size) {
		decode_call(results, body + at, &call);
		if (!is_named(results, call.region) || call.ns > U64_MAX - call.begin_ns)
			return malformed("calls");
		if (call.begin_ns >= from_ns && call.begin_ns + call.ns <= to_ns)
			aiectr_regions_add(results, &call);
	}
	return 0;
}

/* If the excerpt ends within the warm-up, the user wants to see that, so its calls are kept. */
static int replay_warmup(struct aiectr_region_results *results, const u8 *body, size_t size,
			 u64 to_ns)
{
	u64 time_ns;

	if (size < sizeof(time_ns) || results->warmed)
		return malformed("warm-up");
	time_ns = take(&body, 8);
	if (time_ns < to_ns)
		aiectr_regions_warm(results, time_ns);
	return 0;
}

static int replay_loss(struct aiectr_region_results *results, const u8 *body, size_t size,
		       u64 from_ns, u64 to_ns)
{
	struct aiectr_loss loss;
	size_t number, kind;

	if (size < LOSS_SIZE)
		return malformed("losses");
	number = take(&body, 2);
	kind = take(&body, 1);
	loss.count = take(&body, 8);
	loss.first_ns = take(&body, 8);
	loss.last_ns = take(&body, 8);
	if (loss.first_ns > loss.last_ns ||
	    (kind <= AIECTR_LOSS_DROPPED_AFTER_WARMUP && !is_named(results, number)))
		return malformed("losses");
	if (loss.last_ns < from_ns || loss.first_ns > to_ns)
		return 0;

	if (kind <= AIECTR_LOSS_DROPPED_AFTER_WARMUP)
		aiectr_regions_drop(results, number, kind, loss.count);
	else if (kind == AIECTR_LOSS_UNMATCHED)
		results->unmatched_ends += loss.count;
	else if (kind == AIECTR_LOSS_POOLED)
		results->pooled += loss.count;
	else if (kind == AIECTR_LOSS_UNFINISHED)
		results->unfinished += loss.count;
	return 0;
}

int aiectr_replay_region_record(struct aiectr_report *report, u8 kind, const u8 *body, size_t size,
				u64 from_ns, u64 to_ns)
{
	struct aiectr_region_results *results = &report->regions;

	if (kind == AIECTR_REGION_SETUP)
		return replay_setup(results, body, size);
	if (!results->attached)
		return aiectr_bad_input("a record of regions comes before their set-up");

	switch (kind) {
	case AIECTR_REGION_NAME:
		return replay_name(results, body, size);
	case AIECTR_REGION_CALLS:
		return replay_calls(results, body, size, from_ns, to_ns);
	case AIECTR_REGION_WARMUP:
		return replay_warmup(results, body, size, to_ns);
	case AIECTR_REGION_LOSS:
		return replay_loss(results, body, size, from_ns, to_ns);
	default:
		/* Other kinds of record come from a later version. */
		return 0;
	}
}
