#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The top limiter, where the time goes, and time by kernel.
. "$TOP/tests/cli/designs.sh"

# limited_by ID SHARE CORE [SHIM]: the two are what cores and shims take. The shims' counters take turns.
limited_by() {
	# shellcheck disable=SC2086 # lists of words
	design "$(cores 0_0 $3)" "$(shims ${4:-0_0 mm2s0=0})"
	exits 0 pc_window --tiles 0_0 --metric "compute_io_bound${SETS-,stalls}"
	json ".top_limiter | .id == \"$1\" and (.share | near($2; ${4:+0.02 +} 0.001))" \
		'[.top_limiter.breakdown[]] | add | near(1; 1e-6)'
}
run_test limited_by compute 0.9 'scalar=4600 memory_stall=4400'
run_test limited_by bank_conflicts 0.9 'scalar=4400 memory_stall=4600'
run_test limited_by compute 0.95 scalar=9500 '0_0 mm2s0=9000'
run_test limited_by shim_channel 0.95 scalar=9000 '0_0 mm2s0=9500'
run_test limited_by shim_channel 0.9 'scalar=2000 stream_stall=8000' '0_0 mm2s0=9000'
run_test limited_by ddr '20 * 0.5 / 17' scalar=2000 '0_0:19_0 mm2s0=5000'
run_test limited_by latency '1 - 0.2 - 0.1' scalar=2000 '0_0 mm2s0=1000'
run_test limited_by stream_stall 0.7 'scalar=2000 stream_stall=7000' '0_0 mm2s0=1000'
run_test limited_by lock_stall 0.5 'scalar=2000 stream_stall=3000'
run_test limited_by outside_kernel 0.7 'scalar=2000 wrapper=7000'

test_waiting_that_nothing_explains() {
	SETS='' limited_by waiting 0.8 scalar=2000
	json '.top_limiter.breakdown | .lock_stall == null and .vector == null and .rest == 0.8'
}

test_the_parts_add_up() {
	design "$(cores 0_0 vector=3000 scalar=1000 memory_stall=500 wrapper=200 stream_stall=1500 \
		cascade_stall=800)"
	exits 0 pc_window --metric compute_io_bound,speed_of_light --tiles 0_0 --duration 320ms
	json '.top_limiter.breakdown | [.vector - 0.3, .other_compute - 0.1, .bank_conflicts - 0.05,
		.outside_kernel - 0.02, .stream_stall - 0.15, .cascade_stall - 0.08, .lock_stall - 0.3,
		.rest] | all(near(0; 0.002))'
	exits 0 on_model --detail --metric compute_io_stalls,stalls --tiles 0_0
	says out 'Where the working time of tile 0_0 goes' 'bank conflicts 800 us 5.0%' \
		'other compute 6.72 ms 42.0%' 'waiting for a lock 4.8 ms 30.0%' 'in all 16 ms 100.0%' \
		"Top limiter waiting for a lock: that takes 30% of tile 0_0's time"
}

test_stalls_that_coincide_do_not_exceed_the_waiting() {
	workload '{"repeat": 2000, "steps": [{"cycles": 4000, "pc": "0x400"},
		{"cycles": 6000, "pc": "0x400", "events": ["lock_stall", "stream_stall"]}]}'
	exits 0 stalls --metric compute_io_stalls,stalls
	json '.top_limiter.breakdown | .lock_stall == 0.3 and .stream_stall == 0.3 and .rest == 0'
}

test_tiles_with_one_window_are_one_kernel() {
	design "$(cores 0_0:0_1 scalar=2000)" "$(cores 1_0 scalar=3000)" \
		"$(START=0x3000 cores 2_0 scalar=9000)"
	jq -n '{compute_io_bound: (["0_0", "0_1", "1_0", "2_0", "3_0"] | map({(.): {stop_pc: "0x33a0",
		start_pc: (if . == "2_0" then "0x3000" else "0x337e" end)}}) | add)}' >aie_pc_metadata.json
	exits 0 on_model --format json
	json '[.kernels[] | [.start_pc, .tiles, .tile_count, .busiest_tile, .verdict]] ==
		[[12288, "2_0", 1, "2_0", "compute-bound"], [13182, "0_0:0_1, 1_0", 3, "1_0", "memory-bound"]]' \
		'[.kernels[] | [.compute_cycles, .compute_ns, .compute_share, .share_of_all]] ==
		[[2000 * 9000, 14.4e6, 0.9, 9 / 16], [2000 * 7000, 4.8e6, 0.3, 7 / 16]]'
	exits 0 on_model --detail
	says out '0x337e-0x33a0 0_0:0_1, 1_0 43.8% 4.8 ms 30.0% memory-bound'
	exits 0 on_model --format json --metric compute_io_stalls
	json '.kernels | length == 1 and (.[0] | .start_pc == null and .tile_count == 4)'
	exits 0 on_model --detail --tiles 2_0
	never_says out 'Time by kernel'
	never_says out 'Where the working time'
}

test_nothing_follows_without_a_verdict() {
	set -- '.top_limiter == null and .kernels == [] and .roofline == null and .findings == []'
	kernel 1e6 x:input:1e6:100:int8
	design "$(cores 0_0 scalar=2000)"
	exits 3 pc_window --tiles 1_0
	json "$1"
	exits 0 on_model --format json --metric stalls
	json "$1"
}

run_tests
