// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The figures of an import that need its array's shape or clock. */

#include <math.h>

#include "profile/layer_figures.h"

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
