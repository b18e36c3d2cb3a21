// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The top limiter: of the causes that fit the verdict, the one that takes most of the time. */

#include <math.h>

#include "diagnose/breakdown.h"
#include "diagnose/limiter.h"
#include "profile/verdict.h"

/* The largest cause so far. */
struct cause {
	const char *id;
	const char *name;
	double share;
	char evidence[AIECTR_MESSAGE_SIZE];
};

#define evidence(cause, ...) \
	aiectr_text_append((cause)->evidence, sizeof((cause)->evidence), __VA_ARGS__)

bool aiectr_core_limits(const struct aiectr_scope *scope)
{
	return scope->diagnosis.verdict == AIECTR_VERDICT_COMPUTE_BOUND ||
	       scope->diagnosis.verdict == AIECTR_VERDICT_BALANCED;
}

/* Returns whether this cause is now the largest. The caller then gives its evidence. */
static bool consider(struct cause *top, const char *id, const char *name, double share)
{
	if (isnan(share) || (top->id && share <= top->share))
		return false;
	top->id = id;
	top->name = name;
	top->share = share;
	*top->evidence = '\0';
	return true;
}

static void consider_core(struct cause *top, const struct aiectr_scope *scope, const char *tile)
{
	const struct aiectr_scope_core *core = &scope->core;
	double vector = aiectr_share_of_compute(core, AIECTR_COUNT_VECTOR);
	double conflicts = aiectr_share_of_compute(core, AIECTR_COUNT_MEMORY_STALL);
	double outside = scope->diagnosis.breakdown.parts[AIECTR_TIME_WRAPPER];
	double busy = aiectr_core_busy(core);

	if (conflicts > 1 - conflicts)
		consider(top, "bank_conflicts", "bank conflicts", busy);
	else if (outside > busy - outside)
		consider(top, aiectr_time_part_id(AIECTR_TIME_WRAPPER),
			 aiectr_time_part_name(AIECTR_TIME_WRAPPER), outside);
	else
		consider(top, "compute", "the core's own code", busy);
	evidence(top, "tile %s computes %.0f%% of the time", tile, 100 * busy);
	if (outside > busy - outside)
		evidence(top, ", and for %.0f%% it is outside its PC window", 100 * outside);
	if (!isnan(vector))
		evidence(top, "; %.0f%% of that has a vector instruction", 100 * vector);
	if (!isnan(conflicts))
		evidence(top, "; %.0f%% of it is lost to conflicts", 100 * conflicts);
}

void aiectr_format_traffic(const struct aiectr_scope *scope, double load, double ddr_gb_per_s,
			   char *text, size_t size)
{
	const struct aiectr_channels *channels = aiectr_scope_channels(scope);
	const char *least = aiectr_scope_traffic(scope)->partial ? "at least " : "";
	const struct aiectr_channel *fullest = aiectr_fullest_channel(channels);
	bool ddr_limits = aiectr_ddr_limits(channels);
	struct aiectr_word buffer;

	if (ddr_limits && channels->ddr_floor)
		aiectr_text_append(text, size, "the shims move %s%.0f%% of DDR's %g GB/s", least,
				   100 * load, ddr_gb_per_s);
	else
		aiectr_text_append(text, size, "%s is busy %s%.0f%% of the time",
				   aiectr_channel_name(fullest, &buffer), least,
				   100 * fmin(load + fullest->latency, 1));
	if (ddr_limits && !channels->ddr_floor)
		aiectr_text_append(text, size, ", and %zu channels wait for DDR",
				   aiectr_channels_waiting(channels));
	if (scope->diagnosis.load_source == AIECTR_LOAD_STATIC)
		aiectr_text_append(text, size, " by the estimate");
}

void aiectr_format_latency(const struct aiectr_scope *scope, char *text, size_t size)
{
	const struct aiectr_pipeline *pipeline = &scope->diagnosis.pipeline;
	const struct aiectr_channel *slowest = aiectr_slowest_channel(pipeline->channels);
	struct aiectr_word buffer;

	if (slowest->latency > pipeline->unexplained)
		aiectr_text_append(text, size,
				   "%s waits %.0f%% of the time for its next task or its first data%s",
				   aiectr_channel_name(slowest, &buffer), 100 * slowest->latency,
				   scope->diagnosis.load_source == AIECTR_LOAD_STATIC ?
					   " by the estimate" :
					   "");
	else
		aiectr_text_append(text, size,
				   "for %.0f%% of the time, core %s waits and no channel moves data",
				   100 * pipeline->unexplained,
				   aiectr_tile_word(scope->core.tile).text);
}

static void consider_traffic(struct cause *top, struct aiectr_scope *scope, const char *tile,
			     double ddr_gb_per_s)
{
	static const char *const ids[] = {
		[AIECTR_MODULE_CORE] = "link",
		[AIECTR_MODULE_MEMTILE] = "memtile_channel",
		[AIECTR_MODULE_SHIM] = "shim_channel",
	};
	const struct aiectr_channels *channels = aiectr_scope_channels(scope);
	const struct aiectr_channel *fullest = aiectr_fullest_channel(channels);
	bool ddr = aiectr_ddr_limits(channels);
	struct aiectr_word buffer;

	if (!consider(top, ddr ? "ddr" : ids[fullest->module], "DDR",
		      fmin(aiectr_channels_load(channels), 1)))
		return;
	if (ddr) {
		aiectr_format_traffic(scope, top->share, ddr_gb_per_s, top->evidence,
				      sizeof(top->evidence));
	} else {
		top->name = aiectr_scope_keep(scope, aiectr_channel_name(fullest, &buffer));
		evidence(top, "its traffic takes %s%.0f%% of the time%s",
			 aiectr_scope_traffic(scope)->partial ? "at least " : "", 100 * top->share,
			 scope->diagnosis.load_source == AIECTR_LOAD_STATIC ? " by the estimate" :
									      "");
	}
	evidence(top, ", while tile %s computes for %.0f%%", tile,
		 100 * aiectr_core_busy(&scope->core));
}

static void consider_part(struct cause *top, const struct aiectr_breakdown *breakdown,
			  enum aiectr_time_part part, const char *tile)
{
	if (consider(top, aiectr_time_part_id(part), aiectr_time_part_name(part),
		     breakdown->parts[part]))
		evidence(top, "that takes %.0f%% of tile %s's time", 100 * top->share, tile);
}

/* A wait for a lock is nearly always a wait for a transfer, which says more where it is known. */
static void consider_waiting(struct cause *top, const struct aiectr_scope *scope, const char *tile)
{
	const struct aiectr_breakdown *breakdown = &scope->diagnosis.breakdown;

	consider_part(top, breakdown, AIECTR_TIME_STREAM, tile);
	consider_part(top, breakdown, AIECTR_TIME_CASCADE, tile);
	if (scope->diagnosis.verdict == AIECTR_VERDICT_MEMORY_BOUND && aiectr_scope_channels(scope))
		return;

	if (isnan(scope->core.stall_share))
		consider_part(top, breakdown, AIECTR_TIME_WRAPPER, tile);
	if (consider(top, "latency", "latency", aiectr_latency_share(scope)))
		aiectr_format_latency(scope, top->evidence, sizeof(top->evidence));
	if (!isnan(aiectr_whole_load(scope)))
		return;
	consider_part(top, breakdown, AIECTR_TIME_LOCK, tile);
	if (consider(top, "waiting", "waiting", breakdown->parts[AIECTR_TIME_REST]))
		evidence(top, "that takes %.0f%% of tile %s's time; for what, was not counted",
			 100 * top->share, tile);
}

void aiectr_find_limiter(struct aiectr_scope *scope, double ddr_gb_per_s)
{
	enum aiectr_verdict verdict = scope->diagnosis.verdict;
	struct aiectr_word tile = aiectr_tile_word(scope->core.tile);
	struct cause top = { 0 };

	if (aiectr_core_limits(scope))
		consider_core(&top, scope, tile.text);
	if ((verdict == AIECTR_VERDICT_MEMORY_BOUND || verdict == AIECTR_VERDICT_BALANCED) &&
	    aiectr_scope_channels(scope))
		consider_traffic(&top, scope, tile.text, ddr_gb_per_s);
	if (verdict != AIECTR_VERDICT_COMPUTE_BOUND)
		consider_waiting(&top, scope, tile.text);
	scope->diagnosis.limiter = (struct aiectr_limiter){ top.id, top.name, top.share,
							    aiectr_scope_keep(scope, top.evidence) };
}
