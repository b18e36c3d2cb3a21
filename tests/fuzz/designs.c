// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The targets whose files come from a compiler, or describe a design. */

#include <stdlib.h>
#include <unistd.h>

#include "fuzz.h"

#define EMITTED "emitted.json"

void fuzz_core(void)
{
	static const struct aiectr_pcs_options ways[] = {
		{ .size = sizeof(*ways) },
		{ .size = sizeof(*ways), .stop_at_return = true },
		{ .size = sizeof(*ways), .has_dispatch_pc = true, .dispatch_pc = 0x28 },
		{ .size = sizeof(*ways), .function = "gemm" },
		{ .size = sizeof(*ways),
		  .function = "nn::gemm<64>,main",
		  .has_stop_pc = true,
		  .stop_pc = 0x44 },
	};
	struct aiectr_pcs *pcs = aiectr_pcs_new();

	for (size_t i = 0; i < ARRAY_SIZE(ways); i++) {
		enum aiectr_format format;

		if (choice(2) || !is_accepted(!aiectr_pcs_find(pcs, INPUT, &ways[i])))
			continue;
		format = begin_output(2);
		end_output(aiectr_pcs_write(pcs, format, output));
	}
	aiectr_pcs_free(pcs);
}

static void read_back(const struct aiectr_estimate *estimate)
{
	char *text = aiectr_estimate_kernel_json(estimate);
	struct aiectr_estimate *again;

	if (!is_accepted(text))
		return;
	write_file(EMITTED, text, strlen(text));
	again = aiectr_estimate_load(EMITTED);
	require(again, "what --emit writes can be read");
	aiectr_estimate_free(again);
	free(text);
}

static struct aiectr_plan *stalls_plan(void)
{
	struct aiectr_plan *plan = aiectr_plan_new();

	require(plan && !aiectr_plan_set_metric(plan, "compute_io_stalls") &&
			!aiectr_plan_set_tiles(plan, "0_0"),
		"a plan can be made");
	aiectr_plan_set_minimal(plan, choice(2));
	return plan;
}

static void write_script(const struct aiectr_estimate *estimate)
{
	struct aiectr_plan *plan = stalls_plan();

	free(aiectr_plan_dtrace_script(plan, estimate));
	aiectr_plan_free(plan);
}

static void estimate_from(const char *path, const char *aie_config)
{
	const struct aiectr_estimate_options how = {
		.size = sizeof(how),
		.macs = choice(4) ? 0 : 1 << 24,
		.dtypes = choice(4) ? NULL : "int8",
		.aie_config = aie_config,
		.dma_table = choice(2),
	};
	struct aiectr_estimate *estimate = aiectr_estimate_load_with(path, &how);
	enum aiectr_format format;

	if (!is_accepted(estimate))
		return;
	format = begin_output(2);
	end_output(aiectr_estimate_write(estimate, format, output));
	if (!choice(4))
		read_back(estimate);
	if (!choice(16))
		write_script(estimate);
	if (!choice(16))
		run_briefly(small_device(), stalls_plan(), estimate);
	aiectr_estimate_free(estimate);
}

/* The kind of file is told by its content, so several targets differ only in their seeds. */
void fuzz_estimate(void)
{
	estimate_from(INPUT, NULL);
}

/* The input is the file of --aie-config, unless it brings the names of the buffers. */
void fuzz_companions(void)
{
	static const char buffers[] = "external_buffer_id.json";
	bool assembly = choice(2);

	require(!link(assembly ? FIXTURE("code.asm") : FIXTURE("insts.bin"), "CODE"),
		"the fixture is there");
	estimate_from("CODE", if_unpacked(buffers) ? NULL : INPUT);
	unlink("CODE");
}
