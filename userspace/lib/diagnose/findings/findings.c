// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Tries each rule, and ranks what they find by the most that it could gain. */

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "diagnose/findings/rules.h"

/* Less of the time than this is within the error of the counts, and bounds nothing. */
#define LEAST_LEFT 0.001
/* Gains are rounded to this many parts, so that those with the same bound tie. */
#define GAIN_STEPS 1e6

/* They are judgements of what is worth a change, and have not been tuned on silicon. */
const struct aiectr_rule_thresholds aiectr_rule_thresholds = {
	.gain = 1.05,
	/* Of the compute cycles, which idle time adds nothing to. */
	.scalar = 0.05,
	.conflicts = 0.05,
	.imbalance = 1.25,
	.stalls = 0.1,
	/* Below this, a tensor's extra traffic is padding or halo. */
	.reread = 1.5,
	.short_runs = 0.01,
	.estimate_fit = 0.75,
	.channel_imbalance = 1.5,
	.explained_waiting = 0.5,
	.unexplained = 0.25,
	.idle = 0.5,
};

static const struct {
	const char *id;
	const char *title;
	aiectr_rule_fn *find;
} rules[AIECTR_FINDING_KINDS] = {
	[AIECTR_FINDING_REREAD] = { "reread_tensor", "A tensor is moved again and again",
				    aiectr_find_rereads },
	[AIECTR_FINDING_SCALAR] = { "scalar_code", "The kernel is scalar code",
				    aiectr_find_scalar_code },
	[AIECTR_FINDING_CONFLICTS] = { "bank_conflicts", "Buffers conflict on memory banks",
				       aiectr_find_bank_conflicts },
	[AIECTR_FINDING_SLOW_TILE] = { "slow_tile", "One tile holds up the rest",
				       aiectr_find_slow_tile },
	[AIECTR_FINDING_STREAM] = { "stream_stalls", "A stream holds the core up",
				    aiectr_find_stream_stalls },
	[AIECTR_FINDING_CASCADE] = { "cascade_stalls", "The cascade holds the core up",
				     aiectr_find_cascade_stalls },
	[AIECTR_FINDING_SHORT_BURSTS] = { "short_bursts", "Transfers waste their DDR bursts",
					  aiectr_find_short_bursts },
	[AIECTR_FINDING_ONE_CHANNEL] = { "one_channel", "One shim channel carries the traffic",
					 aiectr_find_one_channel },
	[AIECTR_FINDING_NO_OVERLAP] = { "no_overlap", "Transfers do not overlap compute",
					aiectr_find_no_overlap },
	[AIECTR_FINDING_LATENCY] = { "transfer_latency", "The core waits while no data moves",
				     aiectr_find_latency },
	[AIECTR_FINDING_DDR] = { "ddr_saturated", "DDR is saturated", aiectr_find_full_ddr },
	[AIECTR_FINDING_IDLE] = { "idle_array", "The array is mostly idle", aiectr_find_idle_array },
};

const char *aiectr_finding_id(size_t index)
{
	return index < ARRAY_SIZE(rules) ? rules[index].id : NULL;
}

static void format_text(struct aiectr_finding *finding, const char *figure, double value,
			const char *relation, double threshold)
{
	aiectr_say(finding->rule, "%s%s %.*f %s %.2f", *finding->rule ? ", " : "", figure,
		   value < 100 ? 3 : 0, value, relation, threshold);
}

bool aiectr_at_least(struct aiectr_finding *finding, const char *figure, double value,
		     double threshold)
{
	format_text(finding, figure, value, ">=", threshold);
	return value >= threshold;
}

/* Rounding must not show a value on the wrong side of its threshold. */
bool aiectr_below(struct aiectr_finding *finding, const char *figure, double value, double threshold)
{
	format_text(finding, figure, fmin(value, threshold - 0.001), "<", threshold);
	return value < threshold;
}

bool aiectr_verdict_fits(const struct aiectr_report *report, struct aiectr_finding *finding,
			 bool fits)
{
	aiectr_say(finding->rule, "%s", aiectr_verdict_name(aiectr_tile_verdict(report->busiest)));
	return fits;
}

/* Until the rule is through, the impact holds just the reason. */
void aiectr_bound_gain(struct aiectr_finding *finding, double left, const char *format, ...)
{
	double gain = round(GAIN_STEPS / left) / GAIN_STEPS;
	va_list arguments;

	if (!(left >= LEAST_LEFT) || gain >= finding->gain)
		return;
	finding->gain = gain;
	va_start(arguments, format);
	vsnprintf(finding->impact, sizeof(finding->impact), format, arguments);
	va_end(arguments);
}

void aiectr_bound_by_saving(struct aiectr_finding *finding, double saved)
{
	aiectr_bound_gain(finding, 1 - saved, "this can save no more than %.0f%% of the time",
			  100 * saved);
}

void aiectr_bound_by_compute(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	aiectr_bound_gain(finding, report->busiest->compute_share,
			  "the compute of tile %s is then the limit",
			  aiectr_tile_word(report->busiest->tile).text);
}

void aiectr_bound_by_memory(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	aiectr_bound_gain(finding, report->run.diagnosis.breakdown.memory_load,
			  "%s is then the limit",
			  aiectr_ddr_limits(report) ? "DDR" : aiectr_busiest_channel(report));
}

/* Returns whether it is worth telling. */
static bool finish(struct aiectr_finding *finding)
{
	char reason[sizeof(finding->impact)];

	memcpy(reason, finding->impact, sizeof(reason));
	*finding->impact = '\0';
	if (isinf(finding->gain))
		aiectr_say(finding->impact, "Nothing that was measured bounds the gain.");
	else if (aiectr_at_least(finding, "gain", finding->gain, aiectr_rule_thresholds.gain))
		aiectr_say(finding->impact, "At most %.*f times as fast: %s.",
			   finding->gain < 10 ? 2 : 0, finding->gain, reason);
	else
		return false;
	aiectr_text_clean(finding->symptom);
	aiectr_text_clean(finding->impact);
	aiectr_text_clean(finding->remedy);
	return true;
}

static int compare_findings(const void *left, const void *right)
{
	const struct aiectr_finding *a = left, *b = right;

	if (a->gain != b->gain)
		return a->gain > b->gain ? -1 : 1;
	return (int)a->kind - (int)b->kind;
}

void aiectr_findings_conclude(struct aiectr_report *report)
{
	struct aiectr_findings *findings = &report->run.diagnosis.findings;

	for (enum aiectr_finding_kind kind = 0; kind < AIECTR_FINDING_KINDS; kind++) {
		struct aiectr_finding finding = { kind, rules[kind].id, rules[kind].title,
						  .gain = INFINITY };

		if (rules[kind].find(report, &finding) && finish(&finding) &&
		    aiectr_append(findings->items, findings->count))
			findings->items[findings->count - 1] = finding;
	}
	if (findings->count)
		qsort(findings->items, findings->count, sizeof(*findings->items), compare_findings);
	for (size_t i = 0; i < findings->count && isinf(findings->items[i].gain); i++)
		findings->items[i].gain = NAN;
}

bool aiectr_report_found(const struct aiectr_report *report, enum aiectr_finding_kind kind)
{
	const struct aiectr_findings *findings = &report->run.diagnosis.findings;

	for (size_t i = 0; i < findings->count; i++) {
		if (findings->items[i].kind == kind)
			return true;
	}
	return false;
}
