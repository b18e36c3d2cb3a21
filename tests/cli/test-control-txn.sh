#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Transaction streams.
. "$TOP/tests/cli/control.sh"

# 3 runs of 256 bytes in pieces of 32, and 400 bytes written.
strided() {
	descriptor 0 64 $((8 << 20)) 31
	patch 0 0
	start $READ0 0 3
	linear $WRITE0 1 100
}

elf() {
	"$BUILT/tests/pack-words" "$@" <insts.txt >aie.elf
}

test_containers_are_told_by_content() {
	strided | stream
	elf 69 1 .ctrltext.0
	cp insts.bin binary.txt
	cp insts.txt text.json
	{ printf '\357\273\277# insts\r\n\r\n' && sed 's/.*/ 0x& \r/' insts.txt | tr A-F a-f; } >windows.txt
	{ printf '\377\376' && iconv -t UTF-16LE insts.txt; } >powershell.txt
	for file in powershell.txt binary.txt text.json windows.txt aie.elf; do
		estimate $file
		totals 768 400 656
		json '.estimate.tensors[0] | .factor == 3 and .shortest_run_bytes == 32' '.warnings == []'
	done
	# shellcheck disable=SC2002 # a pipe is what is tested
	cat insts.bin | estimate /dev/stdin
	totals 768 400 656
}

test_the_packed_version() {
	PACKED=1
	{ strided && mask_write $READ1 0xff0000 0x10000; } | stream
	estimate insts.bin
	totals $((768 + 2 * 256)) 400 656
}

test_only_what_is_started_counts() {
	{
		descriptor 3 999 && patch 3 7
		linear $WRITE0 1 100
		echo 4 0 $READ0 0 1 1 28
		echo 0x80 16 0 0
		echo 8 0 0 0
		write $((1 << 20 | READ0)) 15
		write $((READ0 - 4)) 15
	} | stream
	estimate insts.bin
	totals 0 400 400
}

test_a_patch_replaces_the_address_until_that_is_written() {
	{
		linear $WRITE0 1 100 1 0
		ADDRESS=200 linear $WRITE0 1 100 1 200
		write $((0x1d004 + 15 * 0x20)) 4096
		start $READ0 15
	} | stream
	estimate insts.bin
	totals 400 800 1000
	json '[.estimate.tensors[] | [.name, .bytes]] == [["arg1", 600], ["absolute", 400]]' \
		'warns("tied to no argument")'
}

test_a_chain_runs_as_a_whole() {
	{
		descriptor 2 10 0 0 0 0 $((VALID | 1 << 26 | 5 << 27)) && patch 2 0
		descriptor 5 20 0 0 0 $((3 << 20 | 19)) && patch 5 1
		start $WRITE0 2 6
	} | stream
	estimate insts.bin
	totals 0 $((6 * 120)) $((40 + 4 * 80))
}

test_huge_descriptors_are_not_walked() {
	{
		descriptor 0 0xffffffff 0xfffff 0 0 $((63 << 20)) && patch 0 0
		start $WRITE0 0 256
	} | stream
	estimate insts.bin
	totals 0 $((256 * 4 * 0xffffffff)) $((64 * 4 * 0xffffffff))
}

# 2 MB make 16667 tiles of 64 x 64 words, and no two share a word.
test_many_tiles() {
	"$BUILT/tests/make-long-txn" tiles 2 >insts.bin
	estimate insts.bin
	totals $((11112 * 16384)) $((5555 * 16384)) $((16667 * 16384))
}

# Each writes words 0, 1, 4 and 5 from its offset, and the offsets are 0, 3, 6 and so on.
test_many_small_descriptors_that_overlap() {
	{
		descriptor 0 4 $((2 << 20)) 3
		for offset in $(seq 0 12 143988); do
			patch 0 0 "$offset" && start $WRITE0 0
		done
	} | stream
	estimate insts.txt
	totals 0 $((12000 * 16)) $((4 * (3 * 12000 + 1)))
}

test_roles_spills_and_reloads() {
	{ linear $READ0 0 100 && linear $WRITE0 0 100; } | stream
	estimate insts.bin
	json '.estimate | .tensors[0].role == "in-place" and .spills == 0 and .advice == []'
	{ linear $WRITE0 0 100 2 && linear $READ0 0 100 3 && linear $WRITE0 1 100; } | stream
	estimate insts.bin
	json '.estimate | [.tensors[].role] == ["scratch", "output"] and .spills == 2 and .reloads == 3'
}

test_each_channel_has_its_own_time() {
	{ linear $READ0 0 1000 && BASE=$COLUMN linear $READ0 0 1000 && linear $WRITE0 1 20; } >list
	GENERATION=3 stream <list
	estimate insts.bin --ddr-bandwidth 100
	json '.estimate | .board == "Phoenix" and .memory_cycles == 1000 and .memory_limit == "channel"'
	estimate insts.bin --ddr-bandwidth 1.6GB/s
	json '.estimate | .memory_cycles == 8080 and .memory_limit == "ddr"'
}

test_marks_split_it_into_layers() {
	{
		linear $READ0 0 16
		mark 7 && linear $READ0 0 100 2 && linear $WRITE0 1 50
		mark 8
		mark 7 && start $WRITE0 15
		mark 9
	} | stream
	estimate insts.bin
	totals 864 400 600
	json '[.estimate.layers[] | [.mark, .read_bytes, .written_bytes, .io_tensor_bytes]] ==
		[[null, 64, 0, 64], [7, 800, 200, 600], [8, 0, 0, 0], [7, 0, 200, 200]]' \
		'.estimate.layers | .[1].memory_cycles == 100 and .[2].mem_effcy == null'
	exits 0 aiectr estimate insts.bin
	says out 'layer1 7 600 B 800 B 200 B 1.67 100'
}

test_too_many_layers_leave_the_totals() {
	{ linear $WRITE0 1 100 && seq 65538 | sed 's/^/0x83 12 /' && start $READ0 15; } | stream
	estimate insts.txt
	totals 400 400 400
	json '.estimate.layers == []' 'warns("more than 65536 layers")'
}

test_a_count_that_would_take_too_long_is_not_made() {
	for step in 1000003 1000033; do
		descriptor 0 0xffffffff $((1000 << 20 | 1)) $((1000 << 20 | step)) $((step - 7)) && patch 0 0
		start $WRITE0 0
	done | stream
	incomplete insts.bin 'too many different strides'
}

test_what_cannot_be_known_has_no_total() {
	{ strided && descriptor 1 8 0 0 0 0 $((VALID | 1 << 26 | 1 << 27)) && start $READ0 1; } | stream
	incomplete insts.bin 'offset 304: descriptor 1 of column 0 is in a chain that loops'
	{ strided && start $READ0 9; } | stream
	incomplete insts.bin 'set up outside this code'
	{ descriptor 0 8 0 0 0 0 0 && start $WRITE0 0; } | stream
	incomplete insts.bin 'not marked valid'
	{ descriptor 0 8 0 0 0 $((2 << 26 | 1 << 20)) && start $WRITE0 0; } | stream
	incomplete insts.bin 'past its last iteration'
	linear $READ0 4 453 | stream
	incomplete insts.bin 'control packets'
	mark 1 | stream
	incomplete insts.bin 'starts no shim DMA'
	strided | stream
	elf 69 1 .ctrltext .ctrldata
	incomplete aie.elf 'control packets'
	elf 69 1 .ctrltext.0 .ctrltext.1
	incomplete aie.elf '2 transaction streams'
}

test_reads_that_are_no_packets_draw_a_warning() {
	linear $READ0 0 100000 | stream
	estimate insts.bin
	totals 400000 0 400000
	json 'warns("writes nothing to DDR")'
}

test_every_truncation_is_refused() {
	linear $WRITE0 1 100 | stream
	elf 69 1 .ctrltext
	for size in 0 1 15 16 20 64 135; do
		head -c $size insts.bin >short
		refused short 'short: offset' expected
	done
	for size in 4 51 52 100 1300; do
		head -c $size aie.elf >short
		refused short 'short: offset' expected
	done
	head -n 20 insts.txt >short
	refused short 'short: word 4: the header gives a size of 136 bytes'
}

# damaged SED_COMMAND TEXT
damaged() {
	linear $WRITE0 1 100 | stream
	sed "$1" insts.txt >bad.txt
	refused bad.txt "bad.txt: $2" expected
}
run_test damaged '1s/0100$/0207/' 'word 1: found the bytes 07 02'
run_test damaged '1s/^0604/0628/' 'word 1: found generation 40'
run_test damaged '3s/3$/4/' 'word 3: the header counts 4 operations'
run_test damaged '5s/1$/2/' 'word 5: found opcode 0x2'
run_test damaged '8s/30$/00/' 'word 5: opcode 0x1 has a length of 0'
run_test damaged '8s/^0/F/' 'word 5: an operation of 4026531888 bytes'
run_test damaged '34a00000001' 'word 35: more follows'
run_test damaged '9s/^0//' "line 9: found '0000064'"
run_test damaged '9s/$/ 00000000/' 'line 9: found'

test_foreign_files_are_named() {
	strided | stream
	elf 64 1 .ctrltext.0.0
	refused aie.elf 'expected the header of page 0 of assembled VE2 code'
	elf 0 264 .text
	refused aie.elf 'aiectr pcs'
	elf 0 62 .text
	refused aie.elf 'a program or library for the host'
	elf 69 1 .text
	refused aie.elf 'no section is named .ctrltext'
	echo 'module { aie.device(npu1) {} }' >aie.mlir
	refused aie.mlir 'aie.mlir: it is MLIR source'
	echo prose >notes
	refused notes 'notes: offset 0: found text of another kind'
	truncate -s 257M huge.bin
	refused huge.bin 'limit of 256 MiB'
}

# config HW_GEN COLUMN_SHIFT ROW_SHIFT COLUMNS
config() {
	printf '{"aie_metadata": {"driver_config": {"hw_gen": %s, "column_shift": %s, "row_shift": %s,
		"num_columns": %s, "num_rows": 6, "shim_row": 0}}}' "$@"
}

test_geometry_comes_from_driver_config() {
	{ BASE=$((3 << 23)) linear $WRITE0 0 100; } | GENERATION=3 stream
	incomplete insts.bin 'starts no shim DMA'
	config 2 23 18 4 >aie_control_config.json
	estimate insts.bin
	totals 0 400 400
	json '.estimate.board == "VEK280"'
	config 2 23 18 3 >aie_control_config.json
	refused insts.bin 'column 3; expected a column below 3, as aie_control_config.json says'
	config 5 25 20 4 >aie_control_config.json
	refused insts.bin 'the code is for aie2; expected aie2ps'
	config 1 23 18 4 >aie_control_config.json
	refused insts.bin 'aie_metadata.driver_config.hw_gen: found generation 1'
}

test_an_xclbin_has_its_numbers_as_strings() {
	{ BASE=$((3 << 23)) linear $WRITE0 0 100; } | GENERATION=3 stream
	config '"2"' '"23"' '"18"' '"4"' >section
	{
		printf xclbin2 && head -c 441 /dev/zero
		printf '%x\n' 1 0 25 0 0 0 0 0 496 0 "$(wc -c <section)" 0 | "$BUILT/tests/pack-words"
		cat section && echo more
	} >a.xclbin
	estimate insts.bin --aie-config a.xclbin
	totals 0 400 400
	refused a.xclbin --aie-config
	truncate -s 500 a.xclbin
	exits 2 aiectr estimate insts.bin --aie-config a.xclbin
	says err 'a.xclbin: offset 456'
}

# partition COLUMNS: an xclbin whose only section gives that width.
partition() {
	printf xclbin2 && head -c 441 /dev/zero
	echo 1 0 32 0 0 0 0 0 496 0 36 0 0 0 0 0 0 0 0 0 "$1" | pack
}

test_an_xclbin_without_metadata_gives_the_width() {
	BASE=$((3 * COLUMN)) linear $WRITE0 0 100 | stream
	partition 4 >a.xclbin
	estimate insts.bin --aie-config a.xclbin
	totals 0 400 400
	json '.estimate.board == "Strix"' 'warns("a.xclbin has no AIE_METADATA")'
	partition 3 >a.xclbin
	exits 2 aiectr estimate insts.bin --aie-config a.xclbin
	says err 'column 3; expected a column below 3, as a.xclbin says'
	{ printf xclbin2 && head -c 449 /dev/zero; } >a.xclbin
	estimate insts.bin --aie-config a.xclbin
	totals 0 400 400
}

test_code_for_another_generation_draws_a_warning() {
	linear $READ0 0 16 | GENERATION=3 stream
	workload "$(calls 100 20)"
	exits 0 stalls --static insts.bin
	json 'warns("is for aie2, but this array is aie2ps")'
}

run_tests
