/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The contents of an imported dump or trace: counters that were read at marks, not at intervals. */
#ifndef AIECTR_PROFILE_CAPTURE_H
#define AIECTR_PROFILE_CAPTURE_H

#include "design/code/pc_file.h"
#include "design/traffic/estimate.h"

#define AIECTR_MAX_LANES	 256
#define AIECTR_MAX_LANE_COUNTERS 1024
/* These three limits are for all lanes together. */
#define AIECTR_MAX_PROBES 200000
/* The counters that are read in one run, and the values that are read in all runs. */
#define AIECTR_MAX_PROBE_READS (1U << 24)
#define AIECTR_MAX_VALUES      (1U << 27)

#define AIECTR_VE2_FIRST_CORE_ROW 3
#define AIECTR_VE2_CORE_ROWS	  4

/* A traced core's stream ports are counted under this name, followed by the slot's number. */
#define AIECTR_LINK_PREFIX "port_running_"

#define AIECTR_COUNTER_NAME_SIZE 96
#define AIECTR_LAYER_NAME_SIZE	 200

/* What a counter means to the analysis. This follows from the counter's name. */
enum aiectr_meaning {
	AIECTR_MEANS_OTHER,
	AIECTR_MEANS_TOTAL,
	AIECTR_MEANS_COMPUTE,
	AIECTR_MEANS_ACTIVE,
	AIECTR_MEANS_WAITS,
	AIECTR_MEANS_ANY_STALL,
	AIECTR_MEANS_MEMORY_STALL,
	AIECTR_MEANS_STREAM_STALL,
	AIECTR_MEANS_CASCADE_STALL,
	AIECTR_MEANS_LOCK_STALL,
	/* A traced core's stream port, in one of its slots. */
	AIECTR_MEANS_LINK,
	/* The rest are of a shim's channel. A stalled write port stands in for its waits for DDR. */
	AIECTR_MEANS_RUNNING,
	AIECTR_MEANS_DDR_WAITS,
	AIECTR_MEANS_WRITE_STALLED,
	AIECTR_MEANS_TASKS,
	AIECTR_MEANINGS,
};

/**
 * struct aiectr_read - a counter that is read at each of a lane's probes
 * @name: as the CT file has it, cleaned
 * @module: an enum aiectr_ioc_module; zero if the file does not say
 * @column: counted from the partition's first
 * @row: counted from the shim, which is row 0
 * @number: the counter's number in its module
 * @port: for a DMA channel, twice its enum aiectr_direction plus its number; else AIECTR_NONE
 * @meaning: valid after aiectr_lane_find_meanings()
 * @waits: for a channel's running cycles, the counter of that channel's waits for DDR; or NULL
 * @tasks: for a channel's running cycles, the counter of that channel's tasks; or NULL
 * @window: the PCs of a compute counter; zeros if they are not known
 */
struct aiectr_read {
	char name[AIECTR_COUNTER_NAME_SIZE];
	u32 module;
	u32 column;
	u32 row;
	u32 number;
	u32 port;
	enum aiectr_meaning meaning;
	const struct aiectr_read *waits;
	const struct aiectr_read *tasks;
	struct aiectr_window window;
};

/**
 * struct aiectr_jprobe - a place where a lane is read, and the layer that begins there
 * @key: what a JSON dump calls it; NULL if no CT file was read
 * @line: in the control code; zero if it is not known
 * @id: of its mark; AIECTR_NONE if it is not known
 * @optional: it is one of a range of lines, not all of which need hold code
 * @name: the layer's; NULL if it has been given none
 * @macs: the layer's multiply-accumulates; zero if they are not known
 */
struct aiectr_jprobe {
	char *key;
	u32 line;
	u32 id;
	bool optional;
	char *name;
	u64 macs;
};

/* One sample of a probe. Its time and values are raw, until aiectr_capture_settle() unwraps the time. */
struct aiectr_firing {
	u32 run;
	u32 probe;
	int64_t time;
	u64 values[];
};

/**
 * struct aiectr_lane_trace - what a trace shows of a core, besides its counts
 * @idle_cycles: in pauses between runs, which the counts leave out
 * @is_cut: the trace begins or ends within a run
 * @too_few_calls: the calls do not show how long the core waits for each, so it has no verdict
 */
struct aiectr_lane_trace {
	u64 idle_cycles;
	bool is_cut;
	bool too_few_calls;
};

/**
 * struct aiectr_lane - the counters that one controller reads; in a trace, one core's
 * @group: the number by which the metadata and the timestamps refer to the lane
 * @controller: AIECTR_NONE if it is not known
 * @reads: the counters
 * @read_count: how many @reads there are
 * @probes: in the order of the control code
 * @probe_count: how many @probes there are
 * @firings: the samples, for aiectr_lane_firing(); once settled, sorted by run and then by time
 * @firing_count: how many @firings there are
 * @order: once settled, the probes in the order of time; a layer lies between each two
 * @order_count: how many probes @order has
 * @trace: zeros in a dump
 */
struct aiectr_lane {
	u32 group;
	u32 controller;
	struct aiectr_read *reads;
	size_t read_count;
	struct aiectr_jprobe *probes;
	size_t probe_count;
	void *firings;
	size_t firing_count;
	u32 *order;
	size_t order_count;
	struct aiectr_lane_trace trace;
};

/**
 * struct aiectr_capture - all that was imported
 * @is_trace: it is from an mlir-aie trace, whose numbers do not wrap
 * @is_timer: it is from timer records. Its one lane has no counters, and two probes for each layer,
 *	at its start and its end; the first two are a frame's. A run is a frame, and times do not wrap
 * @at_jobs: its CT file has the probes at jobs, for want of timestamp marks
 * @modelled: it was played on the model
 * @foreign: its array is not known to be a VE2's
 * @source: the files that it is from, for people
 * @seal: the variable by which a dump shows that it is from this CT file of ours; or empty
 * @top_file: the file that a dump's probes may call "default"; or empty
 * @names_path: during an import, the caller's file of layer names, unless a reader has taken it
 * @clock_hz: the rate that the file states; or zero
 * @lanes: one for each controller, or for each traced core
 * @lane_count: how many @lanes there are
 * @run_count: how many runs the files have, with or without samples
 * @fillers: how many samples were left out because they held no measurement
 * @probe_count: the probes of all lanes
 * @probe_reads: the counters that all those probes read in one run
 * @value_count: the values in the samples of all lanes
 * @warnings: what the importer found doubtful
 */
struct aiectr_capture {
	bool is_trace;
	bool is_timer;
	bool at_jobs;
	bool modelled;
	bool foreign;
	char source[200];
	char seal[32];
	char top_file[256];
	const char *names_path;
	u64 clock_hz;
	struct aiectr_lane *lanes;
	size_t lane_count;
	u32 run_count;
	u64 fillers;
	size_t probe_count;
	size_t probe_reads;
	size_t value_count;
	struct aiectr_messages warnings;
};

#define aiectr_for_each_lane(lane, capture)               \
	for (struct aiectr_lane *lane = (capture)->lanes; \
	     lane && lane < (capture)->lanes + (capture)->lane_count; lane++)

static inline size_t aiectr_firing_size(const struct aiectr_lane *lane)
{
	return sizeof(struct aiectr_firing) + lane->read_count * sizeof(u64);
}

static inline struct aiectr_firing *aiectr_lane_firing(const struct aiectr_lane *lane, size_t index)
{
	return (struct aiectr_firing *)((char *)lane->firings + index * aiectr_firing_size(lane));
}

/* For a DMA channel, "read" or "write", as DDR sees it; else NULL. */
static inline const char *aiectr_read_way(const struct aiectr_read *read)
{
	return read->port == AIECTR_NONE ?
		       NULL :
		       aiectr_direction_names[read->port / AIECTR_SHIM_CHANNELS];
}

static inline size_t aiectr_lane_layers(const struct aiectr_lane *lane)
{
	return lane->order_count ? lane->order_count - 1 : 0;
}

/* What a counter gained from one sample to a later one. */
static inline u64 aiectr_capture_gain(const struct aiectr_capture *capture, u64 before, u64 after)
{
	return capture->is_trace || capture->is_timer ? after - before : (u32)(after - before);
}

/* Each function that adds returns the new item, or NULL. Items that were added before may move. */
struct aiectr_lane *aiectr_capture_add_lane(struct aiectr_capture *capture, u32 group);
/* A lane gets all its reads before any probe or sample. */
struct aiectr_read *aiectr_lane_add_read(struct aiectr_lane *lane, const char *name);
struct aiectr_jprobe *aiectr_lane_add_probe(struct aiectr_capture *capture,
					    struct aiectr_lane *lane);
struct aiectr_firing *aiectr_lane_add_firing(struct aiectr_capture *capture,
					     struct aiectr_lane *lane);
/* Fails if @count exceeds AIECTR_MAX_VALUES. */
int aiectr_capture_check_values(u64 count);
int aiectr_jprobe_set_name(struct aiectr_jprobe *probe, const char *name);
/* Returns the lane of @group, or NULL. */
struct aiectr_lane *aiectr_capture_lane(const struct aiectr_capture *capture, u32 group);
enum aiectr_meaning aiectr_read_meaning(const struct aiectr_read *read);
/* Gives each of the lane's counters its @meaning, and finds those that belong to one channel. */
void aiectr_lane_find_meanings(struct aiectr_lane *lane);
/* Whether @read counts the core's @event, which is named as in AMD's manual. */
bool aiectr_read_is_event(const struct aiectr_read *read, const char *event);
/* Names a shim channel, such as "read channel 0 of column 3". */
struct aiectr_word aiectr_channel_word(u32 column, u32 port);
/* Names a lane, such as "uc4", or "group1" where the controller is not known. */
struct aiectr_word aiectr_lane_word(const struct aiectr_lane *lane);
/* Names a probe, such as "mark 7" or "line 48"; or else by its position. */
struct aiectr_word aiectr_jprobe_word(const struct aiectr_lane *lane, u32 probe);
/* Frees what the capture holds, and leaves it empty. */
void aiectr_capture_clear(struct aiectr_capture *capture);

/* Every trace in JSON has this among its warnings. */
#define AIECTR_PARSER_NOTE \
	"older mlir-aie parsers shorten any gap of over 2^18 cycles between two events; if this trace had such gaps, parse it again with a current one"

#endif /* AIECTR_PROFILE_CAPTURE_H */
