#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Each subcommand that writes, against a full disk, a reader that has gone, SIGKILL and SIGSTOP.
# shellcheck disable=SC2086 # the variables are lists of arguments
. "$TOP/tests/cli/layers.sh"

REC=$TOP/tests/recordings/v1-run.rec
MODEL='--device model:short.json --metric compute_io_stalls --tiles 0_0'

inputs() {
	workload "$(calls 100 20)"
	mv workload.json short.json
	three_layers
	ln -s "$EXAMPLES/gemm/build" gemm
	ln -s "$EXAMPLES/layers/build" layers
	ln -s "$REC" rec
}

# Descriptor 4 is a pipe that nobody reads.
break_a_pipe() {
	mkfifo broken
	# shellcheck disable=SC2094 # the reader is there only to let the writer open
	exec 5<>broken 4>broken 5<&-
}

# to REDIRECTIONS COMMAND...
to() {
	redirections=$1
	shift
	eval '"$@"' "$redirections"
}

standard_output_fails() {
	inputs
	break_a_pipe
	exits 1 to '>/dev/full' aiectr "$@"
	says err 'No space left on device'
	exits 141 to '>&4' env --default-signal=PIPE aiectr "$@"
}

its_file_fails() {
	inputs
	exits 1 aiectr "$@" /dev/full
	says err 'No space left on device'
	never_says err wrote
}

# Both of those, for a subcommand that has -o.
any_output_fails() {
	run_test standard_output_fails "$@"
	run_test its_file_fails "$@" -o
}

any_output_fails run $MODEL
any_output_fails run $MODEL --dry-run
any_output_fails sweep $MODEL --param n=1,2 --repeat 1 --interval '{n}ms'
any_output_fails report rec
any_output_fails diff rec rec
any_output_fails check rec --require 'compute_share>0'
any_output_fails estimate gemm
any_output_fails pcs gemm
any_output_fails dtrace layers
any_output_fails import dump.py
run_test its_file_fails estimate gemm --emit
run_test its_file_fails import dump.py --record
run_test standard_output_fails list devices
run_test standard_output_fails list metrics
run_test standard_output_fails list events
run_test standard_output_fails doctor
run_test standard_output_fails --help

# Other runs depend on these files. A limit of no bytes is a full disk, or death at the first write.
a_file_is_replaced_whole_or_not_at_all() {
	inputs
	exits 0 aiectr "$@" file
	cp file before
	status=$( (ulimit -f 0 && env --ignore-signal=XFSZ aiectr "$@" file 2>&1) || echo "status $?")
	echo "$status" >said
	says said 'File too large' 'status 1'
	equal "$(echo file*)" file
	(ulimit -f 0 && env --default-signal=XFSZ aiectr "$@" file >/dev/null 2>&1) && fail 'it lived'
	cmp before file
}

run_test a_file_is_replaced_whole_or_not_at_all pcs gemm -o
run_test a_file_is_replaced_whole_or_not_at_all dtrace layers -o
run_test a_file_is_replaced_whole_or_not_at_all import dump.py --record

# lost_messages_cost_no_result REDIRECTION: the run warns that it was short.
lost_messages_cost_no_result() {
	inputs
	break_a_pipe
	exits 0 to "$1" env --default-signal=PIPE aiectr run $MODEL --format json -o report --record run.rec
	mv report out
	json '.compute_share == 0.2 and warns("the activity lasted")'
	exits 0 aiectr check run.rec --require 'compute_share==0.2'
	exits 0 to "$1" env --default-signal=PIPE aiectr sweep $MODEL --format json -o ranking --param n=1,2 -- true '{n}'
	mv ranking out
	json '.combinations | length == 2'
}

run_test lost_messages_cost_no_result '2>&4'
run_test lost_messages_cost_no_result '2>&-'
run_test lost_messages_cost_no_result '2>/dev/full'

test_a_lost_report_is_an_error_where_no_signal_tells() {
	inputs
	break_a_pipe
	exits 1 to '>&-' aiectr run $MODEL --record run.rec
	says err 'Bad file descriptor'
	exits 1 to '>&4' env --ignore-signal=PIPE aiectr report run.rec
	says err 'Broken pipe'
}

test_a_command_keeps_its_own_sigpipe() {
	inputs
	break_a_pipe
	exits 141 env --default-signal=PIPE aiectr run $MODEL --pc-metadata "$EXAMPLES/layers/aie_pc_metadata.json" \
		--format json -- sh -c 'echo lost >&4'
	json '.command_status == 141'
}

test_a_recording_outlasts_the_reader_of_the_report() {
	inputs
	break_a_pipe
	exits 141 to '>&4' env --default-signal=PIPE aiectr run $MODEL --record run.rec
	exits 0 aiectr check run.rec --require 'compute_share==0.2'
}

test_a_report_outlasts_the_reader_of_the_recording() {
	inputs
	mkfifo pipe
	head -c 500000 pipe >/dev/null &
	exits 1 env --default-signal=PIPE aiectr run $MODEL --duration 10s --record pipe --format json
	says err 'the recording was cut short: Broken pipe'
	json '.compute_share == 0.2 and .duration_ns == 1e10'
}

# at_work SUBCOMMAND...: starts it, and returns once it has opened the pipe "input", as descriptor 4.
at_work() {
	inputs
	mkfifo input
	echo old >result
	subcommand=$1
	shift
	aiectr "$subcommand" -o result "$@" >out 2>err &
	exec 4>input
}

sigkill_leaves_the_old_output() {
	at_work "$@"
	kill -KILL $!
	wait $! || equal $? 137
	equal "$(cat result*)" old
}

# sigstop_changes_nothing INPUT SUBCOMMAND...
sigstop_changes_nothing() {
	input=$1
	shift
	at_work "$@"
	kill -STOP $!
	until grep -q '^State:.T' /proc/$!/status; do sleep 0.01; done
	kill -CONT $!
	cat "$input" >&4
	exec 4>&-
	wait $!
	rm input
	cp "$input" input
	exits 0 aiectr "$@"
	grep -v tarted out >expected
	grep -v tarted result | diff expected -
}

# signalled INPUT SUBCOMMAND...
signalled() {
	run_test sigstop_changes_nothing "$@"
	shift
	run_test sigkill_leaves_the_old_output "$@"
}

signalled /dev/null run $MODEL --duration 5s -- cat input
signalled /dev/null sweep $MODEL --duration 5s --param n=input --repeat 1 -- cat '{n}'
signalled rec report input
signalled rec diff rec input
signalled rec check input --require 'compute_share>0'
signalled gemm/aie_runtime_control.asm estimate input
signalled dump.py import input

run_tests
