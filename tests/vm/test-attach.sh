#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck disable=SC2119 # arm takes options, but needs none
# board: --icount --board ve2 --workload tests/vm/busy.json
# Attaching to applications that are running already. The workload's share is 1125 / 1250.
. ./board.sh

# With two in flight, the array does not wait for the emulated host between commands.
STEADY='--depth 2 --length 50ms'

# attaches DEVICE OPTION...
attaches() {
	load
	device=$1
	shift
	start_app 8 "$@"
	exits 0 pc_window --device "$device" --duration 500ms
	judged compute-bound 0.9 0.01
	json '.tiles[0].column == 8 and .commands == null'
	equal "$(peek $((CONTROL1 + (8 << 25))))" 0x00000000
}

test_it_waits_for_an_application_and_ends_with_it() {
	load
	pc_window --duration 100s >out &
	await waiting
	aie-app --runs 20 --depth 2 --length 50ms
	wait $!
	judged compute-bound 0.9 0.01
	no_partition_is_held
}

test_ctrl_c_while_nothing_runs() {
	load
	aiectr run --metric compute_io_stalls --format json >out &
	await waiting
	sleep 0.2
	kill -INT $!
	wait $! || equal $? 3
	json '.reason | contains("a partition did not appear")' '.advice[0] | contains("aiectr run -- APP")'
}

test_an_arming_lasts_as_long_as_the_application() {
	load
	start_app 4
	arm
	await armed
	eventually grep -v '^0$' $TILE/counter2
	stop $app
	await idle
	no_partition_is_held
	[ "$(cat $TILE/counter3)" -gt 0 ]
	equal "$(cat $SIM/outstayed) $(cat $DEVICE/start_column)" '1 4'
}

test_one_of_several_partitions_is_chosen() {
	load
	start_app 4
	first=$app
	start_app 8 --graph
	exits 2 pc_window
	says err '--partition or --pid' "4_4 of process $first (aie-app); 8_4 of process $app (aie-app)"
	exits 0 pc_window --duration 200ms --pid $app
	json '.tiles[0].column == 8'
	exits 0 pc_window --partition aiepart_4_4 -- sleep 0.2
	json '.tiles[0].column == 4'
	exits 2 pc_window --partition left

	arm --partition 8
	arm --pid "$first"
	equal "$(cat /sys/class/aiectr/aiectr?/start_column | xargs)" '8 4'
	exits 1 pc_window --partition 4
	says err "'aiectr arm' left it running"
	exits 0 aiectr list devices --format json
	json '[.devices[] | .device + " " + (.state // "")] == ["/dev/aiectr0 armed", "/dev/aiectr1 armed", "accel:0 "]' \
		"[.partitions[] | [.start_column, .contexts, .processes[].pid]] == [[4, 1, $first], [8, 0, $app]]"
	aiectr disarm
	equal "$(cat /sys/class/aiectr/aiectr?/state | xargs)" 'idle idle'
}

test_shared_partitions_draw_a_warning() {
	load
	start_app 4 --contexts 2 --order alternate --length 50ms
	exits 0 pc_window --duration 500ms
	json 'warns("2 contexts share the partition")'
}

test_another_profilers_settings_are_refused() {
	load
	start_app 0
	sleep 0.2
	poke $CONTROL1 0x1c1c1a1a
	exits 1 pc_window
	says err 'another program has set it up'
	equal "$(peek $CONTROL1)" 0x1c1c1a1a
}

test_unloading_lets_go() {
	load
	start_app 0
	sleep 0.2
	arm
	rmmod aiectr
	equal "$(peek $CONTROL1)" 0x00000000
	stop $app
	no_partition_is_held
}

test_a_follower_ends_on_sigterm() {
	load
	aiectr arm --follow --metric compute_io_stalls &
	follower=$!
	await waiting
	start_app 8
	await armed
	kill $follower
	wait $follower
	equal "$(cat $DEVICE/state) $(peek $((CONTROL1 + (8 << 25))))" 'idle 0x00000000'
}

run_tests
# shellcheck disable=SC2086 # several options
{
	run_test attaches /dev/aiectr0 $STEADY
	run_test attaches accel:0 $STEADY
}
run_test attaches /dev/aiectr0 --graph --length 10s
load
attach-test
