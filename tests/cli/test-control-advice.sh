#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What follows from an estimate: advice, intensities, the DMA table, --emit and the verdict.
. "$TOP/tests/cli/control.sh"

GEMM=$EXAMPLES/gemm

test_the_example_rereads_its_inputs() {
	estimate "$GEMM/build"
	totals $((2 * 8 * 256 * 256 * 2)) $((256 * 256 * 4)) $((256 * 256 * 8))
	json '[.estimate.tensors[] | [.name, .factor, .shortest_run_bytes, .below_burst_bytes]] ==
		[["A", 8, 16384, 0], ["B", 8, 64, 1048576], ["C", 1, 262144, 0]]' \
		'.estimate | .operations == null and .loads == [] and .dma_table == null'
	exits 0 aiectr estimate "$GEMM/build"
	says out 'Keep more of A on chip' 'save up to 896 KiB' 'Lay out B' '64 bytes where a burst is 256'
	never_says out 'Lay out A'
}

test_the_example_is_memory_bound() {
	cp "$GEMM/workload.json" .
	exits 0 pc_window --static "$GEMM/build"
	json '.verdict == "memory-bound" and .memory_load_from == "static"' \
		'.memory_load | near(1048576 / 8 / (64 * 2200); 0.02)'
	exits 0 on_model --detail --start-pc 0x337e --stop-pc 0x33a0 --static "$GEMM/build" --macs 256x256x256
	says out 'Keep more of A and B on chip' 'A kernel 1 MiB 32.0'
}

test_macs_give_intensities() {
	estimate "$GEMM/build" --macs 256x256x256 --cheap-intensity 32
	json '[.estimate.loads[] | [.tensor, .intensity, .cheap]] == [["A", 32, true], ["B", 32, true]]'
	estimate "$GEMM/build" --macs 16777216
	json '.estimate | .operations == 33554432 and all(.loads[]; .cheap == false)'
}

test_loads_are_grouped_by_tensor() {
	cat >k.json <<-EOF
		{"tensors": [{"name": "x", "role": "input", "bytes": 100},
			{"name": "w", "role": "weight", "bytes": 100}],
		"operations": [{"name": "q", "kind": "mac", "count": 10000},
			{"name": "k", "kind": "reduce", "count": 13000},
			{"name": "copy", "kind": "move", "count": 100},
			{"name": "all", "kind": "mac", "count": 9999, "reads": [{"tensor": "x"}]}],
		"transfers": [{"tensor": "x", "direction": "read", "consumers": ["q"]},
			{"tensor": "x", "direction": "read", "bytes": 50, "consumers": ["k", "copy"]},
			{"tensor": "x", "direction": "read", "bytes": 50, "consumers": ["copy", "k"]},
			{"tensor": "x", "direction": "read", "bytes": 10, "consumers": ["all"]},
			{"tensor": "x", "direction": "read"},
			{"tensor": "w", "direction": "read", "consumers": ["q"]}]}
	EOF
	estimate k.json
	json '[.estimate.loads[] | [.consumers, .intensity]] == [[["q"], 200], [["k", "copy"], 130]]' \
		'any(.estimate.advice[]; contains("load x again") and contains("200.0 for q, 130.0 for k + copy"))'
	survives_emit k.json
	sed -i 's/\["q"\]/["v"]/' k.json
	estimate k.json
	json 'warns("transfers[0].consumers[0]: found")' '.estimate.loads | length == 1'
}

test_keys_with_a_meaning_of_their_own_draw_a_warning() {
	cat >k.json <<-EOF
		{"board": "mine", "layers": [{"name": "a"}, 3],
		"tensors": [{"name": "x", "role": "input", "bytes": 100, "dtype": "complex"}],
		"operations": [{"name": 1, "kind": "mac", "count": 1, "reads": [{"tensor": "y"}]}],
		"transfers": [{"tensor": "x", "direction": "read", "layer": "a", "run_bytes": 4, "shape": [2]}]}
	EOF
	estimate k.json
	totals 100 0 100
	json '.warnings | length == 6' '.estimate | .layers == [] and .tensors[0].dtype == null'
}

# row TYPE SHAPE MEMORY FIGURES
row() {
	json "[.estimate.dma_table[] | select([.type, .shape, .memory] == [\"$1\", $2, $3]) |
		.dge, .transfers, .percent] == [$4]"
}

test_the_element_size_is_never_guessed() {
	{ linear $READ0 0 8 3 && linear $WRITE0 1 8; } | stream
	estimate insts.bin --dma-table
	row Copy '"Fast"' '"IO"' 'null, null, null'
	row Total null null '0, 4, 0'
	json 'warns("--dtype")' '.estimate.tensors[0].dtype == null'
	estimate insts.bin --dma-table --dtype arg1=int32,bf16
	row Copy '"Fast"' '"IO"' '0, 3, 0'
	row Copy '"Slow"' '"IO"' '0, 1, 0'
	json '.warnings == []'
}

test_the_dma_table_counts_transfers() {
	cat >k.json <<-EOF
		{"tensors": [{"name": "x", "role": "input", "bytes": 1000},
			{"name": "w", "role": "weight", "bytes": 8}],
		"transfers": [{"tensor": "x", "direction": "read", "inner_elements": 32, "repeat": 3},
			{"tensor": "x", "direction": "read", "inner_elements": 16, "dge": true},
			{"tensor": "w", "direction": "read", "inner_elements": 17, "type": "Cast"},
			{"tensor": "w", "direction": "read", "type": "Transpose", "shape": "bad"},
			{"tensor": "w", "direction": "read", "type": "Replicate", "dge": true},
			{"tensor": "x", "direction": "read"}]}
	EOF
	estimate k.json --dma-table
	json '.estimate.dma_table | length == 19 and ([.[:18][].transfers] | add) == 7'
	row Copy '"Fast"' '"IO"' '1, 4, 25'
	row Copy '"Slow"' '"IO"' '0, 0, -1'
	row Cast '"Slow"' '"SR"' '0, 1, 0'
	row Transpose '"Bad"' '"SR"' '0, 1, 0'
	row Replicate null null '1, 1, 100'
	row Total null null '2, 8, 25'
	exits 0 aiectr estimate k.json --dma-table
	says out 'DGE TRANSFERS PERCENT Copy Fast IO 1 4 25.00' 'Total 2 8 25.00'
	survives_emit k.json
}

# survives_emit FILE [OPTION...]: the emitted file needs no options to give the same estimate.
survives_emit() {
	estimate "$@" --dma-table --emit emitted.json
	mv out before
	estimate emitted.json --dma-table
	diff before out
}

test_an_emitted_file_gives_the_same_estimate() {
	survives_emit "$GEMM/build" --macs 1e6 --dtype int16 --ddr-bandwidth 12.5
	{ mark 1 && linear $READ0 0 100 && mark 2 && linear $WRITE0 0 50 2; } | stream
	survives_emit insts.bin --dtype int8
	mark 1 | stream
	survives_emit insts.bin
	exits 0 aiectr estimate insts.bin --emit -
	json '.complete == false'
}

test_no_output_replaces_an_input() {
	cp "$GEMM"/build/*.asm "$GEMM"/build/*.json .
	echo mine >kept.json
	exits 2 aiectr estimate . --emit aie_runtime_control.asm
	exits 2 aiectr estimate . -o external_buffer_id.json --emit new.json
	exits 2 aiectr estimate . -o kept.json --emit kept.json
	exits 2 aiectr estimate missing --emit kept.json
	cmp aie_runtime_control.asm "$GEMM/build/aie_runtime_control.asm"
	cmp external_buffer_id.json "$GEMM/build/external_buffer_id.json"
	equal "$(cat kept.json)" mine
	[ ! -e new.json ]
}

# bad_option OPTION VALUE TEXT
bad_option() {
	exits 2 aiectr estimate "$GEMM/build" "$1" "$2"
	says err "$3"
}
run_test bad_option --macs 0 'is no count'
run_test bad_option --macs 1,000 'is no count'
run_test bad_option --macs 2x 'is no count'
run_test bad_option --macs 1e9x1e9 'is no count'
run_test bad_option --dtype int7 'expected one of int4'
run_test bad_option --dtype D=int8 'no such tensor'
run_test bad_option --ddr-bandwidth 25Gb/s 'expected GB/s'
run_test bad_option --ddr-bandwidth 25e9 'out of range'
run_test bad_option --cheap-intensity nan 'is no intensity'

run_tests
