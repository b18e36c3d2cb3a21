#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --kernel 6.12 --workload tests/vm/bursts.json --columns 4,32
# Work in bursts, on a device that starts at column 4.
. ./board.sh

# bursts METHOD TILE VERDICT SHARE
bursts() {
	exits 0 "$1" --tiles "$2" --duration 2s
	judged "$3" "$4" 0.02
	json '.idle_share | near(28 / 33; 0.05)'
}

load
for method in pc_window stalls; do
	run_test bursts $method 0_0 compute-bound 0.9
	run_test bursts $method 1_1 memory-bound 0.3
done
run_test bursts stalls all compute-bound 0.9

test_tiles_are_named_from_the_partition() {
	equal "$(cat $DEVICE/start_column $DEVICE/columns | xargs)" '4 32'
	exits 0 pc_window --tiles 1_1 -- sleep 1
	json '.tiles[0] | .tile == "1_1" and .column == 5 and .row == 4'
	exits 2 pc_window --tiles 32_0
	says err 'outside the array' 31_3
}

run_tests
