#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2 --columns 0,4 --workload tests/vm/observed.json --copy docs/examples/share.sh
# board: --icount --columns 0,4 --workload tests/vm/observed.json --copy docs/examples/share.sh
# board: --icount --board npu4 --kernel 6.12 --workload tests/vm/observed.json --copy docs/examples/share.sh
# Several observers of one application. Its share is 0.6 of the working time, and its load 0.2.
. ./board.sh

if grep -qsx 0x17f0 $SIM/device; then
	# Tile 0_0 is in row 2 there, and aie2p has other offsets.
	bus=accel CONTROL1=0x231504 PC_EVENT0=0x232020 STALL_MASK=0x234508
else
	load
	bus=$(cat $DEVICE/bus)
fi
# On the mmio bus the array works by itself.
work='aie-app --runs 3 --length 100ms --depth 2'
[ "$bus" != mmio ] || work='sleep 0.2'

set_up() {
	[ "$bus" = accel ] || load
	trap 'kill -9 $(jobs -p) 2>/dev/null || true; wait' EXIT
}

keep_working() {
	[ "$bus" != mmio ] || return 0
	aie-app --runs 100000 --length 100ms --depth 2 &
	sleep 0.1
}

waits() {
	aiectr run --format json --metric compute_io_stalls "$@"
}

# in_background OPTION...: starts an attached run as process $watcher, and waits until it counts.
in_background() {
	aiectr run --format json --metric compute_io_stalls "$@" >watched 2>/dev/null &
	watcher=$!
	eventually counts_waits
}

start_service() {
	aiectr arm --follow --metric compute_io_stalls &
	service=$!
	eventually cat $TILE/snapshot
}

counts_waits() {
	equal "$(peek $CONTROL1)" 0x1c1c1616
}

counts_a_window() {
	equal "$(peek $PC_EVENT0)" 0x8000337e
}

is_clean() {
	equal "$(peek $CONTROL1) $(peek $PC_EVENT0) $(peek $STALL_MASK)" '0x00000000 0x00000000 0x000001ff'
}

field() {
	tr ' ' '\n' <$TILE/snapshot | sed -n "s/^$1=//p"
}

is_right() {
	json '.compute_share | near(0.6; 0.02)'
}

is_whole() {
	is_right
	json '.warnings == [] and .lost_intervals == 0'
}

# It takes a whole round of turns, which a short run may lack.
has_the_load() {
	json '.memory_load_from == "measured" and (.memory_load | near(0.2; 0.05))'
}

service_is_right() {
	eventually grep state=armed $TILE/snapshot
	near "$(/root/share.sh 0.2)" 0.6 0.01
}

# shellcheck disable=SC2086 # a command and its options
a_command_is_measured_beside_the_service() {
	set_up
	start_service
	arming=$(field arming)
	exits 0 waits -- $work
	is_whole
	equal "$(field yielded_ns)" 0
	[ "$(field total_cycles)" -gt 200000000 ]
	exits 0 pc_window -- $work
	is_whole
	[ "$(field yielded_ns)" -gt 150000000 ]
	exits 0 aiectr run --format json --metric compute_io_stalls,execution,packets -- $work
	json '.compute_share | near(0.6; 0.02)' '.warnings == []'
	equal "$(field arming)" "$arming"
	keep_working
	service_is_right
	aiectr disarm
	is_clean
}

the_service_says_what_it_lost_to_another_metric() {
	set_up
	start_service
	keep_working
	eventually grep state=armed $TILE/snapshot
	(sleep 0.1 && pc_window --duration 200ms >report) &
	exits 1 /root/share.sh 0.6
	says err 'had the counters for 0.2'
	wait $!
	mv report out
	is_whole
	service_is_right
}

a_killed_run_gives_the_counters_back() {
	set_up
	start_service
	keep_working
	aiectr run --start-pc 0x337e --stop-pc 0x33a0 --duration 100s &
	eventually counts_a_window
	says $TILE/snapshot state=displaced
	stop $!
	service_is_right
	stop $service
	is_clean
}

a_killed_service_does_not_disturb_a_run() {
	set_up
	start_service
	keep_working
	eventually grep state=armed $TILE/snapshot
	(sleep 0.15 && kill -9 $service) &
	exits 0 waits --duration 300ms
	is_whole
	is_clean
}

an_arming_shares_but_never_yields() {
	set_up
	keep_working
	aiectr arm --metric compute_io_stalls
	exits 0 waits --duration 300ms
	is_whole
	exits 1 pc_window
	says err "'aiectr arm' left it running"
	exits 1 aiectr arm --metric compute_io_stalls
	service_is_right
	aiectr disarm
	is_clean
}

two_attached_runs_share() {
	set_up
	keep_working
	in_background --duration 900ms
	exits 0 waits --duration 600ms
	is_whole
	has_the_load
	wait $watcher
	mv watched out
	is_whole
	has_the_load
	is_clean
}

an_attached_run_yields_to_a_later_one() {
	set_up
	keep_working
	in_background --duration 700ms
	exits 0 pc_window --duration 200ms
	is_whole
	wait $watcher
	mv watched out
	is_right
	json 'warns("another program took the counters")' '.coverage < 0.8'
	is_clean
}

# shellcheck disable=SC2086 # a command and its options
a_command_is_measured_beside_an_attached_run() {
	set_up
	aiectr run --metric compute_io_stalls --duration 100s >/dev/null 2>&1 &
	sleep 0.1
	exits 0 pc_window -- $work
	is_whole
}

if [ "$bus" != accel ]; then
	run_test a_command_is_measured_beside_the_service
	run_test the_service_says_what_it_lost_to_another_metric
	run_test a_killed_run_gives_the_counters_back
	run_test a_killed_service_does_not_disturb_a_run
	run_test two_attached_runs_share
fi
if [ "$bus" = mmio ]; then
	run_test an_arming_shares_but_never_yields
else
	run_test an_attached_run_yields_to_a_later_one
	run_test a_command_is_measured_beside_an_attached_run
fi
