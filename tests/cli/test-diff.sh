#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# aiectr diff
. "$TOP/tests/cli/compare.sh"

diff_json() {
	exits 0 aiectr diff --format json "$@"
}

# figure NAME CONDITION
figure() {
	json ".figures[] | select(.name == \"$1\") | $2"
}

# with_traffic CALLS COMPUTE WAIT RUNNING: a shim reads for so many cycles of each call.
with_traffic() {
	cat >workload.json <<-EOF
		{"programs": [$(program 0_0 "$(kernel "$1" "$2" "$3")"),
			{"module": "shim", "steps": [{"repeat": $1, "steps": [
				{"cycles": $4, "ports": {"mm2s0": "running"}},
				{"cycles": $(($2 + $3 - $4))}]}]}]}
	EOF
}

test_it_gives_points_factors_and_the_verdict() {
	# 40000 calls in 100 runs: of 2000 cycles, 640 us a run; and of 1000, 320 us.
	steady a 500 1500 --runs 100
	steady b 900 100 --runs 100
	diff_json a.rec b.rec
	json '.modelled and .verdict_changed and .warnings == [] and .contention == null' \
		'.a.verdict == "memory-bound" and .b.verdict == "compute-bound"' \
		'.figures[0].name == "compute_share"'
	figure compute_share '(.a | near(0.25; 1e-3)) and (.b | near(0.9; 1e-3)) and
		(.change | near(0.65; 1e-3)) and .exceeds_spread and .assessment == "better"'
	figure time_per_run '(.a | near(640e-6; 1e-7)) and (.factor | near(0.5; 1e-3)) and
		.unit == "seconds" and .exceeds_spread == null and .assessment == "better"'
	figure memory_load '.assessment == null'

	exits 0 aiectr diff b.rec a.rec
	says out 'Verdict: changed from compute-bound to memory-bound' 'from a model, not from silicon' \
		'compute_share 90.0% 25.0% -65.0 points beyond worse' \
		'time_per_run 320 us 640 us 2x unknown worse' 'did not change'
	never_says out lost_intervals
}

test_a_recording_does_not_differ_from_itself() {
	steady a 500 1500 --metric compute_io_bound,speed_of_light
	diff_json a.rec a.rec
	json '(.verdict_changed | not) and .warnings == [] and .changed_tiles == []' \
		'all(.figures[]; .assessment == null and .exceeds_spread != true and (.change // 0) == 0)'
}

test_a_change_is_held_against_the_spread() {
	# Intervals of 0.2, 0.8, 0.2 and 0.8: a deviation of sqrt(4 * 0.09 / 3).
	uneven="$(calls 10000 20), $(calls 10000 80)"
	workload "$uneven" "$uneven"
	record a
	workload "$(calls 40000 80)"
	record near
	workload "$(calls 40000 90)"
	record far
	diff_json a.rec near.rec
	figure compute_share '(.spread | near(0.3464; 1e-3)) and .exceeds_spread == false and
		.assessment == null'
	diff_json a.rec far.rec
	figure compute_share '.exceeds_spread and .assessment == "better"'

	workload "$(calls 5000 90)"
	record brief
	diff_json a.rec brief.rec
	figure compute_share '.spread == null and .exceeds_spread == null'
}

test_it_warns_of_each_difference_in_set_up() {
	steady a 500 1500 --runs 100 -- true
	workload "$(kernel 40000 500 1500)"
	sed -i '1s/^{/{"board": "npu1", /' workload.json
	record b --metric compute_io_stalls,stalls --tiles 0_0,1_0 --interval 5ms --runs 50 -- false || :
	cut_short b.rec cut.rec
	diff_json a.rec b.rec
	for subject in boards generations methods 'metric sets' tiles intervals commands \
		'numbers of runs'; do
		json "warns(\"the $subject differ\")"
	done
	json 'warns("in B, the command failed with status 1")'
	figure working_time '.assessment == null'
	figure stalls.lock_stall_share '.a == null and (.b | near(0.75; 0.01)) and .change == null'
	says err 'warning: the methods differ: pc_window in A; stalls in B'
	exits 0 aiectr diff a.rec cut.rec
	says out 'in B, the recording was cut short' 'Known on one side only'
}

test_sums_of_unknown_work_are_not_judged() {
	steady a 500 1500
	with_traffic 10000 500 1500 100
	record b
	diff_json a.rec b.rec
	json 'warns("the lengths differ: 64 ms in A; 16 ms in B")' \
		'warns("the sources of the memory load differ: wait_share in A; measured in B")'
	figure working_time '(.factor | near(0.25; 1e-3)) and .assessment == null'
}

test_it_names_the_tiles_that_changed() {
	for side in a:20 b:90; do
		echo "{\"programs\": [$(program 0_0 "$(calls 20000 96)"),
			$(program 1_0:2_0 "$(calls 20000 "${side#*:}")")]}" >workload.json
		record "${side%:*}" --tiles 0_0:2_0
	done
	diff_json a.rec b.rec
	json '(.verdict_changed | not) and [.changed_tiles[].tile] == ["1_0", "2_0"]'
	exits 0 aiectr diff a.rec b.rec
	says out 'compute-bound in both' '1_0:2_0: from memory-bound to compute-bound'
}

test_it_names_the_regions_that_changed() {
	record_regions a pipeline
	record_regions b compute-bound
	diff_json a.rec b.rec
	json '[.changed_regions[].region] == ["softmax", "gather"]'
	figure region.softmax.compute_share '(.a | near(0.3; 1e-3)) and .assessment == "better"'
	exits 0 aiectr diff a.rec b.rec
	says out 'softmax: from memory-bound to compute-bound'
	never_says out counters.
}

test_it_names_the_findings_that_came_and_went() {
	for version in before after; do
		cp "$EXAMPLES/tutorial/$version"/*.json .
		on_model --runs 1 --record $version.rec >/dev/null 2>&1
	done
	diff_json before.rec after.rec
	json 'any(.findings_gone[]; . == "reread_tensor") and all(.findings_new[]; . != "reread_tensor")'
	diff_json after.rec before.rec
	json 'any(.findings_new[]; . == "reread_tensor")'
}

test_the_same_work_that_waits_longer_is_contention() {
	# Calls of 1250 cycles become calls of 2000.
	steady alone 1000 250 --metric compute_io_bound,speed_of_light
	workload "$(kernel 40000 1000 250)"
	sed -i 's/"lock_stall"\]}/&, {"cycles": 750, "pc": "0x3360", "events": ["stream_stall"]}/' \
		workload.json
	record beside --metric compute_io_bound,speed_of_light
	diff_json alone.rec beside.rec
	json '.contention | .slower == "b" and (.slowdown | near(1.6; 1e-3)) and .waits_for == "stream"' \
		'.warnings == []'
	exits 0 aiectr diff beside.rec alone.rec
	says out 'The same work takes 1.60x as long in A' 'If A ran beside another job'
}

test_contention_is_found_run_for_run() {
	steady alone 1000 250 --runs 100
	workload "$(kernel 20000 1000 1500)"
	record beside --runs 50
	diff_json alone.rec beside.rec
	json '.contention | (.slowdown | near(2; 1e-3)) and .waits_for == null'
}

test_contention_is_found_byte_for_byte_in_equal_windows() {
	with_traffic 1000 1000 250 200
	record alone --duration 50ms
	with_traffic 1000 1000 1500 200
	record beside --duration 50ms
	diff_json alone.rec beside.rec
	json '.contention.slowdown | near(2; 1e-2)'
}

no_contention() {
	diff_json "$@"
	json '.contention == null'
}

test_other_work_is_not_contention() {
	steady a 1000 250
	steady more_compute 1500 1000
	no_contention a.rec more_compute.rec
	steady hardly_slower 1000 290
	no_contention a.rec hardly_slower.rec
	steady other_method 1000 1000 --metric compute_io_stalls --tiles 0_0
	no_contention a.rec other_method.rec

	# The same compute in all, but twice as much in each run.
	steady many 1000 250 --runs 100
	steady few 1000 1000 --runs 50
	no_contention many.rec few.rec

	with_traffic 40000 1000 250 200
	record lean
	with_traffic 40000 1000 1000 800
	record more_bytes
	no_contention lean.rec more_bytes.rec
}

test_no_data_is_status_3() {
	steady a 500 1500
	record_no_data b
	exits 3 aiectr diff a.rec b.rec --format json
	json 'warns("in B, the verdict is no-data") and .contention == null and .findings_gone == []'
	figure compute_share '.b == null and .assessment == null'
}

test_markdown_keeps_names_as_text() {
	steady '<b>|a' 500 1500
	exits 0 aiectr diff '<b>|a.rec' '<b>|a.rec' --format markdown
	says out '| compute' 'not from silicon'
	never_says out '<b>'
}

test_bad_usage_loses_nothing() {
	steady a 500 1500
	cp a.rec b.rec
	ln -s b.rec link
	exits 2 aiectr diff a.rec b.rec -o link
	exits 2 aiectr diff a.rec b.rec -o a.rec
	cmp a.rec b.rec
	exits 2 aiectr diff a.rec
	exits 2 aiectr diff a.rec b.rec --format csv
	says err 'expected text, json, markdown or html'
	echo kept >kept
	exits 2 aiectr diff a.rec a.json -o kept
	says err a.json
	says kept kept
}

run_tests
