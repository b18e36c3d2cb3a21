#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --kernel 6.12 --copy docs/examples
# board: --kernel 6.1 --copy docs/examples
# The three steps, and sysfs. The array runs the memory-bound example, whose share is 80 / 320.
. ./board.sh

test_without_the_module_it_says_why() {
	exits 1 aiectr run
	says err 'aiectr.ko is not loaded' '--device model:'
}

test_loading_describes_the_array_and_writes_nothing() {
	load
	cd $DEVICE
	equal "$(cat generation bus clock_hz columns core_rows start_column state lost_intervals |
		xargs)" 'aie2ps mmio 1250000000 36 4 0 idle 0'
	equal "$(find core -name counter2 | wc -l)" 144
	equal "$(stat -c %a /dev/aiectr0 core/35_3/counter3 core/0_0/snapshot | xargs)" '660 440 440'
	equal "$(cat $SIM/writes)" 0
}

test_a_counter_that_was_never_armed_has_no_value() {
	load
	exits 1 cat $TILE/counter2
	says err 'No data'
}

test_the_three_steps() {
	load
	cp /root/examples/memory-bound/aie_pc_metadata.json .
	exits 0 aiectr run --detail --metric compute_io_bound
	head -n 3 out >top
	says top 'memory-bound: ' 'emulated board' 'VE2 under QEMU'
	says out ' for 5' "$(cat $TILE/counter2) $(cat $TILE/counter3)"
	equal "$(cat $DEVICE/state $TILE/counter2_label $TILE/counter3_label | xargs)" \
		'idle compute_cycles total_cycles'
}

test_a_run_with_an_estimate() {
	load
	exits 0 pc_window --static /root/examples/memory-bound/aie_kernel.json --duration 2s --runs 20
	judged memory-bound 0.25 0.005
	json '.source == "device" and .modelled and .memory_load_from == "static"' \
		'.memory_load * .duration_ns / 2e9 | near(0.8; 0.01)'
}

test_a_script_gets_the_right_share_across_wraps() {
	load
	exits 0 arm
	equal "$(cat $DEVICE/state)" armed
	exits 0 /root/examples/share.sh 10
	near "$(cat out)" 0.25 0.005
	says err 'includes idle time'
	[ "$(cat $TILE/counter3)" -ge 12500000000 ]
	equal "$(cat $DEVICE/lost_intervals)" 0
}

test_a_snapshot_is_one_sample_that_a_shell_can_split() {
	load
	arm
	aiectr disarm
	exits 0 aiectr arm --metric compute_io_stalls
	sleep 1
	grep -qxE 'arming=2 state=armed time_ns=[0-9]+ lost=0 wait_cycles=[0-9]+ total_cycles=[0-9]+' \
		$TILE/snapshot
	eval "$(cat $TILE/snapshot)"
	near "${wait_cycles:?} / ${total_cycles:?}" '228 / 320' 0.02
	equal "$(peek $CONTROL1) $(peek $STALL_MASK)" '0x1c1c1616 0x0000000e'
}

test_totals_stay_until_the_next_arming() {
	load
	arm --tiles 0_0:0_1
	exits 0 aiectr disarm
	total=$(cat $TILE/counter3)
	[ "$total" -gt 0 ]
	sleep 0.3
	equal "$(cat $TILE/counter3 $DEVICE/state | xargs)" "$total idle"
	arm --tiles 0_1
	exits 1 cat $TILE/counter3
}

test_all_tiles_at_once() {
	load
	exits 0 aiectr run --format json --metric compute_io_stalls --duration 1s
	judged memory-bound '92 / 320' 0.01
	json '(.tiles | length) == 144 and ([.tiles[] | select(.verdict != "no-data")] | length) == 1'
}

test_others_can_neither_count_nor_read() {
	load
	arm
	exits 1 su nobody -c 'aiectr disarm'
	says err /dev/aiectr0 'Permission denied'
	exits 1 su nobody -c "cat $TILE/counter2"
}

test_without_the_overlay_it_says_why() {
	load
	echo aie-counters >/sys/bus/platform/drivers/aiectr-mmio/unbind
	exits 1 aiectr run
	says err overlay '--device model:'
}

run_tests
