#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# 'aiectr run --design', on build folders that are made here as mlir-aie lays them out.
. "$TOP/tests/cli/control.sh"

# The main loop takes 78 bytes and zero 28, so the kernel lasts from 0x337e to 0x33a0.
PROGRAM='main: jl=zero op*5 jl=matmul op*5 j=main op*5 zero: op ret op*5 pad: nop*6538
	matmul: op*8 nop ret op*5'
OTHER_PROGRAM='main: jl=old op*5 j=main op*5 old: op*9 ret op*5'

# build NAME M K N [PROGRAM]: adds a product of int8 matrices, with results of 32 bits, to build/.
build() {
	mkdir -p "build/aie_$1.mlir.prj"
	echo "${5:-$PROGRAM}" | "$BUILT/tests/make-core" elf | tee "build/final_$1.xclbin" \
		>"build/aie_$1.mlir.prj/core_0_2.elf"
	{
		linear $READ0 0 $(($2 * $3 / 4))
		linear $READ1 1 $(($3 * $4 / 4))
		linear $WRITE0 2 $(($2 * $4))
	} | stream
	mv insts.bin "build/insts_$1.bin"
	cat >"build/aie_$1.mlir" <<-EOF
		aie.device(npu2) {
		  func.call @matmul(%0, %1, %2) : (memref<64xi8>, memref<64xi8>, memref<64xi32>) -> ()
		  aie.runtime_sequence(%a: memref<$(($2 * $3))xi8>, %b : memref<$3x$4xi8> loc("a.py":1:2),
		      %c: memref<$(($2 * $4))xi32>) {
	EOF
	workload "$(calls 1000 "${SHARE:-90}")"
	sed -i '1s/{/{"board": "npu4", /' workload.json
}

measure() {
	exits 0 on_model --format json --interval 50us "$@"
}

test_the_folder_is_all_that_a_run_needs() {
	build a 64 32 16
	measure --design build
	equal "$(cat err)" 'aiectr: design build: found tiles 0_0; PCs of matmul, beside zero; control code insts_a.bin; arguments 2048xi8, 32x16xi8, 1024xi32, as a matrix multiplication of 64 x 32 x 16 int8'
	judged compute-bound 0.9 0.01
	json '.metric == "compute_io_bound" and (.window_share | near(0.9; 0.01))' \
		'.estimate | .read_bytes == 2560 and .written_bytes == 4096 and .operations == 65536' \
		'[.estimate.tensors[].dtype] == ["int8", "int8", "int32"]'
}

# 64 x 32 x 16 products take 64 cycles at the peak of 512. The one call of a run takes 160.
test_spare_counters_rate_the_kernel() {
	build a 64 32 16
	workload '{"cycles": 1, "pc": "0x337e"}' '{"cycles": 78, "pc": "0x400"}' \
		'{"cycles": 80, "pc": "0x400", "events": ["instr_vector"]}' '{"cycles": 1, "pc": "0x33a0"}' \
		'{"cycles": 15, "pc": "0x3360", "events": ["lock_stall"]}'
	measure --design build --duration 14ms --runs 100000 --record run.rec
	json '.figures["kernel.cycles_per_call"].value | near(160; 0.01)' \
		'.figures["kernel.vector_rate"].value | near(0.5; 1e-4)' \
		'.figures["kernel.peak_share"].value | near(0.4; 1e-4)' 'any(.findings[]; .id == "slow_kernel")'
	exits 0 aiectr report --detail run.rec
	says out '160 cycles' 'in 50.0% of the cycles' '409.6 a cycle: 40.0% of the peak of 1024'
}

test_the_line_names_what_is_missing() {
	build a 64 32 16 'main: op*9 j=main op*5'
	rm build/*.mlir
	measure --design build
	says err 'Not found: PCs (no kernel is called' 'element types and shapes (--dtype); operations (--macs)'
	equal "$(wc -l <err)" 1
	json '.metric == "compute_io_stalls"'
	rm build/insts_a.bin
	measure --design build
	says err 'control code, element types and shapes'
	mkdir empty
	exits 2 on_model --design empty
	says err "empty has no core's program"
	exits 2 on_model --design missing
	for case in 'workload.json:a workload' 'insts.txt:control code'; do
		exits 2 on_model --design "${case%:*}"
		says err "it is ${case#*:}"
	done
}

test_options_and_files_win() {
	build a 64 32 16
	measure --design build --macs 10 --dtype int16 --start-pc 0x400 --stop-pc 0x33a0
	says err 'the PCs stay those of --start-pc' 'those of --dtype' 'those of --macs'
	never_says err xi8
	never_says err '64 x 32'
	json '.estimate | .operations == 20 and all(.tensors[]; .dtype == "int16")'
	cp "$EXAMPLES"/compute-bound/aie_*.json .
	measure --design build
	says err 'those of aie_pc_metadata.json' 'the estimate stays that of aie_kernel.json'
}

test_macs_need_no_control_code() {
	workload "$(calls 1000 90)"
	# The pass takes 1 ms.
	measure --macs 1e6 --dtype int8 --record run.rec
	json '.roofline.achieved | near(2e9; 2e7)' '.estimate.read_bytes == null'
	never_says err 'memory load'
	exits 0 aiectr report --format json run.rec
	json '.roofline.achieved | near(2e9; 2e7)'
	exits 0 aiectr report --format json run.rec --macs 3e6 --dtype int8
	json '.roofline.achieved | near(6e9; 6e7)'
	exits 2 on_model --macs 1e6 --dtype int7
}

test_the_xclbin_tells_the_builds_of_a_folder_apart() {
	build old 16 16 16 "$OTHER_PROGRAM"
	build new 64 32 16
	measure --design build
	says err 'there are several designs, so give --design the xclbin'
	for way in '--design build/final_new.xclbin' '--design build -- true build/final_new.xclbin' \
		'-- true --xclbin=build/final_new.xclbin'; do
		# shellcheck disable=SC2086 # several words
		measure $way
		says err 'PCs of matmul' insts_new.bin '64 x 32 x 16'
	done
	says err "design build, the folder of the application's final_new.xclbin"
}

test_another_builds_control_code_is_not_taken() {
	build old 16 16 16 "$OTHER_PROGRAM"
	build new 64 32 16
	mv build/insts_new.bin .
	for way in '--design build/final_new.xclbin' '--design build -- true build/final_new.xclbin' \
		'-- true build/final_new.xclbin'; do
		# shellcheck disable=SC2086 # several words
		measure $way
		says err 'Not found: control code'
		json '.estimate == null'
	done
	measure -- true -x build/final_old.xclbin -i insts_new.bin
	json '.estimate.read_bytes == 2560'
	mv build/final_old.xclbin build/final_trace_old.xclbin
	measure --design build/final_trace_old.xclbin
	json '.estimate.read_bytes == 512'
}

test_an_xclbin_goes_with_the_insts_of_its_name() {
	mkdir iron
	for size in 16 32; do
		build a $size 16 16
		printf 'xclbin2\0' >iron/gemm-$size.xclbin
		mv insts.txt iron/gemm-$size.insts.txt
	done
	measure --design iron/gemm-32.xclbin
	json '.estimate.read_bytes == 768'
	exits 2 on_model --design iron
	says err 'holds 2 designs' gemm-16.insts.txt gemm-32.insts.txt
	rm iron/gemm-32.insts.txt
	exits 2 on_model --design iron/gemm-32.xclbin
	says err "gemm-16.insts.txt is another build's"
}

test_bad_options_end_the_command_before_it_starts() {
	build a 64 32 16
	for case in '--aie-config nonesuch.json:nonesuch.json' '--sequence nope:no named sequences' \
		'--dtype int8,C=int32:no such tensor'; do
		# shellcheck disable=SC2086 # several words
		exits 2 on_model --design build ${case%:*} -- touch ran
		says err "${case#*:}"
		equal "$(wc -l <err)" 1
		[ ! -e ran ]
	done
}

test_options_apply_to_a_recordings_own_estimate() {
	build a 64 32 16
	measure --design build --record run.rec
	exits 0 aiectr report --format json run.rec --macs 4096
	json '.estimate | .operations == 8192 and .read_bytes == 2560 and .tensors[2].dtype == "int32"'
	exits 0 aiectr report --format json run.rec --dtype int16,arg2=int8
	json '.estimate.operations == 65536' '[.estimate.tensors[].dtype] == ["int16", "int16", "int8"]'
	exits 2 aiectr report run.rec --dtype C=int8
	says err 'no such tensor'
	never_says err damaged
	measure --record plain.rec
	exits 2 aiectr report plain.rec --dtype int8
	says err 'has no estimate'
	never_says err damaged
}

test_control_code_without_totals_keeps_the_element_type() {
	build a 64 32 16
	measure --macs 1e6 --dtype int8
	roofline=$(jq -c .roofline out)
	start $READ0 3 | stream
	mv insts.bin build/insts_a.bin
	measure --design build --macs 1e6 --dtype int8 --metric compute_io_stalls
	says err 'insts_a.bin, which gives no totals'
	json ".roofline == $roofline"
}

test_mlir_that_does_not_fit_is_passed_over() {
	build a 64 32 16
	mv build/aie_a.mlir whole
	for change in s/2048xi8/1024xi8/ 's/%c: [^)]*//' s/runtime_sequence/sequence/; do
		sed "$change" whole >build/a.mlir
		estimate build
		json '.estimate | .operations == null and all(.tensors[]; .dtype == null)'
	done
	for change in s/@matmul/@add/ s/2048xi8/4096xi8/ s/2048xi8/1024xbf16/; do
		sed "$change" whole >build/a.mlir
		estimate build
		json '.estimate | .operations == null and .tensors[2].dtype == "int32"'
	done
	cp whole build/b.mlir
	estimate build
	json '.estimate.tensors[0].dtype == null'
}

test_mlir_past_its_limits_is_passed_over() {
	build a 64 32 16
	cp build/aie_a.mlir whole
	truncate -s 17M build/aie_a.mlir
	estimate build
	json '.estimate.operations == null'
	mv whole build/aie_a.mlir
	seq -f build/%g.mlir 256 | xargs touch
	estimate build
	json '.estimate.operations == null'
}

test_a_stale_folder_that_nobody_named_changes_no_verdict() {
	# The core waits half of the time, and so few bytes would make that a matter of latency.
	SHARE=50 build a 64 32 16
	measure --minimal
	verdict=$(jq .verdict out)
	measure --minimal --design build
	json ".verdict != $verdict"

	echo "$OTHER_PROGRAM" | "$BUILT/tests/make-core" elf >build/aie_a.mlir.prj/core_0_2.elf
	measure --minimal --record run.rec -- true build/final_a.xclbin
	says err "no core's ELF file matches final_a.xclbin" 'it would change the verdict'
	json ".verdict == $verdict and .metric == \"compute_io_stalls\""
	exits 0 aiectr report --format json run.rec
	json ".verdict == $verdict"
}

test_a_broken_folder_that_nobody_named_fails_no_run() {
	build a 64 32 16
	echo broken | tee build/insts_a.bin >build/aie_a.mlir.prj/core_0_2.elf
	mkfifo build/core_1_2.elf
	measure -- true build/final_a.xclbin
	says err 'found nothing'
	judged compute-bound 0.9 0.01
	seq -f build/%g 20000 | xargs touch
	measure -- true build/final_a.xclbin
	says err 'over 20000 files'
}

run_tests
