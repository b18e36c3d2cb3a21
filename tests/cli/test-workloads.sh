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
run_test refuses 'board: found "vck190"; expected one of "ve2", "vek280", "npu1", "npu4"' \
	"{\"board\": \"vck190\", \"programs\": [{\"steps\": [$STEP]}]}"
run_test refuses 'tile 4_0 is outside the array of npu1' \
	"{\"board\": \"npu1\", \"programs\": [{\"tiles\": \"4_0\", \"steps\": [$STEP]}]}"
run_test refuses 'steps[0].pc: missing' '{"programs": [{"steps": [{"cycles": 1}]}]}'

# refuses_in MESSAGE MODULE TILES MEMBERS: a program whose one step has those members.
refuses_in() {
	refuses "$1" "{\"programs\": [{\"module\": \"$2\", \"tiles\": \"$3\",
		\"steps\": [{\"cycles\": 1, \"pc\": 0${4:+, $4}}]}]}"
}
run_test refuses_in 'module: found "memory"; expected one of "core", "memtile", "shim"' memory 0_0
run_test refuses_in 'from 0_0 to 35_0, with rows counted from the first shim row' shim 0_1
run_test refuses_in 'from 0_0 to 35_1' memtile 0_2
run_test refuses_in 'expected an event of a shim' shim 0_0 '"events": ["lock_stall"]'
run_test refuses_in 'memory.dma_s2mm_0' core 0_0 '"events": ["dma_s2mm_0_stalled_lock"]'
run_test refuses_in 'expected an event of a core' core 0_0 '"events": ["shim.lock_error"]'
run_test refuses_in 'events[0]: found 26; expected a string' core 0_0 '"events": [26]'
run_test refuses_in 'a channel from 0 to 5' memtile 0_0 '"events": ["dma_s2mm_6_stalled_lock"]'
run_test refuses_in 'is derived' memtile 0_0 '"events": ["dma_s2mm_sel0_stalled_lock"]'
run_test refuses_in 'is derived' core 0_0 '"events": ["group_stall"]'
run_test refuses_in 'expected "ports"' shim 0_0 '"events": ["port_running_0"]'
run_test refuses_in 'ports.mm2s2: a shim has no such port' shim 0_0 '"ports": {"mm2s2": "running"}'
run_test refuses_in 'ports.trace1: a memtile has no' memtile 0_0 '"ports": {"trace1": "running"}'
run_test refuses_in 'ports.mm2s0: found "busy"' core 0_0 '"ports": {"mm2s0": "busy"}'
run_test refuses_in 'ports: found ["mm2s0"]; expected an object' core 0_0 '"ports": ["mm2s0"]'

# is_board BOARD TITLE GENERATION LAST_TILE ROW
is_board() {
	echo "{\"board\": \"$1\", \"programs\": [$(program all "$(calls 10 60)")]}" >workload.json
	exits 0 stalls --tiles "$4"
	json ".generation == \"$3\" and (.board | startswith(\"model of a $2\"))" \
		".tiles[0].row == $5 and .tiles[0].counters == {wait_cycles: 5000, total_cycles: 12500}"
	exits 2 stalls --tiles "${4%_*}_$((${4#*_} + 1))"
	exits 2 stalls --tiles "$((${4%_*} + 1))_0"
}
run_test is_board ve2 VE2 aie2ps 35_3 6
run_test is_board vek280 VEK280 aie2 37_7 10
run_test is_board npu1 Phoenix aie2 3_3 5
run_test is_board npu4 Strix aie2p 7_3 5

test_a_pass_is_the_longest_program_of_any_module() {
	cat >workload.json <<-EOF
		{"programs": [$(program 0_0 "$(calls 1 60)"),
			{"module": "shim", "steps": [{"cycles": 5000, "ports": {"MM2S0": "running"}}]},
			{"module": "memtile", "steps": [{"cycles": 9, "events": ["dma_mm2s_5_start_task"]}]}]}
	EOF
	exits 0 stalls
	json '.tiles[0].counters == {wait_cycles: 2000, total_cycles: 5000}'
	never_says err 'unknown key'
}

test_an_event_that_the_board_lacks_draws_a_warning() {
	workload "$(calls 1 60)" "$(gap 1 decompression_underflow)"
	exits 0 stalls
	json 'warns("ve2 has no event decompression_underflow")'
}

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
