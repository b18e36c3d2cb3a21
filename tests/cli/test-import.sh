#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# aiectr import, on dumps in AMD's layouts whose figures were worked out by hand; and on traces.
. "$TOP/tests/cli/layers.sh"

the_pc_recipe_has_its_total_in_counter_3() {
	three_layers
	printf '{"dtrace_dump_ctx_1_run_7_100": %s}\n' "$(cat dump.json)" >coalesced.json
	exits 0 import "$@"
	has cycles 10000,40000,20000
	has compute_share 0.9,0.2,0.7
	has run_share 0.143,0.571,0.286
	has verdict compute-bound,memory-bound,balanced
	json '.method == "pc_window" and .verdict == "memory-bound"' '.compute_share | near(31 / 70; 1e-6)' \
		'.source == "import" and .modelled == false and .runs == 1' '.warnings == []' \
		'.amd_compute_share == null' 'all(.findings[]; .id != "idle_array")'
}

run_test the_pc_recipe_has_its_total_in_counter_3 dump.json --ct amd.ct
run_test the_pc_recipe_has_its_total_in_counter_3 coalesced.json --ct amd.ct
run_test the_pc_recipe_has_its_total_in_counter_3 dump.py
run_test the_pc_recipe_has_its_total_in_counter_3 dump.py --ct amd.ct

# The first layer has bank conflicts. In the third, lock and stream stalls coincide.
the_stall_recipe_has_its_total_in_counter_2() {
	amd_ct "0 0 8,20,31,47 $STALL_RECIPE"
	"$1" '0 0 8 0 0 0 0 0 0 0' '0 0 20 10000 10000 3500 3000 100 100 300' \
		'0 0 31 20000 20000 11500 3000 1100 100 7300' '0 0 47 30000 30000 15500 3000 4100 100 10300' >dump
	exits 0 import dump --ct amd.ct
	has compute_share 0.95,0.2,0.6
	has amd_compute_share 0.65,0.2,0.4
	has verdict compute-bound,memory-bound,memory-bound
	json '.method == "stalls"' '.amd_compute_share | near(12500 / 30000; 1e-6)' \
		'.tiles[0].counters == {"wait_cycles": 12500, "total_cycles": 30000}'
}

run_test the_stall_recipe_has_its_total_in_counter_2 json_dump
run_test the_stall_recipe_has_its_total_in_counter_2 python_dump

test_the_pcs_come_from_the_ct_file() {
	three_layers
	exits 0 import dump.json --ct amd.ct
	json '.tiles[0] | .start_pc == 288 and .stop_pc == 320 and .tile == "0_0" and .row == 3'
	exits 0 import dump.py
	json '.tiles[0].start_pc == null'
}

test_samples_are_ordered_by_time_across_a_wrap() {
	amd_ct "0 0 8,20,31,47 $PC_RECIPE"
	json_dump '0 0 47 4294997000 4294980000 4295010000' '0 0 8 4294957000 4294960000 4294970000' \
		'0 0 20 4294987000 4294971000 4295000000' '0 0 31 4294967000 4294969000 4294980000' >dump.json
	exits 0 import dump.json --ct amd.ct
	has line 8,31,20
	has cycles 10000,20000,10000
	has compute_share 0.9,0.1,0.9
}

test_repeated_runs_are_combined() {
	three_layers
	json_dump '0 0 8 900000 0 0' '0 0 20 930000 9000 30000' '0 0 31 970000 17000 70000' \
		'0 0 47 990000 31000 90000' >again.json
	exits 0 import dump.json again.json --ct amd.ct
	has cycles 20000,40000,20000
	has compute_share 0.45,0.2,0.7
	has runs 2,2,2
	json '.runs == 2' '.layers[0].cycles_stddev | near(14142.136; 0.001)' \
		'.figures.cycles_per_run.value == 80000'
	mv out separate
	printf '{"a": %s, "b": %s}' "$(cat dump.json)" "$(cat again.json)" >both.json
	exits 0 import both.json --ct amd.ct
	equal "$(jq .layers out)" "$(jq .layers separate)"
	exits 2 import dump.json ./dump.json --ct amd.ct
	says err 'given twice'
}

# Controller 4 has five marks of its own. By index, its first step would go to the first layer.
beside_another_controller() {
	amd_ct "0 0 8,20,31 $PC_RECIPE $(ports 0)" "1 4 8,9,12,15,19 $(ports 1)"
	json_dump '0 0 8 1000 0 0 0 0 0 0' '0 0 20 11000 2000 10000 500 0 0 0' \
		'0 0 31 21000 4000 20000 1000 0 0 0' \
		"1 4 8 $(($1 + 1000)) 0 0 0 0" "1 4 9 $(($1 + 2000)) 100 0 0 0" "1 4 12 $(($1 + 9000)) 100 0 0 0" \
		"1 4 15 $(($1 + 13000)) 100 2000 0 0" "1 4 19 $(($1 + 21000)) 100 9000 0 0" >dump.json
	exits 0 import dump.json --ct amd.ct
}

test_controllers_are_paired_by_time() {
	beside_another_controller 0
	has bytes $((8 * (500 + 100 + 1000))),$((8 * (500 + 1000 + 7000)))
	has memory_load 0.1,0.8
	has verdict latency-bound,memory-bound
	json '.shims.busiest_channel == "read channel 1 of column 1"' '.warnings == []'
}

test_controllers_on_other_clocks_are_not_paired() {
	beside_another_controller 900000000
	has bytes 4000,4000
	has lower_bound true,true
	has memory_load_from wait_share,wait_share
	json 'warns("may not share a clock")'
}

test_some_channels_decide_only_if_the_rest_could_not_matter() {
	amd_ct "0 0 8,20,31 $PC_RECIPE 0:0:0:shim:r:i:0 0:0:1:shim:s:i:0"
	json_dump '0 0 8 0 0 0 0 0' '0 0 20 10000 2000 10000 9000 50' '0 0 31 20000 4000 20000 10000 90' >dump.json
	exits 0 import dump.json --ct amd.ct
	has memory_load_from measured,wait_share
	has lower_bound true,true
	json '.memory_load_from == "measured" and .memory_load == 10000 / 20000'
}

# The core computes 40% of the time. A channel runs for 30%, and in the first layer waits for DDR for 65%.
a_channels_waits_for_ddr_are_traffic() {
	amd_ct "0 0 8,20,31 $PC_RECIPE $(ports 0) 0:0:4:shim:$2"
	json_dump '0 0 8 0 0 0 0 0 0 0 0' "0 0 20 10000 4000 10000 $(echo "$1" | sed s/1/3000/) 6500" \
		"0 0 31 20000 8000 20000 $(echo "$1" | sed s/1/6000/) 6500" >dump.json
	exits 0 import dump.json --ct amd.ct
	has memory_load "$3"
	json ".layers[0].verdict == \"$4\""
}

run_test a_channels_waits_for_ddr_are_traffic '0 1 0 0' memory_starvation:i:1 0.95,0.3 memory-bound
run_test a_channels_waits_for_ddr_are_traffic '0 0 1 0' memory_backpressure:o:0 0.95,0.3 memory-bound
run_test a_channels_waits_for_ddr_are_traffic '0 0 1 0' s:o:0 0.95,0.3 memory-bound
# These are waits for the array.
run_test a_channels_waits_for_ddr_are_traffic '0 1 0 0' s:i:1 0.3,0.3 compute-bound
run_test a_channels_waits_for_ddr_are_traffic '0 0 1 0' stream_starvation:o:0 0.3,0.3 compute-bound

# Both layers starve for 8000 cycles: the first at the beginnings of 20 tasks, the second within one.
test_a_tasks_first_wait_is_latency() {
	amd_ct "0 0 8,20,31 $PC_RECIPE $(ports 0) 0:0:4:shim:shim.dma_mm2s_0_memory_starvation
		0:0:5:shim:shim.dma_mm2s_0_start_task"
	json_dump '0 0 8 0 0 0 0 0 0 0 0 0' '0 0 20 10000 2000 10000 1500 0 0 0 8000 20' \
		'0 0 31 20000 4000 20000 3000 0 0 0 16000 21' >dump.json
	exits 0 import dump.json --ct amd.ct
	has verdict latency-bound,memory-bound
}

# The first layer is the longer. A kernel twice as fast saves only 1650 cycles there, as its channel
# is then the limit. Half the traffic saves 4000 in the second.
test_the_runs_verdict_is_the_change_that_gains_most_over_all_layers() {
	amd_ct "0 0 8,20,31 $PC_RECIPE $(ports 0)"
	json_dump '0 0 8 0 0 0 0 0 0 0' '0 0 20 11000 11000 11000 9350 0 0 0' \
		'0 0 31 19000 11800 19000 17350 0 0 0' >dump.json
	exits 0 import dump.json --ct amd.ct
	has verdict compute-bound,memory-bound
	json '.verdict == "memory-bound" and .what_if[0].change == "less_traffic"' \
		'.what_if[0].speedup | near(19000 / 15000; 0.01)' '.reason | contains("longest") | not'
}

test_layers_on_different_cores_add_up() {
	amd_ct "0 0 8,20,31,47 $PC_RECIPE 0:4:2:core:compute 0:4:3:core:io_compute
		0:5:2:core:compute 0:5:3:core:io_compute $(ports 0)"
	json_dump '0 0 8 0 0 0 0 0 0 0 0 0 0 0' '0 0 20 10000 9900 10000 0 10000 0 10000 500 0 0 0' \
		'0 0 31 20000 9900 20000 9800 20000 0 20000 1000 0 0 0' \
		'0 0 47 30000 9900 30000 9800 30000 9700 30000 1500 0 0 0' >dump.json
	exits 0 import dump.json --ct amd.ct
	has verdict compute-bound,compute-bound,compute-bound
	json '.verdict == "compute-bound"'
}

test_the_rate_of_ddr_can_be_the_limit() {
	amd_ct "0 0 8,20 $PC_RECIPE $(ports 0)"
	json_dump '0 0 8 0 0 0 0 0 0 0' '0 0 20 10000 2000 10000 2000 2000 1000 1000' >dump.json
	exits 0 import dump.json --ct amd.ct --clock 1GHz --ddr-bandwidth 6
	has memory_load 0.8
	json '.warnings == []'
	exits 0 import dump.json --ct amd.ct --ddr-bandwidth 7.5
	has memory_load 0.8
	json "warns(\"the board's usual clock is assumed\")"
}

test_the_estimate_gives_each_layer_its_bytes() {
	example --minimal
	play json 1 >dump.json
	exits 0 import dump.json --ct aiectr.ct --static build
	has bytes $((4 * 16384 + 16384)),$((524288 + 4096)),8192
	has mem_effcy 2.5,1,1
	has memory_load 0.171,0.819,0.032
	has memory_load_from static,static,static
	has verdict compute-bound,memory-bound,latency-bound
}

test_control_code_gives_amds_probes_their_marks() {
	three_layers
	controller 0 0 7 9 11 13 >aie_runtime_control0.asm
	exits 2 import dump.json --ct amd.ct --static aie_runtime_control0.asm
	says err 'aie_runtime_control0.asm does not match the dump' 'line 8'
	exits 0 import dump.py --static aie_runtime_control0.asm
	has mark 7,9,11
	has bytes $((4096 * 7)),$((4096 * 9)),$((4096 * 11))
	controller 0 0 7 9 11 >aie_runtime_control0.asm
	exits 2 import dump.py --static aie_runtime_control0.asm
	says err '3 timestamp marks for uc0, not 4'
}

test_a_typed_estimate_names_its_layers() {
	three_layers
	cat >net.json <<-EOF
		{"tensors": [{"name": "w", "role": "weight", "bytes": 400000}],
		"layers": [{"name": "stem"}, {"name": "body"}, {"name": "head"}],
		"transfers": [{"tensor": "w", "direction": "read", "bytes": 240000, "layer": "body"},
			{"tensor": "w", "direction": "read", "bytes": 400000, "layer": "head"}]}
	EOF
	exits 0 import dump.json --ct amd.ct --static net.json
	has name stem,body,head
	has memory_load 0,0.75,0.3
	has memory_load_from static,static,wait_share
	json "warns(\"in 1 layer (head), the estimate's transfers would take longer\")"
}

# The estimate has a channel run for 100 of 10000 cycles, which would make the layer latency-bound.
an_estimate_that_the_shims_contradict_changes_no_verdict() {
	amd_ct "0 0 8,20 $PC_RECIPE $1"
	json_dump "0 0 8 0 0 0 $2" "0 0 20 10000 2000 10000 $3" >dump.json
	echo '{"tensors": [{"name": "w", "role": "weight", "bytes": 800}],
		"transfers": [{"tensor": "w", "direction": "read"}]}' >net.json
	exits 0 import dump.json --ct amd.ct --static net.json
	json '.verdict == "memory-bound" and .memory_load_from == "wait_share"' 'warns("contradict")'
}

run_test an_estimate_that_the_shims_contradict_changes_no_verdict 0:0:0:shim:r:i:0 0 6000
run_test an_estimate_that_the_shims_contradict_changes_no_verdict "$(ports 0)" '0 0 0 0' '0 0 0 0'

test_an_estimate_without_marks_is_not_split() {
	three_layers
	exits 0 import dump.json --ct amd.ct --static "$EXAMPLES/gemm/build"
	has bytes null,null,null
	json 'warns("it has no timestamp marks")'
}

test_names_go_by_position_or_by_mark() {
	example
	play json 1 >dump.json
	printf '\357\273\277# a comment\r\nconv 1\r\n\r\n3x3 conv\r\nconv 1\r\n' >names
	exits 0 import dump.json --ct aiectr.ct --layer-names names
	has name 'conv 1,3x3 conv,conv 1_2'
	has id conv_1,3x3_conv,conv_1_2
	printf '12 = last macs=64x64\n10=first\n' >names
	exits 0 import dump.json --ct aiectr.ct --layer-names names
	has name first,layer2,last
	has operations null,null,8192
	echo '["a", "b", "c"]' >names
	exits 0 import dump.json --ct aiectr.ct --layer-names names
	has name a,b,c
	printf '[%s] conv\n' 0 1 2 >names
	exits 0 import dump.json --ct aiectr.ct --layer-names names
	has name '[0] conv,[1] conv,[2] conv'
	echo '{"events": [{"id": 11, "name": "b", "start": true}, {"id": 12, "name": "b", "start": false}]}' >names.json
	exits 0 import dump.json --ct aiectr.ct --layer-names names.json
	has name layer1,b,layer3
}

# csv_names TEXT NAMES
csv_names() {
	example
	printf '%b' "$1" >names.csv
	exits 0 import dtrace_dump.json --ct aiectr.ct --layer-names names.csv
	has name "$2"
	json '.warnings == []'
}

run_test csv_names 'name\na\nb\nc\n' a,b,c
run_test csv_names 'mark,name\n12,c\n10,"a, ""1"""\n' 'a, "1",layer2,c'
run_test csv_names '\0357\0273\0277Layer Name;Type;ID\r\nb;conv;11\r\n;;\r\n' layer1,b,layer3
run_test csv_names 'My net,\n,\nNode Name,note\na,"two\nlines"\nb,\nc' a,b,c
run_test csv_names '\tlayer\n0\ta\n1\tb\n2\tc\n' a,b,c
run_test csv_names 'layer,name\n2,b\nlayer1,a\n' a,b,layer3

test_a_csv_file_gives_operations_or_names_its_fault() {
	example
	printf 'macs,name\n64x64,a\n,b\n5.0,c\n' >names.csv
	exits 0 import dtrace_dump.json --ct aiectr.ct --layer-names names.csv
	has operations 8192,null,10
	for case in '10,a|no header' 'name,macs\na,1.68E+07|line 2: macs' 'mark,name\n,a|line 2: the mark' \
		'mark,name\n10,a,b|found 3 cells' 'name,x\na\n"b,|line 3: a quoted cell' 'mark,name|no names' \
		'layer,name\n0,a|counts from 1' 'layer,name\n4,a|at most 3' 'layer,name\n1,a\n1,b|twice'; do
		printf '%b\n' "${case%|*}" >names.csv
		exits 2 import dtrace_dump.json --ct aiectr.ct --layer-names names.csv
		says err names.csv "${case#*|}"
	done
}

# In "-o dump*.json" the output's name was forgotten, and the first dump has taken its place.
test_no_output_replaces_a_measurement_or_another_commands_file() {
	example
	timer_example
	cp dtrace_dump.json dump1.json
	cp dtrace_dump.json dump2.json
	cp aiectr.ct other.ct
	for file in dump1.json record_timer_ts.json other.ct build/aie_runtime_control.asm aie_pc_metadata.json; do
		cp $file before
		exits 2 import --ct aiectr.ct -o $file dump2.json
		says err "$file: that is"
		cmp before $file
	done
	for format in $FORMATS text; do
		exits 0 aiectr import --ct aiectr.ct --format "$format" -o report dump2.json
	done
	echo 5000000 >power1_input
	exits 2 aiectr run --device model:workload.json --power power1_input -o power1_input
	exits 2 aiectr run --device model:workload.json -o power1_input -- true --in=power1_input
	equal "$(cat power1_input)" 5000000
}

# names_get_ids GIVEN NAMES IDS, each with commas between.
names_get_ids() {
	three_layers
	echo "$1" | tr , '\n' >names
	exits 0 import dump.py --layer-names names
	has name "$2"
	has id "$3"
}

run_test names_get_ids up.1,up_1,fc up.1,up_1,fc up_1_2,up_1,fc
run_test names_get_ids a,a,a_2 a,a_3,a_2 a,a_3,a_2
run_test names_get_ids a.b,a.b,a.b-2 a.b,a.b_3,a.b-2 a_b,a_b_3,a_b_2

test_names_that_do_not_fit_are_said_not_to() {
	three_layers
	printf 'a\nb\n' >names
	exits 0 import dump.py --layer-names names
	json 'warns("names has 2 names, but group0 has 3 layers")'
	for case in '7 = a|do not have' 'a\n7 = b|only some names' '# none|has no names' 'a macs=1.5|line 1'; do
		printf '%b\n' "${case%|*}" >names
		exits 2 import dump.py --layer-names names
		says err names "${case#*|}"
	done
}

test_unknown_counters_are_kept() {
	amd_ct "0 0 8,20,31 $PC_RECIPE 0:4:2:core:lock_backpressure_ch0 0:1:0:memtile:total"
	json_dump '0 0 8 0 0 0 0 0' '0 0 20 10000 9000 10000 700 5' '0 0 31 20000 18000 20000 1000 9' >dump.json
	exits 0 import dump.json --ct amd.ct
	json '.import.counters[2] | .name == "lock_backpressure_ch0" and .row == 4 and .count == 1000' \
		'[.layers[].counts[2]] == [700, 300]' '.tiles | length == 1'
}

test_the_older_writers_files_are_read() {
	amd_ct '0 0 8,20 0:0:0:shim:r:i:0 0:0:1:shim:r:o:0'
	sed -i 's/"ch": 0, "mod": "shim"/"module": "interface_tile"/; s/, "event": "r"//; s/ _[01] =/ _ =/
		s/^# {$/& "counter_metadata": [],/' amd.ct
	python_dump '0 0 8 100 0 0' '0 0 20 600 70 30' | sed 's/ _[01] =/ _ =/' >dump.py
	exits 0 import dump.py --ct amd.ct
	has cycles 500
	has verdict null
	json '[.import.counters[] | .name, .module, .count] == ["counter0", "shim", 70, "counter1", "shim", 30]' \
		'.verdict == null and warns("no layer has a verdict")'
	json_dump '0 0 8 100 0' | sed 's/_0": 0/_": 0/' >dump.json
	exits 2 import dump.json --ct amd.ct
	says err 'JSON keeps only the last'
}

test_another_arrays_counters_give_shares_but_no_bytes() {
	amd_ct "0 0 8,20 0:2:2:core:total 0:2:7:core:lock_stall $(ports 0)"
	sed -i 's/"mod": "[a-z]*", //' amd.ct
	json_dump '0 0 8 0 0 0 0 0 0 0' '0 0 20 1000 1000 800 700 0 0 0' >dump.json
	exits 0 import dump.json --ct amd.ct
	has compute_share 0.2
	has memory_load 0.7
	has bytes null
	json '.generation == null and .tiles[0].tile == "0_0"'
}

test_hand_written_probes_are_understood() {
	three_layers
	sed -i 's/line8,20,31,47$/line8,18-33,47 {/; /^jprobe/{n;d}
		s/^    _1 = .*/&; print("x")/; s/^end$/tracepoint:uc0,4:id4-7\n{\n  t[3] = timestamps()\n}\n&/' amd.ct
	exits 0 import dump.json --ct amd.ct
	has compute_share 0.9,0.2,0.7
	json '.warnings == []'
}

test_a_slower_timer_changes_nothing() {
	amd_ct "0 0 8,20,31 $PC_RECIPE"
	json_dump '0 0 8 0 0 4294950000' '0 0 20 100 9000 4294960000' '0 0 31 500 17000 4295000000' >dump.json
	exits 0 import dump.json --ct amd.ct
	has cycles 10000,40000
	has compute_share 0.9,0.2
}

test_without_a_clock_there_are_no_times() {
	three_layers
	exits 0 import dump.py
	json '.clock_hz == null and .duration_ns == null' 'all(.layers[]; .duration_ns == null)' \
		'all(.figures[]; .unit != "seconds" or .value == null)'
	exits 0 import dump.py --clock 1250
	has duration_ns 8000,32000,16000
	json '.clock_hz == 1250000000 and .duration_ns == 56000' '.verdict_ns["memory-bound"] == 32000'
	exits 2 import dump.py --clock 1.25
}

test_a_trace_has_a_row_for_each_core() {
	echo "[$(core 0 3 1 100-500 600-1100), $(core 1 2 1 5000-5200 6800-7000), $(core 2 2 0)]" >trace.json
	exits 0 import trace.json
	has name 1_1,1_0,0_0
	has cycles 1000,2000,null
	has compute_share 0.9,0.2,null
	has stall_share 0.95,0.225,null
	has verdict compute-bound,memory-bound,no-data
	json '[.tiles[] | .tile, .verdict] == ["0_0", "no-data", "1_0", "memory-bound", "1_1", "compute-bound"]' \
		'.busiest_tile == "1_1" and .clock_hz == null' 'warns("tile2,0'"'"' has no whole kernel call")' \
		'[.import.counters[] | select(.name == "port_running_0").count] == [20, 20]'
}

test_a_trace_takes_the_whole_estimate() {
	echo "[$(core 0 2 0 0-190000 210000-400000)]" >trace.json
	exits 0 import trace.json --static "$EXAMPLES/gemm/build" --runs 2
	has memory_load "$(awk 'BEGIN { printf "%.2f", 2 * 1048576 / 8 / (2 * 190000) }')"
	exits 0 import trace.json --static "$EXAMPLES/gemm/build"
	json 'warns("one run of the design is assumed")'
}

a_real_trace_gives_its_known_answer() {
	exits 0 import "$SHARED/samples/traces/$1"
	judged "$2" "$3" 0.001
	json ".layers[0] | .cycles == $5 and (.stall_share | near($4; 0.001))"
}

run_on_traces a_real_trace_gives_its_known_answer

run_tests
