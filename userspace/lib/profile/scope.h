/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A scope is a piece of work, with what was counted in it and its diagnosis. A live run, a
 * recording and an import differ only in how they fill scopes. A figure that is unknown is NAN.
 */
#ifndef AIECTR_PROFILE_SCOPE_H
#define AIECTR_PROFILE_SCOPE_H

#include <math.h>

#include "base/tiles.h"
#include "design/traffic/estimate.h"
#include "profile/channels.h"
#include "profile/diagnosis.h"
#include "profile/figure.h"

/* The events of a core that the diagnosis reads, besides those that give its shares. */
enum aiectr_core_count {
	AIECTR_COUNT_VECTOR,
	AIECTR_COUNT_MEMORY_STALL,
	AIECTR_COUNT_LOCK_STALL,
	AIECTR_COUNT_STREAM_STALL,
	AIECTR_COUNT_CASCADE_STALL,
	/* The passes of the stop PC. A core may stall at the start PC, just after taking its locks. */
	AIECTR_COUNT_CALLS,
	/* A lock, stream or cascade stall. */
	AIECTR_COUNT_WAITS,
	AIECTR_CORE_COUNTS,
};

/**
 * struct aiectr_scope_core - what one core did in a scope
 * @tile: where the core is
 * @cycles: the working cycles that were measured
 * @coverage: the share of all its working cycles that were measured
 * @idle_share: the share of the scope's time that was idle, and is left out of @cycles
 * @compute_share: @window_share; or @stall_share if the two differ much, or there is no window
 * @share_error: the true busy share may be higher by this much
 * @window_share: the share of the working time in which the PC window was open
 * @stall_share: the share of the working time in which the core did not wait
 * @waits_inside: the core waits inside its PC window, so @window_share is too high
 * @counts: the cycles with each event, those in idle time included
 */
struct aiectr_scope_core {
	struct aiectr_tile tile;
	double cycles;
	double coverage;
	double idle_share;
	double compute_share;
	double share_error;
	double window_share;
	double stall_share;
	bool waits_inside;
	double counts[AIECTR_CORE_COUNTS];
};

/* Every core with a compute share in one scope. Layers are too many for each to keep these. */
struct aiectr_scope_cores {
	struct aiectr_scope_core *items;
	size_t count;
};

/**
 * struct aiectr_channel_spread - how traffic is spread over shim channels, in any one unit
 * @columns: how many columns the design uses; zero if the spread is not known
 * @all: the traffic of all read channels, and of all write channels
 * @busiest: the traffic of the busiest channel
 * @busiest_way: the direction of that channel
 */
struct aiectr_channel_spread {
	unsigned int columns;
	double all[AIECTR_DIRECTIONS];
	double busiest;
	enum aiectr_direction busiest_way;
};

/**
 * struct aiectr_scope_traffic - what crossed between DDR and the array in a scope
 * @partial: some traffic or time is missing, so the shares in @list are lower bounds
 * @ddr_load: the share of the working time that the bytes need at DDR's peak rate
 * @bytes: moved in one run or call; NAN unless all of them are known
 * @tensor_bytes: the size of the tensors that @bytes belong to
 * @channels: how many shim channels carry @bytes
 * @spread: the traffic by channel
 * @list: each channel that moved data
 */
struct aiectr_scope_traffic {
	bool partial;
	double ddr_load;
	double bytes;
	double tensor_bytes;
	size_t channels;
	struct aiectr_channel_spread spread;
	struct aiectr_channels list;
};

/**
 * struct aiectr_scope_phases - the intervals or layers of a scope, each judged by itself
 * @lane: the controller whose layers are the phases; NULL if the phases are intervals
 * @prevailing: the mean of the phases whose verdict holds longest; no-data if that is not used
 * @needed: the share of the time that would be left if each phase ran at its own limit; NAN for layers
 * @speedups: what each change gains over all the layers together, if there is a @lane
 * @buffers_gain: the most that more buffers can gain by the regions' own predictions
 * @first: the layer that ranks first, if there are several in turn; else NULL
 * @first_share: the share of the time that @first takes
 * @first_saving: the share of the time that its best change could save
 */
struct aiectr_scope_phases {
	const struct aiectr_lane_result *lane;
	struct aiectr_judgement prevailing;
	double needed;
	double speedups[AIECTR_CHANGES];
	double buffers_gain;
	const struct aiectr_scope *first;
	double first_share;
	double first_saving;
};

/**
 * struct aiectr_scope - a piece of work
 * @kind: the run, a region, a copy site, a layer or a tile
 * @name: for people; clean text
 * @id: as the names of its figures have it; unique among the scopes of its kind
 * @count: how many calls or runs were measured
 * @dropped: how many further calls were dropped
 * @ns: how long one call or run took
 * @coverage: the share of the work that the verdict rests on
 * @is_whole_design: it consists of whole runs, so the estimate's tensors describe it
 * @unjudged: no counter that gives a verdict was asked for
 * @no_data: why the counts allow no verdict; NULL if they do
 * @core: the core that computes longest
 * @cores: all its cores; empty except in the run
 * @idle_share: the share of the time in which no core had work
 * @peak_share: the share of the cores' peak rate of operations that is reached
 * @kernel_peak_share: the same in the cycles in which the cores compute
 * @measured: the traffic by the shims' counters
 * @planned: the traffic by the static estimate
 * @phases: its parts in time
 * @diagnosis: what follows from all of the above
 * @figures: the scope's part of a list that the report owns
 * @texts: holds the texts that the other members point to, unless those are constant
 */
struct aiectr_scope {
	enum aiectr_scope_kind kind;
	const char *name;
	const char *id;
	double count;
	double dropped;
	double ns;
	double coverage;

	bool is_whole_design;
	bool unjudged;
	const char *no_data;
	struct aiectr_scope_core core;
	struct aiectr_scope_cores cores;
	double idle_share;
	double peak_share;
	double kernel_peak_share;
	struct aiectr_scope_traffic measured;
	struct aiectr_scope_traffic planned;
	struct aiectr_scope_phases phases;

	struct aiectr_diagnosis diagnosis;
	struct aiectr_figures figures;
	struct aiectr_messages texts;
};

/* The regions by falling time, then the copy sites by falling time, or the layers in order. */
struct aiectr_scopes {
	struct aiectr_scope **items;
	size_t count;
};

/* A tile's scope, with room for its ID. Of a diagnosis it has only the verdict. */
struct aiectr_tile_scope {
	struct aiectr_scope scope;
	struct aiectr_word id;
};

static inline bool aiectr_scope_is_tile(const struct aiectr_scope *scope)
{
	return scope->kind >= AIECTR_SCOPE_CORE;
}

static inline bool aiectr_scope_has_verdict(const struct aiectr_scope *scope)
{
	return scope->diagnosis.verdict > AIECTR_VERDICT_NO_DATA;
}

/* The traffic that the memory load comes from. It is meaningless for AIECTR_LOAD_FROM_WAITS. */
static inline const struct aiectr_scope_traffic *
aiectr_scope_traffic(const struct aiectr_scope *scope)
{
	return scope->diagnosis.load_source == AIECTR_LOAD_MEASURED ? &scope->measured :
								      &scope->planned;
}

/* The share that a verdict rests on: all the time without a stall, in the PC window or not. */
static inline double aiectr_core_busy(const struct aiectr_scope_core *core)
{
	return isnan(core->stall_share + core->compute_share) ? core->compute_share :
								core->stall_share;
}

/* The share of a core's compute cycles that have an event. */
static inline double aiectr_share_of_compute(const struct aiectr_scope_core *core,
					     enum aiectr_core_count count)
{
	double share = core->counts[count] / core->cycles / core->compute_share;

	return share > 1 ? 1 : share;
}

/* A core's busy cycles, scaled up to cover the time that was not measured. */
static inline double aiectr_core_work(const struct aiectr_scope_core *core)
{
	return aiectr_core_busy(core) * core->cycles / core->coverage;
}

/* The name of each count's event, as --event has it after "core.". */
extern const char *const aiectr_core_count_events[AIECTR_CORE_COUNTS];

/* The name of the verdict, or "none". */
static inline const char *aiectr_scope_label(const struct aiectr_scope *scope)
{
	const char *name = aiectr_verdict_name(scope->diagnosis.verdict);

	return name ? name : "none";
}

static inline bool aiectr_scopes_are_layers(const struct aiectr_scopes *scopes)
{
	return scopes->count && scopes->items[0]->kind == AIECTR_SCOPE_LAYER;
}

/* Returns a core with all its counts unknown. */
struct aiectr_scope_core aiectr_scope_core_of(struct aiectr_tile tile);
/* Returns a scope with no counts and no verdict. @name and @id must outlive it. */
struct aiectr_scope aiectr_scope_of(enum aiectr_scope_kind kind, const char *name, const char *id);
/* Both return a clean copy of the text that lasts as long as the scope; "" if memory is lacking. */
const char *aiectr_scope_keep(struct aiectr_scope *scope, const char *text);
AIECTR_PRINTF(2) const char *aiectr_scope_text(struct aiectr_scope *scope, const char *format, ...);
/* NULL if the scope has no finding of that @id. */
const struct aiectr_finding *aiectr_scope_finding_named(const struct aiectr_scope *scope,
							const char *id);
/* Frees what the scope holds, and not the scope. */
void aiectr_scope_free(struct aiectr_scope *scope);
/* A scope for which memory is lacking is left out. */
void aiectr_scopes_add(struct aiectr_scopes *scopes, struct aiectr_scope *scope);

/* Writes @name as an ID: figures are named in conditions, so that has no blanks or signs. */
void aiectr_format_id(char *id, const char *name);
/* Such as "region" or "shim", as the names of figures and the rows of CSV have it. */
const char *aiectr_scope_kind_name(enum aiectr_scope_kind kind);
/* Where the memory load comes from, as JSON has it, such as "wait_share"; NULL without a verdict. */
const char *aiectr_scope_load_source(const struct aiectr_scope *scope);
const char *aiectr_load_source_name(enum aiectr_load_source source);
/* A part's name as JSON has it, and for people. */
const char *aiectr_time_part_id(enum aiectr_time_part part);
const char *aiectr_time_part_name(enum aiectr_time_part part);

#endif /* AIECTR_PROFILE_SCOPE_H */
