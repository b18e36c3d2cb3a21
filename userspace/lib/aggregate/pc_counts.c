// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>

#include "aggregate/pc_counts.h"

/* No run takes so many samples between two steps. */
#define MAX_HELD (1U << 20)

static void add(struct aiectr_pc_counts *counts, struct aiectr_pc_count more)
{
	struct aiectr_pc_count *count;

	counts->set.item_size = sizeof(more);
	counts->set.key_size = sizeof(more.key);
	count = aiectr_set_add(&counts->set, &(struct aiectr_pc_count){ .key = more.key });
	if (count) {
		count->samples += more.samples;
		count->quiet += more.quiet;
	}
}

int aiectr_pc_counts_copy(struct aiectr_pc_counts *counts, const struct aiectr_pc_counts *from)
{
	*counts = *from;
	counts->set = (struct aiectr_set){ 0 };
	for (size_t i = 0; i < from->set.count; i++)
		add(counts, ((const struct aiectr_pc_count *)from->set.items)[i]);
	counts->held_room = counts->held_count;
	if (!counts->held_count)
		counts->held = NULL;
	return aiectr_unshare(&counts->held, counts->held_count * sizeof(*counts->held));
}

void aiectr_pc_counts_free(struct aiectr_pc_counts *counts)
{
	aiectr_set_free(&counts->set);
	free(counts->held);
	*counts = (struct aiectr_pc_counts){ 0 };
}

void aiectr_pc_counts_end_step(struct aiectr_pc_counts *counts,
			       const struct aiectr_progress *progress)
{
	if (!counts->stepped)
		return;
	for (size_t i = 0; i < counts->stepped; i++)
		add(counts, (struct aiectr_pc_count){ counts->held[i], 1, !progress->computes });
	counts->held_count -= counts->stepped;
	memmove(counts->held, counts->held + counts->stepped,
		counts->held_count * sizeof(*counts->held));
	counts->stepped = 0;
}

/* The list empties at each step, so aiectr_append() would reallocate it again and again. */
static void hold(struct aiectr_pc_counts *counts, const struct aiectr_pc_sample *cores, size_t count)
{
	size_t needed = counts->held_count + count;

	if (!count || needed > MAX_HELD)
		return;
	if (needed > counts->held_room) {
		struct aiectr_pc_sample *held = reallocarray(counts->held, 2 * needed,
							     sizeof(*held));

		if (!held)
			return;
		counts->held = held;
		counts->held_room = 2 * needed;
	}
	memcpy(counts->held + counts->held_count, cores, count * sizeof(*cores));
	counts->held_count = needed;
}

void aiectr_pc_counts_take(struct aiectr_pc_counts *counts, const struct aiectr_sample *sample,
			   const struct aiectr_progress *progress)
{
	u64 losses = progress->losses + progress->exclusions;

	if (sample->kind == AIECTR_SAMPLE_BEGIN) {
		aiectr_pc_counts_free(counts);
		counts->losses = losses;
	} else if (sample->kind == AIECTR_SAMPLE_STEP) {
		/* In such a step, another context's program may have been loaded. */
		if (losses != counts->losses)
			counts->held_count = 0;
		counts->stepped = counts->held_count;
		counts->losses = losses;
	} else if (sample->kind == AIECTR_SAMPLE_PCS) {
		counts->calls++;
		counts->taken += sample->core_count;
		hold(counts, sample->cores, sample->core_count);
	}
}
