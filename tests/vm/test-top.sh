#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2 --kernel 6.12 --workload tests/vm/busy.json
# board: --icount --board npu4 --kernel 6.12 --workload tests/vm/tasks.json
# aiectr top, with applications that come and go. The workload's share is 1125 / 1250.
. ./board.sh

fresh() {
	[ ! -e /dev/aie0 ] || load
}

# start COLUMN OPTION...: with two commands in flight, the array does not wait for the host.
start() {
	aie-app --runs 100000 --depth 2 --length 50ms --column "$@" &
	app=$!
	apps="${apps:-} $app"
	trap 'kill -9 $apps 2>/dev/null || true; wait' EXIT
	sleep 0.1
}

once() {
	exits 0 aiectr top --once --interval 150ms --format json "$@"
}

# open_terminal COMMAND...: keys go to descriptor 7.
open_terminal() {
	mkdir -p /dev/pts
	[ -e /dev/pts/ptmx ] || mount -t devpts devpts /dev/pts
	mkfifo keys
	TERM=vt100 in-terminal "$@" <keys >shown &
	top=$!
	apps="${apps:-} $top"
	exec 7>keys
}

open_top() {
	open_terminal aiectr top --interval 150ms
}

# Ctrl-L has the whole screen drawn again. Moves of the cursor become blanks.
is_shown() {
	printf '\f' >&7
	sleep 0.1
	tr '\033\r\n' '@  ' <shown | sed 's/.*@\[H@\[J//; s/@[[(][0-9;?]*[A-Za-z]/ /g' | tr -cd ' -~' |
		tr -s ' ' >out
	grep -E "$1" out
}

quit_top() {
	printf q >&7
	wait "$top"
}

scripts_get_an_answer_while_nothing_runs() {
	fresh
	once
	json '.applications == [] and .problem == null and .modelled'
}

applications_come_and_go() {
	fresh
	open_top
	eventually is_shown 'MODELLED.* No application is running'
	start 0
	first=$app
	eventually is_shown "$first aie-app 0-3 compute-bound 100% [89][0-9]%"
	start 4
	eventually is_shown "$first aie-app 0-3 compute-bound .* $app aie-app 4-7 compute-bound "
	stop $first
	eventually is_shown "FUNCTION $app aie-app 4-7 compute-bound "
	stop $app
	eventually is_shown 'No application is running'
	no_partition_is_held
	quit_top
}

once_has_each_application_and_leaves_the_counters_free() {
	fresh
	start 0
	first=$app
	start 4
	once
	json "[.applications[] | [.pid, .name, .start_column, .columns]] ==
		[[$first, \"aie-app\", 0, 4], [$app, \"aie-app\", 4, 4]]" \
		'all(.applications[]; .verdict == "compute-bound" and (.compute_share | near(0.9; 0.02)))'
	once --pid $app
	json '[.applications[].start_column] == [4]'
	equal "$(peek $CONTROL1)" 0x00000000
}

the_design_is_that_of_the_applications_xclbin() {
	fresh
	mkdir build
	echo 'main: jl=gemm op*5 j=main op*5 gemm: op*300 ret op*5' | make-core elf >build/core_0_3.elf
	cp build/core_0_3.elf build/final.xclbin
	start 0 --open build/final.xclbin
	mkdir elsewhere
	cd elsewhere
	once
	json '.applications[0].hottest_function == "gemm"'
}

a_run_measures_beside_it() {
	fresh
	open_top
	exits 0 pc_window -- aie-app --runs 4 --depth 2 --length 50ms
	judged compute-bound 0.9 0.02
	start 0
	eventually is_shown "$app aie-app 0-3 compute-bound "
	exits 0 pc_window --duration 200ms
	judged compute-bound 0.9 0.02
	eventually is_shown "$app aie-app 0-3 compute-bound "
	quit_top
}

a_run_measures_after_ctrl_z() {
	fresh
	start 0
	open_terminal sh -i
	echo 'sh -c "aiectr top --interval 150ms; exit"' >&7
	eventually grep -q compute-bound shown
	printf '\032' >&7
	eventually grep -q Stopped shown
	exits 0 pc_window --duration 200ms
	judged compute-bound 0.9 0.02
	stop $app
	start 0
	echo 'fg; exit' >&7
	eventually is_shown "$app aie-app 0-3 compute-bound "
	quit_top
}

it_measures_beside_the_service() {
	load
	arm --follow &
	start 0
	await armed
	once
	json '.applications[0] | .verdict == "compute-bound" and (.compute_share | near(0.9; 0.02))'
	await armed
	aiectr disarm
}

without_tile_access_it_samples() {
	echo 0 >$SIM/tile_access
	start 0
	once --interval 400ms
	echo 1 >$SIM/tile_access
	json '.device == "status:0" and (.applications[0].compute_share | near(0.9; 0.1))' \
		'.applications[0].shims[0] | .read_load > 0 and .read_bytes_per_s == null'
}

run_test a_run_measures_beside_it
run_test a_run_measures_after_ctrl_z
if [ -e /dev/aie0 ]; then
	run_test scripts_get_an_answer_while_nothing_runs
	run_test once_has_each_application_and_leaves_the_counters_free
	run_test applications_come_and_go
	run_test the_design_is_that_of_the_applications_xclbin
	run_test it_measures_beside_the_service
else
	run_test without_tile_access_it_samples
fi
