#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# An import's layers in its recording, in each format, and in diff and check.
. "$TOP/tests/cli/layers.sh"

# The example, in rec: conv, fc and softmax take 48000, 80000 and 16000 cycles.
record_example() {
	example -o aiectr.ct
	exits 0 import dtrace_dump.json --ct aiectr.ct --static build --layer-names layers.txt \
		--record rec "$@"
}

# As three_layers in a.rec; in b.rec the second takes 10000 cycles, with the same compute.
record_both() {
	three_layers
	printf 'stem\nconv 3x3\nhead\n' >names
	exits 0 import dump.json --ct amd.ct --layer-names names --record a.rec
	json_dump "$FIRST" "$SECOND" '0 0 31 25000 17000 20100' '0 0 47 45000 31000 40100' >fast.json
	exits 0 import fast.json --ct amd.ct --layer-names names --record b.rec
}

a_recording_gives_the_same_report() {
	record_example "$@"
	jq 'del(.setup.recording)' out >imported
	rm -r build dtrace_dump.json aiectr.ct layers.txt
	as json
	jq 'del(.setup.recording)' out | diff imported -
}

run_test a_recording_gives_the_same_report --dtype int8
run_test a_recording_gives_the_same_report --clock 1250

test_a_trace_can_be_recorded() {
	echo "[$(core 0 3 1 100-500 600-1100), $(core 1 2 1 5000-5200 9000006800-9000007000)]" >trace.json
	exits 0 import trace.json --record rec
	as json
	has cycles 1000,9000002000
	as json --tiles 1_1
	has compute_share 0.9
}

test_a_part_has_the_layers_that_begin_in_it() {
	record_example --clock 1250
	as json --from 30us --to 100us
	has name fc
	judged memory-bound 0.15 1e-9
	exits 2 aiectr report rec --from 110us
	says err 'no layer begins'
	record_example
	exits 2 aiectr report rec --from 30us
	says err 'has no clock'
}

# Three layers of 10000 cycles: 2000 memory stalls, 4000 stream stalls, and 400 memory stalls.
test_each_layer_has_the_findings_of_its_own_stalls() {
	amd_ct "0 0 8,20,31,47 $STALL_RECIPE"
	json_dump '0 0 8 0 0 0 0 0 0 0' '0 0 20 10000 10000 2000 2000 0 0 0' \
		'0 0 31 20000 20000 6000 2000 4000 0 0' '0 0 47 30000 30000 6400 2400 4000 0 0' >dump.json
	exits 0 import dump.json --ct amd.ct
	has 'findings[0].id' bank_conflicts,stream_stalls,null
	has 'findings[0].gain' 1.25,1.667,null
	has top_limiter.id compute,stream_stall,compute
}

# Two cores compute 9000 and 3000 of the first layer's 10000 cycles, and 9000 each of the second's.
test_a_layer_can_have_a_slow_tile() {
	amd_ct "0 0 8,20,31 $PC_RECIPE 0:4:2:core:compute 0:4:3:core:io_compute"
	json_dump '0 0 8 0 0 0 0 0' '0 0 20 10000 9000 10000 3000 10000' \
		'0 0 31 20000 18000 20000 12000 20000' >dump.json
	exits 0 import dump.json --ct amd.ct
	has 'findings[0].id' slow_tile,null
	has 'findings[0].gain' 1.429,null
}

# Each layer computes for 0.4 and reads for 0.9: through one channel, and then through each of two.
test_a_layer_can_have_one_busy_channel() {
	amd_ct "0 0 8,20,31 $PC_RECIPE $(ports 0)"
	json_dump '0 0 8 0 0 0 0 0 0 0' '0 0 20 10000 4000 10000 0 9000 0 0' \
		'0 0 31 20000 8000 20000 9000 18000 0 0' >dump.json
	exits 0 import dump.json --ct amd.ct --ddr-bandwidth 1000
	has 'findings[0].id' one_channel,null
	# 0.4^p + 0.9^p = 1 gives p = 1.876, and with that p the norm of 0.4 and 0.45 is 0.616.
	has 'findings[0].gain' 1.624,null
	json '.layers[0].top_limiter.name == "read channel 1 of column 0"'
}

# The second layer reads for 0.75 of its time, and five sixths of its bytes need not move.
test_a_layer_can_read_its_tensors_again() {
	three_layers
	cat >net.json <<-EOF
		{"tensors": [{"name": "w", "role": "weight", "bytes": 40000}],
		"layers": [{"name": "stem"}, {"name": "body"}, {"name": "head"}],
		"transfers": [{"tensor": "w", "direction": "read", "bytes": 40000, "repeat": 6, "layer": "body"},
			{"tensor": "w", "direction": "read", "bytes": 40000, "layer": "head"}]}
	EOF
	exits 0 import dump.json --ct amd.ct --static net.json
	json '[.layers[] | [.findings[] | select(.id == "reread_tensor") | .gain * 100 | round]] == [[], [267], []]'
}

# By the waits alone: 20000 cycles at 0.5, 14000 at 0.95 and 12000 at 0.1. The longer part is halved.
test_layers_are_ranked_by_the_time_that_could_be_won() {
	amd_ct "0 0 8,20,31,47 $PC_RECIPE"
	json_dump '0 0 8 0 0 0' '0 0 20 20000 10000 20000' '0 0 31 34000 23300 34000' \
		'0 0 47 46000 24500 46000' >dump.json
	exits 0 import dump.json --ct amd.ct --record rec
	has cycles_to_win 5000,6650,5400
	as text
	says out 'by the time that could be won' 'Start with the layer layer2' 'could win 14.5% of the run'
	equal "$(awk '$1 ~ /^layer[0-9]$/ { print $1 }' out | xargs)" 'layer2 layer3 layer1'
}

# In the first, compute and reading take turns, and halving either wins a quarter. The second only computes.
test_a_prediction_gives_the_time_that_could_be_won() {
	amd_ct "0 0 8,20,31 $PC_RECIPE $(ports 0)"
	json_dump '0 0 8 0 0 0 0 0 0 0' '0 0 20 30000 15000 30000 15000 0 0 0' \
		'0 0 31 50000 35000 50000 15000 0 0 0' >dump.json
	exits 0 import dump.json --ct amd.ct --ddr-bandwidth 1000 --record rec
	json '.layers[1].cycles_to_win == 10000' \
		'.layers[0] | .cycles_to_win == (.cycles * (1 - 1 / .what_if[0].speedup) | round)'
}

test_the_table_has_each_layers_figures() {
	record_example
	as text
	says out 'not from silicon' 'LAYER CYCLES OF RUN COMPUTE LOAD BYTES MEMEFFCY VERDICT' \
		'fc 80000 55.6% 15.0% 81.9% 516 KiB 1 memory-bound conv 48000 33.3% 95.0% 17.1% 80 KiB 2.5 compute-bound softmax'
	if grep -E '[0-9] (ns|us|ms|s)( |,|$)' out; then
		fail 'it has a time, and no clock'
	fi
}

# softmax computes for 0.3 of its time and moves data for 0.032. Half of the other 0.668 is saved.
layers_have_findings_in() {
	record_example
	as "$1"
	says out 'Findings by layer' 'fc: One shim channel carries the traffic (one_channel)' \
		'softmax: The core waits while no data moves (transfer_latency), about 1.50 times as fast. Keep more'
}

for format in text markdown html; do
	run_test layers_have_findings_in "$format"
done

names_stay_text() {
	three_layers
	printf '<b>&"x"|\\\033[1m\n=cmd()\n\377{a="b"}\n' >names
	exits 0 import dump.py --layer-names names --record rec
	as "$1"
	well_formed "$1"
	says out cmd
}

for format in $FORMATS; do
	run_test names_stay_text "$format"
done

# without_a_verdict STATUS COUNTERS
without_a_verdict() {
	amd_ct "0 0 8,20,31 $2"
	json_dump '0 0 8 0 0 0' '0 0 20 9000 0 700' >dump.json
	exits "$1" import dump.json --ct amd.ct --clock 1250 --record rec
	has compute_share null,null
	for format in $FORMATS; do
		exits "$1" aiectr report rec --format "$format"
		well_formed "$format"
	done
}

run_test without_a_verdict 3 "$PC_RECIPE"
run_test without_a_verdict 0 '0:0:0:shim:r:i:0 0:0:1:shim:s:i:0'

# at PATH SCALE: the value of that coordinate of a picture.
at() {
	awk -v p="$(xpath "string($1)")" "BEGIN { printf \"%.1f\", $2 }"
}

test_the_timeline_has_each_layer_in_its_place() {
	record_example
	as html
	x=$(scale timeline time x '0 k' 0 '100 k' 100)
	box="//rect[starts-with(title, 'fc: 80000 cycles, memory-bound')]"
	equal "$(at "$box/@x" "$x")" 48.0
	equal "$(at "$box/@x + $box/@width" "$x")" 128.0
}

# conv has 2^25 operations, in 38.4 us and on 81920 bytes.
test_the_roofline_has_a_point_for_each_layer() {
	record_example --clock 1250 --dtype int8
	json '.roofline.bytes_from == "measured" and .roofline.bytes == 604 * 1024'
	as text
	says out 'conv 410 op/B 874 Gop/s 68.3%'
	as html
	equal "$(xpath "count(//figure[@class='roofline']//circle[title])")" 3
	equal "$(at "//circle[title='conv: compute-bound']/@cx" "$(scale roofline '' x 1 0 100 2)")" 2.6
}

test_the_shims_bytes_need_no_clock() {
	record_example
	json '.roofline.bytes_from == "measured" and .roofline.bytes == 604 * 1024'
}

test_a_perfetto_trace_has_a_slice_for_each_layer() {
	record_example --clock 1250
	as trace
	json '[.traceEvents[] | select(.cat == "layer") | [.name, .ts, .dur, .args.verdict]] == [
		["conv", 0, 38.4, "compute-bound"], ["fc", 38.4, 64, "memory-bound"],
		["softmax", 102.4, 12.8, "latency-bound"]]'
	record_example
	as trace
	says out 'no clock: 1 ns stands for 1 cycle'
}

test_csv_and_prometheus_have_the_layers() {
	record_example --clock 1250
	as prometheus
	says out 'aiectr_layer_verdict{layer="fc",verdict="memory-bound",modelled="true"} 1' \
		'{figure="layer.fc.cycles",modelled="true"} 80000'
	as csv
	never_says out interval_of_sets
	csv_rows >rows
	mv rows out
	json '[.[] | select(.scope == "layer") | .figure, .text][:2] == ["conv", "compute-bound"]' \
		'.[] | select(.figure == "layer.fc.time") | .value | tonumber == 64e-6'
}

test_diff_shows_the_layers_that_changed() {
	record_both
	exits 0 aiectr diff a.rec b.rec
	says out 'VERDICT conv 3x3 40000 10000 0.25x unknown 20.0% 80.0% memory-bound to balanced'
	never_says out stem
	exits 0 aiectr diff a.rec b.rec --format json
	json '.changed_layers == [{"layer": "conv_3x3", "a": "memory-bound", "b": "balanced"}]' \
		'.warnings == []'
}

test_a_layer_is_judged_for_one_run_however_many_there_are() {
	record_both
	cp fast.json again.json
	exits 0 import fast.json again.json --ct amd.ct --layer-names names --record b.rec
	exits 0 aiectr diff a.rec b.rec --format json
	json '.figures[] | select(.name == "layer.conv_3x3.cycles") | .factor == 0.25 and .assessment == "better"'
}

test_diff_pairs_layers_by_name() {
	record_both
	amd_ct "0 0 8,20,31 $PC_RECIPE"
	json_dump '0 0 8 0 0 0' '0 0 20 40000 8000 40000' '0 0 31 45000 12000 45000' >fused.json
	printf 'conv 3x3\nfused\n' >names
	exits 0 import fused.json --ct amd.ct --layer-names names --record b.rec
	exits 0 aiectr diff a.rec b.rec
	says out 'the numbers of layers differ: 3 in A; 2 in B' \
		'VERDICT head 20000 - - - 70.0% - only in A stem 10000 - - - 90.0% - only in A fused - 5000 - - - 80.0% only in B'
	never_says out 'conv 3x3'
}

test_a_layers_findings_are_in_every_format_in_diff_and_in_check() {
	# The example's second layer moves all its data through one channel, and its first does not.
	example -o aiectr.ct
	printf 'x\ny\nz\n' >a.names
	printf 'y\nx\nz\n' >b.names
	for side in a b; do
		exits 0 import dtrace_dump.json --ct aiectr.ct --static build --clock 1250 \
			--layer-names $side.names --record $side.rec
	done
	exits 0 aiectr report a.rec --format json
	json '[.layers[] | select(any(.findings[]; .id == "one_channel")) | .id] == ["y"]'
	exits 0 aiectr report a.rec --format csv
	says out 'finding,,layer.y.finding.one_channel,'
	exits 0 aiectr report a.rec --format prometheus
	says out 'aiectr_layer_finding{layer="y",finding="one_channel",'
	exits 0 aiectr report a.rec --format trace
	json '[.traceEvents[] | select(.cat == "layer" and .args["finding.one_channel"]) | .name] == ["y"]'

	exits 0 aiectr diff a.rec b.rec --format json
	json '[.changed_findings[] | select(.finding == "one_channel") | .layer + .only_in] | sort == ["xb", "ya"]'
	exits 0 aiectr diff a.rec b.rec
	says out 'Findings that went - In layer y: ' 'Findings that came - In layer x: '
	exits 0 aiectr check a.rec --require layer.x.finding.one_channel==false \
		--require layer.y.finding.one_channel==true
	# The example's CT file does not read the stream stalls.
	exits 4 aiectr check a.rec --require layer.y.finding.stream_stalls==false
	says out 'is unknown'
	exits 4 aiectr check b.rec --baseline a.rec --require 'layer.x.finding.one_channel<=baseline'
}

test_check_takes_a_layers_figures() {
	record_both
	exits 0 aiectr check b.rec --baseline a.rec --require 'layer.conv_3x3.cycles<=baseline*0.25' \
		--require 'layer.stem.verdict==baseline' --require 'layer.conv_3x3.verdict!=memory-bound'
	for condition in 'layer.conv_3x3.verdict!=memory-bound' 'layer.head.compute_share>0.7' \
		'layer.absent.cycles<9' 'layer.absent.verdict!=memory-bound' 'layer.stem.time<1s'; do
		exits 4 aiectr check a.rec --require "$condition"
	done
}

test_a_wildcard_takes_the_layers_of_both_sides() {
	record_both
	exits 0 aiectr check a.rec --baseline a.rec --require 'layer.*.cycles<=baseline'
	exits 4 aiectr check a.rec --baseline b.rec --require 'layer.*.cycles<=baseline*1.05'
	says out 'layer.conv_3x3.cycles<=baseline*1.05: '
	amd_ct "0 0 8,20 $PC_RECIPE"
	json_dump '0 0 8 0 0 0' '0 0 20 99000 90000 99000' >other.json
	exits 0 import other.json --ct amd.ct --record other.rec
	exits 4 aiectr check other.rec --baseline a.rec --require 'layer.*.cycles<=baseline'
	says out 'the recording has no layer.stem.cycles' 'the baseline has no layer.layer1.cycles'
}

test_a_layer_that_few_runs_measured_passes_no_gate() {
	amd_ct "0 0 8,20,31 $PC_RECIPE"
	json_dump '0 0 8 0 0 0' '0 0 20 99000 90000 99000' '0 0 31 100000 91000 100000' >whole.json
	json_dump '0 0 8 0 0 0' '0 0 20 99000 90000 99000' >short.json
	exits 0 import whole.json short.json --ct amd.ct --record rec
	exits 0 aiectr check rec --require 'layer.layer1.verdict==compute-bound'
	exits 4 aiectr check rec --require 'layer.layer2.verdict==compute-bound'
	exits 4 aiectr check rec --require 'layer.layer2.cycles<2000'
}

# Only the reads could be spread, over two channels. Only conv, a third of the run, reads a byte twice.
# shellcheck disable=SC2016 # jq's variables
test_the_run_gains_what_its_layers_gain() {
	example
	exits 0 import dtrace_dump.json --ct aiectr.ct --static build
	json '(.findings[] | select(.id == "one_channel").gain) as $gain |
			$gain <= .figures["speedup.less_traffic"].value and $gain > 144 / (48 + 80 / 1.6937 + 16)' \
		'(.layers[0].what_if[] | select(.change == "fetch_once").speedup) as $conv |
			.figures["speedup.fetch_once"].value | near(144 / (48 / $conv + 96); 1e-4)'
	exits 0 aiectr import dtrace_dump.json --ct aiectr.ct --format trace
	json '[.traceEvents[] | select(.cat == "layer").args] | all(has("speedup.less_traffic")) and
		(.[1]["busy_share.read channel 0 of column 0"] | near(0.819; 0.001))'
}

run_tests
