// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A rotation with a fixed period would meet a periodic workload in the same phase each time, and
 * count only that. So both order and length are random; the seed is fixed, so that a model's run
 * can be repeated.
 */

#include "collect/schedule.h"

#define SEED		 0x2545f4914f6cdd1dULL
#define LONGEST_MEAN_NS	 NSEC_PER_MSEC
#define SHORTEST_MEAN_NS 16
/* With this many slices, chance moves a share by a hundredth or two. */
#define SLICES_IN_A_RUN 2048

static u64 random_below(struct aiectr_schedule *schedule, u64 limit)
{
	schedule->random ^= schedule->random << 13;
	schedule->random ^= schedule->random >> 7;
	schedule->random ^= schedule->random << 17;
	return (schedule->random >> 8) % limit;
}

void aiectr_schedule_init(struct aiectr_schedule *schedule, unsigned int turns)
{
	*schedule = (struct aiectr_schedule){ .random = SEED, .turns = turns };
	for (unsigned int turn = 0; turn < turns; turn++)
		schedule->order[turn] = turn;
}

unsigned int aiectr_schedule_next_turn(struct aiectr_schedule *schedule)
{
	unsigned int place = schedule->position;
	unsigned int drawn = place + random_below(schedule, schedule->turns - place);
	u8 turn;

	if (schedule->is_in_order)
		drawn = place;
	turn = schedule->order[drawn];
	schedule->order[drawn] = schedule->order[place];
	schedule->order[place] = turn;
	schedule->position = (place + 1) % schedule->turns;
	schedule->is_in_order &= schedule->position != 0;
	return turn;
}

u64 aiectr_schedule_slice_ns(struct aiectr_schedule *schedule, u64 mean_ns)
{
	return mean_ns / 2 + random_below(schedule, mean_ns + 1);
}

u64 aiectr_schedule_mean_ns(u64 duration_ns)
{
	u64 mean_ns = duration_ns / SLICES_IN_A_RUN;

	if (!duration_ns || mean_ns > LONGEST_MEAN_NS)
		return LONGEST_MEAN_NS;
	return mean_ns > SHORTEST_MEAN_NS ? mean_ns : SHORTEST_MEAN_NS;
}
