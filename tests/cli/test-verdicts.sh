#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Verdicts on the model, against figures that follow from each workload's own description.
. "$TOP/tests/cli/model.sh"

# example VERDICT WINDOW_SHARE STALLS_SHARE LOAD: the load is the estimate's, or that of shims that agree.
example() {
	cp "$EXAMPLES/$1"/* .
	exits 0 on_model --format json
	judged "$1" "$2" 1e-6
	json ".memory_load | near($4; 1e-6)" '.memory_load_from != "wait_share"' '.warnings == []' \
		'.method == "pc_window" and .runs == 1 and .samples == 10' \
		'.tiles[0].counters.total_cycles == 125000000'
	exits 0 stalls --duration 5s --runs 50
	judged "$1" "$3" 1e-6
	json ".memory_load | near($4; 1e-6)" '.method == "stalls" and .samples == 500' \
		'.tiles[0].counters.total_cycles == 6250000000'
}
run_test example compute-bound '2350 / 2500' '2362 / 2500' '102400000 / 8 / 125000000'
run_test example memory-bound '80 / 320' '92 / 320' '800000000 / 8 / 125000000'
run_test example latency-bound '50 / 500' '62 / 500' '16000000 / 8 / 125000000'

# trace FILE VERDICT WINDOW_SHARE STALLS_SHARE CYCLES
trace() {
	cp "$SHARED/samples/traces/$1" workload.json
	exits 0 pc_window
	judged "$2" "$3" 0.001
	json ".tiles[0].counters.total_cycles == $5"
	exits 0 stalls --duration 1s
	judged "$2" "$4" 0.001
}
run_on_traces trace

test_json_has_its_documented_keys() {
	workload "$(calls 100000 20)"
	exits 0 pc_window
	json '.schema == 1 and .source == "model" and .modelled and .generation == "aie2ps"' \
		'.clock_hz == 1250000000 and (.board | contains("model"))' \
		'.memory_load == 0.8 and .memory_load_from == "wait_share"' \
		'.lost_intervals == 0 and .dropped_samples == 0 and .idle_share == 0 and .coverage == 1' \
		'[has("runs", "command_status", "estimate")] | all' \
		'.runs == null and .command_status == null and .estimate == null' \
		'.tiles[0] | .tile == "0_0" and .column == 0 and .row == 3 and .compute_share == 0.2' \
		'.tiles[0].counters == {compute_cycles: 25000000, total_cycles: 125000000}'
}

test_text_has_verdict_then_evidence_then_advice() {
	workload "$(calls 100000 20)"
	exits 0 on_model --detail --start-pc 0x337e --stop-pc 0x33a0
	equal "$(head -n 1 out)" 'memory-bound: the core waits for data 80% of the time'
	head -n 3 out >top
	says top 'from a model, not from silicon' 'Board: '
	equal "$(grep -xE 'Evidence|What to try' out | xargs)" 'Evidence What to try'
	says out 'compute share 20.0% < 85%, memory load 80.0% >= 40%' '"waits for data"' \
		'gaps shorter than 1 ms count as waiting'
}

test_timeline_merges_intervals_that_agree() {
	workload "$(calls 30000 90)" "$(calls 30000 96)" "$(calls 20000 10)" "$(gap 10000)" \
		"$(calls 20000 70)"
	exits 0 pc_window
	json '[.timeline[] | [.verdict, .end_ns / 1e6]] ==
		[["compute-bound", 60], ["memory-bound", 80], ["idle", 90], ["balanced", 110]]'
}

test_the_verdict_that_holds_longest_prevails() {
	workload "$(calls 60000 90)" "$(calls 40000 10)"
	exits 0 pc_window
	judged compute-bound 0.58 1e-6
	json '.verdict_ns == {"compute-bound": 60000000, "memory-bound": 40000000}'
	exits 0 on_model --detail --start-pc 0x337e --stop-pc 0x33a0
	says out 'compute share 90.0% >= 85%' 'compute-bound for 60 ms, memory-bound for 40 ms' \
		'for the longest part of the run'
}

test_a_short_interval_does_not_outvote_the_run() {
	workload "$(calls 560 96)" "$(gap 440)"
	exits 0 pc_window --duration 1s --interval 20us
	judged memory-bound '0.56 * 0.96' 1e-6
}

test_the_busiest_tile_decides() {
	echo "{\"programs\": [$(program 0_0:1_1 "$(calls 100000 20)"),
		$(program 7_3 "$(calls 100000 90)")]}" >workload.json
	exits 0 stalls --tiles all
	judged compute-bound 0.9 1e-6
	json '.busiest_tile == "7_3" and (.tiles | length) == 144' \
		'[.tiles[] | select(.verdict == "memory-bound").tile] == ["0_0", "0_1", "1_0", "1_1"]' \
		'.tiles[2] | .verdict == "no-data" and .compute_share == null'
	exits 0 on_model --detail --metric compute_io_stalls
	says out 'Never ran 0_2:1_3, 2_0:6_3, 7_0:7_2, 8_0:35_3'
}

test_a_bank_conflict_is_not_waiting() {
	workload '{"cycles": 30, "pc": 0, "events": ["memory_stall"]}' \
		'{"cycles": 60, "pc": 0}' \
		'{"cycles": 5, "pc": 0, "events": ["stream_stall", "lock_stall"]}' \
		'{"cycles": 5, "pc": 0, "events": ["cascade_stall"]}'
	exits 0 stalls
	judged compute-bound 0.9 1e-6
}

test_pcs_that_are_never_reached_change_no_verdict() {
	workload "$(calls 100000 90)"
	exits 0 pc_window --start-pc 0x1000 --stop-pc 0x1010
	judged compute-bound 0.9 1e-6
	json '.window_share == null and warns("never reached the start PC")'
	exits 3 pc_window --start-pc 0x1000 --stop-pc 0x1010 --minimal
	json '.verdict == "no-data" and .compute_share == null and .memory_load == null' \
		'.reason | contains("never reached the start PC 0x1000")'
}

test_a_window_that_never_closes_changes_no_verdict() {
	workload "$(calls 100000 20)"
	exits 0 pc_window --stop-pc 0x1010
	judged memory-bound 0.2 1e-6
	json 'warns("never the stop PC")'
	exits 3 pc_window --stop-pc 0x1010 --minimal
	json '.reason | contains("never the stop PC 0x1010")'
}

test_a_window_that_sticks_later_changes_no_verdict() {
	workload "$(calls 50000 20)" '{"cycles": 1, "pc": "0x337e"}' "$(gap 500000 disabled)"
	exits 0 pc_window
	judged memory-bound 0.2 0.001
	json 'warns("window")'
}

test_one_long_call_is_not_an_open_window() {
	workload '{"cycles": 1, "pc": "0x337e"}' '{"cycles": 6000000000, "pc": 64}' \
		'{"cycles": 1, "pc": "0x33a0"}'
	exits 0 pc_window
	judged compute-bound 1 0
	json '.warnings == []'
}

test_a_tile_without_a_program_gives_no_data() {
	workload "$(calls 1000 90)"
	exits 3 stalls --tiles 5_1
	json '.reason | contains("only cores outside --tiles computed")'
}

estimate_with_load() {
	echo "{\"tensors\": [{\"name\": \"x\", \"role\": \"input\", \"bytes\": $((10000000 * $1))}],
		\"transfers\": [{\"tensor\": \"x\", \"direction\": \"read\"}]$2}" >aie_kernel.json
}

# The pipeline overlaps well, so neither halved alone gains more than about a tenth.
test_both_at_their_limit_is_balanced() {
	workload "$(calls 100000 94)"
	estimate_with_load 95
	exits 0 pc_window --minimal
	json '.verdict == "balanced" and .memory_load == 0.95'
}

# With one run, the load of 0.08 would make this latency-bound. There were ten.
test_an_assumed_number_of_runs_changes_no_verdict() {
	workload "$(calls 100000 20)"
	estimate_with_load 80
	exits 0 pc_window --minimal --duration 1s
	json '.runs == 1 and .runs_assumed and .verdict == "memory-bound" and .what_if == []'
	says err 'one run of the design is assumed'
	exits 0 pc_window --minimal --duration 1s --runs 10
	json '.verdict == "memory-bound" and .memory_load == 0.8 and .memory_load_from == "static"'
}

test_an_estimate_that_nothing_confirms_is_marked() {
	workload "$(calls 100000 95)"
	estimate_with_load 80
	exits 0 pc_window
	json '.verdict == "compute-bound" and .memory_load_from == "static"'
	exits 0 on_model --detail --start-pc 0x337e --stop-pc 0x33a0 --runs 1
	says out 'nothing that was counted confirms it'
}

test_an_estimate_of_traffic_that_the_shims_did_not_see_changes_no_verdict() {
	workload "$(calls 100000 20)"
	estimate_with_load 10
	exits 0 pc_window
	json '.verdict == "memory-bound" and .what_if == [] and warns("the shims counted none of its transfers")'
	exits 0 pc_window --minimal
	json '.verdict == "latency-bound" and .memory_load_from == "static"'
	estimate_with_load 10 ', "board": "vek280"'
	exits 0 pc_window --minimal
	json '.verdict == "memory-bound" and warns("it is for another generation")'
}

test_an_estimate_that_does_not_fit_is_set_aside() {
	workload "$(calls 100000 20)"
	estimate_with_load 106
	exits 0 pc_window
	json '.memory_load_from == "wait_share" and warns("does not describe this run")'
	estimate_with_load 105
	exits 0 pc_window
	json '.memory_load_from == "static"'
	estimate_with_load 10 ', "complete": false, "reason": "a loop"'
	exits 0 pc_window
	json '.memory_load_from == "wait_share" and warns("it is incomplete")'
	echo '{"tensors": [{"name": "x", "role": "input", "bytes": 1}], "transfers": []}' >aie_kernel.json
	exits 0 pc_window
	json '.verdict == "memory-bound" and warns("no transfers")'
}

test_a_short_activity_draws_a_warning() {
	workload "$(calls 90000 20)"
	exits 0 pc_window
	json 'warns("fewer than ten samples")'
	exits 0 pc_window --interval 500us
	json '.warnings == [] and .samples == 180'
}

# An interval's end cuts the work into 1.2 ms at 0.82 and 0.8 ms at 0.98.
test_a_piece_of_a_short_burst_does_not_outvote_the_whole() {
	workload "$(gap 8800 disabled)" "$(calls 1200 82)" "$(calls 800 98)" "$(gap 9200 disabled)"
	exits 0 stalls
	judged compute-bound 0.884 0.001
}

run_tests
