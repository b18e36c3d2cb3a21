/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_ESTIMATE_H
#define AIECTR_DESIGN_TRAFFIC_ESTIMATE_H

#include "base/folder.h"
#include "base/text.h"
#include "design/traffic/boards.h"
#include "trace/slots.h"

enum aiectr_role {
	AIECTR_ROLE_INPUT,
	AIECTR_ROLE_OUTPUT,
	AIECTR_ROLE_WEIGHT,
	AIECTR_ROLE_SCRATCH,
	/* An input that the output replaces. */
	AIECTR_ROLE_IN_PLACE,
};

/* As seen from DDR: MM2S channels read, S2MM channels write. */
enum aiectr_direction {
	AIECTR_READ_DDR,
	AIECTR_WRITE_DDR,
	AIECTR_DIRECTIONS,
};

enum aiectr_operation_kind {
	AIECTR_OPERATION_MAC,
	AIECTR_OPERATION_ELEMENTWISE,
	AIECTR_OPERATION_REDUCE,
	AIECTR_OPERATION_MOVE,
};

extern const char *const aiectr_role_names[];
extern const char *const aiectr_direction_names[];
extern const char *const aiectr_operation_kind_names[];

#define AIECTR_SHIM_COLUMNS  128
#define AIECTR_SHIM_CHANNELS 2

/* Sums stay exact in a double, and so in any reader of our JSON. */
#define AIECTR_MAX_SUM (1ULL << 53)

/* The shortest burst that a shim can be set to, and the default for a transfer. */
#define AIECTR_MIN_BURST_BYTES 64

/* The path of an estimate that has only the operations which the caller gave. */
#define AIECTR_OPERATIONS_ONLY "--macs"

/* The name of a tensor of unknown size, which only carries the element type. */
#define AIECTR_ALL_INPUTS "the inputs"

#define AIECTR_LEAST_RATE 0.01
#define AIECTR_MAX_RATE	  100000

struct aiectr_dtype {
	const char *name;
	const char *short_name;
	unsigned int bits;
};

struct aiectr_tensor {
	char *name;
	enum aiectr_role role;
	/* It holds control packets or code, which the compiler lays out, so no advice names it. */
	bool is_control;
	u64 bytes;
	const struct aiectr_dtype *dtype;
	u64 moved[AIECTR_DIRECTIONS];
	/* The part of @moved for which no channel is known. */
	u64 unplaced[AIECTR_DIRECTIONS];
	/* The range of the transfers' contiguous runs, in bytes; 0 if none is known. */
	u64 shortest_run;
	u64 longest_run;
	/*
	 * The bytes moved in runs shorter than a burst: their total, then the largest such
	 * transfer.
	 */
	struct {
		u64 all_bytes;
		u64 bytes;
		u64 run;
		u32 burst;
	} short_runs;
	/* The bytes of the tensor's loads whose time is hidden behind the work that they feed. */
	u64 cheap_bytes;
};

/* Transfers that differ only in their address. There is no padding, so that it can be a key. */
struct aiectr_transfer {
	u64 bytes;
	/* The contiguous run and the innermost dimension are 0 where they are not known. */
	u64 run_bytes;
	u64 inner_elements;
	u32 burst_bytes;
	u32 tensor;
	u32 layer;
	u32 load;
	u16 column;
	u8 channel;
	u8 direction;
	u8 type;
	u8 shape;
	bool placed;
	/*
	 * Neuron's "descriptor generation engine" makes the transfer. Only the DMA table uses this.
	 */
	bool dge;
	u64 repeat;
};

struct aiectr_operation {
	char *name;
	enum aiectr_operation_kind kind;
	u64 count;
	/* The bytes read of each tensor, if the file gives them. Sorted by tensor. */
	struct aiectr_operand {
		u32 tensor;
		u64 bytes;
	} * reads;
	size_t read_count;
};

/* The reads of one tensor that feed the same operations. */
struct aiectr_load {
	u32 tensor;
	u32 *consumers;
	size_t consumer_count;
	u64 bytes;
	/* Operations for each byte loaded; NAN for a load that is not rated. */
	double intensity;
	bool cheap;
};

/* What one controller starts from one timestamp mark to its next. */
struct aiectr_layer {
	char *name;
	/* The controller is AIECTR_NONE unless the layer is from assembly. */
	u32 controller;
	/* The mark with which the layer begins, if it has one. */
	bool has_mark;
	u32 mark;
	u64 tensor_bytes;
	u64 moved[AIECTR_DIRECTIONS];
	u64 busiest_bytes;
};

/* Code with more jobs than this gets no marks at them. */
#define AIECTR_MAX_PROBED_JOBS 30000

/* A SAVE_TIMESTAMPS of VE2 assembly, or the end of a job that stands in for one. */
struct aiectr_mark {
	/* The path is one of the estimate's sources. */
	const char *path;
	/* No other file includes the mark's file. */
	bool outermost;
	u32 line;
	u32 id;
	u32 controller;
};

/* The marks, where dtrace's probes can go. All zeros unless the code is assembly. */
struct aiectr_marks {
	bool from_assembly;
	/* The code has no SAVE_TIMESTAMPS, and its jobs stand in. */
	bool at_jobs;
	/* The partition's width, if the code gives it. */
	u32 columns;
	/* The marks are in the order in which the code passes them. */
	struct aiectr_mark *items;
	size_t count;
};

/* One run of a design. A rate that is zero means the board's own. */
struct aiectr_estimate {
	char *path;
	/* Every file that was read. */
	struct aiectr_paths sources;
	char *name;
	/* The sequence that the caller asks for, or NULL. It is set only while the file is read. */
	const char *sequence;
	char *incomplete_reason;
	/* What the design was compiled for, if that is known. */
	const struct aiectr_known_board *board;
	double ddr_gb_per_s;
	double channel_bytes_per_cycle;
	bool ddr_rate_from_caller;
	double cheap_intensity;
	/* The arguments' shapes as the design's MLIR has them, for people; or empty. */
	char shapes[256];
	/* "M x K x N" and the type, if they are those of a matrix multiplication; or empty. */
	char matmul[64];
	const struct aiectr_dtype *matmul_dtype;
	/* The user did not name the design, so the estimate must not change a verdict. */
	bool is_guess;

	struct aiectr_tensor *tensors;
	size_t tensor_count;
	struct aiectr_transfer *transfers;
	size_t transfer_count;
	struct aiectr_operation *operation_list;
	size_t operation_count;
	struct aiectr_load *loads;
	size_t load_count;
	struct aiectr_layer *layers;
	size_t layer_count;
	/*
	 * If @layers are jobs, their number is here and @layer_count is 0. Only an import uses
	 * them.
	 */
	size_t job_layer_count;
	struct aiectr_marks marks;
	struct aiectr_trace_slots trace_slots;

	u64 tensor_bytes;
	u64 moved[AIECTR_DIRECTIONS];
	u64 channel_bytes[AIECTR_SHIM_COLUMNS][AIECTR_DIRECTIONS][AIECTR_SHIM_CHANNELS];
	u64 scratch_transfers[AIECTR_DIRECTIONS];
	u64 operations;
	/* The table is NULL unless the options ask for it. */
	struct aiectr_dma_table *dma_table;
	struct aiectr_messages advice;
	struct aiectr_messages warnings;
};

/* The functions that add an item copy its name. */
struct aiectr_tensor *aiectr_estimate_add_tensor(struct aiectr_estimate *estimate, const char *name,
						 enum aiectr_role role, u64 bytes);
int aiectr_estimate_add_transfer(struct aiectr_estimate *estimate,
				 const struct aiectr_transfer *transfer);
struct aiectr_operation *aiectr_estimate_add_operation(struct aiectr_estimate *estimate,
						       enum aiectr_operation_kind kind, u64 count);
u64 aiectr_operation_work(const struct aiectr_operation *operation);
void aiectr_estimate_drop_operations(struct aiectr_estimate *estimate);
void aiectr_estimate_drop_layers(struct aiectr_estimate *estimate);

static inline u64 aiectr_bytes_moved(const u64 moved[AIECTR_DIRECTIONS])
{
	return moved[AIECTR_READ_DDR] + moved[AIECTR_WRITE_DDR];
}

/* How often each of its bytes crosses between DDR and the array. */
static inline double aiectr_tensor_factor(const struct aiectr_tensor *tensor)
{
	return (double)aiectr_bytes_moved(tensor->moved) / (double)tensor->bytes;
}

static inline bool aiectr_has_design(const struct aiectr_estimate *estimate)
{
	return strcmp(estimate->path, AIECTR_OPERATIONS_ONLY) != 0;
}

const struct aiectr_dtype *aiectr_dtype_find(const char *name);
/* @list is "int8", "A=int8,C=int32" or a mixture. */
int aiectr_estimate_set_dtypes(struct aiectr_estimate *estimate, const char *list);

/*
 * Gives an estimate of control code the element types, the shapes and, for a matrix multiplication,
 * the operations that the MLIR beside that code has. A file that does not fit it is passed over.
 */
int aiectr_estimate_add_mlir(struct aiectr_estimate *estimate);

#endif /* AIECTR_DESIGN_TRAFFIC_ESTIMATE_H */
