// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rules for a run in which neither the core nor the way to DDR is at its limit. */

#include <math.h>

#include "diagnose/findings/rules.h"

/* A shorter interval could fall within one block's transfer, or within its compute. */
#define SHORTEST_PHASE_NS (10 * NSEC_PER_MSEC)

/* Buffers cannot make one phase's transfers overlap another phase's compute. */
static void bound_by_phases(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	struct aiectr_span under[AIECTR_RULES];
	double ns = 0, needed_ns = 0;

	if (!report->load.by_interval || report->interval_ns < SHORTEST_PHASE_NS)
		return;
	aiectr_timeline_by_rule(&report->busiest->activity.timeline, report->load, under);
	for (const struct aiectr_span *span = under; span < under + AIECTR_RULES; span++) {
		struct aiectr_judgement phase = aiectr_span_judge(span, report->load);

		if (phase.rule == AIECTR_RULE_NO_DATA)
			continue;
		ns += (double)span->measured.ns;
		needed_ns += (double)span->measured.ns *
			     fmax(phase.compute_share, phase.memory_load);
	}
	/* Within the error of the counts, the whole run's bound says the same more plainly. */
	if (finding->gain * needed_ns / ns >= aiectr_rule_thresholds.gain)
		aiectr_bound_gain(finding, needed_ns / ns,
				  "each phase of the run is then at its own limit");
}

/* Nor can they one layer's with another's. */
static void bound_by_layers(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	double cycles = 0, needed = 0;

	if (!report->layers.busiest || report->layers.busiest->layer_count < 2)
		return;
	aiectr_for_each_layer(layer, report->layers.busiest) {
		if (!layer->chosen || !aiectr_scope_has_verdict(&layer->scope))
			continue;
		cycles += layer->cycles;
		needed += layer->cycles * fmax(layer->scope.diagnosis.judgement.compute_share,
					       layer->scope.diagnosis.judgement.memory_load);
	}
	aiectr_bound_gain(finding, needed / cycles, "each layer is then at its own limit");
}

bool aiectr_find_no_overlap(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	double share = report->busiest->compute_share,
	       load = report->run.diagnosis.breakdown.whole_load;
	double waiting = aiectr_buffer_waiting(report);

	if (waiting <= 0 ||
	    !aiectr_below(finding, "compute share", share, aiectr_thresholds.core_full) ||
	    !aiectr_below(finding, "memory load", load, aiectr_thresholds.memory_full) ||
	    !aiectr_at_least(finding, "memory load / waiting", load / waiting,
			     aiectr_rule_thresholds.explained_waiting))
		return false;
	aiectr_bound_by_compute(report, finding);
	aiectr_bound_by_memory(report, finding);
	aiectr_bound_by_saving(finding, fmin(share, waiting));
	bound_by_phases(report, finding);
	bound_by_layers(report, finding);
	aiectr_say(finding->symptom,
		   "Tile %s computes %.0f%% of the time, and the way to DDR is busy for %.0f%%. Neither is at its limit, so each waits for the other.",
		   aiectr_tile_word(report->busiest->tile).text, 100 * share, 100 * load);
	aiectr_say(finding->remedy,
		   "Double-buffer the inputs and outputs, so that the next block moves while the core works on this one.");
	return true;
}

bool aiectr_find_latency(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	double unexplained = aiectr_unexplained_share(report);

	if (!aiectr_at_least(finding, "unexplained waiting", unexplained,
			     aiectr_rule_thresholds.unexplained))
		return false;
	aiectr_bound_by_compute(report, finding);
	aiectr_bound_by_memory(report, finding);
	bound_by_layers(report, finding);
	aiectr_say(finding->symptom,
		   "Tile %s computes %.0f%% of the time, and the way to DDR is busy for %.0f%%. For at least %.0f%%, neither is.",
		   aiectr_tile_word(report->busiest->tile).text,
		   100 * report->busiest->compute_share,
		   100 * report->run.diagnosis.breakdown.whole_load, 100 * unexplained);
	aiectr_say(finding->remedy, AIECTR_MORE_IN_FLIGHT);
	return true;
}
