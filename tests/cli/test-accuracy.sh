#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# A small seeded part of 'make bench', and the simulation against lengths that were worked out by hand.
. "$TOP/tests/lib.sh"

DESIGNS=$TOP/tests/designs
export PYTHONDONTWRITEBYTECODE=1

# length FIELDS [CHANGE]: the cycles of a layer of 32 calls. FIELDS replace those of a plain design, with
# a kernel of 1000 cycles, blocks of 100 cycles in and 50 out, two buffers, and no latency at all.
length() {
	PYTHONPATH=$DESIGNS python3 - <<-END
		from dataclasses import replace
		from random import Random
		from design import Column, Input, draw
		from simulate import Change, Layer

		def column(kernel=1000, size=800, reuse=1, per_task=32):
		    return Column(kernel, [Input(size, reuse, per_task)], 400, 0)

		plain = replace(draw(Random(0), "ve2"), columns=[column()], rows=1, has_memtile=False,
		                buffers=2, calls=32, calls_per_result=1, results_per_task=32,
		                ddr_bytes_per_cycle=64, read_latency=0, write_latency=0, task_gap=0,
		                read_overlap=0, late_output=False)
		print(Layer(replace(plain, $1), Change(${2:-latency=0})).length)
	END
}

# Each transfer begins with a pause of one cycle.
test_the_simulation_gives_the_lengths_of_plain_pipelines() {
	equal "$(length '')" $((101 + 32 * 1000 + 51))
	equal "$(length '' latency=0,compute=0.5)" $((101 + 32 * 500 + 51))
	equal "$(length buffers=1)" $((32 * (101 + 1000) + 51))
	equal "$(length 'columns=[column(size=16000)]')" $((32 * 2001 + 1000 + 51))
	equal "$(length 'columns=[column(size=16000, reuse=4)], has_memtile=True')" $((33 * 2001 + 1000 + 2 * 51))
	# The control code takes 520 cycles before the first task, and after the last.
	equal "$(length 'columns=[column(per_task=1)], read_latency=400, task_gap=2000' latency=1)" \
		$((520 + 32 * (400 + 101) + 31 * 2000 + 1000 + 51 + 520))
	# Four columns move 32 x 16400 bytes each through DDR. Only the last call does not overlap that.
	near "$(length 'columns=[column(size=16000)] * 4, ddr_bytes_per_cycle=8')" '4 * 32 * 16400 / 8 + 1000' 50
}

# scores BOARD COUNT VARIANT RIGHT: at least RIGHT percent are right, and all get a verdict.
scores() {
	python3 "$DESIGNS/generate.py" designs "$2" 1000 "$1"
	exits 0 "$DESIGNS/score.py" designs "$3" --list
	awk -v least="$4" 'NR == 2 { exit !($2 >= least && $5 == 0) }' out
}

run_tests
run_test scores ve2 12 unchanged 90
run_test scores ve2 6 no_pcs 80
run_test scores ve2 6 trace 80
run_test scores npu4 6 unchanged 80
