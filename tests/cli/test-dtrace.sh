#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# aiectr dtrace: the CT files that it writes, played on the model and imported.
. "$TOP/tests/cli/layers.sh"

# Each layer has 1.6e9 cycles, so the timer and the total wrap within the third.
long_network() {
	example "$@"
	cat >workload.json <<-EOF
		{"programs": [$(program 0_0 "$(calls 1280000 92)" "$(calls 1280000 20)" "$(calls 1280000 30)"),
		{"module": "shim", "steps": [
			{"cycles": 160000000, "ports": {"mm2s0": "running"}}, {"cycles": 1440000000},
			{"cycles": 1200000000, "ports": {"mm2s1": "running"}}, {"cycles": 400000000},
			{"cycles": 80000000, "ports": {"s2mm0": "running"}}, {"cycles": 1520000000}]}]}
	EOF
}

three_verdicts_across_a_wrap() {
	long_network --metric "$1"
	play "$2" 1 uc0+4000000000=0,1600000000,3200000000,4800000000 >dump
	exits 0 import dump --ct aiectr.ct
	has verdict compute-bound,memory-bound,latency-bound
	has compute_share 0.92,0.2,0.3
	has memory_load 0.1,0.75,0.05
	has cycles 1600000000,1600000000,1600000000
	has bytes 1280000000,9600000000,640000000
	json ".metric == \"$1\"" '.tiles[0].counters.total_cycles == 4800000000' '.warnings == []' \
		'.source == "import" and .modelled' '.idle_share == 0 and .coverage == 1'
}

for metric in compute_io_bound compute_io_stalls; do
	for layout in json coalesced python; do
		run_test three_verdicts_across_a_wrap $metric $layout
	done
done

without_shims_waiting_stands_in() {
	long_network --metric "$1" --minimal
	equal "$(grep read_reg aiectr.ct | sort -u | wc -l)" 2
	play json 1 uc0=0,1600000000,3200000000,4800000000 >dump
	exits 0 import dump --ct aiectr.ct
	has verdict compute-bound,memory-bound,memory-bound
	has memory_load_from wait_share,wait_share,wait_share
	has bytes null,null,null
}

run_test without_shims_waiting_stands_in compute_io_bound
run_test without_shims_waiting_stands_in compute_io_stalls

test_a_layer_of_more_than_half_a_wrap_is_not_taken_to_go_back() {
	example --minimal
	workload "$(calls 800000 92)" "$(calls 3000000 20)" "$(calls 1000 92)"
	play json 1 uc0=0,1000000000,4750000000,4751250000 >dump
	exits 0 import dump --ct aiectr.ct
	has cycles 1000000000,3750000000,1250000
	has compute_share 0.92,0.2,0.92
}

last_writes() {
	sed -n 's/ *write_reg(0x0*\(.*\), 0x\(.*\))/\1 \2/p' aiectr.ct |
		awk '{ last[$1] = $2 } END { for (at in last) print at "=" last[at] }' | sort | xargs
}

# The values are those of AMD's own writer: for the PC window, of its unmerged draft.
test_the_registers_end_as_in_amds_recipes() {
	example --minimal
	equal "$(last_writes)" '337504=15151110 337528=00000000 33752c=00000000 338020=8000337e 338024=800033a0 338028=80000000 33802c=80003fff'
	example --metric compute_io_stalls
	last_writes >out
	says out 334508=0000000e 337504=1c1c1616 ' 3ff00=25230905' ' 31000=8a8a8686' ' 3100c=92928e8e' \
		603ff00=25230905
	never_says out 337500=
}

test_the_writes_are_those_of_a_dry_run() {
	example --minimal
	on_model --minimal --dry-run --format json |
		jq -r '.. | objects | select(has("address")) | "\(.address) \(.value)"' >planned
	sed -n 's/ *write_reg(\(.*\), \(.*\))/\1 \2/p' aiectr.ct >written
	[ -s planned ]
	# shellcheck disable=SC2046 # each is a number
	equal "$(printf '%d ' $(cat written))" "$(printf '%d ' $(cat planned))"
}

test_it_prints_the_lines_that_switch_it_on() {
	example
	exits 0 aiectr dtrace build -o net.ct
	says out '[Debug]' 'aie_dtrace = false' 'dtrace_control_file_path = net.ct'
	cmp net.ct aiectr.ct
	exits 0 aiectr dtrace build -o -
	cmp out aiectr.ct
	says err dtrace_control_file_path
}

test_it_prints_the_variables_that_switch_it_on() {
	example
	exits 0 aiectr dtrace build
	says err 'env Debug.aie_dtrace=false Debug.dtrace_control_file_path=aiectr.ct' \
		'.ct Debug.dtrace_output_json_format=true Debug.dtrace_coalesce_result=true ./app'
	mv out xrt.ini
	exits 0 aiectr dtrace build -o "it's \$my.ct"
	never_says err 'switches on AMD'
	ln -s "$(command -v env)" app
	sh -c "$(grep ^env err)" >out
	says out "Debug.dtrace_control_file_path=it's \$my.ct"
}

test_without_pcs_it_counts_the_stalls() {
	example
	rm aie_pc_metadata.json
	exits 0 aiectr dtrace build
	says err 'aie_pc_metadata.json' 'compute_io_stalls instead'
	says aiectr.ct '"event": "wait_cycles"'
	exits 2 aiectr dtrace build --pc-metadata absent.json
}

test_waits_inside_the_window_are_seen() {
	example
	workload "$(calls 10 90)" '{"cycles": 1, "pc": "0x337e"}' '{"cycles": 2498, "pc": "0x400"}' \
		'{"cycles": 10000, "pc": "0x400", "events": ["stream_stall"]}' '{"cycles": 1, "pc": "0x33a0"}' \
		"$(calls 10 90)"
	play json 1 uc0=0,12500,25000,37500 >dump
	exits 0 import dump --ct aiectr.ct
	has window_share 0.9,1,0.9
	has compute_share 0.9,0.2,0.9
	json 'warns("in 1 layer (layer2), the kernel waits inside its window")'
}

no_time_between_marks_is_idle() {
	example --metric "$1" --minimal
	workload "$(calls 1000 90)" "$(calls 1000 90)" "$(gap 4000 "$2")" "$(calls 1000 90)"
	play json 1 uc0=0,1250000,7500000,8750000 >dump
	exits 0 import dump --ct aiectr.ct
	has cycles 1250000,6250000,1250000
	has compute_share 0.9,0.18,0.9
	json '.idle_share == 0'
}

for metric in compute_io_bound compute_io_stalls; do
	run_test no_time_between_marks_is_idle $metric lock_stall
	run_test no_time_between_marks_is_idle $metric disabled
done

test_other_events_are_counted_too() {
	example --event core.instr_vector --metric compute_io_stalls,packets
	play python 1 >dump.py
	exits 0 import dump.py
	has verdict compute-bound,memory-bound,latency-bound
	json '[.import.counters[] | select(.name == "core.instr_vector").count] == [16 * (2848 + 748)]'
	exits 2 aiectr dtrace build --metric compute_io_bound,speed_of_light
	says err 'cannot take turns'
}

two_controllers() {
	mkdir build
	controller 0 0 1 2 3 >build/aie_runtime_control0.asm
	controller 4 5 4 5 6 7 8 >build/aie_runtime_control1.asm
	printf '.include %s\n' build/* >"${ASSEMBLY:=top.asm}"
	aiectr dtrace build --metric compute_io_stalls "$@" >/dev/null
}

test_each_controller_reads_its_own_columns_at_its_own_marks() {
	two_controllers
	says aiectr.ct 'jprobe:aie_runtime_control0.asm:uc0:line3,6,9 { ts_0' \
		'jprobe:aie_runtime_control1.asm:uc4:line3,6,9,12,15 { ts_1'
	never_says aiectr.ct default
	awk '/^jprobe/ { split($0, part, ":"); uc = part[3] }
		/read_reg/ { print uc, substr($3, 14, 2) }' aiectr.ct | sort -u | xargs >out
	equal "$(cat out)" 'uc0 00 uc0 02 uc0 04 uc0 06 uc4 08 uc4 0a uc4 0c uc4 0e'

	cat >workload.json <<-EOF
		{"programs": [$(program 0_0 "$(calls 8 90)" "$(calls 8 20)"),
			$(program 4_0 "$(calls 2 10)" "$(calls 2 60)" "$(calls 8 96)" "$(calls 4 88)")]}
	EOF
	play json 1 uc0=0,10000,20000 uc4=0,2500,5000,15000,20000 >dump
	exits 0 import dump --ct aiectr.ct --static build
	has name uc0/layer1,uc4/layer1,uc4/layer2,uc4/layer3,uc0/layer2,uc4/layer4
	has compute_share 0.9,0.1,0.6,0.96,0.2,0.88
	has mark 1,4,5,6,2,7
	json '.busiest_tile == "4_0"' '[.tiles[].tile] == ["0_0", "4_0"]' \
		'.layers[0].bytes == 4096 * (1 + 4 + 5 + 6 / 2)' '.layers[4].bytes == 4096 * (2 + 6 / 2 + 7)'
}

test_a_controller_without_counters_still_gives_its_times() {
	two_controllers --tiles 0_0 --minimal
	workload "$(calls 16 20)"
	play python 1 uc0=0,10000,20000 uc4=0,2500,5000,15000,20000 >dump.py
	exits 0 import dump.py --static build
	has name layer1,layer2
	has bytes $((4096 * 13)),$((4096 * 12))
	has lower_bound false,false
}

test_the_partition_bounds_what_is_written() {
	{ echo '.partition 2column' && controller 0 0 1 2; } >aie_runtime_control.asm
	exits 0 aiectr dtrace . --metric compute_io_stalls
	says aiectr.ct '"col": 1'
	never_says aiectr.ct '"col": 2'
	exits 2 aiectr dtrace . --metric compute_io_stalls --tiles 2_0
	says err 2_0
}

test_probes_name_files_as_the_assembler_does() {
	controller 0 0 1 2 >part.asm
	printf '.include part.asm\nSTART_JOB 1\nSAVE_TIMESTAMPS 3\nEND_JOB\nEOF\n' >merged_control.asm
	exits 0 aiectr dtrace . --metric compute_io_stalls
	says aiectr.ct 'jprobe:part.asm:uc0:line3,6 {' 'jprobe:default:uc0:line3 {'

	printf '.include part.asm\n.include part.asm\n' >merged_control.asm
	exits 2 aiectr dtrace . --metric compute_io_stalls
	says err 'part.asm: line 3' 'more than once'
	mv part.asm a-part.asm
	echo '.include a-part.asm' >merged_control.asm
	exits 2 aiectr dtrace . --metric compute_io_stalls
	says err 'a probe cannot name this file'
}

# dtrace knows such files only by their paths, which older releases do not take in a probe.
test_two_files_of_one_name_are_refused_only_on_one_controller() {
	mkdir a b
	controller 0 0 1 2 >a/part.asm
	{ echo && controller 0 0 3 4; } >b/part.asm
	printf '.include %s\n' a/part.asm b/part.asm >top.asm
	exits 2 aiectr dtrace top.asm --metric compute_io_stalls
	says err a/part.asm b/part.asm 'two files of one name'
	controller 4 4 3 4 >b/part.asm
	exits 0 aiectr dtrace top.asm --metric compute_io_stalls
}

# probes_match FILE top-level|included LAYOUT: aiectr is given only FILE, the example's code.
probes_match() {
	example
	mv build/aie_runtime_control.asm "$1"
	aiectr dtrace "$1"
	ASSEMBLY=$1
	if [ "$2" = included ]; then
		ASSEMBLY=top.asm
		echo ".include $1" >top.asm
	fi
	play "$3" 1 >dump
	exits 0 import dump --ct aiectr.ct --static "$1"
	has cycles 48000,80000,16000
	has mark 10,11,12
	json '.warnings == []'
}

for layout in json python; do
	for file in aie_runtime_control.asm net.asm; do
		run_test probes_match $file top-level $layout
		run_test probes_match $file included $layout
	done
done
run_test probes_match my-net.asm top-level json

test_a_probe_that_also_matches_the_including_file_is_refused() {
	controller 0 0 1 2 >part.asm
	printf '.include part.asm\nSTART_JOB 1\nNOP\nEND_JOB\nEOF\n' >"${ASSEMBLY:=top.asm}"
	aiectr dtrace part.asm --metric compute_io_stalls
	workload "$(calls 16 20)"
	for layout in json python; do
		play $layout 1 uc0=0,10000,20000 >dump
		exits 2 import dump --ct aiectr.ct
	done
	aiectr dtrace top.asm --metric compute_io_stalls
	play json 1 uc0=0,10000 >dump
	exits 0 import dump --ct aiectr.ct
	has cycles 10000
}

test_code_without_marks_on_controller_0_draws_a_warning() {
	controller 4 4 1 2 >net.asm
	exits 0 aiectr dtrace net.asm --metric compute_io_stalls
	says err begin:uc4 'XRT 2.25 refuses'
}

# XRT 2.25 does not coalesce. Comparing all these files in pairs would take minutes.
test_each_run_may_have_a_dump_of_its_own() {
	example --minimal
	play json 1 | awk '{ dump = dump $0 "\n" } END {
		for (run = 1; run <= 15000; run++) {
			printf "%s", dump >(file = "dtrace_dump_ctx_1_run_" run ".json")
			close(file)
		}
	}'
	exits 0 timeout 40 aiectr import --format json --ct aiectr.ct dtrace_dump_ctx*.json
	has cycles 48000,80000,16000
	json '.runs == 15000' '.warnings == []'
}

test_many_marks_are_split_among_headers() {
	{ echo 'START_JOB 0' && seq 600 | sed 's/^/SAVE_TIMESTAMPS /' && printf 'END_JOB\nEOF\n'; } >net.asm
	exits 0 aiectr dtrace net.asm --metric compute_io_stalls --minimal
	says err 'only assumed to be for a VE2'
	equal "$(grep -c ^jprobe:default aiectr.ct)" 3
	workload "$(calls 599 20)"
	ASSEMBLY=net.asm play json 1 "uc0=$(seq -s , 0 1250 748750)" >dump
	exits 0 import dump --ct aiectr.ct
	json '[.layers[].mark] == [range(1; 600)]' 'all(.layers[]; .compute_share == 0.2)'
}

# The PDI's job gets no probe, and the job that loads it is the first layer.
code_without_marks_is_probed_at_its_jobs() {
	jobs_code 0 0 3 1 2 >aie_runtime_control.asm
	printf '%s\n' 'START_JOB 0' 'LOAD_PDI 0, @pdi' END_JOB .eop '.include aie_runtime_control.asm' \
		pdi: 'START_JOB 0' NOP END_JOB EOF '.endl pdi' >"${ASSEMBLY:=merged_control.asm}"
	exits 0 aiectr dtrace . --metric compute_io_stalls --minimal
	says err 'each job is measured as a layer: 4 in all'
	says aiectr.ct 'jprobe:default:uc0:line1 {' 'jprobe:aie_runtime_control.asm:uc0:line2,7,12,15 {'
	workload "$(calls 2 50)" "$(calls 8 90)" "$(calls 4 20)" "$(calls 2 60)"
	play "$1" 1 uc0=0,2500,12500,17500,20000 >dump
	exits 0 import dump --ct aiectr.ct --static . --record rec
	for _ in import replay; do
		has name layer1,layer2,layer3,layer4
		has compute_share 0.5,0.9,0.2,0.6
		has bytes 0,12288,4096,8192
		json 'warns("each layer here is one of its jobs")' '.estimate.layers | length == 4'
		as json
	done
	exits 0 aiectr estimate . --format json
	json '.estimate.layers == [] and .estimate.ddr_transfer_bytes == 6 * 4096'
	exits 0 aiectr estimate . --emit emitted.json
	exits 0 import dump --ct aiectr.ct --static emitted.json
	has bytes 0,12288,4096,8192

	aiectr dtrace aie_runtime_control.asm --metric compute_io_stalls -o part.ct
	never_says part.ct default
	exits 2 import dump --ct aiectr.ct --static aie_runtime_control.asm
	says err 'does not match the dump'
	exits 2 import dump --ct aiectr.ct --static "$EXAMPLES/layers/build"
	says err 'the CT file is for code without'
}

run_test code_without_marks_is_probed_at_its_jobs json
run_test code_without_marks_is_probed_at_its_jobs python

test_each_controller_numbers_its_own_jobs() {
	jobs_code 0 0 1 2 >aie_runtime_control0.asm
	jobs_code 4 4 3 >aie_runtime_control1.asm
	printf '.include %s\n' aie_runtime_control?.asm >"${ASSEMBLY:=top.asm}"
	aiectr dtrace . --metric compute_io_stalls --minimal
	echo "{\"programs\": [$(program 0_0 "$(calls 16 90)"), $(program 4_0 "$(calls 16 20)")]}" >workload.json
	play json 1 uc0=0,10000,20000 uc4=0,20000 >dump
	exits 0 import dump --ct aiectr.ct --static .
	has name uc0/layer1,uc4/layer1,uc0/layer2
	has bytes $((4096 + 6144)),$((6 * 4096)),$((8192 + 6144))
}

test_a_deferred_job_gets_no_probe() {
	printf '%s\n' 'START_JOB 0' 'LAUNCH_JOB 1' END_JOB 'START_JOB_DEFERRED 1' NOP END_JOB EOF >net.asm
	exits 0 aiectr dtrace net.asm --metric compute_io_stalls
	says aiectr.ct 'jprobe:net.asm:uc0:line1,3 {'
}

# The two readers have only the code in common. An emitted estimate passes its names on.
test_the_estimate_and_the_import_number_layers_alike() {
	two_controllers --minimal
	exits 0 aiectr estimate build --format json --emit net.json
	expected='{"uc0/layer1": 1, "uc0/layer2": 2, "uc4/layer1": 4, "uc4/layer2": 5, "uc4/layer3": 6, "uc4/layer4": 7}'
	json "[.estimate.layers[] | {(.name): .mark}] | add == $expected"
	workload "$(calls 16 20)"
	play json 1 uc0=0,10000,20000 uc4=0,2500,5000,15000,20000 >dump
	for design in build net.json; do
		exits 0 import dump --ct aiectr.ct --static $design
		json "[.layers[] | {(.name): .mark}] | add == $expected"
	done
}

test_code_that_cannot_be_probed_is_refused_and_the_old_file_kept() {
	echo earlier >aiectr.ct
	{ seq 30001 | sed 's/.*/START_JOB &\nEND_JOB/' && echo EOF; } >long.asm
	exits 2 aiectr dtrace long.asm
	says err 'has no timestamp marks (SAVE_TIMESTAMPS), and more than 30000 jobs'
	controller 0 0 1 >one.asm
	exits 2 aiectr dtrace one.asm
	says err 'no controller with two timestamp marks'
	exits 2 aiectr dtrace "$EXAMPLES/memory-bound/aie_kernel.json"
	says err 'is not VE2 assembly'
	exits 2 aiectr dtrace
	equal "$(cat aiectr.ct)" earlier
}

test_no_input_is_overwritten() {
	example
	exits 2 aiectr dtrace build --pc-metadata aie_pc_metadata.json -o aie_pc_metadata.json
	cmp aie_pc_metadata.json "$EXAMPLES/layers/aie_pc_metadata.json"
	exits 2 aiectr dtrace build -o build/aie_runtime_control.asm
	cmp build/aie_runtime_control.asm "$EXAMPLES/layers/build/aie_runtime_control.asm"
}

run_tests
