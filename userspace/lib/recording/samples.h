/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Samples as records, both ways. */
#ifndef AIECTR_RECORDING_SAMPLES_H
#define AIECTR_RECORDING_SAMPLES_H

#include "plan/layout.h"
#include "aggregate/sample.h"
#include "recording/block_writer.h"
#include "recording/format.h"

/* The latest reading of some counters, against which the next is stored as gains. */
struct aiectr_track {
	struct aiectr_reading reading;
	size_t count;
};

struct aiectr_tracks {
	struct aiectr_track verdict;
	struct aiectr_track groups[AIECTR_FIRST_TURN + AIECTR_MAX_TURNS];
	/* The commands of the latest record that had any. */
	struct aiectr_commands commands;
	/* The cores of the latest record of those. */
	struct aiectr_pc_sample *cores;
};

/* The caller frees @tracks either way. */
int aiectr_tracks_init(struct aiectr_tracks *tracks, const struct aiectr_layout *layout);
void aiectr_tracks_free(struct aiectr_tracks *tracks);

void aiectr_sample_write(struct aiectr_block_writer *writer, struct aiectr_tracks *tracks,
			 const struct aiectr_sample *sample);
/* @sample points into @tracks. */
int aiectr_sample_read(const struct aiectr_record *record, struct aiectr_tracks *tracks,
		       struct aiectr_sample *sample);

#endif /* AIECTR_RECORDING_SAMPLES_H */
