// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Times a function with a region around its launch of a kernel, and without. */

#include "aiectr.h"
#include "base/clock.h"

#define ROUNDS 5
/* The ring holds them all. */
#define CALLS (1 << 17)

static volatile uint64_t result;

static uint64_t launch_nothing(uint64_t frame)
{
	return frame;
}

/* To the compiler, this is as opaque as a function of another library. */
static uint64_t (*volatile launch)(uint64_t frame) = launch_nothing;

static __attribute__((noinline)) void bare(uint64_t frame)
{
	result = launch(frame);
}

static __attribute__((noinline)) void marked(uint64_t frame)
{
	uint64_t call = aiectr_region_begin("kernel", "stage", frame, 0);

	result = launch(frame);
	aiectr_region_end(call);
}

static double least_ns(void (*work)(uint64_t))
{
	uint64_t least = UINT64_MAX;

	for (int round = 0; round < ROUNDS; round++) {
		uint64_t ns = aiectr_clock_ns();

		for (uint64_t frame = 0; frame < CALLS; frame++)
			work(frame);
		ns = aiectr_clock_ns() - ns;
		least = ns < least ? ns : least;
	}
	return (double)least / CALLS;
}

int main(void)
{
	struct aiectr_regions_options options = { sizeof(options), (uint64_t)ROUNDS * CALLS,
						  .allow_no_device = true };
	double baseline_ns = least_ns(bare);

	printf("A call with a region, nothing attached: %.1f ns (without the region: %.1f ns)\n",
	       least_ns(marked), baseline_ns);
	if (aiectr_regions_attach(NULL, NULL, &options))
		return 1;
	printf("The same, attached with no device: %.0f ns\n", least_ns(marked));
	aiectr_report_free(aiectr_regions_detach());
	return 0;
}
