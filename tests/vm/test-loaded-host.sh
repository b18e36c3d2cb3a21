#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --board ve2 --kernel 6.12 --workload tests/vm/tasks.json
# In real time, with every CPU busy, the host hears of a command's end milliseconds late.
. ./board.sh

is_right() {
	for _ in $(seq $((2 * $(nproc)))); do
		sh -c 'while :; do :; done' &
		loops="${loops:-} $!"
	done
	trap 'kill $loops; wait' EXIT
	exits 0 pc_window -- aie-app "$@"
	judged compute-bound 0.9 0.02
}

load
run_test is_right --runs 400 --length 50us
run_test is_right --runs 100 --length 1ms --gap 700us --wait late
run_test is_right --runs 10 --length 50ms
