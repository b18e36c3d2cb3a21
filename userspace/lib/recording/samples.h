/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Writes samples as records, and reads them back. */
#ifndef AIECTR_RECORDING_SAMPLES_H
#define AIECTR_RECORDING_SAMPLES_H

#include "plan/layout.h"
#include "aggregate/sample.h"
#include "recording/block_writer.h"
#include "recording/format.h"

/* The latest reading of some counters, against which the next is stored as gains. */
struct aiectr_last_reading {
	struct aiectr_reading reading;
	size_t count;
};

struct aiectr_last_readings {
	struct aiectr_last_reading verdict;
	struct aiectr_last_reading groups[AIECTR_LAYOUT_GROUPS];
	/* The commands of the latest record that had any. */
	struct aiectr_commands commands;
	/* The cores of the latest AIECTR_SAMPLE_PCS record. */
	struct aiectr_pc_sample *cores;
};

/* The caller frees @latest either way. */
int aiectr_last_readings_init(struct aiectr_last_readings *latest,
			      const struct aiectr_layout *layout);
void aiectr_last_readings_free(struct aiectr_last_readings *latest);

void aiectr_sample_write(struct aiectr_block_writer *writer, struct aiectr_last_readings *latest,
			 const struct aiectr_sample *sample);
/* @sample points into @latest. */
int aiectr_sample_read(const struct aiectr_record *record, struct aiectr_last_readings *latest,
		       struct aiectr_sample *sample);

#endif /* AIECTR_RECORDING_SAMPLES_H */
