#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The text report's first screen.
. "$TOP/tests/cli/designs.sh"

RECORDINGS=$TOP/tests/recordings
ESCAPE=$(printf '\033')
export PYTHONDONTWRITEBYTECODE=1

# fits LINES: the file out is plain ASCII, of at most that many lines of 80 columns.
fits() {
	[ "$(wc -l <out)" -le "$1" ] || fail "it has more than $1 lines"
	! LC_ALL=C grep -E '^.{81}|[^ -~]' out || fail 'that line is too long, or not ASCII'
}

# on_terminal COMMAND: its output and its errors go to one terminal, and from there to the file out.
on_terminal() {
	TERM=xterm script -qec "$1" /dev/null </dev/null | tr -d '\r' >out
}

test_simulated_designs_fit_and_say_what_to_change() {
	python3 "$TOP/tests/designs/generate.py" designs 6 1 ve2 >/dev/null
	for design in designs/*/; do
		(cd "$design" && on_model) >out
		fits 30
		head -n 1 out | grep -E '^([a-z]+-bound|balanced): '
		equal "$(grep -oE '^(Time|Busiest|If you|Do this)' out | xargs)" 'Time Busiest If you Do this'
		says out 'from a model, not from silicon'
	done
}

test_the_length_does_not_grow_with_the_tiles() {
	echo "{\"programs\": [$(program 0_0:35_3 "$(calls 100 90)")]}" >workload.json
	exits 0 on_model --metric compute_io_stalls
	fits 24
	says out '144 cores' 'core 0_0 (+143 alike) ##############.. 90%'
}

test_of_channels_that_tie_the_first_bar_is_the_verdicts() {
	design "$(cores 0_0 scalar=2000)" "$(shims 0_0 mm2s0=9000 s2mm0=9050)"
	exits 0 on_model --metric compute_io_stalls --duration 160ms
	says out 'memory-bound: read channel 0 of column 0' 'Busiest read channel 0 of column 0'
}

test_the_verdict_says_if_a_set_took_the_counters_for_ddr_waits() {
	design "$(cores 0_0 scalar=2000)" "$(shims 0_0 mm2s0=1000)"
	exits 0 on_model --metric speed_of_light --event shim.dma_s2mm_0_start_task --duration 160ms
	says out latency-bound 'no counter for waits on DDR'
	exits 0 on_model --metric speed_of_light --duration 160ms
	never_says out 'no counter'
}

test_detail_opens_with_the_same_answer_and_has_no_fraction() {
	exits 0 aiectr report "$RECORDINGS/v2-run.rec"
	fits 24
	never_says out Evidence
	grep -E '^(memory-bound|Time|Busiest|If you|Do this)' out >summary
	exits 0 aiectr report "$RECORDINGS/v2-run.rec" --detail
	grep -E '^(memory-bound|Time|Busiest|If you|Do this)' out | cmp - summary
	says out Evidence 'Compute share 25.0%'
	! grep -E '\b0\.[0-9]{3}\b' out || fail 'a share is a fraction'
}

test_what_was_asked_for_is_there() {
	workload "$(calls 20000 60)"
	exits 0 on_model --metric compute_io_stalls,stalls --event core.lock_stall --tiles 0_0
	says out 'lock_stall_share 40.0%' 'lock_stall 10000000'
	exits 0 aiectr report "$RECORDINGS/v1-regions.rec"
	says out 'conv/first 1 1 ms 1 ms 90% compute-bound' upload
	exits 0 aiectr report "$RECORDINGS/v1-layers.rec"
	says out 'fc 64 us 56% 15% memory-bound conv' 'Do this Start with the layer fc.'
	exits 0 aiectr report "$RECORDINGS/v1-trace.rec"
	says out '0_0 61950 cycles'
}

test_no_data_says_what_to_do() {
	workload "$(gap 1000 disabled)"
	exits 3 on_model --metric compute_io_stalls
	fits 24
	says out 'no-data: ' 'Do this'
}

test_a_remark_on_the_method_is_no_warning() {
	exits 0 aiectr report "$RECORDINGS/v1-trace.rec"
	never_says out parsers
	equal "$(cat err)" ''
	exits 0 aiectr report "$RECORDINGS/v1-trace.rec" --detail
	says out 'older mlir-aie parsers'
}

test_a_terminal_has_colour_unless_that_is_refused() {
	on_terminal "NO_COLOR= aiectr report $RECORDINGS/v2-run.rec"
	says out "${ESCAPE}["
	sed "s/$ESCAPE\[[0-9;]*m//g" out >plain
	on_terminal "NO_COLOR=1 aiectr report $RECORDINGS/v2-run.rec"
	cmp out plain
	on_terminal "NO_COLOR= aiectr report $RECORDINGS/v2-run.rec -o file"
	cmp file plain
}

# The plan warns of the missing PCs before the run, and the report of its shortness afterwards.
test_a_terminal_gets_each_warning_once() {
	workload "$(calls 5000 60)"
	for rest in '' --detail '| cat' '>file'; do
		on_terminal "aiectr run --device model:workload.json --tiles 0_0 $rest"
		equal "$(grep -c 'No such file' out) $(grep -c 'the activity lasted' out)" '1 1'
	done
}

run_tests
