#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# aiectr check
. "$TOP/tests/cli/compare.sh"

# each STATUS CONDITION...: for the recording $RECORDING or a.rec, with $BASELINE if that is set.
each() {
	each_status=$1
	shift
	for condition; do
		exits "$each_status" aiectr check "${RECORDING:-a.rec}" \
			${BASELINE:+--baseline "$BASELINE"} --require "$condition"
	done
}

test_limits_hold_to_the_last_digit_in_any_unit() {
	# 40000 calls of 1250 cycles take 40 ms; in 100 runs, 400 us or 500000 cycles each.
	steady a 1000 250 --runs 100
	each 0 'compute_share>=0.8' 'compute_share <= 80 %' 'compute_share==.8' 'compute_share!=0.7' \
		'time_per_run<0.41ms' 'time_per_run>399us' 'time_per_run<0.0005' \
		'cycles_per_run<=500kcycles' 'duration<1min' 'verdict==balanced' \
		'verdict != memory-bound' 'clock_hz==1.25GHz'
	each 4 'compute_share>0.8' 'compute_share<80%' 'time_per_run<399us' 'verdict!=balanced' \
		'verdict==compute-bound' 'compute_share>=0.80001'
	says out '0.8 is not at least 0.80001'
}

test_it_names_those_that_failed() {
	steady a 500 1500
	exits 4 aiectr check a.rec --require 'compute_share>=0.8' --require 'idle_share<0.1' \
		--require verdict==compute-bound
	says out 'FAILED: 2 of 3' 'compute_share>=0.8: 25.0% is not at least 80.0%' \
		'verdict==compute-bound: it is memory-bound' 'from a model, not from silicon'
	exits 4 aiectr check a.rec --require 'compute_share>=80%' --require 'idle_share<0.1' --format json
	json '.modelled and (.passed | not) and [.conditions[].passed] == [false, true]' \
		'.conditions[0] | (.value | near(0.25; 1e-3)) and .limit == 0.8 and .unit == "share"'
	says err 'failed: compute_share>=80%'
	never_says err idle_share
}

test_the_keys_of_the_json_report_are_names() {
	steady a 1000 250 --runs 100 --metric compute_io_bound,heat_map \
		--event shim.port_running:port=mm2s0 --static "$EXAMPLES/gemm/build"
	each 0 samples==4 lost_intervals==0 duration_ns==40000000 duration_ns==40ms runs==100 \
		coverage==1 mem_effcy==4.5 estimate.mem_effcy==4.5 'estimate.io_tensor_bytes==512KiB' \
		modelled==true 'tiles.0_0.compute_share==80%' '.tiles[0].counters.total_cycles==5e7' \
		'tiles.0_0.verdict!=compute-bound' 'figures.compute_share.min>79%' \
		'heat_map.utilisation==0.8' 'sets.heat_map.array.figures.utilisation.value==80%' \
		'sets.heat_map.tiles.0_0.figures.utilisation==80%' \
		'sets.heat_map.array.counts.active.value==5e7' 'shim.port_running:port=mm2s0==0' \
		'.events["shim.port_running:port=mm2s0"].array.value<1'
	each 4 'samples>4' 'tiles.7_3.compute_share>0' 'tiles.1_0.compute_share<1' \
		'tiles.1_0.verdict!=balanced' 'command_status==0'
}

test_regions_have_figures_and_verdicts() {
	# conv is 3000 calls of 1250 cycles, and computes in 1150 of them.
	record_regions a pipeline
	each 0 'region.conv.mean_time==3ms' 'region.conv.compute_share>91%' \
		'region.conv.verdict==compute-bound' 'region.softmax.verdict!=compute-bound'
	each 4 'region.softmax.verdict==compute-bound' 'region.absent.verdict!=memory-bound'
}

test_a_finding_can_be_required_or_forbidden() {
	# The tutorial's first design fetches a tensor again and again, and its second does not.
	for design in before after; do
		(cd "$EXAMPLES/tutorial/$design" && aiectr run --device model:workload.json \
			--record "$OLDPWD/$design.rec" >/dev/null 2>&1)
	done
	RECORDING=before.rec
	each 0 finding.reread_tensor==true finding.idle_array==false
	each 4 finding.reread_tensor==false
	says out 'true is not equal to false'
	RECORDING=after.rec
	each 0 finding.reread_tensor==false
	BASELINE=before.rec each 0 'finding.reread_tensor<baseline'
	BASELINE=
	each 4 layer.absent.finding.reread_tensor==false
	each 2 layer.conv.finding.nothing==false tiles.0_0.finding.idle_array==false \
		finding.reread_tensors==false
	says err 'did you mean finding.reread_tensor?'

	steady unjudged 1000 250 --metric stalls --tiles 0_0
	RECORDING=unjudged.rec
	each 4 finding.idle_array==false
	says out 'is unknown'

	record_regions regions pipeline
	RECORDING=regions.rec
	# The verdict rules the first out. A region has no idle time, and no vector count.
	each 0 region.conv.finding.ddr_saturated==false
	each 4 region.conv.finding.idle_array==false region.conv.finding.scalar_code==false
}

test_a_finding_whose_evidence_was_not_counted_is_unknown() {
	# The kernel has no vector instruction and no bank conflict.
	steady counted 1000 50 --metric compute_io_bound,speed_of_light
	steady uncounted 1000 50
	RECORDING=counted.rec
	each 0 finding.scalar_code==true finding.bank_conflicts==false finding.stream_stalls==false
	RECORDING=uncounted.rec
	each 4 finding.scalar_code==false finding.scalar_code==true 'finding.scalar_code!=true' \
		finding.bank_conflicts==false finding.stream_stalls==false
	says out 'is unknown'
	exits 0 aiectr diff counted.rec uncounted.rec --format json
	json '.findings_gone == [] and .findings_new == []'
	exits 0 aiectr diff uncounted.rec counted.rec --format json
	json '.findings_gone == [] and .findings_new == []'

	# Neither the shims nor an estimate say what the traffic is.
	steady waiting 250 1000
	RECORDING=waiting.rec
	for id in reread_tensor short_bursts one_channel ddr_saturated no_overlap transfer_latency; do
		each 4 "finding.$id==false"
	done
}

test_the_list_of_figures_has_those_of_reports_under_names_that_check_takes() {
	exits 0 aiectr list figures --format json
	json 'all(.figures[]; (.unit | length > 0) and (.meaning | endswith(".")))' \
		'(.figures | map(.name) | unique | length) == (.figures | length)' \
		'.figures[] | select(.name == "time_per_run") | .unit == "seconds" and .better == "lower"'
	jq -r '.figures[].name' out >listed
	record_regions a pipeline
	for recording in a.rec "$TOP"/tests/recordings/v1-layers.rec; do
		aiectr report "$recording" --format json 2>/dev/null | jq -r '.figures | keys[] |
			select(contains(".counters.") | not) |
			sub("^(?<kind>region|copy|layer)[.].*?[.](?=((roofline|speedup)[.])?[^.]*$)"; "\(.kind).ID.")'
	done >reported
	grep -qx layer.ID.cycles reported
	equal "$(grep -vxFf listed reported)" ''
	# shellcheck disable=SC2046 # a condition is one word
	exits 4 aiectr check a.rec $(sed 's/TILE/0_0/; s/.*/--require=&<0/' listed)

	exits 0 aiectr list figures
	says out 'region.ID.p99_time' 'Mean time of a call.'
	exits 2 aiectr list figures all
	exits 2 aiectr list figures --generation aie2
}

test_every_figure_of_a_rich_recording_is_merely_lacking_in_a_poor_one() {
	steady a 1000 250 --metric dma_locks --tiles 0_0 --minimal --event core.active
	cp "$EXAMPLES"/tutorial/after/*.json .
	on_model --runs 100 --metric compute_io_bound,speed_of_light,shim.input_throughputs:1 --tiles 0_0 \
		--event core.lock_stall --duration 20ms --format json >rich 2>/dev/null
	jq -r '(.figures | keys[]), (del(.schema) | paths(numbers, booleans) | select(length == 1 or
		(length == 2 and .[0] != "figures") or (.[0] == "sets" and .[2] == "array" and length == 6))
		| join(".")) | "--require=\(.)<0"' rich >conditions
	grep -q speed_of_light.vector_share conditions
	# shellcheck disable=SC2046 # a condition is one word
	exits 4 aiectr check a.rec $(cat conditions)
	never_says out Passed
}

test_a_number_that_cannot_be_in_the_figures_unit_is_refused() {
	steady a 1000 250 --metric compute_io_stalls,speed_of_light --tiles 0_0
	exits 2 aiectr check a.rec --require 'memory_load<40'
	says err 'write 40% or 0.4'
	exits 2 aiectr check a.rec --require 'tiles.0_0.stall_share<=80'
	exits 2 aiectr check a.rec --require 'resources.0.compute<40'
	says err 'write 40% or 0.4'
	exits 2 aiectr check a.rec --baseline a.rec --require 'compute_share>=baseline-5'
	says err 'write baseline-0.05'
	exits 2 aiectr check a.rec --require 'speed_of_light.ddr_bandwidth>10'
	says err 'such as 10GB/s'
	exits 0 aiectr check a.rec --require 'memory_load<=1' --require 'memory_load<140%'
}

test_a_number_far_from_the_figure_is_said_to_be_in_its_unit() {
	steady a 1000 250
	exits 0 aiectr check a.rec --require 'duration<50' --require 'clock_hz>1000'
	says err 'taken as 50 s' 'taken as 1000 /s'
	exits 0 aiectr check a.rec --require 'duration<50s' --require 'duration<0.5' --require 'duration>0'
	never_says err 'taken as'
}

test_a_bad_condition_is_status_2() {
	steady a 1000 250
	each 2 '' compute_share '>=0.8' 'compute_share>=' 'compute_share=>0.8' 'compute_share>=0,8' \
		'compute_share>=nan' 'compute_share<inf' 'compute_share>5ms' 'duration<5GB/s' \
		'duration<5parsecs' '0.5<compute_share<0.9' 'verdict>balanced' 'verdict!=memory_bound' \
		'compute_share==balanced' 'compute_share>=baseline' 'tiles>0' 'board==1' \
		'tiles.0_0.share_of_nothing>0' 'heat_map.nothing>0' 'estimate.nothing>0' \
		'sets.heat_map.array.figures.nothing.value>0' 'figures.nothing.max>0'
	each 2 'compute_shar>=0.8'
	says err 'did you mean compute_share?'
	each 2 'heat_map.utilization>=0.8'
	says err 'did you mean heat_map.utilisation?'
	exits 2 aiectr check a.rec
	exits 2 aiectr check a.rec --baseline a.rec
	exits 2 aiectr check a.rec --require 'runs>0' --min-coverage 90
	exits 2 aiectr check missing.rec --require 'runs>0'
}

test_limits_follow_the_baseline() {
	# A share of 0.9 in 1000 cycles a call, and then of 0.8 in 1250.
	steady base 900 100 --runs 100
	steady a 1000 250 --runs 100
	BASELINE=base.rec
	each 0 'compute_share>=baseline-0.1' 'time_per_run<=baseline*1.25' 'time_per_run<=1.26*baseline' \
		'time_per_run <= baseline + 81us' 'time_per_run<baseline+26%' 'verdict!=baseline' \
		'samples>=baseline'
	each 4 'compute_share>=baseline-0.09' 'time_per_run<=baseline+24%' 'verdict==baseline' \
		'time_per_run<=baseline*1.05'
	says out '400 us is not at most 336 us; the baseline has 320 us'
	each 2 'compute_share>=baseline-5%' 'compute_share>=baseline*' 'compute_share>=baselines'
	each 0 'compute_share>=0.8'
	says out 'no condition uses the baseline'
}

test_nothing_passes_for_want_of_data() {
	steady a 1000 250
	each 4 'time_per_run<1s' 'time_per_run!=0' 'power<100W' 'mem_effcy<100' 'core.lock_stall>=0' \
		'stalls.lock_stall_share<1' 'region.conv.mean_time<1s' 'roofline.share>=0'

	record_no_data nothing
	steady failed 1000 250 -- false || :
	steady long 1000 250 --duration 2s
	cut_short long.rec cut.rec
	for RECORDING in 'nothing.rec:verdict is no-data' 'failed.rec:failed with status 1' \
		'cut.rec:was cut short'; do
		why=${RECORDING#*:} RECORDING=${RECORDING%:*}
		each 4 'verdict!=memory-bound' 'lost_intervals==0' 'verdict==no-data'
		says out "$why"
		exits 4 aiectr check a.rec --baseline "$RECORDING" --require 'lost_intervals<=baseline'
		says out 'in the baseline' "$why"
	done

	exits 4 aiectr check long.rec --to 3s --require 'compute_share>0'
	says out 'the run ends before --to' 'long.rec ends at 2 s, before --to 3 s'
	exits 0 aiectr check long.rec --to 2s --require 'compute_share>0'
	exits 4 aiectr check long.rec --to 1s --require 'time_per_run>0s'
	says out 'the runs in a part are not known'

	steady unjudged 1000 250 --metric stalls --tiles 0_0
	RECORDING=unjudged.rec
	each 4 'verdict!=memory-bound' 'compute_share<=1'
	each 0 'stalls.lock_stall_share<21%'
}

test_a_figure_does_not_fail_because_its_counters_took_turns() {
	steady a 1000 250 --metric compute_io_bound,heat_map,stalls,execution,floating_point --tiles 0_0
	each 0 'compute_share>=0.8' 'figures.stalls.stream_stall_share.max<1%' \
		'sets.stalls.tiles.0_0.figures.stream_stall_share<1%' 'stalls.stream_stall_share<1%'
	says out 'scaled from turns'
	each 4 'stalls.lock_stall_share<15%' 'figures.stalls.stream_stall_share.coverage>=0.9'
	never_says out 'covers only'
}

test_a_wildcard_holds_each_region_to_the_condition() {
	record_regions a pipeline
	each 0 'region.*.mean_time<1s' 'region.*.verdict!=balanced' 'region.c*v.compute_share>91%' \
		'region.c*.finding.ddr_saturated==false'
	BASELINE=a.rec
	each 0 'region.*.mean_time<=baseline*1.05' 'region.*.verdict==baseline'
	BASELINE=
	exits 4 aiectr check a.rec --require 'region.*.verdict == compute-bound' --format json
	json '[.conditions[] | select(.passed) | .figure] == ["region.conv.verdict"]'
	says err 'failed: region.softmax.verdict== compute-bound'
	each 4 'region.x*.mean_time<1s' 'function.*.share<1' 'layer.*.verdict!=memory-bound'
	says out 'the recording has no layer.*.verdict'
	each 4 'region.*.mean_tim<1s'
	says out 'FAILED: 1 of 1'
	each 2 'region.*<1' '*.mean_time<1s' 'region.*.mean_time<1B' 'region.*.finding.nothing==false'
}

xpath() {
	xmllint --xpath "string($1)" out
}

test_junit_has_a_case_for_each_condition_and_keeps_text_as_text() {
	steady a 500 1500
	mv a.rec "<a&'b\">.rec"
	exits 4 aiectr check "<a&'b\">.rec" --format junit --require 'compute_share<30%' \
		--require 'compute_share>=0.8' --require "$(printf 'region.&amp;"\001\377.calls>0')"
	equal "$(xpath //testsuite/@tests) $(xpath //testsuite/@failures) $(xpath 'count(//failure)')" '3 2 2'
	equal "$(xpath //testsuite/@name)" "aiectr check (modelled): <a&'b\">.rec"
	equal "$(xpath '//testcase[not(failure)]/@name')" 'compute_share<30%'
	equal "$(xpath '//testcase[2]/failure/@message')" '25.0% is not at least 80.0%'
	equal "$(xpath '//testcase[3]/@name')" 'region.&amp;"??.calls>0'
	exits 2 aiectr report "<a&'b\">.rec" --format junit
}

test_another_method_or_load_source_than_the_baselines_fails() {
	steady a 1000 250
	steady stalls 1000 250 --metric compute_io_stalls --tiles 0_0
	BASELINE=stalls.rec
	each 4 'compute_share>=baseline-0.5' 'compute_share>=0.1'
	says out "the method is pc_window, but the baseline's is stalls"

	steady static 1000 250 --static "$EXAMPLES/gemm/build" --runs 10 --minimal
	BASELINE=static.rec
	each 0 'compute_share>=baseline'
	each 4 'memory_load<=baseline+1' 'verdict==baseline'
	says out "source is wait_share, but the baseline's is static"
}

test_the_output_is_never_a_recording() {
	steady a 1000 250
	cp a.rec b.rec
	exits 2 aiectr check a.rec --baseline b.rec --require 'runs>0' -o b.rec
	exits 2 aiectr check a.rec --baseline b.rec --require 'runs>0' -o ./a.rec
	cmp a.rec b.rec
}

test_the_example_gate() {
	steady base 900 100 --runs 100
	set -- base.rec --device model:workload.json --start-pc 0x337e --stop-pc 0x33a0 --runs 100
	exits 0 sh "$EXAMPLES/gate.sh" "$@"
	says comment.md '3 of 3 conditions' 'compute-bound in both'
	workload "$(kernel 40000 900 600)"
	exits 4 sh "$EXAMPLES/gate.sh" "$@"
	says comment.md FAILED '2 of 3 conditions' '1.50x as long' 'not from silicon'
}

run_tests
