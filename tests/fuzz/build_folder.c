// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The input is a build folder's MLIR, its core's program and its xclbin, all at once. */

#include <stdlib.h>
#include <unistd.h>

#include "fuzz.h"

void fuzz_build_folder(void)
{
	static const char *const names[] = { "aie.mlir", "core_0_2.elf", "final.xclbin",
					     "insts.bin" };
	const struct aiectr_design_options how = {
		.size = sizeof(how),
		.path = choice(2) ? "." : NULL,
		.opened = "final.xclbin",
	};
	struct aiectr_plan *plan = aiectr_plan_new();
	struct aiectr_estimate *estimate = NULL;
	char *line;

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		unlink(names[i]);
		require(!link(i < 3 ? INPUT : FIXTURE("insts.bin"), names[i]),
			"the fixture is there");
	}
	line = aiectr_plan_use_design(plan, small_device(), &how, &estimate);
	require(line, "a folder with control code fails no run");
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		unlink(names[i]);
	free(line);
	aiectr_estimate_free(estimate);
	aiectr_plan_free(plan);
}
