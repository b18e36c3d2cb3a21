#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2 --kernel 6.12 --workload tests/vm/clock.json
# board: --icount --board npu4 --kernel 6.12 --workload tests/vm/clock.json
# A clock that is divided, from the start or in mid-run. Its full rate is 1250 MHz. The workload's
# comment has its figures, which are in cycles and so the same at any rate.
. ./board.sh

[ ! -d /sys/class/aie/aie0 ] || load

divide() {
	echo "$1" >$SIM/clock_divider
}

same_verdict() {
	judged memory-bound 0.3 0.02
	json '.memory_load_from == "measured" and (.memory_load | near(0.6; 0.04))'
}

replays_alike() {
	aiectr report run.rec --format json >replayed
	equal "$(gojq -c 'del(.setup.recording)' replayed)" "$(gojq -c 'del(.setup.recording)' out)"
}

# The report has the mean rate.
reports_the_change() {
	json 'warns("the clock changed during the run, between 625 and 1250 MHz")' \
		'.clock_hz | . > 700e6 and . < 1200e6'
}

short_commands() {
	run_with_change "$@" 200us 500us 700
	judged memory-bound 0.3 0.02
}

# run_with_change FROM TO METHOD LENGTH GAP RUNS: the divider changes after 0.3 s of the application.
run_with_change() {
	divide "$1"
	# shellcheck disable=SC2086 # a method and its options
	exits 0 $3 --record run.rec -- sh -c \
		"(sleep 0.3; echo $2 >$SIM/clock_divider) & exec aie-app --length $4 --gap $5 --runs $6"
}

half_rate_from_the_start() {
	run_with_change 2 2 "$1" 10ms 5ms 30
	same_verdict
	json '.clock_hz == 625000000 and .setup.clock_source == "driver"' 'warns("clock changed") | not' \
		'.figures.time_per_run.value | near(0.02; 0.001)'
	replays_alike
}

long_commands() {
	run_with_change "$@" 10ms 5ms 30
	same_verdict
}

a_change_under_the_interposer() {
	long_commands "$@"
	reports_the_change
	replays_alike
}

# With no shim counted, the time in flight must be turned into cycles at the rate of the moment.
a_change_with_time_from_the_commands() {
	run_with_change 1 2 'pc_window --minimal' 10ms 5ms 30
	judged memory-bound 0.3 0.02
	json '.working_time_from == "commands"'
}

a_change_while_attached() {
	divide "$1"
	aie-app --runs 100000 --length 10ms --gap 5ms &
	app=$!
	trap 'stop $app' EXIT
	sleep 0.2
	(sleep 0.3 && divide "$2") &
	exits 0 "$3" --record run.rec --duration 600ms
	same_verdict
	reports_the_change
	replays_alike
}

# Every cycle has the event "true", so the figure is 1 if the cycles are counted at the right rates.
a_set_counts_the_cycles_that_passed() {
	printf '%s\n' '[set]' 'summary = All' '[events]' 'all = core.true' '[figure.share]' \
		'formula = all / cycles' 'unit = ratio' 'meaning = All' >all.ini
	divide 1
	exits 0 aiectr run --format json --tiles 0_0 --metric ./all.ini -- sh -c \
		"(sleep 0.3; echo 2 >$SIM/clock_divider) & exec aie-app --length 10ms --runs 50"
	json '.sets.all.array.figures.share.value | near(1; 0.02)'
}

a_region_has_its_own_rate() {
	divide 1
	exits 0 mark-regions device /dev/aiectr0 metric compute_io_bound 0_0 context 0 attach \
		command 1000000 sleep 200000000 warmup begin 0 fast s command 100000000 end 0 \
		poke $SIM/clock_divider 2 begin 0 slow s command 100000000 end 0 detach -
	json '[.regions[] | .verdict == "memory-bound" and (.memory_load | near(0.6; 0.04))] == [true, true]'
}

# Some of AMD's kernels have no current_freq for a VE2, and Ryzen AI's firmware tells no one.
unreported() {
	mount -t tmpfs none /sys/class/aie
	trap 'umount /sys/class/aie' EXIT
	"$@"
	json '.clock_hz == 1250000000 and .setup.clock_source == "device tree"'
}

run_test half_rate_from_the_start pc_window
run_test a_change_under_the_interposer 1 2 pc_window
run_test a_change_under_the_interposer 2 1 stalls
run_test a_change_with_time_from_the_commands
run_test short_commands 1 2 pc_window
run_test short_commands 2 1 pc_window
run_test a_change_while_attached 1 2 stalls
run_test a_change_while_attached 2 1 pc_window
run_test a_set_counts_the_cycles_that_passed
if [ -d $DEVICE ]; then
	run_test a_region_has_its_own_rate
	run_test unreported long_commands 1 2 pc_window
	run_test unreported short_commands 2 2 pc_window
	run_test unreported short_commands 1 2 stalls
fi
divide 1
