#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck disable=SC2119 # arm takes options, but needs none
# board: --icount --board ve2 --kernel 6.12 --workload tests/vm/idle-tasks.json --copy docs/examples/share.sh
# share.sh on a stock board. The true share is 0.6, and with the idle time it would be 0.15.
. ./board.sh

# share_is SHARE [TILE]
share_is() {
	exits 0 /root/share.sh 2 "${2:-0_0}"
	near "$(cat out)" "$1" 0.01
	equal "$(cat err)" ''
}

start_busy_app() {
	start_app "$1" --length 100ms --depth 2
}

leaves_out_idle_time() {
	load
	start_busy_app 4
	"$@" --tiles 0_0:0_1
	await armed
	share_is 0.6
	share_is 1 0_1
	aiectr disarm
}

test_so_it_does_under_the_service_across_applications() {
	load
	aiectr arm --follow --metric compute_io_stalls &
	await waiting
	exits 1 /root/share.sh 1
	says err 'nothing was counted'
	/root/share.sh 6 >across 2>&1 &
	script=$!
	for column in 8 0; do
		aie-app --runs 10 --length 100ms --depth 2 --column $column
	done
	wait $script
	near "$(cat across)" 0.6 0.02
	start_busy_app 4
	await armed
	share_is 0.6
	aiectr disarm
}

test_totals_that_began_again_give_no_share() {
	load
	start_busy_app 4
	arm
	(sleep 0.5 && aiectr disarm && arm) &
	exits 1 /root/share.sh 3
	says err 'armed anew'
	aiectr disarm
}

run_test leaves_out_idle_time arm
run_test leaves_out_idle_time aiectr arm --metric compute_io_stalls
run_tests
