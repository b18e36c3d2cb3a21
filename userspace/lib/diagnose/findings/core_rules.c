// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rules on what the cores do with their time. */

#include <math.h>

#include "diagnose/findings/rules.h"

/* The share of a tile's compute that a remedy could take away; NAN if that was not counted. */
typedef double removable_fn(const struct aiectr_report *report,
			    const struct aiectr_tile_result *tile);

/* The remedy is taken to be applied in every tile, so each leaves what it cannot take away. */
static void bound_by_tiles(const struct aiectr_report *report, struct aiectr_finding *finding,
			   removable_fn *removable)
{
	const struct aiectr_tile_result *busiest = report->busiest;

	aiectr_bound_by_saving(finding, busiest->compute_share * removable(report, busiest));
	aiectr_bound_by_memory(report, finding);
	for (const struct aiectr_tile_result *tile = report->tiles;
	     tile < report->tiles + report->tile_count; tile++) {
		if (!tile->no_data)
			aiectr_bound_gain(finding,
					  busiest->compute_share * (1 - removable(report, tile)) *
						  aiectr_tile_work(tile) / aiectr_tile_work(busiest),
					  "the compute of tile %s is then the limit",
					  aiectr_tile_word(tile->tile).text);
	}
}

static double scalar_part(const struct aiectr_report *report, const struct aiectr_tile_result *tile)
{
	double vector = aiectr_share_of_compute(report, tile, "instr_vector");

	return vector >= aiectr_rule_thresholds.scalar ? 0 : 1 - vector;
}

bool aiectr_find_scalar_code(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	const struct aiectr_roofline *roofline = &report->roofline;
	double vector = aiectr_share_of_compute(report, report->busiest, "instr_vector");

	if (!aiectr_verdict_fits(report, finding, aiectr_core_limits(report)) ||
	    !aiectr_below(finding, "vector / compute", vector, aiectr_rule_thresholds.scalar))
		return false;
	bound_by_tiles(report, finding, scalar_part);
	if (roofline->exists)
		aiectr_bound_gain(finding, aiectr_roofline_compute_share(roofline),
				  "the cores are then at their peak rate");
	aiectr_say(finding->symptom,
		   "There is a vector instruction in %.1f%% of tile %s's compute cycles.",
		   100 * vector, aiectr_tile_word(report->busiest->tile).text);
	aiectr_say(finding->remedy,
		   "Vectorise the kernel: write its inner loop with vector types, and check in the compiler's report that the loop is pipelined.");
	return true;
}

static double conflict_part(const struct aiectr_report *report,
			    const struct aiectr_tile_result *tile)
{
	return aiectr_share_of_compute(report, tile, "memory_stall");
}

bool aiectr_find_bank_conflicts(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	double conflicts = conflict_part(report, report->busiest);

	if (!aiectr_verdict_fits(report, finding, aiectr_core_limits(report)) ||
	    !aiectr_at_least(finding, "memory stalls / compute", conflicts,
			     aiectr_rule_thresholds.conflicts))
		return false;
	bound_by_tiles(report, finding, conflict_part);
	aiectr_say(finding->symptom, "Bank conflicts take %.0f%% of tile %s's compute cycles.",
		   100 * conflicts, aiectr_tile_word(report->busiest->tile).text);
	aiectr_say(finding->remedy,
		   "Put the buffers that are used together in different memory banks.");
	return true;
}

bool aiectr_find_slow_tile(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	const struct aiectr_tile_result *busiest = report->busiest;
	double threshold = aiectr_rule_thresholds.imbalance, mean = 0;
	struct aiectr_word name = aiectr_tile_word(busiest->tile);
	size_t count = 0, slow = 0;

	for (size_t i = 0; i < report->tile_count; i++) {
		if (!report->tiles[i].no_data) {
			mean += aiectr_tile_work(&report->tiles[i]);
			count++;
		}
	}
	mean /= (double)count;
	if (!aiectr_verdict_fits(report, finding, aiectr_core_limits(report)) ||
	    !aiectr_at_least(finding, "busiest tile / mean", aiectr_tile_work(busiest) / mean,
			     threshold))
		return false;
	for (size_t i = 0; i < report->tile_count; i++)
		slow += !report->tiles[i].no_data &&
			aiectr_tile_work(&report->tiles[i]) / mean >= threshold;

	aiectr_bound_by_saving(finding,
			       busiest->compute_share * (1 - mean / aiectr_tile_work(busiest)));
	aiectr_bound_by_memory(report, finding);
	aiectr_say(finding->symptom,
		   "Tile %s computes %.2f times as long as the mean of the %zu tiles that ran.",
		   name.text, aiectr_tile_work(busiest) / mean, count);
	if (slow > 1) {
		finding->title = "Some tiles hold up the rest";
		aiectr_say(finding->symptom, " In all, %zu are over the threshold.", slow);
	}
	aiectr_say(finding->remedy,
		   "Move work from %s%s to the tiles that wait, or split %s stage over more tiles.",
		   slow > 1 ? "those" : "tile ", slow > 1 ? "" : name.text,
		   slow > 1 ? "their" : "its");
	return true;
}

static bool find_stalls(const struct aiectr_report *report, struct aiectr_finding *finding,
			enum aiectr_time_part part, const char *remedy)
{
	double share = report->run.diagnosis.breakdown.parts[part];

	if (!aiectr_at_least(finding, "stalls / working time", share, aiectr_rule_thresholds.stalls))
		return false;
	aiectr_bound_by_saving(finding, share);
	aiectr_bound_by_memory(report, finding);
	aiectr_say(finding->symptom, "Tile %s spends %.0f%% of its working time %s.",
		   aiectr_tile_word(report->busiest->tile).text, 100 * share,
		   aiectr_time_part_name(part));
	aiectr_say(finding->remedy, "%s", remedy);
	return true;
}

bool aiectr_find_stream_stalls(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	return find_stalls(
		report, finding, AIECTR_TIME_STREAM,
		"Speed up the stream's other end, give it a deeper FIFO, or pass the data in buffers, which a DMA fills while the core computes.");
}

bool aiectr_find_cascade_stalls(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	return find_stalls(
		report, finding, AIECTR_TIME_CASCADE,
		"Give the cascade's tiles equal work between two of its words, and check that none of them waits for its own data.");
}

bool aiectr_find_idle_array(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	double idle = 1;

	/* Nothing is read between an import's runs. */
	if (aiectr_report_is_import(report))
		return false;
	/* Tiles that take turns are each idle, while the array is not. */
	for (const struct aiectr_tile_result *tile = report->tiles;
	     tile < report->tiles + report->tile_count; tile++)
		idle = fmin(idle, tile->idle_share -
					  (double)tile->sat_out_ns / (double)report->duration_ns);
	if (!aiectr_at_least(finding, "idle share", idle, aiectr_rule_thresholds.idle))
		return false;
	aiectr_bound_gain(
		finding, 1 - idle,
		"the array then works all the time. That gives more runs a second, and no quicker run");
	aiectr_say(finding->symptom, "For %.0f%% of the time, %s.", 100 * idle,
		   report->contexts ? "no command was in flight" : "the measured tiles had no work");
	aiectr_say(finding->remedy,
		   "Unless the application keeps pace with its input, the host is the limit: submit the next run before the last has ended, or give each run more work.");
	return true;
}
