#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --kernel 6.12 --board ve2 --workload tests/vm/tasks.json
# board: --icount --board npu4 --kernel 6.12 --workload tests/vm/tasks.json
# The array times its own work, however short the commands and however the host waits for them.
. ./board.sh

is_right() {
	judged compute-bound 0.9 0.02
	json '.working_time_from == "array"'
}

# runs OPTION...: of aie-app.
runs() {
	exits 0 pc_window -- aie-app "$@"
	is_right
}

# Through the socket, each command would wake aiectr twice.
commands_do_not_wake_aiectr() {
	# shellcheck disable=SC2016 # for the inner shell
	exits 0 pc_window -- sh -c 'aie-app --runs 5000 --length 100us; cat /proc/$PPID/status >state'
	is_right
	json '.commands == 4999'
	[ "$(awk '/^voluntary_ctxt/ { print $2 }' state)" -lt 1000 ]
	equal "$(sed 1d /proc/sysvipc/shm)" ''
}

attaches() {
	aie-app --runs 1000000 "$@" &
	trap 'kill $!; wait' EXIT
	exits 0 pc_window --duration 300ms
	is_right
}

launch_time_is_apart() {
	runs --runs 300 --length 1ms --gap 2ms
	json '.figures.time_per_run.value | near(1e-3; 1e-5)' '.launch_ns > 0 and .launch_ns < 1e5' \
		'.idle_share | near(0.67; 0.03)' '.warnings == []'
}

two_contexts_do_not_seem_to_wait_inside_their_window() {
	exits 0 pc_window -- aie-app --runs 8 --length 30ms --contexts 2 --column 4 --order alternate
	judged compute-bound 0.9 0.02
	json '.lost_intervals > 0 and (.waits_inside_window | not)'
	# Arming takes most of such a command, and the rest gives the share less exactly.
	exits 0 pc_window -- aie-app --runs 30 --length 5ms --contexts 2 --column 4 --order alternate
	json '(.compute_share | near(0.9; 0.08)) and (.waits_inside_window | not)'
}

# The first command ends while the counters are armed, though nobody has waited for it.
overlapping_commands_are_counted_rightly() {
	runs --length 100us "$@"
	json '.figures.time_per_run.value | near(100e-6; 1e-6)'
}

# Most of the run comes after the partition has gone, when no counter moves.
time_without_a_partition_is_no_slow_clock() {
	exits 0 pc_window -- sh -c 'aie-app --runs 2 --length 50us; sleep 0.1'
	is_right
	json '.figures.time_per_run.value | near(50e-6; 1e-6)'
}

# held_up ACCESSES: aiectr loses its CPU after so many, which is most often within a reading.
held_up() {
	echo "gap $1 20" >$SIM/mishap
	runs --runs 1 --length 50ms
	equal "$(cat $SIM/mishap)" none
}

a_short_first_command_is_missed() {
	exits 3 pc_window -- aie-app --runs 1 --length 200us
	json '.reason | contains("ended before the counters could be armed")'
}

[ ! -e /dev/aie0 ] || load
for length in 50us 200us 1ms 50ms; do
	# The first command of two is warm-up.
	run_test runs --runs 2 --length $length
done
run_test runs --runs 1 --length 8ms
run_test runs --runs 1 --length 50ms
for length in 50us 1ms; do
	run_test runs --runs 100 --length $length
	run_test runs --runs 100 --length $length --gap 700us --wait late
	run_test runs --runs 100 --length $length --gap 300us --list 10
	run_test attaches --length $length --gap 300us
	[ -e /dev/aie0 ] || run_test runs --runs 100 --length $length --wait poll
done
run_test overlapping_commands_are_counted_rightly --runs 100 --depth 4
run_test overlapping_commands_are_counted_rightly --runs 40 --list 10 --depth 2
for accesses in 1200 1400 1800 2400; do
	run_test held_up $accesses
done
run_test time_without_a_partition_is_no_slow_clock
run_test a_short_first_command_is_missed
run_test launch_time_is_apart
run_test two_contexts_do_not_seem_to_wait_inside_their_window
run_test commands_do_not_wake_aiectr
