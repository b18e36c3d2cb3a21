// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The targets whose files say what to measure, and on what. */

#include <stdlib.h>

#include "fuzz.h"

/* A run costs far more than reading a file does, so only one input in this many goes on to one. */
#define RUN_RARITY 8

static struct aiectr_plan *new_plan(void)
{
	struct aiectr_plan *plan = aiectr_plan_new();

	require(plan && !aiectr_plan_set_pcs(plan, 0x337e, 0x33a0), "a plan takes PCs");
	return plan;
}

static void use_plan(struct aiectr_plan *plan)
{
	if (choice(RUN_RARITY))
		aiectr_plan_free(plan);
	else if (choice(2))
		preview(plan);
	else
		run_briefly(small_device(), plan, NULL);
}

void fuzz_workload(void)
{
	struct aiectr_device *device = aiectr_device_open("model:" INPUT);

	if (is_accepted(device) && !choice(RUN_RARITY / 2)) {
		struct aiectr_plan *plan = new_plan();

		aiectr_plan_set_tiles(plan, "0_0");
		if (!choice(4))
			aiectr_plan_add_events(plan,
					       "memtile.dma_s2mm_stalled_lock:channel=3,memory.true");
		run_briefly(device, plan, NULL);
	}
	aiectr_device_close(device);
}

void fuzz_pc_file(void)
{
	struct aiectr_plan *plan = aiectr_plan_new();

	if (is_accepted(!aiectr_plan_load_pcs(plan, INPUT, choice(2) ? small_device() : NULL)))
		use_plan(plan);
	else
		aiectr_plan_free(plan);
}

void fuzz_xrt_ini(void)
{
	struct aiectr_ini *ini = aiectr_ini_load(INPUT);
	struct aiectr_plan *plan;

	if (!is_accepted(ini))
		return;
	plan = new_plan();
	is_accepted(!aiectr_plan_apply_ini(plan, ini));
	is_accepted(!aiectr_plan_add_profile_sets(plan, ini));
	aiectr_plan_set_interval(plan, aiectr_ini_profile_interval_ns(ini));
	for (size_t i = 0; aiectr_ini_warning(ini, i); i++)
		aiectr_plan_add_warning(plan, aiectr_ini_warning(ini, i));
	aiectr_ini_free(ini);
	use_plan(plan);
}

void fuzz_metric_set(void)
{
	static const char *const generations[] = { "aie2", "aie2p", "aie2ps" };
	const char *name = choice(4) ? "./" INPUT : "./" INPUT ":1";
	struct aiectr_listing *listing = aiectr_listing_of_metrics(name, generations[choice(3)]);
	struct aiectr_plan *plan;
	enum aiectr_format format;

	if (!is_accepted(listing))
		return;
	format = begin_output(2);
	end_output(aiectr_listing_write(listing, format, output));
	aiectr_listing_free(listing);
	plan = new_plan();
	is_accepted(!aiectr_plan_add_metric(plan, name, "0_0"));
	use_plan(plan);
}
