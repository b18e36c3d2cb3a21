#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# aiectr top on the model: for scripts, and in a terminal that tmux emulates.
. "$TOP/tests/cli/outputs.sh"

top() {
	aiectr top --device model:workload.json --interval 100ms "$@"
}

# The read channel runs for 11500 of 12500 cycles, and the write channel for 1500, at 8 bytes a cycle.
test_once_gives_the_shares_and_the_traffic() {
	cp "$EXAMPLES/demo/workload.json" .
	exits 0 top --once --format json
	json '.modelled and .interval_ns == 100000000 and (.applications | length == 1)' \
		'.applications[0] | .pid == null and .verdict == "memory-bound" and .state == "running"' \
		'.applications[0] | (.compute_share | near(0.2532; 0.002)) and .report.verdict == .verdict' \
		'.applications[0].shims[0].read_bytes_per_s | near(0.92 * 8 * 1.25e9; 1e8)' \
		'.applications[0].shims[0].write_bytes_per_s | near(0.12 * 8 * 1.25e9; 1e8)' \
		'.applications[0].shims[1].read_bytes_per_s == 0'
	exits 0 top --once --format prometheus
	check_prometheus
	says out 'aiectr_applications{modelled="true"} 1' \
		'aiectr_verdict{verdict="memory-bound",partition="0_36",pid="",name="",modelled="true"} 1'
	equal "$(grep -vc '^#\|modelled="true"' out)" 0
}

test_without_a_terminal_it_prints_one_interval() {
	workload "$(calls 1 90)"
	exits 0 top
	says out 'MODELLED, not measured' '0-35 compute-bound 100% 90%' ' 0 90 . .'
	equal "$(grep -c MODELLED out) $(tr -d '\n -~' <out)" '1 '
}

test_each_interval_stands_alone() {
	workload "$(calls 100000 90)" "$(calls 100000 20)" "$(gap 100000 disabled)"
	exits 0 top --duration 300ms --format json
	equal "$(jq -c '[.applications[].compute_share * 100 | round]' out | tr -d '\n')" '[90][20][]'
}

# in_function NAME: 100 ms at its first instruction.
in_function() {
	echo "{\"cycles\": 125000000, \"pc\": \"0x$(readelf -sW build/core_0_3.elf |
		awk -v name="$1" '$8 == name { print $2 }')\"}"
}

test_the_hottest_function_is_that_of_the_interval() {
	mkdir build
	echo 'main: jl=gemm op*5 jl=relu op*5 j=main op*5 gemm: op*60 ret op*5 relu: op*60 ret op*5' |
		"$BUILT/tests/make-core" elf >build/core_0_3.elf
	workload "$(in_function gemm)" "$(in_function relu)"
	exits 0 top --design build --metric compute_io_stalls --duration 200ms --format json
	equal "$(jq -r '.applications[0] | select(.hottest_function_share > 0.9).hottest_function' out | xargs)" \
		'gemm relu'
	exits 0 top --design build
	says out '100% gemm'
}

test_an_idle_array_is_no_failure() {
	workload "$(gap 1000 disabled)"
	exits 0 top
	says out 'No application is running: no measured core computes.'
	exits 0 top --format prometheus
	check_prometheus
	says out 'aiectr_applications{modelled="true"} 0'
}

test_work_outside_the_chosen_tiles_is_unknown_and_not_unused() {
	workload "$(calls 1 90)"
	exits 0 top --tiles 1_0
	says out ' 0 ? . ?' ' rd ? ? ?' 'only cores outside --tiles computed'
	exits 0 top --tiles 1_0 --metric stalls
	says out ' 0 ? ? ?'
}

test_a_file_is_replaced_and_not_rewritten() {
	workload "$(calls 1 90)"
	echo '# old' >aie.prom
	ln aie.prom held
	exits 0 top --duration 200ms --format prometheus -o aie.prom
	equal "$(cat held out) $(grep -c '^aiectr_applications' aie.prom) $(echo aie.*)" '# old 1 aie.prom'
	exits 0 top --format json -o top.json
	exits 0 top --format json -o top.json
	equal "$(jq .applications[0].verdict top.json)" '"compute-bound"'
}

test_bad_options_are_named() {
	workload "$(calls 1 90)"
	exits 2 top --format csv
	says err 'expected text, json or prometheus'
	exits 2 top --interval 1ms -o new
	says err 'from 100ms'
	[ ! -e new ]
	exits 2 top --design missing
	says err missing
	exits 2 top -o workload.json
	exits 2 top --pid 1
}

terminal() {
	tmux -f /dev/null -S "$PWD/tmux.socket" "$@"
}

# open_top [VARIABLE=VALUE]: in 80 x 24. The files get its pid, its status, and the terminal's modes.
open_top() {
	cat >inside <<-EOF
		stty -g >before
		trap : INT QUIT
		env -u NO_COLOR TERM=screen $* sh -c 'echo \$\$ >pid; exec aiectr top --device model:workload.json --interval 100ms'
		echo \$? >status
		stty -g >after
		echo back in the shell
		exec cat
	EOF
	terminal new-session -d -x 80 -y 24 sh inside
	trap 'terminal kill-server' EXIT
}

# shows PATTERN: waits for a line of the screen, which is then in the file out.
shows() {
	for _ in $(seq 600); do
		terminal capture-pane -p >out
		! grep -qE "$1" out || return 0
		sleep 0.1
	done
	fail "the screen never showed: $1"
}

colours() {
	terminal capture-pane -pe | grep -c '\[3[0-7]m' || true
}

test_the_whole_array_fits_and_follows_a_resize() {
	echo "{\"programs\": [$(program 0_0:35_3 "$(calls 1 72)")]}" >workload.json
	open_top
	shows '^q quits'
	shows "'\?' unknown"
	equal "$(grep -cE '^  [0-3] ( 7){36}$' out)" 4
	[ "$(colours)" -gt 0 ]
	terminal resize-window -x 160 -y 40
	shows '^  0 (  72){36}$'
	terminal resize-window -x 8 -y 2
	shows '^MODELLED$'
	terminal resize-window -x 1 -y 1
	sleep 0.3
	terminal resize-window -x 80 -y 24
	shows '^  0 ( 7){36}$'
}

test_no_color_is_respected() {
	workload "$(calls 1 90)"
	open_top NO_COLOR=1
	shows '^  0   90 '
	equal "$(colours)" 0
}

test_a_terminal_that_cannot_move_its_cursor_gets_plain_text() {
	workload "$(calls 1 90)"
	open_top TERM=dumb
	shows 'back in the shell'
	says out compute-bound
}

# ends_cleanly key KEY | signal NAME
ends_cleanly() {
	workload "$(calls 1 90)"
	open_top
	shows compute-bound
	if [ "$1" = key ]; then
		terminal send-keys "$2"
	else
		kill -s "$2" "$(cat pid)"
	fi
	shows 'back in the shell'
	never_says out compute-bound
	equal "$(cat status after) $(terminal display -p '#{cursor_flag}')" "$(echo 0 && cat before) 1"
}

run_test ends_cleanly key q
run_test ends_cleanly key C-c
for signal in TERM HUP QUIT; do
	run_test ends_cleanly signal $signal
done
run_tests
