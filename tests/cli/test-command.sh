#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Usage, exit statuses, COMMAND, and where output goes.
. "$TOP/tests/cli/model.sh"

test_help_and_version() {
	exits 0 aiectr --help
	says out run arm disarm estimate --metric 'Exit status'
	exits 0 aiectr arm --help
	says out --start-pc
	never_says out --duration
	exits 0 aiectr --version
	grep -qxE 'aiectr [0-9]+\.[0-9]+\.[0-9]+' out
}

# bad_usage TEXT ARGUMENT...
bad_usage() {
	expected_text=$1
	shift
	workload "$(calls 100 20)"
	exits 2 aiectr "$@"
	says err "$expected_text"
	[ ! -s out ]
}
run_test bad_usage Usage
run_test bad_usage "no command 'walk'" walk
run_test bad_usage "unknown option '--colour'" run --colour
run_test bad_usage "unknown option '--met'" run --met compute_io_stalls
run_test bad_usage "unknown option '-x'" run -xy
run_test bad_usage "unknown option '--duration'" arm --duration 1s
run_test bad_usage '--metric needs a value' run --metric
run_test bad_usage 'compute_io_bound and compute_io_stalls give a verdict' run --metric heat
run_test bad_usage 'one at a time' run --metric compute_io_bound,compute_io_stalls
run_test bad_usage 'with a unit' run --duration 5
run_test bad_usage 'with a unit' run --interval -1s
run_test bad_usage 'out of range' run --interval 0ms
run_test bad_usage 'expected 1 or more' run --runs 0
run_test bad_usage 'text or json' run --format xml
run_test bad_usage 'no tile selection' run --tiles 3_1:0_0
run_test bad_usage '--tiles: tile 36_0 is outside' run --device model:workload.json --tiles 36_0
run_test bad_usage 'absent: No such file' run --device model:absent
run_test bad_usage 'expected /dev/aiectrN, accel:N, status:N or model:FILE' run --device 0
run_test bad_usage 'not an aiectr device' run --device /dev/null
run_test bad_usage 'nothing can stay armed' arm --device model:workload.json --metric compute_io_stalls
run_test bad_usage 'aie_pc_metadata.json' arm --device model:workload.json
run_test bad_usage "takes no 'now'" disarm now
run_test bad_usage 'takes one FILE' estimate a b

test_no_device_says_why() {
	exits 1 aiectr run --device /dev/aiectr99
	says err /dev/aiectr99 '--device model:'
}

test_a_failing_command_passes_its_status_on() {
	workload "$(calls 100 20)"
	exits 3 pc_window -- sh -c 'exit 3'
	json '.verdict == "memory-bound" and .command_status == 3'
	workload "$(gap 100)"
	exits 3 pc_window -- true
	json '.verdict == "no-data" and .command_status == 0'
	# shellcheck disable=SC2016 # for the inner shell
	exits 137 pc_window sh -c 'kill -9 $$'
	json '.command_status == 137'
	exits 127 pc_window -- ./absent
	says err 'cannot run ./absent'
}

test_a_command_never_writes_into_json() {
	workload "$(calls 100 20)"
	exits 0 pc_window -- echo hello
	json '.command_status == 0'
	says err hello
	exits 0 pc_window -o report.json -- echo hello
	equal "$(cat out)" hello
	exits 0 pc_window --format text -- echo hello
	equal "$(head -n 1 out)" hello
}

test_the_ending_of_the_output_chooses_the_format() {
	workload "$(calls 100 20)"
	exits 0 on_model --record rec -o run.json
	equal "$(jq .compute_share run.json)" 0.2
	exits 0 aiectr diff rec rec -o diff.HTML
	says diff.HTML '<html'
	exits 0 aiectr check rec --require 'compute_share>0.1' -o check.xml
	says check.xml '<testsuite'
	exits 0 aiectr report rec --format text -o text.html
	never_says text.html '<html'
	exits 2 aiectr check rec --require 'compute_share>0.1' -o check.html
	says err 'the ending of check.html'
	[ ! -e check.html ]
}

test_a_value_that_is_replaced_draws_a_warning() {
	workload "$(calls 100 20)"
	mkdir a b
	on_model --design a --design b --tiles 0_0 --tiles 0_0 >out 2>err || :
	says err "--design takes one value, so 'b' replaces 'a'"
	never_says err '--tiles takes'
}

test_a_run_that_cannot_start_loses_no_file() {
	workload "$(calls 100 20)"
	seq 100000 >old
	exits 2 pc_window --tiles 99_0 -o old
	equal "$(tail -n 1 old)" 100000
	exits 2 pc_window --tiles 99_0 -o new
	[ ! -e new ]
	exits 2 pc_window -o absent/report -- touch ran
	[ ! -e ran ]
	exits 0 pc_window -o old
	mv old out
	json '.schema == 1'
}

test_a_full_disk_is_an_error() {
	workload "$(calls 100 20)"
	exits 1 pc_window -o /dev/full
	says err 'No space left'
}

test_an_interrupt_ends_with_a_report() {
	workload "$(calls 100 20)"
	# shellcheck disable=SC2016 # for the inner shell
	exits 143 pc_window --duration 1000h -- sh -c 'sleep 0.2; kill $PPID; exec sleep 60'
	judged memory-bound 0.2 1e-6
}

test_a_warning_is_said_once_on_a_terminal() {
	workload "$(calls 100 20)"
	pc_window --format text >both 2>&1
	equal "$(grep -c 'the activity lasted' both)" 1
}

test_the_library_example_runs_on_the_shared_library() {
	exits 0 "$BUILT/tests/library-example" "model:$EXAMPLES/compute-bound/workload.json"
	equal "$(cat out)" 'compute-bound, with a compute share of 0.94'
}

test_the_library_exports_only_its_header() {
	grep -vE '^(static inline|typedef)' "$TOP/include/aiectr.h" |
		grep -oE 'aiectr_[a-z_]+\(|^extern int aiectr_[a-z_]+' | grep -oE 'aiectr_[a-z_]+' | sort -u >declared
	nm -D --defined-only --without-symbol-versions "$BUILT/libaiectr.so" |
		awk '$2 != "A" && $3 !~ /^__odr_asan/ { print $3 }' | sort >exported
	diff declared exported
	nm -g --defined-only "$BUILT/libaiectr.a" | awk 'NF == 3 { print $3 }' >global
	says global aiectr_version
	equal "$(grep -vE '^(__odr_asan\.)?aiectr_' global)" ''
}

run_tests
