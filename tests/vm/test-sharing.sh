#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck disable=SC2119 # arm takes options, but needs none
# board: --icount --columns 0,4
# Other users, other programs and resets. The workload's share is 80 / 320.
. ./board.sh

registers_are_reset() {
	equal "$(peek $CONTROL1) $(peek $COUNTER3) $(peek $PC_EVENT0) $(peek $PC_EVENT2)" \
		'0x00000000 0x00000000 0x00000000 0x00000000'
	equal "$(peek $STALL_MASK)" 0x000001ff
}

test_sigkill_frees_the_counters() {
	load
	aiectr run --metric compute_io_stalls --tiles 0_0 --duration 100s &
	await armed
	exits 1 arm
	says err "counter 2 of tile 0_0 is busy: process $! has it"
	kill -9 $!
	await idle
	registers_are_reset
}

test_an_arming_is_busy_until_it_is_disarmed() {
	load
	arm
	exits 1 stalls --force
	says err 'aiectr disarm'
	exits 0 aiectr disarm
	registers_are_reset
	exits 0 aiectr disarm
	says err 'nothing was armed'
}

test_unloading_disarms() {
	load
	arm
	rmmod aiectr
	registers_are_reset
}

test_ctrl_c_ends_with_a_report() {
	load
	aiectr run --format json --start-pc 0x337e --stop-pc 0x33a0 --duration 100s >out &
	await armed
	sleep 1
	kill -INT $!
	wait $!
	judged memory-bound 0.25 0.01
	registers_are_reset
}

test_an_interrupted_run_does_not_trust_its_number_of_runs() {
	load
	echo '{"tensors": [{"name": "x", "role": "input", "bytes": 8}],
		"transfers": [{"tensor": "x", "direction": "read"}]}' >aie_kernel.json
	# shellcheck disable=SC2016 # for the inner shell
	exits 143 pc_window --runs 9 -- sh -c 'sleep 0.5; kill $PPID; exec sleep 60'
	json '.verdict == "memory-bound" and warns("cut short")'
}

test_a_device_that_goes_away_leaves_a_report() {
	load
	exits 1 pc_window -- sh -c \
		'sleep 0.5; echo aie-counters >/sys/bus/platform/drivers/aiectr-mmio/unbind'
	json '.verdict == "memory-bound" and .coverage == null and warns("No such device")'
}

test_a_leftover_is_refused_until_forced() {
	load
	poke $PC_EVENT2 0x80000010
	writes=$(cat $SIM/writes)
	exits 1 arm
	says err 'PC event 2 of tile 0_0' leftover --force
	equal "$(cat $SIM/writes)" "$writes"
	exits 0 pc_window --force -- sleep 0.5
	judged memory-bound 0.25 0.01
	registers_are_reset
}

test_pc_events_never_halt_the_core() {
	load
	poke $DEBUG_CONTROL2 1
	exits 1 arm --force
	says err 'would halt the core'
	exits 0 stalls -- sleep 0.5
}

test_a_reset_is_a_lost_interval() {
	load
	exits 0 pc_window -- sh -c "sleep 0.5; echo 1 >$SIM/reset; sleep 0.5"
	judged memory-bound 0.25 0.01
	json '.lost_intervals == 1 and .coverage < 1 and warns("1 lost interval")'
	equal "$(cat $DEVICE/lost_intervals)" 1
}

test_another_profiler_is_reported_and_left_alone() {
	load
	exits 0 pc_window -- sh -c "cd /root; . ./board.sh; sleep 0.5; poke $CONTROL1 0x16161515; sleep 0.5"
	judged memory-bound 0.25 0.01
	json 'warns("another program took the counters") and .coverage < 0.9'
	equal "$(peek $CONTROL1) $(peek $PC_EVENT2)" '0x16161515 0x80000000'
	says $TILE/snapshot state=displaced
}

test_a_run_waits_for_the_clocks_and_ends_with_them() {
	load
	echo 1 >$SIM/gated
	aiectr run --format json --start-pc 0x337e --stop-pc 0x33a0 --duration 100s >out 2>err &
	eventually grep state=waiting $TILE/snapshot
	echo 0 >$SIM/gated
	sleep 1
	# A clock that goes in the middle of a sweep is beyond the mmio bus. The module sweeps by
	# itself, so only with one CPU is none under way.
	kill -STOP $!
	echo 0 >/sys/devices/system/cpu/cpu1/online
	echo 1 >$SIM/gated
	echo 1 >/sys/devices/system/cpu/cpu1/online
	kill -CONT $!
	wait $!
	says err 'waiting up to 10 s'
	judged memory-bound 0.25 0.01
	json '.duration_ns < 50e9'

	exits 0 arm
	says err 'no clock yet on 1 tile'
	echo 0 >$SIM/gated
	await armed
	aiectr disarm
	registers_are_reset
}

test_nothing_running_gives_no_data() {
	load
	exits 3 pc_window --tiles 3_0 --minimal --duration 1s
	json '.reason | contains("nothing ran within 10 s")' 'any(.advice[]; contains("run -- APP"))'
}

test_pcs_that_are_never_reached_give_no_data_only_without_the_waits() {
	load
	exits 0 pc_window --start-pc 0x1000 --stop-pc 0x1010 -- sleep 0.5
	judged memory-bound '92 / 320' 0.01
	json 'warns("never reached the start PC")'
	exits 3 pc_window --start-pc 0x1000 --stop-pc 0x1010 --minimal -- sleep 0.5
	json '.verdict == "no-data" and .compute_share == null'
	exits 3 pc_window --stop-pc 0x1010 --minimal -- sleep 0.5
	json '.reason | contains("never the stop PC")'
}

run_tests
