// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The data's path. A link stands for the channels of one number in all tiles, and shows the busiest. */

#include "output/html/bars.h"
#include "output/html/path.h"
#include "output/html/svg.h"
#include "plan/counters.h"
#include "profile/verdict.h"

/* A trace has eight port slots, and no tile has more channels of one direction. */
#define MAX_CHANNELS 8

/* The links between two stages. */
enum hop {
	DDR_TO_SHIMS,
	INTO_MEMTILES,
	INTO_CORES,
	HOPS,
};

struct link {
	const struct aiectr_channel *busiest;
	size_t count;
};

struct path {
	struct aiectr_page *page;
	const struct aiectr_channel *limiter;
	/* By hop, direction and number. The last number is for shim channels whose place is unknown. */
	struct link links[HOPS][2][MAX_CHANNELS + 1];
	size_t channels[AIECTR_MODULE_SHIM + 1];
	bool has_latency;
	bool has_groups;
};

static bool limiter_is(const struct aiectr_scope *run, const char *id)
{
	return run->diagnosis.limiter.id && !strcmp(run->diagnosis.limiter.id, id);
}

const struct aiectr_channel *aiectr_limiting_channel(const struct aiectr_scope *run)
{
	const struct aiectr_channels *channels = aiectr_known_channels(run);

	if (limiter_is(run, "shim_channel") || limiter_is(run, "memtile_channel") ||
	    limiter_is(run, "link"))
		return aiectr_fullest_channel(channels);
	if (limiter_is(run, "latency") && channels->count &&
	    aiectr_slowest_channel(channels)->latency > run->diagnosis.pipeline.unexplained)
		return aiectr_slowest_channel(channels);
	return NULL;
}

bool aiectr_code_limits(const struct aiectr_scope *run)
{
	return limiter_is(run, "compute") || limiter_is(run, "bank_conflicts") ||
	       limiter_is(run, aiectr_time_part_id(AIECTR_TIME_WRAPPER));
}

bool aiectr_all_channels_listed(const struct aiectr_scope *run)
{
	return run->diagnosis.load_source == AIECTR_LOAD_MEASURED && !run->measured.list.partial;
}

static double busy_share(const struct aiectr_channel *channel)
{
	return channel->traffic + channel->latency;
}

static void add_channel(struct path *path, const struct aiectr_channel *channel)
{
	bool is_shim = channel->module == AIECTR_MODULE_SHIM;
	enum hop hop = channel->module == AIECTR_MODULE_MEMTILE && channel->is_s2mm ?
			       INTO_MEMTILES :
			       INTO_CORES;
	unsigned int number = is_shim && channel->name ? MAX_CHANNELS :
							 channel->number % MAX_CHANNELS;
	struct link *link = &path->links[is_shim ? DDR_TO_SHIMS : hop][channel->is_s2mm][number];

	path->channels[channel->module]++;
	if (!link->count++ || channel == path->limiter ||
	    (link->busiest != path->limiter && busy_share(channel) > busy_share(link->busiest)))
		link->busiest = channel;
}

static void draw_link(struct path *path, const struct link *link)
{
	const struct aiectr_channel *channel = link->busiest;
	bool is_shim = channel->module == AIECTR_MODULE_SHIM;
	double scale = fmax(busy_share(channel), 1);
	const char *way = is_shim ? aiectr_direction_names[channel->is_s2mm] :
				    (channel->is_s2mm ? "S2MM" : "MM2S");
	struct aiectr_word label = aiectr_word_of("%s %u", way, channel->number);
	char remark[64] = "", css[16];
	const struct aiectr_html_bar bar = {
		.css = css,
		.label = channel->name ? channel->name : label.text,
		.remark = remark,
		.parts[AIECTR_CAUSE_TRAFFIC] = channel->traffic / scale,
		.parts[AIECTR_CAUSE_LATENCY] = channel->latency / scale,
		.value = aiectr_percent_word(busy_share(channel) / scale),
	};

	if (!channel->name && is_shim)
		snprintf(remark, sizeof(remark), "column %u", channel->tile.column);
	else if (!channel->name)
		snprintf(remark, sizeof(remark), "of %s", aiectr_tile_word(channel->tile).text);
	if (link->count > 1)
		aiectr_text_append(remark, sizeof(remark), " (+%zu)", link->count - 1);
	path->has_groups |= link->count > 1;
	path->has_latency |= channel->latency > 0;
	/* The arrow of a write channel points back to DDR. */
	snprintf(css, sizeof(css), "%s%s", is_shim && channel->is_s2mm ? "back" : "on",
		 channel == path->limiter ? " limiter" : "");
	aiectr_html_bar(path->page, bar);
}

/* Unused channels are not listed, so an empty hop is unknown unless the list @is_complete. */
static void draw_hop(struct path *path, enum hop hop, bool is_complete)
{
	size_t drawn = 0;

	aiectr_html_markup(path->page, "<div class=\"hop\">\n");
	for (int i = 0; i < 2 * (MAX_CHANNELS + 1); i++) {
		const struct link *link =
			&path->links[hop][i / (MAX_CHANNELS + 1)][i % (MAX_CHANNELS + 1)];

		if (link->count)
			draw_link(path, link);
		drawn += link->count;
	}
	if (!is_complete && (!drawn || hop == DDR_TO_SHIMS))
		aiectr_html_bar(path->page, (struct aiectr_html_bar){
						    .css = "on unknown",
						    .label = drawn ? "others" : "not measured",
						    .value = { "?" } });
	else if (!drawn)
		aiectr_html_markup(path->page, "<hr/>");
	aiectr_html_markup(path->page, "</div>\n");
}

static void draw_stage(struct aiectr_page *page, const char *name, bool limits, const char *remark,
		       const struct aiectr_html_bar *bar)
{
	aiectr_html_markup(page, "<div class=\"stage%s\">", limits ? " limiter" : "");
	aiectr_html_element(page, "strong", name);
	aiectr_html_element(page, "small", remark);
	if (bar)
		aiectr_html_bar(page, *bar);
	aiectr_html_markup(page, "</div>\n");
}

static struct aiectr_word channels_word(size_t count, bool is_complete)
{
	if (!count)
		return aiectr_word_of(is_complete ? "not used" : "unknown");
	return aiectr_word_of("%zu channel%s", count, aiectr_plural(count));
}

static void draw_ddr(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_scope *run = &report->run;
	const struct aiectr_scope_traffic *traffic =
		run->diagnosis.load_source == AIECTR_LOAD_STATIC ? &run->planned : &run->measured;
	double load = traffic->ddr_load;
	struct aiectr_html_bar bar = { .label = traffic->partial ? "at least" : "used",
				       .parts[AIECTR_CAUSE_TRAFFIC] = load,
				       .value = aiectr_percent_word(load) };
	struct aiectr_word peak = aiectr_value_word(1e9 * report->rates.ddr_gb_per_s,
						    AIECTR_FIGURE_BYTES_PER_S);

	if (isnan(load))
		draw_stage(page, "DDR", limiter_is(run, "ddr"),
			   channels_word(0, aiectr_shims_saw_nothing(&report->shims)).text, NULL);
	else
		draw_stage(page, "DDR", limiter_is(run, "ddr"),
			   aiectr_word_of("peak %s", peak.text).text, &bar);
}

static void draw_cores(struct aiectr_page *page, const struct aiectr_scope *run)
{
	double busy = aiectr_core_busy(&run->core);
	struct aiectr_word tile = aiectr_tile_word(run->core.tile);
	struct aiectr_html_bar bar = { .label = tile.text,
				       .parts = { busy },
				       .value = aiectr_percent_word(busy) };

	draw_stage(page, run->cores.count > 1 ? "Cores" : "Core", aiectr_code_limits(run),
		   run->cores.count > 1 ? aiectr_word_of("busiest of %zu", run->cores.count).text :
					  "",
		   &bar);
}

static void write_keys(const struct path *path, const struct aiectr_scope *run)
{
	const struct aiectr_channels *channels = aiectr_known_channels(run);
	struct aiectr_page *page = path->page;

	aiectr_picture_key(page, "compute", "compute");
	if (channels->count)
		aiectr_picture_key(page, "traffic", "traffic");
	if (path->has_latency)
		aiectr_picture_key(page, "latency", "latency");
	if (path->has_groups)
		aiectr_picture_key(page, NULL, "(+N): N more tiles use this channel.");
	if (path->channels[AIECTR_MODULE_MEMTILE])
		aiectr_picture_key(
			page, NULL,
			"Data may bypass the memory tiles, whose channels also carry results back.");
	if (limiter_is(run, "ddr") && !channels->ddr_floor)
		aiectr_picture_key(
			page, NULL,
			"DDR can limit below its peak: the shims' traffic includes their waits for it.");
}

void aiectr_html_path(struct aiectr_page *page, const struct aiectr_report *report,
		      const char *title)
{
	const struct aiectr_scope *run = &report->run;
	const struct aiectr_channels *channels = aiectr_known_channels(run);
	bool is_estimated = run->diagnosis.load_source == AIECTR_LOAD_STATIC;
	bool knows_memtiles = aiectr_all_channels_listed(run) &&
			      aiectr_role_count(report->layout, AIECTR_ROLE_MEMTILE_RUNNING);
	struct path path = { .page = page, .limiter = aiectr_limiting_channel(run) };
	bool knows_shims;

	if (!aiectr_scope_has_verdict(run) ||
	    !aiectr_picture_begin(page, "path", AIECTR_PICTURE_WIDTH, title))
		return;
	for (size_t i = 0; i < channels->count; i++)
		add_channel(&path, &channels->items[i]);
	knows_shims = (path.channels[AIECTR_MODULE_SHIM] && !channels->partial) ||
		      aiectr_shims_saw_nothing(&report->shims);
	aiectr_html_text(page, "in percent of the working time%s",
			 is_estimated ? "; the traffic is from the static estimate" : "");
	if (!path.limiter && !aiectr_code_limits(run) && !limiter_is(run, "ddr"))
		aiectr_html_text(page, "; which link the core waits for is not known");
	aiectr_picture_begin_bars(page);
	draw_ddr(page, report);
	draw_hop(&path, DDR_TO_SHIMS, knows_shims);
	draw_stage(page, "Shims", false,
		   channels_word(path.channels[AIECTR_MODULE_SHIM], knows_shims).text, NULL);
	if (report->board.info.memtile_rows) {
		draw_hop(&path, INTO_MEMTILES, knows_memtiles);
		draw_stage(page, "Memory tiles", false,
			   channels_word(path.channels[AIECTR_MODULE_MEMTILE], knows_memtiles).text,
			   NULL);
	}
	draw_hop(&path, INTO_CORES, knows_memtiles);
	draw_cores(page, run);
	aiectr_picture_end_bars(page);
	write_keys(&path, run);
	aiectr_picture_end(page);
}
