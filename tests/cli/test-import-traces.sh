#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# aiectr import, on made-up mlir-aie traces whose figures were worked out by hand.
. "$TOP/tests/cli/control.sh"
. "$TOP/tests/cli/layers.sh"

# events PID ROW EVENT...: an event is NAME:BEGIN:LENGTH[:COUNT:PERIOD]. With no length it never ends.
events() {
	printf '{"name": "process_name", "ph": "M", "pid": %s, "args": {"name": "core_trace for tile%s,0"}}' "$1" "$2"
	pid=$1
	shift 2
	printf '%s\n' "$@" | awk -F: -v pid="$pid" '
	function put(phase, time) {
		printf ",\n{\"name\": \"%s\", \"ph\": \"%s\", \"pid\": %d, \"ts\": %d}", $1, phase, pid, time
	}
	NF {
		for (i = 0; i < ($4 ? $4 : 1); i++) {
			put("B", $2 + i * $5)
			if ($3)
				put("E", $2 + i * $5 + $3)
		}
	}'
}

# shellcheck disable=SC2048,SC2086 # an argument may hold several events
trace() {
	echo "[$(events 0 2 $*)]" >trace.json
}

# marks BEGIN LENGTH COUNT PERIOD: the marks of calls.
marks() {
	echo "INSTR_EVENT_0:$1:1:$3:$4 INSTR_EVENT_1:$(($1 + $2)):1:$3:$4"
}

# kernel BEGIN LENGTH COUNT PERIOD: the same, with a lock stall from each call to the next.
kernel() {
	echo "$(marks "$@") LOCK_STALL:$(($1 + $2)):$(($4 - $2)):$(($3 - 1)):$4"
}

on_trace() {
	aiectr run --device model:trace.json --start-pc 0x337e --stop-pc 0x33a0 --format json
}

test_a_kernel_may_call_marked_helpers() {
	trace "$(marks 100 1800 5 2000) $(marks 200 300 5 2000) $(marks 250 50 5 2000) $(marks 900 100 5 2000)"
	exits 0 import trace.json
	judged compute-bound '9000 / 9800' 1e-6
	json '.figures["kernel.cycles_per_call"].value | near(1800; 1e-6)'
	exits 0 on_trace
	json '.tiles[0].counters == {compute_cycles: 9000, total_cycles: 9800}'
}

test_a_mark_without_its_partner_does_not_join_the_later_calls() {
	trace "INSTR_EVENT_1:20:1 INSTR_EVENT_0:90:1 $(marks 100 200 5 1000) INSTR_EVENT_0:5100:1"
	exits 0 import trace.json
	judged memory-bound '1010 / 4210' 1e-6
}

# The port in slot 2 runs 2880 of every 3000 cycles, and the core computes for 1950.
test_a_full_port_is_the_limit() {
	trace "$(kernel 0 1950 21 3000) PORT_RUNNING_0:0:600:20:3000 PORT_RUNNING_2:1950:2880:20:3000"
	exits 0 import trace.json --record rec
	json '.verdict == "memory-bound" and .layers[0].verdict == "memory-bound"' \
		'.memory_load | near(57600 / 61950; 1e-6)' \
		'.reason == "port slot 2 of tile 0_0 is busy 93% of the time"' \
		'all(., .layers[0]; [.resources[].kind] == ["link", "core", "link"])' \
		'all(., .layers[0]; .what_if[0].change == "less_traffic")'
	mv out imported
	exits 0 aiectr report rec --format json
	equal "$(jq -c 'del(.setup)' out)" "$(jq -c 'del(.setup)' imported)"
	exits 0 aiectr report rec
	never_says out shim
}

# two_cores EVENT...: core 0_0 computes for 12000 of 19600 cycles, and 0_1 has the events.
two_cores() {
	# shellcheck disable=SC2046,SC2048,SC2086 # an event is one word
	echo "[$(events 0 2 $(kernel 0 600 20 1000)), $(events 1 3 $*)]" >trace.json
	exits 0 import trace.json
}

test_a_full_port_of_a_less_busy_core_is_the_limit() {
	two_cores "$(kernel 0 300 20 1000) PORT_RUNNING_0:0:980:19:1000"
	json '.verdict == "memory-bound" and .busiest_tile == "0_0" and .findings == []' \
		'.top_limiter.name == "port slot 0 of tile 0_1"' '.memory_load | near(19 * 980 / 19600; 1e-6)' \
		'.what_if[0].change == "less_traffic"'
}

test_a_port_that_is_full_for_a_short_time_is_not_the_limit() {
	two_cores "$(kernel 0 300 4 1000) PORT_RUNNING_0:0:980:3:1000"
	json '.memory_load_from == "wait_share"' \
		'.resources[] | select(.kind == "link").busy_share | near(3 * 980 / 19600; 1e-6)'
}

test_the_memory_load_is_the_waiting_that_the_rule_goes_by() {
	trace "$(marks 0 100 5 1000) LOCK_STALL:150:850:4:1000"
	exits 0 import trace.json
	json 'all(., .layers[0]; .memory_load | near(3400 / 4100; 1e-6))' \
		'.rule == "busy share 17.1% < 85%, memory load 82.9% >= 40%"'
}

test_ports_with_time_to_spare_do_not_say_why_the_core_waits() {
	trace "$(kernel 0 200 10 2000) PORT_RUNNING_0:1500:500:9:2000"
	exits 0 import trace.json
	json '.verdict == "memory-bound" and .memory_load_from == "wait_share"'
}

# Two runs of five calls, each 9800 cycles long, with 90200 cycles between them.
two_runs() {
	trace "$(kernel 0 1800 5 2000) $(kernel 100000 1800 5 2000) $*"
}

a_pause_between_runs_is_idle() {
	two_runs LOCK_STALL:9800:90200 PORT_RUNNING_1:9800:3000 PORT_RUNNING_0:98000:1900
	exits 0 import trace.json --clock 1000 --record rec "$@"
	exits 0 aiectr report rec --format json
	judged compute-bound '18000 / 19600' 1e-6
	json '.idle_share | near(90200 / 109800; 1e-6)' '.duration_ns == 109800' \
		'.figures.working_cycles.value == 19600'
	exits 0 aiectr report --detail rec
	says out '82.1%' 'between runs'
}

run_test a_pause_between_runs_is_idle
run_test a_pause_between_runs_is_idle --runs 2

# Each run has four calls of 950 cycles in 3950.
test_the_runs_that_are_given_may_have_short_pauses() {
	trace "$(kernel 0 950 4 1000) LOCK_STALL:3950:100050 $(kernel 104000 950 4 1000)" \
		"LOCK_STALL:107950:15050 $(kernel 123000 950 4 1000)"
	exits 0 import trace.json --runs 3
	judged compute-bound '3800 / 3950' 1e-6
	json '.top_limiter.breakdown | (.lock_stall | near(150 / 3950; 1e-6)) and .rest < 1e-6'
}

test_more_runs_than_calls_make_no_short_gap_a_pause() {
	trace "$(kernel 0 250 4 1000)"
	exits 0 import trace.json --runs 5
	judged memory-bound '1000 / 3250' 1e-6
}

# a_gap_is_not_idle EVENTS [OPTION...]
a_gap_is_not_idle() {
	two_runs "$1"
	shift
	exits 0 import trace.json "$@"
	json '.idle_share == 0 and .layers[0].cycles == 109800'
}

run_test a_gap_is_not_idle LOCK_STALL:9800:90200 --runs 1
run_test a_gap_is_not_idle 'LOCK_STALL:9800:90200 PORT_RUNNING_0:10000:16:18:5000'
# The core does not stall there, so it runs code without marks.
run_test a_gap_is_not_idle LOCK_STALL:9800:100

test_long_waits_after_every_call_are_not_idle() {
	trace "$(kernel 0 1000 6 100000)"
	exits 0 import trace.json --runs 2
	json '.verdict == "memory-bound" and .idle_share == 0'
	exits 0 import trace.json
	json '.verdict == "memory-bound" and .idle_share == 0'
	exits 0 import trace.json --runs 6
	json '.figures.cycles_per_run.value == 1000'
}

few_calls_between_long_stalls_give_no_verdict() {
	trace "$@"
	exits 3 import trace.json --record rec
	exits 3 aiectr report rec --format json
	json '.verdict == "no-data" and .compute_share == null and (.reason | contains("too few kernel calls"))' \
		'.layers[0] | .verdict == "no-data" and .cycles == 2000'
}

run_test few_calls_between_long_stalls_give_no_verdict LOCK_STALL:0:7000 INSTR_EVENT_0:7000:1 INSTR_EVENT_1:9000:1
run_test few_calls_between_long_stalls_give_no_verdict INSTR_EVENT_0:0:1:2:1010 INSTR_EVENT_1:990:1:2:1010 LOCK_STALL:2000:7000
run_test few_calls_between_long_stalls_give_no_verdict INSTR_EVENT_0:7000:1 INSTR_EVENT_1:9000:1

test_one_call_that_outlasts_the_stalls_around_it_is_judged() {
	trace "LOCK_STALL:0:700 $(marks 700 50000 1 0) LOCK_STALL:50700:900"
	exits 0 import trace.json
	judged compute-bound 1 1e-6
}

# A run is 20 calls in 39600 cycles. Each call has 800 vector instructions, of 256 MACs each.
import_calls() {
	count=$1
	shift
	trace "$(kernel 0 1600 "$count" 2000) INSTR_VECTOR:100:800:$count:2000 $*"
	echo '{"board": "Phoenix", "tensors": [{"name": "a", "role": "input", "bytes": 32000}],
		"transfers": [{"tensor": "a", "direction": "read"}]}' >kernel.json
	exits 0 import trace.json --static kernel.json --macs $((20 * 800 * 256)) --dtype int8 --clock 1000 --runs 1
}

test_a_whole_run_has_its_rate() {
	import_calls 20
	json '.figures["roofline.ops_per_s"].value / 1e9 | near(8192000 / 39600; 0.001)' \
		'.memory_load | near(8000 / 39600; 1e-6)' 'warns("whole runs") | not'
}

# a_part_of_a_run_has_no_rate WHY CALLS [EVENT...]
a_part_of_a_run_has_no_rate() {
	why=$1
	shift
	import_calls "$@"
	json '.figures["roofline.ops_per_s"].value == null and .figures.time_per_run.value == null' \
		'.memory_load_from == "wait_share" and .layers[0].bytes == null' "warns(\"$why\")"
}

run_test a_part_of_a_run_has_no_rate 'shorter than the estimate' 3
run_test a_part_of_a_run_has_no_rate 'cannot have done all the operations' 15
run_test a_part_of_a_run_has_no_rate 'within a call' 20 INSTR_EVENT_0:40000:1
run_test a_part_of_a_run_has_no_rate 'within a call' 20 PORT_RUNNING_0:39000

# The transfers need a tenth of the time if the trace is of one run, and all of it if of ten.
test_an_estimate_of_assumed_runs_changes_no_verdict() {
	trace "$(kernel 0 400 20 2000)"
	echo '{"board": "Phoenix", "tensors": [{"name": "a", "role": "input", "bytes": 15360}],
		"transfers": [{"tensor": "a", "direction": "read"}]}' >kernel.json
	exits 0 import trace.json --static kernel.json
	json '.verdict == "memory-bound" and .memory_load_from == "wait_share"' 'warns("with --runs")'
	exits 0 import trace.json --static kernel.json --runs 1
	json '.verdict == "latency-bound"'
	exits 0 import trace.json --static kernel.json --runs 10
	json '.verdict == "memory-bound" and .memory_load_from == "static"'
}

test_a_core_in_event_pc_mode_is_named_and_left_out() {
	untimed="$(events 0 2),
		{\"name\": \"LOCK_STALL\", \"ph\": \"i\", \"pid\": 0, \"ts\": 0, \"args\": {\"pc\": 256}},
		{\"name\": \"INSTR_EVENT_0\", \"ph\": \"i\", \"pid\": 0, \"ts\": 0, \"args\": {\"pc\": 512}}"
	echo "[$untimed]" >trace.json
	exits 2 import trace.json
	says err 'tile2,0' 'Event-PC mode'
	exits 2 on_trace
	says err 'tile2,0' 'Event-PC mode'
	# shellcheck disable=SC2046 # an event is one word
	echo "[$untimed, $(events 1 3 $(kernel 0 250 4 1000))]" >trace.json
	exits 0 import trace.json
	judged memory-bound '1000 / 3250' 1e-6
	json '.busiest_tile == "0_1" and warns("Event-PC mode")'
	exits 0 aiectr import --detail trace.json
	says out 'lock_stall core 1 2250 69.2%'
	exits 0 on_trace
	json '.tiles[0].counters == {compute_cycles: 1000, total_cycles: 3250}'
}

test_the_records_may_be_a_member_of_an_object() {
	trace "$(kernel 0 250 4 1000)"
	echo "{\"otherData\": {\"traceEvents\": [1], \"a\": \"]\\\"\"}, \"traceEvents\": $(cat trace.json),
		\"samples\": [null, -1.5e3]}" >object.json
	mv object.json trace.json
	exits 0 import trace.json
	judged memory-bound '1000 / 3250' 1e-6
	exits 0 on_trace
	json '.tiles[0].counters == {compute_cycles: 1000, total_cycles: 3250}'
}

# It is read in parts of 64 KiB, and this has 700 KiB.
test_a_long_trace_may_come_through_a_pipe() {
	trace "$(kernel 0 250 2000 1000)"
	for encoding in UTF-8 UTF-16; do
		iconv -t $encoding trace.json | exits 0 import /dev/stdin
		judged memory-bound '500000 / 1999250' 1e-6
	done
}

# bad_json MESSAGE SCRIPT: sed spoils the trace.
bad_json() {
	trace "$(kernel 0 250 4 1000)"
	sed -i "$2" trace.json
	exits 2 import trace.json
	says err trace.json "$1"
}

run_test bad_json 'Is it truncated?' '9q'
run_test bad_json 'line 3: not valid JSON' '3s/,$//; 3s/}/]/'
run_test bad_json 'expected the end of the file' 's/]$/] []/'
run_test bad_json '[2].ts: found 1.5' '3s/"ts": 1/&.5/'

# packets HEADER FRAME...: the frames, in hex, as the words of a raw trace.
packets() {
	header=$1
	shift
	echo f000000000001234 "$@" | tr -d ' ' | fold -w 56 | while read -r bytes; do
		echo "$header"
		{ printf %s "$bytes" && yes fe | head -n 28 | tr -d '\n'; } | cut -c -56 | fold -w 8
	done
}

SLOTS=instr_event_0,instr_event_1,lock_stall
# A call of 250 cycles, and a stall for the rest of 1000.
CALL='00 84f9 20 daec'
CALLS="$CALL $CALL $CALL $CALL"

raw_trace() {
	{ packets 80020001 "$@" && echo 00000000; } >trace.txt
}

# frames_take CYCLES VECTOR FRAMES: between marks that take 4 more cycles. Slot 2 has the vector events.
frames_take() {
	raw_trace 00 "$3" 10 00 11
	exits 0 import trace.txt --trace-events instr_event_0,instr_event_1,instr_vector --runs 1
	json ".layers[0].cycles == $1 + 4" \
		".import.counters[] | select(.name == \"instr_vector\").count == $2"
}

run_test frames_take 6 1 25
run_test frames_take 1024 1 8bff
run_test frames_take 65538 1 a90001
run_test frames_take 4 1 c0c3
run_test frames_take 258 1 d03101
run_test frames_take 131073 1 d4320000
run_test frames_take 6 6 '20 e5'
run_test frames_take 4096 1024 '23 dbff'
run_test frames_take 3 1 'dc010203 fe 22'
run_test frames_take 262146 1 'ff 21'
run_test frames_take 2 2 '20 fefe a5a5a5a5 20'

test_a_raw_trace_takes_its_events_in_slot_order() {
	raw_trace "$CALLS"
	exits 0 import trace.txt --trace-events $SLOTS
	judged memory-bound '1000 / 3250' 1e-6
	json '.stall_share | near(1003 / 3250; 1e-6)' '.warnings == []'
	raw_trace 30 90f9 8eed 90f9 8eed 90f9
	exits 0 import trace.txt --trace-events 'none, NONE,none,INSTR_EVENT_0,0x22'
	judged memory-bound '750 / 2250' 1e-6
}

# traces COLUMN ROW EVENTS: control code that traces that core.
traces() {
	write $(($1 << 25 | $2 << 20 | 0x340e0)) "$3"
}

traced_build() {
	mkdir "$1"
	{ traces 0 2 0x1a2221 && linear $WRITE0 0 100; } | (cd "$1" && stream && rm insts.txt)
}

# The design lies one column to the right, and its second core has the marks the other way round.
test_each_core_has_the_events_that_the_design_gives_it() {
	{ traces 0 2 0x1a2221 && traces 1 2 0x1a2122 && linear $READ0 0 100; } | stream
	packets 00220001 "$CALLS" >first
	packets 80420002 10 81f3 85f3 81f3 85f3 81f3 >second
	packets 80221003 "$CALLS" fb >memory
	cat first memory second >trace.txt
	exits 0 import trace.txt --static insts.bin
	json '[.tiles[] | [.tile, .counters.compute_cycles]] == [["1_0", 1000], ["2_0", 1500]]'
	packets 80030001 "$CALLS" >trace.txt
	exits 2 import trace.txt --static insts.bin
	says err 'does not trace the core in row 3 of column 0'
}

test_the_design_beside_a_raw_trace_is_taken_if_it_is_the_only_one() {
	mkdir _build
	raw_trace "$CALLS"
	exits 2 import trace.txt
	says err 'no build folder' --design --trace-events
	traced_build build
	exits 0 import trace.txt
	judged memory-bound '1000 / 3250' 1e-6
	json 'warns("build/insts.bin")'
	traced_build build_old
	exits 2 import trace.txt
	says err build_old --design
	exits 0 import trace.txt --design build_old
	json '.layers[0].bytes == 400'
	linear $READ0 0 100 | stream
	exits 2 import trace.txt --static insts.bin
	says err 'insts.bin traces no core'

	linear $WRITE0 0 50 | stream
	exits 0 import trace.txt --static insts.bin --design build
	judged memory-bound '1000 / 3250' 1e-6
	json '.layers[0].bytes == 200'
	mv build/insts.bin build/insts_a.bin
	cp insts.bin build/insts_b.bin
	touch build/final_a.xclbin
	exits 0 import trace.txt --design build/final_a.xclbin
	json '.layers[0].bytes == 400'
}

test_a_full_buffer_is_a_part_of_a_run() {
	traced_build build
	raw_trace "$CALLS"
	exits 0 import trace.txt --design build --runs 1
	json '.figures.cycles_per_run.value == 3250' '.layers[0].bytes == 400'
	sed -i '$d' trace.txt
	exits 0 import trace.txt --design build --runs 1 --record rec
	json 'warns("buffer is full")' '.layers[0].bytes == null'
	exits 0 aiectr report rec --format json
	json '.figures.cycles_per_run.value == null' '.layers[0].bytes == null'
}

# The last word has four stalls. Without its last digit it would read as 02 12 12 12: a second call.
test_a_word_that_is_cut_short_is_dropped() {
	for prefix in '' 0x; do
		packets 80020001 00 84f9 00 21212121 | head -n 5 | sed "s/^/$prefix/" | head -c -2 >trace.txt
		exits 0 import trace.txt --trace-events $SLOTS
		json '.import.counters[] | select(.name == "calls").count == 1'
	done
}

# bad_raw MESSAGE SCRIPT [EVENTS]
bad_raw() {
	raw_trace "$CALLS"
	sed -i "$2" trace.txt
	exits 2 import trace.txt --trace-events "${3-$SLOTS}"
	says err "$1"
}

run_test bad_raw "line 4: found 'oops'" '4s/.*/oops/'
run_test bad_raw 'Is a word missing?' 4d
run_test bad_raw 'begins with 0xfb' '4s/^../fb/'
run_test bad_raw 'Event-PC mode' '2s/f0/f1/'
run_test bad_raw 'no packet of a core' 's/.*/00000000/'
run_test bad_raw 'no whole kernel call' '' none,instr_event_1
run_test bad_raw 'expected lock_stall' '' instr_event_0,lock_stal
run_test bad_raw "a core's 8 slots" '' 1,2,3,4,5,6,7,8,9
run_test bad_raw 'is for a raw trace' '1s/.*/[/'

run_tests
