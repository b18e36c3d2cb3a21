// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A counter gains the cycles since the last sample if the new sample shows its event. The samples
 * come at random times, so on average that is what a hardware counter would have gained.
 */

#include <sys/param.h>

#include "device/sampler.h"

#define MIN_MEAN_NS (100 * NSEC_PER_USEC)

/* Core_Status: in reset, halted by a debugger or an error, or done. */
#define CORE_STOPPED (AIECTR_CORE_IN_RESET | BIT(16) | BIT(19) | BIT(20))
/* A DMA channel's status: starting, running or with a queued task; and its four kinds of stall. */
#define CHANNEL_HAS_TASK (0x3U | BIT(19))
#define CHANNEL_STALLED	 (0xfU << 2)

/*
 * Counts while *@word has a bit of @any and no bit of @none. With a NULL @word it is the counter of
 * AIECTR_SAMPLED_SQUARES.
 */
struct sampled_counter {
	const u32 *word;
	u32 any;
	u32 none;
	unsigned int column;
	u64 total;
};

struct aiectr_sampled_session {
	struct aiectr_session session;
	struct aiectr_sampled_session *next;
	struct sampled_counter *counters;
	/* How many of @counters are counting; zero after a stop. */
	u32 running;
};

static struct aiectr_sampled_session *from_session(struct aiectr_session *session)
{
	return container_of(session, struct aiectr_sampled_session, session);
}

u32 aiectr_core_status_bits(unsigned int event, u32 group_mask)
{
	/* In the order of the stall group's members, which are the events after it. */
	static const u32 stalls[] = { AIECTR_CORE_MEMORY_STALL, AIECTR_CORE_STREAM_STALL,
				      AIECTR_CORE_CASCADE_STALL, AIECTR_CORE_LOCK_STALL };
	u32 bits = event == AIECTR_EVENT_ACTIVE ? AIECTR_CORE_ENABLED : 0;

	for (unsigned int i = 0; i < ARRAY_SIZE(stalls); i++) {
		if (event == AIECTR_EVENT_GROUP_STALL + 1 + i ||
		    (event == AIECTR_EVENT_GROUP_STALL && (group_mask & BIT(i))))
			bits |= stalls[i];
	}
	return group_mask >> ARRAY_SIZE(stalls) ? 0 : bits;
}

int aiectr_sampler_add(struct aiectr_device *device)
{
	device->sampler = aiectr_calloc(1, sizeof(*device->sampler));
	if (!device->sampler)
		return -1;
	device->sampler->device = device;
	pthread_mutex_init(&device->sampler->lock, NULL);
	snprintf(device->board.info.bus, sizeof(device->board.info.bus), AIECTR_STATUS_BUS);
	return 0;
}

void aiectr_sampler_count(struct aiectr_sampler *sampler, u64 time_ns)
{
	double cycles = (double)(time_ns - sampler->sampled_ns) *
			(double)sampler->device->board.info.clock_hz / 1e9;

	sampler->sampled_ns = time_ns;
	for (struct aiectr_sampled_session *self = sampler->sessions; self; self = self->next) {
		for (u32 i = 0; i < self->running; i++) {
			struct sampled_counter *counter = &self->counters[i];

			if (counter->column >= sampler->columns)
				continue;
			if (!counter->word)
				counter->total += (u64)(cycles * cycles / AIECTR_SQUARES_UNIT);
			else if ((*counter->word & counter->any) &&
				 !(*counter->word & counter->none))
				counter->total += (u64)cycles;
		}
	}
}

u64 aiectr_sampler_pause_ns(struct aiectr_sampler *sampler, u64 mean_ns)
{
	return (u64)((0.5 + erand48(sampler->random)) * (double)MAX(mean_ns, MIN_MEAN_NS));
}

struct aiectr_session *aiectr_sampler_new_session(struct aiectr_device *device)
{
	struct aiectr_sampled_session *self = aiectr_calloc(1, sizeof(*self));

	if (!self)
		return NULL;
	pthread_mutex_lock(&device->sampler->lock);
	self->next = device->sampler->sessions;
	device->sampler->sessions = self;
	pthread_mutex_unlock(&device->sampler->lock);
	return &self->session;
}

static struct sampled_counter counter_for(const struct aiectr_sampler *sampler,
					  const struct aiectr_ioc_counter *wanted)
{
	const struct aiectr_ioc_info *info = &sampler->device->board.info;
	const struct aiectr_tile_status *tiles = sampler->tiles[wanted->unit.column];
	unsigned int state = wanted->start_event / AIECTR_SAMPLED_PORTS, row = wanted->unit.row;
	struct sampled_counter counter = { .column = wanted->unit.column };

	if (wanted->unit.module == AIECTR_MODULE_CORE) {
		counter.word = &tiles[info->first_core_row + row].core;
		counter.any = aiectr_core_status_bits(wanted->start_event, wanted->group_mask);
		counter.none = CORE_STOPPED;
	} else if (state != AIECTR_SAMPLED_SQUARES) {
		row += wanted->unit.module == AIECTR_MODULE_MEMTILE ? info->first_memtile_row : 0;
		counter.word = &tiles[row].channels[wanted->start_event % AIECTR_SAMPLED_PORTS];
		counter.any = state == AIECTR_SAMPLED_STALLED ? CHANNEL_STALLED : CHANNEL_HAS_TASK;
		counter.none = state == AIECTR_SAMPLED_TRANSFER ? CHANNEL_STALLED : 0;
	}
	return counter;
}

int aiectr_sampler_start(struct aiectr_session *session, const struct aiectr_request *request,
			 struct aiectr_ioc_start *start)
{
	struct aiectr_sampled_session *self = from_session(session);
	struct aiectr_sampler *sampler = session->device->sampler;

	free(self->counters);
	self->counters = aiectr_calloc(request->counter_count, sizeof(*self->counters));
	if (!self->counters)
		return -1;
	pthread_mutex_lock(&sampler->lock);
	for (; self->running < request->counter_count; self->running++)
		self->counters[self->running] = counter_for(sampler,
							    &request->counters[self->running]);
	pthread_mutex_unlock(&sampler->lock);
	return 0;
}

int aiectr_sampler_read(struct aiectr_session *session, struct aiectr_reading *reading, u64 now_ns)
{
	struct aiectr_sampled_session *self = from_session(session);
	struct aiectr_sampler *sampler = session->device->sampler;
	int error;

	pthread_mutex_lock(&sampler->lock);
	for (u32 i = 0; i < session->counter_count; i++) {
		const struct sampled_counter *counter = &self->counters[i];
		u16 state = counter->column < sampler->columns ? AIECTR_STATE_ARMED :
								 AIECTR_STATE_WAITING;

		reading->values[i] = (struct aiectr_ioc_value){
			counter->total,
			.state = self->running ? state : AIECTR_STATE_IDLE,
		};
	}
	error = sampler->error;
	pthread_mutex_unlock(&sampler->lock);
	reading->begin_ns = now_ns;
	reading->end_ns = now_ns;
	return error ? aiectr_fail(error, "%s: the status query failed: %s", session->device->name,
				   strerror(error)) :
		       0;
}

int aiectr_sampler_stop(struct aiectr_session *session)
{
	pthread_mutex_lock(&session->device->sampler->lock);
	from_session(session)->running = 0;
	pthread_mutex_unlock(&session->device->sampler->lock);
	return 0;
}

void aiectr_sampler_free_session(struct aiectr_session *session)
{
	struct aiectr_sampled_session *self = from_session(session), **link;
	struct aiectr_sampler *sampler = session->device->sampler;

	pthread_mutex_lock(&sampler->lock);
	for (link = &sampler->sessions; *link != self;)
		link = &(*link)->next;
	*link = self->next;
	pthread_mutex_unlock(&sampler->lock);
	free(self->counters);
	free(self);
}
