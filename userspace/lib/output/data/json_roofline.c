// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The run's kernels and its roofline, as JSON. */

#include <math.h>

#include "output/data/json_roofline.h"

static void put_kernel(struct aiectr_writer to, const struct aiectr_report *report,
		       const struct aiectr_kernel *kernel)
{
	const struct aiectr_tile_result *busiest = kernel->busiest;
	char tiles[4 * AIECTR_MESSAGE_SIZE];

	aiectr_tiles_format(&kernel->tiles, tiles, sizeof(tiles));
	aiectr_put_count_if(aiectr_tile_has_pcs(report, busiest), to, "start_pc",
			    busiest->window.start_pc);
	aiectr_put_count_if(aiectr_tile_has_pcs(report, busiest), to, "stop_pc",
			    busiest->window.stop_pc);
	aiectr_put_text(to, "tiles", tiles);
	aiectr_put_count(to, "tile_count", kernel->tile_count);
	aiectr_put_count(to, "compute_cycles", aiectr_whole(round(kernel->compute_cycles)));
	aiectr_put_real(to, "share_of_all", kernel->part);
	aiectr_put_text(to, "busiest_tile", aiectr_tile_word(busiest->tile).text);
	aiectr_put_count_if(report->board.info.clock_hz, to, "compute_ns",
			    aiectr_whole(round(busiest->compute_share * busiest->active_ns)));
	aiectr_put_real(to, "compute_share", busiest->compute_share);
	aiectr_put_text(to, "verdict", aiectr_verdict_name(aiectr_tile_verdict(busiest)));
}

static void put_ceiling(struct aiectr_writer roofline, const char *key,
			const struct aiectr_ceiling *ceiling, double share)
{
	struct aiectr_writer to;

	if (isnan(ceiling->rate)) {
		aiectr_put_null(roofline, key);
		return;
	}
	to = aiectr_put_object(roofline, key);
	aiectr_put_real(to, "rate", ceiling->rate);
	aiectr_put_text(to, "of", ceiling->label);
	aiectr_put_bool(to, "unverified", ceiling->unverified);
	aiectr_put_real(to, "share", share);
}

static void put_roofline(struct aiectr_writer to, const struct aiectr_report *report)
{
	const struct aiectr_roofline *roofline = &report->roofline;
	const char *source = roofline->bytes_measured ? "measured" : "static";
	const char *limit = roofline->bandwidth_limits ? "bandwidth" : "compute";

	aiectr_put_text(to, "per", roofline->per_cycle ? "cycle" : "second");
	aiectr_put_count(to, "operations", (u64)fmin(roofline->operations, AIECTR_MAX_SUM));
	aiectr_put_real(to, "bytes", round(roofline->bytes));
	aiectr_put_text(to, "bytes_from", isnan(roofline->bytes) ? NULL : source);
	aiectr_put_real(to, "intensity", roofline->intensity);
	aiectr_put_real(to, "achieved", roofline->achieved);
	aiectr_put_count(to, "cores", roofline->cores);
	aiectr_put_count_if(roofline->channels, to, "channels", roofline->channels);
	put_ceiling(to, "compute", &roofline->compute, aiectr_roofline_compute_share(roofline));
	put_ceiling(to, "bandwidth", &roofline->bandwidth,
		    aiectr_roofline_bandwidth_share(roofline));
	aiectr_put_real(to, "ridge", roofline->ridge);
	aiectr_put_real(to, "ceiling", roofline->ceiling);
	aiectr_put_text(to, "limit", isnan(roofline->ceiling) ? NULL : limit);
	aiectr_put_real(to, "share", roofline->share);
	aiectr_put_real(to, "ops_per_joule",
			aiectr_figures_value(&report->figures, "ops_per_joule"));
	aiectr_put_messages(to, "notes", &roofline->notes);
}

void aiectr_put_roofline(struct aiectr_writer root, const struct aiectr_report *report)
{
	struct aiectr_writer list = aiectr_put_array(root, "kernels");

	for (size_t i = 0; i < report->kernels.count; i++)
		put_kernel(aiectr_put_object(list, NULL), report, &report->kernels.items[i]);

	if (report->roofline.exists)
		put_roofline(aiectr_put_object(root, "roofline"), report);
	else
		aiectr_put_null(root, "roofline");
}
