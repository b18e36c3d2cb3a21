#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What docs/formats.md shows and promises.
. "$TOP/tests/cli/model.sh"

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
