#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Idle time changes no verdict, and neither does any doubt about the hardware.
. "$TOP/tests/cli/model.sh"

# bursts METHOD SWITCH IDLE_EVENT VERDICT PERCENT: 5 ms of work in each 33 ms frame.
bursts() {
	SWITCH=${2#none}
	workload "$(gap 50070 "$3")" \
		"{\"repeat\": 30, \"steps\": [$(calls 5000 "$5"), $(gap 28033 "$3")]}"
	exits 0 "$1"
	judged "$4" "$5 / 100" 0.001
	json '.idle_share | near(1 - 150 / 1041.06; 0.001)'
}

# steady METHOD SWITCH: long enough for the counters to wrap.
steady() {
	SWITCH=$2
	workload "$(calls 1 20)"
	exits 0 "$1" --duration 8s
	judged memory-bound 0.2 0.001
}

for method in pc_window stalls; do
	for switch in none pc_silent_when_disabled; do
		for event in lock_stall disabled; do
			run_test bursts $method $switch $event compute-bound 88
			run_test bursts $method $switch $event memory-bound 20
		done
	done
	for switch in stop_cycle_uncounted counters_saturate zero_control_stops \
		pc_range_exclusive pc_pulses_in_stall; do
		run_test steady $method $switch
	done
done

test_saturating_counters_lose_intervals_aloud() {
	SWITCH=counters_saturate
	workload "$(calls 1 20)"
	exits 0 pc_window --duration 8s
	json '.lost_intervals == 2 and .coverage < 1 and warns("2 lost intervals")'
}

test_a_pc_that_runs_ahead_is_caught_by_the_other_method() {
	SWITCH=pc_runs_ahead
	workload '{"cycles": 900, "pc": "0x3360", "events": ["lock_stall"]}' \
		'{"cycles": 99, "pc": "0x337e"}' '{"cycles": 1, "pc": "0x33a0"}'
	exits 0 pc_window --minimal
	json '.verdict == "compute-bound"' \
		'any(.advice[]; startswith("Confirm with --metric compute_io_stalls"))'
	exits 0 pc_window
	judged memory-bound 0.1 1e-6
	exits 0 stalls
	judged memory-bound 0.1 1e-6
}

test_the_tail_of_a_gap_at_the_start_is_not_waiting() {
	workload "$(gap 730)" "$(calls 2000 90)" "$(gap 30000)"
	exits 0 pc_window
	judged compute-bound 0.9 0.001
}

test_a_gap_of_a_millisecond_is_idle() {
	workload "$(calls 2033 90)" "$(gap 1000)"
	exits 0 pc_window --duration 1s
	judged compute-bound 0.9 0.001
}

test_a_shorter_gap_is_waiting() {
	workload "$(calls 901 90)" "$(gap 900)"
	exits 0 pc_window --duration 1s
	judged memory-bound 0.45 0.001
	json '.idle_share == 0'
	workload "$(calls 2003 70)" "$(gap 950)"
	exits 0 pc_window --duration 1s
	judged memory-bound '2003 * 0.7 / 2953' 0.001
}

test_a_tile_is_not_idle_while_another_computes() {
	echo "{\"programs\": [$(program 0_0 "$(calls 1 20)"),
		$(program 1_0 "$(calls 1000 90)" "$(gap 2000)")]}" >workload.json
	exits 0 stalls --tiles all --duration 900ms
	judged memory-bound 0.3 1e-6
	json '.busiest_tile == "1_0" and .idle_share == 0'
}

test_long_waits_that_an_estimate_explains_are_pointed_out() {
	workload "$(calls 1000 90)" "$(gap 4000)"
	echo '{"tensors": [{"name": "x", "role": "input", "bytes": 40000000}],
		"transfers": [{"tensor": "x", "direction": "read"}]}' >aie_kernel.json
	exits 0 pc_window --duration 1s --runs 200
	json 'warns("waiting 1 ms or more for data, and the memory load is 80%")'
}

test_idle_time_is_no_part_of_the_memory_load() {
	workload "$(calls 5000 20)" "$(gap 28033)"
	echo '{"tensors": [{"name": "x", "role": "input", "bytes": 40000000}],
		"transfers": [{"tensor": "x", "direction": "read"}]}' >aie_kernel.json
	exits 0 pc_window --duration 990ms --runs 30
	json '.verdict == "memory-bound" and (.memory_load | near(0.8; 0.002))'
}

test_bursts_too_short_to_measure_get_no_verdict() {
	workload "$(gap 5033)" "$(calls 150 90)"
	exits 3 pc_window --duration 1s
	json '.reason | contains("bursts too short")'
	exits 0 pc_window --duration 1s --interval 20us
	judged compute-bound 0.9 0.001
}

test_a_lesser_tile_does_not_stand_in_for_the_busiest() {
	echo "{\"programs\": [$(program 0_0 "$(gap 5033)" "$(calls 150 90)"),
		$(program 1_0 "$(gap 5033 disabled)" "$(calls 150 20)")]}" >workload.json
	exits 3 stalls --tiles all --duration 1s
	json '.reason | contains("tile 0_0")'
}

test_a_core_that_only_waits_gets_no_verdict() {
	workload "$(gap 100000)"
	exits 3 stalls
	json '.reason | contains("nothing but wait")'
}

run_tests
