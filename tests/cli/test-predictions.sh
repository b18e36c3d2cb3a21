#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Resources, predictions and the run's time, in each format.
. "$TOP/tests/cli/designs.sh"
. "$TOP/tests/cli/outputs.sh"

# The squares of 0.6 and 0.8 add up to 1. So half the traffic leaves sqrt(0.6^2 + 0.4^2) of the time,
# half the compute sqrt(0.3^2 + 0.8^2), and perfect overlap 0.8.
record_design() {
	design "$(cores 0_0:3_0 scalar=6000)" "$(cores 0_1 scalar=1500)" "$(shims 0_0:3_0 mm2s0=8000)"
	exits 0 on_model --metric compute_io_stalls --format json --duration 160ms --runs 10 --record rec
}

test_json_has_the_busiest_and_the_best_first() {
	record_design
	json '.verdict == "memory-bound" and .reason == "read channel 0 of column 0 is busy 80% of the time"' \
		'[.resources[] | [.kind, .tile, (.busy_share, .compute, .traffic, .latency | 100 * . | round)]] ==
		[(range(4) | ["shim", "\(.)_0", 80, 0, 80, 0]), (range(4) | ["core", "\(.)_0", 60, 60, 0, 0]),
		["core", "0_1", 15, 15, 0, 0]]' \
		'[.resources[0, 4].name] == ["read channel 0 of column 0", "core 0_0"]' \
		'[.what_if[] | [.change, (100 * .speedup | round)]] ==
		[["less_traffic", 139], ["more_buffers", 125], ["faster_kernel", 117], ["less_latency", 100]]' \
		'.figures["speedup.less_traffic"].value == .what_if[0].speedup' \
		'.working_time_from == "gaps" and .launch_ns == null and .figures.idle_time.value == 0'
}

people_see_them_in() {
	record_design
	as "$1"
	sed 's/<[^>]*>/ /g; s/|/ /g; s/: / /; s/^- //' out >plain
	says plain 'working 100%, idle 0%' '10 runs with 16 ms of work each' \
		'read channel 0 of column 0 (+3) 80.0% - 80.0% -' \
		'core 0_0 (+3) 60.0% 60.0% - -' 'core 0_1 15.0%' 'halve the traffic 1.39 x as fast add buffers 1.25 x'
}
for format in text markdown html; do
	run_test people_see_them_in "$format"
done

test_csv_and_prometheus_have_them() {
	record_design
	as csv
	csv_rows >rows
	mv rows out
	json '[.[] | select(.scope == "resource" and .text == "read channel 0 of column 2") |
		[.tile, .figure, (.value | tonumber * 100 | round)]] == [["2_0", "busy_share", 80], ["2_0", "traffic", 80]]' \
		'.[] | select(.figure == "speedup.more_buffers") | .value | tonumber | near(1.25; 0.005)' \
		'.[] | select(.figure == "working_time_from") | .text == "gaps"'
	as prometheus
	check_prometheus
	says out 'aiectr_resource_busy_share{resource="core 0_1",modelled="true"} 0.15' \
		'aiectr_resource_cause_share{resource="core 0_1",kind="core",cause="compute",modelled="true"} 0.15' \
		'aiectr_figure_ratio{figure="speedup.less_traffic",modelled="true"} 1.38' 'working_time_from="gaps"'
}

test_check_takes_them() {
	record_design
	exits 0 aiectr check rec --require 'speedup.less_traffic>1.35' --require 'what_if.faster_kernel.speedup<1.2' \
		--require 'resources.0.busy_share>75%'
	exits 4 aiectr check rec --require 'speedup.less_traffic<1.35'
	exits 4 aiectr check rec --require 'speedup.fetch_once<100'
	exits 2 aiectr check rec --require 'speedup.less_trafic<2'
}

test_waits_alone_predict_nothing() {
	design "$(cores 0_0 scalar=2000)"
	exits 0 pc_window
	json '.what_if == [] and [.resources[].name] == ["core 0_0"]' \
		'.figures["speedup.faster_kernel"].value == null'
}

test_a_second_kernel_changes_no_verdict() {
	design "$(cores 0_0 scalar=3000 wrapper=6500)" "$(shims 0_0 mm2s0=5000)"
	exits 0 pc_window
	judged compute-bound 0.95 0.001
	json '.window_share | near(0.3; 0.001)' '.waits_inside_window == false' \
		'warns("is open 30% of the time, but the core runs for 95%") and (warns("waits inside") | not)'
}

test_a_second_kernel_shows_in_the_waits_that_a_set_counts() {
	design "$(cores 0_0 scalar=3000 wrapper=6500)" "$(shims 0_0 mm2s0=5000)"
	exits 0 pc_window --metric compute_io_bound,speed_of_light --duration 200ms
	judged compute-bound 0.95 0.02
}

# The window's 0.8 is within 0.1 of the unstalled 0.88, so it is shown. The verdict is the latter's.
test_a_little_code_outside_the_window_changes_no_verdict() {
	design "$(cores 0_0 scalar=8000 wrapper=800)"
	exits 0 pc_window --duration 160ms
	judged compute-bound 0.8 0.001
	json '.warnings == [] and (.resources[0].busy_share | near(0.88; 0.001))'
}

test_the_first_line_has_the_time_that_was_taken_for_idle() {
	design "$(cores 0_0 scalar=9000 | then_idle 32 lock_stall)"
	exits 0 pc_window
	json '.reason | contains("67% of the run was taken for idle")'
	exits 0 pc_window --format text
	head -n 1 out >first
	says first '67% '
	says out 'working 33%, idle 67%'
}

test_another_design_s_estimate_changes_nothing_that_was_measured() {
	record_design
	jq -c '[.verdict, .what_if, .findings]' out >alone
	kernel 0 W:weight:1e6:100 Y:output:100e6:1
	for runs in '--runs 10' ''; do
		# shellcheck disable=SC2086 # an option and its value, or nothing
		exits 0 on_model --metric compute_io_stalls --format json --duration 160ms $runs
		equal "$(jq -c '[.verdict, .what_if, .findings]' out)" "$(cat alone)"
	done
}

run_tests
