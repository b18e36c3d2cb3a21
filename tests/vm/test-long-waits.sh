#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2 --kernel 6.12 --workload tests/vm/long-waits.json
# Each command waits 6 ms, computes for 4 ms, and waits 10 ms more.
. ./board.sh

test_a_wait_within_a_command_is_not_idle() {
	load
	exits 0 pc_window -- aie-app --runs 40 --gap 20ms
	judged memory-bound 0.2 0.02
	json '.idle_share | near(0.5; 0.1)'
}

run_tests
