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
		for (size_t i = 0; i < sample->core_count && counts->held_count < MAX_HELD; i++) {
			if (aiectr_append(counts->held, counts->held_count))
				counts->held[counts->held_count - 1] = sample->cores[i];
		}
	}
}
