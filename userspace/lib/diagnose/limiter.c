// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The top limiter: of the causes that fit the verdict, the one that takes most of the time. */

#include <math.h>

#include "diagnose/breakdown.h"
#include "diagnose/limiter.h"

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

static void consider_core(struct cause *top, const struct aiectr_scope_core *core, const char *tile)
{
	double vector = aiectr_share_of_compute(core, AIECTR_COUNT_VECTOR);
	double conflicts = aiectr_share_of_compute(core, AIECTR_COUNT_MEMORY_STALL);

	if (conflicts > 1 - conflicts)
		consider(top, "bank_conflicts", "bank conflicts", core->compute_share);
	else
		consider(top, "compute", "the core's own code", core->compute_share);
	evidence(top, "tile %s computes %.0f%% of the time", tile, 100 * core->compute_share);
	if (!isnan(vector))
		evidence(top, "; %.0f%% of that has a vector instruction", 100 * vector);
	if (!isnan(conflicts))
		evidence(top, "; %.0f%% of it is lost to conflicts", 100 * conflicts);
}

static void consider_memory(struct cause *top, const struct aiectr_scope *scope, const char *tile,
			    double ddr_gb_per_s)
{
	const struct aiectr_scope_traffic *traffic = aiectr_scope_traffic(scope);
	const char *least = traffic->partial ? "at least " : "";
	bool ddr = traffic->ddr_limits;

	if (!consider(top, ddr ? "ddr" : "shim_channel", ddr ? "DDR" : traffic->channel,
		      scope->diagnosis.breakdown.memory_load))
		return;
	if (ddr)
		evidence(top, "the shims move %s%.0f%% of its %g GB/s", least, 100 * top->share,
			 ddr_gb_per_s);
	else
		evidence(top, "it moves data %s%.0f%% of the time", least, 100 * top->share);
	evidence(top, "%s, while tile %s computes for %.0f%%%s",
		 scope->diagnosis.load_source == AIECTR_LOAD_STATIC ? " by the estimate" : "", tile,
		 100 * scope->core.compute_share, ddr ? " of the time" : "");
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
	if (scope->diagnosis.verdict == AIECTR_VERDICT_MEMORY_BOUND &&
	    !isnan(breakdown->memory_load))
		return;

	consider_part(top, breakdown, AIECTR_TIME_WRAPPER, tile);
	if (consider(top, "latency", "latency", aiectr_unexplained_share(scope)))
		evidence(top,
			 "for at least %.0f%% of the time, tile %s waits and no data moves for it",
			 100 * fmax(top->share, 0), tile);
	if (!isnan(breakdown->whole_load))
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
		consider_core(&top, &scope->core, tile.text);
	if (verdict == AIECTR_VERDICT_MEMORY_BOUND || verdict == AIECTR_VERDICT_BALANCED)
		consider_memory(&top, scope, tile.text, ddr_gb_per_s);
	if (verdict != AIECTR_VERDICT_COMPUTE_BOUND)
		consider_waiting(&top, scope, tile.text);
	scope->diagnosis.limiter = (struct aiectr_limiter){ top.id, top.name, top.share,
							    aiectr_scope_keep(scope, top.evidence) };
}
