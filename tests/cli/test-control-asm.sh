#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# VE2 assembly, and build folders.
# shellcheck disable=SC2016 # $r0 is a register
. "$TOP/tests/cli/control.sh"

# data WORDS [COLUMN]: the label "list" writes that many words to DDR.
data() {
	echo 'list:'
	printf '  UC_DMA_BD 0, %s, @bd, 9, 0, 1\n' $((${2:-0} << 25 | 0x9030))
	printf '  UC_DMA_BD 0, %s, @go, 1, 0, 0\n' $((${2:-0} << 25 | 0x9304))
	echo 'bd:'
	printf '  .long %s\n' "$1" 0 0 0 0 0 0 0x2000000 0
	echo 'go: .long 1'
}

# job [LINE...]: runs the list for argument $ARGUMENT, and then the lines.
job() {
	printf '%s\n' 'START_JOB 0' "APPLY_OFFSET_57 @bd, 1, ${ARGUMENT:-2} ; a comment" \
		'uC_DMA_WRITE_DES $r0, @list' "$@" END_JOB .eop EOF
}

code() {
	{ job "$@" && data 100; } >a.asm
}

test_every_kind_of_write() {
	code 'WRITE_32 0x9314, 0x10001' 'MASK_WRITE_32 0x9030, 0xff, 0x132' 'WRITE_32_D 3, 0x931c, 1' \
		'MASK_POLL_32 0x9314, 1, 1' 'WRITE_32_D 1, 0x200000, $r1'
	estimate a.asm
	totals $((800 + 200)) 400 400
	json '.estimate | .board == "VEK385" and .tensors[0].name == "arg2"'
}

test_word_1_is_the_offset() {
	code 'APPLY_OFFSET_57 @two, 2, 2' 'UC_DMA_WRITE_DES_SYNC @more' 'WRITE_32 0x9304, 1'
	{
		printf '%s\n' 'more: UC_DMA_BD 0, 0x9030, @second, 9, 0, 0' 'two:'
		printf '.long %s\n' 1 0 0 0 0 0 0 0 0
		echo 'second:'
		printf '.long %s\n' 100 200 0 0 0 0 0 0x2000000 0
	} >>a.asm
	estimate a.asm
	totals 0 800 600
}

test_includes_may_be_relative_to_the_root() {
	mkdir ml_asm asm
	echo '.include ml_asm/aie_runtime_control.asm' >ml_asm/merged_control.asm
	{ job && echo '.include asm/data.asm'; } >ml_asm/aie_runtime_control.asm
	data 100 >asm/data.asm
	estimate .
	totals 0 400 400
	cd ml_asm
	estimate merged_control.asm
	totals 0 400 400
}

test_each_file_has_its_own_labels() {
	mkdir ml_asm asm
	{ job && data 100; } >ml_asm/one.asm
	{ ARGUMENT=3 job && echo '.include data.asm'; } >asm/two.asm
	data 50 | sed 's/list/list2/; s/bd/bd2/' >asm/data.asm
	sed -i 's/@list/&2/; s/@bd/&2/' asm/two.asm
	printf '%s\r\n' '.include one.asm' '.include "../asm/two.asm"' >ml_asm/merged_control.asm
	estimate .
	totals 0 600 600
	ARGUMENT=3 job >asm/two.asm
	refused . 'two.asm: line 2: the label bd is missing'
}

test_a_pdi_runs_where_it_is_loaded() {
	{ job && data 100; } >pdi.asm
	printf '%s\n' 'START_JOB 0' 'LOAD_PDI 0, @pdi' 'LOAD_PDI 0, @pdi' 'WRITE_32 0x9314, 1' END_JOB EOF \
		pdi: '.include pdi.asm' '.endl pdi' save: '.include pdi.asm' '.endl save' >a.asm
	estimate a.asm
	totals 400 400 400
}

test_controllers_add_up_and_have_their_own_layers() {
	{ job 'SAVE_TIMESTAMPS 5' 'WRITE_32 0x9304, 1' 'SAVE_TIMESTAMPS 6' && data 100; } \
		>aie_runtime_control0.asm
	{ ARGUMENT=3 job && data 50 2; } >aie_runtime_control2.asm
	estimate .
	totals 0 1000 600
	json '[.estimate.layers[] | [.controller, .mark, .written_bytes]] ==
		[[0, null, 400], [0, 5, 400], [2, null, 200]]' '.estimate.memory_cycles == 100'
	estimate aie_runtime_control2.asm
	json 'warns("one controller among several")'
}

# So many kinds of transfer are counted before they are kept, and the code is played again for that.
test_long_code_starts_afresh() {
	{
		printf '%s\n' 'START_JOB 0' 'UC_DMA_WRITE_DES_SYNC @list' 'APPLY_OFFSET_57 @bd, 1, 2' \
			'SAVE_TIMESTAMPS 5' 'UC_DMA_WRITE_DES_SYNC @list' 'SAVE_TIMESTAMPS 6'
		seq 70000 | awk '{ print "WRITE_32 0x9030, " $1 "\nWRITE_32 0x9314, 1" }'
		printf '%s\n' 'SAVE_TIMESTAMPS 7' END_JOB EOF
		data 100
	} >a.asm
	estimate a.asm
	totals $((4 * 70000 * 70001 / 2)) 800 $((400 + 4 * 70000))
	json '[.estimate.layers[] | [.mark, .written_bytes]] == [[null, 400], [5, 400], [6, 0]]'
	exits 0 aiectr dtrace a.asm --metric compute_io_stalls -o a.ct
	says a.ct 'uc0:line4,6,140007 {'
}

buffers() {
	echo "{\"external_buffers\": {\"buffer0\": {\"xrt_id\": 2, $1}}}" >external_buffer_id.json
}

test_buffers_have_their_names() {
	code
	buffers '"name": "ofm\u001b[2J", "size_in_bytes": 400'
	estimate a.asm
	json '.estimate.tensors[0].name == "ofm?[2J"' '.warnings == []'
	buffers '"name": "ofm", "size_in_bytes": 396'
	estimate a.asm
	json 'warns("gives ofm 396 bytes, but the control code touches 400")'
	buffers '"ctrl_pkt_buffer": true'
	incomplete a.asm 'argument 2 holds control packets'
	buffers '"size_in_bytes": "many"'
	refused a.asm 'external_buffer_id.json: external_buffers.buffer0.size_in_bytes'
}

# unknowable LINE REASON
unknowable() {
	code "$1"
	incomplete a.asm "a.asm: line 4: $2"
}
run_test unknowable 'WRITE_32_D 0, $r0, $r1' 'WRITE_32_D takes its address from a register'
run_test unknowable 'WRITE_32_D 1, 0x9314, 2' "what is written to a shim's DMA comes from a register"
run_test unknowable 'APPLY_OFFSET_57 @bd, 1, 3, @control-packet' 'a descriptor points into control packets'

test_external_data_and_unlaunched_jobs_are_unknowable() {
	code
	sed 's/@go, 1, 0/@go, 1, 1/' a.asm >b.asm
	incomplete b.asm 'external memory'
	sed 's/START_JOB/&_DEFERRED/' a.asm >b.asm
	incomplete b.asm 'defers 1 job but launches 0'
	{ printf 'START_JOB 7\nLAUNCH_JOB 8\nEND_JOB\n' && cat b.asm; } >c.asm
	incomplete c.asm 'are not those that it defers'
}

test_a_cut_within_the_last_word_is_noticed() {
	for lost in 2 5 8; do
		{ cat "$EXAMPLES/gemm/build/aie_runtime_control.asm" && echo ' .long 0x00070000'; } |
			head -c -$lost >cut.asm
		refused cut.asm 'within a word'
	done
}

test_a_folder_holds_one_design_with_each_controller_once() {
	code
	mkdir d d/a d/b
	cp a.asm d/a/aie_runtime_control0.asm
	: >d/a/aie_runtime_control1.asm
	refused d 'aie_runtime_control1.asm is empty'
	mv d/a/aie_runtime_control1.asm d/a/aie_runtime_control.asm
	refused d 'holds 2 designs'
	rm d/a/aie_runtime_control.asm
	cp a.asm d/b/merged_control.asm
	refused d 'holds 2 designs'
}

# damaged SED_COMMAND TEXT
damaged() {
	code
	sed -i "$1" a.asm
	refused a.asm "a.asm: $2"
}
run_test damaged '1i.target aie4' "line 1: the target is 'aie4'"
run_test damaged '3s/.*/JUMP 3/' "line 3: found 'JUMP'; expected an operation"
run_test damaged '3s/.*/WRITE_32 1/' 'line 3: WRITE_32 has too few operands; expected 2'
run_test damaged '3s/.*/WRITE_32 1, 0x100000000/' 'line 3: operand 2 of WRITE_32'
run_test damaged '3s/@//' "line 3: operand 2 of uC_DMA_WRITE_DES is 'list'; expected @label"
run_test damaged '4,$d' 'line 3: the file ends; expected END_JOB'
run_test damaged '5,$d' 'line 4: the file ends; expected EOF'
run_test damaged '$d' 'line 9: the label go is missing'
run_test damaged '12d' 'line 8: bd has 8 words; expected 9'
run_test damaged '9d' 'line 7: the list list has no end'
run_test damaged '$abd:' 'line 21: the label bd is on line 10 too'
run_test damaged '2s/1,/3,/' 'line 2: bd has 9 words; expected 27'
run_test damaged '1i.include b.asm' 'line 1: cannot include b.asm: No such file'
run_test damaged '1i.include a.asm' 'line 1: includes nest too deep'

test_includes_are_bounded() {
	code
	mv a.asm 16.asm
	for i in $(seq 0 15); do
		echo ".include $((i + 1)).asm" >"$i.asm"
	done
	estimate 0.asm
	totals 0 400 400
	sed -i 'p;p' [0-9].asm
	refused 0.asm 'limit of 4096 files'
	mkfifo pipe
	echo '.include pipe' >a.asm
	refused a.asm 'expected a regular file'
}

test_a_folder_must_hold_one_design() {
	refused . 'no control code'
	mkdir one two
	linear $WRITE0 0 100 | stream
	mv insts.bin one
	mv insts.txt two
	refused . '2 designs' './one/insts.bin, ./two/insts.txt'
	estimate two
	totals 0 400 400
}

run_tests
