/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The records of regions, as docs/recordings.md lays them out. A live report is made of them too. */
#ifndef AIECTR_RECORDING_REGIONS_H
#define AIECTR_RECORDING_REGIONS_H

#include "profile/regions.h"

enum aiectr_region_record {
	AIECTR_REGION_SETUP = 32,
	AIECTR_REGION_NAME,
	AIECTR_REGION_CALLS,
	AIECTR_REGION_WARMUP,
	AIECTR_REGION_LOSS,
};

enum aiectr_loss_kind {
	AIECTR_LOSS_DROPPED_EARLY,
	AIECTR_LOSS_DROPPED_AFTER_WARMUP,
	AIECTR_LOSS_UNMATCHED,
	AIECTR_LOSS_POOLED,
	AIECTR_LOSS_UNFINISHED,
};

/* Something that happened @count times, the first and the last of them at these times. */
struct aiectr_loss {
	u64 count;
	u64 first_ns;
	u64 last_ns;
};

/* Room for any record but one of calls. */
#define AIECTR_REGION_BODY_SIZE (16 + AIECTR_MAX_REGION_COUNTERS * AIECTR_REGION_NAME_SIZE)

/* Of a call with @counter_count counters; or, unless it is @counted, with its times alone. */
size_t aiectr_call_size(bool counted, size_t counter_count);
void aiectr_encode_call(u8 *to, const struct aiectr_region_results *setup,
			const struct aiectr_call *call);

/* Each returns the size of the body. @setup gives its method, capacity, call size and counters. */
size_t aiectr_encode_region_setup(u8 *body, const struct aiectr_region_results *setup);
size_t aiectr_encode_region_name(u8 *body, size_t number, bool is_copy, const char *kernel,
				 const char *stage);
size_t aiectr_encode_region_warmup(u8 *body, u64 time_ns);
size_t aiectr_encode_region_loss(u8 *body, enum aiectr_loss_kind kind, size_t number,
				 const struct aiectr_loss *loss);

/* Takes a record of kind 32 to 47. Calls count if they lie wholly between the two times. */
int aiectr_replay_region_record(struct aiectr_report *report, u8 kind, const u8 *body, size_t size,
				u64 from_ns, u64 to_ns);

#endif /* AIECTR_RECORDING_REGIONS_H */
