#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --workload tests/vm/perf-workload.json --kernel 6.1 --columns 0,4
# board: --icount --workload tests/vm/perf-workload.json --board vek280 --kernel 6.12 --columns 0,4
# Stock perf on our PMU. The array counts 1.25 cycles in a nanosecond.
. ./board.sh

PMU=/sys/bus/event_source/devices/aiectr0
HERE=col=0,row=0

# count SECONDS EVENT...: leaves perf's figures in the file out, a line for each event.
count() {
	seconds=$1
	shift
	for event; do
		set -- "$@" -e "aiectr0/$event/"
		shift
	done
	perf stat -a -x ' ' -o counts "$@" sleep "$seconds"
	grep aiectr0/ counts >out
}

# share N: of all cycles, for the Nth event. The line ends with its running time and percentage.
share() {
	awk "NR == $1 { print \$1 / (1.25 * \$3 * 100 / \$4) }" out
}

# start_perf EVENT...: counts them in the background until end_perf.
start_perf() {
	rm -f go ready
	mkfifo go
	perf stat -a -x ' ' -o counts "$@" sh -c 'touch ready; cat go' &
	perf=$!
	trap 'kill -9 $perf 2>/dev/null || true; echo 1 >/sys/devices/system/cpu/cpu0/online' EXIT
	eventually test -e ready
}

end_perf() {
	: >go
	wait "$perf"
	grep aiectr0/ counts >out
}

test_perf_lists_the_events() {
	load
	perf list >out
	says out aiectr0/lock_stall,col=?,row=?/ aiectr0/shim.port_running_0,col=?,port=?/
}

test_perf_agrees_with_aiectr_run() {
	exits 0 stalls --duration 500ms
	waits=$(gojq '.tiles[0].counters | .wait_cycles / .total_cycles' out)
	count 1 "lock_stall,$HERE" "active,$HERE"
	near "$(share 1) / $waits" 1 0.01
	near "$(share 1)" 0.25 0.0025
	near "$(share 2)" 1 0.01
	equal "$(peek $((0x331504)) 2>/dev/null || peek $CONTROL1)" 0x00000000
}

test_perf_prints_intervals() {
	perf stat -a -x ' ' -I 100 -o counts -e "aiectr0/lock_stall,$HERE/" sleep 1
	awk '/aiectr0/ && $4 > 9e7 { print $2, $3, $4, $5 }' counts >out
	[ "$(wc -l <out)" -ge 3 ]
	near "$(share 2)" 0.25 0.02
}

test_every_module_and_term() {
	count 1 "memory.conflict_dm_bank_2,$HERE" shim.port_running_3,col=0,port=9 \
		memtile.dma_s2mm_sel1_stalled_lock,col=0,row=1,channel=3 \
		group_stall,col=0,row=1 group_stall,col=1,row=1,mask=1 \
		pc_range_0_1,col=1,row=0,pc=0x400,last_pc=0x4ff
	number=0
	for expected in 0.1 0.4 0.15 0.35 0.1 0.648; do
		number=$((number + 1))
		near "$(share $number)" $expected 0.01
	done
}

test_a_sum_over_tiles() {
	count 1 lock_stall,col=0,row=255 lock_stall,col=255,row=1
	near "$(share 1)" 0.5 0.02
	near "$(share 2)" 0.5 0.02
}

test_perf_takes_turns_with_too_many_events() {
	count 1 "lock_stall,$HERE" "instr_vector,$HERE" "memory_stall,$HERE"
	awk '$4 > 90 { exit 1 }' out
	near "$(share 1) / $(share 2)" '250 / 648' 0.04
	near "$(share 3) / $(share 2)" '100 / 648' 0.02
}

test_what_can_never_count_is_refused() {
	for events in aiectr0/lock_stall,col=40,row=0/ aiectr0/event=0/ \
		"aiectr0/lock_stall,$HERE,mask=1/" \
		"aiectr0/memtile.dma_s2mm_sel0_start_task,$HERE,channel=6/" \
		"{aiectr0/active,$HERE/,aiectr0/true,$HERE/,aiectr0/lock_stall,$HERE/}"; do
		perf stat -a -e "$events" true >out 2>&1 || true
		grep -qE 'not supported|Invalid argument' out || fail "it took $events"
	done
	exits 0 perf stat -a -e "{aiectr0/active,$HERE/,aiectr0/true,$HERE/}" true
	never_says err 'not '
	# Two events only listen to a shim's combos 0 and 2, so they fit in one group.
	exits 0 perf stat -a -e "{aiectr0/module=3,event=7,col=0,row=0/,aiectr0/module=3,event=9,col=0,row=0/}" true
	never_says err 'not '
	! perf record -a -e "aiectr0/active,$HERE/" -o data true || fail "it samples"
}

test_perf_needs_privilege() {
	echo -1 >/proc/sys/kernel/perf_event_paranoid
	as_nobody perf stat -a -e cpu-clock true
	! as_nobody "perf stat -a -e aiectr0/active,$HERE/ true" >out 2>&1 || fail "nobody may count"
	says out 'Access to performance monitoring'
}

test_perf_and_the_ioctls_share_the_counters() {
	start_perf -e "aiectr0/active,$HERE/"
	exits 1 arm --tiles 0_0
	says err 'counter 3 of tile 0_0 is busy: a perf event has it'
	exits 1 rmmod aiectr
	end_perf

	arm --tiles 0_0
	count 0.2 "active,$HERE"
	says out '<not counted>'
	aiectr disarm
}

# That is longer than a counter takes to wrap, so the timer must have moved too.
test_perf_survives_its_cpu_going_offline() {
	equal "$(cat $PMU/cpumask)" 0
	start_perf -e "aiectr0/active,$HERE/"
	echo 0 >/sys/devices/system/cpu/cpu0/online
	equal "$(cat $PMU/cpumask)" 1
	sleep 4
	end_perf
	[ "$(cut -d ' ' -f 1 out)" -gt 5000000000 ]
	near "$(share 1)" 1 0.01
}

test_perf_survives_the_device_going() {
	start_perf -e "aiectr0/active,$HERE/"
	echo aie-counters >/sys/bus/platform/drivers/aiectr-mmio/unbind
	echo aie-counters >/sys/bus/platform/drivers/aiectr-mmio/bind
	arm --tiles 0_0
	aiectr disarm
	end_perf
	count 0.5 "active,$HERE"
	near "$(share 1)" 1 0.01
}

run_tests
