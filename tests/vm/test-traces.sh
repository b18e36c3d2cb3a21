#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --workload SHARED/samples/traces/mliraie_test1.json --copy tests/traces.txt --columns 0,4
# board: --icount --workload SHARED/samples/traces/section4b.json --copy tests/traces.txt --columns 0,4
# board: --icount --workload SHARED/samples/traces/matmul_single_core.json --copy tests/traces.txt --columns 0,4
# Traces captured on silicon, replayed through the loaded module.
. ./board.sh

# replays METHOD VERDICT SHARE
replays() {
	exits 0 "$1" --duration 1s
	judged "$2" "$3" 0.01
	json '.source == "device" and .lost_intervals == 0'
}

load
read_known_shares
run_test replays pc_window "$verdict" "$window_share"
run_test replays stalls "$verdict" "$stalls_share"
