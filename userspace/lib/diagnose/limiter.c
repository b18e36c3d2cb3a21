// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The top limiter: of the causes that fit the verdict, the one that takes most of the time. */

#include <math.h>

#include "profile/report.h"

#define evidence(limiter, ...) \
	aiectr_text_append((limiter)->evidence, sizeof((limiter)->evidence), __VA_ARGS__)

bool aiectr_core_limits(const struct aiectr_report *report)
{
	enum aiectr_verdict verdict = aiectr_tile_verdict(report->busiest);

	return verdict == AIECTR_VERDICT_COMPUTE_BOUND || verdict == AIECTR_VERDICT_BALANCED;
}

bool aiectr_ddr_limits(const struct aiectr_report *report)
{
	if (report->run.diagnosis.load_source == AIECTR_LOAD_MEASURED)
		return report->shims.ddr_load > report->shims.channel_load;
	return report->memory_time.ddr_limits;
}

const char *aiectr_busiest_channel(const struct aiectr_report *report)
{
	return report->run.diagnosis.load_source == AIECTR_LOAD_MEASURED ?
		       report->shims.busiest_channel :
		       report->memory_time.busiest_channel;
}

/* Returns whether this is now the limiter, which then needs its evidence. */
static bool claim(struct aiectr_limiter *limiter, const char *id, const char *name, double share)
{
	if (isnan(share) || (limiter->id && share <= limiter->share))
		return false;
	*limiter = (struct aiectr_limiter){ .id = id, .share = share };
	snprintf(limiter->name, sizeof(limiter->name), "%s", name);
	return true;
}

static void claim_for_core(const struct aiectr_report *report, struct aiectr_limiter *limiter)
{
	const struct aiectr_tile_result *busiest = report->busiest;
	double vector = aiectr_share_of_compute(report, busiest, "instr_vector");
	double conflicts = aiectr_share_of_compute(report, busiest, "memory_stall");
	bool mostly_conflicts = conflicts > 1 - conflicts;

	claim(limiter, mostly_conflicts ? "bank_conflicts" : "compute",
	      mostly_conflicts ? "bank conflicts" : "the core's own code", busiest->compute_share);
	evidence(limiter, "tile %s computes %.0f%% of the time",
		 aiectr_tile_word(busiest->tile).text, 100 * busiest->compute_share);
	if (!isnan(vector))
		evidence(limiter, "; %.0f%% of that has a vector instruction", 100 * vector);
	if (!isnan(conflicts))
		evidence(limiter, "; %.0f%% of it is lost to conflicts", 100 * conflicts);
}

static void claim_for_memory(const struct aiectr_report *report, struct aiectr_limiter *limiter)
{
	const struct aiectr_breakdown *breakdown = &report->run.diagnosis.breakdown;
	const char *least = isnan(breakdown->whole_load) ? "at least " : "";
	bool ddr = aiectr_ddr_limits(report);

	if (!claim(limiter, ddr ? "ddr" : "shim_channel",
		   ddr ? "DDR" : aiectr_busiest_channel(report), breakdown->memory_load))
		return;
	if (ddr)
		evidence(limiter, "the shims move %s%.0f%% of its %g GB/s", least,
			 100 * limiter->share, report->rates.ddr_gb_per_s);
	else
		evidence(limiter, "it moves data %s%.0f%% of the time", least, 100 * limiter->share);
	evidence(limiter, "%s, while tile %s computes for %.0f%%%s",
		 report->run.diagnosis.load_source == AIECTR_LOAD_STATIC ? " by the estimate" : "",
		 aiectr_tile_word(report->busiest->tile).text, 100 * report->busiest->compute_share,
		 ddr ? " of the time" : "");
}

static void claim_for_stall(const struct aiectr_report *report, struct aiectr_limiter *limiter,
			    enum aiectr_time_part part)
{
	if (claim(limiter, aiectr_time_part_id(part), aiectr_time_part_name(part),
		  report->run.diagnosis.breakdown.parts[part]))
		evidence(limiter, "that takes %.0f%% of tile %s's time", 100 * limiter->share,
			 aiectr_tile_word(report->busiest->tile).text);
}

/* A wait for a lock is nearly always one for a transfer, which says more where it is known. */
static void claim_for_waiting(const struct aiectr_report *report, struct aiectr_limiter *limiter)
{
	const struct aiectr_breakdown *breakdown = &report->run.diagnosis.breakdown;
	enum aiectr_verdict verdict = aiectr_tile_verdict(report->busiest);
	struct aiectr_word tile = aiectr_tile_word(report->busiest->tile);

	if (verdict != AIECTR_VERDICT_LATENCY_BOUND)
		claim_for_memory(report, limiter);
	claim_for_stall(report, limiter, AIECTR_TIME_STREAM);
	claim_for_stall(report, limiter, AIECTR_TIME_CASCADE);
	if (verdict == AIECTR_VERDICT_MEMORY_BOUND && !isnan(breakdown->memory_load))
		return;

	claim_for_stall(report, limiter, AIECTR_TIME_WRAPPER);
	if (claim(limiter, "latency", "latency", aiectr_unexplained_share(report)))
		evidence(limiter,
			 "for at least %.0f%% of the time, tile %s waits and no data moves for it",
			 100 * fmax(limiter->share, 0), tile.text);
	if (!isnan(breakdown->whole_load))
		return;
	claim_for_stall(report, limiter, AIECTR_TIME_LOCK);
	if (claim(limiter, "waiting", "waiting", breakdown->parts[AIECTR_TIME_REST]))
		evidence(limiter, "that takes %.0f%% of tile %s's time; for what, was not counted",
			 100 * limiter->share, tile.text);
}

void aiectr_limiter_conclude(struct aiectr_report *report)
{
	if (aiectr_core_limits(report))
		claim_for_core(report, &report->run.diagnosis.limiter);
	if (aiectr_tile_verdict(report->busiest) != AIECTR_VERDICT_COMPUTE_BOUND)
		claim_for_waiting(report, &report->run.diagnosis.limiter);
}
