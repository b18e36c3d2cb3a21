// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A region's verdict, from what the counters gained in its calls.
 *
 * Counters are read just before a call and just after it, so their gains are of a little more time
 * than the call. Where that margin is notable, a share lies between two bounds: the array may have
 * gone on in the margin as in the call, or have rested. A verdict must then hold for both.
 */

#include <math.h>

#include "profile/report.h"

#define NOTABLE_MARGIN 0.1
#define TOO_SHORT      "it is too short beside the time that reading the counters takes"
/* A share that cannot be told from skew is none, unless it may be more than this. */
#define NEGLIGIBLE_SHARE 0.02
/* A cross-check must have seen this share of the time that the verdict's counters have. */
#define LEAST_SEEN 0.9

struct bounds {
	double low;
	double high;
};

bool aiectr_part_has_margin(const struct aiectr_part_sums *part)
{
	return part->margin_ns > NOTABLE_MARGIN * part->ns;
}

static struct bounds bounds_of(double share, const struct aiectr_part_sums *part)
{
	double stretch = aiectr_part_has_margin(part) ? 1 + part->margin_ns / fmax(part->ns, 1) : 1;

	return (struct bounds){ fmin(share, 1), fmin(share * stretch, 1) };
}

static bool is_checked(const struct aiectr_region_sums *sums, enum aiectr_call_part part)
{
	return sums->parts[part].calls &&
	       sums->parts[part].ns >= LEAST_SEEN * sums->parts[AIECTR_CALL_VERDICT].ns;
}

static double cycles_in(const struct aiectr_report *report, double ns)
{
	return ns * (double)report->board.info.clock_hz / 1e9;
}

/* A difference of two counters is not quite zero without compute, as they are read apart. */
static struct bounds stall_share(const struct aiectr_report *report,
				 const struct aiectr_region_sums *sums,
				 enum aiectr_call_part number)
{
	const struct aiectr_part_sums *part = &sums->parts[number];
	double active = (double)part->gains[AIECTR_WHOLE];
	double compute = active - (double)part->gains[AIECTR_PART];
	double skew = cycles_in(report, sums->skew_ns);

	if (compute > skew)
		return bounds_of(compute / active, part);
	return (struct bounds){ 0,
				active > 0 ? bounds_of(fmax(compute, 0) / active, part).high : 0 };
}

static struct bounds find_share(const struct aiectr_report *report,
				struct aiectr_region_result *region)
{
	const struct aiectr_region_sums *sums = &region->sums;
	const struct aiectr_part_sums *part = &sums->parts[AIECTR_CALL_VERDICT];
	double total = (double)part->gains[AIECTR_WHOLE];
	struct bounds window, stalls;

	if (report->regions.method == AIECTR_REGIONS_BY_STALLS) {
		stalls = stall_share(report, sums, AIECTR_CALL_VERDICT);
		region->scope.core.stall_share = stalls.low;
		return stalls;
	}

	/* A window that was left open counts on, although the core is off. */
	window = bounds_of(total > 0 ? (double)part->gains[AIECTR_PART] / total : 0, part);
	region->scope.core.window_share = window.low;
	if (!is_checked(sums, AIECTR_CALL_WAITS))
		return window;
	stalls = stall_share(report, sums, AIECTR_CALL_WAITS);
	region->scope.core.waits_inside = window.low - stalls.high > aiectr_thresholds.disagreement;
	/* Otherwise the margin alone may have made the two differ. */
	if (region->scope.core.waits_inside ||
	    window.low - stalls.low <= aiectr_thresholds.disagreement)
		region->scope.core.stall_share = stalls.low;
	return region->scope.core.waits_inside ? stalls : window;
}

static bool is_settled(struct bounds share, struct bounds load)
{
	return aiectr_rule_verdict(aiectr_judge(share.low, load.low).rule) ==
	       aiectr_rule_verdict(aiectr_judge(share.high, load.high).rule);
}

/* NAN unless the shims give a load that the verdict can rest on. */
static double measured_load(const struct aiectr_report *report,
			    const struct aiectr_region_sums *sums, struct bounds share)
{
	const struct aiectr_part_sums *part = &sums->parts[AIECTR_CALL_SHIMS];
	const struct aiectr_part_sums *verdict = &sums->parts[AIECTR_CALL_VERDICT];
	double ns = part->ns + part->margin_ns, channel, ddr;
	/* The clock may have had another rate in these calls, so the core's own count is used. */
	double cycles = ns * (double)verdict->gains[AIECTR_WHOLE] /
			(verdict->ns + verdict->margin_ns);
	struct bounds load;

	/* No traffic at all is no evidence: the data may come from programmable logic. */
	if (!is_checked(sums, AIECTR_CALL_SHIMS) || !part->gains[AIECTR_WHOLE] || !(cycles > 0))
		return NAN;
	channel = (double)part->gains[AIECTR_PART] / cycles;
	ddr = (double)part->gains[AIECTR_WHOLE] * report->rates.port_bytes /
	      report->rates.ddr_gb_per_s / ns;
	load = bounds_of(fmax(channel, ddr), part);
	if (sums->least_channels < report->board.info.columns * AIECTR_SHIM_PORTS)
		load.high = 1;
	return is_settled(share, load) ? load.low : NAN;
}

/* Returns why there is no verdict, or NULL. */
static const char *judge(const struct aiectr_report *report, struct aiectr_region_result *region)
{
	const struct aiectr_region_sums *sums = &region->sums;
	const struct aiectr_part_sums *part = &sums->parts[AIECTR_CALL_VERDICT];
	struct bounds share;
	double load;

	if (!sums->count)
		return sums->dropped ? "all its calls were dropped" : "all its calls were warm-up";
	if (!part->calls)
		return "in each call the counters were not running, lost an interval, or had a PC window that had never closed";
	if (!(part->ns > 0))
		return "no time passed in it";
	share = find_share(report, region);
	if (!(share.low > 0))
		return share.high > NEGLIGIBLE_SHARE ? TOO_SHORT : "no core computed in it";

	load = measured_load(report, sums, share);
	if (isnan(load) && !is_settled(share, (struct bounds){ NAN, NAN }))
		return TOO_SHORT;
	region->scope.diagnosis.load_source = isnan(load) ? AIECTR_LOAD_FROM_WAITS :
							    AIECTR_LOAD_MEASURED;
	region->scope.core.compute_share = share.low;
	region->scope.diagnosis.judgement = aiectr_judge(share.low, load);
	return NULL;
}

void aiectr_region_judge(const struct aiectr_report *report, struct aiectr_region_result *region)
{
	if (region->is_copy || !report->regions.method) {
		region->scope.no_data = "nothing was counted that gives a verdict";
		return;
	}
	region->scope.no_data = judge(report, region);
	region->scope.diagnosis.verdict =
		aiectr_rule_verdict(region->scope.diagnosis.judgement.rule);
}
