#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Where a run stands under its ceilings. A run takes 16 ms, and an int8 core does 1.28e12 op/s.
. "$TOP/tests/cli/designs.sh"

# roofline KEY VALUE...: to six digits.
roofline() {
	json "[$(printf '.roofline.%s / (%s), ' "$@") 1] | all(near(1; ${ERROR:-1e-6}))"
}

# The same for what rests on the shims' counters, which take turns.
counted() {
	ERROR=0.02 roofline "$@"
}

notes() {
	json ".roofline.notes | length == 1 and (.[0] | contains(\"$1\"))"
}

test_under_the_compute_ceiling() {
	design "$(cores 0_0:0_3 scalar=9000)" "$(shims 0_0 mm2s0=2000 s2mm0=500)"
	kernel 30e9 x:input:32e6:1:int8 y:output:8e6:1:int32
	exits 0 stalls --tiles all
	counted bytes '2500 * 16000' intensity '60e9 / 40e6' bandwidth.share '40e6 / 0.016 / 20e9'
	roofline achieved '60e9 / 0.016' compute.rate '4 * 1.28e12' bandwidth.rate '2 * 10e9' ridge '5.12e12 / 20e9' \
		ceiling 5.12e12 share '3.75 / 5.12'
	json '.roofline | .limit == "compute" and .bytes_from == "measured" and .cores == 4 and
		.notes == [] and .per == "second" and (.compute.unverified or .bandwidth.unverified | not)'
	exits 0 on_model --detail --metric compute_io_stalls
	says out 'Achieved 3.75 Top/s: 73.2% of the 5.12 Top/s that the cores allow' \
		'kop/B' 'measured at the shims' 'Bandwidth 20 GB/s (2 shim channels); 12.'
}

test_under_the_channels_by_the_estimate() {
	design "$(cores 0_0 scalar=3000)"
	kernel 1e9 x:input:16e6:8:bf16 y:output:32e6:1
	exits 0 stalls --tiles all
	roofline intensity '2e9 / 160e6' compute.rate '2 * 256 * 1.25e9' ceiling '12.5 * 20e9' \
		share '2e9 / 0.016 / 250e9'
	json '.roofline | .limit == "bandwidth" and .bytes_from == "static" and .channels == 2'
}

test_ddr_is_the_slope_where_it_is_lower() {
	design "$(cores 0_0 scalar=3000)" "$(shims 0_0:9_0 mm2s0=5000 mm2s1=5000)"
	kernel 1e9 x:input:1600e6:1:int8
	exits 0 stalls --tiles all
	roofline bandwidth.rate 170e9
	counted share '1600e6 / 0.016 / 170e9'
	json '.roofline.bandwidth | .of == "DDR" and .unverified'
	exits 0 stalls --tiles all --ddr-bandwidth 125
	counted share '100 / 125'
	json '.roofline.bandwidth.unverified == false'
	exits 0 stalls --tiles all --ddr-bandwidth 50
	json '.roofline | .bandwidth == null and .share == null'
	notes 'times what DDR can move'
}

test_idle_time_is_left_out_and_runs_are_counted() {
	design "$(cores 0_0 scalar=9000 | then_idle 16 lock_stall)"
	kernel 5e9 x:input:8e6:1:int8
	exits 0 stalls --tiles all --duration 96ms --runs 3
	json '.roofline.achieved / (10e9 / 0.016) | near(1; 0.002)'
	exits 0 stalls --tiles all --duration 96ms
	roofline intensity '10e9 / 8e6' ceiling 1.28e12
	json '.roofline | .achieved == null and .share == null'
	notes --runs
}

test_some_of_the_design_s_tiles() {
	design "$(cores 0_0:0_3 scalar=2 vector=8998)"
	kernel 30e9 x:input:32e6:1:int8
	exits 0 stalls --minimal
	json '.roofline | .compute == null and .ceiling == null and .share == null'
	notes "3.26 times what the 1 measured core can have done in int8. Measure all"
	roofline achieved 3.75e12
	kernel 3e9 x:input:32e6:1:int8
	exits 0 stalls --minimal
	notes 'Only 1 of the 144 cores was measured'
	exits 0 stalls --tiles all --record run.rec
	exits 0 aiectr report run.rec --tiles 0_0 --format json
	json '.roofline | .compute == null and .share == null'
	notes 'the cores that --tiles leaves out'
	exits 0 aiectr report run.rec --tiles 0_0:0_3 --format json
	roofline compute.rate '4 * 1.28e12'
	# Cores without a PC window count too.
	echo '{"compute_io_bound": {"0_0": {"start_pc": "0x337e", "stop_pc": "0x33a0"}}}' \
		>aie_pc_metadata.json
	for sets in '' ,speed_of_light ',speed_of_light --minimal'; do
		# shellcheck disable=SC2086 # an option may follow
		exits 0 on_model --format json --metric compute_io_bound$sets
		json '.roofline | .cores == 4 and .notes == []'
	done
}

# no_ceiling TEXT FILTER TENSOR...
no_ceiling() {
	text=$1 filter=$2
	shift 2
	design "$(cores 0_0 scalar=9000)"
	kernel 1e6 "$@"
	amend "$filter"
	exits 0 stalls --tiles all
	json '.roofline | .compute == null and .share == null and .bandwidth.share > 0'
	notes "$text"
}
run_test no_ceiling 'element type of w: --dtype' . x:input:8:1:int8 w:weight:8:1
run_test no_ceiling 'known for float32 on aie2ps' . x:input:8:1:fp32
run_test no_ceiling 'known for int16 x int8 on aie2ps' . x:input:8:1:int16 w:weight:8:1:int8
run_test no_ceiling reads . x:input:8:1:int8 w:weight:8:1:int16 b:weight:8:1:int32
run_test no_ceiling 'only for multiply' '.operations[0].kind = "reduce"' x:input:8:1:int8

test_an_operation_can_say_what_it_multiplies() {
	design "$(cores 0_0 scalar=9000)"
	kernel 1e6 x:input:8:1:int8 w:weight:8:1:int8 bias:weight:8:1:int32
	amend '.operations[0].reads = [{tensor: "x"}, {tensor: "w"}]'
	exits 0 stalls --tiles all
	roofline compute.rate 1.28e12
}

test_unverified_figures_are_flagged() {
	BOARD=npu4 design "$(cores 0_0 scalar=9000)"
	kernel 1e6 x:input:8:1:int16
	exits 0 on_model --detail --metric compute_io_stalls
	says out '(1 core, int16; unverified)' '(1 shim channel; unverified)'
}

test_bytes_that_are_not_counted_are_the_estimate_s() {
	BOARD=vek280 design "$(cores 0_0 scalar=3000)" "$(shims 0_0 mm2s0=5000 s2mm0=5000)"
	kernel 1e9 x:input:40e6:1:int8 y:output:40e6:1
	exits 0 stalls --tiles all --minimal
	roofline bytes 80e6 compute.rate '2 * 256 * 1.25e9' bandwidth.rate '2 * 4 * 1.25e9'
	json '.roofline.bytes_from == "static"'
}

test_an_estimate_that_the_shims_contradict() {
	design "$(cores 0_0 scalar=3000)" "$(shims 0_0 mm2s0=5000)"
	kernel 1e9 x:input:40e6:1:int8
	exits 0 stalls --tiles all
	counted intensity '2e9 / 80e6'
	notes 'times its bytes'
}

test_without_operations_the_checklist_asks_for_them() {
	design "$(cores 0_0 scalar=9000)"
	kernel 0 x:input:8e6:1
	exits 0 stalls --tiles all
	json '.roofline == null and any(.advice[]; contains("For a roofline") and contains("--macs"))'
	exits 0 stalls --tiles all --macs 1e9 --dtype int8
	roofline share '2e9 / 0.016 / 1.28e12'
}

# A block of the tutorial is 48 x 1024 x 1024 multiply-accumulates, and 15000 of them make a run.
tutorial() {
	cp "$EXAMPLES/tutorial/$1"/* .
	exits 0 on_model --format json --metric compute_io_bound,speed_of_light
	json ".verdict == \"$2\" and [.findings[].id] - [${5:-}] == $3 and .warnings == []" \
		'.roofline.bytes / .estimate.ddr_transfer_bytes | near(1; 0.02)' \
		'.roofline.compute.share - .top_limiter.breakdown.vector | near(0; 0.001)'
	counted intensity "2 * 48 * 1024 * 1024 / (2 * 48 * 1024 + 1024 * 1024 / $4)"
}
run_test tutorial before memory-bound '["reread_tensor"]' 1
# Here bank conflicts are just at their threshold, so that finding may or may not appear.
run_test tutorial after compute-bound '[]' 15000 '"bank_conflicts"'

run_tests
