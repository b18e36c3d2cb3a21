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

test_the_readme_takes_a_build_directory_to_a_verdict() {
	cp -r "$EXAMPLES/gemm/." .
	sed -n '/cd docs.examples.gemm/,/^$/s/^ *aiectr/aiectr/p' "$TOP/README.md" >steps
	exits 0 sh -e steps
	says out 'memory-bound:' 'from PC 0x337e to 0x33a0' 'from the static estimate' 'MemEffcy 4.5'
}

# follow PAGE BLOCKS: each block of its commands is run, and must print the lines of the block after it.
follow() {
	cp -r "$EXAMPLES/$1/." .
	awk '/^```sh/ { file = "step" ++n; next } /^```/ { file = file ? "" : "shown" n; next }
		file && $0 != "..." { print >file }' "$TOP/docs/$1.md"
	equal "$(echo step* shown*)" "$({ seq -f step%g "$2" && seq -f shown%g "$2"; } | xargs)"
	for n in $(seq "$2"); do
		exits 0 sh -e "step$n"
		while read -r line; do
			says out "$(echo "$line" | tr -s ' ')"
		done <"shown$n"
	done
}

test_the_tutorial_prints_what_it_shows() {
	follow tutorial 5
	says before.html '<svg'
}

test_the_page_on_layers_prints_what_it_shows() {
	follow layers 3
	says net.html '<svg' softmax
	"$BUILT/tests/play-ct" coalesced aiectr.ct workload.json 2 uc0=0,48000,128000,144000 |
		cmp - dtrace_dump.json
}

test_a_run_spares_the_files_of_its_estimate() {
	cp -r "$EXAMPLES/gemm/." .
	exits 2 stalls --static build -o build/external_buffer_id.json
	cmp build/external_buffer_id.json "$EXAMPLES/gemm/build/external_buffer_id.json"
	exits 2 stalls --macs 8
	says err '--macs is for a static estimate'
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
