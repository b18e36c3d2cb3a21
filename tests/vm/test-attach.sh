#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck disable=SC2119 # arm takes options, but needs none
# board: --icount --board ve2 --workload tests/vm/busy.json --copy tests/vm/strain.sh
# Attaching to applications that are running already. The workload's share is 1125 / 1250.
. ./strain.sh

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
	json '.tiles[0].column == 8 and (.commands | near(10; 1)) and .runs == .commands'
	equal "$(cat $SIM/logged_errors)" 0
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
	equal "$(cat $SIM/outstayed) $(cat $DEVICE/start_column) $(cat $DEVICE/lost_intervals)" '1 4 1'
}

test_one_of_several_partitions_is_chosen() {
	load
	start_app 4
	first=$app
	start_app 8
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
	exits 1 stalls --partition 4
	says err "'aiectr arm' left it running"
	exits 0 aiectr list devices --format json
	json '[.devices[] | .device + " " + (.state // "")] == ["/dev/aiectr0 armed", "/dev/aiectr1 armed", "/dev/aiectr2 idle", "accel:0 "]' \
		"[.partitions[] | [.start_column, .contexts, .processes[].pid]] == [[4, 1, $first], [8, 1, $app]]"
	aiectr disarm
	equal "$(cat /sys/class/aiectr/aiectr?/state | xargs)" 'idle idle idle'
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

test_partitions_come_and_go_meanwhile() {
	attach_among_others 20
}

test_the_drivers_count_gives_the_static_load() {
	load
	# A run of 2 commands of 5 ms is 12,500,000 cycles, and this takes half as many.
	echo '{"tensors": [{"name": "x", "role": "input", "bytes": 50000000}],
		"transfers": [{"tensor": "x", "direction": "read"}]}' >aie_kernel.json
	cycles=$(aiectr estimate --format json | gojq .estimate.memory_cycles)
	start_app 4 --length 5ms --list 4 --depth 2
	exits 0 pc_window --duration 1s --commands-per-run 2
	json '.runs | near(100; 2)' '.runs_assumed | not' '.memory_load_from == "static"' \
		".memory_load | near($cycles / 12500000; 0.02)"
	exits 0 pc_window --duration 40ms --commands-per-run 2
	json 'warns("may be off by over a tenth")'
}

# The driver counts commands, but does not say when they were in flight.
test_idle_time_is_said_to_come_from_the_gaps() {
	load
	start_app 4 --gap 20ms
	exits 0 aiectr run --detail --metric compute_io_stalls --tiles 0_0 --duration 300ms
	says out Submitted 'taken for idle'
	never_says out 'no command was in flight'
}

test_the_right_to_ptrace_is_named() {
	load
	start_app 4
	chmod 666 /dev/aiectr0
	exits 1 as_nobody aiectr run --metric compute_io_stalls
	says err '/dev/accel' 'aiectr run -- APP'
	chmod 666 /dev/accel/accel0
	exits 1 as_nobody aiectr run --metric compute_io_stalls
	chmod 600 /dev/accel/accel0
	says err "process $app" CAP_SYS_PTRACE 'aiectr run -- APP'
	equal "$(cat $SIM/list_calls)" 0
}

test_a_user_attaches_to_their_own_application() {
	load
	chmod 666 /dev/aiectr0 /dev/accel/accel0
	exits 0 as_nobody 'aie-app --runs 30 & aiectr run --metric compute_io_stalls --format json; wait'
	chmod 600 /dev/accel/accel0
	judged compute-bound 0.9 0.01
}

test_an_older_driver_needs_the_applications_own_file() {
	load
	echo 0 >$SIM/partition_fd
	start_app 0
	exits 1 pc_window
	says err 'xdna-driver 1.8 or vai_6.1'
	start_app 8 --hold-files
	exits 0 pc_window --duration 200ms --pid $app
	json '.tiles[0].column == 8'
	echo 0 >$SIM/get_array
	exits 1 pc_window --pid $app
	echo 1 >$SIM/get_array
	says err 'lists its contexts' 'aiectr run -- APP'
}

test_a_graph_is_refused_in_every_way_of_attaching() {
	load
	start_app 8 --graph
	for way in pc_window arm "pc_window --pid $app" 'arm --partition 8'; do
		# shellcheck disable=SC2086 # a command and its options
		exits 1 $way
		says err 'under zocl' 'aiectr run -- APP'
	done
	exits 1 aiectr doctor --self-test
	says out 'under zocl'
	graph=$app
	start_app 4
	exits 2 pc_window
	says err "4_4 of process $app (aie-app); 8_4 of process $graph (aie-app)"

	# The partition that zocl keeps is in nobody's way.
	stop "$graph"
	exits 0 pc_window --duration 100ms
	json '.tiles[0].column == 4'
}

test_the_service_passes_over_a_graph() {
	load
	arm --follow 2>said &
	await waiting
	start_app 8 --graph
	eventually grep 'under zocl' said
	start_app 4
	await armed
	equal "$(cat $DEVICE/start_column)" 4
	aiectr disarm
}

test_zocl_reloads_at_once() {
	reload_under_zocl 4
}

# kills_in_silence STATE COMMAND...: AMD's driver would log each access to the columns that it has gated.
kills_in_silence() {
	state=$1
	shift
	load
	start_app 0
	"$@" --metric compute_io_stalls >out &
	eventually grep -v '^0$' $TILE/counter3
	stop $app
	await "$state"
	aiectr disarm
	no_partition_is_held
	equal "$(cat $SIM/refusals)" 0
}

test_a_killed_application_causes_no_refusal() {
	kills_in_silence idle aiectr arm
	kills_in_silence waiting aiectr arm --follow
}

run_tests
# shellcheck disable=SC2086 # several options
{
	run_test attaches /dev/aiectr0 $STEADY
	run_test attaches accel:0 $STEADY
}
load
attach-test
