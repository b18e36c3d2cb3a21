// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>

#include "design/traffic/advice.h"
#include "diagnose/descriptors.h"
#include "profile/verdict.h"

/*
 * Sums are kept by slot, where reads have the even ones. The shims' channels come first. Then each
 * tensor has one each way, for the transfers whose channel the estimate does not give.
 */
#define PLACED_SLOTS ((size_t)AIECTR_SHIM_COLUMNS * AIECTR_SHIM_CHANNELS * AIECTR_DIRECTIONS)

/* Returns some amount for one of a transfer's repeats. */
typedef double amount_fn(const struct aiectr_estimate *estimate,
			 const struct aiectr_transfer *transfer);

static size_t count_slots(const struct aiectr_estimate *estimate)
{
	return PLACED_SLOTS + estimate->tensor_count * AIECTR_DIRECTIONS;
}

/* The caller frees the result, which is NULL if memory is lacking. */
static double *sum_by_slot(const struct aiectr_estimate *estimate, amount_fn *amount)
{
	double *sums = aiectr_calloc(count_slots(estimate), sizeof(*sums));

	for (size_t i = 0; sums && i < estimate->transfer_count; i++) {
		const struct aiectr_transfer *transfer = &estimate->transfers[i];
		size_t channel = transfer->placed ?
					 (size_t)transfer->column * AIECTR_SHIM_CHANNELS +
						 transfer->channel :
					 PLACED_SLOTS / AIECTR_DIRECTIONS + transfer->tensor;

		sums[channel * AIECTR_DIRECTIONS + transfer->direction] +=
			amount(estimate, transfer) * (double)transfer->repeat;
	}
	return sums;
}

static double once(const struct aiectr_estimate *estimate, const struct aiectr_transfer *transfer)
{
	return 1;
}

static double bytes_moved(const struct aiectr_estimate *estimate,
			  const struct aiectr_transfer *transfer)
{
	return (double)transfer->bytes;
}

static double bytes_in_whole_bursts(const struct aiectr_estimate *estimate,
				    const struct aiectr_transfer *transfer)
{
	if (!transfer->run_bytes ||
	    !aiectr_short_run_bytes(estimate, &estimate->tensors[transfer->tensor]))
		return (double)transfer->bytes;
	return (double)transfer->bytes *
	       fmax((double)transfer->burst_bytes / (double)transfer->run_bytes, 1);
}

static double bytes_without_rereads(const struct aiectr_estimate *estimate,
				    const struct aiectr_transfer *transfer)
{
	const struct aiectr_tensor *tensor = &estimate->tensors[transfer->tensor];
	bool reads = transfer->direction == AIECTR_READ_DDR;

	if (!aiectr_avoidable_bytes(estimate, tensor))
		return (double)transfer->bytes;
	if (tensor->role == AIECTR_ROLE_SCRATCH ||
	    (tensor->role != AIECTR_ROLE_IN_PLACE && reads == (tensor->role == AIECTR_ROLE_OUTPUT)))
		return 0;
	return (double)transfer->bytes *
	       fmin((double)tensor->bytes / (double)tensor->moved[transfer->direction], 1);
}

/* NAN if the traffic by direction is not known. */
static double read_part(const struct aiectr_scope_traffic *traffic)
{
	const double *all = traffic->spread.all;

	return all[AIECTR_READ_DDR] / (all[AIECTR_READ_DDR] + all[AIECTR_WRITE_DDR]);
}

/* Where the runs were not counted, only the part that reads have of the traffic can be compared. */
bool aiectr_estimate_fits(const struct aiectr_scope *scope)
{
	double fit = aiectr_estimate_fit(scope);

	return !isnan(scope->planned.bytes) && !(fmin(fit, 1 / fit) < AIECTR_ESTIMATE_FIT) &&
	       !(fabs(read_part(&scope->measured) - read_part(&scope->planned)) >
		 1 - AIECTR_ESTIMATE_FIT);
}

static struct aiectr_channel channel_of_slot(struct aiectr_scope *run,
					     const struct aiectr_estimate *estimate, size_t slot,
					     double running)
{
	int way = (int)(slot % AIECTR_DIRECTIONS), first_port = way * AIECTR_SHIM_CHANNELS;
	int number = (int)(slot / AIECTR_DIRECTIONS);
	struct aiectr_channel channel = aiectr_shim_channel(0, first_port, running);

	if (slot < PLACED_SLOTS)
		return aiectr_shim_channel(number / AIECTR_SHIM_CHANNELS,
					   first_port + number % AIECTR_SHIM_CHANNELS, running);
	channel.name =
		aiectr_scope_text(run, "the %s channel of %.60s", aiectr_direction_names[way],
				  estimate->tensors[(slot - PLACED_SLOTS) / AIECTR_DIRECTIONS].name);
	return channel;
}

/*
 * Short pieces and first waits cost less where the hardware overlaps them, and descriptors do not
 * tell how well it does. So they are taken to cost no more than the time for which the core waits.
 */
void aiectr_list_planned_channels(struct aiectr_scope *run, const struct aiectr_estimate *estimate,
				  double share_per_byte, double share_per_cycle)
{
	double *bytes = sum_by_slot(estimate, bytes_moved), *tasks = sum_by_slot(estimate, once);
	double *bursts = sum_by_slot(estimate, bytes_in_whole_bursts);

	for (size_t slot = 0; bytes && tasks && bursts && slot < count_slots(estimate); slot++) {
		struct aiectr_channel channel;
		double room, waste;

		if (!bytes[slot])
			continue;
		channel = channel_of_slot(run, estimate, slot, share_per_byte * bytes[slot]);
		room = fmax(1 - fmax(channel.running, aiectr_core_busy(&run->core)), 0);
		waste = fmin(share_per_byte * (bursts[slot] - bytes[slot]), room);
		channel.traffic += waste;
		channel.latency = fmin(share_per_cycle * AIECTR_FIRST_WAIT_CYCLES * tasks[slot],
				       room - waste);
		aiectr_channels_add(&run->planned.list, channel);
	}
	free(bytes);
	free(tasks);
	free(bursts);
}

/* Channels work side by side, so what counts in each direction is how far the busiest shrinks. */
static struct aiectr_saving saving_between(const struct aiectr_estimate *estimate, amount_fn *now,
					   amount_fn *then)
{
	double *before = sum_by_slot(estimate, now), *after = sum_by_slot(estimate, then);
	double most_before[AIECTR_DIRECTIONS] = { 0 }, most_after[AIECTR_DIRECTIONS] = { 0 };
	double all_before = 0, all_after = 0;

	for (size_t slot = 0; before && after && slot < count_slots(estimate); slot++) {
		size_t way = slot % AIECTR_DIRECTIONS;

		most_before[way] = fmax(most_before[way], before[slot]);
		most_after[way] = fmax(most_after[way], after[slot]);
		all_before += before[slot];
		all_after += after[slot];
	}
	free(before);
	free(after);
	/* Where nothing moves, fmax() makes a saving of zero of the NAN. */
	return (struct aiectr_saving){
		.reads = fmax(1 - most_after[AIECTR_READ_DDR] / most_before[AIECTR_READ_DDR], 0),
		.writes = fmax(1 - most_after[AIECTR_WRITE_DDR] / most_before[AIECTR_WRITE_DDR], 0),
		.ddr = fmax(1 - all_after / all_before, 0),
	};
}

double aiectr_needed_bytes(const struct aiectr_scope *scope, const struct aiectr_estimate *estimate)
{
	double needed = scope->planned.tensor_bytes;

	/* A tensor that is changed in place must cross twice, and may be one of this part's. */
	for (size_t i = 0; i < estimate->tensor_count; i++) {
		if (estimate->tensors[i].role == AIECTR_ROLE_IN_PLACE)
			needed += (double)estimate->tensors[i].bytes;
	}
	return needed > 0 ? needed : NAN;
}

struct aiectr_saving aiectr_saving_by_reuse(const struct aiectr_scope *scope,
					    const struct aiectr_estimate *estimate)
{
	double part;

	if (scope->is_whole_design)
		return saving_between(estimate, bytes_moved, bytes_without_rereads);
	part = fmax(1 - aiectr_needed_bytes(scope, estimate) / scope->planned.bytes, 0);
	return (struct aiectr_saving){ .reads = part, .writes = part, .ddr = part };
}

struct aiectr_saving aiectr_saving_by_bursts(const struct aiectr_estimate *estimate)
{
	struct aiectr_saving saving = saving_between(estimate, bytes_in_whole_bursts, bytes_moved);

	/* As many bytes move as before. */
	saving.ddr = 0;
	return saving;
}
