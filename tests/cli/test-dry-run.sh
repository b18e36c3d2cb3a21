#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Plans and their refusals. Ports and events are those that AMD's aie_dtrace chooses for the same
# sets, but in slots from 7 and counters from 5 downwards. port_running_7 is event 0xa2.
. "$TOP/tests/cli/model.sh"

# leaves ROW OFFSET=VALUE...: the plan's last write to each, in that row of column 0.
leaves() {
	row=$1
	shift
	for pair; do
		json "[.writes[] | select(.column == 0 and .row == $row and .offset == $((${pair%=*})))] |
			last.value == $((${pair#*=}))"
	done
}

arm_plan() {
	aiectr arm --device model:workload.json --dry-run "$@"
}

test_the_pc_window() {
	workload "$(calls 1 20)"
	exits 0 pc_window --dry-run --minimal
	leaves 3 0x38020=0x8000337e 0x38024=0x800033a0 0x38028=0x80000000 0x3802c=0x80003fff \
		0x37528=0 0x3752c=0 0x37504=0x15151110
	json '[.writes[].offset] | unique | length == 7' '.writes | last.address == 3372292'
}

test_the_cross_checks() {
	workload "$(calls 1 20)"
	exits 0 pc_window --dry-run
	# Combos 0 and 1, events 7 and 8: a write channel's stream starvation OR NOT its port's idle.
	leaves 0 0x34400=0x9d1fa11e 0x34404=0x303 0x31014=0x07070808
	# group_stall and active, on channels 13 and 12, which are events 120 and 119 over there.
	leaves 3 0x37504=0x15151110 0x34508=0xe 0x34044=22 0x34040=28 0x1100c=0x78787777
	json '[.groups[] | [.kind, (.tiles | length), ([.counters[].how] | unique)]] ==
		[["shim", 36, ["exact", "rotated"]], ["memtile", 72, ["rotated"]],
		 ["core", 1, ["borrowed", "exact"]], ["core", 143, ["exact"]]]'
}

# shim_set SET SLOTS_7_TO_4 COUNTERS_5_AND_4 COUNTERS_3_AND_2
shim_set() {
	workload "$(calls 1 20)"
	exits 0 on_model --dry-run --format json --metric "$1"
	leaves 0 "0x3ff04=$2" "0x31014=$3" "0x3100c=$4"
}
run_test shim_set ddr_bandwidth 0x05092325 0xa2a29e9e 0x9a9a9696
run_test shim_set peak_read_bandwidth 0x05090000 0xa2a2a3a3 0x9e9e9f9f
run_test shim_set peak_write_bandwidth 0x23250000 0xa2a2a3a3 0x9e9e9f9f
run_test shim_set detailed_ddr_read_bandwidth:1 0x09000000 0xa2a21d1d 0x25252121
run_test shim_set detailed_ddr_write_bandwidth 0x23000000 0xa2a21a1a 0x1e1e2222

test_text_shows_turns_and_like_tiles_once() {
	workload "$(calls 1 20)"
	exits 0 on_model --dry-run --metric compute_io_bound,heat_map,stalls --start-pc 0x337e --stop-pc 0x33a0
	says out 'In core tile 0_0' 'In core tiles 0_1:0_3, 1_0:35_3' 'rotated, 50%' '0x37504 = 0x15151110'
	equal "$(awk 'length > 80' out)" ''
}

test_no_command_is_started() {
	workload "$(calls 1 20)"
	exits 0 stalls --dry-run -- touch started
	[ ! -e started ]
}

test_an_arming_has_one_session_and_times_the_work() {
	workload "$(calls 1 20)"
	exits 0 arm_plan --format json --metric compute_io_bound,stalls --start-pc 0x337e --stop-pc 0x33a0
	json '[.writes[].session] | unique == ["arming"]' \
		'[.groups[] | select(.kind != "core") | [.kind, (.counters | length)]] == [["shim", 2]]'
	exits 2 aiectr arm --format json
	says err '--format is for --dry-run'
}

test_an_arming_names_the_counters_that_ran_out() {
	workload "$(calls 1 20)"
	echo kept >plan.txt
	exits 2 arm_plan --metric heat_map,stalls -o plan.txt
	says err 'no room for core.lock_stall of stalls' 'counter 2 of tile 0_0 is held by heat_map' \
		'counter 0 of the memory module of tile 0_0 is held by stalls'
	equal "$(cat plan.txt)" kept
}

test_an_arming_names_the_mask() {
	workload "$(calls 1 20)"
	exits 2 arm_plan --metric heat_map --event core.group_stall:mask=0x2
	says err 'stall mask of tile 0_0 is held by heat_map'
}

test_an_arming_names_the_selectors() {
	workload "$(calls 1 20)"
	exits 2 arm_plan --metric compute_io_stalls \
		--event "$(printf 'memtile.dma_s2mm_finished_bd:channel=%d\n' 0 1 2 | paste -sd,)"
	says err 'channel=2' 'selector 0 of memory tile 0_0 is held by memtile.dma_s2mm_finished_bd:channel=1'
}

test_a_run_names_the_mask_that_its_verdict_holds() {
	workload "$(calls 1 20)"
	exits 2 stalls --event core.group_stall:mask=0x10
	says err 'stall mask of tile 0_0 is held by compute_io_stalls'
}

test_a_bad_event_is_refused() {
	workload "$(calls 1 20)"
	exits 2 stalls --event core.lock_stall, --event core.active
	says err '--event: '
}

run_tests
