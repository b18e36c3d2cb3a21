#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Recordings of each released format, which must open whole in every later release. Never make them anew.
. "$TOP/tests/cli/model.sh"

# opens NAME [MODELLED]: in every format, and then as JSON in the file out.
opens() {
	for format in text csv markdown html trace prometheus json; do
		exits 0 aiectr report "$TOP/tests/recordings/$1.rec" --format $format
	done
	json '.cut_short == false and (warns("left out") | not)' ".modelled == ${2:-true}"
}

# Tile 0_0 computes 20% of 2 ms, then 60% of 2 ms; tile 1_0 10%. One channel reads 8 bytes in 80% of the
# cycles. The estimate has 32 MB of transfers and 320e6 MACs. A set of the user's counts the lock stalls.
test_version_1_of_a_run() {
	opens v1-run
	judged memory-bound 0.4 1e-6
	json '[.tiles[].counters.compute_cycles] == [2e6, 5e5]' '.memory_load | near(0.8; 1e-6)' \
		'.figures.compute_share | .min == 0.2 and .max == 0.6' \
		'.figures["mine.waiting"].value | near(0.75; 1e-6)' '.sets.mine.summary == "A set of the user"' \
		'.estimate.mem_effcy == 4' '.roofline.intensity | near(20; 1e-6)' \
		'.figures.energy.value | near(5 * 0.004; 1e-9)' \
		'.command_status == 0 and .setup.command == "true" and .setup.version == "0.1.0"'
}

# 4 us of a core that waits for a lock 80% of the time, with more events than counters.
test_version_1_of_a_rotation() {
	opens v1-rotation
	json '.verdict == null and .sets.stalls.array.counts.lock_stall.value == 4000' \
		'.sets.execution.array.counts.instr_vector | .rotated and (.coverage | near(0.5; 0.05))'
}

# On the emulated ve2: aie-app --runs 4 --length 30ms --gap 10ms --column 8, with tests/vm/sets.json.
test_version_1_of_an_application() {
	opens v1-board
	judged memory-bound 0.2 0.005
	json '.commands == 3 and .warmup_commands == 1 and .tiles[0].column == 8' \
		'.memory_load | near(0.6; 0.02)' '.figures.time_per_run.value | near(0.03; 0.001)'
}

# After a call of warm-up: 1 ms of conv at 90%, then 1 ms of gather at 20%, beside a copy.
test_version_1_of_regions() {
	opens v1-regions
	json '[.regions[] | [.id, .count, .warmup_calls, .total_ns, .compute_share]] | sort ==
		[["conv.first", 1, 1, 1e6, 0.9], ["gather.last", 1, 0, 1e6, 0.2]]' \
		'.copy_sites[0] | .site == "upload" and .bytes == 4096'
}

# Two runs of docs/examples/layers, imported with its control code, its names, int8 and 1250 MHz.
test_version_1_of_an_import() {
	opens v1-layers
	judged memory-bound 0.4333 0.0001
	json '[.layers[] | [.name, .mark, .cycles, .compute_share, .bytes, .mem_effcy, .verdict]] == [
			["conv", 10, 48000, 0.95, 81920, 2.5, "compute-bound"],
			["fc", 11, 80000, 0.15, 528384, 1, "memory-bound"],
			["softmax", 12, 16000, 0.3, 8192, 1, "latency-bound"]]' \
		'.source == "import" and .runs == 2 and .duration_ns == 115200' \
		'.tiles[0].start_pc == 13182' '.layers[1].operations == 2 * 512 * 1024'
}

# 21 calls of 1950 cycles, one every 3000. The port in slot 2 runs for 2880 cycles after each but the last.
test_version_1_of_a_trace() {
	opens v1-trace false
	judged memory-bound '40950 / 61950' 1e-6
	json '.resources[0] | .kind == "link" and (.busy_share | near(57600 / 61950; 1e-6))'
}

test_version_1_of_a_ct_file_and_its_dump() {
	exits 0 aiectr import "$TOP/tests/recordings/v1-layers.json" --format json \
		--ct "$TOP/tests/recordings/v1-layers.ct"
	json '[.layers[] | [.mark, .cycles, .compute_share]] ==
		[[10, 48000, 0.95], [11, 80000, 0.15], [12, 16000, 0.3]]' '.runs == 2'
}

# docs/examples/demo on npu1, whose core is at 0.25 and whose read channel runs 92% of the time. In its
# 2 ms, each turn saw only a few blocks.
test_version_2_of_a_run() {
	opens v2-run
	judged memory-bound 0.25 0.005
	json '.working_time_from == "array" and (.memory_load | near(0.92; 0.06))' \
		'.what_if[0].change == "less_traffic"'
}

# docs/examples/latency-bound on a sampled npu1. Its core computes in 62 of each 500 cycles.
test_version_2_of_a_sampled_run() {
	opens v2-sampled
	judged latency-bound 0.124 0.04
	json '.sampled.samples > 500'
}

# One call of 5 ms. In each millisecond the array works for 400 us, and computes for 0.9 of those.
test_version_2_of_regions() {
	opens v2-regions
	json '.regions[0].compute_share | near(0.9; 0.005)' '.regions[0].idle_share | near(0.6; 0.005)'
}

run_tests
