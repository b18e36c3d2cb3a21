#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Plans and their refusals. Register values are those that AMD's aie_dtrace writes for the same sets.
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
	leaves 0 0x3ff00=0x25230905 0x31000=0x8a8a8686 0x3100c=0x92928e8e
	# group_stall and active, on channels 3 and 4, which are events 110 and 111 over there.
	leaves 3 0x37504=0x15151110 0x34508=0xe 0x3401c=22 0x34020=28 0x11000=0x6f6f6e6e
	json '[.groups[] | [.kind, (.tiles | length), [.counters[].how]]] ==
		[["shim", 36, ["exact", "exact", "exact", "exact"]],
		 ["core", 1, ["exact", "exact", "borrowed", "borrowed"]]]'
}

# shim_set SET PORTS CONTROL0 CONTROL1
shim_set() {
	workload "$(calls 1 20)"
	exits 0 on_model --dry-run --format json --metric "$1"
	leaves 0 "0x3ff00=$2" "0x31000=$3" "0x3100c=$4"
}
run_test shim_set ddr_bandwidth 0x25230905 0x8a8a8686 0x92928e8e
run_test shim_set peak_read_bandwidth 0x905 0x87878686 0x8b8b8a8a
run_test shim_set peak_write_bandwidth 0x2523 0x87878686 0x8b8b8a8a
run_test shim_set detailed_ddr_read_bandwidth:1 0x9 0x1d1d8686 0x21212525
run_test shim_set detailed_ddr_write_bandwidth 0x23 0x1a1a8686 0x22221e1e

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

test_an_arming_has_one_session_and_no_checks() {
	workload "$(calls 1 20)"
	exits 0 arm_plan --format json --metric compute_io_bound,stalls --start-pc 0x337e --stop-pc 0x33a0
	json '[.writes[].session] | unique == ["arming"]' 'all(.groups[]; .kind == "core")'
	exits 2 aiectr arm --format json
	says err '--format is for --dry-run'
}

test_an_arming_names_the_counters_that_ran_out() {
	workload "$(calls 1 20)"
	echo kept >plan.txt
	exits 2 arm_plan --metric heat_map,stalls -o plan.txt
	says err 'no room for core.lock_stall of stalls' 'counter 2 of tile 0_0 is held by heat_map' \
		'counter 3 of the memory module of tile 0_0 is held by stalls'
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
	says err 'channel=2' 'selector 1 of memory tile 0_0 is held by memtile.dma_s2mm_finished_bd:channel=1'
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
