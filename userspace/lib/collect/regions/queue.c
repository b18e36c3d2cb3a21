// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "collect/regions/queue.h"
#include "recording/recorder.h"

#define MAX_BODY     (64U << 10)
#define DROP_TALLIES (2 * (size_t)AIECTR_MAX_REGIONS)

static void tally(struct aiectr_queue *queue, size_t number, u64 first_ns, u64 last_ns)
{
	for (int reader = 0; reader < AIECTR_QUEUE_READERS; reader++) {
		struct aiectr_loss *loss = &queue->places[reader].losses[number];

		if (!loss->count++ || first_ns < loss->first_ns)
			loss->first_ns = first_ns;
		if (last_ns > loss->last_ns)
			loss->last_ns = last_ns;
		queue->places[reader].has_losses = true;
	}
}

void aiectr_queue_drop(struct aiectr_queue *queue, const struct aiectr_call *call)
{
	tally(queue, 2 * (size_t)call->region + call->after_warmup, call->begin_ns,
	      call->begin_ns + call->ns);
}

void aiectr_queue_note(struct aiectr_queue *queue, enum aiectr_loss_kind kind, u64 time_ns)
{
	tally(queue, DROP_TALLIES + kind - AIECTR_LOSS_UNMATCHED, time_ns, time_ns);
}

static u8 *place_of(const struct aiectr_queue *queue, u64 number)
{
	return queue->ring + number % queue->setup->capacity * queue->setup->call_size;
}

void aiectr_queue_push(struct aiectr_queue *queue, const struct aiectr_call *call)
{
	for (int reader = 0; reader < AIECTR_QUEUE_READERS; reader++) {
		if (queue->head - queue->places[reader].tail == queue->setup->capacity) {
			aiectr_queue_drop(queue, call);
			return;
		}
	}
	aiectr_encode_call(place_of(queue, queue->head++), queue->setup, call);
}

/* Where a reader's records go. */
struct destination {
	struct aiectr_report *report;
	struct aiectr_recorder *recorder;
};

/* A live report is made of the same records as a recording's. Only a lack of memory can fail. */
static void pass(struct destination to, u8 kind, const u8 *body, size_t size)
{
	aiectr_recorder_put(to.recorder, kind, body, size);
	if (aiectr_replay_region_record(to.report, kind, body, size, 0, U64_MAX))
		aiectr_messages_add(&to.report->warnings, "some calls of regions are missing: %s",
				    aiectr_error_message());
}

static void pass_names(const struct aiectr_queue *queue, size_t count, struct destination to)
{
	u8 body[AIECTR_REGION_BODY_SIZE];

	if (!to.report->regions.attached)
		pass(to, AIECTR_REGION_SETUP, body, aiectr_encode_region_setup(body, queue->setup));
	for (size_t number = to.report->regions.count; number < count; number++) {
		const struct aiectr_name *name = &queue->names.items[number];

		pass(to, AIECTR_REGION_NAME, body,
		     aiectr_encode_region_name(body, number, name->is_copy, name->kernel,
					       name->stage));
	}
}

static void pass_calls(const struct aiectr_queue *queue, u64 tail, u64 head, struct destination to)
{
	size_t size = queue->setup->call_size;

	while (tail < head) {
		u64 count = queue->setup->capacity - tail % queue->setup->capacity;

		if (count > head - tail)
			count = head - tail;
		if (count > MAX_BODY / size)
			count = MAX_BODY / size;
		pass(to, AIECTR_REGION_CALLS, place_of(queue, tail), count * size);
		tail += count;
	}
}

static void pass_losses(const struct aiectr_loss *losses, struct destination to)
{
	u8 body[AIECTR_REGION_BODY_SIZE];

	for (size_t i = 0; i < AIECTR_TALLIES; i++) {
		bool is_drop = i < DROP_TALLIES;

		if (losses[i].count)
			pass(to, AIECTR_REGION_LOSS, body,
			     aiectr_encode_region_loss(body,
						       is_drop ? i % 2 :
								 i - DROP_TALLIES +
									 AIECTR_LOSS_UNMATCHED,
						       is_drop ? i / 2 : 0, &losses[i]));
	}
}

void aiectr_queue_collect(struct aiectr_queue *queue, enum aiectr_queue_reader reader,
			  struct aiectr_report *report, struct aiectr_recorder *recorder)
{
	const struct destination to = { report, recorder };
	struct aiectr_queue_place *place = &queue->places[reader];
	u64 head, warmup_end_ns;
	bool warmed, has_losses;
	u8 body[sizeof(u64)];
	size_t names;

	pthread_mutex_lock(queue->lock);
	head = queue->head;
	names = queue->names.count;
	warmed = queue->warmed;
	warmup_end_ns = queue->warmup_end_ns;
	has_losses = place->has_losses;
	if (has_losses) {
		memcpy(place->taken, place->losses, sizeof(place->taken));
		memset(place->losses, 0, sizeof(place->losses));
		place->has_losses = false;
	}
	pthread_mutex_unlock(queue->lock);

	pass_names(queue, names, to);
	if (warmed && !report->regions.warmed)
		pass(to, AIECTR_REGION_WARMUP, body,
		     aiectr_encode_region_warmup(body, warmup_end_ns));
	pass_calls(queue, place->tail, head, to);
	if (has_losses)
		pass_losses(place->taken, to);

	pthread_mutex_lock(queue->lock);
	place->tail = head;
	pthread_mutex_unlock(queue->lock);
}
