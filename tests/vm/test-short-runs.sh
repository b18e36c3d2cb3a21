#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2 --kernel 6.12 --workload tests/vm/full-channel.json
# board: --icount --board npu4 --kernel 6.12 --workload tests/vm/full-channel.json
# A run that is too short for a round of turns still finds a full channel.
. ./board.sh

finds_it() {
	exits 0 pc_window -- aie-app "$@"
	judged memory-bound 0.7 0.02
	json '.memory_load_from == "measured" and (.memory_load | near(0.96; 0.08))'
}

[ ! -e /dev/aie0 ] || load
for runs in 10 100 600; do
	run_test finds_it --runs $runs --length 100us
done
run_test finds_it --runs 5 --length 5ms
run_test finds_it --runs 50 --length 100us --wait never --linger 20ms
run_test finds_it --runs 50 --length 100us --gap 700us --wait late
