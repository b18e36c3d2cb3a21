#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board npu4 --kernel 6.12 --workload tests/vm/busy.json
# board: --icount --board npu1 --kernel 6.1 --workload tests/vm/busy.json
# Ryzen AI, where there is no module: npu4 has tile access, and npu1 is given it for its table's sake.
. ./board.sh

generation=aie2p
[ "$(cat $SIM/device)" = 0x17f0 ] || generation=aie2

test_a_lack_of_tile_access_is_named() {
	echo 0 >$SIM/tile_access
	exits 1 pc_window -- aie-app
	says err 'accel:0 has no tile access in its driver or firmware'
	exits 0 aiectr list
	says out unusable 'no tile access'
	echo 0 >$SIM/get_array
	exits 1 pc_window -- aie-app
	says err 'cannot even list its contexts'
	echo 1 >$SIM/get_array
	echo 1 >$SIM/tile_access
}

test_the_npu_is_the_default_device() {
	echo 0 >$SIM/refusals
	exits 0 pc_window -- aie-app --runs 30 --gap 10ms
	judged compute-bound 0.9 0.01
	json ".generation == \"$generation\" and .clock_hz == 1250000000 and .tiles[0].row == 2" \
		'.commands == 29'
	# The two are the probe's, which names no context.
	equal "$(cat $SIM/refusals) $(cat $SIM/armed_at_teardown)" '2 0'
	exits 0 aiectr doctor
}

test_it_follows_switches_of_context() {
	exits 0 stalls -- aie-app --runs 10 --length 30ms --contexts 2 --column 0 --order alternate
	judged compute-bound 0.9 0.04
	json '.commands == 18 and .lost_intervals >= 8'
}

test_it_attaches_and_ends_with_the_application() {
	aie-app --runs 30 --depth 2 --length 50ms &
	exits 0 pc_window --duration 100s
	judged compute-bound 0.9 0.01
	wait $!
}

test_only_root_can_write_and_nothing_stays_armed() {
	chmod 666 /dev/accel/accel0
	exits 1 as_nobody aiectr run --metric compute_io_stalls
	chmod 600 /dev/accel/accel0
	says err 'only root'
	exits 2 arm --tiles 0_0
	says err 'the accel bus ends with the process'
}

run_tests
