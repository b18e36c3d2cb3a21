// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The figures of an import that need its array's shape, clock or roofline. */

#include <math.h>

#include "profile/layer_figures.h"

struct aiectr_layer_point aiectr_layer_point(const struct aiectr_report *report,
					     const struct aiectr_layer_result *layer)
{
	struct aiectr_roofline own = report->roofline;
	double operations = aiectr_layer_operations(layer), bytes = aiectr_layer_bytes(layer);
	double compute, bandwidth;

	own.intensity = bytes > 0 && !layer->traffic->partial ? operations / bytes : NAN;
	own.achieved = layer->cycles > 0 ? operations / layer->cycles *
						   fmax((double)report->board.info.clock_hz, 1) :
					   NAN;
	compute = aiectr_roofline_compute_share(&own);
	bandwidth = aiectr_roofline_bandwidth_share(&own);
	return (struct aiectr_layer_point){
		.intensity = own.intensity,
		.achieved = own.achieved,
		/* Which ceiling is the lower is unknown unless both are known. */
		.share = own.exists && !isnan(compute + bandwidth) ? fmax(compute, bandwidth) : NAN,
	};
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

double aiectr_layers_measured_bytes(const struct aiectr_report *report)
{
	double bytes = 0;

	if (isnan(report->shims.channel_load))
		return NAN;
	aiectr_for_each_layer(layer, report->layers.busiest)
		bytes += layer->measured.bytes;
	return bytes;
}

u64 aiectr_cycles_ns(const struct aiectr_report *report, double cycles)
{
	return (u64)fmin(round(cycles * 1e9 / (double)report->board.info.clock_hz),
			 AIECTR_LONGEST_NS);
}
