#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The waits inside a PC window, and the load on the shims. A VE2's port moves 10 GB/s, its DDR 170.
. "$TOP/tests/cli/model.sh"

# waiting_calls MICROSECONDS PERCENT [EVENT]: the window is open for 96%, and PERCENT is unstalled.
waiting_calls() {
	cat <<-EOF
		{"repeat": $1, "steps": [
			{"cycles": 1, "pc": "0x337e"},
			{"cycles": $((1250 * $2 / 100 - 2)), "pc": "0x400"},
			{"cycles": $((1200 - 1250 * $2 / 100)), "pc": "0x400", "events": ["${3:-lock_stall}"]},
			{"cycles": 1, "pc": "0x33a0"},
			{"cycles": 50, "pc": "0x3360", "events": ["lock_stall"]}]}
	EOF
}

# traffic MICROSECONDS PERCENT PORT...: those ports run for PERCENT of that time.
traffic() {
	microseconds=$1 percent=$2
	shift 2
	echo "{\"repeat\": $microseconds, \"steps\": [
		{\"cycles\": $((1250 * percent / 100)), \"ports\": {$(printf '"%s": "running",' "$@" | sed 's/,$//')}},
		{\"cycles\": $((1250 - 1250 * percent / 100))}]}"
}

quiet() {
	echo "{\"cycles\": $((1250 * $1))}"
}

# with_shims TILES STEP...: adds their program to workload.json, and sets its board to $BOARD.
with_shims() {
	jq --argjson shims "$(program "$@")" --arg board "${BOARD:-ve2}" \
		'.programs += [$shims + {module: "shim"}] | .board = $board' workload.json >changed.json
	mv changed.json workload.json
}

waits_inside() {
	workload "$(waiting_calls 100000 30 "$1")"
	exits 0 pc_window
	judged memory-bound 0.3 1e-6
	json '.method == "pc_window" and .waits_inside_window and warns("waits inside its window")' \
		'.window_share == 0.96 and .stall_share == 0.3' \
		'.tiles[0].counters == {compute_cycles: 120000000, total_cycles: 125000000}' \
		'[.timeline[].verdict] == ["memory-bound"]'
}
run_test waits_inside lock_stall
run_test waits_inside stream_stall
run_test waits_inside cascade_stall

test_minimal_is_fooled_and_says_how_to_confirm() {
	workload "$(waiting_calls 100000 30)"
	exits 0 pc_window --minimal
	judged compute-bound 0.96 1e-6
	json '.stall_share == null and .shims == null' 'any(.advice[]; startswith("Confirm with"))'
}

test_a_bank_conflict_inside_the_window_is_compute() {
	workload "$(waiting_calls 100000 30 memory_stall)"
	exits 0 pc_window
	judged compute-bound 0.96 1e-6
	json '.stall_share == 0.96' 'all(.advice[]; startswith("Confirm with") | not)'
}

test_a_small_disagreement_leaves_the_window_its_verdict() {
	workload "$(waiting_calls 100000 88)"
	exits 0 pc_window
	judged compute-bound 0.96 1e-6
	json '.stall_share == 0.88 and (.waits_inside_window | not) and .warnings == []'
	workload "$(waiting_calls 100000 84)"
	exits 0 pc_window
	json '.waits_inside_window and .compute_share == 0.84'
}

idle_gaps() {
	workload "$(waiting_calls 5000 30)" "$(gap 28000 "$1")"
	exits 0 pc_window --duration 1s
	judged memory-bound 0.3 0.005
	json '.idle_share | near(1 - 31 * 0.005; 0.01)'
	workload "$(calls 5000 90)" "$(gap 28000 "$1")"
	exits 0 pc_window --duration 1s
	judged compute-bound 0.9 0.005
	json '.stall_share | near(0.9; 0.005)'
}
run_test idle_gaps lock_stall
run_test idle_gaps disabled

test_idle_time_inside_the_window_is_still_idle() {
	workload "$(calls 5000 90)" '{"cycles": 1, "pc": "0x337e"}' "$(gap 28000)" \
		'{"cycles": 1, "pc": "0x33a0"}'
	exits 0 pc_window --duration 1s
	judged compute-bound 0.9 0.005
	json '.idle_share | near(1 - 31 * 0.005; 0.01)'
}

test_the_check_fits_the_two_counters_of_aie2() {
	workload "$(waiting_calls 100000 30)"
	BOARD=vek280 with_shims 0_0 "$(quiet 1)"
	exits 0 pc_window
	judged memory-bound 0.3 1e-6
}

test_a_check_gives_way_to_a_set() {
	workload "$(waiting_calls 100000 30)"
	exits 0 pc_window --metric compute_io_bound,execution
	json '.stall_share == null and all(.sets.execution.array.counts[]; .rotated | not)' \
		'any(.advice[]; startswith("Confirm with"))'
}

test_waits_that_a_set_counts_stand_in_for_the_check() {
	workload "$(waiting_calls 100000 30)"
	for set in speed_of_light stalls; do
		exits 0 pc_window --tiles 0_0 --metric compute_io_bound,$set
		judged memory-bound 0.3 0.01
		json '.waits_inside_window'
	done
	exits 0 pc_window --tiles 0_0 --metric compute_io_bound,heat_map
	json 'warns("stalls inside its PC window")'

	workload "$(calls 5000 90)" "$(gap 28000)"
	for set in speed_of_light stalls heat_map; do
		exits 0 pc_window --tiles 0_0 --metric compute_io_bound,$set --duration 1s
		judged compute-bound 0.9 0.005
		json 'warns("inside") | not'
	done
}

test_a_tile_that_rests_inside_its_window_leaves_its_neighbour_idle() {
	echo "{\"programs\": [$(program 0_0 "$(calls 5000 96)" "$(gap 28000)"),
		$(program 1_0 "$(calls 5000 50)" '{"cycles": 1, "pc": "0x337e"}' \
		'{"cycles": 34999999, "pc": "0x400", "events": ["lock_stall"]}')]}" >workload.json
	exits 0 pc_window --duration 330ms --tiles 0_0:1_0
	judged compute-bound 0.96 0.005
	json '.idle_share | near(28 / 33; 0.01)' '.waits_inside_window | not'
}

test_a_check_shares_its_counters() {
	workload "$(waiting_calls 100000 30)"
	with_shims 0_0 "$(traffic 1 50 mm2s0)"
	exits 0 pc_window --metric compute_io_bound,ddr_bandwidth --event core.active \
		--event core.lock_stall,core.instr_load
	json '.stall_share == 0.3 and .memory_load == 0.5 and .memory_load_from == "measured"' \
		'.events["core.active"].array.value == 125000000' \
		'.sets.ddr_bandwidth.array.figures.ddr_read_bandwidth.value == 5e9'
}

test_one_busy_channel_is_memory_bound() {
	workload "$(calls 100000 20)"
	with_shims 7_0 "$(traffic 1 90 s2mm1)"
	exits 0 pc_window --tiles 0_0
	json '.verdict == "memory-bound" and .memory_load_from == "measured" and (.memory_load | near(0.9; 1e-4))' \
		'.shims.busiest_channel == "write channel 1 of column 7"' \
		'any(.findings[].remedy; startswith("Spread the traffic"))'
}

test_many_channels_saturate_ddr() {
	workload "$(calls 100000 20)"
	with_shims 0_0:19_0 "$(traffic 1 20 mm2s0 mm2s1 s2mm0 s2mm1)"
	exits 0 pc_window
	json '.verdict == "memory-bound" and (.shims.channel_load | near(0.2; 1e-4))' \
		'.memory_load | near(80 * 0.2 * 10 / 170; 1e-4)' \
		'any(.findings[].remedy; contains("DDR itself is the limit"))'
	exits 0 stalls --ddr-bandwidth 1000
	json '.verdict == "latency-bound" and (.memory_load | near(0.2; 1e-4))' \
		'.shims.ddr_load | near(0.16; 1e-4)'
	exits 0 stalls --ddr-bandwidth 100
	json '.memory_load == 1 and warns("--ddr-bandwidth")'
}

test_the_shims_come_before_the_estimate() {
	cp "$EXAMPLES"/memory-bound/* .
	with_shims 0_0 "$(traffic 1 10 mm2s0)"
	exits 0 on_model --format json
	json '.verdict == "latency-bound" and .memory_load_from == "measured" and .estimate != null'
}

test_no_traffic_is_no_evidence() {
	workload "$(calls 100000 20)"
	exits 0 on_model --detail --start-pc 0x337e --stop-pc 0x33a0
	says out 'memory-bound' 'no evidence'
}

test_idle_time_does_not_dilute_the_load() {
	workload "$(calls 5000 20)" "$(gap 28000)"
	with_shims 0_0 "$(traffic 5000 80 mm2s0)" "$(quiet 28000)"
	exits 0 pc_window --duration 990ms
	json '.memory_load | near(0.8; 0.01)' '.verdict_ns | keys == ["memory-bound"]'
}

test_traffic_in_idle_time_is_no_load() {
	workload "$(calls 5000 96)" "$(gap 28000 disabled)"
	with_shims 0_0 "$(traffic 5000 10 mm2s0)" "$(quiet 3000)" "$(traffic 4000 96 mm2s0)" "$(quiet 21000)"
	exits 0 pc_window --duration 3300ms
	json '.verdict == "compute-bound" and (.memory_load | near(0.1; 0.02))'
}

test_two_counters_take_turns_at_every_channel() {
	for port in mm2s0 mm2s1 s2mm0 s2mm1; do
		workload "$(calls 100000 20)"
		BOARD=vek280 with_shims 0_0 "$(traffic 1 90 $port)"
		for metric in compute_io_bound compute_io_bound,ddr_bandwidth; do
			exits 0 pc_window --metric $metric
			judged memory-bound 0.2 1e-6
			json '.memory_load_from == "measured"' '.memory_load | near(0.9; 0.01)' \
				'.shims.lower_bound | not'
		done
	done
}

# The channel runs for a tenth of the time, and waits for DDR for most of the rest.
test_a_set_at_the_shims_leaves_the_waits_for_ddr_a_counter() {
	for board in ve2 npu4; do
		workload "$(calls 100000 20)"
		BOARD=$board with_shims 0_0 '{"cycles": 125, "ports": {"mm2s0": "running"}}' \
			'{"cycles": 1000, "events": ["dma_mm2s_0_memory_starvation"]}' '{"cycles": 125}'
		exits 0 pc_window --metric compute_io_bound,speed_of_light --duration 1s
		judged memory-bound 0.2 1e-6
		json '.memory_load | near(0.9; 0.01)'
	done
}

test_a_set_says_when_its_columns_miss_traffic() {
	workload "$(calls 100000 20)"
	with_shims 3_0 "$(traffic 1 50 mm2s0)"
	exits 0 pc_window --metric compute_io_bound,ddr_bandwidth --tiles 0_0
	json 'warns("shims outside its columns")'
	exits 0 pc_window --metric compute_io_bound,ddr_bandwidth
	json 'warns("shims outside") | not'
}

test_each_interval_has_its_own_load() {
	workload "$(calls 100000 20)"
	with_shims 0_0 "$(traffic 40000 96 mm2s0)" "$(traffic 60000 10 mm2s0)"
	exits 0 pc_window
	json '.memory_load | near(0.4 * 0.96 + 0.6 * 0.1; 0.03)' \
		'[.timeline[] | [.verdict, .end_ns / 1e6, .memory_load]] ==
			[["memory-bound", 40, 0.96], ["latency-bound", 100, 0.1]]'
}

test_phoenix_has_its_own_ddr_rate() {
	cp "$EXAMPLES"/memory-bound/* .
	BOARD=npu1 with_shims 0_0 "$(quiet 1)"
	exits 0 on_model --format json
	json '.ddr_gb_per_s == 15 and .estimate.ddr_gb_per_s == 15 and .port_bytes == 4'
}

run_tests
