#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What the pages on formats show and promise.
. "$TOP/tests/cli/model.sh"

# json_block PAGE: its first example.
json_block() {
	awk '/^```/ { inside = !inside; block += inside; next }
		inside && block == 1' "$TOP/docs/$1"
}

test_the_examples_work_together() {
	json_block pcs.md >aie_pc_metadata.json
	json_block estimate.md >aie_kernel.json
	json_block formats.md >workload.json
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
