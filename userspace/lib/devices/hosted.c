// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Does for the engine in the library what the module does for it in the kernel. */

#include "devices/hosted.h"

int aiectr_hosted_init(struct aiectr_hosted *hosted)
{
	struct aiectr_engine *engine = &hosted->engine;
	size_t tiles = aiectr_engine_tiles(engine);

	engine->bus = &hosted->bus;
	engine->stranded = aiectr_calloc(tiles, sizeof(*engine->stranded));
	hosted->tiles = aiectr_calloc(tiles, sizeof(*hosted->tiles));
	hosted->units = aiectr_calloc(tiles * AIECTR_CORE_COUNTERS, sizeof(*hosted->units));
	aiectr_engine_describe(engine, &hosted->device.board.info);
	return engine->stranded && hosted->tiles && hosted->units ? 0 : -1;
}

void aiectr_hosted_free(struct aiectr_hosted *hosted)
{
	free(hosted->engine.stranded);
	free(hosted->tiles);
	free(hosted->units);
}

int aiectr_hosted_start(struct aiectr_device *device, const struct aiectr_request *request,
			struct aiectr_ioc_start *start)
{
	struct aiectr_hosted *hosted = aiectr_hosted_of(device);
	struct aiectr_arming *holder;
	int err;

	if (hosted->arming.running)
		return aiectr_fail(EALREADY, "%s: a run is under way", device->name);
	err = aiectr_arming_init(&hosted->arming, &hosted->engine, hosted->tiles, request);
	if (!err)
		err = aiectr_arming_start(&hosted->arming, start->flags & AIECTR_START_FORCE,
					  &start->conflict, &holder);
	if (err)
		return aiectr_fail(-err, "%s: cannot start the counters: %s", device->name,
				   strerror(-err));

	for (u32 i = 0; i < request->counter_count; i++)
		hosted->units[i] = request->counters[i].unit;
	return 0;
}

void aiectr_hosted_read(struct aiectr_hosted *hosted, struct aiectr_reading *reading, u32 count)
{
	if (reading->sparse)
		aiectr_arming_sample_sparse(&hosted->arming);
	else
		aiectr_arming_sample(&hosted->arming);
	for (u32 i = 0; i < count; i++)
		reading->values[i] = aiectr_arming_value(&hosted->arming, hosted->units[i]);
	reading->begin_ns = hosted->arming.begin_ns;
	reading->end_ns = hosted->arming.end_ns;
}
