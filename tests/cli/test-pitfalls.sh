#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What users of other AI Engine profilers have run into, where no other test covers it.
. "$TOP/tests/cli/designs.sh"

test_a_share_says_what_its_window_covers() {
	workload "$(calls 1000 20)"
	exits 0 on_model --detail --start-pc 0x337e --stop-pc 0x33a0
	says out 'Compute share 20.0% on tile 0_0, from PC 0x337e to 0x33a0'
	exits 0 stalls --format text --detail
	says out 'Compute share 20.0% on tile 0_0: all but its lock, stream and cascade stalls'
}

# trace CYCLES: one call from cycle 1000, stalled but for its first 1000 cycles and its last.
trace() {
	jq -n "def pulse(name; from; to): {name: name, ph: \"B\", ts: from}, {name: name, ph: \"E\", ts: to};
		[{name: \"process_name\", ph: \"M\", args: {name: \"core_trace for tile2,0\"}},
		pulse(\"INSTR_EVENT_0\"; 1000; 1001), pulse(\"LOCK_STALL\"; 2000; $1 + 999),
		pulse(\"INSTR_EVENT_1\"; $1 + 1000; $1 + 1001)] | map(.pid = 0)" >workload.json
}

test_the_timestamps_of_a_trace_are_cycles_and_not_microseconds() {
	trace 5000
	exits 0 aiectr import workload.json --format json
	json '.layers[0] | .cycles == 5000 and .duration_ns == null'
	exits 0 aiectr import workload.json --format json --clock 1250
	json '.layers[0] | .cycles == 5000 and .duration_ns == 4000'
}

# The trace unit's field for a gap has 18 bits, and a counter 32.
a_long_gap_in_a_trace_keeps_its_length() {
	trace "$1"
	exits 0 aiectr import workload.json --format json
	json ".layers[0].cycles == $1" 'warns("2^18 cycles")'
	json ".layers[0].stall_share * $1 | near(1001; 0.01)"
}

run_test a_long_gap_in_a_trace_keeps_its_length $((3 * (1 << 18) + 1234))
run_test a_long_gap_in_a_trace_keeps_its_length $(((1 << 32) + 1234))

test_the_hosts_time_and_the_cores_cycles_are_given_apart() {
	workload "$(calls 1000 90)" "$(gap 3000 disabled)"
	exits 0 stalls
	json '.duration_ns == 4e6 and .tiles[0].counters.total_cycles == 1250000' \
		'.clock_hz == 1.25e9 and .setup.clock_source == "assumed"'
	exits 0 stalls --format text --detail
	says out 'at 1250 MHz (assumed)' 'for 4 ms' 'TOTAL CYCLES' ' 1250000 '
}

test_a_scalar_loop_is_compute_bound_with_no_vector_share() {
	design "$(cores 0_0 scalar=9500)"
	exits 0 stalls --metric speed_of_light
	json '.verdict == "compute-bound" and .figures["speed_of_light.vector_share"].value == 0'
	exits 0 stalls --metric speed_of_light --format text
	head -n 24 out >top
	says top compute-bound 'a vector instruction in 0.0% of'
	says out 'vector_share 0.0%'
	exits 0 stalls --metric speed_of_light --format text --detail
	says out '0% of that has a vector instruction'
	exits 0 stalls --format text
	says out compute-bound speed_of_light
}

# a_missing_file_is_explained NAME SOURCE ARGUMENT...
a_missing_file_is_explained() {
	workload "$(calls 100 20)"
	name=$1 source=$2
	shift 2
	exits 2 aiectr "$@"
	says err "$name: No such file" 'looked for in the current directory' "$source"
}

run_test a_missing_file_is_explained aie_pc_metadata.json 'aiectr pcs' arm --device model:workload.json
run_test a_missing_file_is_explained my.json 'aiectr pcs' run --pc-metadata my.json
run_test a_missing_file_is_explained aie_kernel.json 'control code' estimate
run_test a_missing_file_is_explained build 'control code' run --static build
run_test a_missing_file_is_explained build 'control code' report run.rec --static build
run_test a_missing_file_is_explained build 'control code' import dump.py --static build
run_test a_missing_file_is_explained build 'VE2 assembly' dtrace build
run_test a_missing_file_is_explained run.rec 'aiectr run --record' report run.rec

test_named_files_need_nothing_of_the_current_directory() {
	echo broken | tee aie_pc_metadata.json aie_kernel.json >external_buffer_id.json
	exits 0 aiectr run --device "model:$EXAMPLES/gemm/workload.json" --static "$EXAMPLES/gemm/build" \
		--pc-metadata "$EXAMPLES/memory-bound/aie_pc_metadata.json" --format json
	json '.method == "pc_window" and [.estimate.tensors[].name] == ["A", "B", "C"]'
	never_says err .json
}

test_what_a_chip_lacks_is_not_zero() {
	design "$(cores 0_0 scalar=9500)"
	exits 0 stalls --event shim.noc1_dma_s2mm_0_start_task
	json '.events["shim.noc1_dma_s2mm_0_start_task"].array.value == 0'
	BOARD=npu1 design "$(cores 0_0 scalar=9500)"
	exits 2 stalls --event shim.noc1_dma_s2mm_0_start_task
	says err noc1_dma_s2mm_0_start_task aie2
}

test_a_selection_that_matches_no_tile_is_never_silent() {
	workload "$(calls 1000 20)"
	for set in shim.input_throughputs input_channels stalls; do
		exits 2 on_model --metric $set --tiles 50_0
		says err '--tiles: ' '50_0 is outside'
	done
	printf '[AIE_profile_settings]\ntile_based_interface_tile_metrics = 50:input_throughputs\n' >my.ini
	exits 0 on_model --ini my.ini --format json
	json 'warns("shim.input_throughputs: shim 50_0 is outside the array")'
}

test_mlir_is_never_taken_for_what_the_dma_does() {
	cp -r "$EXAMPLES/gemm/build" .
	echo 'aiex.npu.dma_memcpy_nd(%arg0[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) : memref<64xi32>' >build/aie.mlir
	exits 0 aiectr estimate build --format json
	json '.estimate.read_bytes == 2 * 8 * 131072'
	exits 2 aiectr estimate build/aie.mlir
	says err 'aie.mlir' 'a transaction stream'
}

run_tests
