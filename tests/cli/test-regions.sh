#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Regions, as an application marks them on the model. A microsecond is 1250 cycles.
# shellcheck disable=SC2046 # the steps are words
. "$TOP/tests/cli/model.sh"

PIPELINE=$EXAMPLES/pipeline/workload.json

app() {
	"$BUILT/tests/mark-regions" "$@"
}

# marks STEP...: on workload.json, by the PC window.
marks() {
	app device model:workload.json metric compute_io_bound all "$@"
}

# call KERNEL MICROSECONDS
call() {
	echo begin 0 "$1" s sleep "${2}000" end 0
}

# region KERNEL CONDITION...
region() {
	kernel=$1
	shift
	for holds; do
		json ".regions[] | select(.kernel == \"$kernel\") | $holds"
	done
}

test_the_example_gives_each_kernel_its_verdict() {
	exits 0 "$BUILT/tests/regions-example" "model:$PIPELINE" pipeline.rec
	says out 'from a model' 'conv 20 60 ms 3 ms 92% compute-bound' 'upload 20 5 ms' \
		'region gather: waits for DDR look like latency'
	exits 0 aiectr report pipeline.rec --detail
	says out 'from a model' '84 emitted, 0 dropped' '4 calls left out' \
		'gather: The core waits while no data moves (transfer_latency), about 1.56 times as fast' \
		'conv 20 60 ms 3 ms 3 ms 3 ms 3 ms 3 ms' \
		'conv compute-bound 92.0% 4.0% shims 24 MB 400 MB/s' \
		'softmax memory-bound 30.0% 80.0% shims 160 MB 8 GB/s' \
		'gather latency-bound 20.0% 8.0% shims 12 MB 800 MB/s' \
		'upload 20 5 ms 250 us 20 MB 4 GB/s'

	exits 0 aiectr report pipeline.rec --format json
	region conv '.counters | .wait_cycles == 20 * 3000 * 100 and .total_cycles == 20 * 3000 * 1250' \
		'.counters.channel_cycles == 20 * 3000 * 50'
}

# Each millisecond, a write task and the compute last for the first 400 us.
test_idle_time_within_a_region_is_left_out() {
	cat >workload.json <<-EOF
		{"programs": [$(program 0_0 "$(calls 400 90)" "$(gap 600)"),
			{"module": "shim", "steps": [{"cycles": 490000, "events": ["dma_s2mm_0_stream_starvation"]},
				{"cycles": 10000, "ports": {"s2mm0": "running"}}, {"cycles": 750000}]}]}
	EOF
	for metric in compute_io_bound compute_io_stalls; do
		exits 0 app device model:workload.json metric $metric all attach \
			$(call whole 100000) $(call launch 400) $(call host 600) detach -
		for kernel in whole launch; do
			region $kernel '.verdict == "compute-bound"' '.compute_share | near(0.9; 0.005)'
		done
		region whole '.mean_ns == 1e8' '.idle_share | near(0.6; 0.005)'
		region host '.verdict == "no-data"'
	done
}

# The write task lasts for 200 us of each millisecond, and the compute for 300.
test_tasks_that_do_not_cover_the_compute_tell_no_idle_time() {
	cat >workload.json <<-EOF
		{"programs": [$(program 0_0 "$(calls 1000 30)"),
			{"module": "shim", "steps": [{"cycles": 240000, "events": ["dma_s2mm_0_stream_starvation"]},
				{"cycles": 10000, "ports": {"s2mm0": "running"}}, {"cycles": 1000000}]}]}
	EOF
	exits 0 marks attach $(call whole 100000) detach -
	region whole '.idle_share == null' '.compute_share | near(0.3; 0.005)'
}

# softmax computes for 0.3 and moves data for 0.8; gather for 0.2 and 0.08, so neither for 0.72.
test_each_region_has_its_own_findings() {
	exits 0 "$BUILT/tests/regions-example" "model:$PIPELINE" pipeline.rec
	exits 0 aiectr report pipeline.rec --format json
	region conv '.findings == [] and .top_limiter.id == "compute"' \
		'.advice | length == 1 and (.[0] | startswith("Speed up the kernel"))'
	region softmax '.top_limiter.id == "shim_channel"' \
		'[.findings[] | .id, (.gain * 100 | round)] == ["no_overlap", 125]'
	# Half of the 0.72 in which no data moves is saved.
	region gather '.top_limiter | .id == "latency" and (.share * 100 | round) == 72' \
		'[.findings[] | .id, (.gain * 100 | round)] == ["transfer_latency", 156]' \
		'.what_if[0] | .change == "less_latency" and (.speedup | near(1 / 0.64; 0.001))' \
		'[.resources[] | [.kind, .tile, .busy_share]] == [["core", "0_0", 0.2], ["shim", null, 0.08]]'
}

# Of 105 ms, the regions would take 55.2, 16 and 10.8 with more buffers, and the other 10 ms 64.2%.
test_buffers_gain_the_run_only_what_they_gain_its_regions() {
	exits 0 "$BUILT/tests/regions-example" "model:$PIPELINE" pipeline.rec
	exits 0 aiectr report pipeline.rec --format json
	json 'all(.findings[0].gain, .figures["speedup.more_buffers"].value; near(105 / 88.42; 0.001))'
	exits 0 aiectr report pipeline.rec --format trace
	json 'first(.traceEvents[] | select(.cat == "run")).args | (.["speedup.more_buffers"] |
			near(105 / 88.42; 0.001)) and (.["busy_share.core 0_0"] | near(0.642; 0.001))' \
		'first(.traceEvents[] | select(.cat == "region" and .name == "softmax")).args |
			.["speedup.more_buffers"] == 1.25 and .["busy_share.the busiest shim channel"] == 0.8'
}

# One frame of 5 ms. Its upload of 0.25 ms is taken to be like the whole.
test_a_region_around_the_others_adds_no_gain() {
	exits 0 app device "model:$PIPELINE" metric compute_io_stalls all attach begin 1 frame s sleep 250000 \
		$(call conv 3000) $(call softmax 1000) $(call gather 750) end 1 detach -
	json '.figures["speedup.more_buffers"].value | near(5 / (2.76 + 0.8 + 0.54 + 0.25 * 0.642); 0.001)'
}

test_statistics() {
	workload "$(calls 1 50)"
	# 1 to 100 us, out of order: the sum is 5050, and the variance 100 * 101 / 12.
	exits 0 marks attach $(for n in $(seq 100); do call k $((n * 37 % 101)); done) detach -
	region k '.count == 100 and .total_ns == 5050000 and .bytes == 100000' \
		'.min_ns == 1000 and .mean_ns == 50500 and .max_ns == 100000' \
		'.deviation_ns | near(29011.49; 0.01)' '.slowest_frame == 29' \
		'.p50_ns | near(50000; 50000 / 128)' '.p90_ns | near(90000; 90000 / 128)' \
		'.p95_ns | near(95000; 95000 / 128)' '.p99_ns | near(99000; 99000 / 128)'
}

test_regions_between_two_readings_have_their_own_counts() {
	workload "$(calls 2 90)" "$(calls 3 20)"
	exits 0 marks attach $(for _ in 1 2 3; do call a 2 && call b 3; done) detach -
	region a '.verdict == "compute-bound" and .counters.compute_cycles == 3 * 2 * 1125' \
		'.counters.total_cycles == 3 * 2 * 1250 and .memory_load_from == "wait_share"'
	region b '.verdict == "memory-bound" and .counters.compute_cycles == 3 * 3 * 250' \
		'.counters.wait_cycles == 3 * 3 * 1000 and .waits_inside_window == false'
}

test_each_region_goes_by_its_own_busiest_tile() {
	echo "{\"programs\": [$(program 0_0 "$(calls 4 90)" "$(calls 4 10)"),
		$(program 2_1 "$(calls 8 40)")]}" >workload.json
	exits 0 marks events core.lock_stall attach $(call a 4) $(call b 4) detach -
	region a '.busiest_tile == "0_0" and .compute_share == 0.9' \
		'.counters["core.lock_stall"] == 4 * (125 + 750)'
	region b '.busiest_tile == "2_1" and .compute_share == 0.4'
}

test_a_rotated_counter_is_unknown() {
	workload "$(calls 1 50)"
	exits 0 app device model:workload.json metric compute_io_stalls,heat_map,stalls,execution 0_0 \
		attach $(call k 5000) detach -
	region k '.compute_share == 0.5' '.counters | has("stalls.lock_stall") and .["stalls.lock_stall"] == null'
}

test_counts_go_on_across_wraps() {
	workload "$(calls 1 60)"
	exits 0 app device model:workload.json metric compute_io_bound 0_0 minimal attach \
		$(call long 7000000) detach -
	region long '.counters | .total_cycles == 8750000000 and .compute_cycles == 5250000000'
}

test_a_call_with_a_lost_interval_is_timed_but_not_counted() {
	SWITCH=counters_saturate workload "$(calls 1 60)"
	exits 0 app device model:workload.json metric compute_io_bound 0_0 minimal attach \
		$(call k 2000000) $(call k 2000000) detach -
	region k '.count == 2 and .total_ns == 4e9 and .counted_calls.total_cycles == 1' \
		'.counters.total_cycles == 2500000000 and .compute_share == 0.6'
	json 'warns("region k/s: over a tenth of the calls met a lost interval")'
}

test_waits_inside_the_window() {
	workload '{"cycles": 1, "pc": "0x337e"}' '{"cycles": 248, "pc": "0x400"}' \
		'{"cycles": 1000, "pc": "0x410", "events": ["lock_stall"]}' '{"cycles": 1, "pc": "0x33a0"}'
	exits 0 marks attach $(call k 10) detach -
	region k '.verdict == "memory-bound" and .compute_share == 0.2 and .window_share == 1' \
		.waits_inside_window
	exits 0 marks minimal attach $(call k 10) detach -
	region k '.verdict == "compute-bound" and .waits_inside_window == null'
	json 'warns("confirm the verdict with compute_io_stalls")'
}

test_code_outside_the_window() {
	workload '{"cycles": 1, "pc": "0x337e"}' '{"cycles": 248, "pc": "0x400"}' \
		'{"cycles": 1, "pc": "0x33a0"}' '{"cycles": 1000, "pc": "0x1400"}'
	exits 0 marks attach $(call k 10) detach -
	region k '.verdict == "compute-bound" and .compute_share == 1 and .window_share == 0.2' \
		'.waits_inside_window == false'
	json 'warns("the window misses code")'
}

# The busier tile computes at the given PC, and so reaches neither end of the window, or only its start.
stale_pcs_change_no_verdict() {
	echo "{\"programs\": [$(program 0_0 "$(calls 1 20)"), $(program 1_0 \
		"{\"cycles\": 1125, \"pc\": \"$1\"}" '{"cycles": 125, "pc": 0, "events": ["lock_stall"]}')]}" >workload.json
	exits 0 marks attach $(call k 10) detach -
	region k '.verdict == "compute-bound" and .busiest_tile == "1_0" and .stall_share == 0.9'
}
run_test stale_pcs_change_no_verdict 0x1400
run_test stale_pcs_change_no_verdict 0x337e

test_a_region_without_compute_has_no_verdict() {
	workload "$(calls 5 90)" "$(gap 5)"
	exits 0 marks attach $(call k 5) $(call host 5) $(call empty 0) detach -
	region host '.verdict == "no-data" and .compute_share == null and .counters.compute_cycles == 0' \
		'.reason == "no core computed in it"'
	region empty '.verdict == "no-data" and .total_ns == 0'
	json 'warns("on a model it passes only in aiectr_regions_sleep()")'
}

test_regions_may_nest_and_overlap() {
	workload "$(calls 1 50)"
	set -- attach begin 1 outer '' sleep 1000 begin 2 a '' sleep 2000 begin 3 b '' sleep 4000 \
		end 2 sleep 8000 end 3 end 1
	exits 0 marks "$@" detach -
	json '[.regions[] | [.kernel, .stage, .total_ns, .counters.compute_cycles]] ==
		[["outer", null, 15000, 15 * 625], ["b", null, 12000, 12 * 625], ["a", null, 6000, 6 * 625]]'
	exits 0 marks format trace "$@" detach -
	json '[.traceEvents[] | select(.cat == "region") | [.name, .tid, .ts, .dur, .args.frame]] ==
		[["outer", 1, 0, 15, 0], ["a", 1, 1, 6, 1], ["b", 2, 3, 12, 2]]'
}

test_a_call_belongs_to_the_drain_in_which_it_ends() {
	workload "$(calls 1 50)"
	exits 0 marks attach $(call k 1) begin 1 k s sleep 2000 drain first sleep 4000 end 1 \
		drain second drain third detach -
	region k '.count == 2 and .total_ns == 7000'
	cp first out
	json '.modelled and .verdict == null and .duration_ns == 3000 and .warnings == []'
	region k '.count == 1 and .total_ns == 1000 and .verdict == "memory-bound"'
	cp second out
	region k '.count == 1 and .total_ns == 6000 and .counters.compute_cycles == 6 * 625'
	cp third out
	json '.regions == [] and .region_events.emitted == 0'
}

test_a_call_that_began_in_the_warmup_is_left_out() {
	workload "$(calls 1 50)"
	exits 0 marks attach $(call k 100) $(call once 1) begin 1 k s warmup $(call k 2) end 1 warmup \
		$(call k 4) drain drained detach whole
	for report in drained whole; do
		cp $report out
		region k '.count == 2 and .warmup_calls == 2 and .total_ns == 6000 and .max_ns == 4000'
		region once '.count == 0 and .mean_ns == null and .p50_ns == null and .verdict == "no-data"'
		json '.region_events | .emitted == 5 and .warmup_end_ns == 101000'
	done
}

# Ten calls end at once, in a ring of four.
overflow() {
	marks capacity 4 "$@" attach $(seq -f 'begin %g k s' 10) sleep 1000 $(seq -f 'end %g' 10) \
		sleep 1000 $(call spared 1) detach -
}

test_dropped_calls_are_counted_and_named() {
	workload "$(calls 1 50)"
	exits 0 overflow
	json '.region_events | .capacity == 4 and .emitted == 5 and .dropped == 6' \
		'warns("region k/s: some calls were dropped")'
	region k '.count == 4 and .dropped_calls == 6 and .coverage == 0.4'
	region spared '.coverage == 1'
	exits 0 overflow format text
	says out 'k/s 4 of 10'
	exits 0 overflow format trace
	json 'any(.traceEvents[]; .name == "6 dropped")'
	exits 2 marks capacity 1048577 attach
	says err 'at most 1048576'
}

test_ends_and_begins_that_do_not_match() {
	workload "$(calls 1 50)"
	exits 0 marks begin 1 early s attach end 1 $(call k 1) end 0 begin 2 open s detach -
	json '[.regions[] | .kernel, .count] == ["k", 1, "open", 0]' \
		'.region_events | .unmatched_ends == 1 and .unfinished == 1' \
		'warns("1 end of regions had no begin") and warns("1 call of regions began, never ended")'
}

test_calls_that_never_end_give_way() {
	exits 0 app no-device attach $(seq -f 'begin %g leak s' 1030) $(call k 1) detach -
	region k '.count == 1'
	region leak '.count == 0 and .dropped_calls == 1030'
	json '.region_events.unfinished == 1023'
}

test_names_beyond_the_limit_are_pooled() {
	exits 0 app no-device attach $(seq -f 'begin 0 k%g s end 0' 600) copy 0 late 1 end 0 \
		$(call k1 1) detach -
	json '.regions | length == 511' '.region_events.pooled == 91' 'warns("no room for more names")' \
		'.copy_sites[0].site == "(other)"'
	region '(other)' '.count == 90'
	region k1 '.count == 2'
}

test_names_stay_text() {
	long=$(printf 'é%.0s' $(seq 100))
	set -- no-device attach begin 0 "$(printf '<b>"\033[2J\n\377%%n')" '' end 0 \
		begin 0 "$long" '' end 0 begin 0 a.b '' end 0 begin 0 'a b' '' end 0 begin 0 a b end 0
	exits 0 app "$@" detach -
	json "[.regions[] | [.id, .kernel]] | sort == [[\"_b____2J___n\", \"<b>\\\"?[2J??%n\"],
		[\"a.b\", \"a\"], [\"a_b_c7c62db5\", \"a.b\"], [\"a_b_cd5800bf\", \"a b\"],
		[\"é\" * 63, \"é\" * 63]]"
	exits 0 app format trace "$@" detach -
	json 'any(.traceEvents[]; .name == "<b>\"?[2J??%n")'
	exits 0 app record names.rec format text "$@" detach -
	says out '<b>"?[2J??%n'
	exits 0 aiectr report names.rec --format html
	says out '?[2J??%n'
	never_says out '<b>"'
}

# same_regions FILE FILE
same_regions() {
	keys='[.regions, .copy_sites, .region_events, .warnings]'
	equal "$(jq -c "$keys" "$1")" "$(jq -c "$keys" "$2")"
}

test_a_recording_has_what_the_application_saw() {
	workload "$(calls 1 50)"
	overflow record dropped.rec events core.lock_stall >live
	exits 0 aiectr report dropped.rec --format json
	same_regions live out

	app no-device record bare.rec attach $(call k 100) copy 0 site 5 end 0 detach live
	exits 0 aiectr report bare.rec --format json
	same_regions live out
	json '.verdict == null and .clock_hz == null and .ddr_gb_per_s == null'
	region k '.total_ns >= 100000 and .verdict == null and .counters == {}'
}

test_a_gate_goes_by_a_regions_figures_unless_calls_were_dropped() {
	workload "$(calls 1 50)"
	overflow record dropped.rec >/dev/null
	exits 0 aiectr check dropped.rec --require 'region.spared.s.mean_time<=1us'
	exits 4 aiectr check dropped.rec --require 'region.spared.s.mean_time<1us'
	exits 4 aiectr check dropped.rec --require 'region.k.s.mean_time<=1ms'
	says out 'covers only 40%'
}

test_an_excerpt_has_the_calls_that_lie_within_it() {
	"$BUILT/tests/regions-example" "model:$PIPELINE" pipeline.rec >/dev/null
	exits 0 aiectr report pipeline.rec --format json --from 11ms --to 25ms
	json '[.regions[] | .kernel, .count] == ["conv", 2, "softmax", 3, "gather", 3]'
	exits 0 aiectr report pipeline.rec --format json --to 5ms
	region conv '.count == 1 and .warmup_calls == 0'
}

test_a_recording_outlasts_its_application() {
	exits 137 app no-device record killed.rec attach $(call k 100) sleep 600000000 die
	exits 0 aiectr report killed.rec --format json
	json 'warns("cut short")'
	region k '.count == 1'
}

test_the_header_is_c_and_cplusplus() {
	echo '#include <aiectr.h>
		int main(void) { aiectr_region_end(aiectr_region_begin("k", NULL, 0, 0)); return 0; }' >site.c
	for compiler in 'cc -std=c11' 'c++ -std=c++17 -x c++'; do
		$compiler -pedantic -Wall -Wextra -Werror -I"$TOP/include" -c site.c
		nm site.o | grep -w aiectr_regions_attached
	done
}

run_tests
