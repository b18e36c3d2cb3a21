// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>

#include "profile/resources.h"
#include "profile/verdict.h"

/* Shares are ranked in this many steps, so that rounding errors do not shuffle equal ones. */
#define SHARE_STEPS 1e9

const char *const aiectr_cause_names[AIECTR_CAUSES] = { "compute", "traffic", "latency" };

/* Rotated counts are scaled up, so parts can add up to a little more than all of the time. */
static void add(struct aiectr_resources *list, struct aiectr_resource resource, const char *name)
{
	double sum = 0;

	for (int cause = 0; cause < AIECTR_CAUSES; cause++)
		sum += resource.parts[cause];
	for (int cause = 0; cause < AIECTR_CAUSES; cause++)
		resource.parts[cause] /= fmax(sum, 1);
	resource.busy_share = fmin(sum, 1);
	resource.place = list->count;
	snprintf(resource.name, sizeof(resource.name), "%s", name);
	aiectr_text_clean(resource.name);
	if (aiectr_append(list->items, list->count))
		list->items[list->count - 1] = resource;
}

static void add_core(struct aiectr_resources *list, struct aiectr_tile tile, double share)
{
	struct aiectr_resource core = { .kind = "core",
					.tile = aiectr_tile_word(tile),
					.parts[AIECTR_CAUSE_COMPUTE] = share };

	add(list, core, aiectr_word_of("core %s", core.tile.text).text);
}

static void add_channel(struct aiectr_resources *list, const struct aiectr_channel *channel)
{
	static const char *const kinds[] = {
		[AIECTR_MODULE_CORE] = "link",
		[AIECTR_MODULE_MEMTILE] = "memtile",
		[AIECTR_MODULE_SHIM] = "shim",
	};
	struct aiectr_resource resource = {
		.kind = kinds[channel->module],
		.is_s2mm = channel->is_s2mm,
		.parts[AIECTR_CAUSE_TRAFFIC] = channel->traffic,
		.parts[AIECTR_CAUSE_LATENCY] = channel->latency,
	};
	struct aiectr_word buffer;

	if (!channel->name || channel->module != AIECTR_MODULE_SHIM)
		resource.tile = aiectr_tile_word(channel->tile);
	add(list, resource, aiectr_channel_name(channel, &buffer));
}

static int busiest_first(const void *left, const void *right)
{
	const struct aiectr_resource *a = left, *b = right;
	double difference = round(SHARE_STEPS * a->busy_share) - round(SHARE_STEPS * b->busy_share);

	if (difference)
		return difference > 0 ? -1 : 1;
	return aiectr_compare(a->place, b->place);
}

struct aiectr_resources aiectr_resources_of(const struct aiectr_scope *scope)
{
	const struct aiectr_channels *channels = aiectr_known_channels(scope);
	double busy = aiectr_core_busy(&scope->core);
	struct aiectr_resources list = { 0 };

	if (!aiectr_scope_has_verdict(scope))
		return list;
	add_core(&list, scope->core.tile, busy);
	/* A core that rests while others work has a shorter working time of its own. */
	for (size_t i = 0; i < scope->cores.count; i++) {
		const struct aiectr_scope_core *core = &scope->cores.items[i];

		if (!aiectr_tile_equal(core->tile, scope->core.tile))
			add_core(&list, core->tile,
				 busy * aiectr_core_work(core) / aiectr_core_work(&scope->core));
	}
	for (size_t i = 0; i < channels->count; i++)
		add_channel(&list, &channels->items[i]);
	if (list.count)
		qsort(list.items, list.count, sizeof(*list.items), busiest_first);
	return list;
}
