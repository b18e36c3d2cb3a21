#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --kernel 6.12 --board ve2 --workload tests/vm/busy.json --copy docs/examples/gemm
# The design is taken from the folder of the xclbin that the application opens. The workload's share is 1125 / 1250.
. ./board.sh

# The kernel lasts from 0x337e to 0x33a0, as in the workload. An xclbin holds its code.
build() {
	load
	mkdir build
	cp /root/gemm/build/aie_runtime_control.asm build
	echo 'main: jl=gemm op*5 j=main op*5 pad: nop*6565 gemm: op*8 nop ret op*5' |
		make-core elf >build/core_0_3.elf
	cp build/core_0_3.elf build/final.xclbin
}

# measure APP_OPTIONS OPTION...: the shell keeps the file's name out of aiectr's sight.
measure() {
	app_options=$1
	shift
	exits 0 aiectr run --format json "$@" -- sh -c "exec aie-app $app_options --runs 5"
	judged compute-bound 0.9 0.04
	left_in_time
}

finds_the_folder() {
	build
	measure "--open build/final.xclbin $*" --macs 1000 --record run.rec
	says err "/build, the folder of the application's final.xclbin: found tiles 0_0; PCs of gemm"
	never_says err aie_pc_metadata.json
	json '.metric == "compute_io_bound" and .estimate.read_bytes == 2097152' \
		'.estimate.operations == 2000'
	mv out live
	exits 0 aiectr report --format json run.rec
	equal "$(gojq -c '[.metric, .verdict, .estimate]' out)" "$(gojq -c '[.metric, .verdict, .estimate]' live)"
}

test_programs_of_another_build_give_no_pcs() {
	build
	echo 'main: jl=old op*5 j=main op*5 old: op*9 ret op*5' | make-core elf >build/core_0_3.elf
	measure '--open build/final.xclbin'
	says err "no core's ELF file matches final.xclbin"
	json '.metric == "compute_io_stalls"'
}

test_two_xclbins_name_no_design() {
	build
	cp build/final.xclbin other.xclbin
	measure '--open build/final.xclbin --open other.xclbin'
	says err 'Measuring compute_io_stalls instead'
	json '.estimate == null'
}

test_given_pcs_win() {
	build
	measure '--open build/final.xclbin' --start-pc 0x337e --stop-pc 0x33a0
	says err 'the PCs stay those of --start-pc'
}

test_a_recording_in_a_pipe_stays_whole() {
	build
	mkfifo pipe
	cat pipe >run.rec &
	measure '--open build/final.xclbin' --record pipe
	says err 'is not used' 'no regular file'
	wait
	exits 0 aiectr report --format json run.rec
	judged compute-bound 0.9 0.04
}

run_tests
run_test finds_the_folder
run_test finds_the_folder --graph
