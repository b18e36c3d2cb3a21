#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2 --kernel 6.12 --workload tests/vm/busy.json
# Applications that come and go, and processes that are killed.
. ./board.sh

test_200_applications_in_a_row() {
	load
	# shellcheck disable=SC2016 # for the inner shell
	exits 0 pc_window -- sh -ec 'for _ in $(seq 200); do aie-app --runs 2 --length 5ms --column 4; done'
	json '.command_status == 0 and .contexts == 200 and .commands == 200'
	left_in_time
}

test_50_restarts_under_a_follower() {
	load
	arm --follow &
	await waiting
	total=0
	for _ in $(seq 50); do
		aie-app --runs 15 --column 4
		before=$total
		total=$(cat $TILE/counter2)
		[ "$total" -gt "$before" ]
		sleep 0.1
	done
	no_partition_is_held
	equal "$(cat $DEVICE/state)" waiting
	aiectr disarm
	wait $!
	await idle
}

# kill_after VICTIM SECONDS OPTION...
kill_after() {
	victim=$1 delay=$2
	shift 2
	load
	aiectr run --start-pc 0x337e --stop-pc 0x33a0 -- aie-app --column 0 "$@" >out 2>err &
	sleep "$delay"
	killall -9 "$victim" 2>/dev/null || kill -9 $!
	wait $! || true
	await idle
	[ "$(peek $CONTROL1 2>/dev/null || echo 0x00000000)" = 0x00000000 ]
	eventually rmmod aiectr
	killall -9 aie-app 2>/dev/null || true
	eventually no_partition_is_held
}

test_sigkill_of_either_at_many_points() {
	for delay in 0.01 0.04 0.07 0.1 0.13 0.16 0.2 0.25 0.4; do
		kill_after aiectr "$delay" --runs 3 --linger 60s
		kill_after aie-app "$delay" --runs 10000
	done
	kill_after aiectr 0.5 --graph --runs 10000
	kill_after aie-app 0.5 --graph --runs 10000
}

test_the_application_outlives_a_killed_or_stopped_aiectr() {
	for signal in KILL STOP; do
		load
		aiectr run --metric compute_io_stalls -- sh -c 'aie-app --runs 100 && touch done' &
		await armed
		kill -$signal $!
		eventually rm 'done'
		no_partition_is_held
		stop $! 2>/dev/null || true
	done
}

run_tests
