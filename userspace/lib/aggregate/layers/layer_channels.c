// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Converts the cycle counts of shim channels and links into shares of a layer's time. A link is a
 * stream port of a traced core.
 */

#include <math.h>

#include "aggregate/layers/internal.h"
#include "diagnose/descriptors.h"
#include "profile/verdict.h"

/* The counters are not read in the same cycle, so a share can come out above 1, and is capped. */
static void add_shares(struct aiectr_channels *list, struct aiectr_channel channel, double cycles)
{
	if (!channel.running)
		return;
	channel.running = fmin(channel.running / cycles, 1);
	channel.traffic = fmin(channel.traffic / cycles, 1);
	channel.latency = fmin(channel.latency / cycles, 1 - channel.traffic);
	aiectr_channels_add(list, channel);
}

/*
 * A trace does not say which port a slot watched, nor its direction, so all links are listed as
 * inputs. They say nothing about DDR. So the list counts as partial if the core is not fully busy,
 * or if there is an estimate.
 */
static void list_links(const struct aiectr_report *report, struct aiectr_layer_result *layer)
{
	struct aiectr_scope *scope = &layer->scope;
	struct aiectr_channels *list = &scope->measured.list;

	for (size_t i = 0; i < layer->lane->read_count; i++) {
		const struct aiectr_read *read = &layer->lane->reads[i];
		struct aiectr_channel link = {
			.module = AIECTR_MODULE_CORE,
			.tile = { read->column, read->row - report->board.info.first_core_row },
			.is_s2mm = true
		};

		if (read->meaning != AIECTR_MEANS_LINK ||
		    !aiectr_scan_u32(read->name + strlen(AIECTR_LINK_PREFIX), &link.number))
			continue;
		link.name = aiectr_scope_text(scope, "port slot %u of tile %s", link.number,
					      aiectr_tile_word(link.tile).text);
		link.running = link.traffic = (double)layer->gains[i];
		add_shares(list, link, layer->all_cycles);
	}
	list->partial = scope->planned.list.count ||
			aiectr_core_busy(&scope->core) < aiectr_thresholds.core_full;
}

static void fill_sums(const struct aiectr_layer_result *layer,
		      const struct aiectr_layer_traffic *sums, struct aiectr_scope_traffic *traffic)
{
	traffic->partial = traffic->list.partial = sums->partial;
	traffic->ddr_load = sums->ddr_cycles / layer->all_cycles;
	traffic->list.ddr_floor = sums->has_waits ? 0 : fmax(traffic->ddr_load, 0);
	if (!sums->partial) {
		traffic->bytes = sums->bytes / (double)layer->runs;
		traffic->tensor_bytes = sums->tensor_bytes / (double)layer->runs;
	}
}

/* Layers are many, so each lists only its busiest channel of each direction. */
static void fill_measured(struct aiectr_layer_result *layer)
{
	const struct aiectr_layer_traffic *sums = &layer->measured;
	struct aiectr_scope_traffic *traffic = &layer->scope.measured;
	enum aiectr_direction direction = sums->busiest[AIECTR_WRITE_DDR].running >
					  sums->busiest[AIECTR_READ_DDR].running;

	fill_sums(layer, sums, traffic);
	traffic->list.ddr_floor = fmin(traffic->list.ddr_floor, 1);
	if (!sums->busiest[direction].running) {
		/* The shims moved data in other layers, so this zero is a measurement. */
		aiectr_channels_add(&traffic->list, aiectr_shim_channel(0, 0, 0));
		return;
	}
	for (int i = 0; i < AIECTR_DIRECTIONS; i++)
		add_shares(&traffic->list, sums->busiest[i], layer->all_cycles);
	traffic->spread = (struct aiectr_channel_spread){
		.all = { sums->way_cycles[AIECTR_READ_DDR], sums->way_cycles[AIECTR_WRITE_DDR] },
		.busiest = sums->channel_cycles,
		.busiest_way = direction,
	};
}

/*
 * Whether the estimate must be ignored: it contradicts the shims' counters, or it is unconfirmed
 * and would change the verdict that the core's waits give.
 */
static bool estimate_is_doubtful(const struct aiectr_report *report,
				 const struct aiectr_layer_result *layer)
{
	const struct aiectr_channels *list = &layer->scope.planned.list;
	double busy = aiectr_core_busy(&layer->scope.core);
	bool none_counted = report->shims.finding != AIECTR_SHIMS_UNCOUNTED &&
			    !report->shims.partial && !layer->measured.known;
	bool may_be_low = report->runs_assumed &&
			  aiectr_channels_load(list) < aiectr_thresholds.memory_full;

	/* One measured channel has moved more than the estimate gives its busiest channel. */
	if (layer->measured.partial && !layer->planned.partial &&
	    AIECTR_ESTIMATE_FIT * layer->measured.channel_cycles > layer->planned.channel_cycles)
		return true;
	return (none_counted || may_be_low) &&
	       aiectr_judge(busy, list).verdict != aiectr_judge(busy, NULL).verdict;
}

/* An estimated share above 1 is kept, since it shows that the estimate does not fit. */
static void fill_planned(const struct aiectr_report *report, struct aiectr_layer_result *layer)
{
	const struct aiectr_layer_traffic *sums = &layer->planned;
	struct aiectr_scope_traffic *traffic = &layer->scope.planned;
	struct aiectr_channel busiest =
		aiectr_shim_channel(0, 0, sums->channel_cycles / layer->all_cycles);

	fill_sums(layer, sums, traffic);
	busiest.name = AIECTR_UNPLACED_CHANNEL;
	aiectr_channels_add(&traffic->list, busiest);
	layer->plan_set_aside = aiectr_channels_load(&traffic->list) <=
					aiectr_thresholds.plausible_load &&
				estimate_is_doubtful(report, layer);
	if (layer->plan_set_aside)
		traffic->list.count = 0;
}

void aiectr_layer_fill_traffic(const struct aiectr_report *report, struct aiectr_layer_result *layer)
{
	if (!layer->all_cycles)
		return;
	if (layer->planned.known)
		fill_planned(report, layer);
	if (layer->measured.known)
		fill_measured(layer);
	else
		list_links(report, layer);
}

/* Another core may have been traced for less time, so its links' shares are scaled down. */
void aiectr_layers_join_links(struct aiectr_layer_results *results)
{
	struct aiectr_layer_result *busiest = results->busiest->layers;

	for (size_t i = 0; i < results->count && results->capture->is_trace; i++) {
		const struct aiectr_layer_result *layer = results->items[i];
		const struct aiectr_channels *links = &layer->scope.measured.list;

		for (size_t n = 0; n < links->count && layer != busiest; n++)
			add_shares(&busiest->scope.measured.list, links->items[n],
				   fmax(busiest->all_cycles / layer->all_cycles, 1));
	}
}

void aiectr_lane_list_channels(const struct aiectr_lane_result *result, struct aiectr_channels *list)
{
	double cycles = 0, ddr_cycles = 0;

	aiectr_for_each_layer(layer, result) {
		const struct aiectr_channels *own = &layer->scope.measured.list;

		if (!layer->chosen)
			continue;
		cycles += layer->all_cycles;
		ddr_cycles += own->ddr_floor * layer->all_cycles;
		list->partial |= own->partial;
		/* Only a traced core has links, and it has one layer. */
		for (size_t i = 0; i < own->count; i++) {
			if (own->items[i].module == AIECTR_MODULE_CORE)
				aiectr_channels_add(list, own->items[i]);
		}
	}
	for (unsigned int column = 0; column < AIECTR_SHIM_COLUMNS; column++) {
		for (int port = 0; port < AIECTR_SHIM_PORTS; port++)
			add_shares(list, result->channels[column][port], cycles);
	}
	list->ddr_floor = cycles ? ddr_cycles / cycles : 0;
}
