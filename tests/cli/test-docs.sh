#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What the pages on formats show and promise.
. "$TOP/tests/cli/model.sh"

# json_block N: the Nth example of the page.
json_block() {
	awk -v wanted="$1" '/^```/ { inside = !inside; block += inside; next }
		inside && block == wanted' "$TOP/docs/formats.md"
}

test_the_examples_work_together() {
	json_block 1 >aie_pc_metadata.json
	json_block 2 >aie_kernel.json
	json_block 3 >workload.json
	exits 0 on_model --format json --interval 500us
	judged compute-bound 0.9 0.001
	json '.idle_share | near(28 / 33; 0.001)' '.estimate.mem_effcy == 4.5' '.warnings == []'
}

test_the_dump_of_the_page_on_layers_is_what_the_model_gives() {
	cp -r "$EXAMPLES/layers/." .
	exits 0 aiectr dtrace build
	"$BUILT/tests/play-ct" coalesced aiectr.ct build/aie_runtime_control.asm workload.json 2 \
		uc0=0,48000,128000,144000 | cmp - dtrace_dump.json
}

test_a_run_spares_the_files_of_its_estimate() {
	cp -r "$EXAMPLES/gemm/." .
	exits 2 stalls --static build -o build/external_buffer_id.json
	cmp build/external_buffer_id.json "$EXAMPLES/gemm/build/external_buffer_id.json"
	exits 2 stalls --dtype int8
	says err '--dtype is for a static estimate'
}

test_loops_nest_as_deep_as_promised() {
	steps=$(calls 2 20)
	for _ in $(seq 11); do
		steps="{\"repeat\": 2, \"steps\": [$steps]}"
	done
	workload "$steps"
	exits 0 pc_window
	json '.tiles[0].counters.total_cycles == 1250 * 4096'
}

run_tests
