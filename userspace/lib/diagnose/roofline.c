// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The roofline: operations for each byte of DDR against their rate, under the two ceilings. */

#include <math.h>

#include "diagnose/findings/advice_rules.h"
#include "diagnose/peaks.h"
#include "diagnose/roofline.h"
#include "profile/set_values.h"

#define note(report, ...) aiectr_messages_add(&(report)->roofline.notes, __VA_ARGS__)

#define VECTOR_MARGIN 0.05

/* The types of what is multiplied. */
struct operands {
	const struct aiectr_dtype *types[2];
	const char *untyped;
	bool too_many;
};

/* Rates are of a second; without a clock, of a cycle. */
static double cycles_per_unit(const struct aiectr_report *report)
{
	return report->board.info.clock_hz ? (double)aiectr_report_working_hz(report) : 1;
}

static void add_operand(struct operands *operands, const struct aiectr_tensor *tensor)
{
	const struct aiectr_dtype **types = operands->types;

	if (!tensor->dtype)
		operands->untyped = tensor->name;
	else if (!types[0])
		types[0] = types[1] = tensor->dtype;
	else if (types[0] == types[1])
		types[1] = tensor->dtype;
	else
		operands->too_many |= tensor->dtype != types[0] && tensor->dtype != types[1];
}

/* Returns whether anything is multiplied. Unless the file names the operands, all inputs are. */
static bool find_operands(const struct aiectr_estimate *estimate, struct operands *operands)
{
	bool multiplies = !estimate->operations, all_inputs = multiplies;

	for (size_t i = 0; i < estimate->operation_count; i++) {
		const struct aiectr_operation *operation = &estimate->operation_list[i];

		if (operation->kind != AIECTR_OPERATION_MAC || !operation->count)
			continue;
		multiplies = true;
		all_inputs |= !operation->read_count;
		for (size_t n = 0; n < operation->read_count; n++)
			add_operand(operands, &estimate->tensors[operation->reads[n].tensor]);
	}
	for (size_t i = 0; i < estimate->tensor_count && all_inputs; i++) {
		enum aiectr_role role = estimate->tensors[i].role;

		if (role != AIECTR_ROLE_OUTPUT && role != AIECTR_ROLE_SCRATCH)
			add_operand(operands, &estimate->tensors[i]);
	}
	return multiplies;
}

static struct aiectr_peak find_peak(struct aiectr_report *report, struct aiectr_word *types)
{
	const char *generation = report->board.info.generation;
	struct operands operands = { 0 };
	struct aiectr_peak peak = { 0 };

	if (!find_operands(report->estimate, &operands)) {
		note(report, "A compute ceiling is known only for multiply-accumulates.");
	} else if (!*generation) {
		note(report,
		     "For the compute ceiling, give the design, which tells the generation.");
	} else if (operands.untyped || !operands.types[0]) {
		note(report,
		     "For the compute ceiling, give the element type of %.60s: --dtype, or \"dtype\" in aie_kernel.json.",
		     operands.untyped ? operands.untyped : "the inputs");
	} else if (operands.too_many) {
		note(report,
		     "For the compute ceiling, say which two of the inputs' types are multiplied: list those tensors in the operation's \"reads\".");
	} else {
		bool same = operands.types[0] == operands.types[1];

		snprintf(types->text, sizeof(types->text), "%s%s%s", operands.types[0]->name,
			 same ? "" : " x ", same ? "" : operands.types[1]->name);
		peak = aiectr_core_peak(generation, operands.types[0], operands.types[1]);
		if (!peak.macs)
			note(report,
			     "No peak rate is known for %s on %s. If the core multiplies other types, give those with --dtype.",
			     types->text, generation);
	}
	return peak;
}

double aiectr_roofline_least_cycles(struct aiectr_report *report)
{
	double operations = aiectr_report_operations(report);
	struct aiectr_word types;
	double macs = operations ? find_peak(report, &types).macs : 0;

	return macs ? operations / (2 * macs) : NAN;
}

/*
 * The cores that ran, the most cycles that they can have computed, how many were watched, and how
 * many of those that ran have no compute share.
 */
struct cores {
	size_t ran;
	double cycles;
	size_t watched;
	size_t unknown;
};

static struct cores count_cores(const struct aiectr_report *report)
{
	struct cores cores = { 0 };
	double whole = report->busiest->active_cycles;

	for (size_t i = 0; i < report->tile_count; i++) {
		const struct aiectr_tile_result *tile = &report->tiles[i];

		if (aiectr_tile_never_ran(tile))
			continue;
		cores.ran++;
		cores.unknown += !!tile->no_data;
		cores.cycles += tile->no_data ? whole :
						aiectr_tile_work(tile) * report->busiest->coverage;
	}
	if (!report->layout)
		return (struct cores){ cores.ran, cores.cycles, report->tile_count, cores.unknown };
	aiectr_for_each_site(site, report->layout) {
		double active = NAN;

		if (site->kind != AIECTR_MODULE_CORE ||
		    site->tile.column >= report->board.info.columns)
			continue;
		/* A core whose waits were counted is among the tiles if it ran. */
		if (site->judged || site->by_role[AIECTR_ROLE_WAITS])
			cores.watched++;
		else
			active = aiectr_site_core_count(report, site, AIECTR_EVENT_ACTIVE, 0);
		cores.watched += !isnan(active);
		cores.ran += active > 0;
		cores.unknown += active > 0;
		cores.cycles += active > 0 ? whole : 0;
	}
	/* An import has no sites. */
	if (!cores.watched)
		cores.watched = report->tile_count;
	return cores;
}

static void find_compute_ceiling(struct aiectr_report *report, struct aiectr_roofline *roofline)
{
	const struct aiectr_ioc_info *info = &report->board.info;
	struct aiectr_word types = { "" };
	struct aiectr_peak peak = find_peak(report, &types);
	struct cores cores = count_cores(report);
	bool all = cores.watched >= (size_t)info->columns * info->core_rows;
	double operations = roofline->operations * aiectr_report_measured_runs(report), needed;

	roofline->cores = cores.ran;
	roofline->compute.rate = NAN;
	roofline->core_peak = peak.macs ? 2.0 * peak.macs : NAN;
	roofline->core_rate = NAN;
	if (!peak.macs)
		return;
	if (report->origin.busy_tiles_left_out) {
		note(report,
		     "There is no compute ceiling, as the operations are also those of the cores that --tiles leaves out.");
		return;
	}

	needed = operations / roofline->core_peak;
	if (needed > aiectr_thresholds.plausible_load * cores.cycles) {
		note(report,
		     "There is no compute ceiling, as the operations are %.3g times what the %zu measured core%s can have done in %s. %s the operations, the types and --runs.",
		     needed / cores.cycles, cores.ran, aiectr_plural(cores.ran), types.text,
		     all ? "Check" : "Measure all the design's tiles, or check");
		return;
	}
	if (!cores.unknown)
		roofline->core_rate = operations / cores.cycles;
	roofline->compute.rate = roofline->core_peak * (double)cores.ran * cycles_per_unit(report);
	roofline->compute.unverified = peak.unverified;
	snprintf(roofline->compute.label, sizeof(roofline->compute.label), "%zu core%s, %.32s",
		 cores.ran, aiectr_plural(cores.ran), types.text);
	if (!all)
		note(report,
		     "Only %zu of the %u cores %s measured. If the design uses others too, its compute ceiling is higher, and the share of that lower.",
		     cores.watched, info->columns * info->core_rows,
		     cores.watched == 1 ? "was" : "were");
}

static void find_bandwidth_ceiling(struct aiectr_report *report, struct aiectr_roofline *roofline)
{
	const struct aiectr_known_board *board = report->memory_time.board;
	struct aiectr_ceiling *ceiling = &roofline->bandwidth;
	double ddr = report->rates.ddr_gb_per_s * 1e9;

	roofline->channels = report->run.measured.channels ? report->run.measured.channels :
							     report->run.planned.channels;
	ceiling->rate = NAN;
	if (!roofline->channels)
		return;
	ceiling->rate = (double)roofline->channels * report->rates.port_bytes *
			cycles_per_unit(report);
	ceiling->unverified = board->width_unverified && !report->estimate->channel_bytes_per_cycle;
	snprintf(ceiling->label, sizeof(ceiling->label), "%zu shim channel%s", roofline->channels,
		 aiectr_plural(roofline->channels));
	if (roofline->per_cycle)
		note(report,
		     "The clock is not known, so the rates are of a cycle, and DDR's own limit is left out.");
	else if (ddr < ceiling->rate)
		*ceiling = (struct aiectr_ceiling){ ddr, "DDR",
						    !report->estimate->ddr_gb_per_s &&
							    report->rates.ddr_gb_per_s ==
								    board->ddr_gb_per_s };
}

static void find_point(struct aiectr_report *report, struct aiectr_roofline *roofline)
{
	const struct aiectr_tile_result *busiest = report->busiest;
	double time = roofline->per_cycle ? busiest->active_cycles : busiest->active_ns / 1e9;

	roofline->operations = aiectr_report_operations(report);
	roofline->achieved = roofline->operations * aiectr_report_measured_runs(report) / time;
	if (isnan(roofline->achieved))
		note(report, "For the achieved rate, %s.",
		     report->cut_short || report->layers.lacks_whole_runs ?
			     "measure whole runs: this measurement was cut short" :
			     "give the number of measured runs with --runs");

	roofline->bytes = report->run.measured.bytes;
	roofline->bytes_measured = !isnan(roofline->bytes);
	if (!roofline->bytes_measured)
		roofline->bytes = report->run.planned.bytes;
	roofline->intensity = roofline->bytes > 0 ? roofline->operations / roofline->bytes : NAN;
	if (isnan(roofline->intensity))
		note(report,
		     "For the intensity, give an estimate that has all the design's transfers.");
	aiectr_doubt_estimate(&report->run, report->estimate, &roofline->notes);
}

/* One vector instruction does a cycle's peak at most. The margin is for counters that take turns. */
static void doubt_operations(struct aiectr_report *report)
{
	const struct aiectr_scope *run = &report->run;
	double vector = NAN;

	for (size_t i = 0; i < run->cores.count; i++)
		vector = fmax(vector,
			      aiectr_share_of_compute(&run->cores.items[i], AIECTR_COUNT_VECTOR));
	if (run->kernel_peak_share > vector + VECTOR_MARGIN)
		note(report,
		     "The operations need a vector instruction in %.0f%% of the compute cycles, but %.0f%% were counted. Check the operations, the types and --runs.",
		     100 * run->kernel_peak_share, 100 * vector);
}

void aiectr_roofline_conclude(struct aiectr_report *report)
{
	struct aiectr_roofline *roofline = &report->roofline;
	double slope;

	if (!aiectr_report_operations(report))
		return;
	roofline->exists = true;
	roofline->per_cycle = !report->board.info.clock_hz;
	find_point(report, roofline);
	find_compute_ceiling(report, roofline);
	find_bandwidth_ceiling(report, roofline);

	slope = roofline->bandwidth.rate * roofline->intensity;
	if (roofline->achieved > aiectr_thresholds.plausible_load * slope) {
		note(report,
		     "There is no bandwidth ceiling, as the bytes are %.3g times what %s can move. Check the estimate, --runs and --ddr-bandwidth.",
		     roofline->achieved / slope, roofline->bandwidth.label);
		roofline->bandwidth = (struct aiectr_ceiling){ .rate = NAN };
		slope = NAN;
	}
	roofline->ridge = roofline->compute.rate / roofline->bandwidth.rate;
	roofline->bandwidth_limits = slope < roofline->compute.rate;
	roofline->ceiling = isnan(slope + roofline->compute.rate) ?
				    NAN :
				    fmin(slope, roofline->compute.rate);
	roofline->share = aiectr_share_of_ceiling(roofline->achieved, roofline->ceiling);
	report->run.peak_share = aiectr_roofline_compute_share(roofline);
	report->run.kernel_peak_share = aiectr_share_of_ceiling(roofline->core_rate,
								roofline->core_peak);
	doubt_operations(report);
}
