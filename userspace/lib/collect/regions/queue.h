/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The way from the call sites to the reports. Only calls go through the ring, so that a full ring
 * loses no name, no end of the warm-up, and no count of lost calls.
 */
#ifndef AIECTR_COLLECT_REGIONS_QUEUE_H
#define AIECTR_COLLECT_REGIONS_QUEUE_H

#include <pthread.h>

#include "collect/regions/names.h"
#include "recording/regions.h"

/* Each reader has its own place in the queue, so that a drain need not wait for the run's thread. */
enum aiectr_queue_reader {
	AIECTR_READER_WHOLE,
	AIECTR_READER_DRAIN,
	AIECTR_QUEUE_READERS,
};

/* The dropped calls of each region, before the warm-up's end and after; then the other kinds. */
#define AIECTR_TALLIES (2 * AIECTR_MAX_REGIONS + AIECTR_LOSS_UNFINISHED - AIECTR_LOSS_UNMATCHED + 1)

/**
 * struct aiectr_queue_place - what one reader has yet to take
 * @tail: how many calls it has taken
 * @losses: the calls lost since the reader last looked
 * @has_losses: @losses is not empty
 * @taken: the losses that the reader is taking, outside the lock
 */
struct aiectr_queue_place {
	u64 tail;
	struct aiectr_loss losses[AIECTR_TALLIES];
	bool has_losses;
	struct aiectr_loss taken[AIECTR_TALLIES];
};

/**
 * struct aiectr_queue - what the call sites have to tell
 * @lock: guards all but @setup, and the names and calls that have been counted
 * @setup: the capacity and the size of a call, among others
 * @names: of the regions
 * @ring: the calls, as a record has them
 * @head: how many have been put there
 * @warmed: the warm-up is over
 * @warmup_end_ns: when the warm-up ended
 * @places: of the readers
 */
struct aiectr_queue {
	pthread_mutex_t *lock;
	const struct aiectr_region_results *setup;
	struct aiectr_names names;
	u8 *ring;
	u64 head;
	bool warmed;
	u64 warmup_end_ns;
	struct aiectr_queue_place places[AIECTR_QUEUE_READERS];
};

/* The caller of these three holds the lock. */
void aiectr_queue_push(struct aiectr_queue *queue, const struct aiectr_call *call);
void aiectr_queue_drop(struct aiectr_queue *queue, const struct aiectr_call *call);
void aiectr_queue_note(struct aiectr_queue *queue, enum aiectr_loss_kind kind, u64 time_ns);

/*
 * Moves what @reader has yet to take into @report, and into @recorder if any. A new report gets the
 * set-up, the names and the mark first. One thread at a time may be each reader.
 */
void aiectr_queue_collect(struct aiectr_queue *queue, enum aiectr_queue_reader reader,
			  struct aiectr_report *report, struct aiectr_recorder *recorder);

#endif /* AIECTR_COLLECT_REGIONS_QUEUE_H */
