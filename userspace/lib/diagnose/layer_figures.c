// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The figures that follow from the layers' sums. */

#include <math.h>

#include "profile/report.h"

/* This bounds the work of adding them up by name. */
#define MAX_COUNTER_SUMS 256

double aiectr_layer_bytes(const struct aiectr_layer_result *layer)
{
	return layer->traffic ? round(layer->traffic->bytes / (double)layer->runs) : NAN;
}

double aiectr_layer_effcy(const struct aiectr_layer_result *layer)
{
	return layer->planned.tensor_bytes ? layer->planned.bytes / layer->planned.tensor_bytes :
					     NAN;
}

double aiectr_layer_operations(const struct aiectr_layer_result *layer)
{
	u64 macs = layer->lane->probes[layer->probe].macs;

	return macs ? 2 * (double)macs : NAN;
}

struct aiectr_layer_point aiectr_layer_point(const struct aiectr_report *report,
					     const struct aiectr_layer_result *layer)
{
	struct aiectr_roofline own = report->roofline;
	double operations = aiectr_layer_operations(layer), bytes = aiectr_layer_bytes(layer);

	own.intensity = bytes > 0 && !layer->traffic->partial ? operations / bytes : NAN;
	own.achieved = layer->cycles > 0 ? operations / layer->cycles *
						   fmax((double)report->board.info.clock_hz, 1) :
					   NAN;
	/* Unless both ceilings are known, the lower is not. */
	if (!own.exists ||
	    isnan(aiectr_roofline_compute_share(&own) + aiectr_roofline_bandwidth_share(&own)))
		return (struct aiectr_layer_point){ own.intensity, own.achieved, NAN };
	return (struct aiectr_layer_point){ own.intensity, own.achieved,
					    fmax(aiectr_roofline_compute_share(&own),
						 aiectr_roofline_bandwidth_share(&own)) };
}

double aiectr_layers_operations(const struct aiectr_layer_results *results)
{
	double operations = 0;

	if (!results->busiest)
		return NAN;
	aiectr_for_each_layer(layer, results->busiest)
		operations += aiectr_layer_operations(layer);
	return operations;
}

static struct aiectr_counter_sum *sum_of(struct aiectr_layer_results *results,
					 const struct aiectr_read *read)
{
	struct aiectr_counter_sum *sum = results->counters;

	for (; sum < results->counters + results->counter_count; sum++) {
		if (sum->first->module == read->module && !strcmp(sum->first->name, read->name) &&
		    aiectr_read_way(sum->first) == aiectr_read_way(read))
			return sum;
	}
	if (results->counter_count == MAX_COUNTER_SUMS)
		return NULL;
	results->counter_count++;
	*sum = (struct aiectr_counter_sum){ read, .value = NAN };
	return sum;
}

double aiectr_lane_count(const struct aiectr_lane_result *result, size_t read)
{
	double count = NAN;

	aiectr_for_each_layer(layer, result) {
		if (layer->chosen && layer->runs)
			count = fmax(count, 0) + (double)layer->gains[read] / (double)layer->runs;
	}
	return count;
}

int aiectr_layers_sum_counters(struct aiectr_layer_results *results)
{
	results->counters = aiectr_calloc(MAX_COUNTER_SUMS, sizeof(*results->counters));
	if (!results->counters)
		return -1;
	aiectr_for_each_lane_result(result, results) {
		for (size_t i = 0; i < result->lane->read_count; i++) {
			struct aiectr_counter_sum *sum = sum_of(results, &result->lane->reads[i]);
			double count = aiectr_lane_count(result, i);

			if (!sum)
				continue;
			sum->count++;
			if (!isnan(count))
				sum->value = fmax(sum->value, 0) + count;
		}
	}
	return 0;
}

static bool counts_event(const struct aiectr_report *report, const struct aiectr_read *read,
			 struct aiectr_tile tile, const char *event)
{
	return read->column == tile.column &&
	       read->row == tile.row + report->board.info.first_core_row &&
	       aiectr_read_is_event(read, event);
}

double aiectr_layers_core_count(const struct aiectr_report *report, struct aiectr_tile tile,
				const char *event)
{
	aiectr_for_each_lane_result(result, &report->layers) {
		for (size_t i = 0; i < result->lane->read_count; i++) {
			double count = 0;

			if (!counts_event(report, &result->lane->reads[i], tile, event))
				continue;
			aiectr_for_each_layer(layer, result)
				count += layer->chosen ? (double)layer->gains[i] : 0;
			return count;
		}
	}
	return NAN;
}

struct aiectr_lane_loads aiectr_lane_loads(const struct aiectr_lane_result *result)
{
	struct aiectr_lane_loads loads = { 0 };
	double cycles = 0;

	aiectr_for_each_layer(layer, result) {
		cycles += layer->chosen ? layer->all_cycles : 0;
		loads.ddr += layer->measured.ddr_cycles;
	}
	for (unsigned int column = 0; column < AIECTR_SHIM_COLUMNS; column++) {
		for (int port = 0; port < AIECTR_SHIM_PORTS; port++) {
			if (result->running[column][port] <= loads.channel)
				continue;
			loads.channel = result->running[column][port];
			loads.column = column;
			loads.port = port;
		}
	}
	loads.channel /= cycles;
	loads.ddr /= cycles;
	return loads;
}

/* The run's, over the layers of its busiest tile. */
void aiectr_layers_sum_shims(struct aiectr_report *report)
{
	const struct aiectr_lane_result *busiest = report->layers.busiest;
	struct aiectr_shim_check *check = &report->shims;
	struct aiectr_lane_loads loads;

	check->channel_load = check->ddr_load = NAN;
	if (report->busiest->no_data)
		check->finding = AIECTR_SHIMS_UNCOUNTED;
	if (check->finding == AIECTR_SHIMS_UNCOUNTED)
		return;
	aiectr_for_each_layer(layer, busiest)
		check->partial |= layer->measured.partial;
	for (unsigned int column = 0; column < AIECTR_SHIM_COLUMNS; column++) {
		for (int port = 0; port < AIECTR_SHIM_PORTS; port++)
			check->running[column][port] = aiectr_whole(busiest->running[column][port]);
	}

	loads = aiectr_lane_loads(busiest);
	check->channel_load = loads.channel;
	check->ddr_load = loads.ddr;
	if (!loads.channel)
		return;
	snprintf(check->busiest_channel, sizeof(check->busiest_channel), "%s",
		 aiectr_channel_word(loads.column, loads.port).text);
	check->finding = check->partial ? AIECTR_SHIMS_LOWER_BOUND : AIECTR_SHIMS_COMPLETE;
}

double aiectr_layers_measured_bytes(const struct aiectr_report *report)
{
	double bytes = 0;

	if (isnan(report->shims.channel_load))
		return NAN;
	aiectr_for_each_layer(layer, report->layers.busiest)
		bytes += layer->measured.bytes;
	return bytes;
}
