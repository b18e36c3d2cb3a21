#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# A model that is sampled, as an NPU without tile access is. The seed is fixed, so the runs repeat.
. "$TOP/tests/cli/designs.sh"

WAIT='"pc": "0x100", "events": ["lock_stall"]'
STARVED='"events": ["dma_s2mm_0_stream_starvation"]'

# command_of GAP READ COMPUTE WRITE IDLE: those cycles follow each other, and the reads are one task.
command_of() {
	cat >workload.json <<-EOF
		{"board": "npu1", "programs": [
		 {"tiles": "0_0", "steps": [{"cycles": $(($1 + $2)), $WAIT}, {"cycles": $3, "pc": "0x400"},
		  {"cycles": $(($4 + $5)), $WAIT}]},
		 {"module": "shim", "tiles": "0_0", "steps": [
		  {"cycles": $1, $STARVED}, {"cycles": $2, "ports": {"mm2s0": "running"}, $STARVED}, {"cycles": $3, $STARVED},
		  {"cycles": $4, "ports": {"s2mm0": "running"}}, {"cycles": $5}]}]}
	EOF
}

sampled() {
	aiectr run --device status:model:workload.json --format json "$@"
}

# Each command and its idle time last 100 us, which is also the mean time between samples.
has_verdict() {
	command_of "$2" "$3" "$4" 5000 25000
	exits 0 sampled --duration 1s
	judged "$1" "$4 / 100000" 0.025
	json '.idle_share | near(0.2; 0.025)' ".memory_load | near([$3, 5000] | max / 100000; 0.025)"
}

test_the_error_is_that_of_a_proportion() {
	command_of 1 44999 50000 5000 25000
	exits 0 sampled --duration 1s
	json '.sampled.samples | near(7400; 400)' '.sampled.standard_error | near(0.0058; 0.0003)'
	json '.figures.sampling_error.value == .sampled.standard_error'
	for format in text markdown html; do
		exits 0 aiectr run --device status:model:workload.json --duration 1s --format $format
		says out 'Sampled, not counted' 'standard error of 0.6%'
	done
}

test_what_samples_cannot_see_is_unknown() {
	command_of 1 79999 15000 5000 25000
	exits 0 sampled --duration 100ms
	json '.verdict == "memory-bound" and (.reason | contains("may be latency"))' \
		'all(.what_if[]; .change != "less_latency") and (.rule | contains("latency") | not)'
	json '.shims == null and .launch_ns == null' \
		'[.figures | to_entries[] | select(.key | test("ddr|bytes|vector")) | .value.value] | all(. == null)'
}

test_too_few_samples_give_no_verdict() {
	command_of 1 9999 85000 5000 12400000
	exits 3 sampled --duration 500ms
	json '.compute_share == null and (.reason | contains("too few samples"))'
}

test_waiting_that_may_be_idle_time_gives_no_verdict() {
	BOARD=npu1 design "$(cores 0_0 scalar=3000)"
	exits 3 sampled --duration 100ms
}

# The example's core computes in 62 of each 500 cycles, and its write channel never waits for a result.
test_a_channel_that_has_a_task_only_while_data_moves_tells_no_idle_time() {
	jq '.board = "npu1"' "$TOP/docs/examples/latency-bound/workload.json" >workload.json
	exits 0 sampled --duration 500ms
	judged latency-bound 0.124 0.025
}

test_only_the_stalls_can_be_sampled() {
	command_of 1 44999 50000 5000 25000
	exits 0 sampled --duration 1s --metric stalls
	json '[.figures | to_entries[] | select(.key | endswith("lock_stall_share")) | .value.max] | any(. > 0)'
	exits 2 sampled --metric speed_of_light
	says err 'takes a counter, and this device has no tile access'
	exits 2 sampled --dry-run
	says err 'writes no register'
	exits 0 sampled --duration 100ms --start-pc 0x337e --stop-pc 0x33a0
	json '.method == "stalls" and warns("the PCs are not used")'
}

test_a_recording_gives_the_same_report() {
	command_of 1 44999 50000 5000 25000
	exits 0 sampled --duration 200ms --tiles 0_0 --record run.aiectr
	jq '[.sampled, .verdict, .compute_share, .resources, .timeline]' out >measured
	exits 0 aiectr report --format json run.aiectr
	equal "$(jq '[.sampled, .verdict, .compute_share, .resources, .timeline]' out)" "$(cat measured)"
	exits 3 aiectr report --format json --from 0s --to 10ms run.aiectr
}

test_a_ve2_has_no_status_query() {
	design "$(cores 0_0 scalar=9500)"
	exits 2 sampled
	says err 'a VE2 has no status query'
}

run_tests
run_test has_verdict compute-bound 1 9999 85000
run_test has_verdict memory-bound 1 79999 15000
run_test has_verdict latency-bound 70000 10000 15000
