#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# More events than counters: what is borrowed is exact, and what is rotated is close.
. "$TOP/tests/cli/model.sh"

# Twelve core events beside a PC window take three turns on a VE2.
CROWD=compute_io_bound,stalls,execution,floating_point

# step CYCLES EVENT: inside the PC window, once that has been opened.
step() {
	echo "{\"cycles\": $1, \"pc\": \"0x400\", \"events\": [\"$2\"]}"
}

# kernel CYCLES: that long, with a third each of lock stalls, memory stalls and vector instructions.
kernel() {
	echo '{"cycles": 1, "pc": "0x337e"},'
	echo "$(step $(($1 / 3)) lock_stall), $(step $(($1 / 3)) memory_stall),"
	echo "$(step $(($1 / 3 - 2)) instr_vector), {\"cycles\": 1, \"pc\": \"0x33a0\"}"
}

# figure SET NAME VALUE TOLERANCE: of the array.
figure() {
	json ".sets.$1.array.figures.$2.value | near($3; $4)"
}

# matmul TOLERANCE OPTION...: the shares are those that were worked out from the trace itself.
matmul() {
	cp "$SHARED/samples/traces/matmul_single_core.json" workload.json
	tolerance=$1
	shift
	exits 0 on_model --format json "$@"
	figure speed_of_light lock_stall_share 0.060 "$tolerance"
	figure speed_of_light memory_stall_share 0.117 "$tolerance"
	figure speed_of_light vector_share 0.296 "$tolerance"
	json ".sets.speed_of_light.array | .counts.lock_stall.rotated == ($tolerance > 0.01) and
		(.figures.vector_share.coverage < 0.6) == ($tolerance > 0.01)" \
		'.sets.speed_of_light.array.figures.stream_stall_share.value == null' \
		'.verdict == "compute-bound" and any(.findings[]; .id == "bank_conflicts")'
}

scalar_code() {
	cp "$SHARED/samples/traces/section4b.json" workload.json
	exits 0 on_model --metric speed_of_light
	says out 'compute-bound' 'scalar code'
}

if [ -d "$SHARED" ]; then
	run_test matmul 0.001 --metric speed_of_light
	set -- --metric compute_io_bound,speed_of_light --start-pc 0x337e --stop-pc 0x33a0
	run_test matmul 0.03 "$@"
	run_test matmul 0.03 "$@" --duration 1ms
	run_test matmul 0.03 "$@" --duration 1s
	run_test scalar_code
else
	echo "ok - the sample traces # SKIP there is no $SHARED"
fi

# in_step MICROSECONDS: in a long run, a slice takes 1 ms on average, and so a round 3 ms.
in_step() {
	workload "$(kernel $((1250 * $1)))"
	exits 0 pc_window --metric $CROWD --tiles 0_0 --duration 6s
	figure stalls lock_stall_share '1 / 3' 0.03
	figure stalls memory_stall_share '1 / 3' 0.03
	figure execution vector_share '1 / 3' 0.03
	json '.sets.stalls.array.figures.lock_stall_share.coverage | near(1 / 3; 0.02)'
}
run_test in_step 600
# The other periods run the same code, which is slow under the sanitizers.
is_sanitized || for period in 1002 1500 3000 6000 9000; do
	run_test in_step $period
done

test_bursts_do_not_favour_a_turn() {
	workload "{\"repeat\": 5000, \"steps\": [$(kernel 1251)]}" "$(gap 28000 disabled)"
	exits 0 pc_window --metric $CROWD --tiles 0_0 --duration 2112ms
	json '.sets.execution.array.counts.instr_vector.value / (64 * 5000 * 415) | near(1; 0.01)' \
		'.sets.stalls.array.counts.lock_stall.value / (64 * 5000 * 417) | near(1; 0.01)'
}

test_rare_bursts_draw_a_warning() {
	workload "$(kernel 125001)" "$(gap 50000 disabled)"
	exits 0 on_model --format json --tiles 0_0 --metric stalls,execution,heat_map --duration 2s
	json 'warns("few bursts")'
	workload "$(kernel 1251)"
	exits 0 on_model --format json --tiles 0_0 --metric stalls,execution,heat_map --duration 200ms
	json 'warns("few bursts") | not'
}

test_an_event_that_cannot_be_counted_says_why() {
	workload "$(calls 1000 20)"
	exits 2 pc_window --event core.broadcast_3
	says err 'no room for core.broadcast_3' 'counter 2 of tile 0_0 is held by compute_io_bound'
	exits 0 on_model --format json --tiles 0_0 --metric stalls --event core.broadcast_3
	json '.events["core.broadcast_3"].array.value == 0'
	exits 2 pc_window --event shim.none
	says err 'never fires'
}

test_the_verdict_is_never_rotated() {
	workload "$(calls 100000 20)"
	exits 0 pc_window --metric $CROWD
	json '.tiles[0].counters == {compute_cycles: 25000000, total_cycles: 125000000}' \
		'.coverage == 1 and .sets.stalls.tiles[0].counts.lock_stall.rotated'
}

test_a_model_repeats_itself() {
	workload "$(kernel 30000)"
	exits 0 pc_window --metric $CROWD --tiles 0_0
	jq 'del(.setup.started_s)' out >first
	exits 0 pc_window --metric $CROWD --tiles 0_0
	jq 'del(.setup.started_s)' out | cmp first
}

test_a_turn_that_never_came_is_unknown() {
	workload '{"cycles": 1, "pc": "0x337e"}' '{"cycles": 4, "pc": "0x33a0"}'
	exits 0 pc_window --metric $CROWD --tiles 0_0
	json '[.sets[].array.counts[] | select(.value == null and .coverage == 0)] | length == 8' \
		'warns("before each of its events had had a turn")'
}

test_everything_can_rotate_without_a_verdict() {
	workload "$(kernel 3000)"
	exits 0 on_model --format json --metric stalls,execution,floating_point --tiles 0_0 --duration 50ms
	figure stalls lock_stall_share '1 / 3' 0.01
	json '[.verdict, .method, .metric, .compute_share, .memory_load] | all(. == null)' \
		'.samples == 5 and .tiles == []'
}

test_nothing_counted_is_no_data() {
	workload "$(kernel 3000)"
	exits 3 on_model --format json --metric stalls --tiles 3_3
	json '.verdict == "no-data" and .sets.stalls.array.counted == false'
}

test_a_mask_that_the_verdict_holds_is_made_up_of_members() {
	workload "$(kernel 3000)"
	exits 0 stalls --metric compute_io_stalls,heat_map
	json '.sets.heat_map.array.counts.stalled | .value == 2000 and .coverage == 1' \
		'.tiles[0].counters.wait_cycles == 1000 and warns("overlap")'
}

test_two_masks_take_turns() {
	workload "$(kernel 3000)"
	exits 0 pc_window --duration 10ms --event core.group_stall:mask=0x1,core.group_stall:mask=0x9
	json '[.events[].array.value / 12500000] | (.[0] | near(1 / 3; 0.02)) and (.[1] | near(2 / 3; 0.02))'
}

test_a_pc_event_counts_calls() {
	workload "$(calls 1234 20)"
	exits 0 pc_window --event core.pc_0 --tiles 0_0
	json '.events["core.pc_0"].array.value == 1234 and .compute_share == 0.2'
	exits 2 stalls --event core.pc_0
	says err 'core.pc_0 needs a start PC and a stop PC'
}

test_means_leave_out_the_tiles_that_counted_nothing() {
	echo "{\"programs\": [$(program 0_0 "$(calls 1000 20)"), $(program 0_1 "$(calls 1000 60)"),
		$(program 5_3 "$(calls 1000 70)")]}" >workload.json
	exits 0 on_model --format json --metric stalls
	figure stalls lock_stall_share 0.5 1e-6
	json '[.sets.stalls.columns[] | select(.counted) | [.column, .figures.lock_stall_share.value]] ==
			[[0, 0.6], [5, 0.3]]' \
		'[.sets.stalls.tiles[] | select(.counted) | [.tile, .column, .row]] ==
			[["0_0", 0, 3], ["0_1", 0, 4], ["5_3", 5, 6]]' \
		'.sets.stalls.array.counts.lock_stall.value == 1250000 * 1.5'
	exits 0 on_model --detail --metric stalls
	says out 'lock_stall_share 50.0%' 'Nothing in core tiles 0_2:0_3, 1_0:4_3'
}

test_a_whole_array_reads_in_80_columns() {
	for column in $(seq 0 35); do
		for row in 0 1 2 3; do
			program "${column}_$row" "$(calls 100 $((10 + 2 * column + row)))"
		done
	done | jq -s '{programs: .}' >workload.json
	exits 0 on_model --detail --metric stalls,execution
	equal "$(awk 'length > 80' out)" ''
	[ "$(wc -l <out)" -lt 100 ]
	says out '0_0 0.0% 0.0% 90.0% 0.0%' '35_3 0.0% 0.0% 17.0% 0.0%'
}

test_tiles_choose_the_columns_of_other_kinds() {
	workload "$(calls 10 20)"
	exits 3 on_model --format json --metric ddr_bandwidth,input_channels --tiles 2_3,4_1
	json '[.sets.ddr_bandwidth.tiles[] | [.kind, .tile]] == [["shim", "2_0"], ["shim", "4_0"]]' \
		'[.sets.input_channels.tiles[] | [.column, .row]] == [[2, 1], [2, 2], [4, 1], [4, 2]]'
}

run_tests
