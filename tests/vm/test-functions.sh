#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2 --kernel 6.12 --workload tests/vm/functions.json --copy tests/cli/functions.sh
# board: --icount --board ve2-mmio --kernel 6.12 --workload tests/vm/functions.json --copy tests/cli/functions.sh
# The workload's period is 1 ms. With 4500 samples a share's standard error is at most 0.005.
. ./board.sh
. ./functions.sh

build() {
	load
	mkdir build
	core_source main | make-core elf >build/core_0_3.elf
	cp build/core_0_3.elf build/final.xclbin
}

takes_the_folder_of_the_xclbin() {
	build
	exits 0 aiectr run --format json -- aie-app --open build/final.xclbin \
		--runs 250 --length 20ms --gap 5ms
	json '.idle_share > 0.15'
	has_shares main 0.03
	left_in_time
}

samples_beside_a_ring() {
	build
	exits 0 aiectr run --format json --design build --tiles 0_0 --minimal --interval 500us --duration 5s
	has_shares main 0.04
}

if [ -e /dev/aie0 ]; then
	run_test takes_the_folder_of_the_xclbin
else
	run_test samples_beside_a_ring
fi
