#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The two kinds of file that --device model: plays.
. "$TOP/tests/cli/model.sh"

refuses() {
	echo "$2" >workload.json
	exits 2 stalls
	says err workload.json "$1"
}
STEP='{"cycles": 1, "pc": 0}'
run_test refuses 'programs: missing' '{}'
run_test refuses 'steps: found []' '{"programs": [{"steps": []}]}'
run_test refuses 'steps[0].cycles' '{"programs": [{"steps": [{"cycles": 0, "pc": 0}]}]}'
run_test refuses 'steps[0].pc' '{"programs": [{"steps": [{"cycles": 1, "pc": "0x4000"}]}]}'
run_test refuses '"lock_stall"' '{"programs": [{"steps": [{"cycles": 1, "pc": 0, "events": ["x"]}]}]}'
run_test refuses 'outside the array' "{\"programs\": [{\"tiles\": \"0_4\", \"steps\": [$STEP]}]}"
run_test refuses 'has a program' "{\"programs\": [{\"steps\": [$STEP]}, {\"steps\": [$STEP]}]}"
run_test refuses 'too long' \
	"{\"programs\": [{\"repeat\": 1e14, \"steps\": [{\"repeat\": 1e14, \"steps\": [$STEP]}]}]}"
run_test refuses 'switches[0]' "{\"switches\": [\"x\"], \"programs\": [{\"steps\": [$STEP]}]}"
run_test refuses core_trace '[]'

# trace DECLARED_EVENT NAME:BEGIN:END...: an mlir-aie trace of one core, beside a memory module.
trace() {
	{
		echo '[{"name": "process_name", "ph": "M", "pid": 0, "args": {"name": "mem_trace"}},
			{"name": "LOCK_STALL", "ph": "B", "pid": 0, "ts": 0},
			{"name": "process_name", "ph": "M", "pid": 1, "args": {"name": "core_trace"}},'
		echo "{\"name\": \"thread_name\", \"ph\": \"M\", \"pid\": 1, \"args\": {\"name\": \"$1\"}}"
		shift
		printf '%s\n' "$@" | while IFS=: read -r name begin end; do
			echo ",{\"name\": \"$name\", \"ph\": \"B\", \"pid\": 1, \"ts\": $begin}"
			echo ",{\"name\": \"$name\", \"ph\": \"E\", \"pid\": 1, \"ts\": $end}"
		done
		echo ']'
	} >workload.json
}

test_a_trace_runs_from_its_first_call_to_its_last_in_cycles() {
	trace LOCK_STALL LOCK_STALL:0:990 LOCK_STALL:1200:1800 LOCK_STALL:2010:9000 \
		INSTR_EVENT_0:1000:1001 INSTR_EVENT_1:1100:1101 \
		INSTR_EVENT_0:1850:1851 INSTR_EVENT_1:2001:2002 INSTR_EVENT_0:9100:9101
	exits 0 pc_window
	json '.tiles[0].counters == {compute_cycles: 251, total_cycles: 1001}' '.duration_ns == 801'
	exits 0 stalls
	json '.tiles[0].counters == {wait_cycles: 600, total_cycles: 1001}'
}

test_stalls_that_were_not_traced_are_unknown() {
	trace INSTR_VECTOR INSTR_EVENT_0:10:11 INSTR_EVENT_1:20:21
	exits 2 stalls
	says err 'did not record LOCK_STALL'
}

test_a_trace_needs_a_whole_call() {
	trace LOCK_STALL INSTR_EVENT_0:10:11
	exits 2 stalls
	says err workload.json 'no whole kernel call'
}

run_tests
