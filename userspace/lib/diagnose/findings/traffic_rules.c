// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rules on the traffic between DDR and the array. */

#include <math.h>
#include <stdlib.h>

#include "design/traffic/memory_time.h"
#include "diagnose/channels.h"
#include "diagnose/findings/rules.h"

/* How many times as long as its bytes a transfer is to be taken. */
typedef double weight_fn(const struct aiectr_estimate *estimate,
			 const struct aiectr_transfer *transfer);

/* The memory cycles of the estimate with its transfers weighted; NAN if memory is lacking. */
static double weighted_cycles(const struct aiectr_report *report, weight_fn *weight)
{
	const struct aiectr_estimate *estimate = report->estimate;
	struct aiectr_estimate copy = *estimate;
	double cycles;

	copy.tensors = aiectr_calloc(estimate->tensor_count, sizeof(*copy.tensors));
	if (!copy.tensors)
		return NAN;
	for (size_t i = 0; i < estimate->tensor_count; i++)
		copy.tensors[i].name = estimate->tensors[i].name;
	memset(copy.moved, 0, sizeof(copy.moved));
	memset(copy.channel_bytes, 0, sizeof(copy.channel_bytes));

	for (size_t i = 0; i < estimate->transfer_count; i++) {
		const struct aiectr_transfer *transfer = &estimate->transfers[i];
		unsigned int way = transfer->direction;
		u64 bytes = (u64)fmin(round(weight(estimate, transfer) *
					    (double)(transfer->bytes * transfer->repeat)),
				      (double)AIECTR_MAX_SUM);

		copy.moved[way] += bytes;
		if (transfer->placed)
			copy.channel_bytes[transfer->column][way][transfer->channel] += bytes;
		else
			copy.tensors[transfer->tensor].unplaced[way] += bytes;
	}
	cycles = aiectr_estimate_time(&copy, &report->board.info).cycles;
	free(copy.tensors);
	return cycles;
}

/* The transfers take the time that they run or, if that is longer, all of the waiting. */
static void bound_by_transfers(const struct aiectr_report *report, struct aiectr_finding *finding,
			       double shrunk_to)
{
	double transfers = fmax(report->run.diagnosis.breakdown.memory_load,
				1 - report->busiest->compute_share);

	aiectr_bound_by_compute(report, finding);
	aiectr_bound_by_saving(finding, transfers * (1 - shrunk_to));
}

static bool traffic_limits(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	return report->run.diagnosis.load_source != AIECTR_LOAD_FROM_WAITS &&
	       aiectr_verdict_fits(report, finding,
				   aiectr_tile_verdict(report->busiest) !=
					   AIECTR_VERDICT_COMPUTE_BOUND);
}

/* If the shims moved much less than an estimate says, it may be of the design before its fix. */
static bool estimate_applies(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	double fit = aiectr_estimate_fit(report);

	return report->estimate && !report->estimate->incomplete_reason &&
	       traffic_limits(report, finding) &&
	       (isnan(fit) || aiectr_at_least(finding, "measured / estimated bytes", fit,
					      aiectr_rule_thresholds.estimate_fit));
}

static const char *separator(size_t index, size_t count)
{
	if (!index)
		return "";
	return index + 1 < count ? ", " : " and ";
}

static void name_tensors(struct aiectr_finding *finding, const struct aiectr_tensor *const *tensors,
			 size_t count)
{
	for (size_t i = 0; i < count; i++)
		aiectr_say(finding->remedy, "%s%.60s", separator(i, count), tensors[i]->name);
}

static u64 all_at_stake(const struct aiectr_estimate *estimate, aiectr_stake_fn *stake)
{
	u64 bytes = 0;

	for (size_t i = 0; i < estimate->tensor_count; i++)
		bytes += stake(estimate, &estimate->tensors[i]);
	return bytes;
}

static double without_rereads(const struct aiectr_estimate *estimate,
			      const struct aiectr_transfer *transfer)
{
	const struct aiectr_tensor *tensor = &estimate->tensors[transfer->tensor];
	bool reads = transfer->direction == AIECTR_READ_DDR;

	if (!aiectr_avoidable_bytes(estimate, tensor))
		return 1;
	if (tensor->role == AIECTR_ROLE_SCRATCH ||
	    (tensor->role != AIECTR_ROLE_IN_PLACE && reads == (tensor->role == AIECTR_ROLE_OUTPUT)))
		return 0;
	return fmin((double)tensor->bytes / (double)tensor->moved[transfer->direction], 1);
}

bool aiectr_find_rereads(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	const struct aiectr_estimate *estimate = report->estimate;
	const struct aiectr_tensor *worst[AIECTR_MAX_NAMED + 1];
	size_t count = estimate_applies(report, finding) ?
			       aiectr_worst_tensors(estimate, aiectr_avoidable_bytes, worst) :
			       0;

	if (!count || !aiectr_at_least(finding, "moved / needed", aiectr_tensor_excess(worst[0]),
				       aiectr_rule_thresholds.reread))
		return false;
	bound_by_transfers(report, finding,
			   weighted_cycles(report, without_rereads) / report->memory_time.cycles);

	aiectr_say(finding->symptom, "By the estimate, each byte ");
	for (size_t i = 0; i < count; i++)
		aiectr_say(finding->symptom, "%sof %.60s%s %.*f times", separator(i, count),
			   worst[i]->name, i ? "" : " crosses",
			   aiectr_tensor_factor(worst[i]) < 100, aiectr_tensor_factor(worst[i]));
	aiectr_say(finding->symptom, ". Up to %s of the %s moved in a run could be saved.",
		   aiectr_bytes_word(all_at_stake(estimate, aiectr_avoidable_bytes)).text,
		   aiectr_bytes_word(aiectr_bytes_moved(estimate->moved)).text);
	aiectr_say(finding->remedy, "Keep more of ");
	name_tensors(finding, worst, count);
	aiectr_say(finding->remedy,
		   " on chip: in the memory tiles, or by working on larger blocks.");
	return true;
}

static double as_whole_bursts(const struct aiectr_estimate *estimate,
			      const struct aiectr_transfer *transfer)
{
	if (!transfer->run_bytes ||
	    !aiectr_short_run_bytes(estimate, &estimate->tensors[transfer->tensor]))
		return 1;
	return fmax((double)transfer->burst_bytes / (double)transfer->run_bytes, 1);
}

bool aiectr_find_short_bursts(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	const struct aiectr_estimate *estimate = report->estimate;
	const struct aiectr_tensor *worst[AIECTR_MAX_NAMED + 1];
	size_t count = estimate_applies(report, finding) ?
			       aiectr_worst_tensors(estimate, aiectr_short_run_bytes, worst) :
			       0;

	if (!count || !aiectr_at_least(finding, "bytes in short runs / all",
				       (double)worst[0]->short_runs.all_bytes /
					       (double)aiectr_bytes_moved(estimate->moved),
				       aiectr_rule_thresholds.short_runs))
		return false;
	bound_by_transfers(report, finding,
			   report->memory_time.cycles / weighted_cycles(report, as_whole_bursts));
	aiectr_bound_by_memory(report, finding);

	aiectr_say(finding->symptom,
		   "By the estimate, %s of a run's traffic moves in pieces shorter than a DDR burst, such as %llu bytes of %.60s where a burst is %u.",
		   aiectr_bytes_word(all_at_stake(estimate, aiectr_short_run_bytes)).text,
		   worst[0]->short_runs.run, worst[0]->name, worst[0]->short_runs.burst);
	aiectr_say(finding->remedy, "Lay out ");
	name_tensors(finding, worst, count);
	aiectr_say(finding->remedy, " for longer contiguous runs.");
	return true;
}

/* The traffic of the design's columns: those with a tile that ran, or with a channel in use. */
struct spread {
	unsigned int columns;
	double all[AIECTR_DIRECTIONS];
	double busiest;
	enum aiectr_direction busiest_way;
};

static struct spread find_spread(const struct aiectr_report *report, bool measured)
{
	struct spread spread = { 0 };

	for (unsigned int column = 0; column < AIECTR_SHIM_COLUMNS; column++) {
		bool used = false;

		for (size_t i = 0; i < report->tile_count; i++)
			used |= report->tiles[i].tile.column == column &&
				!aiectr_tile_never_ran(&report->tiles[i]);
		for (unsigned int port = 0; port < AIECTR_SHIM_PORTS; port++) {
			enum aiectr_direction way = port / AIECTR_SHIM_CHANNELS;
			double traffic = aiectr_channel_traffic(report, measured, column, way,
								port % AIECTR_SHIM_CHANNELS);

			used |= traffic > 0;
			spread.all[way] += traffic;
			if (traffic > spread.busiest) {
				spread.busiest = traffic;
				spread.busiest_way = way;
			}
		}
		spread.columns += used;
	}
	return spread;
}

/* The share of the working time that DDR needs for all the bytes. */
static double ddr_load(const struct aiectr_report *report)
{
	const struct aiectr_memory_time *time = &report->memory_time;

	if (report->run.diagnosis.load_source == AIECTR_LOAD_MEASURED)
		return report->shims.ddr_load;
	return report->load.whole * (double)aiectr_bytes_moved(report->estimate->moved) *
	       time->clock_hz / (time->ddr_gb_per_s * 1e9) / time->cycles;
}

bool aiectr_find_one_channel(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	bool measured = report->run.diagnosis.load_source == AIECTR_LOAD_MEASURED;
	double load = report->run.diagnosis.breakdown.memory_load, channels, all;
	struct spread spread;

	if (!traffic_limits(report, finding) || aiectr_ddr_limits(report) ||
	    (measured ? report->shims.partial : aiectr_unplaced_channels(report->estimate) > 0))
		return false;
	spread = find_spread(report, measured);
	channels = AIECTR_SHIM_CHANNELS * spread.columns;
	all = spread.all[spread.busiest_way];
	if (!aiectr_at_least(finding, "memory load", load, aiectr_thresholds.memory_busy) ||
	    !aiectr_at_least(finding, "busiest channel / mean", spread.busiest * channels / all,
			     aiectr_rule_thresholds.channel_imbalance))
		return false;

	bound_by_transfers(report, finding,
			   fmax(spread.all[AIECTR_READ_DDR], spread.all[AIECTR_WRITE_DDR]) /
				   channels / spread.busiest);
	aiectr_bound_gain(finding, ddr_load(report), "DDR is then the limit");
	aiectr_say(finding->symptom,
		   "%s%.0f%% of what is %s goes through %s, which is busy %.0f%% of the time.",
		   measured ? "" : "By the estimate, ", 100 * spread.busiest / all,
		   spread.busiest_way == AIECTR_READ_DDR ? "read" : "written",
		   aiectr_busiest_channel(report), 100 * load);
	aiectr_say(finding->remedy,
		   "Spread the traffic over the %.0f %s channels of the design's column%s.",
		   channels, aiectr_direction_names[spread.busiest_way],
		   aiectr_plural(spread.columns));
	return true;
}

bool aiectr_find_full_ddr(const struct aiectr_report *report, struct aiectr_finding *finding)
{
	double load = report->run.diagnosis.breakdown.memory_load;

	if (!traffic_limits(report, finding) || !aiectr_ddr_limits(report) ||
	    !aiectr_at_least(finding, "DDR load", load, aiectr_thresholds.memory_full))
		return false;
	aiectr_bound_by_compute(report, finding);
	aiectr_say(finding->symptom, "%s shims move %.0f%% of DDR's %g GB/s.",
		   report->run.diagnosis.load_source == AIECTR_LOAD_STATIC ?
			   "By the estimate, the" :
			   "The",
		   100 * load, report->rates.ddr_gb_per_s);
	aiectr_say(finding->remedy, AIECTR_FEWER_BYTES);
	return true;
}
