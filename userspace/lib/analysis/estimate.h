/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_ANALYSIS_ESTIMATE_H
#define AIECTR_ANALYSIS_ESTIMATE_H

#include "common/text.h"

enum aiectr_role {
	AIECTR_ROLE_INPUT,
	AIECTR_ROLE_OUTPUT,
	AIECTR_ROLE_WEIGHT,
	AIECTR_ROLE_SCRATCH,
};

/* As seen from DDR: MM2S channels read, S2MM channels write. */
enum aiectr_direction {
	AIECTR_READ_DDR,
	AIECTR_WRITE_DDR,
	AIECTR_DIRECTIONS,
};

extern const char *const aiectr_role_names[];
extern const char *const aiectr_direction_names[];

#define AIECTR_SHIM_COLUMNS  128
#define AIECTR_SHIM_CHANNELS 2

struct aiectr_tensor {
	char *name;
	enum aiectr_role role;
	u64 bytes;
	u64 moved[AIECTR_DIRECTIONS];
	/* The part of @moved for which no channel is known. */
	u64 unplaced[AIECTR_DIRECTIONS];
};

struct aiectr_transfer {
	struct aiectr_tensor *tensor;
	enum aiectr_direction direction;
	u64 bytes;
	u64 repeat;
	bool placed;
	unsigned int column;
	unsigned int channel;
};

/* One run of a design. A rate that is zero is left to the board. */
struct aiectr_estimate {
	char *path;
	char *name;
	char *incomplete_reason;
	double ddr_gb_per_s;
	double channel_bytes_per_cycle;
	struct aiectr_tensor *tensors;
	size_t tensor_count;
	u64 tensor_bytes;
	u64 moved[AIECTR_DIRECTIONS];
	u64 channel_bytes[AIECTR_SHIM_COLUMNS][AIECTR_DIRECTIONS][AIECTR_SHIM_CHANNELS];
	u64 scratch_transfers[AIECTR_DIRECTIONS];
	u64 operations;
	struct aiectr_messages warnings;
};

/* How long the transfers of one run must take, and at which rates. */
struct aiectr_memory_time {
	const char *board;
	double clock_hz;
	double ddr_gb_per_s;
	double channel_bytes_per_cycle;
	double cycles;
	bool ddr_limits;
	u64 busiest_bytes;
	char busiest_channel[96];
};

int aiectr_estimate_add_transfer(struct aiectr_estimate *estimate,
				 const struct aiectr_transfer *transfer);

static inline u64 aiectr_bytes_moved(const u64 moved[AIECTR_DIRECTIONS])
{
	return moved[AIECTR_READ_DDR] + moved[AIECTR_WRITE_DDR];
}

/* How often each of its bytes crosses between DDR and the array. */
static inline double aiectr_tensor_factor(const struct aiectr_tensor *tensor)
{
	return (double)aiectr_bytes_moved(tensor->moved) / (double)tensor->bytes;
}

/* With no @generation and no @clock_hz, a VEK385 is assumed. */
struct aiectr_memory_time aiectr_estimate_time(const struct aiectr_estimate *estimate,
					       const char *generation, u64 clock_hz);

#endif /* AIECTR_ANALYSIS_ESTIMATE_H */
