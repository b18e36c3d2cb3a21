#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2 --kernel 6.12 --workload SHARED/samples/traces/mliraie_test1.json --copy tests/traces.txt
# board: --icount --board ve2 --kernel 6.12 --workload SHARED/samples/traces/section4b.json --copy tests/traces.txt
# board: --icount --board ve2 --kernel 6.12 --workload SHARED/samples/traces/matmul_single_core.json --copy tests/traces.txt
# board: --icount --board npu4 --kernel 6.1 --workload SHARED/samples/traces/mliraie_test1.json --copy tests/traces.txt
# board: --icount --board npu4 --kernel 6.1 --workload SHARED/samples/traces/section4b.json --copy tests/traces.txt
# board: --icount --board npu4 --kernel 6.1 --workload SHARED/samples/traces/matmul_single_core.json --copy tests/traces.txt
# Traces captured on silicon, replayed under the stand-ins for AMD's drivers.
. ./board.sh

# replays DEVICE METHOD SHARE COLUMN
replays() {
	exits 0 "$2" --device "$1" -- aie-app --runs 200 --column "$4"
	judged "$verdict" "$3" 0.01
	json ".tiles[0].column == $4" '.lost_intervals == 0 and .coverage == 1' '.runs == 199' \
		'.warmup_commands == 1' '.modelled'
	[ "$1" = accel:0 ] ||
		equal "$(gojq -c '.tiles[0].counters | [.compute_cycles // .wait_cycles, .total_cycles]' out)" "[$(cat $TILE/counter2),$(cat $TILE/counter3)]"
}

# keeps_its_verdict METHOD SHARE OPTION...
keeps_its_verdict() {
	method=$1 share=$2
	shift 2
	exits 0 "$method" -- aie-app "$@"
	judged "$verdict" "$share" 0.02
}

read_known_shares
if [ -e /dev/aie0 ]; then
	load
	for column in 0 8; do
		run_test replays /dev/aiectr0 pc_window "$window_share" $column
		run_test replays /dev/aiectr0 stalls "$stalls_share" $column
	done
	run_test keeps_its_verdict pc_window "$window_share" --graph --runs 1 --length 2ms
	echo 1 >$SIM/zocl_unload
fi
run_test replays accel:0 pc_window "$window_share" 4
run_test replays accel:0 stalls "$stalls_share" 0
run_test keeps_its_verdict pc_window "$window_share" --runs 30 --gap 30ms
run_test keeps_its_verdict stalls "$stalls_share" --runs 30 --gap 30ms
